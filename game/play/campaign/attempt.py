"""A mission being played: its terms filter the player's commands on their way to a workspace."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from game.errors import RefusedError
from game.files.autosave import MissionState
from game.files.campaign import Medal
from game.model.level import Task
from game.model.mission import Mission
from game.model.team import Team
from game.play import commands
from game.play.campaign.exam_run import ExamScore, blank_scores, scores_for
from game.play.session import Session
from game.play.training.workspace import Gesture, LoadLevel, Workspace, WorkspaceCommand, WorkspaceFrame
from game.sim.environment import Life
from game.sim.state import TICK

_TOOL_OF = {
    commands.SetPareto: "pareto",
    commands.Smite: "smite",
    commands.Converge: "converge",
    commands.FreshBlood: "fresh_blood",
    commands.Milestone: "milestone",
    commands.DropMilestones: "milestone",
    commands.Teach: "teach",
    commands.SetBrainKind: "brains",
    commands.SetLearner: "rules",
    commands.DropPredictor: "rules",
}
_LIVES_FOR_A_READING, _TICKS_BETWEEN_READINGS = 25, 5


@dataclass(frozen=True)
class Enlist:
    """A command that makes an army the mission's squad."""

    army: Team


@dataclass(frozen=True)
class RecordExam:
    """A command that records the scores of an exam. A failure earns a hint."""

    scores: list[ExamScore]


type MissionCommand = WorkspaceCommand | Enlist | RecordExam | Literal["next prompt", "next hint", "mark passed"]


@dataclass(frozen=True, kw_only=True)
class MissionFrame(WorkspaceFrame):
    mission: Mission
    clock: float
    """The seconds of training that count toward a medal."""
    fresh_at: float
    is_learning: bool
    is_out_of_time: bool
    scores: list[ExamScore]
    has_taken_exam: bool
    tools_used: frozenset[str]
    hints_given: int
    prompts_done: int

    @property
    def is_on_the_exams_field(self) -> bool:
        return all(map(Task.plays_like, self.level.tasks, self.mission.level.tasks, strict=True))

    @property
    def looks_ready(self) -> bool:
        """Whether every score that can be measured in training would pass the exam."""
        live = [score for score in self.scores if score.value is not None and not score.is_stale]
        return bool(live) and all(score.passes for score in live) and self.is_on_the_exams_field


