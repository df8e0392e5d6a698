"""A copy of the field at one moment. Drawing reads this, and never the world."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from game.sim.definition import Point
from game.sim.enemies import Enemy
from game.sim.events import EventLog
from game.sim.layout import Layout
from game.sim.pieces import Spawn
from game.sim.senses import Requirement
from game.sim.state import Floats, Ints, Scene
from neat import NetworkBank


class GroupFrame(NamedTuple):
    piece: Spawn | Enemy
    at: Point
    """Where the piece has roamed to."""
    units: range


@dataclass(frozen=True)
class FieldFrame:
    world_id: int
    """An id that is the same in all frames of one world."""
    layout: Layout
    ticks: int
    scene: Scene
    copy_of: Ints
    readings: Floats
    events: EventLog
    teams: tuple[GroupFrame, ...]
    enemies: tuple[GroupFrame, ...]
    allies: range
    """The units that fight beside the blue team."""
    features: frozenset[Requirement]
    rules: Mapping[str, Any]
    """The snapshot of each rule set, by its name."""
    networks: NetworkBank | None
    """The activity of the blue team's brains."""

    @property
    def blue_robots(self) -> int:
        return len(self.teams[0].units)

    def robots_of(self, slot: int) -> range:
        return range(slot * self.layout.robots_per_brain, (slot + 1) * self.layout.robots_per_brain)

    def lead_robot(self, slot: int) -> int:
        """Return the robot that stands for a brain: the first of its robots that is alive."""
        robots = self.robots_of(slot)
        return robots[int(self.scene.bodies["alive"][robots.start : robots.stop].argmax())]
