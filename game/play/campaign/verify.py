"""Playing missions by their recorded solutions, through the commands that a player's clicks give."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from game.errors import FileError, RefusedError
from game.files.campaign import Medal
from game.model.mission import Mission, Solution, Step, TimedOrder
from game.model.team import Team
from game.play import commands
from game.play.campaign.attempt import Enlist, MissionAttempt
from game.play.campaign.exam_run import ExamRun, ExamScore, territory_exam, territory_scores
from game.play.campaign.progress import SQUAD_NAME, without_milestones
from game.play.matches.army import Draft, mix
from game.play.matches.territory import Order
from game.play.training.autopilot import record, through_waypoints
from game.sim.state import to_ticks

_BUTTONS = {"teach": commands.Teach, "milestone": commands.Milestone, "fresh_blood": commands.FreshBlood}


class Verification(NamedTuple):
    mission: Mission
    medal: Medal | None
    """What the solution earned."""
    idle_passes: bool
    seconds: float
    scores: list[ExamScore]
    idle_scores: list[ExamScore]
    squad: Team
    """The squad as it goes on to the next mission."""


def verify(missions: Sequence[Mission], seed: int) -> Iterator[Verification]:
    """Verify missions in turn with one squad, which goes on even from a mission that it failed."""
    squad, veterans = Team.random(SQUAD_NAME, seed), dict[str, Team]()
    for mission in missions:
        attempt, idle = MissionAttempt.start(mission, squad, seed), MissionAttempt.start(mission, squad, seed)
        try:
            scores = play(attempt, mission.terms.solution, veterans, seed)
        except RefusedError as error:
            raise FileError(mission.path, f"a step of its solution is refused: {error}") from error
        # Doing nothing is taking the exam at once, and again after letting a minute pass.
        idle_scores = play(idle, Solution(resits=1, resit_after=60), {}, seed)
        squad = veterans[mission.level.name] = without_milestones(attempt.training.team())
        medal, idle_passes = attempt.medal_for(scores), bool(idle.medal_for(idle_scores))
        yield Verification(mission, medal, idle_passes, attempt.seconds, scores, idle_scores, squad)


def play(attempt: MissionAttempt, solution: Solution, veterans: Mapping[str, Team], seed: int) -> list[ExamScore]:
    """Play a solution, and return the scores of its last exam."""
    for step in solution.steps:
        _perform(attempt, step, veterans, seed)
    for sat in range(solution.resits + 1):
        for step in solution.when_stuck if sat and sat % 4 == 0 else ():
            _perform(attempt, step, veterans, seed)
        _train(attempt, solution.resit_after * bool(sat))
        scores = _take_exam(attempt.mission, attempt.training.team(), 100 * seed + sat, solution.orders)
        if attempt.medal_for(scores):
            break
    return scores


def _take_exam(mission: Mission, team: Team, seed: int, orders: Sequence[TimedOrder]) -> list[ExamScore]:
    if mission.terms.exam.territory:
        game, in_turn = territory_exam(mission, team, seed), sorted(orders, key=lambda order: order.at)
        game.replay([(to_ticks(order.at) - 1, Order(0, order.platoon - 1, order.to)) for order in in_turn], ticks=0)
        return territory_scores(mission, game.finish())
    exam = ExamRun(mission, team, seed)
    while exam.progress < 1:
        exam.advance()
    return exam.scores()


def _train(attempt: MissionAttempt, seconds: float) -> None:
    attempt.advance(to_ticks(seconds) if seconds else 0)


def _perform(attempt: MissionAttempt, step: Step, veterans: Mapping[str, Team], seed: int) -> None:
    training = attempt.training
    if step.sliders is not None:
        attempt.submit(commands.SetSliders(step.sliders))
    elif step.lifetime is not None:
        attempt.submit(commands.SetRules({"lifetime": step.lifetime}))
    elif step.task is not None:
        attempt.submit(commands.Focus(step.task - 1))
    elif step.place is not None:
        attempt.submit(commands.Place(step.place))
    elif (point := step.erase) is not None:
        pieces = training.task.pieces()
        nearest = min(pieces, key=lambda each: min(math.dist(point, at) for at in each[1].points().values()))
        attempt.submit(commands.Change(nearest[0], None))
    elif step.brains is not None:
        attempt.submit(commands.SetBrainKind(step.brains))
    elif step.drive is not None:
        takes = record(training.task, through_waypoints(*step.drive.through), step.drive.seconds, seed)
        attempt.submit(commands.SetRecording(training.recording + takes))
    elif step.mix is not None:
        if step.mix.keys() - veterans.keys():
            raise RefusedError("a mix takes the names of earlier missions")
        drafts = [Draft(veterans[name], name, veterans[name].best_first(), count) for name, count in step.mix.items()]
        attempt.submit(Enlist(mix(training.name, drafts)))
    elif step.press is not None:
        _press(attempt, step.press)
    else:
        _train(attempt, step.train or 0)


def _press(attempt: MissionAttempt, button: str) -> None:
    training = attempt.training
    if button == "undo":
        attempt.submit("undo")
    elif button == "pareto":
        attempt.submit(commands.SetPareto(not training.level.pareto))
    elif button == "converge":
        population = training.learner.frame()
        attempt.submit(commands.Converge(population.members[population.champion or 0].id))
    else:
        attempt.submit(_BUTTONS[button]())
