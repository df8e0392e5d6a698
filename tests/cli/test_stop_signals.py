import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from game.files.crash_handling import on_stop_signals
from game.files.team import read_team

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

# Workers import the main script before anything else, so it can act at an exact point in a worker's life.
SCRIPT = """
import os, signal

def in_battle(number, act):
    from game.play.matches.battle import Battle
    finish, battles = Battle.finish, []
    def counted(battle):
        battles.append(None)
        if len(battles) == number:
            act()
        return finish(battle)
    Battle.finish = counted

def signal_all(*kinds):
    for kind in kinds:
        os.killpg(0, kind)

if __name__ == "__main__":
    from game.cli import app
    app.main()
else:
    {in_worker}
"""


@pytest.fixture
def run(tmp_path):
    """Run a command in a process group of its own, and return its status, output and messages."""
    (tmp_path / "quick.yaml").write_text("spawn: {at: [280, 400]}\nred_spawn: {at: [520, 400]}\ntime_limit: 1")

    def call(line, in_worker):
        (tmp_path / "script.py").write_text(SCRIPT.format(in_worker=in_worker))
        process = subprocess.Popen(
            [sys.executable, "script.py", *line.split(), "--arena", "quick.yaml", "--json"],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
            start_new_session=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        try:
            output, messages = process.communicate(timeout=90)
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            raise
        assert "Traceback" not in messages
        return process.returncode, output, messages

    return call


def test_sigterm_to_every_process_stops_sparring_and_saves(run, tmp_path):
    in_worker = "in_battle(40, lambda: signal_all(signal.SIGTERM))"
    status, output, messages = run("spar rookies --jobs 1 --out t.json", in_worker)
    assert status == 0, messages
    assert json.loads(output)["interrupted"]
    assert read_team(tmp_path / "t.json").history[0].births


def test_stop_signals_while_a_worker_starts_stop_the_tournament(run):
    in_worker = "signal_all(signal.SIGINT, signal.SIGTERM, signal.SIGHUP)"
    status, _, messages = run("tournament Regulars Troopers Veterans --jobs 2", in_worker)
    assert status == 130, messages
    assert "Stopped after 1 of 6 matches" in messages


def test_a_worker_that_dies_while_it_starts_gives_a_message(run):
    status, _, messages = run("spar Regulars Troopers Veterans --jobs 1 --out t.json", "os._exit(1)")
    assert status == 2
    assert "A worker process has ended" in messages


def test_losing_one_worker_ends_the_others(run):
    in_worker = "import multiprocessing as m; os._exit(1) if m.current_process().name[-1] == '1' else signal.pause()"
    status, _, messages = run("tournament Regulars Rookies --jobs 2", in_worker)
    assert status == 2
    assert "A worker process has ended" in messages


def test_a_second_signal_does_not_interrupt_the_handling_of_the_first():
    steps = []

    def stop():
        steps.append("begin")
        if len(steps) == 1:
            signal.raise_signal(signal.SIGTERM)
        steps.append("end")

    with on_stop_signals(stop):
        signal.raise_signal(signal.SIGTERM)
    assert steps == ["begin", "end"]
