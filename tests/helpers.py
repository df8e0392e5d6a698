"""Small fields and fixed brains, for testing the rules that learning works under."""

import numpy as np

from game.files.folders import home
from game.files.library import LEVELS, squad_teams
from game.model.level import Level
from game.model.team import Lineup, Team
from game.play.scheduler import TaskScheduler, controllers_for
from game.play.training.exam import Exam
from game.play.training.session import TrainingSession
from game.sim.chassis import put
from game.sim.senses import DEFAULT_SENSES, INPUTS
from game.sim.world import World
from neat import BIAS, Genome, Link
from neat.genome import Gene


def autosave_slot():
    return home() / "autosave"


def level(**keys):
    return Level.model_validate({"spawn": {"at": [100, 100]}, **keys})


def puppet(drive=0, turn=0, fire=0):
    """A brain that holds its controls at -1, 0 or 1."""
    controls = {"drive": drive, "turn": turn, "fire": fire}
    return Genome.from_genes(Gene(Link(BIAS, action), 30.0 * value) for action, value in controls.items())


def typed_brain(drive=0, fire=1, toward="enemy"):
    """A brain that turns toward a target, and holds its other controls."""
    weights = {(f"{toward}_bearing_sin", "turn"): 4.0, (BIAS, "drive"): 30.0 * drive, (BIAS, "fire"): 30.0 * fire}
    return Genome.from_genes(Gene(Link(*ends), weight) for ends, weight in weights.items())


def world_with(poses, brain=None, senses=DEFAULT_SENSES, **keys):
    """Blue robots at the given (x, y, degrees)."""
    task = level(**keys).first_task
    brains = Lineup([brain or puppet()] * len(poses), senses).controller(task.robots_per_brain)
    world = World(task, np.random.default_rng(0), [brains])
    for row, (x, y, degrees) in enumerate(poses):
        put(world.scene.bodies, row, float(x), float(y), float(np.radians(degrees)))
    return world


def run(thing, seconds):
    for _ in range(round(seconds * 30)):
        (thing.advance if hasattr(thing, "advance") else thing.tick)()
    return thing


def readings(world, row=0):
    world.tick()
    return dict(zip(INPUTS, world.readings[row].tolist(), strict=True))


def place(world, row=0):
    return float(world.scene.bodies["x"][row]), float(world.scene.bodies["y"][row])


def training(name="seek-flag", seed=0, size=50, **changes):
    return TrainingSession(LEVELS.named(name).changed(**changes), Team.random("Test", seed, size), seed)


def field_of(training):
    """The environment of the task in focus."""
    return training.scheduler.environments[training.focus]


def exam_of(level, team, seed):
    return Exam(level, team.lineup(), seed, squad_teams(level))


def scheduler_of(level, *brains):
    level = level if isinstance(level, Level) else Level.of(level)
    return TaskScheduler(level, controllers_for(Lineup(brains, level.senses)), np.random.default_rng(0), {})


def brains_of(team):
    return [(brain.member.id, brain.species, list(brain.member.genome.genes())) for brain in team.brains]


def with_one_value_changed(data, steps, value):
    """Each step picks a key or an item, one level further down."""
    holder = data
    for step in steps:
        parent, key = holder, (list(holder) if isinstance(holder, dict) else range(len(holder)))[step % len(holder)]
        holder = parent[key]
        if not holder or not isinstance(holder, dict | list):
            break
    parent[key] = value
    return data


def holds_all_of(new, old):
    """Whether data that was saved again has all that it had, but for its version and empty lists."""
    if isinstance(old, dict):
        return all(
            key in new and holds_all_of(new[key], old[key]) for key in old if key != "version" and old[key] != []
        )
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds_all_of, new, old, strict=True))
    return new == old
