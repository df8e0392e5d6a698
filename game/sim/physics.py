"""Movement and collisions, by pymunk. The body array is the truth: it is written before each step and read after."""

import math
from collections.abc import Sequence
from itertools import product

import numpy as np
import pymunk
from pymunk import batch

from game.sim.definition import Point
from game.sim.geometry import is_clear, ray_to_barrier, set_barrier
from game.sim.jit import kernel, stage
from game.sim.pieces import Capsule
from game.sim.state import KNOCKBACK_SPEED, TICK, Floats, Ints, Records, Scene

CRATE_ROUNDING = 2.0
_GAP_BETWEEN_COPIES = 200.0
_DEEPEST_OVERLAP = 0.85
"""The deepest overlap, as a share of two bodies' summed radii. Past 1, pymunk pushes them through each other."""

# pymunk packs fields in an order of its own, which is the one they are named in here.
_WRITTEN = batch.BodyFields.POSITION | batch.BodyFields.VELOCITY | batch.BodyFields.FORCE
_READ = batch.BodyFields.ANGLE | batch.BodyFields.POSITION | batch.BodyFields.VELOCITY
_WRITTEN_WIDTH, _READ_WIDTH = 6, 5
_SOLID, _GHOST = pymunk.ShapeFilter(), pymunk.ShapeFilter(categories=0, mask=0)
_UNSEEN_BY_ROBOTS = pymunk.ShapeFilter(group=1)


class Physics:
    """A pymunk space for one arrangement of a field. When bodies or walls come or go, build a new one.

    The rest of the game has all copies of the field in the same place. Here they lie in a row, so they never touch.
    """

    def __init__(self, scene: Scene, capsules: Sequence[Capsule], copy_of: Ints, size: Point) -> None:
        self._scene, self._size = scene, size
        pitch = size[0] + _GAP_BETWEEN_COPIES
        self._offsets = copy_of.astype(np.float64) * pitch
        self._substeps = _substeps_for(scene)
        self._space = space = pymunk.Space()
        space.solver_mode = pymunk.SolverMode.BASELINE  # the others depend on the processor
        space.iterations = 3
        space.collision_bias = 0.5 ** (1 / TICK)  # half of an overlap is undone each tick
        # Nothing coasts. Motors push with the force that gives the wanted speed in one step, and contacts hold it back.
        space.damping = 0
        self._shapes = []
        for row, state in enumerate(scene.bodies):
            body, shape = _unit(state) if row < len(scene.arms) else _crate(state)
            body.position = float(state["x"] + self._offsets[row]), float(state["y"])
            if row < len(scene.arms) and not state["solid"]:
                shape.filter = _UNSEEN_BY_ROBOTS
            space.add(body, shape)
            self._shapes.append(shape)
        for offset, (x, y, to_x, to_y, radius) in product(np.unique(self._offsets).tolist(), capsules):
            start, end = (x + offset, y), (to_x + offset, to_y)
            if math.dist(start, end) < 1e-6:
                space.add(pymunk.Circle(space.static_body, radius, start))
            else:
                space.add(pymunk.Segment(space.static_body, start, end, radius))
        # Rows are in the order added, and the space's static body has the last one.
        self._rows = np.zeros((len(scene.bodies) + 1, _WRITTEN_WIDTH))
        self._written, self._read = batch.Buffer(), batch.Buffer()
        self._written.set_float_buf(self._rows)
        _outline_crates(scene)

    def set_solid(self, row: int, solid: bool) -> None:
        among_robots = _SOLID if self._scene.bodies[row]["solid"] else _UNSEEN_BY_ROBOTS
        self._shapes[row].filter = among_robots if solid else _GHOST

    def forget_contacts(self, row: int) -> None:
        """Drop the push that pymunk still owes a body to undo an overlap, because the body has been put elsewhere."""
        body = self._shapes[row].body
        assert body is not None
        pymunk.Body.update_position(body, 0)

    def step(self) -> None:
        seconds = TICK / self._substeps
        for _ in range(self._substeps):
            _pack(self._scene.bodies, self._rows, self._offsets, seconds)
            batch.set_space_bodies(self._space, _WRITTEN, self._written)
            self._space.step(seconds)
            self._read.clear()
            batch.get_space_bodies(self._space, _READ, self._read)
            _unpack(self._scene, np.frombuffer(self._read.float_buf()), self._offsets, *self._size)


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
def _pack(bodies: Records, rows: Floats, offsets: Floats, seconds: float) -> None:
    for index, body in enumerate(bodies):
        row, push = rows[index], body["mass"] / seconds
        row[0], row[1] = body["x"] + offsets[index], body["y"]
        # pymunk moves a body at the velocity that it solved a step ago. One that nothing held back need not wait.
        row[2], row[3] = (body["vx"], body["vy"]) if body["held"] else (body["want_vx"], body["want_vy"])
        row[4], row[5] = push * body["want_vx"], push * body["want_vy"]


@stage
def _unpack(scene: Scene, values: Floats, offsets: Floats, width: float, height: float) -> None:
    crates = len(scene.bodies) - len(scene.arms)
    fixed = scene.barriers[: len(scene.barriers) - 4 * crates]
    for index, body in enumerate(scene.bodies):
        row = values[index * _READ_WIDTH :]
        if body["alive"]:
            to_x = row[1] - offsets[index]
            share = _share_short_of_walls(fixed, body["x"], body["y"], to_x, row[2])
            # What starts on the border is free to leave it, as any wall, but only inward.
            body["x"] = min(max(body["x"] + (to_x - body["x"]) * share, 0.0), width)
            body["y"] = min(max(body["y"] + (row[2] - body["y"]) * share, 0.0), height)
            body["vx"], body["vy"] = row[3], row[4]
        shortfall = abs(body["vx"] - body["want_vx"]) + abs(body["vy"] - body["want_vy"])
        body["held"] = shortfall >= 1e-6
        is_slowed_car = body["grip"] > 0 and shortfall > 0.01
        body["scraping"] = is_slowed_car and not is_clear(fixed, body["x"], body["y"], body["radius"] + 1)
        if index >= len(scene.arms):
            body["heading"] = row[0]
    _outline_crates(scene)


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
