"""The broad phase against a search of all pairs, and the private parts of pymunk against its public interface."""

import ctypes
from itertools import combinations, product

import numpy as np
import pymunk
from hypothesis import given
from hypothesis import strategies as st

from game.sim import physics
from game.sim.broad_phase import find_pairs, new_broad_phase
from game.sim.geometry import is_within, set_barrier
from game.sim.state import BARRIER, BODY


@given(st.integers(0, 10_000), st.sampled_from([0, 0.3, 1]), st.integers(1, 3))
def test_the_pairs_are_those_that_touch_as_bodies_move_jump_and_die(seed, solid_share, copies):
    rng, count = np.random.default_rng(seed), 30
    radii, solid, copy_of = rng.uniform(2, 20, count), rng.random(count) < solid_share, rng.integers(copies, size=count)
    bodies, walls = np.zeros(count, BODY), np.zeros(3, BARRIER)
    for wall in walls:
        set_barrier(wall, *rng.uniform(0, 300, 4), 3.0)
    phase, places = new_broad_phase(radii, solid, copy_of, 300, len(walls)), rng.uniform(0, 300, (count, 2))
    for _ in range(10):
        jumpers, alive = rng.random(count) < 0.1, rng.random(count) < 0.8
        places[jumpers] = rng.uniform(0, 300, (jumpers.sum(), 2))
        bodies["x"], bodies["y"] = places.T
        places += rng.normal(0, 5, places.shape)
        (phase.proxies["x"], phase.proxies["y"]), phase.proxies["alive"] = places.T, alive
        found = sorted(map(sorted, phase.pairs[: find_pairs(phase, bodies, walls)].tolist()))
        living, reach = alive.nonzero()[0].tolist(), phase.proxies["radius"]
        expected = [
            [a, b]
            for a, b in combinations(living, 2)
            if copy_of[a] == copy_of[b] and (solid[a] or solid[b])
            if np.linalg.norm(places[a] - places[b]) < reach[a] + reach[b]
        ]
        expected += [
            [body, count + wall]
            for body, wall in product(living, range(len(walls)))
            if is_within(walls[wall], *places[body], reach[body])
        ]
        assert found == sorted(expected)
        assert set(phase.proxies["is_paired"].nonzero()[0]) == {each for pair in found for each in pair if each < count}


def words_of(pointer, kind):
    return ctypes.cast(physics._address_of(pointer), ctypes.POINTER(kind))


def test_a_body_has_its_fields_where_the_kernels_look():
    body = pymunk.Body(1, 1)
    body.position, body.velocity, body.force, body.angle = (1, 2), (3, 4), (5, 6), 7
    words = words_of(body._body, ctypes.c_double)
    fields = physics._X, physics._Y, physics._VX, physics._VY, physics._FORCE_X, physics._FORCE_Y, physics._ANGLE
    assert [words[field] for field in fields] == [1, 2, 3, 4, 5, 6, 7]
    words[physics._BIAS_VX], words[physics._BIAS_VY] = 10, 20
    pymunk.Body.update_position(body, 1)
    assert body.position == (1 + 3 + 10, 2 + 4 + 20)


def test_a_space_has_its_index_of_moving_shapes_where_the_kernels_look():
    space = pymunk.Space()
    words = words_of(space._space, ctypes.c_int64)
    static, moving = words[physics._SPATIAL_INDEX - 1], words[physics._SPATIAL_INDEX]
    # In `struct cpSpatialIndex`, the third word of the moving index points to the static one.
    assert ctypes.cast(moving, ctypes.POINTER(ctypes.c_int64))[2] == static != 0
