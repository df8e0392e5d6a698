"""What a squad has achieved: its battles, trophies, ratings and best fighters."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field

from game.sim.definition import Definition
from game.text import printable

MOST_BATTLES, MOST_TROPHIES, MOST_FIGHTERS, MOST_RATINGS = 1000, 100, 200, 200
Name = Annotated[str, Field(max_length=200), AfterValidator(printable)]
Result = Literal["won", "lost", "drawn"]
_Count = Annotated[int, Field(ge=0, le=2**63)]
_Real = Annotated[float, Field(ge=-1e12, le=1e12)]


class BattleEntry(Definition):
    """Two entries are equal only for the very same battle, which therefore counts once."""

    opponent: Name
    arena: Name
    result: Result
    seed: _Count
    seconds_trained: _Count


class FighterRecord(Definition):
    battles: _Count = 0
    kills: _Count = 0


class Career(Definition):
    battles: tuple[BattleEntry, ...] = Field((), max_length=MOST_BATTLES)
    """Oldest first."""
    trophies: dict[Name, BattleEntry] = Field(default_factory=dict, max_length=MOST_TROPHIES)
    """Its first win over each rung of the ladder."""
    fighters: dict[Name, FighterRecord] = Field(default_factory=dict, max_length=MOST_FIGHTERS)
    """The record of its best brains, by name. A brain keeps its place after it has been replaced."""
    ratings: tuple[tuple[_Real, _Real], ...] = Field((), max_length=MOST_RATINGS)
    """Pairs of the seconds that it had trained and its rating on the ladder then."""

    @property
    def tally(self) -> str:
        counts = Counter(battle.result for battle in self.battles)
        return f"{counts['won']} won, {counts['lost']} lost" + f", {counts['drawn']} drawn" * bool(counts["drawn"])

    def after_battle(self, battle: BattleEntry, kills: Mapping[str, int], is_against_a_rung: bool) -> Self:
        """Return the career with one more battle. `kills` has those of each brain that fought, by its name."""
        if battle in self.battles:
            return self
        before = {name: self.fighters.get(name, FighterRecord()) for name in kills}
        after = {
            name: FighterRecord(battles=own.battles + 1, kills=own.kills + kills[name]) for name, own in before.items()
        }
        trophies = {battle.opponent: battle} if is_against_a_rung and battle.result == "won" else {}
        return self.joined_with(Career.model_construct(battles=(battle,), trophies=trophies, fighters=after))

    def after_rating(self, seconds: float, rating: float) -> Self:
        earlier = [point for point in self.ratings if point[0] < seconds]
        return self.changed(ratings=(*earlier[:: 1 + (len(earlier) >= MOST_RATINGS)], (seconds, rating)))

    def joined_with(self, other: Career) -> Self:
        """Return the career with what another copy of the same squad has achieved meanwhile."""
        fighters = other.fighters | self.fighters
        fighters |= {name: own for name, own in other.fighters.items() if own.battles > fighters[name].battles}
        return self.changed(
            battles=tuple(dict.fromkeys((*self.battles, *other.battles)))[-MOST_BATTLES:],
            trophies=dict(list((other.trophies | self.trophies).items())[-MOST_TROPHIES:]),
            fighters=dict(sorted(fighters.items(), key=lambda item: -item[1].kills)[:MOST_FIGHTERS]),
        )
