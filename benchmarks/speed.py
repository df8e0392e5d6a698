import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from statistics import median
from typing import Any

MAIN = Path(__file__).parents[1] / "main.py"
_BASELINE = Path(__file__).with_name("baseline.py")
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


def speed() -> None:
    """Ticks a second of the command line, evolution included, on one core. The baseline runs in each round."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    rates: dict[str, list[float]] = {case: [] for case in _CASES}
    baseline_rates = []
    with tempfile.TemporaryDirectory() as folder:
        python = _environment_with_neat_python(Path(folder))
        for seed in range(_ROUNDS):
            baseline_rates.append(float(subprocess.check_output([python, "-I", _BASELINE])))
            for case, command in _CASES.items():
                result = neurosquad(*command.split(), "--seed", str(seed))
                rates[case].append(result["ticks"] / result["wall_seconds"])
    print(f"{'baseline':24} {median(baseline_rates):7,.0f} ticks/s")
    for case, own in rates.items():
        ratios = [rate / baseline for rate, baseline in zip(own, baseline_rates, strict=True)]
        times = f"{median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f})"
        print(f"{case:24} {median(own):7,.0f} ticks/s  {times} x baseline")
