"""Armies of several platoons: their budget, their files, and drilling one platoon among the others."""

import json
from collections import Counter
from contextlib import closing
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import FileError, RefusedError
from game.files.library import LEVELS, REPLAYS, TEAMS
from game.files.team import read_team, team_to_data, write_team
from game.model.team import Team
from game.play import commands
from game.play.league.fixtures import Fixture
from game.play.league.sparring import Sparring
from game.play.league.sparring_battles import fight
from game.play.matches.army import Draft, mix, within_budget
from game.play.matches.battle import Battle, damage_weights
from game.play.matches.playback import Playback
from game.play.matches.recorder import BattleRecorder
from game.play.matches.territory import Territory
from game.play.training.session import TrainingSession
from game.sim.classes import BUDGET, CLASSES
from game.sim.enemies import Squad
from game.sim.senses import DEFAULT_SENSES
from tests.helpers import brains_of, field_of, run

REGULARS, OPEN_FIELD = TEAMS.named("Regulars").resized(10), LEVELS.named("open-field")


def draft(robot_class, count, at=None):
    team = replace(REGULARS.as_class(robot_class), name=CLASSES[robot_class].plural)
    return Draft(team, "all brains", team.best_first(), count, at)


ARMY = mix("Mixed", [draft("heavy", 10, (1, 0)), draft("scout", 25), draft("mortar", 4, (-1, 0))])


def classes_in(world, units):
    return Counter(list(CLASSES)[index] for index in world.scene.arms["robot_class"][units])


@pytest.mark.parametrize("name", CLASSES)
def test_a_single_team_spends_the_budget_and_losing_it_all_counts_the_same(name):
    battle = Battle(OPEN_FIELD, REGULARS.as_class(name), REGULARS, 0)
    robots, scene = BUDGET // CLASSES[name].cost, battle.world.scene
    assert classes_in(battle.world, battle.world.roster.teams[0].units) == {name: robots}
    assert (damage_weights(scene) * scene.arms["full_health"])[:robots].sum() == pytest.approx(1000, rel=0.02)


def test_an_army_is_saved_fights_and_is_replayed_as_its_platoons(tmp_path):
    write_team(tmp_path / "army.json", ARMY)
    battle = Battle(OPEN_FIELD, REGULARS, read_team(tmp_path / "army.json"), 0)
    xs = battle.world.scene.bodies["x"][50:]
    assert xs[:10].mean() + 60 < xs[-4:].mean()
    REPLAYS.write(tmp_path / "a.replay", BattleRecorder(battle).finish())
    world = Playback(REPLAYS.read(tmp_path / "a.replay")).world
    assert classes_in(world, world.roster.teams[1].units) == {"heavy": 10, "scout": 25, "mortar": 4}
    taken, weights = (
        battle.world.scene.arms["full_health"] - battle.world.scene.arms["health"],
        damage_weights(world.scene),
    )
    assert battle.outcome.damage_taken == pytest.approx(
        [(taken * weights)[side].sum() for side in (slice(50), slice(50, None))]
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data["allies"][0]["platoon"].update(robots=26), "costs 508 points"),
        (lambda data: data["allies"][1].pop("platoon"), "need a platoon"),
        (lambda data: data["allies"][1]["platoon"].update(number=1), "numbers 1 to 3"),
        (lambda data: data["allies"][1].update(allies=[]), "unknown key 'allies'"),
        (lambda data: data.update({"class": "heavvy"}), "did you mean 'heavy'"),
        (lambda data: data["platoon"].update(at=[3, 0]), "at"),
        (lambda data: data["brains"][0]["links"].append(["bias", "signal", 1, False, True]), "needs the sense signal"),
    ],
)
def test_an_army_file_that_breaks_the_rules_is_refused(tmp_path, change, cause):
    change(data := json.loads(json.dumps(team_to_data(ARMY))))
    (tmp_path / "army.json").write_text(json.dumps(data))
    with pytest.raises(FileError, match=cause):
        read_team(tmp_path / "army.json")


@given(st.lists(st.tuples(st.sampled_from(list(CLASSES)), st.integers(1, 50)), min_size=1, max_size=10))
def test_any_drafts_can_be_cut_down_to_the_budget(wanted):
    drafts = [draft(*own, (0, 0)) for own in wanted]
    fitted, cost = within_budget(drafts), sum(own.cost for own in drafts)
    assert min(own.count for own in fitted) >= 1
    assert min(cost, BUDGET - 25) <= sum(own.cost for own in fitted) <= BUDGET
    if cost > BUDGET:
        with pytest.raises(RefusedError, match="budget"):
            mix("", drafts)


