"""Every demonstration here is by a script of drivers.py, which stands in for a person."""

import math
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from statistics import median
from time import perf_counter

import numpy as np
from scipy.stats import mannwhitneyu, wilcoxon

from benchmarks.drivers import CAUTIOUS, RECKLESS, THROUGH_THE_MAZE
from benchmarks.intervals import median_interval
from benchmarks.learning import exam_of, from_random_brains, rtneat_of, seconds_to_pass, spread, train
from game.files.library import LEVELS
from game.model.level import Level
from game.model.recording import Recording, racing_line_rules
from game.model.team import Lineup, Team
from game.play import commands
from game.play.scheduler import TaskScheduler, controllers_for
from game.play.training.autopilot import record
from game.play.training.session import TrainingSession
from game.play.training.track_maker import TrackMaker
from game.rules.jamming import Jamming
from game.rules.track.racing_line import RacingLineImitation
from game.rules.track.shapes import random_track
from game.sim.environment import Life
from game.sim.objectives import OBJECTIVES
from neat.alignment import averaged

_TRACKS = "oval", "kidney", "square", "esses", "hairpin", "grand-prix"
_DRIVERS = {"cautious": CAUTIOUS, "reckless": RECKLESS}


def _from_scratch(level_name: str, seed: int) -> float:
    return seconds_to_pass(from_random_brains(level_name, seed))


def _taught(level_name: str, recording: Recording, seed: int) -> tuple[TrainingSession, float]:
    training, started = from_random_brains(level_name, seed), perf_counter()
    training.submit(commands.SetRecording(recording))
    training.submit(commands.Teach())
    return training, perf_counter() - started


def _drive(level: Level, lineup: Lineup, imitation: RacingLineImitation | None = None) -> dict[str, float]:
    """The means over one life of each car."""
    scheduler, lives = TaskScheduler(level, controllers_for(lineup), np.random.default_rng(0), {}), dict[int, Life]()
    scheduler.environments[0].set_extra_rules([imitation] if imitation else [])
    while len(lives) < len(lineup.genomes):
        lives |= {life.slot: life for life in scheduler.tick() if life.slot not in lives}
    means = np.mean([[life.met_goal, *life.scores] for life in lives.values()], axis=0)
    return dict(zip(("lapped", *OBJECTIVES), means.tolist(), strict=True))


def _on_unseen_tracks(schooling: str, seed: int) -> tuple[float, float]:
    """The share of tracks that most of the ten best cars get round, and their pace."""
    if schooling == "imitation only":
        team = _taught("oval", record(LEVELS.named("oval").first_task, RECKLESS, 20, seed), seed)[0].team()
    else:
        training = from_random_brains("course" if schooling == "the course" else "oval", seed)
        seconds_to_pass(training)
        team = train(training, 300).team()
    rng = np.random.default_rng([20, seed])
    levels = [LEVELS.named("oval").changed(track=random_track(rng)) for _ in range(20)]
    results = [_drive(level, team.lineup(10)) for level in levels]
    return float(np.mean([each["lapped"] > 0.5 for each in results])), float(
        np.mean([each["go_fast"] for each in results])
    )


def racing(seeds: int = 15) -> None:
    """Game seconds to pass each track from random brains, and how three kinds of driver do on tracks they never saw."""
    with ProcessPoolExecutor() as pool:
        for name in (*_TRACKS, "course"):
            print(f"| {name} | {spread([*pool.map(partial(_from_scratch, name), range(seeds))])} |", flush=True)
        for schooling in ("the course", "the oval only", "imitation only"):
            lapped, pace = np.array([*pool.map(partial(_on_unseen_tracks, schooling), range(seeds))]).T
            print(f"| {schooling} | {lapped.mean():.0%} | {lapped.min():.0%} | {pace.mean():.0f} |", flush=True)


def _maze_after_a_lesson(seed: int) -> tuple[float, float]:
    training, took = _taught("maze", record(LEVELS.named("maze").first_task, THROUGH_THE_MAZE, 20, seed), seed)
    return seconds_to_pass(training), took


def teaching(seeds: int = 61, first_seed: int = 0) -> None:
    """Game seconds to pass the maze, without and with a scripted demonstration of 20 seconds."""
    with ProcessPoolExecutor() as pool:
        own = range(first_seed, first_seed + seeds)
        print(f"Untaught: {spread([*pool.map(partial(_from_scratch, 'maze'), own)])}")
        times, fitting = zip(*pool.map(_maze_after_a_lesson, own), strict=True)
        print(f"Taught: {spread(times)}; fitting took at most {max(fitting):.2f} s")


