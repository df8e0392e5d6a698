import json
import os
import pickle
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
from PIL import Image

from game.files.library import TEAMS
from game.files.team import read_team
from game.play.training.session import TrainingSession

MAIN = Path(__file__).parents[2] / "main.py"


def test_train_exam_and_battle(neurosquad):
    trained = neurosquad("train target-practice --seconds 150 --seed 1 --out a.json --json")
    assert (trained["ticks"], trained["game_seconds"]) == (4500, 150)
    assert trained["births"] > 400
    assert trained["species"] >= 1
    assert trained["wall_seconds"] > 0
    exam = neurosquad("exam a.json target-practice --json")
    assert exam["share"] > 0.7
    assert exam["objectives"]["hit_target"] > 1
    battle = neurosquad("battle rookies a.json --arena pillars --json")
    assert battle["winner"] == "red"
    assert battle["damage_taken"]["blue"] > battle["damage_taken"]["red"]
    assert "a (red) wins" in neurosquad("battle rookies a.json")


def test_a_battle_gives_its_reasons_and_a_clip_without_a_display(neurosquad, tmp_path, monkeypatch):
    monkeypatch.setattr("game.art.clip.MOST_FRAMES", 24)
    assert "b.mp4: cannot be a clip; choose a name that ends in .gif" in neurosquad(
        "battle rookies regulars --clip b.mp4", 2
    )
    reasons = neurosquad("battle rookies regulars --clip b.gif --json")["reasons"]
    assert any(reason.startswith("Rookies took") for reason in reasons)
    assert reasons[0] in neurosquad("battle rookies regulars")
    with Image.open(tmp_path / "b.gif") as clip:
        assert (clip.n_frames > 10, clip.width) == (True, 720)


def test_until_passed_stops_at_the_goal(neurosquad):
    result = neurosquad("train seek-flag --until-passed --json")
    assert result["passed_at"] == result["game_seconds"] < 200


def test_minutes_of_real_time_replace_the_default_length_but_not_a_given_one(neurosquad, monkeypatch):
    monkeypatch.setattr("game.cli.common.perf_counter", count().__next__)  # each look at the clock takes a second
    assert 600 < neurosquad("train seek-flag --robots 10 --minutes 15 --json")["game_seconds"] < 900
    assert neurosquad("train seek-flag --minutes 15 --seconds 5 --json")["game_seconds"] == 5
    assert neurosquad("train seek-flag --minutes 0 --seconds 5 --json")["game_seconds"] == 0


def test_the_same_seed_writes_the_same_file(neurosquad, tmp_path):
    for folder, seed in (("a", 1), ("b", 1), ("c", 2)):
        neurosquad(f"train seek-flag --seconds 20 --seed {seed} --out {folder}/team.json")
    first, same, other = ((tmp_path / folder / "team.json").read_bytes() for folder in "abc")
    assert first == same != other


def test_by_default_every_run_is_kept_and_none_overwritten(neurosquad):
    neurosquad("train seek-flag --seconds 10 --robots 12")
    (first,) = TEAMS.saved()
    before = first.read_bytes()
    result = neurosquad("train seek-flag --team seek-the-flag-team --seconds 10 --robots 20 --json")
    team = read_team(Path(result["saved_to"]))
    assert (team.seconds_trained, len({brain.member.id for brain in team.brains})) == (20, 20)
    assert first.read_bytes() == before


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("train nowhere.yaml", "nowhere.yaml: no such file"),
        ("train bad.yaml --out kept.json", "bad.yaml: line 1: spawn at: should be two numbers"),
        ("train seek-flag --team bad.yaml --out kept.json", "bad.yaml: is not a Neurosquad team"),
        ("train seek-flag --out .", "is a folder"),
        ("train seek-flag --out bad.yaml", "a team is saved as .json"),
        ("train sandbox --until-passed", "has no goal"),
        ("train seek-flag --seconds nan", "--seconds"),
        ("train seek-flag --robots 3", "--robots"),
        ("battle rookies rookies --arena seek-flag", "seek-flag.yaml: is not an arena"),
        ("exam seek-flag rookies", "seek-flag: no such file"),
    ],
)
def test_bad_input_exits_2_with_the_cause_and_changes_nothing(neurosquad, tmp_path, line, message):
    (tmp_path / "bad.yaml").write_text("spawn: {at: [1]}")
    (tmp_path / "kept.json").write_text("precious")
    assert message in neurosquad(line, status=2)
    assert (tmp_path / "kept.json").read_text() == "precious"
    assert not TEAMS.saved()


