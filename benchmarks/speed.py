import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from statistics import median
from typing import Annotated, Any

import typer

MAIN = Path(__file__).parents[1] / "main.py"
_ROUNDS = 5
_CASES = {
    "train around-the-wall": "train around-the-wall",
    "train target-practice": "train target-practice",
    "train maze, 500 robots": "train maze --robots 500 --seconds 60",
    "battle, 50 v 50": "battle Regulars Regulars",
}


def neurosquad(*arguments: str) -> dict[str, Any]:
    done = subprocess.run([sys.executable, MAIN, *arguments, "--json"], capture_output=True, check=True)
    return json.loads(done.stdout)


def _environment_with_neat_python(folder: Path) -> Path:
    """Its package is called `neat` too, so it cannot share ours."""
    venv.create(folder, with_pip=True)
    python = folder / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    subprocess.run([python, "-m", "pip", "install", "neat-python", "pymunk"], capture_output=True, check=True)
    return python


def speed(
    baseline: Annotated[Path | None, typer.Option(help="A neat-python script that prints its ticks a second.")] = None,
) -> None:
    """Ticks a second of the command line, evolution included, on one core. Medians of interleaved rounds."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    rates: dict[str, list[float]] = {case: [] for case in _CASES}
    baseline_rates = []
    with tempfile.TemporaryDirectory() as folder:
        python = baseline and _environment_with_neat_python(Path(folder))
        for seed in range(_ROUNDS):
            if baseline and python:
                baseline_rates.append(float(subprocess.check_output([python, baseline.resolve()], cwd=folder)))
            for case, command in _CASES.items():
                result = neurosquad(*command.split(), "--seed", str(seed))
                rates[case].append(result["ticks"] / result["wall_seconds"])
    if baseline_rates:
        print(f"{'baseline':24} {median(baseline_rates):7,.0f} ticks/s")
    for case, own in rates.items():
        ratio = f"  {median(own) / median(baseline_rates):5.1f} x baseline" if baseline_rates else ""
        print(f"{case:24} {median(own):7,.0f} ticks/s{ratio}")
