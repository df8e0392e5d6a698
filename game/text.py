"""Making text from other people's files safe to show."""

import re

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")


def printable(text: str, keep: str = "") -> str:
    """Return the text without the characters that control a terminal or reverse the direction of a line."""
    return _CONTROL_CHARACTERS.sub(lambda found: found[0] if found[0] in keep else " ", text)


def clock(seconds: float) -> str:
    minutes, seconds = divmod(int(seconds), 60)
    return f"{minutes}:{seconds:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def duration(seconds: float) -> str:
    """Return a length of time as a clock shows it, or in hours if it is long."""
    return clock(seconds) if seconds < 3600 else f"{seconds / 3600:,.1f} h"
