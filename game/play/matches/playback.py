"""Playing a replay back. Its frames are posed on a world that never ticks."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.files.replay import HEADING_STEPS, HEALTH_STEPS, PLACE_STEPS, TICKS_PER_FRAME, Replay
from game.play.matches.battle import Battle
from game.play.matches.match import MatchFrame
from game.play.session import Session
from game.sim.classes import Deployment
from game.sim.controllers import Idle
from game.sim.events import Event, report
from game.sim.state import NOBODY
from game.sim.world import World

_MOST_LASTING = 200


class Kill(NamedTuple):
    tick: int
    victim: int
    killer: int


class ReplayStatus(NamedTuple):
    replay: Replay
    quiet_ticks: int
    ring_is_closing: bool
    kills: list[Kill]
    """The kills so far."""


class Playback(Session[int, MatchFrame[ReplayStatus]]):
    """A session that plays a replay. Its only command is the tick to go to."""

    def __init__(self, replay: Replay) -> None:
        deployments = ([Deployment(robot.robot_class) for robot in side.robots] for side in replay.sides)
        self.replay, sides = replay, [Idle(len(own), deployments=own) for own in deployments]
        self.world = World(replay.arena.first_task, np.random.default_rng(0), sides)
        self.world.scene.arms["full_health"] = HEALTH_STEPS
        events = replay.events
        self._event_ticks = np.array(events.tick)
        rows = zip(events.kind, events.tick, events.unit, events.other, strict=True)
        self._kills = [Kill(*kill) for kind, *kill in rows if kind == Event.DEATH]
        self._lasting = np.flatnonzero(np.isin(events.kind, (Event.DEATH, Event.SHELL)))
        self.submit(0)

    def submit(self, command: int) -> None:
        """Go to a tick, and announce the deaths and shells before it again, because those leave marks."""
        for _ in range(2):  # the second time makes the pose of a tick ago the same
            self._pose(min(max(command, 0), self.replay.outcome.ticks))
        for index in self._lasting[self._event_ticks[self._lasting] < self.world.ticks][-_MOST_LASTING:].tolist():
            self._announce(index)

    def advance(self, ticks: int = 1) -> None:
        for tick in range(self.world.ticks, min(self.world.ticks + ticks, self.replay.outcome.ticks)):
            self._pose(tick + 1)
            for index in range(*self._event_ticks.searchsorted([tick, tick + 1])):
                self._announce(index)

    def frame(self) -> MatchFrame[ReplayStatus]:
        replay, rings, frame = self.replay, self.replay.tables["ring"][:, 0], self._frame
        kills = [kill for kill in self._kills if kill.tick < self.world.ticks]
        status = ReplayStatus(replay, int(replay.tables["quiet"][frame, 0]), bool(rings[frame] > rings[-1]), kills)
        field = self.world.frame()
        field = replace(field, rules={**field.rules, Battle.name: max(float(rings[frame]), 0) or math.inf})
        return MatchFrame(field, replay.names, replay.outcome if self._is_over else None, status)

    @property
    def _is_over(self) -> bool:
        return self.world.ticks >= self.replay.outcome.ticks

    @property
    def _frame(self) -> int:
        return self.replay.frames - 1 if self._is_over else self.world.ticks // TICKS_PER_FRAME

    def _pose(self, tick: int) -> None:
        world, tables = self.world, self.replay.tables
        world.ticks = tick
        frame, share = self._frame, tick % TICKS_PER_FRAME / TICKS_PER_FRAME
        bodies, later = world.scene.bodies, min(frame + 1, self.replay.frames - 1)
        shares = np.full(tables["x"].shape[1], share)
        shares[: self.replay.robots] *= tables["health"][frame] > 0  # the fallen may return in another place
        steps = {"x": 1 / PLACE_STEPS, "y": 1 / PLACE_STEPS, "heading": math.tau / HEADING_STEPS}
        for name, step in steps.items():
            values = (tables[name][frame] * (1 - shares) + tables[name][later] * shares) * step
            bodies[f"last_{name}"], bodies[name] = bodies[name], values[: len(bodies)]
            if name != "heading":
                world.scene.flags[name][: len(world.layout.flags)] = values[len(bodies) :]
        world.scene.arms["health"] = tables["health"][frame].clip(0, HEALTH_STEPS)
        bodies["alive"][: self.replay.robots] = tables["health"][frame] > 0
        values = tables["rules"][frame]
        for rules in world.rules:
            rules.replayed[:], values = np.split(values, [len(rules.replayed)])

    def _announce(self, index: int) -> None:
        events, tables = self.replay.events, self.replay.tables
        unit, other, length = events.unit[index], events.other[index], events.length[index]
        frame = min(max(events.tick[index] // TICKS_PER_FRAME + 1, 0), self.replay.frames - 1)
        frame -= bool(frame and events.kind[index] == Event.DEATH)  # it may be back at its spawn by the next frame
        xs, ys = tables["x"][frame], tables["y"][frame]
        x, y, heading = (
            xs[unit] / PLACE_STEPS,
            ys[unit] / PLACE_STEPS,
            tables["heading"][frame, unit] * math.tau / HEADING_STEPS,
        )
        if other != NOBODY:
            heading = math.atan2(ys[other] - ys[unit], xs[other] - xs[unit])
        to_x, to_y = x + length * math.cos(heading), y + length * math.sin(heading)
        report(self.world.events, events.tick[index], events.kind[index], unit, other, x, y, to_x, to_y)
