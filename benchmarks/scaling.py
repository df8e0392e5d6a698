"""How the cost of a tick grows."""

from time import perf_counter

import numpy as np

from benchmarks.pymunk_share import seconds_in_pymunk
from game.files.library import LEVELS
from game.model.level import Level
from game.model.team import Team
from game.play.training.session import TrainingSession
from game.sim.pieces import Wall
from neat import Settings

_TICKS = 3600


def with_walls(count: int) -> Level:
    rng = np.random.default_rng(0)
    starts = [at for at in rng.uniform(30, 770, (2 * count, 2)).tolist() if abs(at[0] - 400) + abs(at[1] - 250) > 60]
    walls = [Wall(start=(x, y), to=(x + rng.uniform(-25, 25), y + rng.uniform(-25, 25))) for x, y in starts[:count]]
    return LEVELS.named("around-the-wall").changed(walls=walls)


def with_links(count: int) -> Team:
    team = Team.random("Benchmark", 0)
    mutator, genomes = (
        team.mutator(np.random.default_rng(0), Settings(add_node_chance=0.15, add_link_chance=1, link_limit=count)),
        [],
    )
    for genome in team.genomes()[:5]:
        while len(genome.weights) < count - 2:
            genome = mutator.mutate(genome)
        genomes += [mutator.perturbed(genome, mutator.weight_steps(genome)) for _ in range(10)]
    return Team.of_genomes(team.name, team.senses, genomes)


def _microseconds_a_tick(level: Level, team: Team, seed: int) -> tuple[float, float]:
    """In all, and inside pymunk's step."""

    def run() -> None:
        TrainingSession(level, team, seed).advance(_TICKS)

    training, started = TrainingSession(level, team, seed), perf_counter()
    training.advance(_TICKS)
    whole = perf_counter() - started
    return 1e6 * whole / _TICKS, 1e6 * seconds_in_pymunk(run) / _TICKS


def scaling() -> None:
    """The cost of a tick, evolution included, with more robots, walls or links. Medians of interleaved rounds."""
    level, team = LEVELS.named("around-the-wall"), Team.random("Benchmark", 0)
    cases = {
        "50 robots, 1 wall, 90 links": (level, team),
        "500 robots": (level, Team.random("Benchmark", 0, 500)),
        "20 walls": (with_walls(20), team),
        "200 walls": (with_walls(200), team),
        "500 links": (level, with_links(500)),
    }
    rounds = np.array([[_microseconds_a_tick(*case, seed) for case in cases.values()] for seed in range(5)])
    costs = np.median(rounds, axis=0)
    for name, (whole, pymunk) in zip(cases, costs, strict=True):
        print(f"| {name} | {whole / costs[0, 0]:.1f} | {pymunk / whole:.0%} | ({whole:.0f} µs)")
