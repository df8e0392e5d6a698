"""Movement and collisions, by pymunk. The body array is the truth: it is written before each step and read after.

A kernel steps the space, so that many ticks can pass without Python, and hands it the pairs of shapes to collide. For
that, this module uses private parts of pymunk: the addresses of its C functions, and the layout of a body and a space
in memory. `tests/sim/test_broad_phase.py` checks them.
"""

import math
from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pymunk
from pymunk._chipmunk_cffi import ffi, lib

from game.sim.broad_phase import BroadPhase, find_pairs, new_broad_phase
from game.sim.definition import Point
from game.sim.geometry import is_clear, ray_to_barrier, set_barrier
from game.sim.jit import c_callback, kernel, stage
from game.sim.native import call_procedure, floats_at, ints_at
from game.sim.pieces import Capsule
from game.sim.state import KNOCKBACK_SPEED, TICK, Ints, Mask, Records, Scene

CRATE_ROUNDING = 2.0
_DEEPEST_OVERLAP = 0.85
"""The deepest overlap, as a share of two bodies' summed radii. Past 1, pymunk pushes them through each other."""

# Where Chipmunk's `struct cpBody` has these fields, in 8-byte words. The bias velocity undoes overlaps.
_X, _Y, _VX, _VY, _FORCE_X, _FORCE_Y, _ANGLE = range(8, 15)
_BIAS_VX, _BIAS_VY = 24, 25
_SPATIAL_INDEX = 18  # `dynamicShapes` in `struct cpSpace`
_EACH, _REINDEX_QUERY = 2, 8  # in `struct cpSpatialIndexClass`. A step calls no other method of an index.

# The words of our spatial index. After its header come the addresses of some shapes, and then those of the pairs.
_CLASS, _SHAPES_END, _PAIRS_END, _HEADER_END = range(4)


class _Engine(NamedTuple):
    """The addresses of a space, of the C functions that work on it, and of what it holds."""

    space: int
    step: int
    add_body: int
    remove_body: int
    bodies: Ints
    shapes: Ints
    """Those of the bodies, and then those of the walls."""
    spatial_index: Ints


class Physics:
    """A pymunk space for one arrangement of a field. When bodies or walls come or go, build a new one."""

    def __init__(self, scene: Scene, capsules: Sequence[Capsule], copy_of: Ints, size: Point) -> None:
        self._space = space = pymunk.Space()
        space.solver_mode = pymunk.SolverMode.BASELINE  # the others depend on the processor
        space.iterations = 3
        space.collision_bias = 0.5 ** (1 / TICK)  # half of an overlap is undone each tick
        space.collision_persistence = 1
        # Nothing coasts. Motors push with the force that gives the wanted speed in one step, and contacts hold it back.
        space.damping = 0
        is_crate = np.arange(len(scene.bodies)) >= len(scene.arms)
        shapes = [(_crate if crate else _unit)(state) for state, crate in zip(scene.bodies, is_crate, strict=True)]
        bodies = [shape.body for shape in shapes if shape.body]
        shapes += [_wall(space, capsule) for capsule in capsules]
        space.add(*bodies, *shapes)

        radii, solid = scene.bodies["radius"] * np.where(is_crate, math.sqrt(2), 1), scene.bodies["solid"] | is_crate
        phase = new_broad_phase(radii, solid, copy_of, size[0], len(capsules))
        phase.proxies["alive"] = True
        self._index_class = np.zeros(_REINDEX_QUERY + 1, np.int64)
        self._index_class[[_EACH, _REINDEX_QUERY]] = c_callback(_each_shape).address, c_callback(_each_pair).address
        index = np.empty(_HEADER_END + len(bodies) + phase.pairs.size, np.int64)
        index[_CLASS] = self._index_class.ctypes.data
        functions = (ffi.addressof(lib, name) for name in ("cpSpaceStep", "cpSpaceAddBody", "cpSpaceRemoveBody"))
        held = [_address_of(body._body) for body in bodies], [_address_of(shape._shape) for shape in shapes]
        engine = _Engine._make((*map(_address_of, (space._space, *functions)), *map(np.array, held), index))
        self.step = _step.bind(scene, phase, engine, _substeps_for(scene, solid), float(size[0]), float(size[1]))
        _outline_crates(scene)


