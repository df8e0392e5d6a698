from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
from scipy.stats import sem

from benchmarks.learning import train
from game.files.library import LEVELS, squad_teams
from game.model.level import Level
from game.model.outcome import SIDES
from game.model.team import Team
from game.play.matches.battle import Battle
from game.play.training.session import TrainingSession
from game.rules.cover import CoverRules
from game.sim.state import TICKS_PER_SECOND

_BATTLES = 4


def _trained(level: Level, seconds: int, seed: int) -> Team:
    team = Team.random("Benchmark", seed, senses=level.senses)
    return train(TrainingSession(level, team, seed, squads=squad_teams(level)), seconds).team()


def _fight(team: Team, rival: Team, seed: int) -> tuple[float, float, float]:
    """Return whether the team won in the trenches, and the share of its time and of the rival's that was in cover."""
    side, covered, alive = seed % 2, np.zeros(2), np.zeros(2)
    battle = Battle(LEVELS.named("trenches"), (team, rival)[side], (rival, team)[side], seed)
    rules = battle.world.rules_of(CoverRules)
    while rules and not battle.outcome:
        battle.advance(TICKS_PER_SECOND // 3)
        covered += (rules.state["protection"] > 0).reshape(2, -1).sum(axis=1)
        alive += (battle.world.scene.arms["health"] > 0).reshape(2, -1).sum(axis=1)
    shares = covered / alive
    return battle.finish().winner == SIDES[side], shares[side], shares[1 - side]


def _trial(seconds: int, seed: int) -> np.ndarray:
    drill = LEVELS.named("dig-in")
    plain = drill.with_task(0, drill.first_task.changed(sliders={**drill.first_task.sliders, "take_cover": 0}))
    rival = _trained(plain.changed(sandbags=(), mud=()), seconds, seed)
    teams = [_trained(level, seconds, seed) for level in (drill, plain)]
    return np.mean([[_fight(team, rival, _BATTLES * seed + index) for index in range(_BATTLES)] for team in teams], 1)


def cover(seeds: int = 10, seconds: int = 1500, first_seed: int = 0) -> None:
    """Teams that trained on dig-in, against teams that trained as long without its ground, in the trenches."""
    with ProcessPoolExecutor() as pool:
        trials = np.array([*pool.map(partial(_trial, seconds), range(first_seed, first_seed + seeds))])
    print("| trained among cover | battles won | its time in cover | the other team's |\n|---|---|---|---|")
    for index, name in enumerate(("with Take cover", "with that slider at 0")):
        print(f"| {name} | {' | '.join(f'{own.mean():.0%} ± {sem(own):.0%}' for own in trials[:, index].T)} |")
