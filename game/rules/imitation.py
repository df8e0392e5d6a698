"""Rule sets that measure how much like a recording each robot moves, from 0 to 1."""

from collections.abc import Iterator

import numpy as np

from game.sim.controllers import Brains
from game.sim.jit import stage
from game.sim.objectives import objective
from game.sim.pipeline import Step
from game.sim.rule_set import RuleSet
from game.sim.senses import robot_interface
from game.sim.state import Floats, Scene
from game.sim.world import World
from neat import Genome


class Imitation(RuleSet[World]):
    name = "recording"

    def attach(self, world: World, earlier: object) -> None:
        self.state = np.zeros(len(world.controls))


class ActionImitation(Imitation):
    """Compares each robot's actions with those that a model of the driver would choose in its place."""

    def __init__(self, model: Genome, senses: tuple[str, ...], robots: int) -> None:
        self._models, self._choices = (
            Brains([model] * robots, senses),
            np.zeros((robots, len(robot_interface(senses).outputs))),
        )

    def after_tick(self, world: World) -> Iterator[Step]:
        yield self._models.step_for(world.blue_readings, self._choices)
        yield _compare.bind(world.scene, world.controls, self._choices, self.state)


@stage
def _compare(scene: Scene, controls: Floats, choices: Floats, likeness: Floats) -> None:
    for robot in range(len(choices)):
        difference, actions = 0.0, 3 if scene.arms[robot]["range"] > 0 and scene.sights[robot]["enemy"] >= 0 else 2
        for action in range(actions):
            difference += abs(controls[robot, action] - choices[robot, action])
        likeness[robot] = 1 - difference / (2 * actions)


@objective(
    "Right: reward moving as you did in your recording. Left: reward doing otherwise.",
    "likeness: 1 is the same",
    needs="recording",
)
def move_like_me(likeness: Floats, gains: Floats) -> None:
    for robot in range(len(gains)):
        gains[robot] += likeness[robot]
