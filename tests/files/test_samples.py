"""A file of each released format. They must open, whole, in every later release."""

import json
from pathlib import Path

import pytest

from game.files.autosave import read_autosave
from game.files.campaign import read_progress
from game.files.disk import read_bytes
from game.files.library import LEVELS, RECORDINGS, REPLAYS, TEAMS
from game.files.preferences import read_preferences
from game.files.renames import read_renames
from game.play.training.workspace import Workspace
from tests.helpers import autosave_slot, holds_all_of, run

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.mark.parametrize(
    ("library", "name"),
    [
        (TEAMS, "team-1.json"),
        (TEAMS, "team-2.json"),
        (TEAMS, "team-3.json"),
        (TEAMS, "team-4.json"),
        (REPLAYS, "battle-1.replay"),
        (REPLAYS, "battle-2.replay"),
        (REPLAYS, "battle-3.replay"),
        (RECORDINGS, "drive-1.recording"),
        (RECORDINGS, "drive-2.recording"),
    ],
)
def test_a_sample_that_is_saved_again_has_all_that_it_had(tmp_path, library, name):
    library.write(tmp_path / name, library.read(SAMPLES / name))
    assert holds_all_of(*(json.loads(read_bytes(folder / name, 10**7)) for folder in (tmp_path, SAMPLES)))


def test_a_players_folder_of_the_second_formats_opens_whole(monkeypatch):
    monkeypatch.setenv("NEUROSQUAD_HOME", str(SAMPLES / "home-2"))
    autosave = read_autosave(autosave_slot())
    training = run(Workspace.resume(autosave), 1).training
    assert (training.learner_name == "predictor", training.frame().brain_kind, len(training.recording)) == (
        True,
        "multitask",
        1,
    )
    assert [task.name for task in training.level.tasks] == ["Sample", "Kidney"]
    assert autosave.mission == ("01-first-steps", 3, 1, False)
    assert (read_progress().medals, read_progress().skipped) == ({"01-first-steps": "gold"}, ("02-the-wall",))
    assert read_preferences().colouring == "mode"


def test_a_players_folder_of_the_third_formats_opens_whole(monkeypatch):
    monkeypatch.setenv("NEUROSQUAD_HOME", str(SAMPLES / "home-3"))
    workspace = Workspace.resume(read_autosave(autosave_slot()))
    assert (workspace.charts.seconds, len(workspace.charts.samples)) == (12, 13)
    assert [mark.label for mark in workspace.charts.marks] == ["Sliders moved"]
    assert 5 < workspace.frame().laps.records[-1].seconds < 12
    assert read_renames() == {"Mine": "Aces"}


def test_the_ground_of_the_second_level_format_opens_whole(monkeypatch):
    monkeypatch.setenv("NEUROSQUAD_HOME", str(SAMPLES / "home-4"))
    training = Workspace.resume(read_autosave(autosave_slot())).training
    assert training.team().senses == ("enemy_bearing", "cover", "mud")
    for task in (LEVELS.read(SAMPLES / "level-2.yaml").first_task, training.task):
        assert (task.sandbags[0].protection, task.barricades[0].rebuild, task.mud[0].speed) == (0.6, 5, 0.5)
