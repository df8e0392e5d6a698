"""Recording a battle as it is fought."""

import math
from collections import defaultdict
from itertools import cycle, islice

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
        self._series: dict[str, list[Table]] = defaultdict(list)
        self._events: list[Records] = []
        self._seen = 0
        self._capture()

    def run_frame(self) -> None:
        self.battle.advance(replay.TICKS_PER_FRAME)
        self._capture()

    def finish(self) -> Replay:
        battle = self.battle
        while not battle.outcome:
            self.run_frame()
        events = np.concatenate(self._events, dtype=EVENT)
        lengths = np.hypot(events["to_x"] - events["x"], events["to_y"] - events["y"]).round().astype(int)
        columns = {name: events[name].tolist() for name in ("tick", "kind", "unit", "other")}
        tables = {name: np.array(frames) for name, frames in self._series.items()}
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
        world = self.battle.world
        bodies, arms, flags = world.scene.bodies, world.scene.arms, world.scene.flags[: len(world.layout.flags)]
        is_mortal = np.isfinite(arms["health"])
        health = np.divide(arms["health"], arms["full_health"], out=np.ones(len(arms)), where=is_mortal)
        values = {
            "x": np.concatenate([bodies["x"], flags["x"]]) * replay.PLACE_STEPS,
            "y": np.concatenate([bodies["y"], flags["y"]]) * replay.PLACE_STEPS,
            "heading": np.concatenate([bodies["heading"], np.zeros(len(flags))]) * replay.HEADING_STEPS / math.tau,
            "health": np.ceil(health * replay.HEALTH_STEPS - 1e-9).clip(min=health > 0),
            "ring": 0 if self.battle.clock["ring"] == math.inf else self.battle.clock["ring"],
            "quiet": self.battle.clock["quiet_ticks"],
            "rules": np.ceil(np.concatenate([rules.replayed for rules in world.rules])),
        }
        for name, value in values.items():
            self._series[name].append(np.rint(value).astype(np.int64))
        events = world.events.since(self._seen)
        self._seen = world.events.seen_all
        shown = np.arange(len(events)) % (1 + len(events) // _MAX_SHOTS_PER_FRAME) == 0
        self._events.append(events[shown | np.isin(events["kind"], (Event.DEATH, Event.SHELL))])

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
