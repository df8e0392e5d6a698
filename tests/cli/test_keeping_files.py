"""No command loses its own work, or a file that was there before it."""

import os
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from game.files.library import LEVELS, TEAMS, add_team, rename_team
from game.model.team import Team
from game.play.training.session import TrainingSession

LONG_RUNS = ["train seek-flag --seconds 60", "spar rookies --arena quick.yaml --battles 40 --jobs 1"]


@pytest.fixture
def meanwhile(monkeypatch, tmp_path):
    """Arranges for something to happen once a run has saved a few times. Its clock gains 20 seconds at each look."""
    (tmp_path / "quick.yaml").write_text("spawn: {at: [280, 400]}\nred_spawn: {at: [520, 400]}\ntime_limit: 2")
    looks, events = count(), []

    def clock():
        if (look := next(looks)) == 8 and events:
            events.pop()()
        return 20 * look

    monkeypatch.setattr("game.files.checkpoint.monotonic", clock)
    return events.append


class Killed(BaseException):
    pass


@pytest.mark.parametrize("out", ["", "--out t.json"])
def test_train_has_saved_before_it_is_killed(neurosquad, monkeypatch, tmp_path, out):
    def advance(training, *arguments, advance=TrainingSession.advance):
        if training.seconds >= 40:
            raise Killed
        advance(training, *arguments)
        clock[0] = training.seconds

    clock = [0]
    monkeypatch.setattr(TrainingSession, "advance", advance)
    monkeypatch.setattr("game.files.checkpoint.monotonic", lambda: clock[0])
    with pytest.raises(Killed):
        neurosquad(f"train seek-flag {out}")
    (path,) = [*TEAMS.saved(), *tmp_path.glob("*.json")]
    assert TEAMS.read(path).seconds_trained == pytest.approx(30, abs=2)
    assert not TEAMS.trash.files()


@pytest.mark.parametrize("line", LONG_RUNS)
def test_two_commands_with_one_out_both_keep_their_work_where_they_say(neurosquad, meanwhile, line):
    meanwhile(lambda: TEAMS.save(Path("t.json"), Team.random("The other", 1, 10)))
    assert neurosquad(f"{line} --out t.json --json")["saved_to"] == "t-2.json"
    assert TEAMS.read(Path("t.json")).name == "The other"
    assert len(TEAMS.read(Path("t-2.json")).brains) >= 50


def test_a_file_that_appears_before_the_only_save_is_not_replaced(neurosquad, monkeypatch):
    def advance(training, *arguments, advance=TrainingSession.advance):
        if training.ticks == 0:
            TEAMS.save(Path("t.json"), Team.random("The other", 1, 10))
        advance(training, *arguments)

    monkeypatch.setattr(TrainingSession, "advance", advance)
    assert "Saved to t-2.json" in neurosquad("train seek-flag --seconds 5 --out t.json")
    assert TEAMS.read(Path("t.json")).name == "The other"


@pytest.mark.parametrize("line", LONG_RUNS)
def test_a_team_that_is_renamed_during_its_run_does_not_come_back(neurosquad, meanwhile, line):
    meanwhile(lambda: rename_team(TEAMS.folder / "Old.json", "New"))
    result = neurosquad(f"{line} --out home/teams/Old.json --json")
    assert [(path.stem, TEAMS.read(path).name) for path in TEAMS.saved()] == [("New", "New")]
    assert (Path(result["saved_to"]).name, result["interrupted"]) == ("New.json", False)


@pytest.mark.parametrize("line", LONG_RUNS)
def test_a_team_that_is_deleted_during_its_run_stays_in_the_trash(neurosquad, meanwhile, line):
    meanwhile(lambda: TEAMS.delete(TEAMS.folder / "Old.json"))
    result = neurosquad(f"{line} --out home/teams/Old.json --json")
    assert not TEAMS.saved()
    assert (TEAMS.trash.files(), result["interrupted"]) == ([Path(result["saved_to"])], True)


def test_an_out_file_that_is_moved_away_by_hand_is_written_again(neurosquad, meanwhile):
    meanwhile(lambda: Path("t.json").rename("backup.json"))
    neurosquad("train seek-flag --seconds 20 --out t.json")
    assert TEAMS.read(Path("backup.json")).seconds_trained < TEAMS.read(Path("t.json")).seconds_trained == 20