def test_one_platoon_learns_while_its_allies_fight_beside_it_and_stay_as_they_are():
    session = run(TrainingSession(LEVELS.named("target-practice"), ARMY.led_by(2), 0), 30)
    world, team = field_of(session).world, session.team()
    allies = world.frame().allies
    assert classes_in(world, allies) == {"heavy": 10, "mortar": 4}
    assert world.scene.arms["total_dealt"][allies].sum() > 100
    assert world.scene.sights["friends_end"][0] == allies.stop
    assert (team.name, team.robot_class, team.platoon.robots) == ("Mixed", "scout", 25)
    assert brains_of(team) != brains_of(ARMY.allies[0])
    assert [brains_of(own) for own in team.allies] == [brains_of(ARMY.allies[1]), brains_of(ARMY)]


def test_fallen_allies_come_back_and_survive_an_edit():
    session = TrainingSession(LEVELS.named("target-practice"), ARMY, 0)
    field_of(session).world.scene.arms["health"][10] = 0
    assert not field_of(run(session, 1)).world.scene.bodies["alive"][10]
    session.submit(commands.SetRules({"walls": [{"from": [0, 0], "to": [9, 9]}]}))
    assert field_of(run(session, 2)).world.scene.bodies["alive"][10]


def test_an_army_placed_as_a_squad_keeps_its_proportions_and_trainees_gain_the_senses_to_fight_it():
    session = TrainingSession(LEVELS.named("target-practice"), REGULARS, 0, squads={"Mixed": ARMY})
    session.submit(commands.Place(Squad(at=(700, 700), team="Mixed", count=20)))
    world = field_of(run(session, 1)).world
    assert classes_in(world, world.roster.enemies[-1].units) == {"heavy": 6, "scout": 12, "mortar": 2}
    assert {"enemy_class", "enemy_facing", "shells"} <= set(session.team().senses)


def test_sparring_an_army_changes_only_the_platoon_that_leads_it():
    sparring = Sparring(OPEN_FIELD, ARMY.led_by(3), [REGULARS], 0, [LEVELS.named("hilltop").changed(time_limit=10)])
    arenas = set()

    def play(battles):
        for index, battle in enumerate(battles):
            arenas.add(battle.seed % 2)
            yield index, fight(sparring.contest, battle)

    with closing(sparring.run(play)) as battles:
        list(islice(battles, 130))
    team = sparring.team()
    assert sparring.births
    assert (team.robot_class, team.platoon, team.allies) == ("mortar", ARMY.allies[1].platoon, ARMY.led_by(3).allies)
    assert "Hilltop" in team.history[-1].level
    assert [sparring.contest.battle(Fixture(0, 0, seed), 1).arena.name for seed in sorted(arenas)] == [
        "Open field",
        "Hilltop",
    ]


def test_territory_takes_an_army_and_keeps_its_classes_together():
    game = Territory(LEVELS.named("five-points"), ARMY, REGULARS.as_class("heavy"), 0)
    rows = np.arange(len(game.world.scene.arms))
    assert [set(classes_in(game.world, rows[game.rows_of(0, own)])) for own in (0, 1, 2)] == [
        {"heavy"},
        {"scout"},
        {"scout"},
    ]
    assert [sum(game.size_of(side, own) for own in range(4)) for side in (0, 1)] == [31, 20]
    assert game.wave_size(1) == 2
    assert game.forces_at_points(2000)[0].tolist() == pytest.approx([40, 40], abs=2)


def test_a_team_with_the_signal_evolves_it_and_keeps_it_through_a_milestone_and_a_file(tmp_path):
    session = run(
        TrainingSession(LEVELS.named("seek-flag"), Team.random("", 0, senses=[*DEFAULT_SENSES, "signal"]), 0), 15
    )
    session.submit(commands.Milestone())
    write_team(tmp_path / "team.json", run(session, 5).team())
    assert field_of(session).world.scene.arms["signalling"].any()
    genome = read_team(tmp_path / "team.json").genomes()[0]
    assert any(link.target == "signal" and link.source == "signal_nearness" for link in genome.topology.links)
