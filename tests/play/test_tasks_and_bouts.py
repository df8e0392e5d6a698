import math
from dataclasses import replace

import pytest

from game.files.library import LEVELS, TEAMS
from game.model.team import BRAIN_KINDS, Team
from game.play import commands
from game.play.matches.army import Draft, mix
from game.play.matches.battle import Battle
from game.play.matches.territory import ModeOrder, Territory
from game.play.training.session import TrainingSession
from game.sim.objectives import OBJECTIVES
from neat import BIAS, Genome, Link
from neat.genome import Gene
from tests.helpers import brains_of, exam_of, level, puppet, run, scheduler_of, training

TO_AND_FROM = {
    "spawn": {"at": [400, 250]},
    "flags": [{"at": [400, 550]}],
    "lifetime": 5,
    "tasks": [{"name": "To", "sliders": {"approach_flag": 1}}, {"name": "From", "sliders": {"approach_flag": -1}}],
}


def first_lives(scheduler, count=1):
    lives = []
    while len(lives) < count:
        lives += scheduler.tick()
    return lives


def named(life):
    return dict(zip(OBJECTIVES, life.scores, strict=True))


def test_each_brain_plays_each_task_in_turn_and_is_on_one_field_at_a_time():
    scheduler, played = scheduler_of(level(**TO_AND_FROM), *[puppet()] * 4), [[], [], [], []]
    for _ in range(30 * 20):
        for life in scheduler.tick():
            played[life.slot].append(life.task)
        assert (
            sum(drill.world.scene.bodies["alive"].astype(int) for drill in scheduler.environments).tolist() == [1] * 4
        )
    assert played == [[0, 1, 0, 1], [1, 0, 1, 0]] * 2


def test_multitask_brains_learn_opposite_things_that_one_mode_cannot_tell_apart():
    gaps = {}
    for kind in ("single", "multitask"):
        team = run(TrainingSession(level(**TO_AND_FROM), replace(Team.random("", 0), brain_kind=kind), 0), 200).team()
        scores = exam_of(level(**TO_AND_FROM), team, 1).finish().objectives
        gaps[kind] = scores["approach_flag"] - scores["approach_flag@2"]
    assert abs(gaps["single"]) < 0.05
    assert gaps["multitask"] > 0.25


@pytest.mark.parametrize("kind", BRAIN_KINDS)
def test_an_upgraded_team_fights_exactly_as_before(kind):
    before, rival, arena = TEAMS.named("Regulars"), TEAMS.named("Kiters"), LEVELS.named("pillars")
    before = TrainingSession(level(**TO_AND_FROM), before, 0).team()
    upgrading = TrainingSession(level(**TO_AND_FROM), before, 0)
    upgrading.submit(commands.SetBrainKind(kind))
    assert Battle(arena, upgrading.team(), rival, 0).finish() == Battle(arena, before, rival, 0).finish()


@pytest.mark.parametrize("kind", [kind for kind in BRAIN_KINDS if kind != "single"])
def test_modes_survive_saving_and_mixing(kind, tmp_path):
    team = run(TrainingSession(level(**TO_AND_FROM), replace(Team.random("", 0), brain_kind=kind), 0), 100).team()
    assert max(len(genome.topology.modes) for genome in team.genomes()) > 1
    TEAMS.write(tmp_path / "t.json", team)
    read = TEAMS.read(tmp_path / "t.json")
    assert (brains_of(read), read.brain_kind, read.mode_names) == (brains_of(team), kind, team.mode_names)
    resumed = TrainingSession(level(**TO_AND_FROM), read, 0).team()
    assert [brain.scores for brain in resumed.brains] == [brain.scores for brain in team.brains]
    plain = TEAMS.named("Regulars")
    army = mix("", [Draft.of(plain, "", plain.brains), Draft.of(read, "", read.brains)])
    assert army.brain_kind == kind
    assert {g.topology.modes for g in army.genomes()} == {(1,), *(g.topology.modes for g in team.genomes())}


