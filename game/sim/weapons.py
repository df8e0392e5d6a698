"""Shots. They land at once, and all shots of a tick are fired before anyone falls, so no side shoots first."""

import math

from game.sim.events import Event, EventLog, report
from game.sim.geometry import clear_share
from game.sim.jit import kernel, stage
from game.sim.state import FIRE, NOBODY, Floats, Scene

_MISS, _HIT = int(Event.MISS), int(Event.HIT)


@stage
def fire(scene: Scene, controls: Floats, luck: Floats, log: EventLog, tick: int) -> int:
    """Fire every gun that is triggered and ready. Returns how many units that leaves without health.

    `luck` is a random number from 0 to 1 for each unit.
    """
    for arms in scene.arms:
        arms["dealt"] = arms["taken"] = 0.0
        arms["reloading"] = max(arms["reloading"] - 1, 0)
    destroyed = 0
    for unit, arms in enumerate(scene.arms):
        # With no enemy on the field, guns stay on safety.
        armed = scene.bodies[unit]["alive"] and arms["range"] > 0 and scene.sights[unit]["enemy"] != NOBODY
        triggered = scene.sights[unit]["aim"] != NOBODY if arms["automatic"] else controls[unit, FIRE] > 0
        if armed and triggered and arms["reloading"] == 0:
            arms["reloading"] = arms["cooldown"]
            arms["shots"] += 1
            destroyed += _shoot(scene, unit, luck[unit], log, tick)
    return destroyed


@kernel
def _shoot(scene: Scene, unit: int, luck: float, log: EventLog, tick: int) -> bool:
    body, arms, aim = scene.bodies[unit], scene.arms[unit], scene.sights[unit]["aim"]
    x, y = body["x"], body["y"]
    if aim == NOBODY:
        to_x, to_y = x + body["ahead_x"] * arms["range"], y + body["ahead_y"] * arms["range"]
    else:
        to_x, to_y = scene.bodies[aim]["x"], scene.bodies[aim]["y"]
    clear = clear_share(scene.barriers, x, y, to_x, to_y)
    distance = math.sqrt((to_x - x) ** 2 + (to_y - y) ** 2)
    chance = max(arms["root_chance"] + arms["root_chance_slope"] * distance, 0.0) ** 2
    hit = aim != NOBODY and clear == 1 and luck < chance
    report(log, tick, _HIT if hit else _MISS, unit, aim, x, y, x + (to_x - x) * clear, y + (to_y - y) * clear)
    if not hit:
        return False
    victim = scene.arms[aim]
    share_of_range = min(distance / arms["range"], 1.0)
    damage = min(arms["damage"] * (1 - arms["falloff"] * share_of_range), victim["health"])
    victim["health"] -= damage
    victim["taken"] += damage
    arms["dealt"] += damage
    arms["total_dealt"] += damage
    arms["hits"] += 1
    killed = bool(damage > 0 and victim["health"] == 0)
    if killed:
        arms["kills"] += 1
        victim["killer"] = unit
    return killed
