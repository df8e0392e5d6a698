"""Random clicks, drags and keys over every screen. Any exception fails it."""

import random

import pytest

from benchmarks.soak import STARTS, act_at_random, check_whole
from game.files.library import TEAMS


@pytest.mark.parametrize("start", STARTS)
def test_no_run_of_input_crashes_the_game_or_spoils_a_team(player, start):
    rng = random.Random(start)
    player.go(*STARTS[start])
    for _ in range(50):
        act_at_random(player, rng)
    if player.app.saves.work:
        check_whole(player.app.saves.work.workspace.training)
    assert all(TEAMS.read(path).brains for path in TEAMS.saved())
