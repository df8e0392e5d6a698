from statistics import median

import numpy as np
import pytest

from game.errors import RefusedError
from game.files.library import LEVELS
from game.files.team import read_team, write_team
from game.model.team import Team
from game.play import commands
from game.play.learning.score_table import ScoreTable
from game.play.training.session import TrainingSession
from game.sim.objectives import OBJECTIVES
from game.sim.pieces import Wall
from game.sim.senses import inputs_of
from tests.helpers import brains_of, exam_of, level, run, training


def seconds_to_pass(trainer, limit):
    while trainer.goals.passed_at is None and trainer.seconds < limit:
        trainer.advance()
    return trainer.goals.passed_at or np.inf


@pytest.mark.parametrize(("name", "limit"), [("seek-flag", 90), ("seek-enemy", 90), ("around-the-wall", 240)])
def test_random_brains_learn_the_reference_levels(name, limit):
    assert median(seconds_to_pass(training(name, seed), limit) for seed in range(3)) <= limit


def test_without_a_reward_the_goal_is_not_met():
    trainer = training(sliders={})
    assert seconds_to_pass(trainer, 120) == np.inf


@pytest.mark.parametrize(
    "objective", [name for name, each in OBJECTIVES.items() if each.needs not in ("track", "recording", "victory")]
)
def test_each_slider_moves_its_objective_both_ways(objective):
    turret = {
        "kind": "turret",
        "at": [400, 600],
        "mode": "track",
        "arc": 360,
        "damage": 10,
        "cooldown": 0.03,
        "range": 120,
        "turn_rate": 360,
    }
    field = level(spawn={"at": [400, 380]}, flags=[{"at": [250, 300]}], enemies=[turret], lifetime=5)
    if objective == "take_cover":
        field = field.changed(sandbags=[{"from": [200, 440], "to": [600, 440]}])

    def score_after(slider):
        trainer = run(TrainingSession(field.changed(sliders={objective: slider}), Team.random("Test", 1), 1), 90)
        return exam_of(field, trainer.team(), 0).finish().objectives[objective]

    untrained = exam_of(field, Team.random("Test", 1), 0).finish().objectives[objective]
    assert score_after(-1) < untrained < score_after(1)


def test_a_moved_slider_reranks_everyone_before_the_next_tick():
    trainer = run(training(), 20)
    before, mature = trainer.learner.judge()
    trainer.submit(commands.SetSliders({"approach_flag": -0.5}))
    after, scores = trainer.learner.judge()[0], trainer.learner.score_table.scores[:, 0, 3]
    assert ((before - 2 * after) / 2)[mature] == pytest.approx(
        (scores - scores[mature].mean())[mature] / scores[mature].std()
    )


def test_objectives_are_z_scores_so_their_units_do_not_matter():
    score_table, weights = ScoreTable(4), np.pad([1, 0.5, 1], (0, len(OBJECTIVES) - 3))
    for slot, (first, second) in enumerate([(0, 3000), (1, 1000), (0, 1000), (99, 99)]):
        score_table.add_life(slot, 0, np.pad([first, second, 7.0], (0, len(OBJECTIVES) - 3)))
    fitness, mature = score_table.judge(weights, np.array([9, 9, 9, 1]), least_age=5)
    low, high = -(0.5**0.5), 2**0.5
    assert mature.tolist() == [True, True, True, False]
    assert fitness[:3] - fitness[:3].mean() == pytest.approx([low + high / 2, high + low / 2, 1.5 * low])


def test_of_two_equal_scores_the_one_from_more_lives_ranks_higher():
    score_table = ScoreTable(3)
    for slot, score in ((0, 5.0), (1, 5.0), (1, 5.0), (2, 1.0)):
        score_table.add_life(slot, 0, np.full(len(OBJECTIVES), score))
    assert score_table.judge(np.eye(len(OBJECTIVES))[0], np.full(3, 9), least_age=5)[0].argmax() == 1


def test_the_latest_life_counts_for_half():
    score_table = ScoreTable(1)
    for score in (8, 0, 2):
        score_table.add_life(0, 0, np.full(len(OBJECTIVES), float(score)))
    assert score_table.scores[0, 0, 0] == 3


