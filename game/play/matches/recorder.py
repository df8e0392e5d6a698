"""Recording a battle as it is fought."""

import math
from collections import defaultdict
from itertools import cycle, islice
from typing import Any

import numpy as np

from game.files import replay
from game.files.replay import Replay, ReplayEvents, ReplaySeries, RobotRecord, SideRecord, Table
from game.play.matches.battle import Battle
from game.sim.classes import CLASSES
from game.sim.events import EVENT, Event
from game.sim.state import Records

_MAX_SHOTS_PER_FRAME = 24
"""More tracers than this cannot be told apart on screen. Accuracy and health are recorded separately."""


class BattleRecorder:
    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self._series: dict[str, list[Any]] = defaultdict(list)
        self._events: list[Records] = []
        self._seen, scene = 0, battle.world.scene
        flags = scene.flags[: len(battle.world.layout.flags)]
        self._columns = {name: scene.bodies[name] for name in ("x", "y", "heading")}
        self._columns |= {"health": scene.arms["health"], "flag_x": flags["x"], "flag_y": flags["y"]}
        self._capture()

    def run_frame(self) -> None:
        self.battle.advance(replay.TICKS_PER_FRAME)
        self._capture()

    def finish(self) -> Replay:
        battle = self.battle
        while not battle.outcome:
            self.run_frame()
        events = self._shown_events()
        lengths = np.hypot(events["to_x"] - events["x"], events["to_y"] - events["y"]).round().astype(int)
        columns = {name: events[name].tolist() for name in ("tick", "kind", "unit", "other")}
        tables = self._tables()
        tables["heading"] = np.unwrap(tables["heading"], period=replay.HEADING_STEPS, axis=0).astype(np.int64)
        return Replay(
            arena=battle.arena.changed(enemies=()),
            seed=battle.seed,
            sides=(self._side(0), self._side(1)),
            outcome=battle.outcome,
            series=ReplaySeries(**{name: replay.to_series(table) for name, table in tables.items()}),
            events=ReplayEvents(**columns, length=lengths.tolist()),
        )

    def _capture(self) -> None:
        """Copy a frame's values as they are. Converting them all at the end is several times quicker."""
        world, clock, series = self.battle.world, self.battle.clock, self._series
        for name, column in self._columns.items():
            series[name].append(column.copy())
        series["ring"].append(clock["ring"])
        series["quiet"].append(clock["quiet_ticks"])
        series["rules"].append(np.concatenate([rules.replayed for rules in world.rules]))
        self._events.append(world.events.since(self._seen))
        self._seen = world.events.seen_all

    def _tables(self) -> dict[str, Table]:
        raw, full = (
            {name: np.array(frames) for name, frames in self._series.items()},
            self.battle.world.scene.arms["full_health"],
        )
        health = np.divide(raw["health"], full, out=np.ones_like(raw["health"]), where=np.isfinite(raw["health"]))
        values = {
            **{axis: np.hstack([raw[axis], raw[f"flag_{axis}"]]) * replay.PLACE_STEPS for axis in "xy"},
            "heading": np.hstack([raw["heading"], np.zeros_like(raw["flag_x"])]) * replay.HEADING_STEPS / math.tau,
            "health": np.ceil(health * replay.HEALTH_STEPS - 1e-9).clip(min=health > 0),
            "ring": np.nan_to_num(raw["ring"], posinf=0),
            "quiet": raw["quiet"],
            "rules": np.ceil(raw["rules"]),
        }
        return {name: np.rint(table).astype(np.int64) for name, table in values.items()}

    def _shown_events(self) -> Records:
        """Return every death and shell, and an even sample of each frame's shots."""
        events, counts = np.concatenate(self._events, dtype=EVENT), np.array([*map(len, self._events)])
        places = np.arange(len(events)) - (counts.cumsum() - counts).repeat(counts)
        is_sampled = places % (1 + counts // _MAX_SHOTS_PER_FRAME).repeat(counts) == 0
        return events[is_sampled | np.isin(events["kind"], (Event.DEATH, Event.SHELL))]

    def _side(self, side: int) -> SideRecord:
        team, world = self.battle.teams[side], self.battle.world
        arms, robots = world.scene.arms[world.roster.teams[side].rows], []
        fielded = (
            (brain.member.id, team.names(own))
            for own in team.platoons
            for brain in islice(cycle(own.best_first()), own.robots_in_battle)
        )
        for own, (brain, names) in zip(arms, fielded, strict=False):
            counts = {name: int(own[name]) for name in ("shots", "hits", "kills")}
            robot_class, damage = list(CLASSES)[own["robot_class"]], round(float(own["total_dealt"]), 2)
            robots.append(
                RobotRecord(
                    brain=brain, name=names.robot(brain), robot_class=robot_class, damage_dealt=damage, **counts
                )
            )
        return SideRecord(name=team.name, robots=tuple(robots), insignia=team.identity)
