import pytest

from tests.helpers import place, puppet, run, world_with

BODY = {"radius": 10, "speed": 60, "reverse": 1, "health": 50, "solid": False, "gun": {"range": 0}}


def against_brawler(poses, brain=None, robot=(), **brawler):
    enemy = {"kind": "brawler", "at": [400, 400], "health": 50, **brawler}
    return world_with(poses, brain, robot=BODY | dict(robot), enemies=[enemy])


def healths(world):
    return world.scene.arms["health"].tolist()


def until_a_blow(world):
    for _ in range(150):
        world.tick()
        if world.scene.arms["taken"].any():
            return world
    raise AssertionError("no blow landed")


def test_a_touch_hurts_once_and_knocks_its_victim_back_twenty_units():
    world = until_a_blow(against_brawler([(400, 470, 0)]))
    _, struck_at = place(world)
    assert healths(run(world, 5 / 30)) == [40, 50]
    assert place(world)[1] - struck_at == pytest.approx(20, abs=0.5)


@pytest.mark.parametrize(("offset", "facing", "left"), [(10, 270, [50, 40]), (10, 90, [40, 50]), (-10, 90, [50, 40])])
def test_a_ram_hurts_only_with_its_own_end_and_lands_before_a_touch(offset, facing, left):
    assert healths(until_a_blow(against_brawler([(400, 470, facing)], robot={"ram": {"offset": offset}}))) == left


def test_two_that_touch_each_other_are_both_hurt():
    assert healths(until_a_blow(against_brawler([(400, 470, 0)], robot={"touch_damage": 10}))) == [40, 40]


@pytest.mark.parametrize(("facing", "comes_closer"), [(270, False), (90, True)])
def test_a_wary_brawler_backs_away_from_a_ram_and_chases_the_other_end(facing, comes_closer):
    world = run(against_brawler([(400, 520, facing)], robot={"ram": {}}, tactic="wary"), 0.5)
    assert (place(world, 1)[1] > 400) == comes_closer


def test_a_fleeing_brawler_backs_out_through_the_widest_gap():
    world = run(against_brawler([(400, 460, 0), (400, 340, 0), (340, 400, 0)], puppet(), tactic="flee"), 2)
    x, y = place(world, 3)
    assert x > 480
    assert abs(y - 400) < 20
    assert world.scene.bodies["ahead_x"][3] < -0.9


@pytest.mark.parametrize(
    ("walls", "health"), [([], 40), ([{"from": [385, 300], "to": [385, 500], "thickness": 2}], 50)]
)
def test_a_ram_does_not_reach_through_a_wall(walls, health):
    dummy = {"kind": "dummy", "at": [400, 400], "health": 50}
    world = world_with([(370, 400, 0)], robot=BODY | {"ram": {"offset": 25}}, enemies=[dummy], walls=walls)
    assert healths(run(world, 1 / 30))[1] == health


def test_no_squad_deals_more_than_the_best_score_of_hit_target():
    """Robots that stand on an enemy which cannot be moved strike it as often as the rules allow."""
    world = world_with(
        [(400, 400, 0)] * 4, robot=BODY | {"touch_damage": 10}, enemies=[{"kind": "dummy", "at": [400, 400]}]
    )
    dealt = run(world, 10).scene.arms["total_dealt"].sum() / 10
    assert dealt == pytest.approx(world.layout.robot.max_damage_per_second, rel=0.02)