def _address_of(pointer: Any) -> int:
    return int(ffi.cast("intptr_t", pointer))


def _substeps_for(scene: Scene, is_solid: Mask) -> int:
    """Return how many steps a tick needs, so that no two bodies that collide can pass through each other in one."""
    bodies, arms = scene.bodies, scene.arms
    knockback = KNOCKBACK_SPEED * (arms["touch_damage"] + arms["ram_damage"]).any()
    speeds = np.maximum(bodies["speed"], knockback * (bodies["speed"] > 0))
    builds = set(zip(speeds.tolist(), bodies["radius"].tolist(), is_solid.tolist(), strict=True))
    overlaps = (
        (speed + other_speed) * TICK / (radius + other_radius)
        for (speed, radius, solid), (other_speed, other_radius, _) in product(builds, builds)
        if solid
    )
    return max(math.ceil(max(overlaps, default=0) / _DEEPEST_OVERLAP), 1)


def _unit(state: np.void) -> pymunk.Shape:
    return pymunk.Circle(_body(state, math.inf), float(state["radius"]))


def _crate(state: np.void) -> pymunk.Shape:
    side = 2 * (float(state["radius"]) - CRATE_ROUNDING)
    body = _body(state, pymunk.moment_for_box(float(state["mass"]), (side, side)))
    body.angle = float(state["heading"])
    return pymunk.Poly.create_box(body, (side, side), CRATE_ROUNDING)


def _body(state: np.void, moment: float) -> pymunk.Body:
    body = pymunk.Body(float(state["mass"]), moment)
    body.position = float(state["x"]), float(state["y"])
    return body


def _wall(space: pymunk.Space, capsule: Capsule) -> pymunk.Shape:
    start, end, radius = capsule[:2], capsule[2:4], capsule[4]
    if math.dist(start, end) < 1e-6:
        return pymunk.Circle(space.static_body, radius, start)
    return pymunk.Segment(space.static_body, start, end, radius)


@stage
def _step(scene: Scene, phase: BroadPhase, engine: _Engine, substeps: int, width: float, height: float) -> None:
    seconds, walls = TICK / substeps, scene.barriers[: len(engine.shapes) - len(engine.bodies)]
    space = ints_at(engine.space)
    for _ in range(substeps):
        _write_bodies(scene.bodies, phase.proxies, engine, seconds)
        _write_index(phase, find_pairs(phase, scene.bodies, walls), engine)
        # Ours stands in for the step only. pymunk needs its own index to free the shapes.
        own_index, space[_SPATIAL_INDEX] = space[_SPATIAL_INDEX], engine.spatial_index.ctypes.data
        call_procedure(engine.step, (engine.space, seconds))
        space[_SPATIAL_INDEX] = own_index
        _read_bodies(scene, phase.proxies, engine, walls, width, height)
        _outline_crates(scene)


@kernel
def _write_bodies(bodies: Records, proxies: Records, engine: _Engine, seconds: float) -> None:
    for index, body in enumerate(bodies):
        proxy, address = proxies[index], engine.bodies[index]
        if body["alive"] != proxy["alive"]:  # pymunk would spend time on the dead too
            call_procedure(engine.add_body if body["alive"] else engine.remove_body, (engine.space, address))
            proxy["alive"] = body["alive"]
        if not body["alive"]:
            continue
        twin, push = floats_at(address), body["mass"] / seconds
        twin[_X], twin[_Y] = body["x"], body["y"]
        # pymunk moves a body at the velocity that it solved a step ago. One that nothing held back need not wait.
        twin[_VX], twin[_VY] = (body["vx"], body["vy"]) if body["held"] else (body["want_vx"], body["want_vy"])
        twin[_FORCE_X], twin[_FORCE_Y] = push * body["want_vx"], push * body["want_vy"]
        if body["was_put"]:  # it is no longer owed a push out of an overlap
            twin[_BIAS_VX], twin[_BIAS_VY], body["was_put"] = 0.0, 0.0, False
        proxy["x"] = twin[_X] + (twin[_VX] + twin[_BIAS_VX]) * seconds
        proxy["y"] = twin[_Y] + (twin[_VY] + twin[_BIAS_VY]) * seconds


