"""A mission's exam. It is always sat on the mission's own field, with learning off and starts drawn anew."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from game.files.mission import Mission, Need, TimedOrder
from game.modes.fighting.battle import Battle
from game.modes.fighting.commander import computer_orders
from game.modes.fighting.territory import Order, Territory
from game.modes.racing.race import Race
from game.modes.training.exam import Exam
from game.modes.training.front import Axes
from game.modes.training.rota import Life
from game.sim.level import Level
from game.sim.objectives import OBJECTIVES
from game.sim.state import to_ticks
from game.sim.team import Team
from game.sim.world import World
from neat import pareto

_CONTESTS, _WINS_NEEDED, _LAPS = 5, 3, 2


class Mark(NamedTuple):
    title: str
    value: float | None
    """None while there is nothing to measure it by."""
    bound: float
    is_most: bool = False
    form: str = ".2f"
    is_stale: bool = False
    """Whether it is from an earlier exam, and the squad may have changed since."""

    @property
    def passes(self) -> bool:
        return self.value is not None and (self.value <= self.bound if self.is_most else self.value >= self.bound)

    @property
    def nearness(self) -> float:
        """From 0 to 1, which is passing."""
        if self.value is None or self.passes:
            return float(self.passes)
        low, high = sorted((abs(self.value), abs(self.bound)))
        return low / high

    def spelled(self, value: float | None) -> str:
        """Damage taken is scored below zero, and spoken of above it."""
        if value is None:
            return "…"
        shown, bound = (format(abs(each) if self.bound < 0 else each, self.form) for each in (value, self.bound))
        is_rounded_up = shown == bound and not self._replace(value=value).passes
        return f"nearly {shown}" if is_rounded_up else shown

    @property
    def requirement(self) -> str:
        return f"{'at most' if self.is_most != (self.bound < 0) else 'at least'} {self.spelled(self.bound)}"


class Sitting(Protocol):
    @property
    def world(self) -> World: ...

    @property
    def progress(self) -> float: ...

    def tick(self) -> None: ...

    def marks(self) -> list[Mark]: ...


def sitting_for(mission: Mission, team: Team, seed: int, orders: Sequence[TimedOrder] = ()) -> Sitting:
    exam = mission.terms.exam
    if exam.needs:
        return _Drills(mission, team, seed)
    opponent = mission.opponent()
    return (
        TerritorySitting(mission, team, opponent, seed, orders)
        if exam.territory
        else _Contests(mission, team, opponent, seed)
    )


def blank_marks(mission: Mission) -> list[Mark]:
    exam = mission.terms.exam
    if exam.territory:
        return [Mark(f"Points ahead of {exam.opponent}", None, 1, form=".0f")]
    if exam.opponent:
        return [Mark(f"Wins against {exam.opponent}, of {_CONTESTS}", None, _WINS_NEEDED, form=".0f")]
    return marks_for(mission, [])


def marks_for(mission: Mission, lives: Sequence[Life]) -> list[Mark]:
    level = mission.exam_level
    return [
        Mark(
            need.title,
            _measure(need, level, lives),
            need.at_most if need.at_least is None else need.at_least,  # type: ignore[arg-type]
            need.at_least is None,
            ".0%" if need.measure == "goal" else ".2f",
        )
        for need in mission.terms.exam.needs or ()
    ]


def _measure(need: Need, level: Level, lives: Sequence[Life]) -> float | None:
    own = [life for life in lives if life.task == need.task - 1]
    if not own:
        return None
    if need.measure == "goal":
        return sum(life.met_goal for life in own) / len(own)
    if need.measure == "hypervolume":
        slots = {life.slot for life in own}
        means = np.array([[np.mean([life.scores for life in own if life.slot == slot], axis=0)] for slot in slots])
        return pareto.hypervolume(Axes(level.all_tasks[need.task - 1], 1).points(means))
    return float(np.mean([life.scores[list(OBJECTIVES).index(need.measure)] for life in own]))


class _Drills:
    def __init__(self, mission: Mission, team: Team, seed: int) -> None:
        self._mission, self._exam = mission, Exam(mission.exam_level, team, seed)

    @property
    def world(self) -> World:
        """The tasks run side by side, and are shown one after another."""
        drills = self._exam.rota.drills
        return drills[min(int(self.progress * len(drills)), len(drills) - 1)].world

    @property
    def progress(self) -> float:
        return self._exam.progress

    def tick(self) -> None:
        self._exam.tick()

    def marks(self) -> list[Mark]:
        return marks_for(self._mission, self._exam.lives)


class _Contests:
    def __init__(self, mission: Mission, team: Team, opponent: Team, seed: int) -> None:
        self._mission, self._teams, self._seed = mission, (team, opponent), seed
        self._won: list[bool] = []
        self._contest = self._next()

    @property
    def world(self) -> World:
        return self._contest.world

    @property
    def progress(self) -> float:
        return len(self._won) / _CONTESTS

    def tick(self) -> None:
        contest = self._contest
        if self.progress < 1:
            contest.tick()
            if winner := contest.winner if isinstance(contest, Race) else contest.result and contest.result.winner:
                self._won.append(winner == "blue")
                self._contest = self._next() if self.progress < 1 else contest

    def marks(self) -> list[Mark]:
        return [blank_marks(self._mission)[0]._replace(value=sum(self._won))]

    def _next(self) -> Battle | Race:
        level, seed = self._mission.level, self._seed * _CONTESTS + len(self._won)
        return (
            Race(level, *self._teams, _LAPS, seed)
            if self._mission.terms.exam.race
            else Battle(level, *self._teams, seed)
        )


class TerritorySitting:
    """Blue's orders come from the player as it goes, or from a solution."""

    def __init__(self, mission: Mission, team: Team, opponent: Team, seed: int, orders: Sequence[TimedOrder]) -> None:
        self._mission, self._orders = mission, orders
        self.game = Territory(mission.level, team, opponent, seed)

    @property
    def world(self) -> World:
        return self.game.world

    @property
    def progress(self) -> float:
        return 1.0 if self.game.winner else min(float(self.game.scores.max()) / self.game.target_score, 0.99)

    def tick(self) -> None:
        due = (order for order in self._orders if to_ticks(order.at) == self.world.ticks + 1)
        for order in (*(Order(0, each.platoon - 1, each.to) for each in due), *computer_orders(self.game, side=1)):
            self.game.apply(order)
        self.game.tick()

    def marks(self) -> list[Mark]:
        lead = float(np.ceil(self.game.scores[0] - self.game.scores[1]))
        return [blank_marks(self._mission)[0]._replace(value=lead)]
