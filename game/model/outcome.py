"""How a match ended: a battle, a race or a game of territory."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from game.sim.definition import Definition
from game.sim.state import TICKS_PER_SECOND

SIDES = "blue", "red"
Winner = Literal["blue", "red", "draw"]
MatchEnding = Literal["elimination", "time", "stalemate", "points"]
_Count = Annotated[int, Field(ge=0, le=10**6)]


class Outcome(Definition):
    winner: Winner
    ending: MatchEnding
    ticks: _Count
    damage_taken: tuple[float, float] = (0.0, 0.0)
    survivors: tuple[_Count, _Count] = (0, 0)
    points: tuple[float, float] = Field((0.0, 0.0), exclude_if=lambda points: not any(points))
    """The score of a race, of territory, or of a battle for a hill or a flag."""

    def headline(self, names: Sequence[str]) -> str:
        return "A draw" if self.winner == "draw" else f"{names[SIDES.index(self.winner)]} ({self.winner}) wins"

    def verdict(self, names: Sequence[str]) -> str:
        """Return a headline for a picture, in which a side need not be blue."""
        if self.winner == "draw":
            return "A draw"
        return f"Victory for {names[SIDES.index(self.winner)][:24] if names[0] != names[1] else self.winner}"

    def explanation(self) -> str:
        drawn, after = self.winner == "draw", f"after {self.ticks // TICKS_PER_SECOND} seconds"
        if self.ending == "elimination":
            return f"Elimination: {'both sides were' if drawn else 'the losing side was'} wiped out {after}."
        if self.ending == "points":
            high, low = sorted(map(int, self.points), reverse=True)
            return f"The score was {high} to {low} {after}."
        reason = "Time ran out" if self.ending == "time" else "The fighting died down into a stalemate"
        reason += f" {after}"
        return f"{reason}. {'Both took the same damage' if drawn else 'The winner took less damage'}."


def ahead(blue: float, red: float) -> Winner:
    return "draw" if abs(blue - red) < 1e-6 else "blue" if blue > red else "red"
