"""Kills, full disks and second copies of the game."""

import os
import random
import sys
import threading
from dataclasses import replace

import pytest

from game.errors import FileError
from game.files import team as team_files
from game.files.campaign import add_to_progress, read_progress
from game.files.library import LEVELS, TEAMS, add_team, rename_team, write_notes
from game.model.team import Team
from game.sim.pieces import Wall
from tests.helpers import brains_of, level


@pytest.mark.skipif(sys.platform == "win32", reason="needs a fork server")
@pytest.mark.parametrize("victim", ["saves", "autosaves", "campaign", "sparring", "training", "tournaments"])
def test_what_was_saved_opens_after_a_kill(victim):
    from benchmarks.kills import kill_repeatedly

    kill_repeatedly(victim, 2, random.Random(1))


def at_once(work, count=8):
    start = threading.Barrier(count)
    threads = [threading.Thread(target=lambda n=n: (start.wait(), work(n))) for n in range(count)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def test_teams_of_one_name_that_are_added_at_once_are_all_kept():
    team = Team.random("Twin", 0, 10)
    at_once(lambda number: add_team(replace(team, notes=str(number))))
    assert sorted(TEAMS.read(path).notes for path in TEAMS.saved()) == list("01234567")


def test_medals_that_are_won_at_once_are_all_kept():
    at_once(lambda number: add_to_progress(f"mission {number}", "gold"))
    assert len(read_progress().medals) == 8


def test_notes_and_a_new_name_go_on_the_team_that_is_in_the_file_now():
    path, newer = add_team(Team.random("Moving", 0, 10)), Team.random("Moving", 1, 10)
    TEAMS.write(path, newer)
    write_notes(path, "Noted")
    renamed = TEAMS.read(rename_team(path, "Moved"))
    assert (renamed.name, renamed.notes, brains_of(renamed)) == ("Moved", "Noted", brains_of(newer))


def test_what_could_not_be_opened_again_is_never_written(tmp_path, monkeypatch):
    walls = [Wall(start=(300.123456 + n / 7, 400.654321), to=(500.123456, 400.654321)) for n in range(1000)]
    with pytest.raises(FileError, match="larger than the limit"):
        LEVELS.write(tmp_path / "huge.yaml", level().changed(tasks=level(walls=walls).tasks * 8))
    monkeypatch.setattr(team_files, "FORMAT", replace(team_files.FORMAT, max_values=100))
    with pytest.raises(FileError, match="limit of 100 values"):
        TEAMS.write(tmp_path / "huge.json", Team.random("Huge", 0))
    assert not list(tmp_path.iterdir())


def test_old_drafts_of_a_killed_game_are_swept_up(tmp_path):
    old, recent = tmp_path / ".neurosquad-draft-a", tmp_path / ".neurosquad-draft-b"
    old.touch()
    recent.touch()
    os.utime(old, (0, 0))
    LEVELS.write(tmp_path / "mine.yaml", level())
    assert (old.exists(), recent.exists()) == (False, True)
