"""Run Neurosquad from a checkout, with nothing installed but Python.

    python3 run.py              opens the game
    python3 run.py train ...    runs any other command of the game
    python3 run.py test         runs the tests

The first run builds a private environment in .venv.
"""

import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def set_up(target: str) -> None:
    """Install `target`, unless it was installed here from the same pyproject.toml."""
    stamp = ENVIRONMENT / f"installed-{target.strip('.')}"
    wanted = bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting up Neurosquad. This takes a minute, once.", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True, clear=not PYTHON.exists(), symlinks=sys.platform != "win32")
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", target]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The game's libraries could not be installed. pip says why, above.")
    stamp.write_bytes(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this is the one file that older Pythons get to see)
        sys.exit("Neurosquad needs Python 3.11 or newer.")
    testing = arguments[:1] == ["test"]
    set_up(".[dev]" if testing else ".")
    command = ["-m", "pytest", *arguments[1:]] if testing else [str(ROOT / "main.py"), *arguments]
    child = subprocess.Popen([str(PYTHON), *command], cwd=ROOT if testing else None)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the game too, which needs a moment to save
    return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
