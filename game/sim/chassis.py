"""What a unit is built like, and how its controls move it."""

import math
from typing import Any, Literal

import numpy as np
from pydantic import Field, field_validator

from game.sim.definition import Definition, setting
from game.sim.geometry import direction_of, in_frame
from game.sim.jit import kernel, stage
from game.sim.state import DRIVE, STUN_TICKS, TICK, TURN, Floats, Records, Scene, to_ticks

_WALL_FRICTION_FACTOR = 0.85
"""The share of its speed that a car keeps in a tick against a wall. Otherwise walls would be the fastest line."""
_FULL_STEERING_SPEED = 40.0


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
    pierces: bool = Field(False, description="Whether its shots go through armour.")
    blast: float = setting(0.0, 0, 200, "Above 0, it lobs shells, which hurt all enemies this near to where they land.")
    flight: float = setting(1.5, 0.1, 10, "Seconds that a shell is in the air. The gun waits for it to land.")
    min_range: float = setting(0.0, 0, 2000, "It cannot aim at an enemy that is nearer than this.")


class Ram(Definition):
    offset: float = setting(10.0, -60, 60, "How far ahead of the body's centre it sits. Below 0, it is behind.")
    radius: float = setting(4.0, 1, 30, "From the centre of the ram to its edge.")
    damage: float = setting(10.0, 0, 200, "Hit points that it takes from an enemy, which is knocked back.")


class Wheels(Definition):
    """A body on wheels has momentum, steers only while it rolls, and slides when it turns too hard."""

    pickup: float = setting(0.8, 0.1, 5, "The share of the speed that it lacks, which it gains in a second.")
    grip: float = setting(320.0, 50, 2000, "The hardest that it can corner or brake, in units a second a second.")


class Chassis(Definition):
    radius: float = setting(5.0, 2, 30, "From the centre of the body to its edge.")
    mass: float = setting(1.0, 0.1, 1e9, "How hard it is to push.")
    speed: float = setting(90.0, 0, 300, "Top speed, in units a second.")
    reverse: float = setting(0.6, 0, 1, "Top speed backward, as a share of that forward.")
    turn_rate: float = setting(340.0, 0, 1080, "Degrees a second.")
    health: float = setting(20.0, 0, 10_000, "Hit points. With 0 it cannot be destroyed.")
    armour: float = setting(0.0, 0, 1, "The share of a shot's damage that it stops from the front.", "%")
    solid: bool = Field(True, description="Whether robots collide with each other. Walls always stop them.")
    gun: Gun = Gun()
    touch_damage: float = setting(0.0, 0, 200, "Hit points taken from an enemy that it touches, which is knocked back.")
    ram: Ram | None = None
    wheels: Wheels | None = None

    @field_validator("gun", mode="before")
    @classmethod
    def _check_gun(cls, gun: object) -> object:
        if gun is None or gun in ("none", "no", "false", "off"):
            raise ValueError("cannot be left out in this way; for no gun, write 'gun: {range: 0}'")
        return gun

    @property
    def max_damage_per_second(self) -> float:
        """An upper bound on damage. A victim is immune while it is knocked back."""
        by_gun = self.gun.damage / to_ticks(self.gun.cooldown) if self.gun.range else 0
        by_blows = max(self.touch_damage, self.ram.damage if self.ram else 0) / STUN_TICKS
        return (by_gun + by_blows) / TICK

    def build(self, bodies: Records, arms: Records) -> None:
        bodies["radius"], bodies["mass"], bodies["turn_rate"] = self.radius, self.mass, math.radians(self.turn_rate)
        bodies["speed"], bodies["reverse_speed"] = self.speed, self.speed * self.reverse
        arms["full_health"] = self.health or math.inf
        arms["range"], arms["damage"], arms["falloff"] = self.gun.range, self.gun.damage, self.gun.falloff
        arms["cooldown"], arms["cone_cos"] = to_ticks(self.gun.cooldown), math.cos(math.radians(self.gun.cone / 2))
        arms["automatic"], arms["aims_at_nearest"] = self.gun.automatic, self.gun.aim == "nearest"
        near, far = math.sqrt(self.gun.chance_near), math.sqrt(self.gun.chance_far)
        arms["root_chance"], arms["root_chance_slope"] = near, (far - near) / self.gun.far
        arms["armour"], arms["pierces"], arms["min_range"] = self.armour, self.gun.pierces, self.gun.min_range
        arms["blast"], arms["shell_flight"] = self.gun.blast, to_ticks(self.gun.flight)
        bodies["solid"], arms["touch_damage"] = self.solid, self.touch_damage
        bodies["grip"], bodies["pickup"] = (self.wheels.grip, self.wheels.pickup) if self.wheels else (0, 0)
        ram = self.ram or Ram(damage=0)
        arms["ram_offset"], arms["ram_radius"], arms["ram_damage"] = ram.offset, ram.radius, ram.damage


