"""A level is a list of tasks, and a task is a layout with its rules."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Annotated, Any, Self
from zlib import crc32

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    PlainSerializer,
    SerializerFunctionWrapHandler,
    model_serializer,
    model_validator,
)
from pydantic_core import to_json

from game.rules.battle_clock import BattleClockKeys
from game.rules.bouts import BoutKeys
from game.rules.cover import CoverKeys
from game.rules.jamming import JammingKeys
from game.rules.mud import MudKeys
from game.rules.track.keys import TrackKeys
from game.rules.track.piece import Track
from game.rules.victory import VictoryKeys
from game.sim.definition import Definition, UnknownNameError, overlaid
from game.sim.enemies import ENEMY_KINDS, Enemy, Squad
from game.sim.layout import check_kind
from game.sim.objectives import OBJECTIVES
from game.sim.pieces import Piece, Spawn
from game.sim.senses import DEFAULT_SENSES, SENSES, SenseNames

MAX_TASKS = 8


class Task(VictoryKeys, BattleClockKeys, JammingKeys, TrackKeys, BoutKeys, MudKeys, CoverKeys):
    """The registry of rule sets: each base class adds the keys of one. Their rules run from the last to the first."""


def in_task(name: str, task: int) -> str:
    """Return an objective's name in a task, which is counted from 0. The first task has the plain names."""
    return f"{name}@{task + 1}" if task else name


_LISTED = [kind for own in Task.piece_lists().values() for kind in (ENEMY_KINDS.values() if own is Enemy else [own])]
PIECE_KINDS: dict[str, type[Piece]] = {"spawn": Spawn} | {kind.title().lower(): kind for kind in _LISTED}


def _piece_from(data: Any, kinds: Mapping[str, type[Piece]] = PIECE_KINDS) -> Any:
    if not isinstance(data, dict):
        return data
    return kinds[check_kind(data, kinds)["kind"]].model_validate({key: data[key] for key in data if key != "kind"})


_WITH_KIND = PlainSerializer(lambda piece: {**piece.model_dump(mode="json"), "kind": piece.title().lower()})
PlaceablePiece = Annotated[Piece, BeforeValidator(_piece_from), _WITH_KIND]
"""A piece that is written with its `kind`, as an enemy is."""
AnyPiece = Annotated[Piece, BeforeValidator(partial(_piece_from, kinds=PIECE_KINDS | {"track": Track})), _WITH_KIND]


class _TaskList(BaseModel):
    """Validating tasks through this reports an error under the key `tasks`."""

    tasks: tuple[Task, ...]


class Level(Definition):
    """A list of tasks. In a file, a level of one task has that task's keys at the top, and no `tasks`.

    Keys of a task that stand beside `tasks` hold for every task that does not give its own.
    """

    name: str = Field("", max_length=200)
    description: str = Field("", max_length=2000)
    pareto: bool = False
    course: bool = False
    """Whether each task opens only when the one before has met its goal."""
    senses: SenseNames = DEFAULT_SENSES
    """The senses that a new team gets here."""
    tasks: tuple[Task, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _gather_tasks(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = [*cls.model_fields, *(key for key in Task.model_fields if key not in cls.model_fields)]
        if unknown := [key for key in data if key not in known]:
            raise UnknownNameError("key", unknown[0], known)
        own = cls.checked_keys({key: data[key] for key in data if key in cls.model_fields})
        common = Task.checked_keys({key: data[key] for key in data if key not in cls.model_fields})
        listed = own.get("tasks", ())
        if not isinstance(listed, list | tuple):
            return own
        tasks = cls._listed_tasks(listed, common) if listed else (Task.model_validate(common),)
        if len(tasks) == 1:
            tasks = (tasks[0].model_copy(update={key: own.get(key, "") for key in ("name", "description")}),)
        return {"senses": tasks[0].default_senses, **own, "tasks": tasks}

    @classmethod
    def _listed_tasks(cls, listed: Sequence[Any], common: dict[str, Any]) -> tuple[Task, ...]:
        if len(listed) > MAX_TASKS:
            raise ValueError(f"a level holds at most {MAX_TASKS} tasks")
        tasks = []
        for number, task in enumerate(listed, 1):
            if isinstance(task, dict):
                if misplaced := [key for key in ("tasks", "pareto", "course", "senses") if key in task]:
                    raise ValueError(f"task {number} has {misplaced[0]!r}, which only the whole level can have")
                task = overlaid({"name": f"Task {number}", **common}, task)
            tasks.append(task.changed(**common) if common and isinstance(task, Task) else task)
        return _TaskList(tasks=tuple(tasks)).tasks

    @model_validator(mode="after")
    def _check_course(self) -> Self:
        if self.course and not all(task.goal for task in self.tasks[:-1]):
            raise ValueError("in a course, each task but the last needs a goal, which opens the next")
        return self

    @model_serializer(mode="wrap")
    def _as_in_a_file(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        data = serialize(self)
        if self.first_task.default_senses != DEFAULT_SENSES:
            data.pop("senses", None)
            data |= {} if self.senses == self.first_task.default_senses else {"senses": list(self.senses)}
        return data if self.has_many_tasks else {**data.pop("tasks")[0], **data}

    @classmethod
    def of(cls, task: Task) -> Self:
        return cls(name=task.name, description=task.description, tasks=(task,))

    @property
    def first_task(self) -> Task:
        return self.tasks[0]

    @property
    def has_many_tasks(self) -> bool:
        return len(self.tasks) > 1

    def with_task(self, index: int, task: Task) -> Self:
        return self.changed(tasks=(*self.tasks[:index], task, *self.tasks[index + 1 :]))

    def ground_senses(self) -> list[str]:
        """Return the senses of the level's rule sets, which a team gains by training here."""
        return [
            name
            for name, sense in SENSES.items()
            if not sense.read and any(name in task.features for task in self.tasks)
        ]

    def squad_names(self) -> list[str]:
        return sorted({enemy.team for task in self.tasks for enemy in task.enemies if isinstance(enemy, Squad)})

    def all_sliders(self) -> dict[str, float]:
        tasks = enumerate(self.tasks)
        return {in_task(name, index): value for index, task in tasks for name, value in task.sliders.items()}

    def weights(self) -> list[list[float]]:
        """Return each task's sliders, in the order of `OBJECTIVES`."""
        return [[task.sliders.get(name, 0.0) for name in OBJECTIVES] for task in self.tasks]

    def same_fields_as(self, other: Level) -> bool:
        return len(self.tasks) == len(other.tasks) and all(
            map(Task.same_field_as, self.tasks, other.tasks, strict=True)
        )

    def fingerprint(self) -> int:
        """Return a checksum that is equal for two levels on which raw scores mean the same.

        Saved teams hold it, so what goes into it, and in which order, must never change.
        """
        keys, senses = [*Task.layout_keys(), "lifetime"], DEFAULT_SENSES if self.has_many_tasks else self.senses
        fields = []
        for task in self.tasks:
            data = task.model_dump(mode="json", include=set(keys), exclude_defaults=True)
            data |= {} if task.default_senses in (DEFAULT_SENSES, senses) else {"senses": senses}
            fields.append(to_json({key: data[key] for key in (*keys, "sliders", "senses") if key in data}).decode())
        variants = [f"{index}{task.score_variant}" for index, task in enumerate(self.tasks) if task.score_variant]
        return crc32("".join(fields + variants).encode())
