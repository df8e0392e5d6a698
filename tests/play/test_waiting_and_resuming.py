"""Training changes a team only for a reason, and goes on across saves as if there had been none."""

import pytest

from game.errors import RefusedError
from game.files.autosave import read_autosave, write_autosave
from game.files.library import LEVELS, TEAMS
from game.files.team import read_team, write_team
from game.model.team import Team
from game.play import commands
from game.play.training.session import TrainingSession
from game.play.training.workspace import Workspace
from game.sim.layout import Address
from game.sim.pieces import Flag, Wall
from tests.helpers import autosave_slot, brains_of, exam_of, run, training

NO_FLAG = commands.Change(Address("flags", 0), None)


def ranking(team):
    return [brain.member.id for brain in team.best_first()]


@pytest.mark.parametrize(
    "command",
    [
        commands.SetSliders({"approach_flag": 0}),
        NO_FLAG,
        commands.SetSliders({"approach_flag": 0, "stay_alive": 1}),
        commands.SetSliders({"approach_flag": 0, "move_like_me": 1}),
    ],
    ids=["sliders at 0", "no flag", "everyone scores the same", "no recording"],
)
def test_with_nothing_to_reward_a_trained_team_stays_as_it_is(command):
    trainer = run(training(), 60)
    before, original = trainer.team(), trainer.level
    trainer.submit(command)
    after = run(trainer, 120).team()
    assert (brains_of(after), ranking(after)) == (brains_of(before), ranking(before))
    assert trainer.frame().population.is_waiting
    births = trainer.births
    trainer.submit(commands.SetLevel(original))
    assert run(trainer, 12).births - births >= 25
    assert not trainer.frame().population.is_waiting


def test_learning_waits_once_the_only_enemy_that_shoots_is_gone():
    turret = {"kind": "turret", "at": [400, 420], "arc": 360}
    trainer = run(training(enemies=[{"kind": "dummy", "at": [50, 50]}, turret], sliders={"avoid_fire": 1}), 20)
    assert trainer.births
    trainer.submit(commands.Change(Address("enemies", 1), None))
    births = run(trainer, 2 * trainer.level.first_task.lifetime).births
    assert run(trainer, 60).births == births


def test_a_predictor_does_not_drift_while_nothing_is_jammed():
    trainer = run(training(jamming={"delay": 3}), 10)
    trainer.submit(commands.SetLearner("predictor"))
    evolved = run(trainer, 20).team().predictor
    trainer.submit(commands.SetRules({"jamming": None}))
    births = trainer.births
    assert run(trainer, 30).births == births
    assert list(trainer.team().predictor.genes()) == list(evolved.genes())


@pytest.mark.parametrize(
    "command",
    [commands.Place(Wall(start=(300, 400), to=(500, 400))), commands.SetRules({"lifetime": 9})],
    ids=["wall", "lifetime"],
)
def test_scores_from_before_an_edit_are_not_saved_as_scores_of_the_new_field(command):
    trainer = run(training(), 30)
    trainer.submit(command)
    team = trainer.team()
    assert team.scored_on != trainer.level.fingerprint()
    assert not TrainingSession(trainer.level, team, 0).learner.score_table.lives.any()
    assert any(brain.fitness for brain in team.brains)
    assert not any(brain.scores for brain in run(trainer, trainer.level.first_task.lifetime - 0.1).team().brains)
    later = run(trainer, 20).team()
    assert later.scored_on == trainer.level.fingerprint()
    assert sum(bool(brain.scores) for brain in later.brains) >= 9


def test_saved_scores_hold_no_trace_of_an_earlier_field():
    trainer = run(training(), 30)
    trainer.submit(NO_FLAG)
    assert {brain.scores["approach_flag"] for brain in run(trainer, 13).team().brains} == {0}


def test_an_edit_of_one_task_keeps_the_progress_toward_the_goal_of_another():
    easy = LEVELS.named("seek-flag").changed(spawn={"at": [400, 250], "radius": 30}, flags=[{"at": [400, 250]}])
    trainer = run(
        TrainingSession(
            easy.changed(tasks=[each for level_ in [easy, easy] for each in level_.tasks]), Team.random("", 0), 0
        ),
        20,
    )
    trainer.submit(commands.Place(Flag(at=(50, 50))))
    assert [trainer.goals.is_met(task) for task in range(2)] == [False, True]


@pytest.mark.parametrize("command", [commands.Teach(), commands.SetBrainKind("several")], ids=str)
def test_a_refused_command_changes_nothing(command):
    workspace = Workspace(LEVELS.named("seek-flag").changed(jamming={"delay": 3}), Team.random("", 0, 10), 0)
    workspace.submit(commands.SetLearner("predictor"))
    population, timeline = workspace.training.learner.population, list(workspace.timeline.snapshots)
    with pytest.raises(RefusedError):
        workspace.submit(command)
    assert (
        workspace.training.learner_name == "predictor",
        workspace.training.learner.population,
        workspace.timeline.snapshots,
    ) == (
        True,
        population,
        timeline,
    )


def in_pieces(level, pieces, seconds, path):
    team = Team.random("Pieces", 0, senses=level.senses)
    for _ in range(pieces):
        write_team(path, run(TrainingSession(level, team, 0), seconds).team())
        team = read_team(path)
    return team


@pytest.mark.parametrize(
    ("name", "pieces", "seconds"), [("around-the-wall", 20, 8), ("fight-or-flight", 12, 8), ("oval", 12, 4)]
)
def test_training_in_pieces_breeds_as_much_as_training_in_one(tmp_path, name, pieces, seconds):
    level = LEVELS.named(name)
    level = level.changed(tasks=[task.changed(goal=None) for task in level.tasks])  # a goal would vary the pace
    whole, pieced = (
        in_pieces(level, *split, tmp_path / "t.json") for split in ((1, pieces * seconds), (pieces, seconds))
    )
    assert pieced.history[0].births == pytest.approx(
        whole.history[0].births, rel=0.25 if level.first_task.track else 0.05
    )
    assert pieced.seconds_trained == pytest.approx(pieces * seconds)


def test_training_in_pieces_shorter_than_a_life_learns(tmp_path):
    level = LEVELS.named("seek-flag")
    assert exam_of(level, in_pieces(level, 20, 4, tmp_path / "t.json"), 0).finish().share > 0.85


def test_charts_and_lap_records_come_back_after_a_restart():
    workspace = Workspace(LEVELS.named("oval"), TEAMS.named("Racers"), 0)
    run(workspace, 30).submit(commands.SetSliders({"go_fast": 1}))
    write_autosave(autosave_slot(), run(workspace, 10).autosave())
    again = Workspace.resume(read_autosave(autosave_slot()))
    for name in workspace.charts.samples.dtype.names:
        assert again.charts.samples[name] == pytest.approx(workspace.charts.samples[name], abs=1e-5, nan_ok=True)
    assert (again.charts.marks, again.frame().charts.lanes) == (workspace.charts.marks, workspace.frame().charts.lanes)
    assert (again.charts.births, again.training.goals.share) == (
        workspace.training.births,
        workspace.training.goals.share,
    )
    for new, old in zip(again.frame().laps.records, workspace.frame().laps.records, strict=True):
        assert (new.splits, new.poses) == (old.splits, pytest.approx(old.poses, abs=0.01))
    assert run(again, 2).charts.samples["seconds"][-3:] - workspace.charts.seconds == pytest.approx([0, 1, 2])
