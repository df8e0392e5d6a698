import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.drivers import CAUTIOUS, RECKLESS
from game.errors import FileError
from game.files.library import LEVELS, TEAMS
from game.model.level import Level
from game.model.team import Team
from game.play import commands
from game.play.matches.race import Race
from game.play.training import track_maker
from game.play.training.autopilot import record
from game.play.training.session import TrainingSession
from game.play.training.workspace import Workspace
from game.rules.track.rules import TrackRules
from game.rules.track.shapes import random_track, varied
from game.sim.geometry import is_clear
from game.sim.objectives import OBJECTIVES
from tests.helpers import exam_of, field_of, puppet, run, scheduler_of

EXAMPLE = "track: {points: [[400, 120], [640, 160], [690, 420], [170, 500]], width: 70}\ngoal: {laps: 1, share: 0.7}"


def typed(tmp_path, text):
    (tmp_path / "track.yaml").write_text(text)
    return LEVELS.read(tmp_path / "track.yaml")


def from_scratch(level, seed=0):
    return TrainingSession(level, Team.random("Test", seed, senses=level.senses), seed)


def one_life(level, brain):
    scheduler = scheduler_of(level, brain)
    while not (lives := scheduler.tick()):
        pass
    return lives[0]


def test_a_track_and_a_goal_are_a_whole_level_that_random_brains_learn(tmp_path):
    trainer = run(from_scratch(typed(tmp_path, EXAMPLE)), 150)
    assert trainer.goals.passed_at is not None
    assert field_of(trainer).usual_life_ticks > 150


@pytest.mark.parametrize(
    "changes",
    [{}, {"sliders": {}}, {"lifetime": 10}, {"robot": {"radius": 5, "solid": True}}, {"senses": ["wall_rays"]}],
)
def test_a_track_level_reads_back_as_it_was_saved(tmp_path, changes):
    oval = LEVELS.named("oval").changed(**changes)
    for level in (
        oval,
        oval.changed(tasks=[each for level_ in [LEVELS.named("maze"), oval] for each in level_.tasks]),
        oval.changed(tasks=[each for level_ in [oval, LEVELS.named("maze")] for each in level_.tasks]),
    ):
        LEVELS.write(tmp_path / "again.yaml", level)
        assert LEVELS.read(tmp_path / "again.yaml") == level


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "track: {points: [[100, 100], [700, 700], [700, 100], [100, 700]]}",
            "line 1: track: the road runs into itself",
        ),
        ("track: {points: [[100, 100], [700, 700]]}", "at least three points"),
        ("track: {points: [[100, 100], [100, 100], [700, 100], [400, 600]]}", "on top of the one before"),
        ("track: {points: [[100, 100], [900, 100], [400, 600]]}", "outside the 800 by 800 field"),
        ("track: {points: [[5, 5], [795, 5], [400, 700]]}", "leaves the field"),
        (f"{EXAMPLE}\nspawn: {{at: [1, 1]}}", "has no spawn"),
        (f"{EXAMPLE}\nflags: [{{at: [9, 9]}}]", "cannot have flags"),
        ("spawn: {at: [9, 9]}\ngoal: {laps: 1}", "it has no track"),
        ("spawn: {at: [9, 9]}\ngoal: {share: 0.5}", "needs either"),
        ("spawn: {at: [9, 9]}\ntasks:\n- {}\n- {walls: [{from: [1, 1], to: [999, 1]}]}", "line 4: tasks #2 walls #1"),
        ("spawn: {at: [9, 9]}\ntasks: [{}, {tasks: [{}]}]", "task 2 has 'tasks'"),
        ("spawn: {at: [9, 9]}\ncourse: true\ntasks: [{}, {}]", "needs a goal"),
        ("spawn: {at: [9, 9]}\nbouts: {}\ncrates: [{at: [99, 99]}]", "cannot have crates"),
    ],
)
def test_a_bad_track_or_task_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(FileError, match=message):
        typed(tmp_path, text)


def test_a_track_that_was_closed_by_hand_is_the_same_track(tmp_path):
    assert (
        typed(tmp_path, EXAMPLE.replace("500]]", "500], [400, 120]]")).first_task.track
        == typed(tmp_path, EXAMPLE).first_task.track
    )


@pytest.mark.parametrize("brain", [puppet(drive=-1), puppet(drive=1, turn=1), puppet(drive=-1, turn=1)])
def test_circling_or_driving_backward_earns_nothing_however_long_it_goes_on(brain):
    """But for the ground that the first circle covers."""
    wide = LEVELS.named("oval")
    life = one_life(wide.changed(track=wide.first_task.track.changed(width=150)), brain)
    assert life.scores[list(OBJECTIVES).index("go_far")] < 0.09
    assert life.ticks < 5 * 30


