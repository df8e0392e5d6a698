from dataclasses import replace

import numpy as np
import pytest

from game.files.library import LEVELS, TEAMS
from game.play import commands
from game.play.training.session import TrainingSession
from game.sim.senses import INPUTS
from tests.helpers import brains_of, exam_of, puppet, run, world_with

BEARING = INPUTS.index("flag_bearing_sin")


def received_and_true(ticks, poses=((400, 400, 0),), **keys):
    world = world_with(poses, puppet(turn=1), flags=[{"at": [100, 700]}], **keys)
    rows = [(run(world, 1 / 30).readings[:, BEARING].copy(), world.sensed[:, BEARING].copy()) for _ in range(ticks)]
    return np.array(rows).transpose(1, 2, 0)


def test_a_delay_gives_the_reading_of_so_many_ticks_ago():
    (received,), (true,) = received_and_true(40, jamming={"delay": 3})
    assert received[3:].tolist() == true[:-3].tolist()
    assert received[:3].tolist() == [true[0]] * 3


@pytest.mark.parametrize("share", [0.1, 0.5, 1])
def test_blackouts_take_their_share_of_the_time(share):
    poses = [(100 + 30 * robot, 100, 10) for robot in range(20)]
    received, true = received_and_true(900, poses, jamming={"blackouts": share, "blackout_length": 0.5})
    assert (received == 0).mean() == pytest.approx(share, abs=0.03)
    assert (received == true)[received != 0].all()


def test_noise_has_its_standard_deviation():
    received, true = received_and_true(900, jamming={"noise": 0.2})
    assert (received - true).std() == pytest.approx(0.2, abs=0.02)


def test_a_jammer_reaches_only_those_inside_it():
    jammer = {"at": [400, 400], "radius": 50, "blackouts": 1}
    (inside, outside), (_, true) = received_and_true(60, [(420, 400, 0), (470, 400, 0)], jammers=[jammer])
    assert not inside.any()
    assert outside.tolist() == true.tolist()


def test_a_predictor_evolves_in_front_of_brains_that_do_not_change(tmp_path):
    racers, level = TEAMS.named("Racers"), LEVELS.named("kidney")
    driver, jammed = (
        replace(racers, brains=tuple(racers.best_first()[:1])).resized(30),
        level.changed(jamming={"blackouts": 0.3}),
    )
    trainer = TrainingSession(jammed, driver, 0)
    before = brains_of(trainer.team())
    trainer.submit(commands.SetLearner("predictor"))
    TEAMS.write(tmp_path / "t.json", run(trainer, 120).team())
    helped = TEAMS.read(tmp_path / "t.json")
    assert brains_of(helped) == before

    def pace(on, team):
        return exam_of(on, team, 0).finish().objectives["go_fast"]

    assert pace(level, helped) == pace(level, driver)
    assert pace(jammed, helped) > pace(jammed, driver) + 0.25 * (pace(level, driver) - pace(jammed, driver))
