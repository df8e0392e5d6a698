import json
import os
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import FileError
from game.files.autosave import read_autosave
from game.files.last_tournament import read_plan
from game.files.library import LEVELS, TEAMS, add_team
from game.files.preferences import read_preferences
from game.files.team import read_team, team_to_data, write_team
from game.model.team import Team
from game.play import commands
from game.play.training.session import TrainingSession
from game.play.training.workspace import Workspace
from tests.helpers import autosave_slot, run, training, with_one_value_changed

SAMPLES = Path(__file__).parents[1] / "samples"
SAMPLE = SAMPLES / "team-1.json"


def test_a_team_survives_saving_in_every_detail(tmp_path):
    trainer = run(training(), 120)
    trainer.submit(commands.Milestone())
    team = replace(trainer.team(), name="Équipe ✓", notes="Two\nlines")
    write_team(tmp_path / "team.json", team)
    assert team_to_data(read_team(tmp_path / "team.json")) == team_to_data(team)


def test_files_of_format_1_open_whole(monkeypatch):
    monkeypatch.setenv("NEUROSQUAD_HOME", str(SAMPLES / "home-1"))
    assert (read_plan().rounds, read_plan().arena.name) == (2, "Sample")
    workspace = Workspace.resume(read_autosave(autosave_slot()))
    assert (workspace.training.name, len(workspace.timeline.snapshots[0].team().brains), read_preferences().volume) == (
        "Sample",
        10,
        0.25,
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_team_that_went_through_a_windows_editor_reads_the_same(tmp_path, encoding):
    text = json.dumps(json.loads(SAMPLE.read_bytes()), indent=2, sort_keys=True).replace("\n", "\r\n")
    (tmp_path / "TEAM.JSON").write_bytes(text.encode(encoding))
    assert team_to_data(read_team(tmp_path / "TEAM.JSON")) == team_to_data(read_team(SAMPLE))


def add_links(*links):
    return lambda data: data["brains"][0]["links"].extend(links)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data.update(version=99), "saved by a newer Neurosquad"),
        (lambda data: data.pop("format"), "is not a Neurosquad team"),
        (lambda data: data.update(brains=[]), "brains: is empty"),
        (lambda data: data.update(senses=["sonar"]), "unknown sense 'sonar'"),
        (lambda data: data["brains"][1].update(id=data["brains"][0]["id"]), "2 brains have the id"),
        (add_links(["flag_nearnes", "turn", 1, False, True]), "brains #1 links: unknown input 'flag_nearnes'; did you"),
        (add_links(["bias", "jump", 1, False, True]), "unknown output 'jump'"),
        (add_links(["bias", "#1", float("nan"), False, True]), "should be"),
        (add_links(["bias", "turn", 1, False, True]), "given twice"),
        (add_links(["#1", "#2", 1, False, True], ["#2", "#1", 1, False, True]), "needs a delayed link"),
        (add_links(*[["bias", f"#{n}", 1, False, True] for n in range(2001)]), "the limit is 2000"),
    ],
)
def test_a_bad_team_names_the_file_and_the_cause(tmp_path, spoil, message):
    data = json.loads(SAMPLE.read_bytes())
    spoil(data)
    (tmp_path / "bad.json").write_text(json.dumps(data))
    with pytest.raises(FileError, match=r"bad\.json: ") as refusal:
        read_team(tmp_path / "bad.json")
    assert message in str(refusal.value)


def test_a_cut_off_team_says_so(tmp_path):
    (tmp_path / "cut.json").write_bytes(SAMPLE.read_bytes()[:3000])
    with pytest.raises(FileError, match="cut off"):
        read_team(tmp_path / "cut.json")


odd_values = st.sampled_from(
    [None, True, -1, 0, 2**53, 2**70, 1e12, -1e300, "", "\x1b[2J", "\ud800", "#x", [], {}, [[]]]
)


@given(st.lists(st.integers(0, 1000), min_size=1, max_size=5), odd_values)
def test_a_team_with_any_value_changed_is_refused_or_trains_and_saves(tmp_path, steps, value):
    data = with_one_value_changed(json.loads(SAMPLE.read_bytes()), steps, value)
    (tmp_path / "odd.json").write_text(json.dumps(data))
    try:
        team = read_team(tmp_path / "odd.json")
    except FileError as error:
        assert str(error).isprintable()
    else:
        write_team(tmp_path / "odd.json", run(TrainingSession(LEVELS.named("seek-flag"), team, 0), 8).team())
        assert read_team(tmp_path / "odd.json").name.isprintable()


def test_a_failed_save_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    path = tmp_path / "out" / "team.json"
    write_team(path, Team.random("Old", 0, 10))

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(FileError, match="No space left"):
        write_team(path, Team.random("New", 0, 10))
    assert read_team(path).name == "Old"
    assert list(path.parent.iterdir()) == [path]


@given(
    st.text(max_size=200)
    | st.sampled_from(["../../x", "/etc/x", "C:\\x", "..", "CON", ".hidden", "語" * 200, "😀" * 60])
)
def test_a_name_never_chooses_a_path_and_is_always_found_again(name):
    before = set(TEAMS.saved())
    path = add_team(replace(Team.random("", 0, 1, ["friends"]), name=name))
    assert path.parent == TEAMS.folder
    assert set(TEAMS.saved()) - before == {path}
    assert TEAMS.locate(path.stem) == path


def test_names_are_found_however_they_are_spelled_and_near_misses_are_offered():
    assert LEVELS.locate("Around the Wall") == LEVELS.locate("around-the-wall.yaml") == LEVELS.locate("around_the_wall")
    with pytest.raises(FileError, match="did you mean 'seek-flag'"):
        LEVELS.locate("seek-flg")


def test_a_squad_cannot_name_a_file_outside_the_library():
    with pytest.raises(FileError, match="no saved or shipped team"):
        TEAMS.named(str(SAMPLE))


def test_what_a_save_replaces_can_be_restored():
    path = add_team(Team.random("Same", 1, 10))
    first = path.read_bytes()
    TEAMS.save(path, Team.random("Same", 2, 10))
    assert (
        team_to_data(read_team(TEAMS.restore(TEAMS.trash.files()[0])))["brains"]
        == team_to_data(Team.random("", 1, 10))["brains"]
    )
    assert path.read_bytes() != first
