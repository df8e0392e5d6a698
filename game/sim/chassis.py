"""What a unit is built like, and how its controls move it."""

import math
from typing import Any, Literal

from pydantic import Field

from game.sim.definition import Definition, setting
from game.sim.jit import kernel, stage
from game.sim.state import DRIVE, TICK, TURN, Floats, Records, to_ticks


class Gun(Definition):
    range: float = setting(200.0, 0, 2000, "How far a shot flies.")
    cooldown: float = setting(0.5, 0.03, 10, "Seconds between shots.")
    cone: float = setting(30.0, 1, 170, "The angle, in degrees, within which the gun aims by itself.")
    damage: float = setting(2.0, 0, 1000, "Hit points taken by a shot at point-blank range.")
    falloff: float = setting(0.5, 0, 1, "The share of the damage that is lost at full range.")
    automatic: bool = Field(False, description="Whether it fires by itself whenever it has a target.")
    aim: Literal["straightest", "nearest"] = Field("straightest", description="Which enemy in the cone it picks.")
    chance_near: float = setting(1.0, 0, 1, "The chance that an aimed shot hits at point-blank range.")
    chance_far: float = setting(1.0, 0, 1, "The chance at `far`. Its square root changes evenly with distance.")
    far: float = setting(200.0, 1, 6000, "The distance at which `chance_far` holds.")


class Chassis(Definition):
    radius: float = setting(5.0, 2, 30, "From the centre of the body to its edge.")
    mass: float = setting(1.0, 0.1, 1e9, "How hard it is to push.")
    speed: float = setting(90.0, 0, 300, "Top speed, in units a second.")
    reverse: float = setting(0.6, 0, 1, "Top speed backward, as a share of that forward.")
    turn_rate: float = setting(340.0, 0, 1080, "Degrees a second.")
    health: float = setting(20.0, 0, 10_000, "Hit points. With 0 it cannot be destroyed.")
    solid: bool = Field(True, description="Whether robots collide with each other. Walls always stop them.")
    gun: Gun = Gun()

    def build(self, bodies: Records, arms: Records) -> None:
        bodies["radius"], bodies["mass"], bodies["turn_rate"] = self.radius, self.mass, math.radians(self.turn_rate)
        bodies["speed"], bodies["reverse_speed"] = self.speed, self.speed * self.reverse
        arms["full_health"] = self.health or math.inf
        arms["range"], arms["damage"], arms["falloff"] = self.gun.range, self.gun.damage, self.gun.falloff
        arms["cooldown"], arms["cone_cos"] = to_ticks(self.gun.cooldown), math.cos(math.radians(self.gun.cone / 2))
        arms["automatic"], arms["aims_at_nearest"] = self.gun.automatic, self.gun.aim == "nearest"
        near, far = math.sqrt(self.gun.chance_near), math.sqrt(self.gun.chance_far)
        arms["root_chance"], arms["root_chance_slope"] = near, (far - near) / self.gun.far
        bodies["solid"] = self.solid


@kernel
def face(body: Any, heading: float) -> None:
    body["heading"], body["ahead_x"], body["ahead_y"] = heading, math.cos(heading), math.sin(heading)


@kernel
def put(bodies: Records, row: int, x: float, y: float, heading: float) -> None:
    """Set a body down at rest, as if it had always been there."""
    body = bodies[row]
    face(body, heading)
    body["x"], body["y"], body["vx"], body["vy"] = x, y, 0.0, 0.0
    body["last_x"], body["last_y"], body["last_heading"] = x, y, heading
    body["alive"] = True


@stage
def act(bodies: Records, controls: Floats) -> None:
    for body in bodies:
        body["last_x"], body["last_y"], body["last_heading"] = body["x"], body["y"], body["heading"]
    for unit in range(len(controls)):
        body, drive = bodies[unit], controls[unit, DRIVE]
        speed = 0.0
        if body["alive"]:
            heading = body["heading"] + controls[unit, TURN] * body["turn_rate"] * TICK
            face(body, heading - math.tau * round(heading / math.tau))
            speed = drive * (body["speed"] if drive > 0 else body["reverse_speed"])
        body["want_vx"], body["want_vy"] = speed * body["ahead_x"], speed * body["ahead_y"]


@kernel
def herd(bodies: Records, centre_x: float, centre_y: float, radius: float) -> None:
    """Drag whatever is outside a circle toward its centre, faster than it can drive away."""
    for body in bodies:
        dx, dy = centre_x - body["x"], centre_y - body["y"]
        distance = math.sqrt(dx**2 + dy**2)
        if body["alive"] and distance > radius:
            pull = 1.6 * body["speed"] * min((distance - radius) / 10, 1.0) / distance
            body["want_vx"] += dx * pull
            body["want_vy"] += dy * pull
