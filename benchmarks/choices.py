"""What each default is worth. An alternative that the game has no setting for is patched into a running Training."""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.stats import mannwhitneyu

from benchmarks.learning import field_of, rtneat_of, seconds_to_pass, spread
from game.files.library import LEVELS
from game.play import commands
from game.play.training.presets import DEFAULT, Preset
from game.play.training.session import TrainingSession
from game.sim.environment import Life
from game.sim.objectives import OBJECTIVES
from game.sim.pipeline import Step
from game.sim.rule_set import RuleSet
from game.sim.senses import DEFAULT_SENSES, SENSES
from game.sim.state import TICKS_PER_SECOND, Ending
from game.sim.world import World

_DRILLS = "seek-flag", "around-the-wall", "maze"
Change = Callable[[TrainingSession], object]


class _HalfWallRays(RuleSet[World]):
    name = "half wall rays"

    def after_sensing(self, world: World) -> Iterator[Step]:
        rays = world.readings[:, SENSES["wall_rays"].first_column :][:, : len(SENSES["wall_rays"].inputs)]

        def halve() -> None:
            rays[:] /= 2

        yield halve


def _halve_wall_rays(training: TrainingSession) -> None:
    field_of(training).set_extra_rules([_HalfWallRays()])


def _reward_plain_distance(training: TrainingSession) -> None:
    field = field_of(training)
    gains, distances = field._gains[list(OBJECTIVES).index("approach_flag")], field.world.scene.sights["flag_distance"]

    class PlainDistance(RuleSet[World]):
        name = "plain distance"

        def after_tick(self, world: World) -> Iterator[Step]:
            yield self.replace_nearness

        def replace_nearness(self) -> None:
            gains[:] -= distances / 800 + 100 / (100 + distances)

    field.set_extra_rules([PlainDistance()])


def _without_crowding(training: TrainingSession) -> None:
    training.submit(commands.SetRules({"robot": training.level.first_task.robot.changed(solid=False)}))


def _cut_hopeless_lives(training: TrainingSession) -> None:
    """A newborn that has stood still for a second, with a score below the median, is counted as a miss and replaced."""
    advance, field, score_table = training.advance, field_of(training), rtneat_of(training).score_table
    objective, places = list(OBJECTIVES).index("approach_flag"), np.zeros(len(score_table.lives), complex)

    def advance_impatiently(ticks: int = 1, until_passed: bool = False) -> None:
        advance(ticks, until_passed)
        if training.ticks % TICKS_PER_SECOND == 0 and (score_table.lives > 0).sum() >= 10:
            bodies, bar = field.world.scene.bodies, np.median(score_table.scores[score_table.lives > 0, 0, objective])
            stuck = (abs(bodies["x"] + 1j * bodies["y"] - places) < 8) & (field.lives["ticks"] > 60)
            places[:] = bodies["x"] + 1j * bodies["y"]
            for slot in np.flatnonzero(stuck & (score_table.lives == 0)).tolist():
                if field.scores()[slot][objective] < bar:
                    training.goals.count(
                        Life(slot, 0, field.scores()[slot], field.meets_goal(slot), 0, Ending.FAILURE), training.ticks
                    )
                    training.submit(commands.Smite(rtneat_of(training).population.members[slot].id))

    training.advance = advance_impatiently  # type: ignore[method-assign]


def _tuned(**changes: float) -> Preset:
    return replace(DEFAULT, settings=replace(DEFAULT.settings, **changes))  # type: ignore[arg-type]


_CHOICES: dict[str, Preset | Change] = {
    "none: the defaults": DEFAULT,
    "no mirror symmetry": _tuned(symmetry=0),
    "radars only, no bearings": replace(
        DEFAULT, senses=tuple(name for name in DEFAULT_SENSES if "bearing" not in name)
    ),
    "wall rays half as strong": _halve_wall_rays,
    "parents by a tournament of 2, not 14": _tuned(tournament_size=2),
    "no crossover": _tuned(mutate_only_chance=1, difference_chance=0),
    "no fitness sharing": _tuned(share_fitness=False),
    "first weights half as large": _tuned(initial_weight_spread=2.5),
    "50% too young, not 80%": _tuned(young_share=0.5),
    "reward for distance, not nearness": _reward_plain_distance,
    "no crowding: robots pass through each other": _without_crowding,
    "early exit for hopeless lives": _cut_hopeless_lives,
}


def _seconds_with(choice: str, field: str, seed: int) -> float:
    change, level = _CHOICES[choice], LEVELS.named(field)
    recipe = change if isinstance(change, Preset) else DEFAULT
    training = TrainingSession(level, recipe.random_team("Benchmark", level, seed), seed, recipe.settings)
    if not isinstance(change, Preset):
        change(training)
    return seconds_to_pass(training)


def choices(seeds: int = 61, first_seed: int = 0) -> None:
    """What each default is worth: game seconds to the goal with that one thing changed.

    A star marks a difference from the defaults by the Mann-Whitney test, at 5% over the whole table (Bonferroni).
    """
    print(f"| change | {' | '.join(_DRILLS)} |\n|---|---|---|---|")
    own_seeds, threshold = range(first_seed, first_seed + seeds), 0.05 / (len(_DRILLS) * (len(_CHOICES) - 1))
    defaults: dict[str, list[float]] = {}
    with ProcessPoolExecutor() as pool:
        for choice in _CHOICES:
            cells = []
            for field in _DRILLS:
                times = list(pool.map(partial(_seconds_with, choice, field), own_seeds))
                differs = mannwhitneyu(times, defaults.setdefault(field, times)).pvalue < threshold
                cells.append(spread(times) + " *" * bool(differs))
            print(f"| {choice} | {' | '.join(cells)} |", flush=True)
