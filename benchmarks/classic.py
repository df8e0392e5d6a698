"""The `neat` package on the classic tasks, and what each of its parts is worth on hard ones."""

import math
import subprocess
import tempfile
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from statistics import mean, median
from typing import Annotated, Any

import numpy as np
import typer
from numba import njit
from scipy.stats import mannwhitneyu

from benchmarks.classic_tasks import TASKS
from benchmarks.learning import seconds_on_hard_drill
from benchmarks.speed import environment_with
from neat import Search, Settings
from neat.network import step_networks

_NEAT_PYTHON = Path(__file__).with_name("classic_neat_python.py")
_HARD_TASKS = "XOR, absolute error", "double pole, no velocities", "deceptive-medium", "blink", "decoy"
_ABLATIONS: dict[str, dict[str, Any]] = {
    "nothing": {},
    "sharing": {"share_fitness": False},
    "species": {"target_species": 1, "initial_threshold": 1e9, "threshold_floor": 1e9},
    "growth": {"add_node_chance": 0, "add_link_chance": 0},
    "crossover": {"mutate_only_chance": 1, "difference_chance": 0},
    "mutation": {"weight_step": 0, "add_node_chance": 0, "add_link_chance": 0, "toggle_link_chance": 0}
    | {"difference_chance": 0},
    "hypermutation and restarts": {"hypermutation_share": 0, "restart_after": None},
}
_step = njit(step_networks)


@njit
def _output(state: Any, inputs: Any) -> float:
    outputs, arrays = state
    _step(inputs.reshape(1, -1), outputs, *arrays)
    return outputs[0, 0]


@njit
def _reset(state: Any) -> None:
    state[1][2][0]["updates"] = 0


@cache
def _compiled(score: Any) -> Any:
    return njit(lambda variant, *arrays: score(_output, _reset, (np.zeros((1, 1)), arrays), variant))


def _evaluations(name: str, settings: Settings, seed: int, limit: int | None = None) -> float:
    task = TASKS[name]
    search = Search.random([f"input_{index}" for index in range(task.inputs)], ["output"], 150, seed, settings)
    for evaluation in range(1, (limit or task.most_evaluations) + 1):
        network = search.ask()
        fitness, is_solved = _compiled(task.score)(task.variant, *network.bank.arrays)
        if is_solved:
            return evaluation
        search.tell(network, fitness)
    return math.inf


def _by_neat_python(python: Path, name: str, seed: int) -> float:
    return float(subprocess.check_output([python, "-E", _NEAT_PYTHON, name, str(seed)]))


def _summary(runs: Sequence[float]) -> str:
    solved = [run for run in runs if run < math.inf]
    return f"{len(solved)} of {len(runs)}" + (f", in {mean(solved):,.0f}" if solved else "")


def classic(seeds: int = 50, their_seeds: int = 10, first_seed: int = 0) -> None:
    """Seeds solved, and the mean evaluations of those, by `neat` with its defaults and by neat-python."""
    print("| task | `neat` | neat-python |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor() as pool:
        python = environment_with(folder, "neat-python", "numba") if their_seeds else Path()
        for name in TASKS:
            ours = pool.map(partial(_evaluations, name, Settings()), range(first_seed, first_seed + seeds))
            theirs = pool.map(partial(_by_neat_python, python, name), range(first_seed, first_seed + their_seeds))
            print(f"| {name} | {_summary([*ours])} | {_summary([*theirs])} |", flush=True)


def _cost(task: str, changes: dict[str, Any], seed: int) -> float:
    if task in TASKS:
        return _evaluations(task, Settings(**changes), seed, limit=10_000)
    return seconds_on_hard_drill(task, changes, seed)


def ablation(
    seeds: int = 15,
    tasks: Annotated[list[str] | None, typer.Option("--task")] = None,
    parts: Annotated[list[str] | None, typer.Option("--without")] = None,
) -> None:
    """Median evaluations or game seconds with one part of rtNEAT switched off, and the failures in brackets.

    A cell that differs from the defaults by the Mann-Whitney test, at 5%, gives its p.
    """
    tasks, defaults = tasks or [*_HARD_TASKS], dict[str, list[float]]()
    print(f"| without | {' | '.join(tasks)} |\n|{'---|' * (len(tasks) + 1)}")
    with ProcessPoolExecutor() as pool:
        for part in ["nothing", *parts] if parts else _ABLATIONS:
            cells = []
            for task in tasks:
                runs = [*pool.map(partial(_cost, task, _ABLATIONS[part]), range(seeds))]
                p = mannwhitneyu(runs, defaults.setdefault(task, runs)).pvalue
                middle = f"{median(runs):,.0f}" if median(runs) < math.inf else "fails"
                cells.append(f"{middle} ({runs.count(math.inf)}){f', p = {p:.3f}' * bool(p < 0.05)}")
            print(f"| {part} | {' | '.join(cells)} |", flush=True)
