"""Shots, shells and melee blows. All damage of a tick is dealt before any unit is removed, so no side is first."""

import math

from game.sim.events import Event, EventLog, report
from game.sim.geometry import clear_share, is_in_sight, seen_from
from game.sim.jit import kernel, stage
from game.sim.state import FIRE, KNOCKBACK_SPEED, NOBODY, STUN_TICKS, Floats, Ints, Scene

_MISS, _HIT, _SHELL = int(Event.MISS), int(Event.HIT), int(Event.SHELL)
ARMOUR_ARC_COS = 0.5
"""Armour covers 60 degrees to each side of the heading."""
_BLAST_FALLOFF = 0.5
_JUST_STRUCK = -1
_TOUCHING = 0.5
"""The gap at which bodies touch. Solid ones are held just apart."""


@stage
def fire(scene: Scene, controls: Floats, uniforms: Floats, log: EventLog, clock: Ints) -> None:
    """Fire every gun that is triggered and ready. `uniforms` has a random number from 0 to 1 for each unit."""
    for arms in scene.arms:
        arms["dealt"] = arms["taken"] = arms["absorbed"] = 0.0
        arms["reloading"] = max(arms["reloading"] - 1, 0)
    for unit, arms in enumerate(scene.arms):
        # With no enemy on the field, guns do not fire.
        armed = scene.bodies[unit]["alive"] and arms["range"] > 0 and scene.sights[unit]["enemy"] != NOBODY
        triggered = scene.sights[unit]["aim"] != NOBODY if arms["automatic"] else controls[unit, FIRE] > 0
        if armed and triggered and arms["reloading"] == 0:
            if arms["blast"] > 0:
                _lob(scene, unit, log, clock[0])
            else:
                _shoot(scene, unit, uniforms[unit], log, clock[0])


@stage
def land_shells(scene: Scene) -> None:
    """Bring shells a tick nearer. A blast is strongest in its middle, and neither armour nor cover stops it."""
    for unit, arms in enumerate(scene.arms):
        lands, arms["shell_lands_in"] = arms["shell_lands_in"] == 1, max(arms["shell_lands_in"] - 1, 0)
        hits, sight = arms["hits"], scene.sights[unit]
        for other in range(sight["enemies_start"], sight["enemies_end"] * lands):
            body = scene.bodies[other]
            distance = math.sqrt((body["x"] - arms["shell_x"]) ** 2 + (body["y"] - arms["shell_y"]) ** 2)
            if body["alive"] and distance < arms["blast"]:
                _hurt(scene, unit, other, arms["damage"] * (1 - _BLAST_FALLOFF * distance / arms["blast"]))
        arms["hits"] = min(arms["hits"], hits + 1)


@stage
def has_casualties(scene: Scene) -> bool:
    found = False
    for unit, arms in enumerate(scene.arms):
        found |= scene.bodies[unit]["alive"] & (arms["health"] == 0)
    return found


@kernel
def _lob(scene: Scene, unit: int, log: EventLog, tick: int) -> None:
    """Lob a shell at the place where the target now stands. Without a target, the gun stays loaded."""
    body, arms, aim = scene.bodies[unit], scene.arms[unit], scene.sights[unit]["aim"]
    if aim != NOBODY and arms["shell_lands_in"] == 0:
        arms["shell_x"], arms["shell_y"] = scene.bodies[aim]["x"], scene.bodies[aim]["y"]
        arms["reloading"], arms["shell_lands_in"] = arms["cooldown"], arms["shell_flight"]
        arms["shots"] += 1
        report(log, tick, _SHELL, unit, aim, body["x"], body["y"], arms["shell_x"], arms["shell_y"])


