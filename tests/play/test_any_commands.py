"""Any sequence of player commands, at any ticks, leaves the population whole and the game running."""

from contextlib import suppress

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import soak
from benchmarks.drivers import RECKLESS
from game.errors import RefusedError
from game.files.autosave import read_autosave, write_autosave
from game.files.library import LEVELS
from game.files.team import team_to_data
from game.model.team import BRAIN_KINDS, Team
from game.play import commands
from game.play.training.autopilot import record
from game.play.training.run_log import replay_run, write_run
from game.play.training.workspace import Workspace
from game.rules.cover import Barricade, Sandbags
from game.rules.jamming import Jammer
from game.rules.mud import Mud
from game.sim.enemies import Brawler, Dummy, Hunter, Player, Rover, Squad, Turret
from game.sim.layout import Address
from game.sim.objectives import OBJECTIVES
from game.sim.pieces import Crate, Flag, Pillar, Spawn, Wall
from tests.helpers import autosave_slot, brains_of, field_of, level, run


def command(kind, *arguments):
    """Like `st.builds`, which cannot read the signature of a class that pydantic builds on first use."""
    return st.tuples(*arguments).map(lambda values: kind(*values))


SIZE = 12
RECORDING = record(LEVELS.named("oval").first_task, RECKLESS, 2, 0)
coordinates = st.sampled_from([0, 250, 400, 800]) | st.integers(-5, 805)
points = st.tuples(coordinates, coordinates)
motions = st.sampled_from(["still", "drift", "jump"])
healths = st.sampled_from([0, 1, 20])
pieces = st.one_of(
    st.fixed_dictionaries({"from": points, "to": points, "thickness": st.integers(1, 60)}).map(Wall.model_validate),
    st.builds(Pillar, at=points, radius=st.integers(1, 200)),
    st.builds(Crate, at=points, size=st.integers(12, 120)),
    st.builds(Flag, at=points, motion=motions, every=st.just(1)),
    st.builds(Spawn, at=points, radius=st.integers(0, 400), motion=motions),
    st.builds(Dummy, at=points, motion=motions, health=healths, every=st.just(1)),
    st.builds(Rover, at=points, to=st.none() | points, health=healths),
    st.builds(Turret, at=points, arc=st.sampled_from([0, 90, 360]), damage=st.just(100), range=st.just(1200)),
    st.builds(Hunter, at=points, health=healths),
    st.builds(Brawler, at=points, health=healths, tactic=st.sampled_from(["chase", "wary", "flee"])),
    st.builds(Jammer, at=points, delay=st.sampled_from([0, 15]), noise=st.sampled_from([0, 1])),
    st.builds(Mud, at=points),
    st.fixed_dictionaries({"from": points, "to": points}).map(Sandbags.model_validate),
    st.fixed_dictionaries({"from": points, "to": points, "health": st.just(1)}).map(Barricade.model_validate),
    st.builds(Player, at=points, health=healths),
    st.builds(Squad, at=points, team=st.just("Regulars"), count=st.integers(1, 8), health=healths),
)
addresses = st.builds(Address, st.sampled_from(["walls", "pillars", "crates", "flags", "enemies"]), st.integers(0, 2))
levels = st.sampled_from([*map(LEVELS.read, LEVELS.shipped()), level(size=[200, 300], name="Tiny", lifetime=1)])
edits = st.one_of(
    command(commands.Place, pieces, st.none()),
    command(commands.Place, pieces, st.none()),
    command(commands.Change, addresses | st.just(Address("spawn")), st.none() | pieces),
    command(commands.SetSliders, st.dictionaries(st.sampled_from(list(OBJECTIVES)), st.floats(-1.1, 1.1))),
    command(commands.SetRules, st.fixed_dictionaries({"lifetime": st.sampled_from([0, 1, 2, 120])})),
    command(commands.SetRules, st.fixed_dictionaries({"bouts": st.sampled_from([None, {"robots": 2, "escape": 9}])})),
    command(commands.SetPareto, st.booleans()),
    command(commands.AddTask, levels),
    st.just(commands.RemoveTask()),
    command(commands.SetLevel, levels),
)
steering = command(commands.Steer, *[st.sampled_from([-1.0, 0.0, 1.0])] * 3) | command(
    commands.Focus, st.integers(0, 3)
)
kinds = command(commands.SetBrainKind, st.sampled_from(list(BRAIN_KINDS)))
by_name = st.tuples(
    st.sampled_from(
        ["smite", "converge", "milestone", "drop", "restore", "undo", "redo", "teach", "predict", "unpredict"]
    ),
    st.integers(0, SIZE - 1),
)
scripts = st.lists(st.tuples(st.integers(0, 40), edits | steering | kinds | by_name), min_size=5, max_size=25)


def perform(workspace, action):
    match action:
        case ("undo" | "redo" as name, _):
            workspace.submit(name)
        case (name, index):
            brain_id = workspace.training.learner.population.members[index].id
            shaping = {
                "smite": commands.Smite(brain_id),
                "converge": commands.Converge(brain_id),
                "milestone": commands.Milestone(),
                "teach": commands.Teach(),
                "predict": commands.SetLearner("predictor" if index % 3 else "rtneat"),
                "unpredict": commands.DropPredictor(),
                "drop": commands.DropMilestones(),
                "restore": commands.Restore(
                    workspace.timeline.snapshots[index % len(workspace.timeline.snapshots)].team()
                ),
            }
            workspace.submit(shaping[name])
        case commands.Steer() | commands.Focus() | commands.SetBrainKind():
            workspace.training.submit(action)
        case _:
            with suppress(RefusedError):
                workspace.submit(action)


def play(script, check=lambda workspace: None):
    workspace = Workspace(LEVELS.named("seek-flag").changed(lifetime=1), Team.random("Test", 0, SIZE), 0)
    workspace.submit(commands.SetRecording(RECORDING))
    for ticks, action in script:
        perform(workspace, action)
        check(run(workspace, ticks / 30))
    return workspace


def check_whole(workspace):
    assert len(workspace.training.learner.population.members) == SIZE
    soak.check_whole(workspace.training)


@given(scripts)
def test_the_population_stays_whole_and_training_goes_on(script):
    workspace = play(script, check_whole)
    write_autosave(autosave_slot(), workspace.autosave())
    assert read_autosave(autosave_slot()).level == workspace.level
    rules = {"lifetime": 1, "sliders": {"stand_ground": 1}, "jamming": {"delay": 1}}  # brains differ under these
    workspace.submit(
        commands.SetLevel(workspace.level.changed(tasks=[task.changed(**rules) for task in workspace.level.tasks]))
    )
    births = workspace.training.births
    check_whole(run(workspace, 1 + 2 * len(workspace.level.tasks)))
    assert workspace.training.births > births


@settings(max_examples=15)
@given(scripts)
def test_the_same_commands_give_the_same_run(script):
    first, second = play(script).training, play(script).training
    assert brains_of(first.team()) == brains_of(second.team())
    assert np.array_equal(field_of(first).world.scene.bodies, field_of(second).world.scene.bodies)


@settings(max_examples=15)
@given(scripts)
def test_a_runs_seed_and_log_reproduce_its_team_from_a_file(tmp_path, script):
    played = play(script).training
    write_run(tmp_path / "a.run", played)
    replayed = replay_run(tmp_path / "a.run")
    assert team_to_data(replayed.team()) == team_to_data(played.team())
    assert np.array_equal(field_of(replayed).world.scene.bodies, field_of(played).world.scene.bodies)
