"""The kinds of enemy. Each is a piece that says how it is built, and a script that works its controls.

A script is given the rows of all enemies of its kind, and for each its `orders`, in which it may also keep state.
"""

import math
from typing import Any, ClassVar, Literal, get_args

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from game.sim.chassis import Chassis, Gun
from game.sim.definition import Point, setting
from game.sim.geometry import seen_from
from game.sim.jit import Stage, kernel, stage
from game.sim.pieces import Piece, Roaming
from game.sim.state import DRIVE, FIRE, NOBODY, TICK, TURN, Floats, Ints, Scene

Rows = Ints
type Script = Stage[[Scene, Rows, Floats, Floats]]

_ANCHORED = 1e9
_HEAVY = 40.0  # enough that a crowd of trainees cannot hold it back
_UNARMED = Gun(range=0)


class Enemy(Piece):
    script: ClassVar[Script | None] = None
    reach: ClassVar[float] = 13

    kind: str
    at: Point
    health: float = setting(0.0, 0, 1000, "Hit points. With 0 it cannot be destroyed; otherwise it soon comes back.")

    @model_serializer(mode="wrap")
    def _always_with_kind(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {"kind": self.kind, **serialize(self)}

    def chassis(self, robot: Chassis) -> Chassis:
        return Chassis(radius=9, mass=_ANCHORED, speed=0, health=self.health, gun=_UNARMED)

    def heading(self) -> float:
        return math.pi / 2

    def orders(self) -> tuple[float, ...]:
        return ()


class Armed(Enemy):
    range: float = setting(220.0, 0, 1200, "How far its shots fly.")
    cooldown: float = setting(0.15, 0.03, 5, "Seconds between its shots.", " s")
    damage: float = setting(4.0, 0, 100, "Hit points that each shot takes. A robot has 20.")

    def gun(self) -> Gun:
        return Gun(range=self.range, cooldown=self.cooldown, damage=self.damage, cone=20, falloff=0)


@kernel
def _turn_by(body: Any, angle: float) -> float:
    """Return the turn control that comes closest to turning by `angle` in one tick."""
    angle -= math.tau * round(angle / math.tau)
    return float(min(max(angle / (body["turn_rate"] * TICK), -1.0), 1.0))


@kernel
def _head_for(body: Any, controls: Floats, x: float, y: float, stop_at: float) -> bool:
    """Steer for a point, and say whether it has been reached."""
    ahead, left = seen_from(body, x, y)
    arrived = math.hypot(ahead, left) <= stop_at
    controls[TURN] = _turn_by(body, math.atan2(left, ahead))
    controls[DRIVE] = 1.0 if not arrived and ahead > 2 * abs(left) else 0.0
    return arrived


class Dummy(Enemy, Roaming):
    """A target that does not shoot back."""

    kind: Literal["dummy"] = "dummy"


@stage
def _patrol(scene: Scene, rows: Rows, orders: Floats, controls: Floats) -> None:
    for index, row in enumerate(rows):
        body, route = scene.bodies[row], orders[index]
        arrived = _head_for(body, controls[row], route[0], route[1], body["radius"] + body["speed"] * TICK)
        headway = body["vx"] * body["ahead_x"] + body["vy"] * body["ahead_y"]
        blocked = controls[row, DRIVE] > 0 and headway < 0.2 * body["speed"]
        route[4] = route[4] + TICK if blocked else 0.0
        if arrived or route[4] > 1.0:
            route[0], route[1], route[2], route[3], route[4] = route[2], route[3], route[0], route[1], 0.0


class Rover(Enemy):
    """An unarmed target that patrols between two points, and turns back at a wall."""

    script: ClassVar[Script] = _patrol

    kind: Literal["rover"] = "rover"
    to: Point | None = Field(None, description="The far end of its patrol. Without one, it patrols 200 units east.")
    speed: float = setting(45.0, 5, 200, "Units a second. A robot makes 90.")

    def chassis(self, robot: Chassis) -> Chassis:
        return super().chassis(robot).changed(mass=_HEAVY, speed=self.speed)

    def heading(self) -> float:
        to_x, to_y = self.orders()[:2]
        return math.atan2(to_y - self.at[1], to_x - self.at[0])

    def orders(self) -> tuple[float, ...]:
        """Return the next stop, the stop after it, and the seconds for which the rover has been blocked."""
        return (*(self.to or (self.at[0] + 200, self.at[1])), *self.at, 0.0)


@stage
def _stand_guard(scene: Scene, rows: Rows, orders: Floats, controls: Floats) -> None:
    for index, row in enumerate(rows):
        body, sight = scene.bodies[row], scene.sights[row]
        tracks, facing, half_arc, swing, direction = orders[index]
        offset = body["heading"] - facing
        offset -= math.tau * round(offset / math.tau)
        if tracks and sight["enemy_distance"] <= scene.arms[row]["range"]:
            ahead, left = seen_from(body, scene.bodies[sight["enemy"]]["x"], scene.bodies[sight["enemy"]]["y"])
            wanted = offset + math.atan2(left, ahead)
        else:
            if offset * direction >= half_arc - 1e-6 and half_arc < math.pi:
                direction = orders[index, 4] = -direction
            wanted = offset + direction * swing
        if half_arc < math.pi:
            wanted = min(max(wanted, -half_arc), half_arc)
        controls[row, TURN] = _turn_by(body, wanted - offset)
        controls[row, FIRE] = 1.0 if sight["on_target"] else 0.0


class Turret(Armed):
    """A fixed gun that sweeps an arc, or tracks the nearest robot."""

    script: ClassVar[Script] = _stand_guard

    kind: Literal["turret"] = "turret"
    mode: Literal["sweep", "track"] = Field(
        "sweep", description="Whether it swings to and fro, or follows the nearest robot in range."
    )
    facing: float = setting(270.0, -360, 360, "The middle of its arc, in degrees anticlockwise from east.", "°")
    arc: float = setting(120.0, 0, 360, "How many degrees it can swing through.", "°")
    turn_rate: float = setting(50.0, 5, 360, "Degrees a second.", "°/s")

    def chassis(self, robot: Chassis) -> Chassis:
        return super().chassis(robot).changed(radius=11, turn_rate=self.turn_rate, gun=self.gun())

    def heading(self) -> float:
        return math.radians(self.facing)

    def orders(self) -> tuple[float, ...]:
        half_arc, swing_per_tick = math.radians(self.arc / 2), math.radians(self.turn_rate) * TICK
        return self.mode == "track", self.heading(), half_arc, swing_per_tick, 1


@stage
def _hunt(scene: Scene, rows: Rows, orders: Floats, controls: Floats) -> None:
    for row in rows:
        sight = scene.sights[row]
        if sight["enemy"] != NOBODY:
            prey = scene.bodies[sight["enemy"]]
            _head_for(scene.bodies[row], controls[row], prey["x"], prey["y"], 40.0 if sight["on_target"] else 0.0)
            controls[row, FIRE] = 1.0 if sight["on_target"] else 0.0


class Hunter(Armed):
    """Chases the nearest robot, and fires at it."""

    script: ClassVar[Script] = _hunt

    kind: Literal["hunter"] = "hunter"
    range: float = setting(120.0, 0, 1200, "How far its shots fly.")
    speed: float = setting(45.0, 5, 200, "Units a second. A robot makes 90.")

    def chassis(self, robot: Chassis) -> Chassis:
        return super().chassis(robot).changed(mass=_HEAVY, speed=self.speed, turn_rate=180, gun=self.gun())


@kernel
def _widest_gap(scene: Scene, row: int) -> float:
    """Return the direction from a unit to the middle of the widest gap between its enemies."""
    body, sight = scene.bodies[row], scene.sights[row]
    robots, middle, widest = scene.bodies[sight["enemies_start"] : sight["enemies_end"]], 0.0, 0.0
    for robot in robots:
        start, gap = math.atan2(robot["y"] - body["y"], robot["x"] - body["x"]), math.tau
        for other in robots if robot["alive"] else robots[:0]:
            onward = (math.atan2(other["y"] - body["y"], other["x"] - body["x"]) - start) % math.tau
            if other["alive"] and onward > 0:
                gap = min(gap, onward)
        if robot["alive"] and gap > widest:
            middle, widest = start + gap / 2, gap
    return middle


_TACTICS = "chase", "wary", "flee"
_CHASE, _WARY, _FLEE = range(3)


@stage
def _brawl(scene: Scene, rows: Rows, orders: Floats, controls: Floats) -> None:
    for index, row in enumerate(rows):
        body, nearest, tactic = scene.bodies[row], scene.sights[row]["enemy"], orders[index, 0]
        if not body["alive"] or nearest == NOBODY:
            continue
        robot, ram = scene.bodies[nearest], scene.arms[nearest]
        wanted, drive = math.atan2(robot["y"] - body["y"], robot["x"] - body["x"]), 1.0
        ahead_of_robot, _ = seen_from(robot, body["x"], body["y"])
        ram_is_nearer = ram["ram_damage"] > 0 and ram["ram_offset"] * (2 * ahead_of_robot - ram["ram_offset"]) > 0
        if tactic == _FLEE:
            wanted, drive = _widest_gap(scene, row) + math.pi, -1.0
        elif tactic == _WARY and ram_is_nearer:
            drive = -1.0
        controls[row, TURN], controls[row, DRIVE] = _turn_by(body, wanted - body["heading"]), drive


class Brawler(Enemy):
    """Has no gun, and hurts the robots that it touches."""

    script: ClassVar[Script] = _brawl

    kind: Literal["brawler"] = "brawler"
    tactic: Literal["chase", "wary", "flee"] = Field(
        "chase",
        description="Chase the nearest robot; do that, but back away from its ram; or flee through the widest gap.",
    )
    speed: float = setting(60.0, 5, 200, "Units a second, forward or back. A robot makes 90.")
    damage: float = setting(10.0, 0, 100, "Hit points that each touch takes. A robot has 20.")

    def chassis(self, robot: Chassis) -> Chassis:
        build = {"radius": 10, "mass": _HEAVY, "speed": self.speed, "reverse": 1, "turn_rate": 450}
        return super().chassis(robot).changed(**build, solid=robot.solid, touch_damage=self.damage)

    def orders(self) -> tuple[float, ...]:
        return (_TACTICS.index(self.tactic),)


class Player(Armed):
    """An enemy that you drive: W, A, S and D or the arrow keys to move, and E or Enter to fire."""

    kind: Literal["player"] = "player"
    health: float = setting(200.0, 0, 1000, "Hit points. With 0 it cannot be destroyed; otherwise it soon comes back.")
    speed: float = setting(100.0, 5, 200, "Units a second. A robot makes 90.")

    def chassis(self, robot: Chassis) -> Chassis:
        return super().chassis(robot).changed(mass=_HEAVY, speed=self.speed, turn_rate=200, gun=self.gun())


class Squad(Enemy):
    """Robots of a saved team. They fight as they were trained to, and do not learn."""

    is_area: ClassVar[bool] = True

    kind: Literal["squad"] = "squad"
    team: str = Field(max_length=200, description="The saved or stock team that they come from.")
    count: int = setting(10, 1, 100, "How many of the team's robots take the field.")
    radius: float = setting(50.0, 0, 400, "How far from the centre they may start.")
    health: float = setting(20.0, 0, 1000, "Hit points. With 0 they cannot be destroyed; otherwise they come back.")

    def chassis(self, robot: Chassis) -> Chassis:
        return robot.changed(health=self.health)


AnyEnemy = Dummy | Rover | Turret | Hunter | Brawler | Player | Squad
ENEMY_KINDS: dict[str, type[Enemy]] = {kind.model_fields["kind"].default: kind for kind in get_args(AnyEnemy)}
