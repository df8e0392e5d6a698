import gzip
import json
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import FileError
from game.files.library import LEVELS, TEAMS
from game.files.replay import read_replay, write_replay
from game.play.matches.battle import Battle
from game.play.matches.playback import Playback
from game.play.matches.recorder import BattleRecorder
from tests.helpers import run, with_one_value_changed

SAMPLE = Path(__file__).parents[1] / "samples" / "battle-1.replay"


def battle():
    return Battle(LEVELS.named("crate-yard"), TEAMS.named("Regulars"), TEAMS.named("Troopers"), 3)


def test_a_saved_replay_shows_what_happened_at_any_moment_and_is_small(tmp_path):
    write_replay(tmp_path / "a.replay", BattleRecorder(battle()).finish())
    playback, live = Playback(read_replay(tmp_path / "a.replay")), battle()
    assert (tmp_path / "a.replay").stat().st_size < 200_000
    while not live.outcome:
        playback.submit(0)
        playback.submit(run(live, 2).world.ticks)
        shown, real = playback.world.scene, live.world.scene
        assert np.abs([shown.bodies[axis] - real.bodies[axis] for axis in "xy"]).max() <= (
            3.2 if live.outcome else 0.125
        )
        assert shown.bodies["alive"].tolist() == real.bodies["alive"].tolist()
        assert np.abs(shown.arms["health"] - 5 * real.arms["health"]).max() <= 1
    assert playback.replay.outcome == live.outcome


@pytest.mark.parametrize("damage", [b"1,,", b"1-2,", b"--1,", b"99999999999,", b"1.5,"])
def test_a_long_series_is_checked_as_a_short_one_is(tmp_path, damage):
    write_replay(path := tmp_path / "a.replay", BattleRecorder(battle()).finish())
    text = gzip.decompress(path.read_bytes())
    assert len(json.loads(text)["tracks"]["x"]) > 10_000
    path.write_bytes(gzip.compress(re.sub(rb'"x":\[-?\d+,', b'"x":[' + damage, text)))
    with pytest.raises(FileError, match="list of whole numbers"):
        read_replay(path)


def test_the_report_adds_up():
    playback = Playback(BattleRecorder(battle()).finish())
    replay = run(playback, 130).replay
    for side, record in enumerate(replay.sides):
        other = 1 - side
        assert sum(robot.damage_dealt for robot in record.robots) == pytest.approx(
            replay.outcome.damage_taken[other], abs=0.5
        )
        kills = [kill for kill in playback.frame().status.kills if (kill.killer >= 50) == side]
        assert sum(robot.kills for robot in record.robots) == len(kills) == 50 - replay.outcome.survivors[other]
        assert 1 - replay.tables["health"][-1, 50 * side : 50 * side + 50].mean() / 100 == pytest.approx(
            replay.outcome.damage_taken[side] / 1000, abs=0.01
        )


def test_a_replay_of_format_1_plays():
    assert run(Playback(read_replay(SAMPLE)), 5).frame().outcome


@given(st.lists(st.integers(0, 1000), min_size=2, max_size=4), st.sampled_from([None, -5, 0, 999, 10**7, "x", [], {}]))
def test_a_replay_with_any_value_changed_is_refused_or_plays(tmp_path, steps, value):
    data = with_one_value_changed(json.loads(gzip.decompress(SAMPLE.read_bytes())), steps, value)
    (tmp_path / "odd.replay").write_text(json.dumps(data))
    try:
        playback = Playback(read_replay(tmp_path / "odd.replay"))
    except FileError as error:
        assert "odd.replay" in str(error)
    else:
        assert run(playback, 5).frame().outcome
