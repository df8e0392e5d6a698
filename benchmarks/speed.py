"""The tick rate of the command line, against a naive implementation and against MAgent2."""

import json
import os
import subprocess
import sys
import tempfile
import venv
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

from benchmarks.pymunk_share import seconds_in_pymunk
from game.cli.app import app
from game.files.library import LEVELS, TEAMS
from game.play.matches.battle import DEFAULT_ARENA, Battle

MAIN = Path(__file__).parents[1] / "main.py"
_BASELINE = Path(__file__).with_name("baseline.py")
_MAGENT = Path(__file__).with_name("magent.py")
_ROUNDS = 7
_CASES = {
    "train around-the-wall": "train around-the-wall",
    "train target-practice": "train target-practice",
    "train maze, 500 robots": "train maze --robots 500 --seconds 60",
    "train ramming": "train ramming",
    "train predator-prey": "train predator-prey",
    "battle, 50 v 50": "battle Regulars Regulars",
}


def neurosquad(*arguments: str) -> dict[str, Any]:
    done = subprocess.run([sys.executable, MAIN, *arguments, "--json"], capture_output=True, check=True)
    return json.loads(done.stdout)


def environment_with(folder: str, *packages: str) -> Path:
    """Return the Python of a new environment. neat-python's package is called `neat` too, so it cannot share ours."""
    venv.create(folder, with_pip=True)
    python = Path(folder, "Scripts" if sys.platform == "win32" else "bin", "python")
    subprocess.run([python, "-m", "pip", "install", *packages], capture_output=True, check=True)
    return python


def _keep_to_one_core() -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


def _run_here(arguments: list[str]) -> None:
    with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
        app(arguments, standalone_mode=False)


def speed() -> None:
    """Ticks a second of the command line, evolution included, on one core. The baseline runs in each round."""
    _keep_to_one_core()
    rows: dict[str, list[tuple[float, ...]]] = {case: [] for case in _CASES}
    baselines = []
    with tempfile.TemporaryDirectory() as folder:
        python = environment_with(folder, "neat-python", "pymunk")
        for seed in range(_ROUNDS):
            baselines.append(float(subprocess.check_output([python, "-I", _BASELINE])))
            for case, command in _CASES.items():
                result = neurosquad(*(arguments := [*command.split(), "--seed", str(seed)]))
                work = result["ticks"] / baselines[-1], seconds_in_pymunk(partial(_run_here, arguments))
                rows[case].append(tuple(each / result["wall_seconds"] for each in (*work, result.get("births", 0))))
    print(f"The baseline made {median(baselines):,.0f} ticks a second.")
    print("| case | times the baseline | share that is pymunk's step | births a second |\n|---|---|---|---|")
    for case, own in rows.items():
        ratios, shares, births = zip(*own, strict=True)
        times = f"{median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f})"
        print(f"| {case} | {times} | {median(shares):.0%} | {median(births):,.0f} |")


def _robot_steps_a_second(seed: int) -> float:
    """Count only the living, as MAgent2 does. A first run of the same battle counts them."""
    team, steps = TEAMS.named("Regulars"), 0.0
    counted, timed = (Battle(LEVELS.named(DEFAULT_ARENA), team, team, seed) for _ in range(2))
    while not counted.outcome:
        steps += counted.survivors.sum()
        counted.advance()
    started = perf_counter()
    timed.finish()
    return steps / (perf_counter() - started)


def magent() -> None:
    """Agent-steps a second on one core: a battle here, and MAgent2's battle with random actions."""
    _keep_to_one_core()
    with tempfile.TemporaryDirectory() as folder:
        python, one_thread = environment_with(folder, "magent2"), os.environ | {"OMP_NUM_THREADS": "1"}
        rounds = [
            (_robot_steps_a_second(seed), *subprocess.check_output([python, "-I", _MAGENT], env=one_thread).split())
            for seed in range(_ROUNDS)
        ]
    names = "Neurosquad", "MAgent2, through PettingZoo", "MAgent2's engine alone"
    for name, rates in zip(names, zip(*rounds, strict=True), strict=True):
        print(f"{name}: {median(map(float, rates)) / 1e6:.2f} million agent-steps a second")
