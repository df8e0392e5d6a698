"""Everything that a player can do to a training run. Commands apply between ticks, so a list of them repeats a run."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from game.sim.layout import Address, Layout
from game.sim.level import Level
from game.sim.pieces import Piece
from game.sim.recording import Recording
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
class SetRules:
    """Any keys of a task, such as its lifetime or its goal."""

    values: Mapping[str, object]

    def edit(self, level: Level) -> Level:
        return level.changed(**self.values)

    def describe(self, level: Level) -> str:
        return f"{' and '.join(self.values).capitalize()} changed"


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

    def describe(self, level: Level) -> str:
        return self.description


@dataclass(frozen=True)
class SetPareto:
    on: bool

    def describe(self, level: Level) -> str:
        return f"Pareto training {'on' if self.on else 'off'}"


@dataclass(frozen=True)
class AddTask:
    level: Level

    def describe(self, level: Level) -> str:
        return "Task added"


@dataclass(frozen=True)
class RemoveTask:
    def describe(self, level: Level) -> str:
        return "Task removed"


@dataclass(frozen=True)
class ResetField:
    """Give each task the layout and lifetime that it has in another level, and keep its sliders."""

    original: Level

    def describe(self, level: Level) -> str:
        return "Field reset"


Edit = SetSliders | SetRules | Place | Change | ResetField | SetLevel | SetPareto | AddTask | RemoveTask
"""Commands that change the level, and can be undone."""


def edited(level: Level, focus: int, command: Edit) -> Level:
    """What is not about the whole level applies to the task in focus."""
    tasks = level.all_tasks
    match command:
        case SetLevel(other):
            return other
        case ResetField(original):
            for index, (own, task) in enumerate(zip(tasks, original.all_tasks, strict=True)):
                keys = {key: getattr(task, key) for key in (*Layout.model_fields, "lifetime")}
                level = level.with_task(index, own.changed(**keys))
            return level
        case SetPareto(on):
            return level.changed(pareto=on)
        case AddTask(other):
            name = f"{level.name} + {other.name}"[:200]
            return level.with_tasks([*tasks, other]).changed(name=name, description="")
        case RemoveTask():
            rest = [*tasks[:focus], *tasks[focus + 1 :]] or tasks
            names = [task.name for task in rest]
            return level.with_tasks(rest).changed(name=" + ".join(names)[:200], description="")
        case _:
            return level.with_task(focus, command.edit(tasks[focus]))


@dataclass(frozen=True)
class Focus:
    """Choose the task that edits apply to."""

    task: int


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
class FreshBlood:
    """Replace all but the best brains with random ones. A team that has grown alike may never hit on a new skill."""

    label: ClassVar[str] = "Fresh blood"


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


@dataclass(frozen=True)
class SetBrainKind:
    """Change how brains come by modes. None of them behaves differently for it."""

    label: ClassVar[str] = "Kind of brain changed"
    kind: str


@dataclass(frozen=True)
class Teach:
    """Replace all but the best few brains with ones that are fitted to the recording."""

    label: ClassVar[str] = "Teaching"


@dataclass(frozen=True)
class EvolvePredictor:
    """Hold the brains fixed and evolve a predictor in front of them, or go back to evolving the brains."""

    label: ClassVar[str] = "Predictor switched"
    on: bool


@dataclass(frozen=True)
class DropPredictor:
    label: ClassVar[str] = "Predictor dropped"


Shaping = (
    Smite
    | Converge
    | FreshBlood
    | Milestone
    | DropMilestones
    | Restore
    | SetBrainKind
    | Teach
    | EvolvePredictor
    | DropPredictor
)
"""Commands that act on the brains."""


@dataclass(frozen=True)
class Steer:
    """Set the controls of the player's enemies, and of the `unit` that the player has taken over, if any."""

    drive: float
    turn: float
    fire: float
    unit: int | None = None


@dataclass(frozen=True)
class SetRecording:
    """What Teach and the slider Move like me go by."""

    recording: Recording


Command = Edit | Shaping | SetRecording | Focus | Steer
