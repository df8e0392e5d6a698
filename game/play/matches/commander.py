"""The computer's commander in territory. It is scripted, and only gives orders: its robots are trained like any."""

import math

from game.play.matches.territory import PLATOONS, POINT_RADIUS, Order, Territory
from game.sim.state import to_ticks

_TICKS_BETWEEN_PLANS = to_ticks(3)
_DISTANCE_PER_ROBOT = 45.0


def computer_orders(game: Territory, side: int = 1) -> list[Order]:
    """Return red's orders. Every few seconds, each platoon is sent where robots are needed most, and nearby."""
    if game.world.ticks % _TICKS_BETWEEN_PLANS:
        return []
    threats = game.forces_at_points(2.5 * POINT_RADIUS)[:, 1 - side].tolist()
    wanted = [_robots_wanted(point.owner == side, threat) for point, threat in zip(game.points, threats, strict=True)]
    centres, orders = {platoon: game.centre_of(side, platoon) for platoon in range(PLATOONS)}, []

    def appeal(choice: tuple[int, int]) -> float:
        platoon, index = choice
        at = game.points[index].at
        staying = 2 * (game.order_of(side, platoon) == at)
        return wanted[index] + staying - math.dist(centres[platoon], at) / _DISTANCE_PER_ROBOT

    while centres:
        platoon, index = max(((platoon, index) for platoon in centres for index in range(len(wanted))), key=appeal)
        orders.append(Order(side, platoon, game.points[index].at))
        wanted[index] -= max(game.strength(side, platoon), 3)
        del centres[platoon]
    return orders


def _robots_wanted(is_ours: bool, threat: float) -> float:
    """Return how many robots a point needs. A safe own point needs none, and a strong enemy lowers its value."""
    return 1.2 * threat if is_ours else 12 + min(threat, 10) / 2 - max(threat - 15, 0)