@pytest.mark.parametrize(
    "line",
    [
        "train seek-flag --out",
        "spar --out",
        "battle rookies rookies --replay",
        "tournament rookies cadets --csv",
        "tournament rookies cadets --html",
    ],
)
@pytest.mark.parametrize("name", ["new/", "new/.", f"new{os.sep}deeper{os.sep}"])
def test_the_name_of_a_new_folder_does_not_become_a_file(neurosquad, line, name):
    assert "names a folder" in neurosquad(f"{line} {name}", status=2)
    assert not Path("new").exists()


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("battle b.json rookies --replay", "b.json"),
        ("train seek-flag --out", "final.replay"),
        ("spar --out", "marks.csv"),
    ],
)
def test_a_file_of_another_kind_is_never_replaced(neurosquad, line, name):
    TEAMS.write(Path("b.json"), Team.random("B", 0, 10))
    neurosquad("battle rookies regulars --replay final.replay")
    Path("marks.csv").write_text("Ada,10")
    before = Path(name).read_bytes()
    assert f"{name}: would be overwritten, and is not a" in neurosquad(f"{line} {name}", status=2)
    assert Path(name).read_bytes() == before


def test_reports_that_are_replaced_go_to_the_trash(neurosquad, home):
    before = {"marks.csv": "Ada,10", "class.html": "<p>Welcome"}
    for name, text in before.items():
        Path(name).write_text(text)
    neurosquad("tournament rookies regulars --jobs 1 --csv marks.csv --html class.html")
    assert {path.name: path.read_text() for path in home.glob("trash/*/*")} == before
    assert "rating" in Path("marks.csv").read_text()


def test_a_level_finds_its_squad_after_the_team_is_renamed(neurosquad):
    path = add_team(replace(TEAMS.named("Regulars"), name="Mine"))
    squad = {"kind": "squad", "team": "Mine", "at": [400, 500]}
    LEVELS.write(Path("duel.yaml"), LEVELS.named("seek-enemy").changed(enemies=[squad]))
    before = neurosquad("exam rookies duel.yaml --json")
    rename_team(rename_team(path, "Second"), "Third")
    add_team(Team.random("Mine", 0, 10))
    assert [path.stem for path in TEAMS.saved()] == ["Mine 2", "Third"]
    assert neurosquad("exam rookies duel.yaml --json") == before


def test_a_save_waits_for_a_scanner_to_let_go_of_the_file(tmp_path, monkeypatch):
    def replace(draft, target, refusals=iter(range(2))):  # noqa: B008
        if next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied")
        return os.replace(draft, target)  # noqa: PTH105

    monkeypatch.setattr(Path, "replace", replace)
    TEAMS.write(tmp_path / "t.json", Team.random("Scanned", 0, 10))
    assert [TEAMS.read(path).name for path in tmp_path.iterdir()] == ["Scanned"]


@pytest.mark.parametrize(("failures", "status"), [(3, 0), (4, 2)])
def test_a_run_outlasts_a_few_failed_saves_and_no_more(neurosquad, meanwhile, monkeypatch, failures, status):
    def replace(draft, target, saves=count()):  # noqa: B008
        if target.name == "t.json" and 0 < next(saves) <= failures:
            raise OSError(16, "Device or resource busy")
        return os.replace(draft, target)  # noqa: PTH105

    monkeypatch.setattr(Path, "replace", replace)
    neurosquad("train seek-flag --seconds 10 --out t.json", status)
    assert (TEAMS.read(Path("t.json")).seconds_trained == 10, bool(TEAMS.saved())) == (not status, bool(status))


def test_a_forbidden_folder_is_tried_once(neurosquad, monkeypatch):
    """On Windows, `tempfile` would try two billion names there."""

    def refuse(opener):
        def attempt(path, *arguments, **keywords):
            if "forbidden" not in str(path):
                return opener(path, *arguments, **keywords)
            tries.append(path)
            assert len(tries) == 1
            raise PermissionError(13, "Access is denied")

        return attempt

    tries = []
    monkeypatch.setattr(os, "open", refuse(os.open))
    monkeypatch.setattr(Path, "open", refuse(Path.open))
    monkeypatch.setattr("tempfile._O_TMPFILE_WORKS", False, raising=False)
    monkeypatch.setattr("tempfile._os", type("Windows", (), vars(os) | {"name": "nt"}))
    assert "cannot be written: Access is denied" in neurosquad("train seek-flag --out forbidden/t.json", status=2)
