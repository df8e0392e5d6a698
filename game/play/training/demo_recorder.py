"""One trainee, alone on a task, under the control of a player or a script. Each life becomes a take."""

from typing import Literal, NamedTuple, cast

import numpy as np

from game.model.level import Task
from game.model.recording import Recording, Take, TakeSource
from game.model.team import SquadTeams, squad_controllers
from game.play import commands
from game.play.session import LoggedSession
from game.play.training.steering import GentleSteering, PathFollower
from game.sim.controllers import Idle
from game.sim.definition import Point
from game.sim.field_environment import FieldEnvironment
from game.sim.frame import FieldFrame
from game.sim.senses import CLASSIC_SENSES, SENSES, inputs_of
from game.sim.state import TICKS_PER_SECOND, Floats

_SHORTEST_TAKE = TICKS_PER_SECOND


class DrawnPath(NamedTuple):
    """A command that starts a take, in which the trainee drives along a path, and fires at what is in its sights."""

    points: tuple[Point, ...]


type DemoCommand = commands.Steer | DrawnPath | Literal["keep take", "discard take"]


class DemoFrame(NamedTuple):
    field: FieldFrame
    ticks: int
    """The length of the take that is being recorded."""
    has_met_goal: bool
    waits_for_release: bool
    takes: Recording
    path: tuple[complex, ...]
    """What is left of the path that is being followed."""


class DemoRecorder(LoggedSession[DemoCommand, DemoFrame]):
    """A session that records takes. Time does not advance until the first key press or path of each life."""

    def __init__(
        self, task: Task, team_senses: tuple[str, ...], seed: int, squads: SquadTeams, driver: TakeSource = "player"
    ) -> None:
        super().__init__()
        # Every sense is kept, so that the recording can teach other teams too.
        senses = [name for name in SENSES if name in team_senses or name not in CLASSIC_SENSES]
        trainee, rng = Idle(task.robots_per_brain, senses), np.random.default_rng(seed)
        self.environment = FieldEnvironment(task, trainee, rng, squad_controllers(squads))
        self.takes: Recording = ()
        self._task, self._driver, self._held, self._waits_for_release = task, driver, (0.0, 0.0, 0.0), False
        self._steering, self._follower = GentleSteering(task.robot), cast(PathFollower | None, None)
        self._senses = tuple(filter(self.environment.world.groups_sensing, senses))
        self._columns = [self.environment.interface.inputs.index(name) for name in inputs_of(self._senses)]
        self._rows: list[tuple[Floats, tuple[float, ...], tuple[float, ...]]] = []

    def frame(self) -> DemoFrame:
        field, has_met_goal = self.environment.world.frame(), self.environment.meets_goal(0)
        return DemoFrame(
            field,
            len(self._rows),
            has_met_goal,
            self._waits_for_release,
            self.takes,
            tuple(self._follower.ahead if self._follower else ()),
        )

    def _apply(self, command: DemoCommand) -> None:
        if isinstance(command, commands.Steer):
            self._held = command.controls
            self._waits_for_release &= any(self._held)
            self._follower = None if any(self._held) else self._follower
        elif isinstance(command, DrawnPath):
            self._follower, self._waits_for_release = PathFollower(command.points), False
        else:
            self._end_take(keep=command == "keep take")

    def advance(self, ticks: int = 1) -> None:
        for _ in range(ticks):
            self._tick()

    def _tick(self) -> None:
        self.ticks += 1
        if self._waits_for_release or not (self._rows or any(self._held) or self._follower):
            return
        world, body, (drive, turn, fire) = self.environment.world, self.environment.world.scene.bodies[0], self._held
        if self._follower:
            (drive, turn), fire = self._follower.controls_for(body), float(world.scene.sights[0]["on_target"])
        elif self._driver == "player":
            turn = self._steering.turn_for(turn)
        actions, pose = (drive, turn, 1.0 if fire > 0 else -1.0), (body["x"], body["y"], body["heading"])
        world.steer(actions, unit=0)
        readings = self.environment.observe()[0, self._columns]
        if ended := self.environment.step(world.blue_controls)[1]:
            self.environment.reset(0)
        self._rows.append((readings, actions, pose))
        if (ended or not body["alive"]) and self._end_take(keep=True):
            # Keys that are still down were meant for that life.
            self._waits_for_release = self._driver == "player" and any(self._held)

    def _end_take(self, keep: bool) -> bool:
        rows, self._rows, self._follower = self._rows, [], None
        self.environment.reset(0)
        if is_kept := keep and len(rows) >= _SHORTEST_TAKE:
            readings, actions, poses = (np.array(column).round(3) for column in zip(*rows, strict=True))
            self.takes += (Take.on(self._task, self._senses, readings, actions, poses, self._driver),)
        return is_kept
