import math
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean, median

from game.files.library import LEVELS
from game.modes import commands
from game.modes.exam import Exam
from game.modes.training import Training
from game.sim.state import to_ticks
from game.sim.team import Team

_GIVE_UP_SECONDS = 900


def train(training: Training, seconds: float, until_passed: bool = False) -> Training:
    for _ in range(to_ticks(seconds)):
        training.tick()
        if until_passed and training.passed_at is not None:
            break
    return training


def from_random_brains(level_name: str, seed: int) -> Training:
    return Training(LEVELS.named(level_name), Team.raw("Benchmark", seed), seed)


def _seconds_to_pass(level_name: str, seed: int) -> float:
    return train(from_random_brains(level_name, seed), _GIVE_UP_SECONDS, until_passed=True).passed_at or math.inf


def learning(seeds: int = 9, first_seed: int = 0) -> None:
    """Game seconds from random brains to the goal, on every shipped level that has one."""
    with ProcessPoolExecutor() as pool:
        for path in LEVELS.shipped():
            if LEVELS.read(path).goal:
                times = sorted(pool.map(partial(_seconds_to_pass, path.stem), range(first_seed, first_seed + seeds)))
                print(f"{path.stem:16} median {median(times):4.0f}   all: {' '.join(f'{time:.0f}' for time in times)}")


def _skills_kept(first: str, second: str, seed: int) -> list[float]:
    """Exam shares on the first level and the second: without a milestone, then with."""
    skilled, shares = train(from_random_brains(first, seed), 300).team(), []
    for with_milestone in (False, True):
        training = Training(LEVELS.named(first), skilled, seed)
        if with_milestone:
            training.apply(commands.Milestone())
        training.apply(commands.SetLevel(LEVELS.named(second)))
        team = train(training, 600).team()
        shares += [Exam(LEVELS.named(name), team, seed).finish().share or 0 for name in (first, second)]
    return shares


def milestone(seeds: int = 9, first_seed: int = 0) -> None:
    """How much of a skill (300 s) is left after drilling another (600 s), without a milestone and with one."""
    with ProcessPoolExecutor() as pool:
        for first, second in (("around-the-wall", "target-practice"), ("seek-enemy", "around-the-wall")):
            runs = list(pool.map(partial(_skills_kept, first, second), range(first_seed, first_seed + seeds)))
            old, new, old_with, new_with = map(mean, zip(*runs, strict=True))
            better = sum(run[2] > run[0] for run in runs)
            print(f"{first}, then {second}")
            print(f"  first skill:  {old:.0%} without, {old_with:.0%} with; better with on {better} of {seeds} seeds")
            print(f"  second skill: {new:.0%} without, {new_with:.0%} with")
