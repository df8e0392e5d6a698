"""A workbench under a mission's terms."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from game.files.autosave import Autosave, MissionState, Snapshot
from game.files.career import Medal
from game.files.mission import Mission
from game.modes.campaign.sitting import Mark, blank_marks, marks_for
from game.modes.training import commands
from game.modes.training.rota import Life
from game.modes.training.training import RefusedError
from game.modes.training.workbench import Workbench
from game.sim.level import Level
from game.sim.recording import Recording
from game.sim.state import TICK
from game.sim.team import Team

_TOOL_OF = {
    commands.SetPareto: "pareto",
    commands.Smite: "smite",
    commands.Converge: "converge",
    commands.FreshBlood: "fresh_blood",
    commands.Milestone: "milestone",
    commands.DropMilestones: "milestone",
    commands.Teach: "teach",
    commands.SetBrainKind: "brains",
    commands.EvolvePredictor: "rules",
    commands.DropPredictor: "rules",
}
_LIVES_FOR_A_READING = 25


class Attempt(Workbench):
    """Its clock runs, and brains are replaced, only while a slider is on. So thinking costs no time and no skill."""

    def __init__(
        self,
        mission: Mission,
        team: Team,
        seed: int,
        timeline: Sequence[Snapshot] = (),
        level: Level | None = None,
        recording: Recording = (),
    ) -> None:
        """`level` and `recording` are as the player left them, for an attempt that is taken up again."""
        super().__init__(level or mission.starting_level, team, seed, timeline, recording)
        self.mission = mission
        self.seconds = self.fresh_at = 0.0
        self.last_exam: list[Mark] = []
        self.tools_used: set[str] = set()
        self.hints_given = self.prompts_done = self.exams_failed = 0
        self.is_passed = False
        self._lives: list[dict[int, Life]] = [{} for _ in mission.level.all_tasks]
        """By task, the latest of each slot. As in an exam, those who die quickly weigh no more than the rest."""

    def take_up(self, autosave: Autosave) -> None:
        assert autosave.mission is not None
        _, self.seconds, self.prompts_done, self.is_passed = autosave.mission
        super().take_up(autosave)

    def autosave(self) -> Autosave:
        return replace(
            super().autosave(), mission=MissionState(self.mission.key, self.seconds, self.prompts_done, self.is_passed)
        )

    @property
    def level_saved(self) -> bool:
        """Changes to a mission's field are scaffolding."""
        return True

    @property
    def is_out_of_time(self) -> bool:
        limit = self.mission.terms.time_limit
        return limit is not None and self.seconds >= limit

    @property
    def is_on_the_exams_field(self) -> bool:
        return self.level.same_fields_as(self.mission.level)

    def allows(self, tool: str) -> bool:
        return tool in self.mission.terms.tools or tool in self.mission.terms.sliders

    def tick(self) -> None:
        self.training.evolving = bool(self.training.axes.all) and not self.is_out_of_time
        self.seconds += TICK * self.training.evolving
        was_saved = self.team_saved
        super().tick()
        self.team_saved = was_saved and not self.training.evolving
        for life in self.training.ended:
            self._lives[life.task][life.slot] = life

    def edit(self, command: commands.Edit, gesture: Hashable = None) -> None:
        self._check(command)
        super().edit(command, gesture)

    def shape(self, command: commands.Shaping) -> None:
        self._check(command)
        super().shape(command)
        if isinstance(command, commands.FreshBlood):
            self.fresh_at = self.seconds

    def enlist(self, army: Team) -> None:
        if not self.allows("army"):
            raise RefusedError("this mission does not allow an army")
        self.shape(commands.Restore(army))
        self.tools_used.add("army")
        for lives in self._lives:
            lives.clear()

    def note_pass(self) -> None:
        """The campaign has the squad now, so nothing is lost by leaving."""
        self.is_passed = self.team_saved = self.recording_saved = True

    def live_marks(self) -> list[Mark]:
        """As the latest lives in training go. What training cannot show stands as it did in the last exam."""
        lives = [life for own in self._lives if len(own) >= _LIVES_FOR_A_READING for life in own.values()]
        marks = marks_for(self.mission, lives) or blank_marks(self.mission)
        earlier = [mark._replace(is_stale=True) for mark in self.last_exam] or marks
        return [mark if mark.value is not None else old for mark, old in zip(marks, earlier, strict=True)]

    def looks_ready(self, marks: Sequence[Mark]) -> bool:
        """By all that training can show."""
        live = [mark for mark in marks if mark.value is not None and not mark.is_stale]
        return bool(live) and all(mark.passes for mark in live) and self.is_on_the_exams_field

    def medal_for(self, marks: Sequence[Mark]) -> Medal | None:
        if not all(mark.passes for mark in marks):
            return None
        medals = self.mission.terms.medals
        merit, sign = (
            (self.seconds, -1) if medals.by == "time" else (marks[0].value or 0, -1 if marks[0].is_most else 1)
        )
        if sign * merit >= sign * medals.gold:
            return "gold"
        return "silver" if sign * merit >= sign * medals.silver else "bronze"

    def _check(self, command: commands.Edit | commands.Shaping) -> None:
        match command:
            case commands.SetSliders(values):
                tools = [name for name, value in values.items() if value]
            case commands.SetRules(values):
                tools = ["lifetime" if name == "lifetime" else "rules" for name in values]
            case commands.Place(piece, address):
                tools = ["arena" if address and address.group == "red_spawn" else piece.title().lower()]
            case commands.Change(_, piece):
                tools = ["move" if piece else "erase"]
            case commands.Restore() | commands.ResetField():
                tools = []
            case _:
                tools = [_TOOL_OF.get(type(command), "levels")]
        if not all(map(self.allows, tools)):
            raise RefusedError("this mission does not allow that")
        self.tools_used.update(tools)
