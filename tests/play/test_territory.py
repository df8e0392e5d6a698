import math

import numpy as np
import pytest

from game.errors import RefusedError
from game.files.library import LEVELS, TEAMS
from game.model.team import Team
from game.play.matches.commander import computer_orders
from game.play.matches.territory import ControlPoint, ModeOrder, Order, Territory
from neat import BIAS, Genome, Link
from neat.genome import Gene
from tests.helpers import run


def territory(level="five-points", blue="Troopers"):
    return Territory(LEVELS.named(level), TEAMS.named(blue), TEAMS.named("Troopers"), 0)


def play_out(game, commanded):
    while not game.outcome:
        for side in commanded:
            for order in computer_orders(game, side):
                game.submit(order)
        game.advance()
    return game


def test_each_platoon_goes_to_its_own_order_and_takes_the_point():
    game = territory()
    game.submit(Order(0, 1, (300, 640)))
    game.submit(Order(0, 2, (300, 160)))
    run(game, 15)
    assert math.dist(game.centre_of(0, 1), (300, 640)) < 55 > math.dist(game.centre_of(0, 2), (300, 160))
    assert math.dist(game.centre_of(0, 0), (85, 400)) < 70
    assert [point.owner for point in game.points] == [0, 0, None, None, None]
    before = game.scores[0]
    assert run(game, 10).scores.tolist() == pytest.approx([before + 20, 0])


def test_robots_that_never_learned_to_follow_a_flag_do_not():
    game = territory(blue="Rookies")
    game.submit(Order(0, 1, (300, 640)))
    assert math.dist(run(game, 15).centre_of(0, 1), (300, 640)) > 100


def two_modes_against_one():
    two, one = (
        Team.of_genomes("", [], [Genome.from_genes(Gene(Link(BIAS, output), 1) for output in outputs)])
        for outputs in (["turn", "turn@2"], ["turn"])
    )
    return Territory(LEVELS.named("five-points"), two, one, 0)


def orders_in_force(game):
    return [(game.order_of(side, each), game.mode_of(side, each)) for side in range(2) for each in range(4)]


@pytest.mark.parametrize(
    ("order", "blamed"),
    [
        *((Order(0, platoon, (300, 300)), "platoon") for platoon in (4, -1, 1.5, math.nan)),
        *((Order(side, 0, (300, 300)), "side") for side in (2, -1, "blue")),
        *((Order(0, 0, to), "place") for to in ((math.nan, 9), (9, math.inf), (-1, 9), (9, 801), (9,), 9, ("1", "2"))),
        *((ModeOrder(0, platoon, 1), "platoon") for platoon in (4, -1)),
        *((ModeOrder(side, 0, 1), "side") for side in (2, -2)),
        *((ModeOrder(0, 0, mode), "mode") for mode in (2, -1, 1.5, math.inf)),
        (ModeOrder(1, 0, 1), "mode"),
    ],
    ids=str,
)
def test_an_invalid_order_is_refused_and_changes_nothing(order, blamed):
    game = two_modes_against_one()
    before = orders_in_force(game)
    with pytest.raises(RefusedError, match=f"the {blamed} should be"):
        game.submit(order)
    assert orders_in_force(game) == before


def test_orders_at_the_limits_are_obeyed_and_a_fifth_platoon_cannot_be_read():
    game = two_modes_against_one()
    game.submit(Order(1, np.int64(3), np.array(game.world.layout.size)))
    game.submit(ModeOrder(0, 3, 1))
    assert (game.order_of(1, 3), game.mode_of(0, 3)) == (game.world.layout.size, 1)
    for read in (game.order_of, game.mode_of, game.strength, game.centre_of):
        with pytest.raises(RefusedError, match="platoon"):
            read(0, 4)


def test_a_point_must_be_made_neutral_before_it_is_taken():
    point, owners = ControlPoint((0, 0), hold=1, owner=0), []
    for _ in range(9):
        for _ in range(30):
            point.update(blue=0, red=3)
        owners.append(point.owner)
    assert owners[:3] == [0, 0, 0]
    assert owners[4:7] == [None, None, None]
    assert owners[-1] == 1


@pytest.mark.parametrize("level", ["five-points", "three-gates"])
def test_the_computer_beats_an_idle_player_and_an_even_game_is_fought_with_reinforcements(level):
    assert play_out(territory(level), commanded=[1]).outcome.winner == "red"
    even = play_out(territory(level), commanded=[0, 1])
    assert even.scores.min() > 0.3 * even.target_score
    assert even.world.scene.arms["kills"].sum() > even.fallen(0) + even.fallen(1) + 20
