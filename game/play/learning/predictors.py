"""A learner that holds a team's brains fixed, and evolves a predictor for their jammed senses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from game.model.level import MAX_TASKS, Level, Task
from game.model.team import Lineup, SquadTeams, Team
from game.play.learning.learner import LearnerSetup
from game.play.learning.steady_state import SteadyStateLearner
from game.play.scheduler import TaskScheduler, controllers_for
from game.rules.jamming import (
    ACTION_SCALE,
    DELAY_INPUT_GAIN,
    MAX_CORRECTION,
    PREDICTOR_MIRROR,
    BrainsWithPredictors,
    Jamming,
    SensorJamming,
    predictor_ends,
)
from game.sim.environment import Life
from game.sim.objectives import OBJECTIVES
from game.sim.senses import INPUTS, inputs_of
from game.sim.state import DRIVE, TURN, Floats
from neat import Genome, Link, Population, Settings
from neat.alignment import averaged
from neat.genome import Gene
from neat.mutation import Mutator

SETTINGS = Settings(
    initial_weight_spread=0.01,
    weight_step=0.008,
    symmetry=1,
    add_node_chance=0.01,
    mutate_only_chance=0,
    average_genes_chance=0.7,
    tournament_size=4,
    difference_chance=0,
    hypermutation_share=0,
)
"""One life is a noisy measure of a predictor, so mutations are small and parents are mostly averaged."""
_SAMPLED_ROBOTS, _TICKS_OF_EXPERIENCE = 25, 150
_LIVES_REMEMBERED = 8


class PredictorEvolution(SteadyStateLearner):
    title, subject, needs = "Evolve a predictor", "Predictor", SensorJamming.name
    description = "Hold the brains fixed, and evolve a small network in front of them that corrects jammed senses."
    notice = "The brains are held fixed while a predictor evolves."

    def __init__(self, setup: LearnerSetup) -> None:
        super().__init__(setup.team, _first_predictors(setup.team, setup.task, setup.squads, setup.rng), SETTINGS)
        self._assignment = BrainAssignment(setup.team, setup.rng)

    def lineup(self) -> Lineup:
        members = self.population.members
        brains = [*map(self._assignment.brain_in, range(len(members)))]
        return self._team.lineup_of(brains)._replace(predictor=members[0].genome)

    def start(self, scheduler: TaskScheduler) -> None:
        super().start(scheduler)
        for slot, member in enumerate(self.population.members):
            self._load(slot, member.genome)

    def record_life(self, life: Life) -> None:
        super().record_life(life._replace(scores=self._assignment.fair_scores(life)))
        super()._load(life.slot, self._assignment.reassign(life.slot))

    def team(self) -> Team:
        """Return the team with the mean of the better half of the predictors. The single best is mostly just lucky."""
        (fitness, mature), members = self.ranking(), self.population.members
        if not fitness.any():
            return self._team
        ranked = [members[slot].genome for slot in np.argsort(-fitness, kind="stable").tolist() if mature[slot]]
        return replace(self._team, predictor=averaged(ranked[: (len(ranked) + 1) // 2]))

    def _load(self, slot: int, genome: Genome) -> None:
        for task, brains in enumerate(self.controllers):
            assert isinstance(brains, BrainsWithPredictors)
            brains.load(slot, genome, task == self.scheduler.task_of[slot], brains.predictors)


def _first_predictors(team: Team, task: Task, squads: SquadTeams, rng: np.random.Generator) -> Population:
    """Return variations of the team's predictor, or else of a forecast that is fitted to a little of its driving."""
    mutator = Mutator(*predictor_ends(team.senses), SETTINGS, rng, PREDICTOR_MIRROR)
    if team.predictor:
        return Population.of(mutator, [team.predictor, *(mutator.mutate(team.predictor) for _ in team.brains[1:])])
    inputs = inputs_of(team.senses)
    forecast = Genome.from_genes(_forecast(inputs, *_experience(team, task, squads, rng)))
    extra_genes = [Gene(Link(f"{kind}_{name}", f"fix_{name}"), 0) for name in inputs for kind in ("late", "trend")]
    extra_genes += [Gene(Link("unseen_turn", f"fix_{name}"), 0) for name in inputs]
    founder = Genome.from_genes([*forecast.genes(), *extra_genes])
    kinds = np.array([link.source.partition("_")[0] for link in founder.topology.links])
    genomes = []
    for _ in team.brains:
        # Each weighs all late readings by one random amount, and all trends by another. Mutation refines that.
        late, trend = rng.uniform(-1, 1, 2) / (DELAY_INPUT_GAIN * MAX_CORRECTION)
        steps = late * (kinds == "late") + trend * (kinds == "trend") + mutator.weight_steps(founder)
        genomes.append(mutator.perturbed(founder, steps))
    return Population.of(mutator, genomes)


