"""Naming how brains behave, from a short trial. A harmless enemy walks toward each squad, and a flag stands aside."""

from collections.abc import Sequence
from itertools import groupby
from statistics import mode
from typing import NamedTuple

import numpy as np

from game.model.level import Task
from game.model.team import Lineup, Team
from game.play.matches.army import species_of
from game.sim.chassis import Chassis
from game.sim.classes import CLASSES, Deployment
from game.sim.state import TICK, Floats
from game.sim.world import World
from neat import Genome

LABELS = {
    "makes for the flag": "It drives toward a flag, even with an enemy in sight.",
    "charges": "It drives fast at the enemy, right up to it.",
    "keeps its distance": "It faces the enemy, and backs away as that comes nearer.",
    "closes in": "It faces the enemy, and advances at a steady pace.",
    "holds its ground": "It faces the enemy, and hardly moves.",
    "runs away": "It turns its back on the enemy, and drives off.",
    "stands idle": "It hardly moves, and pays the enemy no heed.",
    "wanders": "It drives about, and pays the enemy no heed.",
}
_SQUAD, BRAINS_PER_SPECIES = 4, 8
_SAMPLES, _TICKS_PER_SAMPLE = 40, 6
_EARLY, _LATE = slice(3, 15), slice(20, None)
_START, _FLAG = 1500 + 1500j, 1500 + 1800j


class _Measures(NamedTuple):
    """Speeds are shares of the top speed, and distances are in units. All but `rush` are of the trial's second half."""

    rush: float
    """Its speed toward the enemy, once it has had time to turn."""
    advance: float
    speed: float
    facing: float
    """The cosine of the enemy's bearing."""
    enemy_distance: float
    flag_distance: float

    @property
    def label(self) -> str:
        # The flag starts 300 away. A brain that gives the enemy a wide berth does not get there within the trial.
        if self.flag_distance < 180:
            return "makes for the flag"
        if self.rush > 0.45 and self.enemy_distance < 70:
            return "charges"
        if self.facing > 0.7:
            if self.advance < -0.12 and self.rush < 0.25:
                return "keeps its distance"
            return "closes in" if max(self.rush, self.advance) > 0.12 else "holds its ground"
        if self.facing < -0.5 and self.advance < -0.3:
            return "runs away"
        return "stands idle" if self.speed < 0.1 else "wanders"


def labels_of(genomes: Sequence[Genome], senses: Sequence[str], robot_class: str) -> list[str]:
    """Return a label for each of some brains."""
    chassis, lineup = (
        CLASSES[robot_class].chassis(Chassis()),
        Lineup(genomes, senses, None, [Deployment(robot_class)] * len(genomes)),
    )
    enemy = {
        "kind": "hunter",
        "at": (_START.real + max(chassis.gun.range + 100, 300), _START.imag),
        "damage": 0,
        "speed": 35,
    }
    places = {"spawn": {"at": (_START.real, _START.imag), "radius": 30}, "flags": [{"at": (_FLAG.real, _FLAG.imag)}]}
    task = Task.model_validate({"size": (3000, 3000), "bouts": {"robots": _SQUAD}, "enemies": [enemy], **places})
    world, robots = World(task, np.random.default_rng(0), [lineup.controller(_SQUAD)]), _SQUAD * len(genomes)
    samples = []
    for _ in range(_SAMPLES):
        world.whole_tick.run(_TICKS_PER_SAMPLE)
        samples.append(world.scene.bodies[["x", "y", "heading"]].copy())
    bodies = np.array(samples)
    own, enemies = np.split(bodies["x"] + 1j * bodies["y"], [robots], axis=1)
    to_enemy = enemies.repeat(_SQUAD, axis=1) - own
    velocities = np.diff(own, axis=0, prepend=own[:1]) / (_TICKS_PER_SAMPLE * TICK * chassis.speed)
    toward, facing = (
        (velocities * np.exp(-1j * np.angle(to_enemy))).real,
        np.cos(bodies["heading"][:, :robots] - np.angle(to_enemy)),
    )
    late = toward, abs(velocities), facing, abs(to_enemy), abs(own - _FLAG)
    columns = map(_by_brain, (toward[_EARLY], *(values[_LATE] for values in late)))
    return [_Measures(*row).label for row in zip(*columns, strict=True)]


def _by_brain(values: Floats) -> list[float]:
    return values.mean(axis=0).reshape(-1, _SQUAD).mean(axis=1).tolist()


def species_labels(team: Team) -> dict[int, str]:
    """Return each species' label, which is the commonest among its best brains."""
    tried = [(species, brain) for species, brains in species_of(team).items() for brain in brains[:BRAINS_PER_SPECIES]]
    labels = labels_of([brain.member.genome for _, brain in tried], team.senses, team.robot_class)
    by_species = groupby(zip(tried, labels, strict=True), key=lambda pair: pair[0][0])
    return {species: mode(label for _, label in own) for species, own in by_species}
