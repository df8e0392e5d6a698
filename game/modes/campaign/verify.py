"""Playing missions by their recorded solutions, through the commands that a player's clicks give."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from game.files.career import Medal
from game.files.disk import FileError
from game.files.mission import Mission, Solution, Step
from game.modes.campaign.attempt import Attempt
from game.modes.campaign.journey import SQUAD_NAME, graduate
from game.modes.campaign.sitting import Mark, sitting_for
from game.modes.fighting.army import Draft, mix
from game.modes.training import commands
from game.modes.training.autopilot import by_way_of, record
from game.modes.training.training import RefusedError
from game.sim.state import to_ticks
from game.sim.team import Team

_BUTTONS: dict[str, commands.Shaping] = {
    "teach": commands.Teach(),
    "milestone": commands.Milestone(),
    "fresh_blood": commands.FreshBlood(),
}


class Verdict(NamedTuple):
    mission: Mission
    medal: Medal | None
    """What the solution earned."""
    idle_passes: bool
    seconds: float
    marks: list[Mark]
    idle_marks: list[Mark]


def verify(missions: Sequence[Mission], seed: int) -> Iterator[Verdict]:
    """With one squad from first to last, which goes on even from a mission that it failed."""
    squad, veterans = Team.raw(SQUAD_NAME, seed), dict[str, Team]()
    for mission in missions:
        attempt, idle = Attempt(mission, squad, seed), Attempt(mission, squad, seed)
        try:
            marks = play(attempt, mission.terms.solution, veterans, seed)
        except RefusedError as error:
            raise FileError(mission.path, f"a step of its solution is refused: {error}") from error
        # Doing nothing is sitting the exam at once, and again after letting a minute pass.
        idle_marks = play(idle, Solution(resits=1, resit_after=60), {}, seed)
        squad = veterans[mission.level.name] = graduate(attempt.training.team())
        yield Verdict(
            mission, attempt.medal_for(marks), bool(idle.medal_for(idle_marks)), attempt.seconds, marks, idle_marks
        )


def play(attempt: Attempt, solution: Solution, veterans: Mapping[str, Team], seed: int) -> list[Mark]:
    """Returns the marks of the last exam."""
    for step in solution.steps:
        _perform(attempt, step, veterans, seed)
    for sat in range(solution.resits + 1):
        for step in solution.when_stuck if sat and sat % 4 == 0 else ():
            _perform(attempt, step, veterans, seed)
        _train(attempt, solution.resit_after * bool(sat))
        sitting = sitting_for(attempt.mission, attempt.training.team(), 100 * seed + sat, solution.orders)
        while sitting.progress < 1:
            sitting.tick()
        if attempt.medal_for(sitting.marks()):
            break
    return sitting.marks()


def _train(attempt: Attempt, seconds: float) -> None:
    for _ in range(to_ticks(seconds) if seconds else 0):
        attempt.tick()


def _perform(attempt: Attempt, step: Step, veterans: Mapping[str, Team], seed: int) -> None:
    training = attempt.training
    if step.sliders is not None:
        attempt.edit(commands.SetSliders(step.sliders))
    elif step.lifetime is not None:
        attempt.edit(commands.SetRules({"lifetime": step.lifetime}))
    elif step.task is not None:
        training.apply(commands.Focus(step.task - 1))
    elif step.place is not None:
        attempt.edit(commands.Place(step.place))
    elif (point := step.erase) is not None:
        nearest = min(
            attempt.task.pieces(), key=lambda each: min(math.dist(point, at) for at in each[1].points().values())
        )
        attempt.edit(commands.Change(nearest[0], None))
    elif step.brains is not None:
        attempt.shape(commands.SetBrainKind(step.brains))
    elif step.drive is not None:
        takes = record(attempt.task, by_way_of(*step.drive.through), step.drive.seconds, seed)
        attempt.set_recording(training.recording + takes)
    elif step.mix is not None:
        if step.mix.keys() - veterans.keys():
            raise RefusedError("a mix takes the names of earlier missions")
        drafts = [Draft(veterans[name], name, veterans[name].best_first(), count) for name, count in step.mix.items()]
        attempt.enlist(mix(training.name, drafts))
    elif step.press is not None:
        _press(attempt, step.press)
    else:
        _train(attempt, step.train or 0)


def _press(attempt: Attempt, button: str) -> None:
    training = attempt.training
    if button == "undo":
        attempt.undo()
    elif button == "pareto":
        attempt.edit(commands.SetPareto(not attempt.level.pareto))
    elif button == "converge":
        attempt.shape(commands.Converge(training.population.members[training.champion() or 0].id))
    else:
        attempt.shape(_BUTTONS[button])
