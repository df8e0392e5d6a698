"""A population of predictors, to evolve in front of a team's fixed brains."""

from collections.abc import Iterator, Sequence

import numpy as np

from game.modes.training.rota import Life, Rota
from game.sim.jamming import BOOST, EFFECT_OF_A_CONTROL, LARGEST_FIX, PREDICTOR_MIRROR, Jamming, predictor_ends
from game.sim.level import MOST_TASKS, Level
from game.sim.objectives import OBJECTIVES
from game.sim.roster import Rivals
from game.sim.senses import INPUTS, inputs_of
from game.sim.state import DRIVE, TURN, Floats
from game.sim.team import Team
from neat import Genome, Link, Population, Settings
from neat.alignment import averaged
from neat.genome import Gene
from neat.mutation import Mutator
from neat.population import Mask

SETTINGS = Settings(
    initial_weight_spread=0.01,
    weight_step=0.008,
    symmetry=1,
    add_node_chance=0.01,
    mutate_only_chance=0,
    average_genes_chance=0.7,
    tournament_size=4,
)
"""One life says little about a predictor, so steps are small and parents are mostly averaged."""
_WITNESSES, _TICKS_OF_EXPERIENCE = 25, 150
_LIVES_REMEMBERED = 8


def predictors_for(team: Team, task: Level, rivals: Rivals, rng: np.random.Generator) -> Population:
    """Variations of the team's own. Without one, of a forecast that is fitted to a little of the team's driving."""
    mutator = Mutator(*predictor_ends(team.senses), SETTINGS, rng, PREDICTOR_MIRROR)
    if team.predictor:
        return Population.of(mutator, [team.predictor, *(mutator.mutate(team.predictor) for _ in team.brains[1:])])
    inputs = inputs_of(team.senses)
    forecast = Genome.from_genes(_forecast(inputs, *_experience(team, task, rivals, rng)))
    lean = [Gene(Link(f"{clue}_{name}", f"fix_{name}"), 0) for name in inputs for clue in ("late", "trend")]
    lean += [Gene(Link("unseen_turn", f"fix_{name}"), 0) for name in inputs]
    founder = Genome.from_genes([*forecast.genes(), *lean])
    kinds = np.array([link.source.partition("_")[0] for link in founder.topology.links])
    genomes = []
    for _ in team.brains:
        # Each leans on late readings by one random amount, and on trends by another. Mutation tells readings apart.
        late, trend = rng.uniform(-1, 1, 2) / (BOOST * LARGEST_FIX)
        steps = late * (kinds == "late") + trend * (kinds == "trend") + mutator.weight_steps(founder)
        genomes.append(mutator.stepped(founder, steps))
    return Population.of(mutator, genomes)


def _experience(team: Team, task: Level, rivals: Rivals, rng: np.random.Generator) -> tuple[Floats, Floats, Floats]:
    """True readings, the controls that followed, and the true readings after that.

    The senses are delayed meanwhile. Otherwise controls follow readings too closely to tell their effects apart.
    """
    rota = Rota(task.changed(jamming=Jamming(delay=3), jammers=()), team.lineup(_WITNESSES), rng, rivals)
    world, columns = rota.drills[0].world, [INPUTS.index(name) for name in inputs_of(team.senses)]
    robots, rows = world.roster.teams[0].rows, []
    for _ in range(_TICKS_OF_EXPERIENCE):
        goes_on = world.scene.bodies["age"][robots] > 0
        rota.tick()
        rows.append((world.truth[robots][:, columns], world.controls[robots].copy(), goes_on))
    readings, controls, goes_on = map(np.array, zip(*rows, strict=True))
    return readings[:-1][goes_on[1:]], controls[:-1][goes_on[1:]], readings[1:][goes_on[1:]]


def _forecast(inputs: Sequence[str], before: Floats, controls: Floats, after: Floats) -> Iterator[Gene]:
    """For blackouts: each reading from its last value and the last controls, by least squares."""
    for column, name in enumerate(inputs):
        clues = np.column_stack([before[:, column], EFFECT_OF_A_CONTROL * controls[:, [DRIVE, TURN]]])
        weights = np.linalg.solve(clues.T @ clues + 0.01 * np.eye(3), clues.T @ after[:, column]) / LARGEST_FIX
        for source, weight in zip((f"last_{name}", "last_drive", "last_turn"), weights.tolist(), strict=True):
            yield Gene(Link(source, f"fix_{name}"), weight)


def consensus(population: Population, fitness: Floats, mature: Mask) -> Genome:
    """The mean of the better half. The champion is mostly the luckiest."""
    best_first = [slot for slot in np.argsort(-fitness, kind="stable").tolist() if mature[slot]]
    return averaged([population.members[slot].genome for slot in best_first[: (len(best_first) + 1) // 2]])


class Crew:
    """Which of the fixed brains each predictor is working for. A predictor for just one would not suit the others."""

    def __init__(self, team: Team, rng: np.random.Generator) -> None:
        self._brains, self._rng = team.genomes(), rng
        self._assigned = list(range(len(self._brains)))
        self._usual = np.zeros((len(self._brains), MOST_TASKS, len(OBJECTIVES)))
        self._lives = np.zeros((len(self._brains), MOST_TASKS), int)

    def brain_in(self, slot: int) -> Genome:
        return self._brains[self._assigned[slot]]

    def reassign(self, slot: int) -> Genome:
        self._assigned[slot] = int(self._rng.integers(len(self._brains)))
        return self.brain_in(slot)

    def fair_scores(self, life: Life) -> Floats:
        """As if the predictor had worked for an average brain, and not for the good or bad one that it drew."""
        place = self._assigned[life.slot], life.task
        self._lives[place] += 1
        self._usual[place] += (life.scores - self._usual[place]) / min(self._lives[place], _LIVES_REMEMBERED)
        return life.scores - self._usual[place] + self._usual[self._lives[:, life.task] > 0, life.task].mean(axis=0)