def _made_for(driver: str, seed: int) -> tuple[float, ...]:
    level = LEVELS.named("kidney")
    assert level.first_task.track is not None
    recordings = {name: record(level.first_task, script, 45, seed) for name, script in _DRIVERS.items()}
    maker, started = TrackMaker(level.first_task, recordings[driver], seed), perf_counter()
    for _ in maker.run():
        pass
    took, road = perf_counter() - started, maker.offers()["Best all round"].track.road
    likeness = [
        _drive(level, maker.lineup(8), racing_line_rules(each, level.first_task))["move_like_me"]
        for each in recordings.values()
    ]
    return (
        *likeness,
        road.length,
        float(np.abs(road.curvature).sum() * road.spacing / math.tau),
        float(np.abs(road.curvature).max()) ** -1,
        took,
    )


def tracks(seeds: int = 9) -> None:
    """Models of a scripted cautious driver and a reckless one, and the best all-round track made for each."""
    with ProcessPoolExecutor() as pool:
        runs = np.array([[*pool.map(partial(_made_for, driver), range(seeds))] for driver in _DRIVERS])
    measures = (
        "likeness to cautious",
        "likeness to reckless",
        "length",
        "turning, in circles",
        "tightest radius",
        "seconds",
    )
    print("| | cautious | reckless | p |")
    for name, (cautious, reckless) in zip(measures, runs.transpose(2, 0, 1), strict=True):
        chance = mannwhitneyu(cautious, reckless).pvalue
        print(f"| {name} | {median(cautious):.3g} | {median(reckless):.3g} | {chance:.4f} |")
    nearer = (runs[0, :, 0] > runs[0, :, 1]).sum() + (runs[1, :, 1] > runs[1, :, 0]).sum()
    print(f"{nearer} of {2 * seeds} models are nearer their own driver; the slowest took {runs[..., -1].max():.0f} s")


_IMPAIRMENTS = {"a delay of 3 ticks": Jamming(delay=3), "blackouts": Jamming(blackouts=0.3)}
_MEASURES = {"kidney": "go_fast", "around-the-wall": "approach_flag"}


def _recovery(level_name: str, seed: int) -> list[list[float]]:
    """For each impairment, the team's exam score: clear, jammed, with a newborn predictor, and with an evolved one."""
    level, team, rows = LEVELS.named(level_name), train(from_random_brains(level_name, seed), 300).team(), []

    def score(on: Level, of: Team) -> float:
        return exam_of(on, of, seed).finish().objectives[_MEASURES[level_name]]

    for jamming in _IMPAIRMENTS.values():
        jammed = level.changed(jamming=jamming)
        training = TrainingSession(jammed, team, seed)
        training.submit(commands.SetLearner("predictor"))
        # A team's predictor is a mean of the population. At birth nobody has been selected, so all count.
        newborn = replace(
            team, predictor=averaged([member.genome for member in rtneat_of(training).population.members])
        )
        evolved = train(training, 900).team()
        rows.append([score(level, team), *(score(jammed, each) for each in (team, newborn, evolved))])
    return rows


def jamming(seeds: int = 15) -> None:
    """How much of what jamming costs a trained team a predictor wins back: at birth, and after 900 game seconds."""
    print("| level | jamming | clear | jammed | won back at birth | won back after evolution | p |")
    with ProcessPoolExecutor() as pool:
        for level_name in _MEASURES:
            runs = np.array([*pool.map(partial(_recovery, level_name), range(seeds))])
            for name, (clear, jammed, newborn, evolved) in zip(_IMPAIRMENTS, runs.transpose(1, 2, 0), strict=True):
                shares = (median_interval((each - jammed) / (clear - jammed)) for each in (newborn, evolved))
                cells = [f"{median(clear):.3g}", f"{median(jammed):.3g}"]
                cells += ["{:.0%} ({:.0%} to {:.0%})".format(*share) for share in shares]
                chance = wilcoxon(newborn, evolved).pvalue
                print(f"| {level_name} | {name} | {' | '.join(cells)} | {chance:.2g} |", flush=True)