def test_a_teams_name_reaches_the_terminal_as_plain_text(neurosquad, tmp_path):
    data = json.loads(TEAMS.locate("Regulars").read_bytes()) | {"name": "[red]\x1b[2Jx[/]"}
    (tmp_path / "sly.json").write_text(json.dumps(data))
    assert "[red] [2Jx[/] (blue) wins" in neurosquad("battle sly.json rookies")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_keeps_the_team_and_no_display_is_needed(tmp_path):
    command = [sys.executable, MAIN, "train", "sandbox", "--seconds", "1e6", "--out", tmp_path / "t.json", "--json"]
    environment = {key: value for key, value in os.environ.items() if key != "DISPLAY"} | {
        "TTY_COMPATIBLE": "1",
        "TERM": "xterm",
    }
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=environment) as game:
        shown = b""
        while b"births" not in shown and game.poll() is None:
            shown += game.stderr.read1()
        game.send_signal(signal.SIGINT)
        result = json.loads(game.communicate(timeout=60)[0])
    assert (game.returncode, result["interrupted"]) == (0, True)
    assert read_team(tmp_path / "t.json").seconds_trained == pytest.approx(result["game_seconds"])


@pytest.mark.parametrize("line", ["train seek-flag --seconds 5", "spar cadets --team kiters --battles 14"])
def test_a_team_that_cannot_be_written_to_a_full_disk_joins_the_library(neurosquad, tmp_path, monkeypatch, line):
    def replace(draft, target):
        if target.parent.name == "stick":
            raise OSError(28, "No space left on device")
        return draft.rename(target)

    monkeypatch.setattr(Path, "replace", replace)
    message = neurosquad(f"{line} --out stick/t.json", status=2)
    (kept,) = TEAMS.saved()
    assert "t.json: cannot be written: No space left" in message
    assert f"saved to {kept} instead" in message


def test_an_unexpected_error_keeps_the_team_and_writes_a_log(neurosquad, monkeypatch, home):
    def advance(training, *arguments, advance=TrainingSession.advance):
        return advance(training, *arguments) if training.seconds < 20 else 1 / 0

    monkeypatch.setattr(TrainingSession, "advance", advance)
    assert "last-error.txt" in neurosquad("train seek-flag", status=1)
    assert "ZeroDivisionError" in (home / "last-error.txt").read_text()
    assert read_team(*TEAMS.saved()).seconds_trained == 20


def test_a_file_that_ends_early_is_logged_like_any_other_error(neurosquad, monkeypatch, home):
    monkeypatch.setattr(TrainingSession, "advance", lambda *_: pickle.loads(b""))
    assert "last-error.txt" in neurosquad("train seek-flag", status=1)
    assert "EOFError" in (home / "last-error.txt").read_text()


def test_with_no_trash_to_put_the_old_file_in_both_teams_are_kept(neurosquad, tmp_path, home):
    home.write_text("in the way")
    (tmp_path / "t.json").write_text("precious")
    message = neurosquad("train seek-flag --seconds 5 --out t.json", status=2)
    (rescued,) = tmp_path.glob("rescued-*.json")
    assert rescued.name in message
    assert ((tmp_path / "t.json").read_text(), read_team(rescued).seconds_trained) == ("precious", 5)


def test_classes_are_trained_put_into_an_army_drilled_in_it_and_barred_from_a_tournament(neurosquad, tmp_path):
    neurosquad("train target-practice --class mortar --seconds 1 --robots 10 --out guns.json")
    assert neurosquad("army Regulars:30@1,0 guns.json:8@-1,-.5 --out army.json --json")["cost"] == 500
    for _ in range(2):  # a platoon keeps its number
        neurosquad("train target-practice --team army.json --platoon 2 --seconds 1 --out army.json")
    army = read_team(tmp_path / "army.json")
    assert [(own.robot_class, *own.platoon[1:3]) for own in army.platoons] == [
        ("mortar", 8, (-1, -0.5)),
        ("rifleman", 30, (1, 0)),
    ]
    assert neurosquad("battle army.json Rookies --json")["winner"] == "blue"
    result = neurosquad("tournament army.json Rookies Cadets --class rifleman --class scout --jobs 1 --json")
    assert (len(result["standings"]), "has the class mortar" in result["left_out"][0]) == (2, True)
    assert "cannot be the challenger" in neurosquad(
        "tournament Rookies Cadets --challenger army.json --class rifleman", 2
    )
    neurosquad("spar Rookies --class scout --arena hilltop --arena pillars --battles 2 --jobs 1 --out scouts.json")
    assert read_team(tmp_path / "scouts.json").robot_class == "scout"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("army Regulars:30 Snipers:21 --out a.json", "costs 510 points"),
        ("army Regulars --out a.json", "should be TEAM:ROBOTS"),
        ("army Regulars:5@2,0 --out a.json", "from -1 to 1"),
        ("train seek-flag --team Regulars --platoon 2", "--platoon 2 needs"),
        ("tournament Regulars Rookies --class snout", "did you mean 'scout'"),
    ],
)
def test_a_bad_army_or_class_is_refused(neurosquad, tmp_path, line, cause):
    assert cause in neurosquad(line, status=2)
    assert not (tmp_path / "a.json").exists()