def test_a_new_lifetime_sets_the_birth_rate_and_causes_no_spike():
    trainer = run(training(sliders={"stand_ground": 1}), 90)
    before, births = (
        trainer.learner.score_table.scores[trainer.learner.score_table.lives > 0, 0, 5].mean(),
        trainer.births,
    )
    trainer.submit(commands.SetRules({"lifetime": 2}))
    run(trainer, 20)
    assert trainer.births - births == pytest.approx(20 * 25 / 2, abs=5)
    assert trainer.learner.score_table.scores[trainer.learner.score_table.lives > 0, 0, 5].mean() == pytest.approx(
        before, abs=0.15
    )


def test_the_goal_needs_fifty_lives_even_from_a_team_that_cannot_miss():
    trainer = training(size=10, flags=[{"at": [400, 250]}], spawn={"at": [400, 250], "radius": 30}, sliders={})
    lives = 0
    while trainer.goals.passed_at is None:
        trainer.advance()
        lives = round(trainer.goals.share * 50)
    assert lives == 50
    assert trainer.goals.passed_at >= 5 * 6


def test_the_same_seed_gives_the_same_team_even_beside_another_run():
    first, other, second = training(seed=3), training(seed=4), training(seed=3)
    run(first, 30)
    for _ in range(900):
        second.advance()
        other.advance()
    assert brains_of(first.team()) == brains_of(second.team()) != brains_of(other.team())


def test_a_loaded_team_trains_on_from_where_it_was(tmp_path):
    saved = run(training("around-the-wall"), 120).team()
    write_team(tmp_path / "team.json", saved)
    trainer = TrainingSession(LEVELS.named("around-the-wall"), read_team(tmp_path / "team.json"), seed=5)
    assert brains_of(trainer.team()) == brains_of(saved)
    assert [brain.scores for brain in trainer.team().brains] == [brain.scores for brain in saved.brains]
    assert seconds_to_pass(trainer, 40) <= 40
    ids = [member.id for member in run(trainer, 20).learner.population.members]
    assert len(set(ids)) == 50
    assert set(ids) - {brain.member.id for brain in saved.brains} <= set(range(saved.next_brain_id, 10**4))
    assert trainer.team().seconds_trained == pytest.approx(120 + trainer.seconds)


def test_on_another_level_nobody_is_replaced_for_old_scores():
    trainer = TrainingSession(LEVELS.named("seek-enemy"), run(training(), 30).team(), 0)
    assert run(trainer, 5.9).births == 0 < run(trainer, 1).births


def test_a_team_only_ever_wires_up_its_own_senses():
    trainer = run(TrainingSession(LEVELS.named("seek-flag"), Team.random("Test", 0, senses=["flag_bearing"]), 0), 200)
    sources = {link.source for member in trainer.learner.population.members for link in member.genome.topology.links}
    assert {name for name in sources if name[0] != "#"} <= {
        *inputs_of(["flag_bearing"]),
        "bias",
        "drive",
        "turn",
        "fire",
    }
    assert trainer.goals.passed_at is not None


def test_an_edit_that_would_spoil_the_level_is_refused_whole():
    trainer = training()
    before = trainer.level
    with pytest.raises(RefusedError, match="spawn's centre is inside a wall"):
        trainer.submit(commands.Place(Wall(start=(300, 250), to=(500, 250))))
    assert trainer.level is before


def test_smite_replaces_that_brain_and_no_successor():
    trainer = run(training(), 10)
    before = list(trainer.learner.population.members)
    trainer.submit(commands.Smite(before[7].id))
    trainer.submit(commands.Smite(before[7].id))
    changed = [slot for slot, member in enumerate(trainer.learner.population.members) if member is not before[slot]]
    assert changed == [7]
    assert trainer.learner.population.members[7].id == max(member.id for member in before) + 1
    assert before[7].id not in trainer.learner.population.members[7].parents


def test_converge_makes_everyone_a_child_of_one():
    trainer = run(training(), 10)
    founder = trainer.learner.population.members[3]
    trainer.submit(commands.Converge(founder.id))
    assert all(member is founder or member.parents == (founder.id,) for member in trainer.learner.population.members)
    assert len({member.genome.weights.tobytes() for member in trainer.learner.population.members}) > 30


def test_an_exam_leaves_no_doubt_between_trained_and_raw():
    field = LEVELS.named("seek-flag")
    assert exam_of(field, Team.random("Raw", 0), 0).finish().share < 0.4
    assert exam_of(field, run(training(), 90).team(), 0).finish().share > 0.85
