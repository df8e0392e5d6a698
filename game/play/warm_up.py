"""Compiling every kernel before play starts. After the first run, this only loads them from the cache."""

import gc
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from game.model.level import Level
from game.model.team import MIN_SIZE, Team
from game.play import commands
from game.play.matches.battle import Battle
from game.play.matches.recorder import BattleRecorder
from game.play.review.behaviour import species_labels
from game.play.review.reasons import reasons_for
from game.play.training.autopilot import record
from game.play.training.workspace import Workspace
from game.sim.enemies import ENEMY_KINDS, Dummy, Enemy
from game.sim.geometry import is_in_sight
from game.sim.pieces import Crate, Flag, Spawn
from game.sim.routes import shortest_route
from game.sim.senses import SENSES


@cache
def _team() -> Team:
    return Team.random("Warm-up", seed=0, size=MIN_SIZE)


def _level() -> Level:
    return Level.model_validate({"spawn": {"at": (100, 100)}, "red_spawn": {"at": (200, 100)}, "lifetime": 1})


def _train(ticks: int, **pieces: object) -> None:
    Workspace(_level().changed(**pieces), _team(), seed=0).advance(ticks)


def _train_against(*enemies: Enemy) -> None:
    _train(1, enemies=enemies)


def warm_up_battles() -> None:
    battle = Battle(_level(), _team(), _team(), seed=0)
    battle.clock["ring"] = 10.0
    battle.advance()


def _use_every_sense() -> None:
    level = _level().changed(flags=[Flag(at=_AT)], enemies=[Dummy(at=_AT)])
    Workspace(level, Team.random("Warm-up", 0, MIN_SIZE, tuple(SENSES)), seed=0).advance()


def _race() -> None:
    level = Level.model_validate({"track": {"points": [(100, 100), (300, 100), (200, 300)]}, "jamming": {}})
    (take,), workspace = record(level.first_task, lambda _: (1, 0), 1, seed=0), Workspace(level, _team(), seed=0)
    workspace.submit(commands.SetLearner("predictor"))
    for recording in ((take,), (replace(take, track=None),)):
        workspace.submit(commands.SetRecording(recording))
        workspace.advance()


def _fight_for_objectives() -> None:
    for kind in ("hill", "flag"):
        arena = _level().changed(flags=[Flag(at=_AT)], victory={"kind": kind})
        Battle(arena, _team().as_class("mortar"), _team(), seed=0).advance()


def _set_a_milestone() -> None:
    Workspace(_level(), _team(), seed=0).submit(commands.Milestone())


def _review() -> None:
    arena = _level().changed(sandbags=[{"from": _AT, "to": _AT}], time_limit=1)
    reasons_for(BattleRecorder(Battle(arena, _team(), _team(), seed=0)).finish())
    species_labels(_team())


def _find_a_way() -> None:
    shortest_route(_level().first_task, [_AT], 50.0)
    is_in_sight(_level().first_task.fixed_barriers(), 1.0, 1.0, 2.0, 2.0)


_AT = 300, 300
COMMON_STEPS: tuple[Callable[[], object], ...] = (
    _team,
    _level,
    partial(_train, 0),
    partial(_train, 1, flags=[Flag(at=_AT, motion="drift")], crates=[Crate(at=_AT)]),
    partial(_train, 50),
    partial(_train_against, Dummy(at=_AT)),
    partial(_train_against, *(kind.model_validate({"at": _AT}) for kind in ENEMY_KINDS.values() if kind.script)),
    warm_up_battles,
    _find_a_way,
)
RARE_STEPS: tuple[Callable[[], object], ...] = (
    _use_every_sense,
    partial(_train, 50, spawn=Spawn(at=(100, 100), shape="ring"), pareto=True, sliders={"stand_ground": 1}),
    partial(_train, 1, red_spawn=None, bouts={"escape": 1}),
    _race,
    _fight_for_objectives,
    partial(_train, 1, barricades=[{"from": _AT, "to": _AT}], mud=[{"at": _AT}]),
    _set_a_milestone,
    _review,
    gc.freeze,  # or every full collection walks all that numba has loaded, which takes several frames
)