def test_a_car_has_momentum_and_slides_when_it_turns_too_hard():
    level = Level(
        spawn={"at": [400, 2000], "radius": 0}, size=(4000, 4000), robot=LEVELS.named("oval").first_task.robot
    )
    world = scheduler_of(level, puppet()).environments[0].world
    body = world.scene.bodies[0]
    body["heading"], body["ahead_x"], body["ahead_y"] = 0, 1, 0
    for drive, turn, seconds in ((1, 0, 3), (0, 0, 0.2), (0, 1, 0.3)):
        world.steer((drive, turn, 0), unit=0)
        run(world, seconds)
    assert math.hypot(body["vx"], body["vy"]) > 100
    assert body["heading"] - math.atan2(body["vy"], body["vx"]) > 0.3


@settings(max_examples=25)
@given(st.integers(0, 10_000))
def test_a_generated_track_is_clear_all_the_way_round_and_walled_on_both_sides(seed):
    rng = np.random.default_rng(seed)
    track = varied(random_track(rng), rng)
    barriers = LEVELS.named("oval").changed(track=track).first_task.fixed_barriers()
    assert all(is_clear(barriers, at.real, at.imag, 0.4 * track.width) for at in track.road.centre.tolist())
    assert not any(is_clear(barriers[4:], at.real, at.imag, 1.2 * track.width) for at in track.road.centre.tolist())


def test_a_course_adds_a_track_when_the_last_is_mastered_and_remembers_how_far_it_got():
    course = LEVELS.named("course")
    trainer = run(from_scratch(course), 15)
    assert trainer.scheduler.tasks_open == 1
    while trainer.scheduler.tasks_open < 3:
        trainer.advance()
    assert trainer.goals.share_in(1) >= 0.7
    assert trainer.goals.passed_at is None
    assert TrainingSession(course, trainer.team(), 0).scheduler.tasks_open == 2
    assert TrainingSession(course, run(trainer, 35).team(), 0).scheduler.tasks_open in (3, trainer.scheduler.tasks_open)


def test_lap_times_are_those_that_were_driven():
    oval = LEVELS.named("oval")
    observer = run(Workspace(oval, TEAMS.named("Racers"), 0), 30).frame().laps
    best = observer.records[-1]
    assert [lap.seconds for lap in observer.records] == sorted((lap.seconds for lap in observer.records), reverse=True)
    assert len(best.poses) == pytest.approx(30 * best.seconds, abs=1.5)
    assert oval.first_task.track.road.length / oval.first_task.robot.speed < best.seconds < 10
    assert best.splits[0] > best.splits[1]  # from a standing start


def test_in_a_race_cars_collide_and_the_practised_team_wins():
    race = Race(LEVELS.named("esses"), TEAMS.named("Learners"), TEAMS.named("Racers"), laps=2, seed=0)
    closest = math.inf
    while not race.outcome:
        race.advance()
        cars = race.world.scene.bodies[race.world.scene.bodies["alive"]]
        places = cars["x"] + 1j * cars["y"]
        closest = min([closest, *np.abs(places[:, None] - places)[np.triu_indices(len(places), 1)]])
    assert 5 < closest < 12.5
    assert race.outcome.winner == "red"
    assert [len(car.laps) for car in race.status().order[:3]] == [2, 2, 2]


def test_models_drive_like_their_drivers_and_get_tracks_that_they_can_lap(monkeypatch):
    monkeypatch.setattr(track_maker, "_CANDIDATES", 24)
    monkeypatch.setattr(track_maker, "_MODELLING_TICKS", 4500)
    level, paces = LEVELS.named("kidney"), []
    for driver in (CAUTIOUS, RECKLESS):
        maker = track_maker.TrackMaker(level.first_task, record(level.first_task, driver, 25, 0), 0)
        list(maker.run())
        model = Team.of_genomes("Model", level.senses, [maker.model] * 3)
        paces.append(exam_of(level, model, 0).finish().objectives["go_fast"])
        for offer in maker.offers().values():
            assert exam_of(maker.level_for(offer.track), model, 1).finish().share > 0.5
        assert len({offer.track for offer in maker.offers().values()}) == 4
    assert paces == pytest.approx([105, 212], abs=20)


def test_editing_the_track_restarts_the_cars_on_it():
    trainer = run(TrainingSession(LEVELS.named("oval"), TEAMS.named("Racers"), 0), 4)
    trainer.submit(commands.SetRules({"track": LEVELS.named("hairpin").first_task.track}))
    assert not field_of(trainer).world.rules_of(TrackRules).state["furthest"].any()
    assert run(trainer, 18).goals.share > 0.7
