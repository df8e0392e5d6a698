"""Why training cannot work as things stand, in words for the player."""

import math
from collections.abc import Collection, Sequence

from game.model.level import Level, Task
from game.play.learning.registry import LEARNERS
from game.play.training.session import TrainingFrame
from game.play.training.workspace import WorkspaceFrame
from game.sim.enemies import Armed, Brawler, Enemy, Squad, Turret
from game.sim.objectives import OBJECTIVES
from game.sim.pieces import Flag, Roaming
from game.sim.routes import shortest_route
from game.sim.senses import DEFAULT_SENSES, SENSES
from game.text import clock
from neat.genome import MAX_MODES

_HARMFUL = Armed | Brawler | Squad
_NEEDED = {
    "flags": "a flag",
    "enemies": "an enemy",
    "cover": "sandbags or a barricade",
    "victory": "a hill or a flag to fight for",
}
_LEEWAY = 200.0
"""A target that moves is taken to be within reach from this much further off, if its starting place is in sight."""


class LiveHints:
    """The hints for a training on screen. Finding a route takes a while, so they are kept until a change."""

    def __init__(self) -> None:
        self._setting: object = None
        self._hints: list[str] = []

    def for_training(self, training: TrainingFrame) -> list[str]:
        setting = training.level, training.senses, training.brain_kind, bool(training.recording)
        if setting != self._setting:
            self._setting, self._hints = setting, hints(*setting)
        if not training.population.is_waiting:
            return self._hints
        first, *others = self._hints or [why_waiting(training)]
        return [f"Learning is waiting, and no brain is replaced. {first}", *others]


def why_waiting(training: TrainingFrame) -> str:
    learner = LEARNERS[training.learner]
    if not any(learner.needs in task.features for task in training.level.tasks):
        return f"The field has no {learner.needs}, so a {learner.subject.lower()} has nothing to do."
    if not training.population.has_rewards:
        return "No slider rewards anything that is on the field."
    return "Every robot earns the same score. Make the drill easier, change the sliders, or try Fresh blood."


def hints(level: Level, senses: Collection[str], brain_kind: str = "single", has_recording: bool = False) -> list[str]:
    prefixes = [(task, f"{task.name}: " if level.has_many_tasks else "") for task in level.tasks]
    if set(senses) >= set(level.senses):
        senses = SENSES  # whatever the level leaves out, it leaves out on purpose
    found = [prefix + hint for task, prefix in prefixes for hint in _for_task(task, senses, has_recording)]
    if level.pareto and len(level.all_sliders()) == 1:
        found.append("Trade-offs need two sliders that are not at 0, to trade one against the other.")
    if brain_kind == "multitask" and len(level.tasks) > MAX_MODES:
        found.append(f"A brain has at most {MAX_MODES} modes, so later tasks share the first ones.")
    return found


def _for_task(task: Task, senses: Collection[str], has_recording: bool) -> list[str]:
    pushed = {name: OBJECTIVES[name] for name, value in task.sliders.items() if value}
    found = [] if pushed else ["All sliders are at 0, so no robot is better than another. Move one to start learning."]
    for name, objective in pushed.items():
        if objective.needs == "recording" and not has_recording:
            found.append(f"{objective.title} needs a recording. Make one in the Teach tab.")
        elif objective.needs not in (*task.features, "recording", "exploration"):
            missing = _NEEDED.get(str(objective.needs), f"a {objective.needs}")
            found.append(f"{objective.title} needs {missing} on the field. Place one.")
        elif name in ("avoid_fire", "stay_alive") and not any(isinstance(each, _HARMFUL) for each in task.enemies):
            found.append(f"{objective.title} needs an enemy that shoots. Place a turret or a hunter.")
        elif name == "take_cover" and not task.enemies:
            found.append(f"{objective.title} needs an enemy to hide from. Place one.")
        elif objective.senses and not set(objective.senses) & set(senses):
            wanted = " or ".join(SENSES[sense].title.lower() for sense in objective.senses if sense in DEFAULT_SENSES)
            found.append(f"{objective.title} is hard to learn for a team without {wanted}.")
    if task.goal and task.goal.reach and not _targets_of(task) and found:
        return found  # those already say what is missing
    return found + goal_hints(task)


def goal_hints(task: Task) -> list[str]:
    """Return why the goal of one task cannot be met, however good the team."""
    if (found := task.goal_hints()) is not None or not task.goal:
        return found or []
    thing, targets = task.goal.reach, _targets_of(task)
    if not targets:
        return [f"The goal is to reach {'a flag' if thing == 'flag' else 'an enemy'}, and there is none."]
    is_fixed = task.spawn.motion == "still" and all(map(_stays_put, targets))
    distance = shortest_route(task, [target.at for target in targets], task.goal.within + _LEEWAY * (not is_fixed))
    if distance == math.inf:
        return [f"The goal cannot be met: walls shut the {thing} off from the spawn. Open a way, or move the {thing}."]
    if task.goal.share <= 0.5 or task.spawn.shape == "ring":  # the starts on the near side of the spawn may be enough
        distance -= task.spawn.radius * math.sqrt(2)
    if not is_fixed or distance <= task.robot.speed * task.lifetime:
        return []
    seconds = distance / max(task.robot.speed, 1e-9)
    advice = task.lifetime_advice(seconds, f"Bring the {thing} nearer.")
    return [f"Robots cannot reach the {thing} within one life. {advice}"]


def _targets_of(task: Task) -> Sequence[Flag | Enemy]:
    return task.flags if task.goal and task.goal.reach == "flag" else task.enemies


def _stays_put(target: Flag | Enemy) -> bool:
    return isinstance(target, Turret) or (isinstance(target, Roaming) and target.motion == "still")


_RATINGS_COMPARED, _TELLING_DROP = 10, 230


def rating_warning(frame: WorkspaceFrame) -> str | None:
    """Return a warning if the squad's rating has lately fallen by more than chance would explain."""
    if len(ratings := frame.career.ratings[-_RATINGS_COMPARED:]) < 2:
        return None
    (when, best), latest = max(ratings, key=lambda point: point[1]), ratings[-1][1]
    if best - latest < _TELLING_DROP:
        return None
    return (
        f"This squad fights worse than it did: its rating has fallen from {best:.0f} at {clock(when)} to "
        f"{latest:.0f}. The Timeline can bring the old brains back."
    )
