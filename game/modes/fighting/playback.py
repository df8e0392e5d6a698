"""Showing a replay: its frames are posed on a world that never ticks, so whatever draws a world draws this too."""

import math
from typing import NamedTuple

import numpy as np

from game.files import replay as replays
from game.files.replay import TICKS_A_FRAME, Replay
from game.sim.events import Event, report
from game.sim.state import NOBODY, TICKS_PER_SECOND, Floats
from game.sim.team import Lineup
from game.sim.world import World
from neat import Genome


class Kill(NamedTuple):
    tick: int
    victim: int
    killer: int


class Playback:
    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        mindless = [Lineup([Genome.from_genes([])] * len(side.robots), ()) for side in replay.sides]
        self.world = World(replay.arena, np.random.default_rng(0), mindless, rivals={})
        self.world.scene.arms["full_health"] = replays.HEALTH_STEPS
        events = replay.events
        self._event_ticks = np.array(events.tick)
        self._kills = [
            Kill(*kill)
            for kind, *kill in zip(events.kind, events.tick, events.unit, events.other, strict=True)
            if kind == Event.DEATH
        ]
        self.seek(0)

    @property
    def is_over(self) -> bool:
        return self.world.ticks >= self.replay.outcome.ticks

    @property
    def quiet_ticks(self) -> int:
        return int(self.replay.tables["quiet"][self._frame, 0])

    @property
    def ring_is_closing(self) -> bool:
        rings = self.replay.tables["ring"][:, 0]
        return bool(rings[self._frame] > rings[-1])

    @property
    def _frame(self) -> int:
        return self.replay.frames - 1 if self.is_over else self.world.ticks // TICKS_A_FRAME

    def tick(self) -> None:
        if self.is_over:
            return
        tick = self.world.ticks
        self._pose(tick + 1)
        for index in range(*self._event_ticks.searchsorted([tick, tick + 1])):
            self._announce(index)

    def seek(self, tick: int) -> None:
        for _ in range(2):  # the second time makes the pose of a tick ago the same
            self._pose(min(max(tick, 0), self.replay.outcome.ticks))

    def side_of(self, robot: int) -> int:
        return int(robot >= len(self.replay.sides[0].robots))

    def kills_so_far(self) -> list[Kill]:
        return [kill for kill in self._kills if kill.tick < self.world.ticks]

    def health_shares(self, side: int) -> Floats:
        return self.world.scene.arms["health"][self.world.roster.teams[side].rows] / replays.HEALTH_STEPS

    def damage_over_time(self, side: int) -> tuple[Floats, Floats]:
        """Seconds, and the share of the side's health that was lost by then."""
        health = self.replay.tables["health"][:, self.world.roster.teams[side].rows]
        return np.arange(len(health)) * TICKS_A_FRAME / TICKS_PER_SECOND, 1 - health.mean(axis=1) / replays.HEALTH_STEPS

    def _pose(self, tick: int) -> None:
        world, tables = self.world, self.replay.tables
        world.ticks = tick
        frame, share = self._frame, tick % TICKS_A_FRAME / TICKS_A_FRAME
        bodies, later = world.scene.bodies, min(frame + 1, self.replay.frames - 1)
        steps = {
            "x": 1 / replays.PLACE_STEPS,
            "y": 1 / replays.PLACE_STEPS,
            "heading": math.tau / replays.HEADING_STEPS,
        }
        for name, step in steps.items():
            values = (tables[name][frame] * (1 - share) + tables[name][later] * share) * step
            bodies[f"last_{name}"], bodies[name] = bodies[name], values[: len(bodies)]
            if name != "heading":
                world.scene.flags[name] = values[len(bodies) :]
        world.scene.arms["health"] = tables["health"][frame].clip(0, replays.HEALTH_STEPS)
        bodies["alive"][: self.replay.robots] = tables["health"][frame] > 0
        world.ring = max(float(tables["ring"][frame, 0]), 0) or math.inf

    def _announce(self, index: int) -> None:
        events, bodies = self.replay.events, self.world.scene.bodies
        unit, other, length = events.unit[index], events.other[index], events.length[index]
        x, y, heading = (float(bodies[unit][name]) for name in ("x", "y", "heading"))
        if other != NOBODY:
            heading = math.atan2(bodies[other]["y"] - y, bodies[other]["x"] - x)
        to_x, to_y = x + length * math.cos(heading), y + length * math.sin(heading)
        report(self.world.events, events.tick[index], events.kind[index], unit, other, x, y, to_x, to_y)
