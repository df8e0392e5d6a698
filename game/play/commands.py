"""Everything that a player can do to a training run. Each command is a validated value that JSON can hold."""

from typing import Annotated, Any, ClassVar, dataclass_transform

from pydantic import ConfigDict, Field
from pydantic.dataclasses import dataclass

from game.files.recording import RecordingField
from game.files.team import TeamField
from game.model.career import Career
from game.model.insignia import Insignia
from game.model.level import AnyPiece, Level, Task
from game.sim.layout import Address

_Control = Annotated[float, Field(ge=-1, le=1)]
_Index = Annotated[int, Field(ge=0)]
COMMANDS: dict[str, type] = {}


@dataclass_transform(frozen_default=True)
def command[T](kind: type[T]) -> type[T]:
    COMMANDS[kind.__name__] = dataclass(kind, frozen=True, config=ConfigDict(extra="forbid", defer_build=True))
    return kind


class Command:
    label: ClassVar[str] = ""
    """What the charts and the timeline call it."""


class Edit(Command):
    """A command that changes the level, and can be undone."""

    def edited(self, level: Level, focus: int) -> Level:
        return level.with_task(focus, self.edited_task(level.tasks[focus]))

    def edited_task(self, task: Task) -> Task:
        return task

    def describe(self, task: Task) -> str:
        return self.label


class Shaping(Command):
    """A command that acts on the brains."""


@command
class SetSliders(Edit):
    """Move some sliders. Those that are not named stay as they are."""

    label = "Sliders moved"
    values: dict[str, float]

    def edited_task(self, task: Task) -> Task:
        return task.changed(sliders={name: value for name, value in (task.sliders | self.values).items() if value})


@command
class SetRules(Edit):
    """Set any keys of a task, such as its lifetime or its goal."""

    values: dict[str, Any]

    def edited_task(self, task: Task) -> Task:
        return task.changed(**self.values)

    def describe(self, task: Task) -> str:
        return f"{' and '.join(self.values).capitalize()} changed"


@command
class Place(Edit):
    piece: AnyPiece
    address: Address | None = None
    """The address is needed only to tell the red spawn from the blue one."""

    def edited_task(self, task: Task) -> Task:
        return task.with_piece(self.address or task.address_for(self.piece), self.piece)

    def describe(self, task: Task) -> str:
        return f"{self.piece.title()} placed"


@command
class Change(Edit):
    """Put another piece at an address, or with None remove the one that is there."""

    address: Address
    piece: AnyPiece | None

    def edited_task(self, task: Task) -> Task:
        return task.with_piece(self.address, self.piece) if task.piece_at(self.address) else task

    def describe(self, task: Task) -> str:
        old = task.piece_at(self.address)
        return f"{old.title() if old else 'Piece'} {'changed' if self.piece else 'removed'}"


@command
class SetLevel(Edit):
    level: Level
    description: str = "Level changed"

    def edited(self, level: Level, focus: int) -> Level:
        return self.level

    def describe(self, task: Task) -> str:
        return self.description


@command
class SetPareto(Edit):
    on: bool

    def edited(self, level: Level, focus: int) -> Level:
        return level.changed(pareto=self.on)

    def describe(self, task: Task) -> str:
        return f"Trade-offs {'on' if self.on else 'off'}"


@command
class SetCourse(Edit):
    label = "Level changed"
    on: bool

    def edited(self, level: Level, focus: int) -> Level:
        return level.changed(course=self.on)


@command
class AddTask(Edit):
    """Add all the tasks of another level."""

    label = "Task added"
    level: Level

    def edited(self, level: Level, focus: int) -> Level:
        name = f"{level.name} + {self.level.name}"[:200]
        return level.changed(tasks=(*level.tasks, *self.level.tasks), name=name, description="")


@command
class RemoveTask(Edit):
    label = "Task removed"

    def edited(self, level: Level, focus: int) -> Level:
        rest = (*level.tasks[:focus], *level.tasks[focus + 1 :]) or level.tasks
        return level.changed(tasks=rest, name=" + ".join(task.name for task in rest)[:200], description="")


@command
class ResetField(Edit):
    """Give each task the layout and lifetime that it has in another level, and keep its sliders."""

    label = "Field reset"
    original: Level

    def edited(self, level: Level, focus: int) -> Level:
        keys, pairs = (*Task.layout_keys(), "lifetime"), zip(level.tasks, self.original.tasks, strict=True)
        return level.changed(tasks=[own.changed(**{key: getattr(task, key) for key in keys}) for own, task in pairs])


@command
class Smite(Shaping):
    """Replace a brain now, whatever its fitness."""

    label = "Smite"
    brain_id: int


@command
class Converge(Shaping):
    """Replace every other brain with a mutated copy of this one."""

    label = "Converge"
    brain_id: int


@command
class FreshBlood(Shaping):
    """Replace all but the best brains with random ones. A team that has grown alike may never find a new skill."""

    label = "Fresh blood"


@command
class Milestone(Shaping):
    """Record how the best brains act on this field, so that the team keeps that skill in later drills."""

    label = "Milestone"


@command
class DropMilestones(Shaping):
    label = "Milestones dropped"


@command
class Restore(Shaping):
    """Go back to the brains of a snapshot of this team."""

    label = "Going back"
    team: TeamField


@command
class SetBrainKind(Shaping):
    """Change how brains gain modes. This does not change how any brain behaves now."""

    label = "Kind of brain changed"
    kind: str


@command
class Teach(Shaping):
    """Replace all but the best few brains with ones that are fitted to the recording."""

    label = "Teaching"


@command
class SetLearner(Shaping):
    label = "Learner switched"
    name: str


@command
class DropPredictor(Shaping):
    label = "Predictor dropped"


@command
class Focus(Command):
    """Choose the task that edits apply to."""

    task: _Index


@command
class Steer(Command):
    """Hold keys down for the player's enemies, and for the `unit` that the player has taken over, if any."""

    drive: _Control
    turn: _Control
    fire: _Control
    unit: _Index | None = None

    @property
    def controls(self) -> tuple[float, float, float]:
        return self.drive, self.turn, self.fire


@command
class SetRecording(Command):
    """Set the recording that Teach and the slider Move like me go by."""

    recording: RecordingField


@command
class AddSquadTeams(Command):
    """Give the session the teams that squads will name. A session reads no files, so its log stands alone."""

    teams: dict[str, TeamField]


@command
class SetLearning(Command):
    on: bool


@command
class Rename(Command):
    name: str
    notes: str


@command
class SetInsignia(Command):
    insignia: Insignia


@command
class SetCareer(Command):
    career: Career
