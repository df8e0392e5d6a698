"""The game's fonts, and the system's for Chinese, Japanese and Korean, which are too large to ship."""

import os
import sys
from functools import cache
from pathlib import Path

from game.files.folders import ASSETS

TEXT_FONT, DISPLAY_FONT, ICON_FONT = (
    ASSETS / "fonts" / name for name in ("Inter-Medium.otf", "Play-Bold.ttf", "FontAwesome6-Solid.otf")
)

_FOR_ALL = "NotoSansCJK-Regular.ttc", "NotoSansCJK-VF.ttc", "wqy-zenhei.ttc", "wqy-microhei.ttc"
_FOR_HAN = *_FOR_ALL, "DroidSansFallbackFull.ttf", "msyh.ttc", "Hiragino Sans GB.ttc"
_FOR_HANGUL = *_FOR_ALL, "NanumGothic.ttf", "malgun.ttf", "AppleSDGothicNeo.ttc"


def font_folders() -> list[Path]:
    if sys.platform == "win32":
        return [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")]
    return (
        [Path("/System/Library/Fonts")]
        if sys.platform == "darwin"
        else [Path("/usr/share/fonts"), Path.home() / ".local/share/fonts"]
    )


@cache
def cjk_fonts() -> tuple[Path | None, Path | None]:
    """Return a font for Chinese and Japanese, and one for Korean."""
    files = {path.name: path for folder in font_folders() for path in folder.rglob("*.tt[cf]")}
    han, hangul = (next((files[name] for name in names if name in files), None) for names in (_FOR_HAN, _FOR_HANGUL))
    return han, hangul


def display_font_for(text: str) -> Path:
    """Return the one font that draws most of a text."""
    if any("\uac00" <= letter <= "\ud7af" for letter in text):
        return cjk_fonts()[1] or DISPLAY_FONT
    return (any(letter >= "\u2e80" for letter in text) and cjk_fonts()[0]) or DISPLAY_FONT
