"""Milestones, which keep an old skill by pseudo-rehearsal (Robins, 1995).

A milestone records situations that the best brains meet, and what each of them does there. From then on, a brain that
would act like none of them in those situations loses fitness. It takes no lives, and no old field.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from game.model.level import Level, Task
from game.model.team import Lineup, Milestone, SquadTeams
from game.play.scheduler import TaskScheduler
from game.sim.senses import INPUTS, SENSES, inputs_of, robot_interface
from game.sim.state import ACTIONS, FIRE, Floats, to_ticks
from neat import Genome, Network

BRAINS_PER_MILESTONE = 5
_ROBOTS_WATCHED, _MOMENTS, _LONGEST_WATCH = 10, 20, 20


class _Firmness(NamedTuple):
    slopes: Floats
    """For each control, the standard deviations of fitness that a small mean change costs, for each unit of change."""
    leeway: float
    """The change beyond which the cost levels off."""


_FIRM = _Firmness(np.full(len(ACTIONS), 70.0), 1)
_GENTLE = _Firmness(np.array([0.0 if action == "drive" else 40.0 for action in ACTIONS]), 0.03)
"""Where drills conflict, the throttle gives way. Otherwise robots obey both by turning round, and lose their aim."""


def milestone_of(best: Lineup, task: Task, mode: int, squads: SquadTeams, rng: np.random.Generator) -> Milestone:
    """Watch the best brains through one life of a task."""
    watched = best.picked([place % len(best.genomes) for place in range(_ROBOTS_WATCHED)])
    scheduler = TaskScheduler(Level.of(task), lambda *_: watched.controller(task.robots_per_brain, mode), rng, squads)
    world, rows = scheduler.environments[0].world, []
    columns = [INPUTS.index(name) for name in inputs_of(best.senses)]
    for _ in range(_MOMENTS):
        scheduler.run(to_ticks(min(task.lifetime, _LONGEST_WATCH) / (_MOMENTS + 1)))
        rows.append(world.blue_readings[:: task.robots_per_brain, columns].round(3))
    situations, controls = np.concatenate(rows), len(ACTIONS) if "enemies" in task.features else FIRE
    answers = [_answers(genome, best.senses, situations, mode)[:, :controls] for genome in best.genomes]
    return Milestone(task.name, mode, situations, np.array(answers).round(2))


class Rehearsal:
    """Tells what a brain has forgotten of some milestones, during a drill in which some inputs are `idle`."""

    def __init__(self, milestones: Sequence[Milestone], senses: Sequence[str], idle: Collection[str]) -> None:
        self._senses, self._milestones = senses, []
        for milestone in milestones:
            is_read = dict(zip(inputs_of(senses), milestone.situations.any(axis=0), strict=True))
            had = {SENSES[name].needs for name in senses if any(map(is_read.get, SENSES[name].inputs))}
            has = {SENSES[name].needs for name in senses if SENSES[name].inputs[0] not in idle}
            # If a brain cannot tell the two drills apart, they may conflict, and then the sliders must be able to win.
            self._milestones.append((milestone, _GENTLE if had == has else _FIRM))

    def cost(self, genome: Genome) -> float:
        """Return the fitness that a brain loses, in standard deviations."""
        cost = 0.0
        for (_, mode, situations, answers), (slopes, leeway) in self._milestones:
            own = _answers(genome, self._senses, situations, mode)[:, : answers.shape[2]]
            changes = leeway * np.log1p(np.abs(answers - own).mean(axis=1) / leeway)
            cost += (changes * slopes[: answers.shape[2]]).sum(axis=1).min()
        return cost


def _answers(genome: Genome, senses: Sequence[str], situations: Floats, mode: int) -> Floats:
    network = Network(genome, *robot_interface(senses)[:2])
    network.bank.selected_modes[0] = mode
    return network.run(situations)
