"""Which rows of the state belong to whom, and carrying that state over when the layout is edited."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from game.sim.chassis import Chassis, put
from game.sim.enemies import Enemy, Rows, Script, Squad
from game.sim.jamming import predictor_bank
from game.sim.layout import Layout
from game.sim.pieces import Piece, Spawn
from game.sim.placement import Roamer
from game.sim.senses import INPUTS, inputs_of
from game.sim.state import ACTIONS, ARMS, BARRIER, BODY, POINT, SIGHT, Floats, Scene
from game.sim.team import Lineup, Team
from neat import NetworkBank

Rivals = Mapping[str, Team]
"""The teams that squads name."""


@dataclass
class Group:
    """Units that enter the field together: a team, a squad, or a scripted enemy with its copy in each bout."""

    piece: Spawn | Enemy
    home: Roamer
    size: int
    brains: NetworkBank | None
    orders: Floats
    senses: Sequence[str] = ()
    first: int = 0
    stride: int = 1
    predictors: NetworkBank | None = None

    @classmethod
    def of_brains(cls, piece: Spawn | Squad, lineup: Lineup) -> Self:
        brains = NetworkBank(inputs_of(lineup.senses), ACTIONS, len(lineup.genomes), table=INPUTS)
        for slot, genome in enumerate(lineup.genomes):
            brains.load(slot, genome)
        group = cls(piece, Roamer(piece), len(lineup.genomes), brains, np.zeros(0), lineup.senses)
        if lineup.predictor:
            group.predictors = predictor_bank(lineup.senses, group.size)
            for slot in range(group.size):
                group.predictors.load(slot, lineup.predictor)
        return group

    @classmethod
    def of_enemy(cls, enemy: Enemy, rivals: Rivals, bouts: int) -> Self:
        if isinstance(enemy, Squad):
            return cls.of_brains(enemy, rivals[enemy.team].lineup(enemy.count))
        return cls(enemy, Roamer(enemy), bouts, None, np.array([enemy.orders()] * bouts, np.float64))

    @property
    def rows(self) -> slice:
        return slice(self.first, self.first + (self.size - 1) * self.stride + 1, self.stride)

    @property
    def networks(self) -> list[NetworkBank]:
        return [bank for bank in (self.brains, self.predictors) if bank]

    @property
    def units(self) -> range:
        return range(self.rows.stop)[self.rows]

    def chassis(self, robot: Chassis) -> Chassis:
        return self.piece.chassis(robot) if isinstance(self.piece, Enemy) else robot


class Roster:
    """The state for one layout. What an `earlier` roster had, unchanged, carries on; new units are not yet alive."""

    def __init__(self, layout: Layout, teams: Sequence[Group], rivals: Rivals, earlier: Self | None = None) -> None:
        self.layout = layout
        self.teams = [
            replace(team) if team.piece == spawn else replace(team, piece=spawn, home=Roamer(spawn))
            for team, spawn in zip(teams, (layout.spawn, layout.red_spawn), strict=False)
            if spawn
        ]
        self.bouts = self.teams[0].size // layout.squad_size if layout.bouts else 1
        old_enemies, old_flags = (earlier.enemies, earlier.flags) if earlier else ([], [])
        kept_enemies = _matches(layout.enemies, [group.piece for group in old_enemies])
        self.enemies: list[Group] = [
            replace(old_enemies[kept_enemies[index]])
            if index in kept_enemies
            else Group.of_enemy(enemy, rivals, self.bouts)
            for index, enemy in enumerate(layout.enemies)
        ]
        kept_flags = _matches(layout.flags, [flag.piece for flag in old_flags])
        self.flags: list[Roamer] = [
            old_flags[kept_flags[index]] if index in kept_flags else Roamer(flag)
            for index, flag in enumerate(layout.flags)
        ]
        self.groups = [*self.teams, *self.enemies]
        self.group_of: list[Group] = []
        for group in self.groups:
            group.first = len(self.group_of)
            if layout.bouts and isinstance(group.piece, Enemy):
                group.stride = len(self.enemies)
                self.group_of.append(group)
            else:
                self.group_of += [group] * group.size
        self.group_of += self.enemies * (self.bouts - 1)

        self.scene = self._blank_scene()
        self.kept_units: dict[int, int] = {}
        """For each unit that carries on from the earlier roster, its row there and its row here."""
        if earlier:
            enemy_pairs = [(self.enemies[new], old_enemies[old]) for new, old in kept_enemies.items()]
            self._carry_over(earlier, [*zip(self.teams, earlier.teams, strict=True), *enemy_pairs])
        for group in self.groups:
            group.chassis(layout.robot).build(self.scene.bodies[group.rows], self.scene.arms[group.rows])
        np.minimum(self.scene.arms["health"], self.scene.arms["full_health"], out=self.scene.arms["health"])
        self._draw_up_sides()
        self.scripts = self._gather_orders()

    def sides_of(self, bout: int) -> tuple[range, range]:
        """Its blue units and its red ones. Without bouts, the whole field is bout 0."""
        blue = self.teams[0].size
        robots, enemies = blue // self.bouts, (len(self.group_of) - blue) // self.bouts
        return range(bout * robots, (bout + 1) * robots), range(blue + bout * enemies, blue + (bout + 1) * enemies)

    def _blank_scene(self) -> Scene:
        layout, units = self.layout, len(self.group_of)
        crate_sides = np.zeros(4 * len(layout.crates), BARRIER)
        scene = Scene(
            bodies=np.zeros(units + len(layout.crates), BODY),
            arms=np.zeros(units, ARMS),
            sights=np.zeros(units, SIGHT),
            barriers=np.concatenate([layout.fixed_barriers(), crate_sides], dtype=BARRIER),
            flags=np.array(layout.track.checkpoints() if layout.track else [flag.at for flag in self.flags], POINT),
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
            self.scene.arms[new.rows] = earlier.scene.arms[old.rows]
            if self.layout.track == earlier.layout.track:
                self.scene.sights[new.rows] = earlier.scene.sights[old.rows]
        for row, old_row in _matches(self.layout.crates, earlier.layout.crates).items():
            self.scene.bodies[len(self.group_of) + row] = earlier.scene.bodies[len(earlier.group_of) + old_row]

    def _draw_up_sides(self) -> None:
        self.scene.sights["flags_start"], self.scene.sights["flags_end"] = 0, len(self.flags)
        for bout in range(self.bouts):
            blue, red = self.sides_of(bout)
            for friends, enemies in ((blue, red), (red, blue)):
                self.scene.bodies["bout"][friends.start : friends.stop] = bout
                sights = self.scene.sights[friends.start : friends.stop]
                sights["friends_start"], sights["friends_end"] = friends.start, friends.stop
                sights["enemies_start"], sights["enemies_end"] = enemies.start, enemies.stop

    def _gather_orders(self) -> dict[Script, tuple[Rows, Floats]]:
        """One table for each script. Each enemy's orders become a view of its rows, so that its notes survive edits."""
        followers: dict[Script, list[Group]] = {}
        for enemy, group in zip(self.layout.enemies, self.enemies, strict=True):
            if script := type(enemy).script:
                followers.setdefault(script, []).append(group)
        scripts = {}
        for script, groups in followers.items():
            table = np.concatenate([group.orders for group in groups])
            for group, orders in zip(groups, np.split(table, len(groups)), strict=True):
                group.orders = orders
            scripts[script] = np.array([unit for group in groups for unit in group.units], np.int64), table
        return scripts


def _matches(new: Sequence[Piece], old: Sequence[Piece]) -> dict[int, int]:
    """From the index of each new piece to that of an equal old one. No old piece is matched twice."""
    unmatched: dict[Piece, list[int]] = {}
    for index, piece in enumerate(old):
        unmatched.setdefault(piece, []).append(index)
    return {index: unmatched[piece].pop(0) for index, piece in enumerate(new) if unmatched.get(piece)}