@kernel
def face(body: Any, heading: float) -> None:
    body["heading"], (body["ahead_x"], body["ahead_y"]) = heading, direction_of(heading)


@kernel
def put(bodies: Records, row: int, x: float, y: float, heading: float) -> None:
    """Set a body down at rest, as if it had always been there."""
    body = bodies[row]
    face(body, heading)
    body["x"], body["y"], body["vx"], body["vy"] = x, y, 0.0, 0.0
    body["last_x"], body["last_y"], body["last_heading"] = x, y, heading
    body["want_vx"], body["want_vy"] = 0.0, 0.0
    body["alive"], body["was_put"], body["stunned"], body["age"] = True, True, 0, 0
    body["scraping"] = body["held"] = body["slips_through"] = False


@stage
def start_life(scene: Scene, unit: int, x: float, y: float, heading: float) -> None:
    put(scene.bodies, unit, x, y, heading)
    arms = scene.arms[unit]
    arms["health"], arms["reloading"], arms["taken"], arms["dealt"] = arms["full_health"], 0, 0.0, 0.0
    arms["shell_lands_in"], arms["signalling"] = 0, False


@kernel
def _drive_on_wheels(body: Any, throttle: float, steering: float) -> None:
    kept = _WALL_FRICTION_FACTOR if body["scraping"] else 1.0
    vx, vy = kept * body["vx"], kept * body["vy"]
    forward, _ = in_frame(vx, vy, body["ahead_x"], body["ahead_y"])
    authority = min(max(forward / _FULL_STEERING_SPEED, -1.0), 1.0)
    heading = body["heading"] + steering * body["turn_rate"] * TICK * authority
    face(body, heading - math.tau * np.rint(heading / math.tau))
    forward, left = in_frame(vx, vy, body["ahead_x"], body["ahead_y"])
    hold = body["grip"] * TICK
    if throttle * forward < 0:
        forward += math.copysign(min(abs(forward) + 0.01, 0.7 * hold * abs(throttle)), throttle)
    else:
        top = body["speed"] if throttle > 0 else body["reverse_speed"]
        forward += (throttle * top - forward) * body["pickup"] * TICK
    left -= min(max(left, -hold), hold)
    body["want_vx"] = forward * body["ahead_x"] - left * body["ahead_y"]
    body["want_vy"] = forward * body["ahead_y"] + left * body["ahead_x"]


@stage
def act(bodies: Records, controls: Floats) -> None:
    for body in bodies:
        body["last_x"], body["last_y"], body["last_heading"] = body["x"], body["y"], body["heading"]
    for unit in range(len(controls)):
        body, drive = bodies[unit], controls[unit, DRIVE]
        body["age"] += 1
        if body["stunned"] > 0:
            body["stunned"] -= 1
            body["want_vx"], body["want_vy"] = body["slide_vx"], body["slide_vy"]
            continue
        if body["grip"] > 0 and body["alive"]:
            _drive_on_wheels(body, drive, controls[unit, TURN])
            continue
        speed = 0.0
        if body["alive"]:
            heading = body["heading"] + controls[unit, TURN] * body["turn_rate"] * TICK
            face(body, heading - math.tau * np.rint(heading / math.tau))
            speed = drive * (body["speed"] if drive > 0 else body["reverse_speed"])
        body["want_vx"], body["want_vy"] = speed * body["ahead_x"], speed * body["ahead_y"]


@stage
def split_outputs(outputs: Floats, controls: Floats, arms: Records) -> None:
    """Take the controls and the signal from the outputs of brains that have one."""
    for unit in range(len(outputs)):
        for control in range(controls.shape[1]):
            controls[unit, control] = outputs[unit, control]
        arms[unit]["signalling"] = outputs[unit, controls.shape[1]] > 0
