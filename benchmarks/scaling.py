"""How the cost of a tick grows, and what starting the game takes."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np

from benchmarks.learning import field_of, train
from game.files.library import LEVELS
from game.model.level import Level
from game.model.team import Team
from game.play.training.session import TrainingSession
from game.sim.pieces import Wall
from neat import Settings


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
    training, inside = train(TrainingSession(level, team, seed), 20), 0.0
    space = field_of(training).world._physics._space
    step: Callable[[float], None] = space.step

    def timed_step(seconds: float) -> None:
        nonlocal inside
        entered = perf_counter()
        step(seconds)
        inside += perf_counter() - entered

    space.step, started = timed_step, perf_counter()  # type: ignore[method-assign, assignment]
    ticks = train(training, 100).ticks - 600
    return 1e6 * (perf_counter() - started) / ticks, 1e6 * inside / ticks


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


_UNTIL_THE_MENU = """
import resource, sys
sys.modules["scipy"] = None  # numba would load it. The benchmarks need it, and players do not have it.
from game.ui.window import GameWindow
window = GameWindow()
from game.ui.app import App
from game.ui.screens.menu import MenuScreen
app = App(window)
MenuScreen.draw = lambda _: app.stop()
app.run()
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)
"""


def startup() -> None:
    """Seconds to the menu, and the most memory used by then. It needs a display, and Linux."""
    with tempfile.TemporaryDirectory() as cache:
        runs = []
        for _ in range(4):
            started, environment = perf_counter(), os.environ | {"NUMBA_CACHE_DIR": cache}
            command = [sys.executable, "-c", _UNTIL_THE_MENU]
            megabytes = subprocess.check_output(
                command, env=environment, cwd=Path(__file__).parents[1], stderr=subprocess.DEVNULL
            )
            runs.append((perf_counter() - started, int(megabytes)))
    print(f"First start: {runs[0][0]:.1f} s, {runs[0][1]} MB")
    print(f"Warm start: {median(seconds for seconds, _ in runs[1:]):.1f} s, {runs[-1][1]} MB")
