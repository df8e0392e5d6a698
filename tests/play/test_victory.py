"""Battles for a hill, and for a flag to carry home."""

from dataclasses import replace
from statistics import median

import pytest
from pydantic import ValidationError

from game.files.library import LEVELS, REPLAYS, TEAMS
from game.model.team import Platoon, Team
from game.play.matches.battle import Battle
from game.play.matches.playback import Playback
from game.play.matches.recorder import BattleRecorder
from game.play.matches.territory import Territory
from game.play.training.session import TrainingSession
from game.rules.victory import VictoryRules
from game.sim.state import to_ticks
from neat import BIAS, Genome, Link
from neat.genome import Gene
from tests.helpers import level, puppet

SEEKER = Genome.from_genes([Gene(Link("flag_bearing_sin", "turn"), 5.0), Gene(Link(BIAS, "drive"), 5.0)])
SEEKERS, IDLERS = (Team.of_genomes("", ["flag_bearing"], [brain]) for brain in (SEEKER, puppet()))


def arena(**victory):
    spawns = {"spawn": {"at": [100, 400]}, "red_spawn": {"at": [700, 400]}}
    return level(**spawns, flags=[{"at": [400, 400]}], victory=victory, time_limit=60)


@pytest.mark.parametrize(("teams", "winner"), [((SEEKERS, IDLERS), "blue"), ((IDLERS, SEEKERS), "red")])
@pytest.mark.parametrize(
    ("victory", "points"), [({"kind": "hill", "hold": 10}, 10), ({"kind": "flag", "captures": 2}, 2)]
)
def test_the_side_that_goes_for_the_objective_wins_without_a_shot(teams, winner, victory, points):
    outcome = Battle(arena(**victory), *teams, 0, robots=3).finish()
    assert (outcome.winner, outcome.ending, sorted(outcome.points)) == (winner, "points", [0, points])
    assert 12 < outcome.ticks / 30 < 30


def test_a_hill_with_as_many_of_each_side_on_it_scores_for_neither():
    battle = Battle(arena(kind="hill"), SEEKERS, SEEKERS, 0, robots=3)
    assert max(battle.finish().points) < 5  # of 60 seconds


def test_robots_on_a_hill_count_by_their_cost():
    heavy, scouts = (
        replace(SEEKERS.as_class(name), platoon=Platoon("", robots)) for name, robots in (("heavy", 1), ("scout", 2))
    )
    assert Battle(arena(kind="hill"), heavy, scouts, 0).finish().winner == "blue"


def test_a_fallen_carrier_drops_the_flag_which_later_goes_back_and_the_fallen_return():
    battle = Battle(arena(kind="flag", reinforce=30), SEEKERS, IDLERS, 0, robots=1)
    battle.advance(to_ticks(6))
    rules, scene = battle.world.rules_of(VictoryRules), battle.world.scene
    assert (rules.snapshot().holder, scene.bodies["vx"][0]) == (0, pytest.approx(-0.45 * 90, abs=1))
    scene.arms["health"][0] = 0
    battle.advance(to_ticks(11))
    assert rules.snapshot().holder == -1
    assert 250 < scene.flags["x"][0] < 350
    battle.advance(to_ticks(2))
    assert (scene.flags["x"][0], battle.outcome, scene.bodies["alive"][0]) == (400, None, False)
    battle.advance(to_ticks(15))
    assert rules.snapshot().holder == 0


def test_a_saved_replay_has_the_score_and_the_flag_at_every_moment(tmp_path):
    recorded = BattleRecorder(Battle(arena(kind="flag", captures=2), SEEKERS, IDLERS, 0, robots=1)).finish()
    REPLAYS.write(tmp_path / "a.replay", recorded)
    playback, seen = Playback(REPLAYS.read(tmp_path / "a.replay")), []
    for seconds in (99, 6, 0):
        playback.submit(30 * seconds)
        field = playback.frame().field
        seen.append((field.rules["victory"].points, field.rules["victory"].holder, field.scene.flags["x"][0] < 390))
    assert seen == [((2, 0), -1, False), ((0, 0), 0, True), ((0, 0), -1, False)]
    assert playback.replay.outcome.explanation().startswith("The score was 2 to 0")


@pytest.mark.parametrize("kind", ["hill", "flag"])
def test_score_points_teaches_a_team_to_win(kind):
    drill, points = arena(kind=kind, captures=1).changed(sliders={"score_points": 1}, lifetime=15), []
    for seed in range(3):
        session = TrainingSession(drill, Team.random("", seed), seed)
        session.advance(to_ticks(400))
        points.append(Battle(drill, session.team(), IDLERS, seed).finish().points[0])
    assert median(points) == drill.first_task.victory.target


def test_an_arena_with_a_victory_rule_is_also_a_map_for_territory():
    troopers = TEAMS.named("Troopers")
    game = Territory(LEVELS.named("flag-run"), troopers, troopers, 0)
    game.advance(60)
    assert game.order_of(0, 0) == game.world.layout.spawn.at


@pytest.mark.parametrize("flags", [[], [{"at": [400, 400], "motion": "jump"}]])
def test_a_victory_rule_needs_a_flag_that_stands_still(flags):
    with pytest.raises(ValidationError, match="needs a first flag"):
        level(flags=flags, victory={"kind": "hill"})


def test_the_carrier_is_not_trapped_by_its_own_side():
    outcome = Battle(arena(kind="flag", captures=2), SEEKERS, IDLERS, 0).finish()
    assert (outcome.ending, outcome.points) == ("points", (2, 0))