class MissionAttempt(Session[MissionCommand, MissionFrame]):
    """An attempt at a mission. Its clock runs, and brains are replaced, only while a slider is not at 0."""

    def __init__(self, mission: Mission, workspace: Workspace, saved: MissionState | None = None) -> None:
        self.mission, self.workspace, self.training = mission, workspace, workspace.training
        _, self.seconds, self.prompts_done, self.is_passed = saved or (mission.key, 0.0, 0, False)
        self.last_exam: list[ExamScore] = []
        self.hints_given = self.exams_failed = 0
        self._tools = frozenset((*mission.terms.tools, *mission.terms.sliders))
        self._fresh_at, self._tools_used = 0.0, set[str]()
        self._lives: list[dict[int, Life]] = [{} for _ in mission.level.tasks]
        """Each slot's latest life, by task. As in an exam, brains that die quickly count no more than the rest."""
        self._scores_at, self._scores = -math.inf, self.live_scores()

    @classmethod
    def start(cls, mission: Mission, team: Team, seed: int) -> Self:
        return cls(mission, Workspace(mission.starting_level, team, seed))

    def saved_state(self) -> MissionState:
        return MissionState(self.mission.key, self.seconds, self.prompts_done, self.is_passed)

    @property
    def is_out_of_time(self) -> bool:
        limit = self.mission.terms.time_limit
        return limit is not None and self.seconds >= limit

    def advance(self, ticks: int = 1) -> None:
        training, limit = self.training, self.mission.terms.time_limit
        while ticks > 0:
            tasks = training.level.tasks[: training.scheduler.tasks_open]
            is_learning = any(any(task.sliders.values()) for task in tasks) and not self.is_out_of_time
            if is_learning != training.is_learning:
                training.submit(commands.SetLearning(is_learning))
            # Where learning may start or stop, go a tick at a time.
            is_near_the_limit = is_learning and limit is not None and self.seconds + (ticks + 1) * TICK >= limit
            run = 1 if is_near_the_limit or (training.level.course and not is_learning) else ticks
            for _ in range(run * is_learning):  # added one by one, so that rounding does not depend on the speed
                self.seconds += TICK
            self.workspace.advance(run)
            ticks -= run
            for life in self.workspace.ended:
                self._lives[life.task][life.slot] = life

    def submit(self, command: MissionCommand) -> None:
        match command:
            case "next prompt":
                self.prompts_done += 1
            case "next hint":
                self.hints_given += 1
            case "mark passed":  # the campaign has saved the squad, so the player can leave without a question
                self.is_passed = self.workspace.team_saved = self.workspace.recording_saved = True
            case RecordExam(scores):
                self.last_exam, has_failed = scores, not self.medal_for(scores)
                self.hints_given, self.exams_failed = self.hints_given + has_failed, self.exams_failed + has_failed
                self._scores = self.live_scores()
            case Enlist(army):
                self._use(["army"])
                self.workspace.submit(commands.Restore(army))
                for lives in self._lives:
                    lives.clear()
                self._scores = self.live_scores()
            case _:
                self._use(_tools_for(command.edit if isinstance(command, Gesture) else command))
                self.workspace.submit(command)
                if isinstance(command, commands.FreshBlood):
                    self._fresh_at = self.seconds

    def frame(self) -> MissionFrame:
        if self.training.ticks - self._scores_at >= _TICKS_BETWEEN_READINGS:
            self._scores_at, self._scores = self.training.ticks, self.live_scores()
        return MissionFrame(
            **vars(replace(self.workspace.frame(), tools=self._tools)),
            mission=self.mission,
            clock=self.seconds,
            fresh_at=self._fresh_at,
            is_learning=self.training.is_learning,
            is_out_of_time=self.is_out_of_time,
            scores=self._scores,
            has_taken_exam=bool(self.last_exam),
            tools_used=frozenset(self._tools_used),
            hints_given=self.hints_given,
            prompts_done=self.prompts_done,
        )

    def live_scores(self) -> list[ExamScore]:
        """Return the scores of the latest lives in training. What training cannot show is as in the last exam."""
        lives = [life for own in self._lives if len(own) >= _LIVES_FOR_A_READING for life in own.values()]
        scores = scores_for(self.mission, lives) or blank_scores(self.mission)
        earlier = [score._replace(is_stale=True) for score in self.last_exam] or scores
        return [score if score.value is not None else old for score, old in zip(scores, earlier, strict=True)]

    def medal_for(self, scores: Sequence[ExamScore]) -> Medal | None:
        if not all(score.passes for score in scores):
            return None
        medals = self.mission.terms.medals
        merit = self.seconds if medals.by == "time" else scores[0].value or 0
        sign = -1 if medals.by == "time" or scores[0].is_maximum else 1
        if sign * merit >= sign * medals.gold:
            return "gold"
        return "silver" if sign * merit >= sign * medals.silver else "bronze"

    def _use(self, tools: list[str]) -> None:
        if not self._tools.issuperset(tools):
            raise RefusedError("this mission does not allow that")
        self._tools_used.update(tools)


def _tools_for(command: WorkspaceCommand) -> list[str]:
    match command:
        case commands.SetSliders(values):
            return [name for name, value in values.items() if value]
        case commands.SetRules(values):
            return ["lifetime" if name == "lifetime" else "rules" for name in values]
        case commands.Place(piece, address):
            return ["arena" if address and address.group == "red_spawn" else piece.title().lower()]
        case commands.Change(_, piece):
            return ["move" if piece else "erase"]
        case commands.Restore() | commands.ResetField():
            return []
        case commands.Edit() | commands.Shaping() | LoadLevel():
            return [_TOOL_OF.get(type(command), "levels")]
    return []
