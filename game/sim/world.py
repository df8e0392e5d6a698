"""The world, and the one tick that every kind of session runs."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import count
from typing import TypeVar

import numpy as np

from game.sim.chassis import act, put
from game.sim.controller import Controller
from game.sim.controllers import Brains, Keyboard
from game.sim.definition import Point
from game.sim.enemies import Enemy, Player, Squad
from game.sim.events import Event, EventLog, report
from game.sim.frame import FieldFrame, GroupFrame
from game.sim.layout import Layout
from game.sim.neighbours import find_neighbours
from game.sim.physics import Physics
from game.sim.pieces import Spawn
from game.sim.placement import random_place, ring_place
from game.sim.roster import Group, Roster, SquadControllers
from game.sim.rule_set import Pose, RuleSet
from game.sim.senses import INPUTS, SENSES, Requirement
from game.sim.state import ACTIONS, NOBODY, Floats, Records, Scene, to_ticks
from game.sim.weapons import fire, strike

_TICKS_BEFORE_AN_ENEMY_RETURNS = to_ticks(2)
_world_ids = count()
_Rules = TypeVar("_Rules")


class World:
    """A field with a blue team on it, and on the red side the layout's enemies and any red team."""

    rules: list[RuleSet["World"]]
    features: set[Requirement]
    sensed: Floats
    """What the senses report, with a row for each unit."""
    readings: Floats
    """What controllers are given. It is `sensed` itself, unless a rule set puts an array of its own here."""
    controls: Floats

    def __init__(
        self,
        layout: Layout,
        rng: np.random.Generator,
        teams: Sequence[Controller],
        squads: SquadControllers | None = None,
        extra_rules: Sequence[RuleSet["World"]] = (),
    ) -> None:
        self.id, self.rng, self.ticks, self.events = next(_world_ids), rng, 0, EventLog.empty()
        self.rules, self._extra_rules = [], list(extra_rules)
        self._keyboard = Keyboard()
        self._taken_over: int | None = None
        self._returning: deque[tuple[int, int]] = deque()
        """The tick at which each destroyed enemy comes back, and its row."""
        spawns = filter(None, (layout.spawn, layout.red_spawn))
        self._lay_out(Roster(layout, [*map(Group.of_controller, spawns, teams)], squads))

    def tick(self) -> None:
        self.begin_tick()
        self._blue_team.act(self.blue_readings, self.blue_controls)
        self.finish_tick()

    def begin_tick(self) -> None:
        """Run the stages that come before the blue team acts."""
        self._move_scenery()
        self._sense(self.rules)

    def finish_tick(self) -> None:
        """Run the stages that come after the blue team acts."""
        for controller, readings, controls in self._other_controllers:
            controller.act(readings, controls)
        act(self.scene.bodies, self.controls)
        for rules in self.rules:
            rules.before_physics(self)
        self._physics.step()
        if "enemies" in self.features:
            self._fire()
        self.ticks += 1
        for rules in self.rules:
            rules.measure(self)
            rules.after_tick(self)

    def _move_scenery(self) -> None:
        for roamer in self._roamers:
            roamer.advance(self.rng, self._walls)
        for state, roamer in self._carried:
            state["x"], state["y"] = roamer.at
        while self._returning and self._returning[0][0] <= self.ticks:
            self.respawn(self._returning.popleft()[1])

    def _sense(self, rule_sets: Sequence[RuleSet["World"]]) -> None:
        find_neighbours(self.scene)
        for read, rows, column in self._senses:
            read(self.scene, self.sensed, *rows, column)
        for rules in rule_sets:
            rules.after_sensing(self)

    def _fire(self) -> None:
        if self._guns_can_miss:
            self.rng.random(out=self._uniforms)
        destroyed = fire(self.scene, self.controls, self._uniforms, self.events, self.ticks)
        if self._blows_land:
            destroyed += strike(self.scene, self.events, self.ticks)
        if destroyed:
            alive = self.scene.bodies["alive"][: len(self.controls)]
            fallen = np.flatnonzero(alive & (self.scene.arms["health"] == 0)).tolist()
            for unit in fallen:
                self.announce(Event.DEATH, unit, self.scene.arms[unit]["killer"])
                self.withdraw(unit)
            for unit in (unit for unit in fallen if isinstance(self.roster.group_of[unit].piece, Enemy)):
                if not any(rules.brings_back(self, unit) for rules in self.rules):
                    self._returning.append((self.ticks + _TICKS_BEFORE_AN_ENEMY_RETURNS, unit))

    @property
    def layout(self) -> Layout:
        return self.roster.layout

    def rules_of(self, kind: type[_Rules]) -> _Rules | None:
        return next((rules for rules in self.rules if isinstance(rules, kind)), None)

    def frame(self) -> FieldFrame:
        return FieldFrame(
            world_id=self.id,
            layout=self.layout,
            ticks=self.ticks,
            scene=Scene._make(array.copy() for array in self.scene),
            copy_of=self.roster.copy_of,
            readings=self.readings.copy(),
            events=self.events.snapshot(),
            teams=tuple(GroupFrame(group.piece, group.home.at, group.units) for group in self.roster.teams),
            enemies=tuple(GroupFrame(group.piece, group.home.at, group.units) for group in self.roster.enemies),
            features=frozenset(self.features),
            rules={rules.name: rules.snapshot() for rules in self.rules},
            networks=self._blue_team.networks.snapshot() if isinstance(self._blue_team, Brains) else None,
        )

    def announce(self, event: Event, unit: int, other: int = NOBODY) -> None:
        body = self.scene.bodies[unit]
        x, y = body["x"], body["y"]
        report(self.events, self.ticks, int(event), unit, other, x, y, x, y)

    def respawn(self, unit: int) -> None:
        """Start a new life for a unit, with full health and an empty memory."""
        if not self.scene.bodies[unit]["alive"]:
            self._physics.set_solid(unit, True)
        self._physics.forget_contacts(unit)
        self._spawn(unit)

    def send_to_start(self, unit: int) -> None:
        """Move a living unit back to where it starts. It keeps its wounds and its memory."""
        put(self.scene.bodies, unit, *self._start_pose(unit))
        self._physics.forget_contacts(unit)

    def withdraw(self, unit: int) -> None:
        """Take a unit off the field until it respawns."""
        self.scene.bodies[unit]["alive"] = False
        self._physics.set_solid(unit, False)
        if (group := self.roster.group_of[unit]).controller:
            group.controller.suspend(unit - group.first)

    def steer(self, controls: tuple[float, ...], unit: int | None = None) -> None:
        """Hold keys down for every Player enemy, and for one more `unit`, whatever else drives it."""
        self._keyboard.held = controls
        if unit != self._taken_over:
            self._taken_over = unit
            self._connect_controllers()

    def set_extra_rules(self, extra_rules: Sequence[RuleSet["World"]]) -> None:
        """Replace the rule sets that come from the session and not from the layout."""
        self.rules = [*self.rules[: len(self.rules) - len(self._extra_rules)], *extra_rules]
        self._extra_rules = list(extra_rules)
        for rules in extra_rules:
            rules.attach(self, None)
        self._find_features()

    def rearrange(self, layout: Layout, squads: SquadControllers | None = None) -> None:
        """Change the layout between two ticks. What the edit did not touch carries on undisturbed."""
        controls, roster = self.controls, Roster(layout, self.roster.teams, squads, earlier=self.roster)
        kept = roster.kept_units
        self._returning = deque((tick, kept[unit]) for tick, unit in self._returning if unit in kept)
        self._taken_over = None if self._taken_over is None else kept.get(self._taken_over)
        self._lay_out(roster, controls)

    def free_place(self, unit: int, crowd: Records) -> Point:
        """Return a random place in a robot's spawn that is clear of walls and, if there is room, of the crowd."""
        group = self.roster.group_of[unit]
        assert isinstance(group.piece, Spawn | Squad)
        is_square = isinstance(group.piece, Spawn) and group.piece.shape == "square"
        clearance = self.layout.robot.radius
        return random_place(self.rng, self._walls, crowd, group.home.at, group.piece.radius, clearance, is_square)

    def pose_on_ring(self, unit: int, turns: float) -> Pose:
        group = self.roster.group_of[unit]
        assert isinstance(group.piece, Spawn)
        return ring_place(self._walls, *group.home.at, group.piece.radius, turns * math.tau, self.layout.robot.radius)

    def _start_pose(self, unit: int) -> Pose:
        group = self.roster.group_of[unit]
        if not isinstance(group.piece, Spawn | Squad):
            return *group.home.at, group.piece.heading()
        for rules in self.rules:
            if pose := rules.start_pose(self, unit):
                return pose
        if isinstance(group.piece, Spawn) and group.piece.shape == "ring":
            return self.pose_on_ring(unit, self.rng.random())
        return *self.free_place(unit, self.scene.bodies), self.rng.random() * math.tau

    def _spawn(self, unit: int) -> None:
        group, arms = self.roster.group_of[unit], self.scene.arms[unit]
        put(self.scene.bodies, unit, *self._start_pose(unit))
        arms["health"], arms["reloading"], arms["taken"], arms["dealt"] = arms["full_health"], 0, 0, 0
        if group.controller:
            group.controller.reset(unit - group.first)
        for rules in self.rules:
            rules.on_spawn(self, unit)

    def _lay_out(self, roster: Roster, earlier_controls: Floats | None = None) -> None:
        """Build the arrays, the physics and the rule sets for a new roster."""
        self.roster, self.scene = roster, roster.scene
        scene, units, layout = roster.scene, len(roster.group_of), roster.layout
        self.readings = self.sensed = np.zeros((units, len(INPUTS)))
        self.controls = np.zeros((units, len(ACTIONS)))
        if earlier_controls is not None:
            old_rows, rows = roster.kept_rows()
            self.controls[rows] = earlier_controls[old_rows]
        earlier = {rules.name: rules for rules in self.rules}
        self.rules = [*layout.rule_sets(), *self._extra_rules]
        self._find_features()
        for rules in self.rules:
            rules.attach(self, earlier.get(rules.name))
        self._connect_controllers()
        self._senses = [
            (sense.read, (users[0].first, users[-1].rows.stop), sense.first_column)
            for name, sense in SENSES.items()
            if (users := self.groups_sensing(name))
        ]
        gun, capsules = layout.robot.gun, layout.capsules()
        self._uniforms, self._guns_can_miss = np.zeros(units), min(gun.chance_near, gun.chance_far) < 1
        self._blows_land = bool((scene.arms["touch_damage"] + scene.arms["ram_damage"]).any())
        self._walls = scene.barriers[: len(capsules)]
        self._roamers = [roamer for roamer in (*(group.home for group in roster.groups), *roster.flags) if roamer.moves]
        carried = [*zip(scene.flags, roster.flags, strict=False)]
        carried += [(scene.bodies[group.rows], group.home) for group in roster.enemies]
        self._carried = [(state, roamer) for state, roamer in carried if roamer.moves]
        if "enemies" not in self.features:  # guns are skipped then, and would never clear the last tick's damage
            scene.arms["taken"] = scene.arms["dealt"] = 0
        # Enemies are placed first, so that no robot is set down where one is about to stand.
        for unit in sorted(set(range(units)) - set(roster.kept_units.values()), reverse=True):
            self._spawn(unit)
        self._physics = Physics(scene, capsules, roster.copy_of, layout.size)
        for unit in np.flatnonzero(~scene.bodies["alive"]).tolist():
            self._physics.set_solid(unit, False)
        for rules in self.rules:
            rules.measure(self)
        # No time has passed for a rule set that carries on, so only a new one works on the readings.
        self._sense([rules for rules in self.rules if rules.name not in earlier])

    def groups_sensing(self, sense: str) -> list[Group]:
        groups = self.roster.groups if SENSES[sense].needs in self.features else []
        return [group for group in groups if group.controller and sense in group.controller.senses]

    def _find_features(self) -> None:
        has_red_team = len(self.roster.teams) > 1
        self.features = {*self.layout.features, *(rules.name for rules in self.rules), *["enemies"] * has_red_team}

    def _connect_controllers(self) -> None:
        roster, keyboard = self.roster, self._keyboard
        groups = [(group.controller, group.rows) for group in roster.groups if group.controller]
        blue, *self._other_controllers = [(own, self.readings[rows], self.controls[rows]) for own, rows in groups]
        self._blue_team, self.blue_readings, self.blue_controls = blue
        keyboard.rows = [unit for group in roster.enemies if isinstance(group.piece, Player) for unit in group.units]
        keyboard.rows += [] if self._taken_over is None else [self._taken_over]
        # The keyboard comes last, because it overrides any other controller.
        scattered: list[Controller] = [*roster.scripts, *[keyboard] * bool(keyboard.rows)]
        self._other_controllers += [(controller, self.readings, self.controls) for controller in scattered]
