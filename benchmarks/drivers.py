"""Scripted drivers that stand in for a person. Unlike a robot, they see the whole field."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from game.play.training.autopilot import DriverScript, steer_for, through_waypoints
from game.rules.track.rules import TrackRules
from game.sim.world import World


def racer(top_speed: float, cornering: float, cuts: float) -> DriverScript:
    """`cornering` is the sideways pull that it dares, and `cuts` how many units ahead it aims."""

    def script(world: World) -> tuple[float, float]:
        rules = cast(TrackRules, world.rules_of(TrackRules))
        road, body, station = rules.track.road, world.scene.bodies[0], rules.state[0]["station"]
        speed = float(np.hypot(body["vx"], body["vy"]))
        coming: Sequence[int] = range(station, station + 4 + int(speed / 2.5 / road.spacing))
        bend = np.abs(road.curvature.take(coming, mode="wrap")).mean()
        wanted = min(top_speed, float(np.sqrt(cornering / max(bend, 1e-6))))
        _, turn = steer_for(world, road.centre[(station + int(cuts / road.spacing)) % len(road.centre)])
        return 1 if speed < wanted else 0 if speed < 1.15 * wanted else -1, turn

    return script


CAUTIOUS, RECKLESS = racer(105, 110, 40), racer(280, 320, 72)
THROUGH_THE_MAZE = through_waypoints((630, 195), (625, 255), (410, 360), (400, 420), (580, 535), (575, 595), (400, 700))
