from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product

import numpy as np

from game.files.library import LEVELS, TEAMS
from game.play.matches.commander import computer_orders
from game.play.matches.territory import PLATOONS, POINT_RADIUS, Order, Territory
from game.sim.state import to_ticks

_MAPS, _SECONDS_TO_ARRIVE, _CORNER = ("five-points", "three-gates"), 20, 60


def _arrivals(team: str, map_name: str, seed: int) -> float:
    """Send each blue platoon to one random zone after another. Red stays at home, out of range."""
    level, rng, shares = LEVELS.named(map_name), np.random.default_rng(seed), []
    own = TEAMS.read(TEAMS.locate(team))
    game = Territory(level, own, own, seed)
    game.target_score, bodies = 10**6, game.world.scene.bodies
    for _ in range(5):
        goals, arrived = np.zeros(len(bodies), complex), np.zeros(len(bodies), bool)
        for platoon in range(PLATOONS):
            game.submit(Order(0, platoon, at := game.points[rng.integers(len(game.points))].at))
            goals[game.rows_of(0, platoon)] = complex(*at)
        for _ in range(4 * _SECONDS_TO_ARRIVE):
            game.advance(to_ticks(0.25))
            arrived |= (abs(bodies["x"] + 1j * bodies["y"] - goals) <= POINT_RADIUS) & bodies["alive"]
        shares.append(arrived[game.world.roster.teams[0].rows].mean())
    return float(np.mean(shares))


def _in_corners(team: str, map_name: str, seed: int) -> int:
    """Return how many robots end a match between two computer commanders in a corner of the map."""
    level, own = LEVELS.named(map_name), TEAMS.read(TEAMS.locate(team))
    game = Territory(level, own, own, seed, lambda game: [*computer_orders(game, 0), *computer_orders(game, 1)])
    game.finish()
    bodies, (width, height) = game.world.scene.bodies, level.first_task.size
    near = np.minimum(bodies["x"], width - bodies["x"]), np.minimum(bodies["y"], height - bodies["y"])
    return int((bodies["alive"] & (np.maximum(*near) < _CORNER)).sum())


def orders(teams: list[str] | None = None, seeds: int = 6) -> None:
    """The share of a platoon that reaches its ordered zone, and the robots that end a match in a corner."""
    print("| team | map | reach their zone | in a corner, of 80 |\n|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for team, map_name in product(teams or ("Troopers", "Recruits"), _MAPS):
            share, stuck = (
                np.mean([*pool.map(partial(measure, team, map_name), range(seeds))])
                for measure in (_arrivals, _in_corners)
            )
            print(f"| {team} | {map_name} | {share:.1%} | {stuck:.1f} |", flush=True)