@kernel
def _write_index(phase: BroadPhase, pairs: int, engine: _Engine) -> None:
    index, end = engine.spatial_index, _HEADER_END
    for body, proxy in enumerate(phase.proxies):
        index[end], end = engine.shapes[body], end + proxy["is_paired"]
    index[_SHAPES_END], index[_PAIRS_END] = end, end + 2 * pairs
    for pair in range(pairs):
        index[end + 2 * pair] = engine.shapes[phase.pairs[pair, 0]]
        index[end + 2 * pair + 1] = engine.shapes[phase.pairs[pair, 1]]


def _each_shape(address: int, update: int, data: int) -> None:
    """pymunk calls this to have shapes follow their bodies."""
    index = ints_at(address)
    for place in range(_HEADER_END, index[_SHAPES_END]):
        call_procedure(update, (index[place], data))


def _each_pair(address: int, collide: int, data: int) -> None:
    """pymunk calls this to be given the pairs."""
    index = ints_at(address)
    for place in range(index[_SHAPES_END], index[_PAIRS_END], 2):
        call_procedure(collide, (index[place], index[place + 1], 0, data))


@kernel
def _read_bodies(scene: Scene, proxies: Records, engine: _Engine, walls: Records, width: float, height: float) -> None:
    for index, body in enumerate(scene.bodies):
        if not body["alive"]:
            continue
        twin, share = floats_at(engine.bodies[index]), 1.0
        if proxies[index]["may_meet_walls"]:
            share = _share_short_of_walls(walls, body["x"], body["y"], twin[_X], twin[_Y])
        # What starts on the border is free to leave it, as any wall, but only inward.
        body["x"] = min(max(body["x"] + (twin[_X] - body["x"]) * share, 0.0), width)
        body["y"] = min(max(body["y"] + (twin[_Y] - body["y"]) * share, 0.0), height)
        body["vx"], body["vy"] = twin[_VX], twin[_VY]
        shortfall = abs(body["vx"] - body["want_vx"]) + abs(body["vy"] - body["want_vy"])
        body["held"] = shortfall >= 1e-6
        is_slowed_car = body["grip"] > 0 and shortfall > 0.01
        body["scraping"] = is_slowed_car and not is_clear(walls, body["x"], body["y"], body["radius"] + 1)
        if index >= len(scene.arms):
            body["heading"] = twin[_ANGLE]


@kernel
def _share_short_of_walls(barriers: Records, x: float, y: float, to_x: float, to_y: float) -> float:
    """Return the share of a move that keeps a body's centre out of every wall.

    A crush can overpower pymunk's solver; this is why nothing tunnels even then. A body that a wall was built on
    is free to leave it.
    """
    distance = math.sqrt((to_x - x) ** 2 + (to_y - y) ** 2)
    if distance == 0:
        return 1.0
    ray_x, ray_y, allowed = (to_x - x) / distance, (to_y - y) / distance, distance
    for barrier in barriers:
        across = (y - barrier["y"]) * barrier["along_x"] - (x - barrier["x"]) * barrier["along_y"]
        if abs(across) < barrier["radius"] + distance + 1:
            hit = ray_to_barrier(barrier, x, y, ray_x, ray_y)
            if hit > 0:
                allowed = min(allowed, max(hit - 0.5, 0.0))
    return allowed / distance


@kernel
def _outline_crates(scene: Scene) -> None:
    """Give each crate's sides to the barriers, so that rays and shots meet it where it now is."""
    crates = scene.bodies[len(scene.arms) :]
    sides = scene.barriers[len(scene.barriers) - 4 * len(crates) :]
    for index, crate in enumerate(crates):
        to_corner = (crate["radius"] - CRATE_ROUNDING) * math.sqrt(2)
        angle = crate["heading"] + math.pi / 4
        dx, dy = to_corner * math.cos(angle), to_corner * math.sin(angle)
        for side in sides[4 * index : 4 * index + 4]:
            set_barrier(side, crate["x"] + dx, crate["y"] + dy, crate["x"] - dy, crate["y"] + dx, CRATE_ROUNDING)
            dx, dy = -dy, dx