@kernel
def _shoot(scene: Scene, unit: int, uniform: float, log: EventLog, tick: int) -> None:
    body, arms, aim = scene.bodies[unit], scene.arms[unit], scene.sights[unit]["aim"]
    x, y, arms["reloading"] = body["x"], body["y"], arms["cooldown"]
    arms["shots"] += 1
    if aim == NOBODY:
        to_x, to_y = x + body["ahead_x"] * arms["range"], y + body["ahead_y"] * arms["range"]
    else:
        to_x, to_y = scene.bodies[aim]["x"], scene.bodies[aim]["y"]
    clear = clear_share(scene.barriers, x, y, to_x, to_y)
    distance = math.sqrt((to_x - x) ** 2 + (to_y - y) ** 2)
    chance = max(arms["root_chance"] + arms["root_chance_slope"] * distance, 0.0) ** 2
    hit = aim != NOBODY and clear == 1 and uniform < chance
    report(log, tick, _HIT if hit else _MISS, unit, aim, x, y, x + (to_x - x) * clear, y + (to_y - y) * clear)
    if hit:
        damage = arms["damage"] * (1 - arms["falloff"] * min(distance / arms["range"], 1.0))
        arms["absorbed"] = damage * scene.sights[unit]["blocked"]
        meets_armour = seen_from(scene.bodies[aim], x, y)[0] > ARMOUR_ARC_COS * distance and not arms["pierces"]
        _hurt(scene, unit, aim, (damage - arms["absorbed"]) * (1 - scene.arms[aim]["armour"] * meets_armour))


@stage
def strike(scene: Scene, log: EventLog, clock: Ints) -> None:
    """Deal melee damage. Rams hit first, which stuns their victims."""
    tick = clock[0]
    for with_ram in (True, False):
        for unit, arms in enumerate(scene.arms):
            body = scene.bodies[unit]
            if not body["alive"] or body["stunned"] > 0:
                continue
            if with_ram and arms["ram_damage"] > 0:
                x = body["x"] + body["ahead_x"] * arms["ram_offset"]
                y = body["y"] + body["ahead_y"] * arms["ram_offset"]
                _strike_from(scene, unit, x, y, arms["ram_radius"], arms["ram_damage"], log, tick)
            elif not with_ram and arms["touch_damage"] > 0:
                reach, damage = body["radius"] + _TOUCHING, arms["touch_damage"]
                _strike_from(scene, unit, body["x"], body["y"], reach, damage, log, tick)
        for body in scene.bodies:
            if body["stunned"] == _JUST_STRUCK:
                body["stunned"] = STUN_TICKS


@kernel
def _strike_from(
    scene: Scene, unit: int, x: float, y: float, reach: float, damage: float, log: EventLog, tick: int
) -> None:
    body, sight = scene.bodies[unit], scene.sights[unit]
    for other in range(sight["enemies_start"], sight["enemies_end"]):
        victim = scene.bodies[other]
        is_near = (victim["x"] - x) ** 2 + (victim["y"] - y) ** 2 <= (reach + victim["radius"]) ** 2
        is_exposed = is_near and victim["alive"] and victim["stunned"] == 0
        if is_exposed and is_in_sight(scene.barriers, body["x"], body["y"], victim["x"], victim["y"]):
            away = math.atan2(victim["y"] - body["y"], victim["x"] - body["x"])
            speed = KNOCKBACK_SPEED if victim["speed"] > 0 else 0.0
            victim["slide_vx"], victim["slide_vy"] = speed * math.cos(away), speed * math.sin(away)
            victim["stunned"] = _JUST_STRUCK
            scene.arms[unit]["shots"] += 1
            report(log, tick, _HIT, unit, other, body["x"], body["y"], victim["x"], victim["y"])
            _hurt(scene, unit, other, damage)


@kernel
def _hurt(scene: Scene, unit: int, other: int, most: float) -> None:
    arms, victim = scene.arms[unit], scene.arms[other]
    damage = min(most, victim["health"])
    victim["health"] -= damage
    victim["taken"] += damage
    arms["dealt"] += damage
    arms["total_dealt"] += damage
    arms["hits"] += 1
    if damage > 0 and victim["health"] == 0:
        arms["kills"] += 1
        victim["killer"] = unit
