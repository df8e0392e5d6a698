import math
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from statistics import mean, median
from time import process_time
from typing import Any, cast

from scipy.stats import sem

from benchmarks.intervals import median_interval
from game.files.library import LEVELS, squad_teams
from game.model.level import Level
from game.model.team import Team
from game.play import commands
from game.play.campaign.progress import shipped_missions
from game.play.campaign.verify import verify
from game.play.learning.steady_state import SteadyStateLearner
from game.play.training.exam import Exam
from game.play.training.presets import DEFAULT, OPENNERO, Preset
from game.play.training.session import TrainingSession
from game.sim.field_environment import FieldEnvironment
from game.sim.objectives import OBJECTIVES
from game.sim.state import to_ticks

_GIVE_UP_SECONDS = 900
_HARD_DRILLS = {"deceptive-medium": 900, "deceptive-hard": 3600, "blink": 1800, "decoy": 1800}
"""The game seconds after which a run counts as a failure."""


def train(training: TrainingSession, seconds: float) -> TrainingSession:
    training.advance(to_ticks(seconds))
    return training


def from_random_brains(level_name: str, seed: int, recipe: Preset = DEFAULT) -> TrainingSession:
    level = LEVELS.named(level_name)
    return TrainingSession(level, recipe.random_team("Benchmark", level, seed), seed, recipe.settings)


def _seconds_until(training: TrainingSession, is_learned: Callable[[TrainingSession], bool]) -> float:
    """Looked at once a game second."""
    start = training.seconds
    while training.seconds - start < _GIVE_UP_SECONDS:
        if is_learned(train(training, 1)):
            return training.seconds - start
    return math.inf


def _meets_goal(training: TrainingSession) -> bool:
    return training.goals.passed_at is not None


def seconds_to_pass(training: TrainingSession) -> float:
    return _seconds_until(training, _meets_goal)


def _backs_off_firing(training: TrainingSession) -> bool:
    """The team deals 1.5 damage a second, and four robots in five take next to none."""
    scores = dict(
        zip(
            OBJECTIVES,
            rtneat_of(training).score_table.scores[rtneat_of(training).score_table.lives > 0, 0].T,
            strict=True,
        )
    )
    return (
        len(scores["hit_target"]) > 20
        and scores["hit_target"].mean() > 1.5
        and (scores["avoid_fire"] > -0.1).mean() > 0.8
    )


def _splits(training: TrainingSession) -> bool:
    """The goal is met, and each target is the nearer one for at least a quarter of the team."""
    targets = field_of(training).world.scene.sights["enemy"][:50]
    return _meets_goal(training) and 0.25 <= (targets == targets[0]).mean() <= 0.75


_CRITERIA: dict[str, Callable[[TrainingSession], bool]] = {
    **dict.fromkeys(("seek-flag", "seek-enemy", "around-the-wall", "maze", "chase", "target-practice"), _meets_goal),
    **dict.fromkeys(("flanking", "turret-run"), _meets_goal),
    "hit-and-run": _backs_off_firing,
    "two-targets": _splits,
}
_REVERSAL = "seek-flag, reversed"


def _seconds_to_learn(drill: str, recipe: Preset, seed: int) -> float:
    if drill != _REVERSAL:
        return _seconds_until(from_random_brains(drill, seed, recipe), _CRITERIA[drill])
    training = from_random_brains("seek-flag", seed, recipe)
    if _seconds_until(training, _meets_goal) == math.inf:
        return math.inf
    training.submit(commands.SetSliders({"approach_flag": -1}))
    return _seconds_until(training, lambda training: training.goals.share <= 0.1)


def spread(times: Sequence[float], limit: int = _GIVE_UP_SECONDS) -> str:
    """Return the median, with its 95% confidence interval."""
    middle, low, high = (f"{time:.0f}" if time < math.inf else f"over {limit}" for time in median_interval(times))
    return middle if low == high else f"{middle} ({low} to {high})"


_RECIPES = {
    "the defaults": DEFAULT,
    "OpenNERO's parameters": replace(OPENNERO, senses=None),
    "OpenNERO's senses": replace(DEFAULT, senses=OPENNERO.senses),
    "both": OPENNERO,
}


