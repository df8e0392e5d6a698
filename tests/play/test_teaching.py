import gzip
import json
from dataclasses import replace
from statistics import median

import numpy as np
import pytest

from benchmarks.drivers import THROUGH_THE_MAZE
from game.errors import FileError
from game.files.autosave import read_autosave, write_autosave
from game.files.library import LEVELS, RECORDINGS
from game.model.team import Team
from game.play import commands
from game.play.training.autopilot import record, through_waypoints
from game.play.training.demo_recorder import DemoRecorder
from game.play.training.session import TrainingSession
from game.play.training.workspace import Workspace
from game.sim.objectives import OBJECTIVES
from tests.helpers import autosave_slot, exam_of, run, training

TO_THE_FLAG = through_waypoints((400, 550))


def taught(trainer, recording):
    trainer.submit(commands.SetRecording(recording))
    trainer.submit(commands.Teach())
    return trainer


def test_a_team_does_what_it_was_shown_before_any_evolution():
    level = LEVELS.named("seek-flag")
    team = taught(training(), record(level.first_task, TO_THE_FLAG, 20, 0)).team()
    assert exam_of(level, team, 0).finish().share > 0.8
    assert len({genome.weights.tobytes() for genome in team.genomes()}) == 50


def test_a_lesson_in_driving_leaves_a_team_able_to_shoot():
    firing_range, level = LEVELS.named("target-practice"), LEVELS.named("seek-flag")
    trainer = run(training("target-practice"), 100)
    before = exam_of(firing_range, trainer.team(), 0).finish().objectives["hit_target"]
    trainer.submit(commands.SetLevel(level))
    pupils = taught(trainer, record(level.first_task, TO_THE_FLAG, 20, 0)).team()
    assert exam_of(firing_range, pupils, 0).finish().objectives["hit_target"] > 0.6 * before
    assert exam_of(level, pupils, 0).finish().share > 0.8


def test_one_demonstration_gets_most_of_a_team_through_the_maze():
    maze, script = LEVELS.named("maze"), THROUGH_THE_MAZE
    shares = [
        run(taught(training("maze", seed), record(maze.first_task, script, 20, seed)), 23).goals.share
        for seed in range(3)
    ]
    assert median(shares) > 0.4 > 4 * run(training("maze"), 23).goals.share


def test_move_like_me_alone_breeds_robots_that_do_as_the_driver_did():
    trainer = training(sliders={"move_like_me": 1})
    trainer.submit(commands.SetRecording(record(trainer.level.first_task, TO_THE_FLAG, 20, 0)))
    likeness = list(OBJECTIVES).index("move_like_me")
    early = run(trainer, 6.1).learner.score_table.scores[trainer.learner.score_table.lives > 0, 0, likeness].mean()
    assert (
        run(trainer, 200).learner.score_table.scores[trainer.learner.score_table.lives > 0, 0, likeness].mean()
        > early + 0.2
    )
    assert trainer.goals.share > 0.5


def test_teaching_spares_the_best_brains_and_a_multitask_brains_other_modes():
    level = LEVELS.named("fight-or-flight")
    trainer = run(TrainingSession(level, replace(Team.random("", 0), brain_kind="multitask"), 0), 40)
    trainer.submit(commands.Focus(1))
    champion, before = (
        trainer.learner.population.members[trainer.frame().population.champion],
        list(trainer.learner.population.members),
    )
    taught(trainer, record(level.tasks[1], through_waypoints((400, 50)), 8, 0))
    assert champion in trainer.learner.population.members
    for old, new in zip(before, trainer.learner.population.members, strict=True):
        changed = {gene.link.target for gene in set(old.genome.genes()) ^ set(new.genome.genes())}
        assert changed == (set() if new.id == old.id else {"drive@2", "turn@2", "fire@2"})


def test_nothing_is_recorded_until_the_first_key():
    recorder = DemoRecorder(LEVELS.named("seek-flag").first_task, (), 0, {})
    for drive, ticks in ((0, 400), (1, 20), (0, 20)):
        recorder.submit(commands.Steer(drive, 0, 0))
        recorder.advance(ticks)
    recorder.submit("keep take")
    assert [take.actions[:, 0].tolist() for take in recorder.takes] == [[1] * 20 + [0] * 20]


def test_a_recording_is_kept_whole_in_a_file_and_in_the_autosave(tmp_path):
    recording = record(LEVELS.named("seek-flag").first_task, TO_THE_FLAG, 8, 0) + record(
        LEVELS.named("oval").first_task, TO_THE_FLAG, 3, 0
    )
    RECORDINGS.write(tmp_path / "a.recording", recording)
    workspace = Workspace(LEVELS.named("maze"), Team.random("", 0), 0)
    workspace.submit(commands.SetRecording(recording))
    write_autosave(autosave_slot(), workspace.autosave())
    resumed = Workspace.resume(read_autosave(autosave_slot()))
    assert not resumed.recording_saved
    for again in (RECORDINGS.read(tmp_path / "a.recording"), resumed.training.recording):
        for take, copy in zip(recording, again, strict=True):
            assert all(np.array_equal(value, vars(copy)[key]) for key, value in vars(take).items() if key != "track")
            assert copy.track == take.track


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("poses", [1, 2, 3], "not of one length"),
        ("senses", ["sonar"], "unknown sense"),
        ("actions", [9] * 3, "at most 1"),
    ],
)
def test_a_damaged_recording_is_refused_with_its_cause(tmp_path, key, value, message):
    path = tmp_path / "a.recording"
    RECORDINGS.write(path, record(LEVELS.named("seek-flag").first_task, TO_THE_FLAG, 2, 0))
    data = json.loads(gzip.decompress(path.read_bytes()))
    data["takes"][0][key] = value
    path.write_text(json.dumps(data))
    with pytest.raises(FileError, match=message):
        RECORDINGS.read(path)
