"""A file of each released format. They must open, whole, in every later release."""

import json
from pathlib import Path

import pytest

from game.files.autosave import read_autosave
from game.files.campaign import read_progress
from game.files.disk import read_bytes
from game.files.last_tournament import read_plan
from game.files.library import LEVELS, RECORDINGS, REPLAYS, TEAMS
from game.files.preferences import read_preferences
from game.files.renames import read_renames
from game.play.training.workspace import Workspace
from game.sim.chassis import Chassis
from game.sim.classes import CLASSES
from tests.helpers import autosave_slot, holds_all_of, run

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.mark.parametrize(
    ("library", "name"),
    [
        (TEAMS, "team-1.json"),
        (TEAMS, "team-2.json"),
        (TEAMS, "team-3.json"),
        (TEAMS, "team-4.json"),
        (TEAMS, "team-5.json"),
        (TEAMS, "team-6.json"),
        (REPLAYS, "battle-1.replay"),
        (REPLAYS, "battle-2.replay"),
        (REPLAYS, "battle-3.replay"),
        (REPLAYS, "battle-4.replay"),
        (REPLAYS, "battle-5.replay"),
        (RECORDINGS, "drive-1.recording"),
        (RECORDINGS, "drive-2.recording"),
        (RECORDINGS, "drive-3.recording"),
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


def test_a_players_folder_with_an_army_and_a_victory_rule_opens_whole(monkeypatch):
    monkeypatch.setenv("NEUROSQUAD_HOME", str(SAMPLES / "home-5"))
    training = run(Workspace.resume(read_autosave(autosave_slot())), 1).training
    platoons = [(own.robot_class, *own.platoon) for own in training.team().platoons]
    assert platoons == [("mortar", "Guns", 3, (-1, 0), 1), ("scout", "Runners", 4, None, 2)]
    assert read_plan().classes == ("scout", "heavy")
    for task in (LEVELS.read(SAMPLES / "level-3.yaml").first_task, training.task, read_plan().arena.first_task):
        assert (task.victory.hold, task.robot.armour, task.robot.gun.pierces) == (3, 0.1, True)


def test_a_players_folder_with_a_career_and_a_terrain_opens_whole_and_its_robots_keep_their_names(monkeypatch):
    monkeypatch.setenv("NEUROSQUAD_HOME", str(SAMPLES / "home-6"))
    training = Workspace.resume(read_autosave(autosave_slot())).training
    for team in (training.team(), TEAMS.read(SAMPLES / "team-6.json")):
        assert (team.insignia.colour, team.career.tally, team.career.ratings) == (
            "violet",
            "1 won, 0 lost, 1 drawn",
            ((13, 120),),
        )
        assert ([*team.career.trophies], team.pedigree()[22]) == (["Rookies"], (13,))
        assert [*map(team.names().robot, (5, 36)), team.names().species(team.brains[0].species)] == [
            "Hasty Nova",
            "Silver Anvil",
            "Condors",
        ]
    for task in (LEVELS.read(SAMPLES / "level-4.yaml").first_task, training.task, read_plan().arena.first_task):
        assert task.terrain == "snow"
    assert (read_preferences().director, read_preferences().keys) == (False, {"director": ("B",)})


@pytest.mark.parametrize(
    ("name", "released"),
    [
        ("rifleman", (10, 20, 90, 340, 0, 200, 2, 0.5, 0)),
        ("scout", (8, 12, 153, 442, 0, 70, 1.5, 0.3, 0)),
        ("heavy", (20, 36, 58.5, 119, 0.7, 220, 3, 0.5, 0)),
        ("marksman", (13, 10, 76.5, 340, 0, 340, 7, 2, 0)),
        ("mortar", (25, 14, 63, 204, 0, 420, 7, 3, 42)),
    ],
)
def test_a_class_stays_as_saved_teams_were_trained_in_it(name, released):
    body = CLASSES[name].chassis(Chassis())
    gun = body.gun.range, body.gun.damage, body.gun.cooldown, body.gun.blast
    assert (CLASSES[name].cost, body.health, body.speed, body.turn_rate, body.armour, *gun) == pytest.approx(released)
