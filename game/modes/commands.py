"""Everything that a player can do to a training run. Commands apply between ticks, so a list of them repeats a run."""

from dataclasses import dataclass
from typing import ClassVar

from game.sim.layout import Address
from game.sim.level import Level
from game.sim.pieces import Piece
from game.sim.team import Team


@dataclass(frozen=True)
class SetSliders:
    """Sliders that are not named stay as they are."""

    values: dict[str, float]

    def edit(self, level: Level) -> Level:
        return level.changed(sliders={name: value for name, value in (level.sliders | self.values).items() if value})

    def describe(self, level: Level) -> str:
        return "Sliders moved"


@dataclass(frozen=True)
class SetLifetime:
    seconds: float

    def edit(self, level: Level) -> Level:
        return level.changed(lifetime=self.seconds)

    def describe(self, level: Level) -> str:
        return "Lifetime changed"


@dataclass(frozen=True)
class Place:
    piece: Piece
    address: Address | None = None
    """Needed only to tell the red spawn from the blue."""

    def edit(self, level: Level) -> Level:
        return level.with_piece(self.address or level.address_for(self.piece), self.piece)

    def describe(self, level: Level) -> str:
        return f"{self.piece.title()} placed"


@dataclass(frozen=True)
class Change:
    """Put another piece at an address, or with None take away the one that is there."""

    address: Address
    piece: Piece | None

    def edit(self, level: Level) -> Level:
        return level.with_piece(self.address, self.piece) if level.piece_at(self.address) else level

    def describe(self, level: Level) -> str:
        old = level.piece_at(self.address)
        return f"{old.title() if old else 'Piece'} {'changed' if self.piece else 'removed'}"


@dataclass(frozen=True)
class SetLevel:
    level: Level
    description: str = "Level changed"

    def edit(self, level: Level) -> Level:
        return self.level

    def describe(self, level: Level) -> str:
        return self.description


Edit = SetSliders | SetLifetime | Place | Change | SetLevel
"""Commands that change the level, and can be undone."""


@dataclass(frozen=True)
class Smite:
    """Replace a brain now, whatever its fitness."""

    label: ClassVar[str] = "Smite"
    brain_id: int


@dataclass(frozen=True)
class Converge:
    """Replace every other brain with a mutated copy of this one."""

    label: ClassVar[str] = "Converge"
    brain_id: int


@dataclass(frozen=True)
class Milestone:
    """Set the best brains aside, to be bred from now and then."""

    label: ClassVar[str] = "Milestone"


@dataclass(frozen=True)
class DropMilestones:
    label: ClassVar[str] = "Milestones dropped"


@dataclass(frozen=True)
class Restore:
    """Go back to the brains of a snapshot of this team."""

    label: ClassVar[str] = "Going back"
    team: Team


Shaping = Smite | Converge | Milestone | DropMilestones | Restore
"""Commands that act on the brains."""


@dataclass(frozen=True)
class Steer:
    """Set the controls of the enemy that the player drives."""

    drive: float
    turn: float
    fire: float


Command = Edit | Shaping | Steer
