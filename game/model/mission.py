"""A mission: a level with an exam, limits on the player's tools, and a solution. docs/missions.md describes it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from game.model.level import MAX_TASKS, PIECE_KINDS, Level, PlaceablePiece, Task
from game.model.team import BRAIN_KINDS
from game.sim.definition import Definition, Point, one_of
from game.sim.objectives import OBJECTIVES
from game.sim.task import Slider

_SHAPING_TOOLS = "smite", "converge", "fresh_blood", "milestone", "teach", "pareto", "brains"
DEFAULT_TOOLS = (*PIECE_KINDS, "move", "erase", "lifetime", *_SHAPING_TOOLS)
TOOLS = (*DEFAULT_TOOLS, "rules", "army")

_Objective = Annotated[str, AfterValidator(one_of("slider", OBJECTIVES))]
_Tool = Annotated[str, AfterValidator(one_of("tool", TOOLS))]
_Text = Annotated[str, Field(max_length=1000)]
_Name = Annotated[str, Field(max_length=60)]
_Seconds = Annotated[float, Field(ge=0, le=36_000)]


class _OneOf(Definition):
    """A definition in which exactly one of the `choices` must be given."""

    @classmethod
    def choices(cls) -> list[str]:
        return list(cls.model_fields)

    @model_validator(mode="after")
    def _check_choice(self) -> Self:
        if sum(getattr(self, name) is not None for name in self.choices()) != 1:
            raise ValueError(f"needs exactly one of {', '.join(self.choices())}")
        return self


class PassCriterion(Definition):
    """Something that the exam measures, and the value that is needed to pass."""

    measure: Annotated[str, AfterValidator(one_of("measure", ("goal", "hypervolume", *OBJECTIVES)))] = "goal"
    at_least: float | None = None
    at_most: float | None = None
    task: int = Field(1, ge=1, le=MAX_TASKS)
    title: _Name

    @model_validator(mode="after")
    def _check_bound(self) -> Self:
        if (self.at_least is None) == (self.at_most is None):
            raise ValueError("needs either at_least or at_most")
        return self


class ExamTerms(_OneOf):
    needs: Annotated[tuple[PassCriterion, ...], Field(min_length=1, max_length=6)] | None = None
    battle: _Name | None = None
    race: _Name | None = None
    territory: _Name | None = None
    also: tuple[Level, ...] = ()
    """Tasks of the exam that are not there to train on."""

    @classmethod
    def choices(cls) -> list[str]:
        return ["needs", "battle", "race", "territory"]

    @property
    def opponent(self) -> str | None:
        return self.battle or self.race or self.territory


class Medals(Definition):
    by: Literal["time", "result"] = "time"
    silver: float = 180
    gold: float = 90


class Until(_OneOf):
    slider: _Objective | None = None
    lifetime: float | None = None
    speed: float | None = None
    seconds: _Seconds | None = None
    tool: _Tool | None = None
    event: Literal["robot clicked", "field changed", "field restored", "ready", "exam"] | None = None


class Prompt(Definition):
    say: _Text
    point_at: _Name | None = None
    until: Until


class Drive(Definition):
    """A scripted demonstration, which steers for each place in turn."""

    through: tuple[Point, ...] = Field(min_length=1, max_length=100)
    seconds: float = Field(20, ge=2, le=120)


class Step(_OneOf):
    """One thing that a player does."""

    sliders: dict[_Objective, Slider] | None = None
    lifetime: float | None = None
    task: Annotated[int, Field(ge=1, le=MAX_TASKS)] | None = None
    place: PlaceablePiece | None = None
    erase: Point | None = None
    press: Literal["undo", "milestone", "converge", "fresh_blood", "teach", "pareto"] | None = None
    brains: Annotated[str, AfterValidator(one_of("kind of brain", BRAIN_KINDS))] | None = None
    drive: Drive | None = None
    mix: Annotated[dict[_Name, Annotated[int, Field(ge=1, le=50)]], Field(min_length=1, max_length=10)] | None = None
    train: _Seconds | None = None


class TimedOrder(Definition):
    at: _Seconds = 0
    platoon: int = Field(ge=1, le=4)
    to: Point


class Solution(Definition):
    steps: tuple[Step, ...] = Field((), max_length=100)
    resits: int = Field(0, ge=0, le=50)
    resit_after: _Seconds = 30
    when_stuck: tuple[Step, ...] = Field((), max_length=20)
    """Steps that are taken after every fourth failed exam."""
    orders: tuple[TimedOrder, ...] = Field((), max_length=500)


class MissionTerms(Definition):
    chapter: _Name = "Your missions"
    briefing: _Text
    exam: ExamTerms
    tools: tuple[_Tool, ...] = DEFAULT_TOOLS
    sliders: tuple[_Objective, ...] = tuple(OBJECTIVES)
    time_limit: _Seconds | None = None
    medals: Medals = Medals()
    tutorial: tuple[Prompt, ...] = Field((), max_length=30)
    hints: tuple[_Text, ...] = Field((), max_length=10)
    debriefing: _Text = ""
    solution: Solution = Solution()


@dataclass(frozen=True)
class Mission:
    path: Path
    level: Level
    """The level of the exam. Its sliders are the axes of a hypervolume, and are not given to the player."""
    terms: MissionTerms

    @property
    def key(self) -> str:
        return self.path.stem

    def __post_init__(self) -> None:
        exam, task = self.terms.exam, self.level.first_task
        if len(tasks := self._exam_tasks) > MAX_TASKS:
            raise ValueError(f"its exam has more than {MAX_TASKS} tasks")
        for number, need in enumerate(exam.needs or (), 1):
            if need.task > len(tasks) or (need.measure == "goal" and not tasks[need.task - 1].goal):
                raise ValueError(f"need {number} of its exam is about a task or a goal that the level does not have")
        match_kind = None if self.level.has_many_tasks else task.match_kind
        if (exam.battle or exam.territory) and (not task.red_spawn or match_kind != "battle"):
            raise ValueError("its exam is a fight, so the level needs a red_spawn, and no tasks or track")
        if exam.territory and not task.flags:
            raise ValueError("its exam is for territory, so the level needs flags")
        if exam.race and match_kind != "race":
            raise ValueError("its exam is a race, so the level needs one track")
        for number, order in enumerate(self.terms.solution.orders, 1):
            if not all(0 <= coordinate <= side for coordinate, side in zip(order.to, task.size, strict=True)):
                raise ValueError(f"order {number} of its solution leads outside the field")

    @property
    def _exam_tasks(self) -> list[Task]:
        return [task for level in (self.level, *self.terms.exam.also) for task in level.tasks]

    @property
    def exam_level(self) -> Level:
        return self.level.changed(tasks=self._exam_tasks)

    @property
    def starting_level(self) -> Level:
        return self.level.changed(pareto=False, description="", sliders={})
