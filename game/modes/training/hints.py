"""Why training cannot work as things stand, in words for the player."""

import math
from collections.abc import Collection

from game.sim.enemies import Armed, Brawler, Enemy, Squad, Turret
from game.sim.level import Level
from game.sim.objectives import OBJECTIVES
from game.sim.pieces import Flag, Roaming
from game.sim.senses import SENSES, USUAL_SENSES, Need
from neat.genome import MOST_MODES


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
    if (goal := level.goal) and goal.reach:
        targets = level.flags if goal.reach == "flag" else level.enemies
        if not targets and not found:
            found.append(f"The goal is to reach {'a flag' if goal.reach == 'flag' else 'an enemy'}, and there is none.")
        elif targets and level.spawn.motion == "still" and all(_is_too_far(level, target) for target in targets):
            found.append(f"Robots cannot reach the {goal.reach} within one life. Raise the lifetime.")
    return found


def _is_too_far(level: Level, target: Flag | Enemy) -> bool:
    assert level.goal is not None
    stays_put = isinstance(target, Turret) or (isinstance(target, Roaming) and target.motion == "still")
    return stays_put and math.dist(level.spawn.at, target.at) - level.goal.within > level.robot.speed * level.lifetime
