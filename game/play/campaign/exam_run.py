"""A mission's exam. It always uses the mission's own field, with learning off and new random starts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.files.library import squad_teams
from game.files.mission import read_opponent
from game.model.level import Level
from game.model.mission import Mission, PassCriterion
from game.model.outcome import Outcome
from game.model.team import Team
from game.play.learning.front import Axes
from game.play.matches.battle import Battle
from game.play.matches.commander import computer_orders
from game.play.matches.race import Race
from game.play.matches.territory import Territory
from game.play.session import Session
from game.play.training.exam import Exam
from game.sim.environment import Life
from game.sim.frame import FieldFrame
from game.sim.objectives import OBJECTIVES
from neat import pareto

_MATCHES, _WINS_NEEDED, _LAPS = 5, 3, 2


class ExamScore(NamedTuple):
    title: str
    value: float | None
    """The measured value, or None while there is nothing to measure."""
    bound: float
    is_maximum: bool = False
    form: str = ".2f"
    is_stale: bool = False
    """Whether it is from an earlier exam, and the squad may have changed since."""

    @property
    def passes(self) -> bool:
        return self.value is not None and (self.value <= self.bound if self.is_maximum else self.value >= self.bound)

    @property
    def nearness(self) -> float:
        """How near the value is to passing, from 0 to 1."""
        if self.value is None or self.passes:
            return float(self.passes)
        low, high = sorted((abs(self.value), abs(self.bound)))
        return low / high

    def formatted(self, value: float | None) -> str:
        """Format a value for the player. Damage taken is scored as negative, and shown as positive."""
        if value is None:
            return "…"
        shown, bound = (format(abs(each) if self.bound < 0 else each, self.form) for each in (value, self.bound))
        is_rounded_up = shown == bound and not self._replace(value=value).passes
        return f"nearly {shown}" if is_rounded_up else shown

    @property
    def requirement(self) -> str:
        return f"{'at most' if self.is_maximum != (self.bound < 0) else 'at least'} {self.formatted(self.bound)}"


class ExamFrame(NamedTuple):
    field: FieldFrame
    progress: float
    scores: list[ExamScore]


class ExamRun(Session[None, ExamFrame]):
    """An exam that runs by itself: on the mission's tasks, or as five battles or races."""

    def __init__(self, mission: Mission, team: Team, seed: int) -> None:
        self._mission, self._team, self._opponent, self._seed = mission, team, read_opponent(mission), seed
        self._won: list[bool] = []
        level = mission.exam_level
        self._run = self._next_match() if self._opponent else Exam(level, team.lineup(), seed, squad_teams(level))

    @property
    def progress(self) -> float:
        return self._run.progress if isinstance(self._run, Exam) else len(self._won) / _MATCHES

    def advance(self, ticks: int = 1) -> None:
        if self.progress < 1:
            self._run.advance(ticks)
            if not isinstance(self._run, Exam) and self._run.outcome:
                self._won.append(self._run.outcome.winner == "blue")
                self._run = self._next_match() if self.progress < 1 else self._run

    def scores(self) -> list[ExamScore]:
        if isinstance(self._run, Exam):
            return scores_for(self._mission, self._run.lives)
        return [blank_scores(self._mission)[0]._replace(value=sum(self._won))]

    def frame(self) -> ExamFrame:
        field = self._run.frame() if isinstance(self._run, Exam) else self._run.world.frame()
        return ExamFrame(field, self.progress, self.scores())

    def _next_match(self) -> Battle | Race:
        assert self._opponent is not None
        sides, seed = (self._mission.level, self._team, self._opponent), self._seed * _MATCHES + len(self._won)
        return Race(*sides, _LAPS, seed) if self._mission.terms.exam.race else Battle(*sides, seed)


def territory_exam(mission: Mission, team: Team, seed: int) -> Territory:
    """Return the game of a territory exam. Blue's orders come from the player or from a solution."""
    opponent = read_opponent(mission)
    assert opponent is not None
    return Territory(mission.level, team, opponent, seed, computer_orders)


def territory_scores(mission: Mission, outcome: Outcome) -> list[ExamScore]:
    return [blank_scores(mission)[0]._replace(value=float(np.ceil(outcome.points[0] - outcome.points[1])))]


def blank_scores(mission: Mission) -> list[ExamScore]:
    exam = mission.terms.exam
    if exam.territory:
        return [ExamScore(f"Points ahead of {exam.opponent}", None, 1, form=".0f")]
    if exam.opponent:
        return [ExamScore(f"Wins against {exam.opponent}, of {_MATCHES}", None, _WINS_NEEDED, form=".0f")]
    return scores_for(mission, [])


def scores_for(mission: Mission, lives: Sequence[Life]) -> list[ExamScore]:
    level = mission.exam_level
    scores = []
    for need in mission.terms.exam.needs or ():
        bound, form = need.at_least or need.at_most or 0, ".0%" if need.measure == "goal" else ".2f"
        scores.append(ExamScore(need.title, _measure(need, level, lives), bound, need.at_least is None, form))
    return scores


def _measure(need: PassCriterion, level: Level, lives: Sequence[Life]) -> float | None:
    own = [life for life in lives if life.task == need.task - 1]
    if not own:
        return None
    if need.measure == "goal":
        return sum(life.met_goal for life in own) / len(own)
    if need.measure == "hypervolume":
        slots = {life.slot for life in own}
        means = np.array([[np.mean([life.scores for life in own if life.slot == slot], axis=0)] for slot in slots])
        return pareto.hypervolume(Axes(Level.of(level.tasks[need.task - 1]), 1).points(means))
    return float(np.mean([life.scores[list(OBJECTIVES).index(need.measure)] for life in own]))
