"""What changes from tick to tick, as record arrays grouped by subsystem.

A unit is a robot or an enemy, and has the same row in `bodies`, `arms` and `sights`. Blue units come first, then
red ones, each copy of the field in turn. Crates have a body only, after those of the units.
"""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

TICKS_PER_SECOND = 30
TICK = 1 / TICKS_PER_SECOND

ACTIONS = ("drive", "turn", "fire")
"""The columns of the controls. Each is from -1 to 1: forward, left and pulling the trigger are positive."""
DRIVE, TURN, FIRE = range(len(ACTIONS))
SIGNAL = "signal"
"""The name of a sense, and of the further output that brains with this sense have."""

NOBODY = -1
STUN_TICKS, KNOCKBACK_SPEED = 5, 120.0

type Records = NDArray[Any]
type Floats = NDArray[np.float64]
type Ints = NDArray[np.int64]
type Mask = NDArray[np.bool_]


def to_ticks(seconds: float) -> int:
    return max(1, round(seconds * TICKS_PER_SECOND))


def record(floats: str = "", ints: str = "", flags: str = "") -> np.dtype[np.void]:
    groups = ((floats, np.float64), (ints, np.int64), (flags, np.bool_))
    return np.dtype([(name, kind) for names, kind in groups for name in names.split()], align=True)


BODY = record(
    # `ahead` is the heading as a unit vector, `last` the pose a tick ago and `want` the velocity asked of the motors.
    "x y heading ahead_x ahead_y vx vy want_vx want_vy last_x last_y last_heading"
    " radius mass speed reverse_speed turn_rate"
    # A body that was struck slides back, helpless and immune, for as many ticks as it is `stunned`.
    " slide_vx slide_vy"
    # Only a body on wheels has these.
    " grip pickup",
    ints="stunned age",
    # A body is `held` if a contact kept it from the velocity that it wanted in the last step, and `was_put` if it
    # has been set down somewhere since then. One that `slips_through` meets walls, but no other body.
    flags="alive solid scraping held was_put slips_through",
)

ARMS = record(
    # `dealt` and `taken` are the damage of this tick, and `absorbed` is what its target's cover took of its shot.
    # A unit without a gun has a range of 0.
    "health full_health range cone_cos damage falloff dealt taken absorbed root_chance root_chance_slope total_dealt"
    " touch_damage ram_damage ram_offset ram_radius armour"
    # A gun with a `blast` has one shell in the air at most, which lands at its x and y in `shell_lands_in` ticks.
    " blast min_range shell_x shell_y",
    ints="cooldown reloading shots hits kills killer robot_class shell_flight shell_lands_in",
    flags="automatic aims_at_nearest pierces signalling",
)

SIGHT = record(
    # The nearest enemy and flag, and the centres of its friends and of its whole team.
    # A distance to nothing is infinite. A rule set may say what share of a shot at `aim` would be `blocked`.
    "enemy_distance flag_distance friends_distance friends_x friends_y team_x team_y blocked",
    # `aim` is the enemy that a shot would be aimed at; `on_target` says that no wall would stop it.
    ints="enemy flag aim enemies_start enemies_end friends_start friends_end flags_start flags_end",
    flags="on_target",
)

BARRIER = record("x y along_x along_y length radius")
"""A capsule: all that lies within `radius` of the line from (x, y). Walls, pillars and the sides of crates."""

POINT = record("x y")

POSE_X, POSE_Y, POSE_AHEAD_X, POSE_AHEAD_Y, POSE_RANGE = POSE_ROWS = range(5)
FAR_AWAY = 1e9
"""The x and y of a dead unit in `Scene.poses`."""


LIFE = record("closest_flag closest_enemy", ints="ticks robot_ticks ending", flags="running")
"""One brain's present life. The closest distances count only targets in sight and within the goal's distance."""


class Ending(IntEnum):
    """Why a life ended. Value-based learners must tell a time-out from the others."""

    NONE = 0
    TIME_OUT = 1
    DESTROYED = 2
    SUCCESS = 3
    FAILURE = 4


class Scene(NamedTuple):
    """The arrays that kernels read. The barriers that never move come first, then four for each crate."""

    bodies: Records
    arms: Records
    sights: Records
    barriers: Records
    flags: Records
    poses: Floats
    """The units as they were sensed, with a row for each quantity, so that loops over pairs use vector instructions."""
