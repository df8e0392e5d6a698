"""Movement and collisions, by pymunk. The body array is the truth: it is written before each step and read after.

A kernel steps the space, so that many ticks can pass without Python. For that, this module uses private parts of
pymunk: the addresses of its C functions, and the layout of a body in memory. `tests/sim/test_physics.py` checks both.
"""

import math
from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pymunk
from pymunk._chipmunk_cffi import ffi, lib

from game.sim.definition import Point
from game.sim.geometry import is_clear, ray_to_barrier, set_barrier
from game.sim.jit import kernel, stage
from game.sim.native import call_procedure, floats_at
from game.sim.pieces import Capsule
from game.sim.state import KNOCKBACK_SPEED, TICK, Ints, Records, Scene, record

CRATE_ROUNDING = 2.0
_GAP_BETWEEN_COPIES = 200.0
_DEEPEST_OVERLAP = 0.85
"""The deepest overlap, as a share of two bodies' summed radii. Past 1, pymunk pushes them through each other."""
_UNSEEN_BY_ROBOTS = pymunk.ShapeFilter(group=1)
_CELL_IN_RADII, _CELLS_PER_BODY = 5, 8

# Where Chipmunk's `struct cpBody` has these fields, in 8-byte words. The bias velocity undoes overlaps.
_X, _Y, _VX, _VY, _FORCE_X, _FORCE_Y, _ANGLE = range(8, 15)
_BIAS_VX, _BIAS_VY = 24, 25

_TWIN = record("offset", ints="body shape", flags="has_body has_shape")
"""A body in pymunk: the offset of its copy of the field, two addresses, and whether the space holds each of them."""


class _Engine(NamedTuple):
    """The addresses of a space and of the C functions that work on it."""

    space: int
    step: int
    add_body: int
    remove_body: int
    add_shape: int
    remove_shape: int


class Physics:
    """A pymunk space for one arrangement of a field. When bodies or walls come or go, build a new one.

    The rest of the game has all copies of the field in the same place. Here they lie in a row, so they never touch.
    """

    def __init__(self, scene: Scene, capsules: Sequence[Capsule], copy_of: Ints, size: Point) -> None:
        self._space = space = pymunk.Space()
        space.solver_mode = pymunk.SolverMode.BASELINE  # the others depend on the processor
        space.iterations = 3
        space.collision_bias = 0.5 ** (1 / TICK)  # half of an overlap is undone each tick
        space.collision_persistence = 1
        # Nothing coasts. Motors push with the force that gives the wanted speed in one step, and contacts hold it back.
        space.damping = 0
        twins = np.zeros(len(scene.bodies), _TWIN)
        twins["offset"], twins["has_body"], twins["has_shape"] = copy_of * (size[0] + _GAP_BETWEEN_COPIES), True, True
        for row, (state, twin) in enumerate(zip(scene.bodies, twins, strict=True)):
            body, shape = _unit(state) if row < len(scene.arms) else _crate(state)
            body.position = float(state["x"] + twin["offset"]), float(state["y"])
            if row < len(scene.arms) and not state["solid"]:
                shape.filter = _UNSEEN_BY_ROBOTS
            space.add(body, shape)
            twin["body"], twin["shape"] = _address_of(body._body), _address_of(shape._shape)
        for offset, (x, y, to_x, to_y, radius) in product(np.unique(twins["offset"]).tolist(), capsules):
            start, end = (x + offset, y), (to_x + offset, to_y)
            if math.dist(start, end) < 1e-6:
                space.add(pymunk.Circle(space.static_body, radius, start))
            else:
                space.add(pymunk.Segment(space.static_body, start, end, radius))
        if any(solid := scene.bodies["solid"]):
            _tune_broad_phase(space, float(np.median(scene.bodies["radius"][solid])))
        names = "Step", "AddBody", "RemoveBody", "AddShape", "RemoveShape"
        functions = (ffi.addressof(lib, f"cpSpace{name}") for name in names)
        engine = _Engine(*map(_address_of, (space._space, *functions)))
        self.step = _step.bind(scene, twins, engine, _substeps_for(scene), float(size[0]), float(size[1]))
        _outline_crates(scene)


def _tune_broad_phase(space: pymunk.Space, radius: float) -> None:
    """Use a spatial hash, which suits a crowd of equal bodies, unless the walls would fill too many of its cells."""
    cell, table_size = _CELL_IN_RADII * radius, _CELLS_PER_BODY * len(space.bodies)
    boxes = (shape.bb for shape in space.static_body.shapes)
    if sum(((box.right - box.left) / cell + 1) * ((box.top - box.bottom) / cell + 1) for box in boxes) < 2 * table_size:
        space.use_spatial_hash(cell, table_size)


def _address_of(pointer: Any) -> int:
    return int(ffi.cast("intptr_t", pointer))


