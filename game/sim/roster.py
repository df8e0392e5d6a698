"""Assigning the rows of the state arrays to groups, and keeping that state when the layout is edited."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Self

import numpy as np

from game.sim.chassis import Chassis, put
from game.sim.classes import CLASSES, Deployment
from game.sim.controller import Controller
from game.sim.controllers import Idle, Scripted
from game.sim.enemies import Enemy, Rows, Script, Squad
from game.sim.layout import Layout
from game.sim.pieces import Piece, Spawn
from game.sim.placement import Roamer
from game.sim.state import ARMS, BARRIER, BODY, POINT, POSE_ROWS, SIGHT, Floats, Records, Scene

type SquadControllers = Callable[[Squad], Controller]
"""Makes the controller for a squad of a saved team's robots."""


@dataclass
class Group:
    """Units that enter the field together: a team, a squad, or a scripted enemy with its twin in each copy."""

    piece: Spawn | Enemy
    home: Roamer
    size: int
    controller: Controller | None
    """The group's controller. A single enemy has None, because its script or the keyboard drives it."""
    orders: Floats = field(default_factory=lambda: np.zeros(0))
    first: int = 0
    stride: int = 1

    def __post_init__(self) -> None:
        self.radius: float = getattr(self.piece, "radius", 0.0)
        self.shape: str = getattr(self.piece, "shape", "circle")
        """The radius and shape of the area that its robots start in."""

    @classmethod
    def of_controller(cls, piece: Spawn | Squad, controller: Controller) -> Self:
        return cls(piece, Roamer(piece), controller.size, controller)

    @classmethod
    def of_enemy(cls, enemy: Enemy, squads: SquadControllers | None, copies: int) -> Self:
        if isinstance(enemy, Squad):
            return cls.of_controller(enemy, squads(enemy) if squads else Idle(enemy.count))
        return cls(enemy, Roamer(enemy), copies, None, np.array([enemy.orders()] * copies, np.float64))

    def at_spawn(self, spawn: Spawn) -> Self:
        return replace(self) if self.piece == spawn else replace(self, piece=spawn, home=Roamer(spawn))

    @property
    def rows(self) -> slice:
        return slice(self.first, self.first + (self.size - 1) * self.stride + 1, self.stride)

    @property
    def units(self) -> range:
        return range(self.rows.stop)[self.rows]

    def deployment_of(self, unit: int) -> Deployment:
        deployments = self.controller.deployments if self.controller else ()
        return deployments[unit - self.first] if deployments else Deployment()

    def build(self, robot: Chassis, bodies: Records, arms: Records) -> None:
        """Give the group's rows of the arrays their bodies and weapons."""
        chassis = self.piece.chassis(robot) if isinstance(self.piece, Enemy) else robot
        deployments, first = self.controller.deployments if self.controller else (), 0
        runs = groupby(deployment.robot_class for deployment in deployments or [Deployment()] * self.size)
        for name, run in runs:
            rows = slice(first, first := first + len([*run]))
            CLASSES[name].chassis(chassis).build(bodies[rows], arms[rows])
            arms["robot_class"][rows] = list(CLASSES).index(name)