def _experience(team: Team, task: Task, squads: SquadTeams, rng: np.random.Generator) -> tuple[Floats, Floats, Floats]:
    """Return true readings, the controls that followed, and the true readings after that.

    The senses are delayed meanwhile. Otherwise controls follow readings too closely to tell their effects apart.
    """
    level = Level.of(task.changed(jamming=Jamming(delay=3), jammers=()))
    scheduler = TaskScheduler(level, controllers_for(team.lineup(_SAMPLED_ROBOTS)), rng, squads)
    world, columns = scheduler.environments[0].world, [INPUTS.index(name) for name in inputs_of(team.senses)]
    robots, rows = world.roster.teams[0].rows, []
    for _ in range(_TICKS_OF_EXPERIENCE):
        goes_on = world.scene.bodies["age"][robots] > 0
        scheduler.tick()
        rows.append((world.sensed[robots][:, columns], world.controls[robots].copy(), goes_on))
    readings, controls, goes_on = map(np.array, zip(*rows, strict=True))
    return readings[:-1][goes_on[1:]], controls[:-1][goes_on[1:]], readings[1:][goes_on[1:]]


def _forecast(inputs: Sequence[str], before: Floats, controls: Floats, after: Floats) -> Iterator[Gene]:
    """Yield a forecast for blackouts: each reading from its last value and the last controls, by least squares."""
    for column, name in enumerate(inputs):
        features = np.column_stack([before[:, column], ACTION_SCALE * controls[:, [DRIVE, TURN]]])
        covariance = features.T @ features + 0.01 * np.eye(3)
        weights = np.linalg.solve(covariance, features.T @ after[:, column]) / MAX_CORRECTION
        for source, weight in zip((f"last_{name}", "last_drive", "last_turn"), weights.tolist(), strict=True):
            yield Gene(Link(source, f"fix_{name}"), weight)


class BrainAssignment:
    """Pairs each predictor with a random brain for each life, so that no predictor specialises in one brain."""

    def __init__(self, team: Team, rng: np.random.Generator) -> None:
        self._brains, self._rng = team.genomes(), rng
        self._assigned = list(range(len(self._brains)))
        self._usual = np.zeros((len(self._brains), MAX_TASKS, len(OBJECTIVES)))
        self._lives = np.zeros((len(self._brains), MAX_TASKS), int)

    def brain_in(self, slot: int) -> Genome:
        return self._brains[self._assigned[slot]]

    def reassign(self, slot: int) -> Genome:
        self._assigned[slot] = int(self._rng.integers(len(self._brains)))
        return self.brain_in(slot)

    def fair_scores(self, life: Life) -> Floats:
        """Return the scores as if the predictor had drawn an average brain, and not a good or a bad one."""
        place = self._assigned[life.slot], life.task
        self._lives[place] += 1
        self._usual[place] += (life.scores - self._usual[place]) / min(self._lives[place], _LIVES_REMEMBERED)
        return life.scores - self._usual[place] + self._usual[self._lives[:, life.task] > 0, life.task].mean(axis=0)
