"""A drill against one army in one arena, and the battle that it prepares for."""

import math
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.errors import FileError
from game.files.library import TEAMS, add_team
from game.files.team import team_to_data
from game.model.level import Level, Task
from game.model.team import Team
from game.sim.enemies import Squad

USUAL_OPPONENT = "Regulars"
_SECONDS_OF_FIGHTING = 4
_SLIDERS: dict[str | None, dict[str, float]] = {
    None: {"hit_target": 1},
    "hill": {"hit_target": 1, "score_points": 0.6, "approach_flag": 0.4},
    "flag": {"score_points": 1, "approach_flag": 0.5, "hit_target": 0.3},
}
"""Where a drill starts, by the arena's victory rule."""


def needs_an_opponent(level: Level) -> bool:
    """Return whether a level is an arena that has nobody to fight and nothing to learn."""
    task = level.first_task
    return bool(task.red_spawn) and not (level.has_many_tasks or task.enemies or task.sliders)


def counter_drill(arena: Level, name: str, opponent: Team, sliders: Mapping[str, float] | None = None) -> Level:
    """Return an arena with an army on its red spawn. `name` is the one by which the library finds that army."""
    task = arena.first_task
    assert task.red_spawn is not None
    count = min(len(opponent.army_lineup().genomes), int(Squad.bounds("count")[1]))
    place = {"at": task.red_spawn.at, "radius": min(task.red_spawn.radius, Squad.bounds("radius")[1])}
    squad = Squad(team=name, count=count, health=min(task.robot.health, Squad.bounds("health")[1]), **place)
    sliders = sliders or task.sliders or _SLIDERS[task.victory.kind if task.victory else None]
    crossing = math.dist(task.spawn.at, task.red_spawn.at) / max(task.robot.speed, 1)
    is_too_far = crossing > task.lifetime and not task.victory
    lifetime = min(round(crossing) + _SECONDS_OF_FIGHTING, Task.bounds("lifetime")[1]) if is_too_far else task.lifetime
    return arena.with_task(0, task.changed(enemies=[squad], sliders=sliders, lifetime=lifetime))


def opponent_in(task: Task) -> str | None:
    """Return the name of the team that a drill in an arena is against."""
    return next((enemy.team for enemy in task.enemies if isinstance(enemy, Squad) and task.red_spawn), None)


def name_in_library(team: Team, path: Path | None) -> str:
    """Return a name by which a level can find a team. One that is not in the library is added to it."""
    stems = [
        *([path.stem] if path else []),
        *(saved.stem for saved in TEAMS.saved() if saved.stem.startswith(team.name[:40])),
    ]
    for stem in stems:
        try:
            if _fighting_part(TEAMS.named(stem)) == _fighting_part(team):
                return stem
        except FileError:
            continue
    return add_team(team).stem


def _fighting_part(team: Team) -> list[Any]:
    return [
        [team_to_data(replace(own, allies=())).get(key) for key in ("brains", "class", "platoon", "senses")]
        for own in team.platoons
    ]
