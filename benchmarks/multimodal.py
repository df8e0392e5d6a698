from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Annotated, cast

import numpy as np
import typer
from scipy.stats import mannwhitneyu

from benchmarks.learning import rtneat_of, train
from game.files.library import LEVELS
from game.model.level import Level
from game.model.team import BRAIN_KINDS, Team
from game.play.learning.rtneat import RtNeat
from game.play.training.session import TrainingSession
from game.sim.pipeline import Step
from game.sim.rule_set import RuleSet
from game.sim.senses import INPUTS
from game.sim.world import World
from neat import Settings
from neat.modes import add_mode

_POINTS = 30


def _training(level: Level, kind: str, seed: int) -> TrainingSession:
    return TrainingSession(level, replace(Team.random("Benchmark", seed, senses=level.senses), brain_kind=kind), seed)


class _TaskCue(RuleSet[World]):
    """Tells brains their task, in place of the reading `team_just_hit`."""

    name = "task cue"

    def __init__(self, task: int) -> None:
        self._cue = 2 * task - 1

    def after_sensing(self, world: World) -> Iterator[Step]:
        yield partial(world.readings[:, INPUTS.index("team_just_hit")].fill, self._cue)


def _curve(game: str, kind: str, births: int, cue: bool, seed: int) -> np.ndarray:
    """Hypervolume, modes a brain, and the champion's use of its second mode, at even steps of births."""
    training, rows = _training(LEVELS.named(game), kind, seed), []
    for task, environment in enumerate(training.scheduler.environments if cue else ()):
        environment.set_extra_rules([_TaskCue(task)])
    for point in range(1, _POINTS + 1):
        while training.births < births * point / _POINTS:
            train(training, 1)
        use = np.sort(cast(RtNeat, training.learner).experience(training.learner.frame().champion or 0).mode_use)
        rows.append(
            (rtneat_of(training).hypervolume(), training.learner.series()["modes"], 1 - use[-1] / max(use.sum(), 1))
        )
    return np.array(rows)


def multimodal(
    seeds: int = 10,
    births: int = 2000,
    chart: Annotated[Path | None, typer.Option(help="Where to draw the curves, as SVG or PNG.")] = None,
    games: Annotated[list[str] | None, typer.Option("--game")] = None,
    kinds: Annotated[list[str] | None, typer.Option("--brain", help="Besides single.")] = None,
    cue: Annotated[bool, typer.Option(help="Add a sense that says which task is on.")] = False,
) -> None:
    """Schrum and Miikkulainen's comparison of five kinds of brain, on both of their games."""
    curves: dict[str, dict[str, np.ndarray]] = {}
    with ProcessPoolExecutor() as pool:
        for game in games or ("ramming", "predator-prey"):
            runs = {
                kind: np.array([*pool.map(partial(_curve, game, kind, births, cue), range(seeds))])
                for kind in (["single", *kinds] if kinds else BRAIN_KINDS)
            }
            curves[game] = {kind: own[:, :, 0] for kind, own in runs.items()}
            finals = {kind: own[:, -3:].mean(axis=1) for kind, own in curves[game].items()}
            leader = max(finals, key=lambda kind: finals[kind].mean())
            print(
                f"{game}\n| brain | hypervolume | p against single | p against {leader} | modes | use of lesser modes |"
            )
            for kind, final in finals.items():
                tests = (
                    "" if kind == other else f"{mannwhitneyu(final, finals[other]).pvalue:.3f}"
                    for other in ("single", leader)
                )
                modes, lesser = runs[kind][:, -3:, 1:].mean(axis=(0, 1))
                spread = f"{final.mean():.3f} ± {final.std(ddof=1) / seeds**0.5:.3f}"
                print(f"| {kind} | {spread} | {' | '.join(tests)} | {modes:.1f} | {lesser:.0%} |", flush=True)
    if chart:
        _draw(curves, births, chart)


def _draw(curves: dict[str, dict[str, np.ndarray]], births: int, path: Path) -> None:
    from matplotlib.figure import Figure

    figure, steps = Figure((9, 3.2), layout="constrained"), np.linspace(0, births, _POINTS + 1)[1:]
    for axes, (game, kinds) in zip(figure.subplots(1, len(curves)), curves.items(), strict=True):
        for kind, runs in kinds.items():
            mean, error = runs.mean(axis=0), runs.std(axis=0, ddof=1) / len(runs) ** 0.5
            axes.plot(steps, mean, label=kind)
            axes.fill_between(steps, mean - error, mean + error, alpha=0.15)
        axes.set(title=game, xlabel="births", ylabel="hypervolume", ylim=(0, None))
    figure.axes[0].legend(frameon=False)
    figure.savefig(path)


def _trade_off(pareto: bool, seed: int) -> tuple[float, ...]:
    training = train(_training(LEVELS.named("bold-or-careful").changed(pareto=pareto), "single", seed), 400)
    samples = []
    for _ in range(20):
        hits, safety = rtneat_of(train(training, 10)).front_points()[0].T
        bold, careful = ((hits > 0.6) & (safety < 1)).any(), ((hits < 0.55) & (safety == 1)).any()
        samples.append((rtneat_of(training).hypervolume(), bold and careful))
    return tuple(np.mean(samples, axis=0))


def _ticks_a_second(training: TrainingSession) -> float:
    started = perf_counter()
    return train(training, 100).ticks / (perf_counter() - started)


def pareto(seeds: int = 10) -> None:
    """Pareto training against equal sliders on a combat level, and what it costs with four modes."""
    with ProcessPoolExecutor() as pool:
        results = [np.array([*pool.map(partial(_trade_off, on), range(seeds))]) for on in (True, False)]
    for name, (volumes, both) in zip(("Pareto", "equal sliders"), (own.T for own in results), strict=True):
        print(f"{name}: hypervolume {volumes.mean():.2f}; bold and careful both alive {both.mean():.0%} of the time")
    print(f"p = {mannwhitneyu(results[0][:, 0], results[1][:, 0]).pvalue:.4f}")

    level, plain, ratios = LEVELS.named("bold-or-careful"), Team.random("Benchmark", 0), []
    genomes, mutator = plain.genomes(), plain.mutator(np.random.default_rng(0), Settings())
    for _ in range(3):
        genomes = [add_mode(each, "random", 1, mutator) for each in genomes]
    with_modes = replace(Team.of_genomes("Benchmark", plain.senses, genomes), brain_kind="mm-previous")
    for seed in range(7):
        ordinary = _ticks_a_second(TrainingSession(level.changed(pareto=False), plain, seed))
        ratios.append(_ticks_a_second(TrainingSession(level, with_modes, seed)) / ordinary)
    print(f"Pareto with four modes runs at {median(ratios):.0%} of the ordinary tick rate")
