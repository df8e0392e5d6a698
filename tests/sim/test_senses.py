import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.sim.senses.usual import RADAR_SECTORS
from tests.helpers import readings, run, world_with


def test_wall_rays_tell_how_close_walls_are_on_each_side():
    sensed = readings(world_with([(400, 400, 90)], walls=[{"from": [357, 300], "to": [357, 500]}]))
    assert sensed["wall_left"] == pytest.approx(2 * (1 - 40 / 100))
    assert sensed["wall_ahead_left"] == pytest.approx(2 * (1 - 40 * math.sqrt(2) / 100))
    assert sensed["wall_ahead"] == sensed["wall_right"] == 0


def test_the_border_is_sensed_at_the_edge_of_the_field():
    assert readings(world_with([(770, 400, 0)]))["wall_ahead"] == pytest.approx(2 * 0.7)


@given(st.integers(-179, 179), st.integers(0, 359), st.integers(30, 350), st.sampled_from(["flag", "enemy"]))
def test_a_target_shows_in_one_radar_sector_and_in_the_bearing(whole_degrees, heading, distance, target):
    bearing = whole_degrees + 0.5
    at = [400 + distance * trig(math.radians(heading + bearing)) for trig in (math.cos, math.sin)]
    pieces = {"flags": [{"at": at}]} if target == "flag" else {"enemies": [{"kind": "dummy", "at": at}]}
    sensed, nearness = readings(world_with([(400, 400, heading)], **pieces)), 100 / (100 + distance)
    for sector, (start, end) in RADAR_SECTORS.items():
        assert sensed[f"{target}_radar_{sector}"] == pytest.approx(nearness if start < bearing < end else 0)
    assert sensed[f"{target}_bearing_sin"] == pytest.approx(math.sin(math.radians(bearing)))
    assert sensed[f"{target}_bearing_cos"] == pytest.approx(math.cos(math.radians(bearing)))
    assert sensed[f"{target}_nearness"] == pytest.approx(nearness)


def test_the_bearing_is_of_the_nearest():
    sensed = readings(world_with([(400, 400, 0)], flags=[{"at": [400, 700]}, {"at": [400, 300]}]))
    assert sensed["flag_bearing_sin"] == pytest.approx(-1)


def test_a_lone_robot_on_an_empty_field_senses_nothing():
    assert not any(readings(world_with([(400, 400, 0)])).values())


def test_friends_are_sensed_without_the_robot_itself():
    sensed = readings(world_with([(400, 400, 0), (380, 500, 0), (420, 500, 0)]))
    assert (sensed["friends_left"], sensed["friends_ahead"]) == pytest.approx((0.25, 0))


TURRET = {"kind": "turret", "at": [400, 500], "facing": 270, "arc": 0, "damage": 0}


def test_the_line_of_fire_is_strongest_in_front_of_a_gun_and_has_a_side():
    ahead, east, west, behind = (
        readings(world_with([(*at, 0)], enemies=[TURRET])) for at in ((400, 400), (450, 400), (350, 400), (400, 600))
    )
    assert ahead["line_of_fire"] == pytest.approx(1)
    assert 0 < east["line_of_fire"] < 1
    assert east["line_of_fire_side"] == pytest.approx(-west["line_of_fire_side"]) != 0
    assert behind["line_of_fire"] == 0


def test_a_wall_breaks_both_lines_of_fire():
    covered = readings(world_with([(400, 400, 90)], enemies=[TURRET], walls=[{"from": [350, 450], "to": [450, 450]}]))
    assert covered["line_of_fire"] == covered["on_target"] == 0
    assert readings(world_with([(400, 400, 90)], enemies=[TURRET]))["on_target"] == 1


def test_lost_health_is_sensed():
    world = run(world_with([(400, 400, 0)], enemies=[{**TURRET, "damage": 5, "cooldown": 5}]), 1)
    assert readings(world)["health_lost"] == pytest.approx(0.25)


def test_standing_right_on_a_flag_gives_ordinary_numbers():
    assert np.isfinite(list(readings(world_with([(400, 400, 0)], flags=[{"at": [400, 400]}])).values())).all()
