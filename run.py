"""Run Neurosquad from a checkout, with nothing installed but Python.

    python3 run.py              opens the game
    python3 run.py train ...    runs any other command of the game
    python3 run.py test         runs the tests

The first run builds a private environment in .venv.
"""

import platform
import re
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def has_this_python() -> bool:
    """Return whether the environment exists and runs the same Python as this script."""
    ask = [str(PYTHON), "-c", "import platform, sys; print(sys.version, platform.machine())"]
    try:
        answer = subprocess.run(ask, capture_output=True, text=True).stdout
    except OSError:
        return False
    return answer == f"{sys.version} {platform.machine()}\n"


def explain_failure(pip_errors: str) -> str:
    missing = re.search(r"No matching distribution found for ([\w.-]+)", pip_errors)
    if not missing:
        return "The game's libraries could not be installed. pip says why, above."
    return (
        f"pip found no prebuilt {missing[1]} for Python {platform.python_version()} on {sysconfig.get_platform()}.\n"
        "If you are offline, connect and try again. Otherwise try another version of Python: "
        "docs/platforms.md lists the systems that the game's libraries support."
    )


def set_up(target: str) -> None:
    """Install `target`, unless it was installed here from the same pyproject.toml, with the same Python."""
    stamp = ENVIRONMENT / f"installed-{target.strip('.')}"
    wanted = bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    is_reusable = has_this_python()
    if is_reusable and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting up Neurosquad. This takes a minute, once.", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True, clear=not is_reusable, symlinks=sys.platform != "win32")
    # Without --only-binary, pip silently starts a long C++ build wherever a library has no wheel.
    options = ["--quiet", "--disable-pip-version-check", "--only-binary", ":all:", "--editable", target]
    install = [str(PYTHON), "-m", "pip", "install", *options]
    pip = subprocess.run(install, cwd=ROOT, capture_output=True, text=True, errors="replace")
    print(pip.stdout + pip.stderr, end="", file=sys.stderr)
    if pip.returncode:
        sys.exit(explain_failure(pip.stderr))
    stamp.write_bytes(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 15):
        sys.exit(f"Neurosquad needs Python 3.15 or newer, and this is Python {platform.python_version()}.")
    testing = arguments[:1] == ["test"]
    set_up(".[dev]" if testing else ".")
    command = ["-m", "pytest", *arguments[1:]] if testing else [str(ROOT / "main.py"), *arguments]
    child = subprocess.Popen([str(PYTHON), *command], cwd=ROOT if testing else None)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the game too, which needs a moment to save
    return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