def learning(seeds: int = 61, slow_seeds: int = 9, first_seed: int = 0) -> None:
    """Game seconds from random brains until each drill is learned. With OpenNERO's senses, only the slow seeds run."""
    print(f"| drill | {' | '.join(_RECIPES)} |\n|---|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for drill in (*_CRITERIA, _REVERSAL):
            cells = []
            for recipe in _RECIPES.values():
                own = range(first_seed, first_seed + (slow_seeds if recipe.senses else seeds))
                cells.append(spread(list(pool.map(partial(_seconds_to_learn, drill, recipe), own))))
            print(f"| {drill} | {' | '.join(cells)} |", flush=True)


def seconds_on_hard_drill(drill: str, changes: Mapping[str, Any], seed: int) -> float:
    """Return the game seconds until the goal is met, with some settings changed."""
    training = from_random_brains(drill, seed, replace(DEFAULT, settings=replace(DEFAULT.settings, **changes)))
    training.advance(to_ticks(_HARD_DRILLS[drill]), until_passed=True)
    return training.goals.passed_at or math.inf


def hard(seeds: int = 27, first_seed: int = 0) -> None:
    """Game seconds from random brains until the goal of each hard drill is met."""
    print("| drill | median | seeds that fail |\n|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for drill, limit in _HARD_DRILLS.items():
            times = [*pool.map(partial(seconds_on_hard_drill, drill, {}), range(first_seed, first_seed + seeds))]
            print(f"| {drill} | {spread(times, limit)} | {times.count(math.inf)} by {limit:,} seconds |", flush=True)


def _after_a_day(drill: str, hours: int) -> str:
    def seconds_taken(training: TrainingSession) -> float:
        started = process_time()
        train(training, 600)
        return process_time() - started

    old = train(from_random_brains(drill, 0), hours * 3600)
    rate = median(seconds_taken(from_random_brains(drill, seed)) / seconds_taken(old) for seed in range(5))
    champion = old.team().genomes()[0]
    return f"| {drill} | {rate:.0%} | {champion.link_count} | {len(champion.topology.hidden)} |"


def growth(hours: int = 24) -> None:
    """The tick rate after long training, against that of the first ten minutes, and the champion's links and nodes."""
    with ProcessPoolExecutor() as pool:
        print(*pool.map(partial(_after_a_day, hours=hours), ("around-the-wall", "hit-and-run")), sep="\n")


_CAMPAIGN_CASE = "the campaign so far", "Lest we forget"
_SKILL_PAIRS = {
    ("around-the-wall", "target-practice"): None,
    ("seek-enemy", "around-the-wall"): None,
    ("target-practice", "chase"): "hit_target",
    _CAMPAIGN_CASE: "hit_target",
}
"""A first level and a second, with the objective that measures the first skill if its goal does not."""


def _skilled_team(first: str, second: str, seed: int) -> tuple[Team, Level, Level]:
    """Return a team with the first skill, the level that measures that skill, and the next drill."""
    if (first, second) != _CAMPAIGN_CASE:
        return train(from_random_brains(first, seed), 300).team(), LEVELS.named(first), LEVELS.named(second)
    missions = shipped_missions()
    index = [mission.level.name for mission in missions].index(second)
    *_, last = verify(missions[:index], seed)
    level = missions[index].level
    return last.squad, level, level.with_task(0, level.first_task.changed(sliders={"approach_enemy": 1}))


def _skills_kept(first: str, second: str, seed: int) -> list[float]:
    """The share of the first skill that is left, and the second exam's share: without a milestone, then with."""
    (skilled, old_level, new_level), shares = _skilled_team(first, second, seed), list[float]()

    def first_skill(team: Team) -> float:
        result, objective = exam_of(old_level, team, seed).finish(), _SKILL_PAIRS[first, second]
        return result.objectives[objective] if objective else result.share or 0

    before = first_skill(skilled)
    for with_milestone in (False, True):
        training = TrainingSession(old_level, skilled, seed)
        if with_milestone:
            training.submit(commands.Milestone())
        training.submit(commands.SetLevel(new_level))
        after = first_skill(team := train(training, 600).team())
        shares += after / before if after < before else 1, exam_of(new_level, team, seed).finish().share or 0
    return shares


def milestone(seeds: int = 18, first_seed: int = 0) -> None:
    """How much of a skill (300 s) is left after drilling another (600 s), without a milestone and with one."""
    measures = "first skill kept", "seeds over 85%", "second skill"
    print("| first, then second |", *(f"{measure}, without | with |" for measure in measures))
    with ProcessPoolExecutor() as pool:
        for first, second in _SKILL_PAIRS:
            runs = list(pool.map(partial(_skills_kept, first, second), range(first_seed, first_seed + seeds)))
            old, new, old_with, new_with = (f"{mean(own):.0%} ± {sem(own):.0%}" for own in zip(*runs, strict=True))
            kept = f"{sum(run[0] >= 0.85 for run in runs)} | {sum(run[2] >= 0.85 for run in runs)}"
            print(f"| {first}, {second} | {old} | {old_with} | {kept} | {new} | {new_with} |", flush=True)


def field_of(training: TrainingSession) -> FieldEnvironment:
    return training.scheduler.environments[training.focus]


def exam_of(level: Level, team: Team, seed: int) -> Exam:
    return Exam(level, team.lineup(), seed, squad_teams(level))


def rtneat_of(training: TrainingSession) -> SteadyStateLearner:
    return cast(SteadyStateLearner, training.learner)
