"""Missions: a level file with one more key, `mission`. docs/missions.md describes it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from game.files.disk import FileError
from game.files.folders import CAMPAIGN
from game.files.level import read_level_and
from game.files.library import TEAMS
from game.sim.definition import Definition, Point, one_of
from game.sim.enemies import ENEMY_KINDS
from game.sim.layout import AnyPiece
from game.sim.level import MOST_TASKS, Level, Slider
from game.sim.objectives import OBJECTIVES
from game.sim.team import BRAIN_KINDS, Team

USUAL_TOOLS = (
    *("flag", "spawn", "wall", "pillar", "crate", *ENEMY_KINDS, "jammer", "move", "erase"),
    *("lifetime", "smite", "converge", "fresh_blood", "milestone", "teach", "pareto", "brains"),
)
TOOLS = (*USUAL_TOOLS, "rules", "army")

_Objective = Annotated[str, AfterValidator(one_of("slider", OBJECTIVES))]
_Tool = Annotated[str, AfterValidator(one_of("tool", TOOLS))]
_Text = Annotated[str, Field(max_length=1000)]
_Name = Annotated[str, Field(max_length=60)]
_Seconds = Annotated[float, Field(ge=0, le=36_000)]


class _OneOf(Definition):
    """Exactly one of its `choices` is given."""

    @classmethod
    def choices(cls) -> list[str]:
        return list(cls.model_fields)

    @model_validator(mode="after")
    def _check_choice(self) -> Self:
        if sum(getattr(self, name) is not None for name in self.choices()) != 1:
            raise ValueError(f"needs exactly one of {', '.join(self.choices())}")
        return self


class Need(Definition):
    """Something that the exam measures, and how much of it passes."""

    measure: Annotated[str, AfterValidator(one_of("measure", ("goal", "hypervolume", *OBJECTIVES)))] = "goal"
    at_least: float | None = None
    at_most: float | None = None
    task: int = Field(1, ge=1, le=MOST_TASKS)
    title: _Name

    @model_validator(mode="after")
    def _check_bound(self) -> Self:
        if (self.at_least is None) == (self.at_most is None):
            raise ValueError("needs either at_least or at_most")
        return self


class Exam(_OneOf):
    needs: Annotated[tuple[Need, ...], Field(min_length=1, max_length=6)] | None = None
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
    """A scripted stand-in for the player's hands: it steers for each place in turn."""

    through: tuple[Point, ...] = Field(min_length=1, max_length=100)
    seconds: float = Field(20, ge=2, le=120)


class Step(_OneOf):
    """One thing that a player does."""

    sliders: dict[_Objective, Slider] | None = None
    lifetime: float | None = None
    task: Annotated[int, Field(ge=1, le=MOST_TASKS)] | None = None
    place: AnyPiece | None = None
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
    """Done after every fourth exam that is failed."""
    orders: tuple[TimedOrder, ...] = Field((), max_length=500)


class Terms(Definition):
    chapter: _Name = "Your missions"
    briefing: _Text
    exam: Exam
    tools: tuple[_Tool, ...] = USUAL_TOOLS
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
    """As the exam has it. Its sliders are the axes of a hypervolume, and are not given to the player."""
    terms: Terms

    @property
    def key(self) -> str:
        return self.path.stem

    def opponent(self) -> Team:
        """A mission of the campaign fights the stock team, even if the player has a team of the same name."""
        name = self.terms.exam.opponent or ""
        return TEAMS.stock(name) if self.path.parent == CAMPAIGN else TEAMS.named(name)

    @property
    def exam_level(self) -> Level:
        return self.level.with_tasks([self.level, *self.terms.exam.also]) if self.terms.exam.also else self.level

    @property
    def starting_level(self) -> Level:
        level = self.level.changed(pareto=False, description="")
        for index, task in enumerate(level.all_tasks):
            level = level.with_task(index, task.changed(sliders={}))
        return level


def read_mission(path: Path) -> Mission:
    level, terms = read_level_and(path, "mission", Terms)
    if not terms:
        raise FileError(path, "is a level, and not a mission: it has no 'mission' key")
    exam, tasks = terms.exam, (*level.all_tasks, *(task for each in terms.exam.also for task in each.all_tasks))
    if len(tasks) > MOST_TASKS:
        raise FileError(path, f"its exam has more than {MOST_TASKS} tasks")
    for number, need in enumerate(exam.needs or (), 1):
        if need.task > len(tasks) or (need.measure == "goal" and not tasks[need.task - 1].goal):
            raise FileError(path, f"need {number} of its exam is about a task or a goal that the level does not have")
    if (exam.battle or exam.territory) and (not level.red_spawn or level.tasks or level.track):
        raise FileError(path, "its exam is a fight, so the level needs a red_spawn, and no tasks or track")
    if exam.territory and not level.flags:
        raise FileError(path, "its exam is for territory, so the level needs flags")
    for number, order in enumerate(terms.solution.orders, 1):
        if not all(0 <= coordinate <= side for coordinate, side in zip(order.to, level.size, strict=True)):
            raise FileError(path, f"order {number} of its solution leads outside the field")
    if exam.race and (not level.track or level.tasks):
        raise FileError(path, "its exam is a race, so the level needs one track")
    return Mission(path, level, terms)
