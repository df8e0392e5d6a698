"""Why training cannot work as things stand, in words for the player."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from game.modes.training.evolution import Evolution
from game.sim.enemies import Armed, Brawler, Enemy, Squad, Turret
from game.sim.level import Level
from game.sim.objectives import OBJECTIVES
from game.sim.pieces import Flag, Roaming
from game.sim.routes import shortest_route
from game.sim.scoring import SLOWEST_PACE, TICKS_TO_START
from game.sim.senses import SENSES, USUAL_SENSES, Need
from game.sim.state import TICK
from neat.genome import MOST_MODES

_LEEWAY = 200.0
"""A target that moves is taken to be within reach from this much further off, if its starting place is in sight."""


class LiveHints:
    """The hints for a training on screen. Finding a route takes a while, so they are kept until a change."""

    def __init__(self) -> None:
        self._setting: object = None
        self._hints: list[str] = []

    def for_training(self, training: Evolution) -> list[str]:
        setting = training.level, training.senses, training.brain_kind, bool(training.recording)
        if setting != self._setting:
            self._setting, self._hints = setting, hints(*setting)
        if not training.is_waiting:
            return self._hints
        first, *others = self._hints or [why_waiting(training)]
        return [f"Learning is waiting, and no brain is replaced. {first}", *others]


def why_waiting(training: Evolution) -> str:
    if not training.has_rewards and not training.evolves_predictor:
        return "No slider rewards anything that is on the field."
    if training.evolves_predictor and not any(task.jamming or task.jammers for task in training.level.all_tasks):
        return "Nothing is jammed, so a predictor has nothing to do."
    return "Every robot earns the same score. Change the field or the sliders, so that some can do better."


def hints(level: Level, senses: Collection[str], brain_kind: str = "single", has_recording: bool = False) -> list[str]:
    found = [
        f"{task.name}: {hint}" if level.tasks else hint
        for task in level.all_tasks
        for hint in _for_task(task, senses, has_recording)
    ]
    if level.pareto and len(level.all_sliders()) == 1:
        found.append("Pareto training needs two sliders that are not at 0, to trade one against the other.")
    if brain_kind == "multitask" and len(level.tasks) > MOST_MODES:
        found.append(f"A brain has at most {MOST_MODES} modes, so later tasks share the first ones.")
    return found


def _for_task(level: Level, senses: Collection[str], has_recording: bool) -> list[str]:
    pushed = {name: OBJECTIVES[name] for name, value in level.sliders.items() if value}
    found = [] if pushed else ["All sliders are at 0, so no robot is better than another. Move one to start learning."]
    absent: dict[Need, str | None] = {
        "flags": None if level.flags or level.track else "a flag",
        "enemies": None if level.enemies else "an enemy",
        "track": None if level.track else "a track",
    }
    for name, objective in pushed.items():
        if objective.needs == "recording" and not has_recording:
            found.append(f"{objective.title} needs a recording. Make one in the Teach tab.")
        elif missing := absent.get(objective.needs):
            found.append(f"{objective.title} needs {missing} on the field. Place one.")
        elif name in ("avoid_fire", "stay_alive") and not any(
            isinstance(enemy, Armed | Brawler | Squad) for enemy in level.enemies
        ):
            found.append(f"{objective.title} needs an enemy that shoots. Place a turret or a hunter.")
        elif objective.senses and not set(objective.senses) & set(senses):
            wanted = " or ".join(SENSES[sense].title.lower() for sense in objective.senses if sense in USUAL_SENSES)
            found.append(f"{objective.title} is hard to learn for a team without {wanted}.")
    if level.goal and level.goal.reach and not _targets_of(level) and found:
        return found  # those already say what is missing
    return found + goal_hints(level)


def goal_hints(task: Level) -> list[str]:
    """Return why the goal of one task cannot be met, however good the team."""
    if not task.goal or (task.track and task.goal.reach == "flag"):
        return []
    if task.goal.laps:
        return _lap_hints(task)
    thing, targets = task.goal.reach, _targets_of(task)
    if not targets:
        return [f"The goal is to reach {'a flag' if thing == 'flag' else 'an enemy'}, and there is none."]
    is_fixed = task.spawn.motion == "still" and all(map(_stays_put, targets))
    distance = shortest_route(task, [target.at for target in targets], task.goal.within + _LEEWAY * (not is_fixed))
    if distance == math.inf:
        return [f"The goal cannot be met: walls shut the {thing} off from the spawn. Open a way, or move the {thing}."]
    if task.goal.share <= 0.5:  # the starts on the near side of the spawn may be enough
        distance -= task.spawn.radius * math.sqrt(2)
    if not is_fixed or distance <= task.robot.speed * task.lifetime:
        return []
    seconds = distance / max(task.robot.speed, 1e-9)
    return [f"Robots cannot reach the {thing} within one life. {_remedy(seconds, f'Bring the {thing} nearer.')}"]


def _lap_hints(task: Level) -> list[str]:
    assert task.track is not None
    road, robot = task.track.road, task.robot
    saved_by_cutting_corners = float(np.abs(road.curvature).sum()) * road.spacing * road.width / 2
    distance = max(task.laps * (road.length - saved_by_cutting_corners) - task.spawn.radius, 0)
    seconds = distance / max(robot.speed, 1e-9)
    if seconds > TICKS_TO_START * TICK + task.laps * road.length / SLOWEST_PACE:
        return [f"The goal cannot be met: a life ends if its car averages under {SLOWEST_PACE:g}. Raise the speed."]
    if seconds <= task.lifetime:
        return []
    laps, otherwise = (f"{task.laps} laps", "Ask for fewer laps.") if task.laps > 1 else ("a lap", "Shorten the track.")
    return [f"Cars cannot drive {laps} within one life. {_remedy(seconds, otherwise)}"]


def _remedy(seconds_needed: float, otherwise: str) -> str:
    if seconds_needed < (longest := Level.bounds("lifetime")[1]):
        return f"Raise the lifetime: even at top speed, it takes over {math.floor(seconds_needed * 10) / 10:g} seconds."
    return f"Even at top speed, it takes more than the longest lifetime, {longest:g} seconds. {otherwise}"


def _targets_of(task: Level) -> Sequence[Flag | Enemy]:
    return task.flags if task.goal and task.goal.reach == "flag" else task.enemies


def _stays_put(target: Flag | Enemy) -> bool:
    return isinstance(target, Turret) or (isinstance(target, Roaming) and target.motion == "still")
