"""How training has gone, for the charts and the heat map. Its memory is bounded however long the run."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.files.charts import MAX_SAMPLES, SPECIES_LANES, SavedCharts
from game.model.level import MAX_TASKS, in_task
from game.play.learning.registry import LEARNERS
from game.play.training.session import TrainingSession
from game.sim.jit import kernel
from game.sim.objectives import OBJECTIVES
from game.sim.state import TICKS_PER_SECOND, Floats, Records

_HEAT_CELLS = 72

_MAX_MARKS = 60
_TICKS_PER_HEAT_SAMPLE, _HEAT_HALF_LIFE_TICKS = 15, 20 * TICKS_PER_SECOND

LEARNER_SERIES = tuple(dict.fromkeys(name for learner in LEARNERS.values() for name in learner.series_names))
SAMPLE = np.dtype(
    [
        ("seconds", float),
        ("goal_shares", float, MAX_TASKS),
        *((name, float) for name in LEARNER_SERIES),
        ("mean_scores", float, (MAX_TASKS, len(OBJECTIVES))),
        ("champion_scores", float, (MAX_TASKS, len(OBJECTIVES))),
        ("lane_sizes", float, SPECIES_LANES),
    ]
)


class ChartMarker(NamedTuple):
    seconds: float
    label: str


class ChartsFrame(NamedTuple):
    seconds: float
    earlier_seconds: float
    births: int
    samples: Records
    marks: tuple[ChartMarker, ...]
    heat: Floats
    lanes: list[int]


class ChartRecorder:
    interval = _TICKS_PER_HEAT_SAMPLE

    def __init__(self, training: TrainingSession, earlier_seconds: float) -> None:
        self._training, self.earlier_seconds = training, earlier_seconds
        self._samples = np.zeros(MAX_SAMPLES, SAMPLE)
        self._count = self._earlier_births = 0
        self._ticks_per_sample = TICKS_PER_SECOND
        self._lanes: dict[int, int] = {}
        self.marks: deque[ChartMarker] = deque(maxlen=_MAX_MARKS)
        self.heat = np.zeros((_HEAT_CELLS, _HEAT_CELLS))
        """Where robots have lately been, in rows from the bottom of the field."""
        self._heated = training.scheduler.environments[training.focus].world
        self._sample()

    @property
    def seconds(self) -> float:
        """The player's clock, which goes on from the training that the team had before."""
        return self.earlier_seconds + self._training.seconds

    @property
    def births(self) -> int:
        return self._earlier_births + self._training.births

    @property
    def samples(self) -> Records:
        return self._samples[: self._count]

    def saved(self) -> SavedCharts:
        series = {name: values.copy() for name, values in _series_of(self.samples) if not np.isnan(values).all()}
        return SavedCharts.model_construct(
            seconds=self.seconds,
            births=self.births,
            ticks_per_sample=self._ticks_per_sample,
            series=series,
            marks=list(self.marks),
            lanes=dict(self._lanes),
            goals_met=[list(recent) for recent in self._training.goals.recent],
        )

    def restore(self, charts: SavedCharts) -> None:
        """Go on from saved charts. Call before the first tick."""
        self.earlier_seconds, self._earlier_births = charts.seconds, charts.births
        self._count, self._ticks_per_sample = len(charts.series["seconds"]), charts.ticks_per_sample
        for name, values in _series_of(self.samples):
            values[:] = charts.series.get(name, np.nan)
        self.marks.extend(map(ChartMarker._make, charts.marks))
        self._lanes = dict(charts.lanes)
        for recent, saved in zip(self._training.goals.recent, charts.goals_met, strict=False):
            recent.extend(saved)

    def frame(self, species: list[int]) -> ChartsFrame:
        lane_of, clock = self._lanes_for(species), (self.seconds, self.earlier_seconds)
        lanes = [lane_of[id_] for id_ in species]
        return ChartsFrame(*clock, self.births, self.samples.copy(), tuple(self.marks), self.heat.copy(), lanes)

    def observe(self) -> None:
        training = self._training
        if training.ticks % _TICKS_PER_HEAT_SAMPLE == 0:
            fade = 0.5 ** (_TICKS_PER_HEAT_SAMPLE / _HEAT_HALF_LIFE_TICKS)
            world = training.scheduler.environments[training.focus].world
            if world is not self._heated:
                self.heat[:], self._heated = 0, world
            _add_heat(self.heat, world.scene.bodies[world.roster.teams[0].rows], *world.layout.size, fade)
        if training.ticks % self._ticks_per_sample == 0:
            self._sample()
        elif training.ticks % (5 * TICKS_PER_SECOND) == 0:
            self._lanes = self._lanes_for(training.learner.frame().species.tolist())

    def mark(self, label: str) -> None:
        """Note that the player changed something. A drag is many changes, and one mark."""
        now = self.seconds
        if not self.marks or self.marks[-1].label != label or now - self.marks[-1].seconds > 3:
            self.marks.append(ChartMarker(now, label))

    def _lanes_for(self, species: list[int]) -> dict[int, int]:
        """Return each living species' lane, which is a colour and a band in the chart. A new one gets the emptiest."""
        lanes = {id_: lane for id_, lane in self._lanes.items() if id_ in species}
        for id_ in sorted(set(species) - lanes.keys()):
            in_turn = ((id_ - 1 + step) % SPECIES_LANES for step in range(SPECIES_LANES))
            lanes[id_] = min(in_turn, key=list(lanes.values()).count)
        return lanes

    def _sample(self) -> None:
        if self._count == MAX_SAMPLES:
            self._count //= 2
            self._samples[: self._count] = self._samples[::2].copy()
            self._ticks_per_sample *= 2
        training = self._training
        population, sample, tasks = training.learner.frame(), self._samples[self._count], len(training.level.tasks)
        has_lived = population.lives[:, : training.scheduler.tasks_open].all(axis=1)
        scores, champion, series = population.scores[has_lived], population.champion, training.learner.series()
        sample["seconds"] = self.seconds
        for name in LEARNER_SERIES:
            sample[name] = series.get(name, np.nan)
        self._lanes = self._lanes_for(species := population.species.tolist())
        sample["lane_sizes"] = np.bincount([self._lanes[id_] for id_ in species], minlength=SPECIES_LANES)
        sample["goal_shares"] = sample["mean_scores"] = sample["champion_scores"] = np.nan
        sample["goal_shares"][:tasks] = [training.goals.share_in(task) for task in range(tasks)]
        if len(scores):
            sample["mean_scores"][:tasks] = scores.mean(axis=0)
        if champion is not None:
            sample["champion_scores"][:tasks] = population.scores[champion]
        self._count += 1


def _series_of(samples: Records) -> Iterator[tuple[str, Floats]]:
    """Yield each series that the samples hold, by name, as a view of them."""
    for name in ("seconds", *LEARNER_SERIES):
        yield name, samples[name]
    for lane in range(SPECIES_LANES):
        yield f"lane_{lane + 1}", samples["lane_sizes"][:, lane]
    for task in range(MAX_TASKS):
        yield in_task("goal_share", task), samples["goal_shares"][:, task]
        for column, objective in enumerate(OBJECTIVES):
            yield in_task(f"mean_{objective}", task), samples["mean_scores"][:, task, column]
            yield in_task(f"champion_{objective}", task), samples["champion_scores"][:, task, column]


@kernel
def _add_heat(heat: Floats, robots: Records, width: float, height: float, fade: float) -> None:
    rows, columns = heat.shape
    for row in range(rows):
        for column in range(columns):
            heat[row, column] = heat[row, column] * fade if heat[row, column] > 1e-6 else 0.0
    for robot in robots:
        row, column = int(robot["y"] / height * rows), int(robot["x"] / width * columns)
        heat[min(max(row, 0), rows - 1), min(max(column, 0), columns - 1)] += robot["alive"]
