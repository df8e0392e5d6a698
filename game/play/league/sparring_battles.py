"""Sparring's battles, each seen from the side that is being evolved."""

import math
from typing import NamedTuple

import numpy as np

from game.model.level import Task
from game.model.outcome import SIDES
from game.model.team import Team
from game.play.league.fixtures import Contest, Fixture, Participant
from game.play.matches.battle import ROBOTS_PER_SIDE
from game.sim.chassis import Chassis
from game.sim.geometry import nearness
from game.sim.state import Floats, to_ticks
from game.sim.world import World

WHOLE = math.inf
_SHORTEST_SKIRMISH, _CROSSINGS_PER_SKIRMISH = 20.0, 2.25
_WIN_BONUS, _DECISIVE_LEAD = 0.25, 0.5
_DAMAGE_SHARE_UNDER_VICTORY = 0.3
_DAMAGE_PENALTY = 0.7
"""The weight of damage taken in a skirmish. At 1, brains learn to hide, which fails against new opponents."""


class SparringBattle(NamedTuple):
    team: Team
    opponent: Participant
    side: int
    seed: int
    length: float
    """The time limit, as a multiple of a skirmish. A skirmish is a short battle, which skips long stand-offs."""
    robots: int = ROBOTS_PER_SIDE
    """The size of each side, counted in riflemen."""


class BattleReport(NamedTuple):
    score: float
    won: bool
    ticks: int
    robot_stats: Floats
    """For each robot, a column of damage dealt, damage taken (both as shares of full health) and final nearness."""


def fight(contest: Contest, request: SparringBattle) -> BattleReport:
    team, opponent, side, seed, length, robots = request
    battle = contest.battle(Fixture(opponent, team, seed) if side else Fixture(team, opponent, seed), robots)
    arena, world = battle.arena.first_task, battle.world
    if not (is_whole := length == WHOLE):
        battle.clock["tick_limit"] = min(battle.clock["tick_limit"], to_ticks(length * _seconds_a_skirmish(arena)))
    outcome = battle.finish()
    taken, dealt, won = outcome.damage_taken[side], outcome.damage_taken[1 - side], outcome.winner == SIDES[side]
    whole = robots * arena.robot.health or dealt + taken or 1
    lead = (dealt - taken * (1 if is_whole else _DAMAGE_PENALTY)) / whole
    if arena.victory:
        points_lead = (outcome.points[side] - outcome.points[1 - side]) / arena.victory.target
        lead = _DAMAGE_SHARE_UNDER_VICTORY * math.tanh(lead) + points_lead * (1 if is_whole else 2)
    score = _DECISIVE_LEAD * math.tanh(lead / _DECISIVE_LEAD) + is_whole * _WIN_BONUS * (1 if won else -1)
    stats = _robot_stats(world, side, "flag_distance" if arena.victory else "enemy_distance")
    return BattleReport(score, won, outcome.ticks, stats[:, : team.robots_in_battle])


def _robot_stats(world: World, side: int, distance: str) -> Floats:
    rows, health = world.roster.teams[side].rows, world.layout.robot.health
    arms, distances = world.scene.arms[rows], world.scene.sights[distance][rows].tolist()
    wounds = 1 - arms["health"] / arms["full_health"] if health else np.zeros(len(arms))
    return np.array([arms["total_dealt"] / (health or Chassis().health), wounds, [*map(nearness, distances)]])


def _seconds_a_skirmish(arena: Task) -> float:
    assert arena.red_spawn is not None
    crossing = math.dist(arena.spawn.at, arena.red_spawn.at) / max(arena.robot.speed, 1)
    return max(_SHORTEST_SKIRMISH, _CROSSINGS_PER_SKIRMISH * crossing)