def _substeps_for(scene: Scene) -> int:
    """Return how many steps a tick needs, so that no two bodies that collide can pass through each other in one."""
    bodies, arms = scene.bodies, scene.arms
    knockback = KNOCKBACK_SPEED * (arms["touch_damage"] + arms["ram_damage"]).any()
    speeds = np.maximum(bodies["speed"], knockback * (bodies["speed"] > 0))
    is_solid = bodies["solid"] | (np.arange(len(bodies)) >= len(arms))
    builds = set(zip(speeds.tolist(), bodies["radius"].tolist(), is_solid.tolist(), strict=True))
    overlaps = (
        (speed + other_speed) * TICK / (radius + other_radius)
        for (speed, radius, solid), (other_speed, other_radius, _) in product(builds, builds)
        if solid
    )
    return max(math.ceil(max(overlaps, default=0) / _DEEPEST_OVERLAP), 1)


def _unit(state: np.void) -> tuple[pymunk.Body, pymunk.Shape]:
    body = pymunk.Body(float(state["mass"]), math.inf)
    return body, pymunk.Circle(body, float(state["radius"]))


def _crate(state: np.void) -> tuple[pymunk.Body, pymunk.Shape]:
    mass, side = float(state["mass"]), 2 * (float(state["radius"]) - CRATE_ROUNDING)
    body = pymunk.Body(mass, pymunk.moment_for_box(mass, (side, side)))
    body.angle = float(state["heading"])
    return body, pymunk.Poly.create_box(body, (side, side), CRATE_ROUNDING)


@stage
def _step(scene: Scene, twins: Records, engine: _Engine, substeps: int, width: float, height: float) -> None:
    seconds = TICK / substeps
    for _ in range(substeps):
        _write_bodies(scene.bodies, twins, seconds)
        _choose_members(scene, twins, engine, seconds)
        call_procedure(engine.step, (engine.space, seconds))
        _read_bodies(scene, twins, width, height)
        _outline_crates(scene)


@kernel
def _write_bodies(bodies: Records, twins: Records, seconds: float) -> None:
    for index, body in enumerate(bodies):
        if not body["alive"]:
            continue
        twin, push = floats_at(twins[index]["body"]), body["mass"] / seconds
        twin[_X], twin[_Y] = body["x"] + twins[index]["offset"], body["y"]
        # pymunk moves a body at the velocity that it solved a step ago. One that nothing held back need not wait.
        twin[_VX], twin[_VY] = (body["vx"], body["vy"]) if body["held"] else (body["want_vx"], body["want_vy"])
        twin[_FORCE_X], twin[_FORCE_Y] = push * body["want_vx"], push * body["want_vy"]
        if body["was_put"]:  # it is no longer owed a push out of an overlap
            twin[_BIAS_VX], twin[_BIAS_VY], body["was_put"] = 0.0, 0.0, False


@kernel
def _choose_members(scene: Scene, twins: Records, engine: _Engine, seconds: float) -> None:
    """Keep in the space only the living bodies, and the shapes that can touch something. pymunk pays for each."""
    any_solid = False
    for body in scene.bodies[: len(scene.arms)]:
        any_solid |= body["solid"]
    for index, body in enumerate(scene.bodies):
        twin, can_touch = twins[index], body["alive"]
        if can_touch and not any_solid and index < len(scene.arms):
            # A shape leaves further from a barrier than it enters, so that it does not come and go in every step.
            stride = max(body["speed"], KNOCKBACK_SPEED) * seconds * (6 if twin["has_shape"] else 4)
            can_touch = not is_clear(scene.barriers, body["x"], body["y"], body["radius"] + stride)
        if body["alive"] and not twin["has_body"]:
            call_procedure(engine.add_body, (engine.space, twin["body"]))
        if can_touch != twin["has_shape"]:
            call_procedure(engine.add_shape if can_touch else engine.remove_shape, (engine.space, twin["shape"]))
        if twin["has_body"] and not body["alive"]:
            call_procedure(engine.remove_body, (engine.space, twin["body"]))
        twin["has_body"], twin["has_shape"] = body["alive"], can_touch


@kernel
def _read_bodies(scene: Scene, twins: Records, width: float, height: float) -> None:
    crates = len(scene.bodies) - len(scene.arms)
    fixed = scene.barriers[: len(scene.barriers) - 4 * crates]
    for index, body in enumerate(scene.bodies):
        if not body["alive"]:
            continue
        twin = floats_at(twins[index]["body"])
        to_x, to_y = twin[_X] - twins[index]["offset"], twin[_Y]
        share = _share_short_of_walls(fixed, body["x"], body["y"], to_x, to_y) if twins[index]["has_shape"] else 1.0
        # What starts on the border is free to leave it, as any wall, but only inward.
        body["x"] = min(max(body["x"] + (to_x - body["x"]) * share, 0.0), width)
        body["y"] = min(max(body["y"] + (to_y - body["y"]) * share, 0.0), height)
        body["vx"], body["vy"] = twin[_VX], twin[_VY]
        shortfall = abs(body["vx"] - body["want_vx"]) + abs(body["vy"] - body["want_vy"])
        body["held"] = shortfall >= 1e-6
        is_slowed_car = body["grip"] > 0 and shortfall > 0.01
        body["scraping"] = is_slowed_car and not is_clear(fixed, body["x"], body["y"], body["radius"] + 1)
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
