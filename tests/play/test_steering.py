"""Teaching with a drawn path, and with keys that a person can manage."""

from collections import deque
from itertools import pairwise

import numpy as np
import pytest

from game.files.library import LEVELS
from game.play import commands
from game.play.training.autopilot import steer_for
from game.play.training.demo_recorder import DemoRecorder, DrawnPath
from game.sim.senses import DEFAULT_SENSES
from tests.helpers import exam_of, training

WALL = LEVELS.stock("around-the-wall")
ROUTE = [(400, 250), (265, 390), (265, 420), (400, 550)]


def drawn(corners):
    return DrawnPath(tuple(tuple(point) for ends in pairwise(corners) for point in np.linspace(*ends, 20).tolist()))


def slow_handed_take(driver, seed):
    """Drive the route as a script that sees what happened a quarter of a second ago. Return how far it turned."""
    recorder, route = DemoRecorder(WALL.first_task, DEFAULT_SENSES, seed, {}, driver), ROUTE[1:]
    keys, world, has_arrived = deque([(1, 0)] * 8), recorder.environment.world, False
    while not recorder.takes:
        body = world.scene.bodies[0]
        if route and abs(complex(*route[0]) - complex(body["x"], body["y"])) < 35:
            route = route[1:]
        angle, turn = steer_for(world, complex(*route[0])) if route else (np.pi, 0)
        keys.append((float(abs(angle) < 1.2), turn * (abs(angle) > 0.25)))
        recorder.submit(commands.Steer(*keys.popleft(), 0))
        recorder.advance()
        has_arrived |= recorder.frame().has_met_goal
    return has_arrived, np.abs(np.diff(np.unwrap(recorder.takes[0].poses[:, 2]))).sum() / (2 * np.pi)


def test_with_gentle_keys_a_slow_hand_drives_a_clean_take_and_with_raw_ones_it_swerves():
    gentle, raw = (np.array([slow_handed_take(driver, seed) for seed in range(8)]) for driver in ("player", "script"))
    assert gentle[:, 0].all()
    assert gentle[:, 1].mean() < raw[:, 1].mean() / 3


def test_drawn_paths_teach_the_way_round_the_wall():
    recorder = DemoRecorder(WALL.first_task, DEFAULT_SENSES, 0, {})
    for _ in range(3):
        recorder.submit(drawn(ROUTE))
        recorder.advance(400)
    assert [take.poses[-1, :2] for take in recorder.takes] == [pytest.approx(ROUTE[-1], abs=30)] * 3
    session = training("around-the-wall")
    before = exam_of(WALL, session.team(), 0).finish().share
    session.submit(commands.SetRecording(recorder.takes))
    session.submit(commands.Teach())
    assert before < 0.1 < 0.6 < exam_of(WALL, session.team(), 0).finish().share


def test_a_car_follows_a_drawn_lap():
    task = LEVELS.stock("kidney").first_task
    recorder, line = DemoRecorder(task, task.default_senses, 0, {}), np.tile(task.track.road.centre, 2)[3:]
    recorder.submit(DrawnPath(tuple(zip(line.real.tolist(), line.imag.tolist(), strict=True))))
    recorder.advance(450)
    assert len(recorder.frame().path) < len(line) / 2