class Roster:
    """The state for one layout. Unchanged pieces keep their state from an `earlier` roster. New units are not alive."""

    def __init__(
        self,
        layout: Layout,
        teams: Sequence[Group],
        allies: Sequence[Group],
        squads: SquadControllers | None,
        earlier: Self | None = None,
    ) -> None:
        self.layout = layout
        spawns = filter(None, (layout.spawn, layout.red_spawn))
        self.teams = [*map(Group.at_spawn, teams, spawns, strict=False)]
        self.allies = [replace(group, piece=layout.spawn, home=self.teams[0].home) for group in allies]
        """Robots that fight on the blue side, and are not part of the blue team. They start where it does."""
        self.copies = self.teams[0].size // layout.robots_per_brain if layout.is_copied else 1
        old_enemies, old_flags = (earlier.enemies, earlier.flags) if earlier else ([], [])
        kept_enemies = match_pieces(layout.enemies, [group.piece for group in old_enemies])
        self.enemies: list[Group] = [
            replace(old_enemies[kept_enemies[new]])
            if new in kept_enemies
            else Group.of_enemy(enemy, squads, self.copies)
            for new, enemy in enumerate(layout.enemies)
        ]
        kept_flags = match_pieces(layout.flags, [flag.piece for flag in old_flags])
        self.flags: list[Roamer] = [
            old_flags[kept_flags[index]] if index in kept_flags else Roamer(flag)
            for index, flag in enumerate(layout.flags)
        ]
        self.groups = [self.teams[0], *self.allies, *self.teams[1:], *self.enemies]
        self.group_of: list[Group] = []
        for group in self.groups:
            group.first = len(self.group_of)
            if layout.is_copied and isinstance(group.piece, Enemy):
                group.stride = len(self.enemies)
                self.group_of.append(group)
            else:
                self.group_of += [group] * group.size
        self.group_of += self.enemies * (self.copies - 1)

        self.scene = self._blank_scene()
        self.copy_of = np.zeros(len(self.scene.bodies), np.int64)
        """For each body, the copy of the field that it is in."""
        self.kept_units: dict[int, int] = {}
        """For each unit that carries on from the earlier roster, its row there and its row here."""
        if earlier:
            enemy_pairs = [(self.enemies[new], old_enemies[old]) for new, old in kept_enemies.items()]
            team_pairs = zip(self.teams + self.allies, earlier.teams + earlier.allies, strict=True)
            self._carry_over(earlier, [*team_pairs, *enemy_pairs])
        for group in self.groups:
            group.build(layout.robot, self.scene.bodies[group.rows], self.scene.arms[group.rows])
        np.minimum(self.scene.arms["health"], self.scene.arms["full_health"], out=self.scene.arms["health"])
        self._assign_sides()
        self.scripts = self._script_controllers()

    def sides_of(self, copy: int) -> tuple[range, range]:
        """Return the blue units and the red ones of one copy of the field. An ordinary field is copy 0."""
        blue = sum(group.size for group in (self.teams[0], *self.allies))
        robots, enemies = blue // self.copies, (len(self.group_of) - blue) // self.copies
        return range(copy * robots, (copy + 1) * robots), range(blue + copy * enemies, blue + (copy + 1) * enemies)

    def kept_rows(self) -> tuple[Rows, Rows]:
        """Return `kept_units` as two arrays: the earlier rows, and the present ones."""
        return np.fromiter(self.kept_units, np.int64), np.fromiter(self.kept_units.values(), np.int64)

    def _blank_scene(self) -> Scene:
        layout, units = self.layout, len(self.group_of)
        crate_sides = np.zeros(4 * len(layout.crates), BARRIER)
        scene = Scene(
            bodies=np.zeros(units + len(layout.crates), BODY),
            arms=np.zeros(units, ARMS),
            sights=np.zeros(units, SIGHT),
            barriers=np.concatenate([layout.fixed_barriers(), crate_sides], dtype=BARRIER),
            flags=np.array([*([flag.at for flag in self.flags] or layout.landmarks()), *layout.bases()], POINT),
            poses=np.zeros((len(POSE_ROWS), units)),
        )
        for row, crate in enumerate(layout.crates, units):
            put(scene.bodies, row, *crate.at, math.radians(crate.facing))
            scene.bodies["radius"][row], scene.bodies["mass"][row] = crate.size / 2, crate.mass
        return scene

    def _carry_over(self, earlier: Self, groups: Sequence[tuple[Group, Group]]) -> None:
        if earlier.layout.size != self.layout.size:
            return
        for new, old in groups:
            self.kept_units.update(zip(old.units, new.units, strict=True))
            self.scene.bodies[new.rows] = earlier.scene.bodies[old.rows]
            self.scene.bodies["slips_through"][new.rows] = False  # a rule set says so again, if it still holds
            self.scene.arms[new.rows] = earlier.scene.arms[old.rows]
            self.scene.sights[new.rows] = earlier.scene.sights[old.rows]
        for row, old_row in match_pieces(self.layout.crates, earlier.layout.crates).items():
            self.scene.bodies[len(self.group_of) + row] = earlier.scene.bodies[len(earlier.group_of) + old_row]

    def _assign_sides(self) -> None:
        self.scene.sights["flags_start"], self.scene.sights["flags_end"] = 0, len(self.flags)
        for copy in range(self.copies):
            blue, red = self.sides_of(copy)
            for friends, enemies in ((blue, red), (red, blue)):
                self.copy_of[friends.start : friends.stop] = copy
                sights = self.scene.sights[friends.start : friends.stop]
                sights["friends_start"], sights["friends_end"] = friends.start, friends.stop
                sights["enemies_start"], sights["enemies_end"] = enemies.start, enemies.stop

    def _script_controllers(self) -> list[Scripted]:
        """Return a controller for each script. An enemy's orders are a view of its table, so they survive edits."""
        followers: dict[Script, list[Group]] = {}
        for enemy, group in zip(self.layout.enemies, self.enemies, strict=True):
            if script := type(enemy).script:
                followers.setdefault(script, []).append(group)
        scripts = []
        for script, groups in followers.items():
            table = np.concatenate([group.orders for group in groups])
            for group, orders in zip(groups, np.split(table, len(groups)), strict=True):
                group.orders = orders
            rows = np.array([unit for group in groups for unit in group.units], np.int64)
            scripts.append(Scripted(script, self.scene, rows, table))
        return scripts


def match_pieces(new: Sequence[Piece], old: Sequence[Piece]) -> dict[int, int]:
    """Map the index of each new piece to that of an equal old one. No old piece is matched twice."""
    unmatched: dict[Piece, list[int]] = {}
    for index, piece in enumerate(old):
        unmatched.setdefault(piece, []).append(index)
    return {index: unmatched[piece].pop(0) for index, piece in enumerate(new) if unmatched.get(piece)}
