"""Compiling every kernel before play starts. After the first run, this only loads them from the cache."""

import gc
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from game.modes.fighting.battle import Battle
from game.modes.training import commands
from game.modes.training.studio import Studio
from game.modes.training.workbench import Workbench
from game.sim.enemies import ENEMY_KINDS, Dummy, Enemy
from game.sim.geometry import is_in_sight
from game.sim.level import Level
from game.sim.pieces import Crate, Flag, Spawn
from game.sim.routes import shortest_route
from game.sim.senses import SENSES
from game.sim.state import TICKS_PER_SECOND
from game.sim.team import SMALLEST_SIZE, Team


@cache
def _team() -> Team:
    return Team.raw("Warm-up", seed=0, size=SMALLEST_SIZE)


def _level() -> Level:
    return Level(spawn=Spawn(at=(100, 100)), red_spawn=Spawn(at=(200, 100)), lifetime=1)


def _train(ticks: int, **pieces: object) -> None:
    bench = Workbench(_level().changed(**pieces), _team(), seed=0)
    for _ in range(ticks):
        bench.tick()


def _train_against(*enemies: Enemy) -> None:
    _train(1, enemies=enemies)


def _fight() -> None:
    battle = Battle(_level(), _team(), _team(), seed=0)
    battle.world.ring = 10.0
    battle.tick()


def _use_every_sense() -> None:
    level = _level().changed(flags=[Flag(at=_AT)], enemies=[Dummy(at=_AT)])
    Workbench(level, Team.raw("Warm-up", 0, SMALLEST_SIZE, tuple(SENSES)), seed=0)


def _race() -> None:
    level = Level.model_validate({"track": {"points": [(100, 100), (300, 100), (200, 300)]}, "jamming": {}})
    studio, bench = Studio(level, (), seed=0), Workbench(level, _team(), seed=0)
    for _ in range(TICKS_PER_SECOND):
        studio.tick(1, 0, 0)
    take = studio.cut()
    assert take is not None
    bench.shape(commands.EvolvePredictor(True))
    for recording in ((take,), (replace(take, track=None),)):
        bench.set_recording(recording)
        bench.tick()


def _find_a_way() -> None:
    shortest_route(_level(), [_AT], 50.0)
    is_in_sight(_level().fixed_barriers(), 1.0, 1.0, 2.0, 2.0)


_AT = 300, 300
WARM_UP_STEPS: tuple[Callable[[], object], ...] = (
    _team,
    _level,
    partial(_train, 0),
    partial(_train, 1, flags=[Flag(at=_AT, motion="drift")], crates=[Crate(at=_AT)]),
    partial(_train, 50),
    partial(_train_against, Dummy(at=_AT)),
    partial(_train_against, *(kind.model_validate({"at": _AT}) for kind in ENEMY_KINDS.values() if kind.script)),
    _fight,
    _use_every_sense,
    partial(_train, 50, spawn=Spawn(at=(100, 100), shape="ring"), pareto=True, sliders={"stand_ground": 1}),
    _race,
    _find_a_way,
    gc.freeze,  # or every full collection walks all that numba has loaded, which takes several frames
)
