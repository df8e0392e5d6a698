"""A track made for one driver, after Togelius, De Nardi and Lucas (2007).

First a brain is evolved to drive as the recording does. Then tracks are evolved by how that model drives on them.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, cast

import numpy as np

from game.model.level import Level, Task
from game.model.recording import Recording
from game.model.team import Lineup, Team
from game.play import commands
from game.play.session import Session
from game.play.training.session import TrainingSession
from game.rules.track.keys import RACING_PRESETS
from game.rules.track.piece import Track
from game.rules.track.rules import TrackRules
from game.rules.track.shapes import FIELD, random_track, varied
from game.sim.field_environment import FieldEnvironment
from game.sim.frame import FieldFrame
from game.sim.state import TICK, Floats, to_ticks
from game.sim.task import Goal
from neat import Genome, pareto

TRACK_OBJECTIVES = "Top speed", "Change of pace", "Risk"
_OFFERS = "Best all round", "Fastest", "Most changes of pace", "Least forgiving"
_MODELLING_TICKS, _CANDIDATES, _POOL, _TRIALS = to_ticks(600), 400, 16, 8
_TICKS_PER_STEP = 15
_MAX_FAILED_TRIALS = 1
_MODELLING_SHARE = 0.15


@dataclass(frozen=True)
class Candidate:
    track: Track
    finished: int
    """The number of the model's trial laps that were completed."""
    scores: Floats
    lap_seconds: float

    @property
    def can_be_driven(self) -> bool:
        return self.finished >= _TRIALS - _MAX_FAILED_TRIALS


def has_a_lap(recording: Recording, task: Task) -> bool:
    """Return whether the takes cover a lap of the task's track. A racing line is shorter than the centre line."""
    paths = [take.poses[:, :2] for take in recording if take.track == task.track]
    distance = sum(np.hypot(*np.diff(path, axis=0).T).sum() for path in paths)
    return bool(task.track and distance >= 0.9 * task.track.road.length)


class TrackMakerFrame(NamedTuple):
    field: FieldFrame
    """The field on which the model of the driver trains."""
    progress: float
    tried: int
    has_model: bool
    pool: tuple[Candidate, ...]
    offers: dict[str, Candidate]


class TrackMaker(Session[None, TrackMakerFrame]):
    """A session that evolves tracks. Each of its ticks is about a millisecond of work."""

    def __init__(self, task: Task, recording: Recording, seed: int) -> None:
        """`task` is the one that the recording was made on. Its cars drive the new tracks."""
        self._task, self._rng = task, np.random.default_rng(seed)
        self._recording = tuple(take for take in recording if take.track == task.track)
        bare = self.level_for(task.track).changed(size=task.size, sliders=RACING_PRESETS["Drive like me"])
        self.modelling = TrainingSession(bare, Team.random("Model", seed, senses=bare.senses), seed)
        self.modelling.submit(commands.SetRecording(self._recording))
        self.modelling.submit(commands.Teach())
        self.model: Genome | None = None
        self.pool: list[Candidate] = []
        self.tried, self._work = 0, self.run()

    def advance(self, ticks: int = 1) -> None:
        for _ in islice(self._work, ticks):
            pass

    def frame(self) -> TrackMakerFrame:
        field = self.modelling.scheduler.environments[0].world.frame()
        return TrackMakerFrame(field, self.progress, self.tried, bool(self.model), tuple(self.pool), self.offers())

    @property
    def progress(self) -> float:
        modelled = self.modelling.ticks / _MODELLING_TICKS
        return _MODELLING_SHARE * modelled + (1 - _MODELLING_SHARE) * self.tried / _CANDIDATES

    def run(self) -> Iterator[None]:
        yield from self._model_the_driver()
        while self.tried < _CANDIDATES:
            self.pool.append((yield from self.try_out(self._next_track())))
            self.tried += 1
            if len(self.pool) > _POOL:
                del self.pool[int(self._standing().argmin())]

    def offers(self) -> dict[str, Candidate]:
        """Return the best track overall and the best in each objective, among those that the model can complete."""
        good = [candidate for candidate in self.pool if candidate.can_be_driven]
        if not good:
            return {}
        scores = np.array([candidate.scores for candidate in good])
        all_round = ((scores - scores.min(axis=0)) / (np.ptp(scores, axis=0) + 1e-9)).sum(axis=1)
        offers = {}
        for name, merits in zip(_OFFERS[: len(good)], (all_round, *scores.T), strict=False):
            offers[name] = good[best := int(merits.argmax())]
            scores[best] = -np.inf  # so that no track is offered twice
        return offers

    def level_for(self, track: Track | None, name: str = "") -> Level:
        size = self._task.size if track == self._task.track else (FIELD, FIELD)
        keys = {"name": name, "size": size, "track": track, "robot": self._task.robot, "goal": Goal(laps=1, share=0.7)}
        return Level.model_validate(keys)

    def lineup(self, cars: int) -> Lineup:
        assert self.model is not None
        return Lineup([self.model] * cars, self.modelling.start.team.senses)

    def try_out(self, track: Track) -> Generator[None, None, Candidate]:
        cars = self.lineup(_TRIALS).controller()
        trials = FieldEnvironment(self.level_for(track).first_task, cars, self._rng)
        world, progress = trials.world, cast(TrackRules, trials.world.rules_of(TrackRules)).state
        tops, paces, finished = np.zeros(_TRIALS), np.zeros(_TRIALS), 0
        while trials.lives["running"].any():
            cars.act(trials.observe(), world.blue_controls)
            for life in trials.step(world.blue_controls)[1]:
                paces[life.slot] = progress[life.slot]["furthest"] / life.ticks / TICK
                finished += life.met_goal
                trials.withdraw(life.slot)
            if world.ticks % 3 == 0:
                np.maximum(tops, np.hypot(world.scene.bodies["vx"], world.scene.bodies["vy"]), out=tops)
            if world.ticks % _TICKS_PER_STEP == 0:
                yield
        scores = np.array([tops.mean(), tops.mean() - paces.mean(), paces.std()])
        return Candidate(track, finished, scores, track.road.length / max(float(np.median(paces)), 1e-9))

    def _model_the_driver(self) -> Iterator[None]:
        training = self.modelling
        while training.ticks < _MODELLING_TICKS:
            training.advance(_TICKS_PER_STEP)
            yield
        self.model = training.team().genomes()[0]

    def _next_track(self) -> Track:
        assert self._task.track is not None
        if len(self.pool) < _POOL:
            return random_track(self._rng, min(self._task.track.width, 90))
        rivals = self._rng.integers(len(self.pool), size=2)
        return varied(self.pool[rivals[self._standing()[rivals].argmax()]].track, self._rng)

    def _standing(self) -> Floats:
        """Return each candidate's rank value. Tracks that the model cannot complete rank last, by completed trials."""
        good = np.array([candidate.can_be_driven for candidate in self.pool])
        standing = np.array([candidate.finished - 1000.0 for candidate in self.pool])
        standing[good] = pareto.standing(np.array([candidate.scores for candidate in self.pool])[good])
        return standing
