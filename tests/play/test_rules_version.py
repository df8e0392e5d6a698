import importlib.metadata
import runpy
import shutil
from pathlib import Path

import pytest

from game.errors import WorkerError
from game.model.team import Team
from game.play.league import fixtures, tournament
from game.play.league.entrants import Entrant
from game.play.league.fixtures import play_here, play_in_processes
from game.play.league.rules_version import RULES_VERSION
from tests.helpers import level

ARENA = level(red_spawn={"at": [300, 100]}, time_limit=1)
ENTRANTS = [Entrant(name, name, name, Team.random(name, seed, 10)) for seed, name in enumerate("ab")]


@pytest.fixture
def copy(tmp_path):
    """A copy of the game's source, after a tournament was played by the original."""
    for package in ("game", "neat"):
        ignore = shutil.ignore_patterns("__pycache__", "ui")
        shutil.copytree(Path(__file__).parents[2] / package, tmp_path / package, ignore=ignore)
    list(tournament.Tournament(ARENA, ENTRANTS, 1, 0).play(play_here))
    return tmp_path


def matches_resumed_by(copy, monkeypatch):
    rules = runpy.run_path(str(copy / "game/play/league/rules_version.py"))["RULES_VERSION"]
    monkeypatch.setattr(tournament, "RULES_VERSION", rules)
    return len(tournament.Tournament(ARENA, ENTRANTS, 1, 0).outcomes)


def test_the_same_code_resumes_whatever_its_folder_and_line_endings(copy, monkeypatch):
    file = copy / "neat/network.py"
    file.write_text(file.read_text("utf-8"), "utf-8", newline="\r\n")
    assert matches_resumed_by(copy, monkeypatch) == 2


@pytest.mark.parametrize("file", ["game/play/matches/battle.py", "neat/network.py", "game/sim/senses/usual.py"])
def test_changed_code_starts_afresh(copy, monkeypatch, file):
    (copy / file).write_text((copy / file).read_text("utf-8") + "LIMIT = 1\n", "utf-8")
    assert matches_resumed_by(copy, monkeypatch) == 0


@pytest.mark.parametrize("library", ["pymunk", "numba", "numpy"])
def test_another_library_version_starts_afresh(copy, monkeypatch, library):
    version = importlib.metadata.version
    monkeypatch.setattr(importlib.metadata, "version", lambda name: "0.1" if name == library else version(name))
    assert matches_resumed_by(copy, monkeypatch) == 0


def test_another_kind_of_machine_starts_afresh(copy, monkeypatch):
    monkeypatch.setattr("platform.machine", lambda: "other")
    assert matches_resumed_by(copy, monkeypatch) == 0


def test_workers_that_start_after_an_upgrade_refuse_to_play(monkeypatch):
    monkeypatch.setattr(fixtures, "RULES_VERSION", RULES_VERSION | {"pymunk": "0.1"})
    contest = fixtures.Contest(ARENA, tuple(entrant.team for entrant in ENTRANTS))
    with pytest.raises(WorkerError, match=r"was changed while it ran, and now has pymunk \S+ instead of 0.1"):
        list(play_in_processes(contest, [fixtures.Fixture(0, 1, 0)], jobs=1))
