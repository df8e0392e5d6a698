"""Why a battle went as it did, in plain sentences."""

from typing import NamedTuple

from game.files.replay import Replay
from game.model.outcome import SIDES
from game.play.review.causes import FINDERS, Party
from game.play.review.evidence import Evidence

MOST_REASONS = 4


class Reason(NamedTuple):
    kind: str
    sentence: str
    advice: str
    """What the loser might try."""
    tick: int
    """Where to start watching it happen."""
    weight: float


def reasons_for(replay: Replay, you: int | None = None, most: int | None = MOST_REASONS) -> list[Reason]:
    """Return the reasons, the weightiest first. With a side for `you`, the other is “they”. Without, both are named."""
    names = [name[:40] for name in replay.names] if len(set(replay.names)) > 1 else [side.title() for side in SIDES]
    parties = [Party.named(Evidence(replay, side), name) for side, name in enumerate(names)]
    if you is not None:
        parties[you] = Party(parties[you].facts, "you", "your", "your", "yours")
        parties[1 - you] = Party(parties[1 - you].facts, "they", "their", "their", "theirs")
    outcome = replay.outcome
    loser = (you or 0) if outcome.winner == "draw" else 1 - SIDES.index(outcome.winner)
    found = ((find.__name__.lstrip("_"), find(parties[loser], parties[1 - loser])) for find in FINDERS)
    reasons = [
        Reason(kind, own[0] if you is None else own[0][0].upper() + own[0][1:], *own[1:]) for kind, own in found if own
    ]
    if outcome.winner == "draw":
        damage = outcome.damage_taken[0]
        sentence = f"Each side took {damage:.0f} damage." if damage else "Neither side ever hurt the other."
        reasons.append(Reason("draw", sentence, "Reward Approach enemy and Hit target.", 0, 2))
    elif not reasons:
        sentence = "No one cause stands out: the sides fought much alike."
        reasons.append(Reason("close", sentence, "Fight again, or train for longer.", 0, 0))
    return sorted(reasons, key=lambda reason: -reason.weight)[:most]
