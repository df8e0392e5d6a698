"""A level is a layout and what robots are rewarded for on it, or several of those as tasks."""

from collections.abc import Sequence
from typing import Annotated, Any, Self
from zlib import crc32

from pydantic import BaseModel, Field, SerializerFunctionWrapHandler, field_validator, model_serializer, model_validator

from game.sim.definition import UnknownNameError, overlaid, setting
from game.sim.layout import Layout
from game.sim.objectives import OBJECTIVES, RACING_PRESETS
from game.sim.scoring import Goal
from game.sim.senses import USUAL_SENSES, SenseNames
from game.sim.track import CAR, Track

MOST_TASKS = 8
Slider = Annotated[float, Field(ge=-1, le=1)]

_OWN_TO_A_TASK = (*Layout.model_fields, "sliders", "lifetime", "goal")
_SHARED_BY_ALL_TASKS = "tasks", "pareto", "course", "senses"
RACING_SENSES = "long_rays", "flag_bearing", "own_speed"
_ON_A_TRACK = {"sliders": RACING_PRESETS["Race"], "lifetime": 120.0}


def in_task(name: str, task: int) -> str:
    """What an objective is called in a task, counted from 0. The first has the plain names."""
    return f"{name}@{task + 1}" if task else name


class Level(Layout):
    """With `tasks`, its own layout and rules are those of the first."""

    name: str = Field("", max_length=200)
    description: str = Field("", max_length=2000)
    sliders: dict[str, Slider] = Field(default_factory=dict)
    lifetime: float = setting(10.0, 1, 120, "Seconds that a robot has to show what it can do before it starts again.")
    goal: Goal | None = None
    pareto: bool = False
    course: bool = False
    """Whether each task is added only when the one before has met its goal."""
    senses: SenseNames = USUAL_SENSES
    """Those that a new team gets here."""
    tasks: tuple["Level", ...] = ()
    time_limit: float = setting(120.0, 1, 600, "Seconds after which a battle ends.")
    stalemate: float = setting(30.0, 1, 600, "Seconds without damage after which a battle ends.")
    standoff: float = setting(8.0, 1, 600, "Seconds without damage after which a ring closes in on the robots.")

    @field_validator("sliders", mode="before")
    @classmethod
    def _check_slider_names(cls, sliders: Any) -> Any:
        for name in sliders if isinstance(sliders, dict) else ():
            if name not in OBJECTIVES:
                raise UnknownNameError("slider", name, OBJECTIVES)
        return sliders

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        data = cls._check_outline(data)  # type: ignore[operator]
        if isinstance(data.get("tasks"), list | tuple) and data["tasks"]:
            data = cls._dealt_out_to_tasks(data)
        return cls._implied_by_track(data) if data.get("track") is not None else data

    @classmethod
    def _implied_by_track(cls, data: dict[str, Any]) -> dict[str, Any]:
        if isinstance(data.get("spawn"), dict):
            raise ValueError("a level with a track has no spawn: cars start at the track's first point")
        track, robot = _Parts(track=data["track"]).track, data.get("robot", {})
        assert track is not None
        car = overlaid(dict(CAR), robot) if isinstance(robot, dict) else robot
        own = {"track": track, "spawn": track.start(), "robot": car}
        return {"senses": RACING_SENSES, **_ON_A_TRACK, **data, **own}

    @classmethod
    def _dealt_out_to_tasks(cls, data: dict[str, Any]) -> dict[str, Any]:
        """What is said beside `tasks` holds for each task that does not say otherwise."""
        if len(data["tasks"]) > MOST_TASKS:
            raise ValueError(f"a level holds at most {MOST_TASKS} tasks")
        common, tasks = {key: data[key] for key in _OWN_TO_A_TASK if key in data}, []
        for number, task in enumerate(data["tasks"], 1):
            if isinstance(task, dict) and (misplaced := [key for key in _SHARED_BY_ALL_TASKS if key in task]):
                raise ValueError(f"task {number} has {misplaced[0]!r}, which only the whole level can have")
            tasks.append(overlaid({"name": f"Task {number}", **common}, task) if isinstance(task, dict) else task)
        checked = _Parts(tasks=tuple(tasks)).tasks
        first = {key: getattr(checked[0], key) for key in _OWN_TO_A_TASK}
        plain = {key: Level.model_fields[key].default for key in _SHARED_BY_ALL_TASKS}
        return data | first | {"tasks": tuple(task.model_copy(update=plain) for task in checked) if checked[1:] else ()}

    @model_validator(mode="after")
    def _check_goals(self) -> Self:
        if self.goal and self.goal.laps and not self.track:
            raise ValueError("its goal is in laps, and it has no track")
        if self.course and not all(task.goal for task in self.tasks[:-1]):
            raise ValueError("in a course, each task but the last needs a goal, which opens the next")
        return self

    @model_serializer(mode="wrap")
    def _without_what_follows(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        data = serialize(self)
        if self.track and not self.tasks:
            # A track has defaults of its own, so the usual ones cannot be left out.
            usual = CAR.model_dump(mode="json")
            robot = {key: value for key, value in self.robot.model_dump(mode="json").items() if value != usual[key]}
            data |= {"sliders": self.sliders, "lifetime": self.lifetime, "robot": robot}
            implied = {**_ON_A_TRACK, "robot": {}}
            data = {key: value for key, value in data.items() if key != "spawn" and value != implied.get(key, ...)}
        if self.track:
            data.pop("senses", None)
            data |= {} if self.senses == RACING_SENSES else {"senses": list(self.senses)}
        if not self.tasks:
            return data
        tasks = [{key: task[key] for key in task if key not in _SHARED_BY_ALL_TASKS} for task in data["tasks"]]
        return {key: value for key, value in data.items() if key not in _OWN_TO_A_TASK} | {"tasks": tasks}

    @property
    def all_tasks(self) -> tuple["Level", ...]:
        """An ordinary level is its own one task."""
        return self.tasks or (self,)

    def with_tasks(self, tasks: Sequence["Level"]) -> Self:
        """A level that has tasks of its own adds them all."""
        return self.changed(tasks=[each for task in tasks for each in task.all_tasks])

    def with_task(self, index: int, task: "Level") -> "Level":
        return self.with_tasks([*self.tasks[:index], task, *self.tasks[index + 1 :]]) if self.tasks else task

    def all_sliders(self) -> dict[str, float]:
        tasks = enumerate(self.all_tasks)
        return {in_task(name, index): value for index, task in tasks for name, value in task.sliders.items()}

    def weights(self) -> list[list[float]]:
        """For each task, its sliders in the order of `OBJECTIVES`."""
        return [[task.sliders.get(name, 0.0) for name in OBJECTIVES] for task in self.all_tasks]

    def same_fields_as(self, other: "Level") -> bool:
        own, theirs = self.all_tasks, other.all_tasks
        return len(own) == len(theirs) and all(map(Layout.same_field_as, own, theirs))

    def fingerprint(self) -> int:
        """The same for two levels on which a robot's raw scores mean the same."""
        keys = {*Layout.model_fields, "lifetime"}
        fields = [task.model_dump_json(include=keys, exclude_defaults=True) for task in self.all_tasks]
        distances = [f"{index}:{task.laps}" for index, task in enumerate(self.all_tasks) if task.laps > 1]
        return crc32("".join(fields + distances).encode())

    @property
    def laps(self) -> int:
        """The laps after which a life on a track ends."""
        return (self.goal and self.goal.laps) or 1

    def scores_like(self, other: "Level") -> bool:
        """Whether a life would earn the same raw scores in both tasks."""
        return self.same_field_as(other) and (self.lifetime, self.laps) == (other.lifetime, other.laps)


class _Parts(BaseModel):
    """So that a fault is reported at its place in the level."""

    tasks: tuple[Level, ...] = ()
    track: Track | None = None