def test_a_platoon_can_be_ordered_into_another_mode():
    still_or_spinning = Genome.from_genes([Gene(Link(BIAS, "turn"), 0), Gene(Link(BIAS, "turn@2"), 9)])
    team = replace(Team.of_genomes("", [], [still_or_spinning]), mode_names=("Guard", "Spin"))
    game = Territory(LEVELS.named("five-points"), team, team, 0)
    assert game.modes[0] == ["Guard", "Spin"]
    game.submit(ModeOrder(side=1, platoon=2, mode=1))
    game.advance()
    assert game.world.controls[:, 1].nonzero()[0].tolist() == list(range(80))[game.rows_of(1, 2)]


def test_a_bout_goes_the_same_whatever_happens_in_the_others():
    task = LEVELS.named("predator-prey").tasks[1]
    task = task.changed(robot=task.robot.changed(solid=True), walls=[{"from": [1900, 2100], "to": [2100, 2100]}])
    places = []
    for neighbour in (puppet(), puppet(drive=1)):
        scheduler = run(scheduler_of(task, neighbour, puppet(drive=-1), neighbour), 2)
        places.append(scheduler.environments[0].world.scene.bodies[["x", "y"]][4:8].tolist())
    assert places[0] == places[1]
    assert max(y for _, y in places[0]) == pytest.approx(2100 - 13, abs=1)


def test_a_squad_that_stands_still_is_picked_off_and_scored_as_a_whole():
    task = LEVELS.named("predator-prey").tasks[1]
    scores = named(first_lives(scheduler_of(task, puppet()))[0])
    assert scores["avoid_fire"] == pytest.approx(-50 / task.lifetime, rel=1e-3)
    assert 0.05 < scores["stay_alive"] < 0.4


def test_a_bout_ends_when_the_prey_is_outside_the_squads_box():
    scheduler = scheduler_of(LEVELS.named("predator-prey").tasks[0], puppet())
    assert named(first_lives(scheduler)[0])["hit_target"] == 0
    assert 40 < scheduler.environments[0].world.ticks < 80


def test_when_the_bot_dies_all_go_back_to_their_starts_and_keep_their_wounds():
    task = LEVELS.named("predator-prey").tasks[1]
    bot = task.enemies[0].changed(health=10)
    scheduler = scheduler_of(task.changed(robot=task.robot.changed(touch_damage=10), enemies=[bot]), puppet(drive=1))
    scene = scheduler.environments[0].world.scene
    while not scene.arms["kills"].any():
        scheduler.tick()
    assert scene.arms["health"][4] == 10
    assert scene.arms["health"][:4].sum() < 200
    assert [math.dist(at, (2000, 2000)) for at in scene.bodies[["x", "y"]].tolist()] == pytest.approx([60] * 4 + [0])


def test_a_team_learns_to_be_both_predator_and_prey():
    game = LEVELS.named("predator-prey")
    trainer = run(TrainingSession(game, replace(Team.random("", 0, 30, game.senses), brain_kind="mm-random"), 0), 80)
    early = trainer.learner.hypervolume()
    assert run(trainer, 600).learner.hypervolume() > max(3 * early, 0.05)


def test_pareto_training_keeps_the_bold_and_the_careful_at_once():
    trainer = run(training("bold-or-careful"), 400)
    hits, safety = trainer.learner.front_points()[0].T
    assert hits.max() > 0.3
    assert safety[hits.argmax()] < 0.9
    assert safety.max() == 1
    assert trainer.learner.hypervolume() > 0.25


def test_a_slider_pushed_left_is_an_objective_in_that_direction():
    trainer = run(training(pareto=True, sliders={"approach_flag": -1, "stand_ground": 1}), 20)
    points, mature = trainer.learner.front_points()
    assert points[:, 0] == pytest.approx(
        1 - trainer.learner.score_table.scores[mature, 0, list(OBJECTIVES).index("approach_flag")]
    )
