"""Explore, hypermutation and growth get a team out of dead ends, and leave a team alone that is not in one."""

from collections import Counter
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from game.files.library import LEVELS
from game.model.team import Team
from game.play import commands
from game.play.training.presets import DEFAULT
from game.play.training.session import TrainingSession
from game.sim.objectives import OBJECTIVES
from game.sim.state import to_ticks
from tests.helpers import run

NO_GROWTH = {"add_node_chance": 0, "add_link_chance": 0}
SEALED = LEVELS.named("seek-flag").changed(walls=[{"from": [0, 400], "to": [800, 400]}])


def fresh(level, seed=0, kind="single", **settings):
    team = replace(Team.random("", seed, senses=level.senses), brain_kind=kind)
    return TrainingSession(level, team, seed, replace(DEFAULT.settings, **settings))


def passes(session, seconds):
    session.advance(to_ticks(seconds), until_passed=True)
    return session.goals.passed_at is not None


def immigrants(session):
    return [member for member in session.learner.population.members if member.id > 50 and not member.parents]


@pytest.mark.parametrize(("explore", "counts"), [(1, (2, 3)), (0, (0, 1))])
def test_the_hard_maze_takes_explore(explore, counts):
    level = LEVELS.named("deceptive-hard")
    level = level.with_task(0, level.first_task.changed(sliders={"approach_flag": 1, "explore": explore}))
    assert sum(passes(fresh(level, seed), 1200) for seed in range(3)) in counts


@pytest.mark.parametrize("drill", ["blink", "decoy"])
def test_memory_and_xor_take_grown_structure(drill):
    level = LEVELS.named(drill)
    solved = list(islice((seed for seed in range(3) if passes(fresh(level, seed), 1200)), 2))
    assert len(solved) == 2
    assert not any(passes(fresh(level, seed, **NO_GROWTH), 1200) for seed in solved)


def test_explore_pays_for_new_ground_and_less_as_it_is_trodden():
    session, explore = fresh(LEVELS.named("seek-flag")), list(OBJECTIVES).index("explore")
    session.submit(commands.SetLearning(False))
    early, late = ([life.scores[explore] for life in run(session, 6 * lives).ended[-50:]] for lives in (1, 9))
    assert np.mean(early) > 3 * np.mean(late) > 0
    assert session.frame().field.rules["exploration"].ticks.sum() == 50 * session.ticks


def test_a_team_that_is_stuck_short_of_its_goal_gets_random_brains():
    session = run(fresh(SEALED), 200)
    assert immigrants(session)
    assert any(run(session, 20).frame().population.is_stuck for _ in range(10))


@pytest.mark.parametrize(
    "level",
    [
        LEVELS.named("seek-flag"),
        SEALED.with_task(0, SEALED.first_task.changed(goal=None)),
        SEALED.with_task(0, SEALED.first_task.changed(sliders={"approach_flag": -1})),
    ],
    ids=["goal met", "no goal", "goal not pursued"],
)
def test_a_team_with_nothing_to_be_stuck_on_is_left_alone(level):
    session = run(fresh(level), 300)
    assert not immigrants(session)
    assert session.learner.frame().mature.sum() >= 24


@pytest.mark.parametrize(("kind", "tasks"), [("two-modes", 1), ("multitask", 2)])
def test_every_brain_has_the_modes_of_its_kind_and_so_do_immigrants(kind, tasks):
    session = run(fresh(SEALED.changed(tasks=SEALED.tasks * tasks), kind=kind), 300)
    assert immigrants(session)
    topologies = [member.genome.topology for member in session.learner.population.members]
    assert {(each.modes, each.has_preferences) for each in topologies} == {((1, 2), kind == "two-modes")}


def test_a_drill_without_enemies_leaves_what_was_learned_about_them():
    def enemy_weights(session):
        genes = (gene for member in session.learner.population.members for gene in member.genome.genes())
        return [
            weight
            for link, weight, _ in genes
            if link in (("enemy_bearing_sin", "turn", False), ("bias", "fire", False))
        ]

    team = Team.random("", 0, 1).resized(50)
    session = TrainingSession(LEVELS.named("seek-flag"), team, 0)
    assert set(enemy_weights(session)) == set(enemy_weights(run(session, 100)))


def test_a_run_does_not_depend_on_how_its_ticks_are_grouped():
    def ids_after(step):
        session = fresh(SEALED.with_task(0, SEALED.first_task.changed(sliders={"approach_flag": 1, "explore": 1})))
        for _ in range(4200 // step):
            session.advance(step)
        return [member.id for member in session.learner.population.members]

    assert ids_after(1) == ids_after(7) == ids_after(4200)


def test_sharing_changes_who_is_removed_in_the_game():
    sessions = [run(fresh(LEVELS.named("maze"), share_fitness=on), 100) for on in (True, False)]
    shared, unshared = ([member.id for member in each.learner.population.members] for each in sessions)
    assert shared != unshared


def test_explore_outweighs_an_equal_slider_while_the_team_is_stuck():
    session = fresh(SEALED.with_task(0, SEALED.first_task.changed(sliders={"approach_flag": 1, "explore": 1})))
    columns, ratios = [list(OBJECTIVES).index(name) for name in ("explore", "approach_flag")], []
    for _ in range(20):
        population = run(session, 20).frame().population
        scores, lives = population.scores[population.mature, 0][:, columns], population.lives[population.mature, 0]
        terms = np.column_stack([scores / scores.std(axis=0), 1 / lives, np.ones(len(lives))])
        explore, flag, *_ = np.linalg.lstsq(terms, population.fitness[population.mature])[0]
        ratios.append(explore / flag)
    assert max(ratios) == pytest.approx(8)


@pytest.mark.parametrize(("seconds", "is_stuck"), [(20, False), (600, True)])
def test_a_front_that_has_stopped_growing_gets_bolder_children(seconds, is_stuck):
    session = run(fresh(LEVELS.named("bold-or-careful")), seconds)
    assert session.frame().population.is_stuck == is_stuck
    assert not immigrants(session)


def test_being_hit_is_a_cue_that_tells_prey_from_predator():
    session = run(fresh(LEVELS.named("predator-prey"), kind="mm-random"), 70)
    veterans = np.flatnonzero(session.learner.score_table.lives)
    cues = Counter(cue for slot in veterans for cue in session.learner.experience(slot).cues)
    assert cues["team_just_hit"] > 0.8 * len(veterans)
    assert cues["enemy_nearness"] == 0
