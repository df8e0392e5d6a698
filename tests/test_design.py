"""The promises of docs/architecture.md that import-linter cannot check."""

import ast
import re
from dataclasses import is_dataclass
from pathlib import Path

import numpy as np
import pytest

from game.files.library import LEVELS
from game.model.team import Team
from game.play import commands
from game.play.training.workspace import Workspace
from game.sim.controllers import Idle
from game.sim.field_environment import FieldEnvironment
from game.sim.objectives import OBJECTIVES
from game.sim.state import Ending
from neat import NetworkBank
from neat.genome import Topology
from tests.helpers import level, run

GAME = Path(__file__).parents[1] / "game"
REGISTRIES_AND_SCHEMAS = (
    "rules/__init__.py",
    "model/level.py",
    "model/recording.py",
    "ui/field/rule_views.py",
    "art/rule_arts.py",
)
OTHER_LISTS = ("play/warm_up.py", "cli/app.py")
"""One compiles every kernel, and the other declares every option."""


def names_in(path):
    """Every identifier in a file's code. Text for the player does not count."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        yield from (name for key in ("id", "attr", "name", "arg") if isinstance(name := getattr(node, key, 0), str))


@pytest.mark.parametrize(
    ("names", "own_modules"),
    [
        (
            r"track|Track|TrackRules|TrackKeys",
            (
                "rules/track/",
                "play/matches/race.py",
                "lap_records.py",
                "track.py",
                "track_maker.py",
                "files/recording.py",
            ),
        ),
        (r"bouts|Bouts|BoutRules|BoutKeys", ("rules/bouts.py",)),
        (r"jammers?|[jJ]amming|Jammer|SensorJamming|JammingKeys", ("rules/jamming.py", "learning/predictors.py")),
        (
            r"sandbags|barricades|Sandbags|Barricade|CoverRules|CoverKeys",
            ("rules/cover.py", "art/ground_pieces.py", "review/causes.py"),
        ),
        (r"Mud|MudRules|MudKeys", ("rules/mud.py", "art/ground_pieces.py")),
    ],
    ids=["tracks", "bouts", "jamming", "cover", "mud"],
)
def test_a_rule_set_is_known_only_to_its_own_modules_and_the_registries(names, own_modules):
    knowing = {
        path.relative_to(GAME).as_posix()
        for path in GAME.rglob("*.py")
        if any(re.fullmatch(names, name) for name in names_in(path))
    }
    assert knowing
    assert [
        path
        for path in knowing
        if not any(own in path for own in (*own_modules, *REGISTRIES_AND_SCHEMAS, *OTHER_LISTS))
    ] == [], knowing


def test_an_environment_can_be_stepped_with_actions_from_anywhere():
    task = level(flags=[{"at": [100, 300]}], spawn={"at": [100, 100], "radius": 0}, lifetime=3).first_task
    field = FieldEnvironment(task, Idle(1, ["flag_bearing"]), np.random.default_rng(0))
    bearing, scores, lives = field.interface.inputs.index("flag_bearing_sin"), [], []
    while not lives:
        tick_scores, lives = field.step(np.array([[0.5, np.sign(field.observe()[0, bearing]), 0]]))
        scores.append(tick_scores[0].copy())
    nearness = list(OBJECTIVES).index("approach_flag")
    assert (lives[0].ending, lives[0].ticks) == (Ending.TIME_OUT, 90)
    assert lives[0].scores[nearness] == pytest.approx(np.mean(scores, axis=0)[nearness])
    assert scores[-1][nearness] > scores[0][nearness] + 0.15


def arrays_in(value):
    """The bytes of every array that a frame holds."""
    if isinstance(value, np.ndarray):
        return [value.tobytes()]
    if isinstance(value, Topology):  # it never changes, but its caches fill
        return []
    if is_dataclass(value) or isinstance(value, NetworkBank):
        value = [part for name, part in vars(value).items() if name not in ("_steps", "_sources", "_weights")]
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, tuple | list) else ()
    return [content for part in parts for content in arrays_in(part)]


def test_a_frame_stays_as_it_was_taken():
    workspace = run(Workspace(LEVELS.named("turret-run").changed(jamming={"delay": 2}), Team.random("", 0), 0), 15)
    frame = workspace.frame()
    before = arrays_in(frame)
    run(workspace, 15).submit(commands.FreshBlood())
    assert arrays_in(frame) == before != arrays_in(workspace.frame())
