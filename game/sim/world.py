"""The world, and the one tick that every kind of session runs."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count
from typing import cast

import numpy as np

from game.sim.chassis import act, put, split_outputs, start_life
from game.sim.controller import Controller
from game.sim.controllers import Brains, Keyboard
from game.sim.definition import Point
from game.sim.enemies import Enemy, Player
from game.sim.events import Event, EventLog, report_at_unit
from game.sim.frame import FieldFrame, GroupFrame
from game.sim.jit import stage
from game.sim.layout import Layout
from game.sim.neighbours import find_neighbours
from game.sim.physics import Physics
from game.sim.pipeline import Pipeline, Step, When
from game.sim.placement import Placer, random_fill, ring_place
from game.sim.roster import Group, Roster, SquadControllers
from game.sim.rule_set import Pose, RuleSet
from game.sim.senses import INPUTS, SENSES, Requirement
from game.sim.state import ACTIONS, NOBODY, SIGNAL, Floats, Ints, Scene, to_ticks
from game.sim.weapons import fire, has_casualties, land_shells, strike

_TICKS_BEFORE_AN_ENEMY_RETURNS = to_ticks(2)
_NEVER = 2**62
_PLATOON_SPREAD = 1.8
"""The radius of a placed platoon, over that of a circle with the area of its bodies."""
_world_ids = count()


class World:
    """A field with a blue team on it, and on the red side the layout's enemies and any red team."""

    rules: list[RuleSet[World]]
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
        extra_rules: Sequence[RuleSet[World]] = (),
        allies: Controller | None = None,
    ) -> None:
        self.id, self.rng, self.events = next(_world_ids), rng, EventLog.empty()
        self._clock = np.array([0, _NEVER])
        """The number of ticks so far, and the tick at which the next destroyed enemy comes back."""
        self._scoring: Sequence[Step] = ()
        self.rules, self._extra_rules = [], list(extra_rules)
        self._keyboard = Keyboard()
        self._taken_over: int | None = None
        self._returning: deque[tuple[int, int]] = deque()
        """The tick at which each destroyed enemy comes back, and its row."""
        spawns = filter(None, (layout.spawn, layout.red_spawn))
        groups = [*map(Group.of_controller, spawns, teams, strict=False)]
        self._lay_out(Roster(layout, groups, [Group.of_controller(layout.spawn, allies)] if allies else [], squads))

    def tick(self) -> None:
        self.whole_tick.run()

    @cached_property
    def whole_tick(self) -> Pipeline:
        blue_acts = self._steps_of(self._blue_team, self.roster.teams[0].rows)
        return Pipeline([*self._steps_before_acting(), *blue_acts, *self._steps_after_acting()])

    @cached_property
    def half_ticks(self) -> tuple[Pipeline, Pipeline]:
        """The parts of a tick before and after the blue team acts, for a caller that chooses its actions."""
        return Pipeline(self._steps_before_acting()), Pipeline(self._steps_after_acting())

    def _steps_before_acting(self) -> Iterator[Step]:
        roster, scenery = self.roster, (self._placer, self.scene)
        for group in (*roster.teams, *roster.enemies):
            yield from group.home.steps(*scenery, NOBODY, group.units if isinstance(group.piece, Enemy) else range(0))
        for flag, roamer in enumerate(roster.flags):
            yield from roamer.steps(*scenery, flag, range(0))
        yield When(_is_an_enemy_due.bind(self._clock), self._bring_back_enemies)
        yield from self._sensing
        yield from self.rule_steps("after_sensing")

    def _steps_of(self, controller: Controller, rows: slice) -> Iterator[Step]:
        if SIGNAL in controller.senses:
            outputs = np.zeros((controller.size, len(ACTIONS) + 1))
            yield controller.step_for(self.readings[rows], outputs)
            yield split_outputs.bind(outputs, self.controls[rows], self.scene.arms[rows])
        else:
            yield controller.step_for(self.readings[rows], self.controls[rows])

    def _steps_after_acting(self) -> Iterator[Step]:
        scene, gun = self.scene, self.layout.robot.gun
        for controller, rows in self._other_controllers:
            yield from self._steps_of(controller, rows)
        yield act.bind(scene.bodies, self.controls)
        yield from self.rule_steps("before_physics")
        yield self._physics.step
        if "enemies" in self.features:
            uniforms = np.zeros(len(self.controls))
            if min(gun.chance_near, gun.chance_far) < 1:
                yield random_fill(self.rng, uniforms)
            yield fire.bind(scene, self.controls, uniforms, self.events, self._clock)
            if scene.arms["blast"].any():
                yield land_shells.bind(scene)
            if (scene.arms["touch_damage"] + scene.arms["ram_damage"]).any():
                yield strike.bind(scene, self.events, self._clock)
            yield When(has_casualties.bind(scene), self._remove_casualties)
        yield _count_tick.bind(self._clock)
        yield from self.rule_steps("measure", "after_tick")
        yield from self._scoring

    def rule_steps(self, *phases: str) -> list[Step]:
        return [step for rules in self.rules for phase in phases for step in getattr(rules, phase)(self)]

    def set_scoring(self, steps: Sequence[Step]) -> None:
        """Set the steps that end each tick."""
        self._scoring = steps
        self._drop_pipelines()

    def _drop_pipelines(self) -> None:
        for name in ("whole_tick", "half_ticks"):
            vars(self).pop(name, None)

    def _remove_casualties(self) -> None:
        alive = self.scene.bodies["alive"][: len(self.controls)]
        fallen = (alive & (self.scene.arms["health"] == 0)).nonzero()[0].tolist()
        for unit in fallen:
            self.announce(Event.DEATH, unit, self.scene.arms[unit]["killer"])
            self.withdraw(unit)
        for unit in (unit for unit in fallen if all(unit not in team.units for team in self.roster.teams)):
            if not any(rules.brings_back(self, unit) for rules in self.rules):
                self._returning.append((self.ticks + _TICKS_BEFORE_AN_ENEMY_RETURNS, unit))
                self._clock[1] = self._returning[0][0]

    def _bring_back_enemies(self) -> None:
        while self._returning and self._returning[0][0] <= self.ticks:
            self.respawn(self._returning.popleft()[1])
        self._clock[1] = self._returning[0][0] if self._returning else _NEVER

    @property
    def ticks(self) -> int:
        return self._clock.item(0)

    @ticks.setter
    def ticks(self, ticks: int) -> None:
        self._clock[0] = ticks

    @property
    def layout(self) -> Layout:
        return self.roster.layout

    def rules_of[R](self, kind: type[R]) -> R | None:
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
            allies=range(
                self.roster.teams[0].size, self.roster.teams[0].size + sum(g.size for g in self.roster.allies)
            ),
            features=frozenset(self.features),
            rules={rules.name: rules.snapshot() for rules in self.rules},
            networks=self._blue_team.networks.snapshot() if isinstance(self._blue_team, Brains) else None,
        )

    def announce(self, event: Event, unit: int, other: int = NOBODY) -> None:
        self._report(event, unit, other)

    def respawn(self, unit: int) -> None:
        """Start a new life for a unit, with full health and an empty memory."""
        group = self.roster.group_of[unit]
        self._start_life(unit, *self._start_pose(unit))
        if group.controller:
            group.controller.reset(unit - group.first)
        for rules in self.rules:
            rules.on_spawn(self, unit)

    def send_to_start(self, unit: int) -> None:
        """Move a living unit back to where it starts. It keeps its wounds and its memory."""
        put(self.scene.bodies, unit, *self._start_pose(unit))

    def withdraw(self, unit: int) -> None:
        """Take a unit off the field until it respawns."""
        self.scene.bodies[unit]["alive"] = False
        if (group := self.roster.group_of[unit]).controller:
            group.controller.suspend(unit - group.first)

    def steer(self, controls: tuple[float, ...], unit: int | None = None) -> None:
        """Hold keys down for every Player enemy, and for one more `unit`, whatever else drives it."""
        self._keyboard.held = controls
        if unit != self._taken_over:
            self._taken_over = unit
            self._connect_controllers()

    def set_extra_rules(self, extra_rules: Sequence[RuleSet[World]]) -> None:
        """Replace the rule sets that come from the session and not from the layout."""
        self.rules = [*self.rules[: len(self.rules) - len(self._extra_rules)], *extra_rules]
        self._extra_rules = list(extra_rules)
        for rules in extra_rules:
            rules.attach(self, None)
        self._find_features()

    def rearrange(self, layout: Layout, squads: SquadControllers | None = None) -> None:
        """Change the layout between two ticks. What the edit did not touch carries on undisturbed."""
        controls, roster = (
            self.controls,
            Roster(layout, self.roster.teams, self.roster.allies, squads, earlier=self.roster),
        )
        kept = roster.kept_units
        self._returning = deque((tick, kept[unit]) for tick, unit in self._returning if unit in kept)
        self._taken_over = None if self._taken_over is None else kept.get(self._taken_over)
        self._lay_out(roster, controls)

    def free_place(self, unit: int, crowd: range | None = None) -> Point:
        """Return a random place in a robot's spawn. If there is room, it is clear of the crowd, or of all bodies."""
        group, crowd = self.roster.group_of[unit], crowd or range(len(self.scene.bodies))
        radius, (_, at, platoon_size) = self.scene.bodies["radius"].item(unit), group.deployment_of(unit)
        if at is None:
            return self._placer.place(group.home.at, group.radius, radius, crowd, group.shape == "square")
        spread = min(_PLATOON_SPREAD * radius * math.sqrt(platoon_size), group.radius)
        is_blue = unit in self.roster.sides_of(0)[0]
        centre = self._placer.toward(group.home.at, self.layout.front_of(is_blue), at, group.radius - spread)
        return self._placer.place(centre, spread, radius, crowd)

    def pose_on_ring(self, unit: int, turns: float) -> Pose:
        group = self.roster.group_of[unit]
        return ring_place(
            self._placer.walls, *group.home.at, group.radius, turns * math.tau, self.scene.bodies["radius"].item(unit)
        )

    def _start_pose(self, unit: int) -> Pose:
        group = self.roster.group_of[unit]
        if not group.controller:
            return *group.home.at, cast(Enemy, group.piece).heading()
        for rules in self.rules:
            if pose := rules.start_pose(self, unit):
                return pose
        if group.shape == "ring":
            return self.pose_on_ring(unit, self.rng.random())
        return *self.free_place(unit), self.rng.random() * math.tau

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
        self._sensing = [find_neighbours.bind(scene)] + [
            sense.read.bind(scene, self.sensed, users[0].first, users[-1].rows.stop, sense.first_column)
            for name, sense in SENSES.items()
            if sense.read and (users := self.groups_sensing(name))
        ]
        capsules = layout.capsules()
        self._placer = Placer(self.rng, scene.barriers[: len(capsules)], scene.bodies)
        self._start_life = start_life.bind(scene, 0, 0.0, 0.0, 0.0)
        self._report = report_at_unit.bind(self.events, scene.bodies, self._clock, 0, 0, 0)
        if "enemies" not in self.features:  # guns are skipped then, and would never clear the last tick's damage
            scene.arms["taken"] = scene.arms["dealt"] = 0
        # Enemies are placed first, so that no robot is set down where one is about to stand.
        for unit in sorted(set(range(units)) - set(roster.kept_units.values()), reverse=True):
            self.respawn(unit)
        self._physics = Physics(scene, capsules, roster.copy_of, layout.size)
        # No time has passed for a rule set that carries on, so only a new one works on the readings.
        on_readings = (step for rules in self.rules if rules.name not in earlier for step in rules.after_sensing(self))
        Pipeline([*self.rule_steps("measure"), *self._sensing, *on_readings]).run()

    def groups_sensing(self, sense: str) -> list[Group]:
        groups = self.roster.groups if SENSES[sense].needs in self.features else []
        return [group for group in groups if group.controller and sense in group.controller.senses]

    def _find_features(self) -> None:
        self._drop_pipelines()
        has_red_team = len(self.roster.teams) > 1
        self.features = {*self.layout.features, *(rules.name for rules in self.rules), *["enemies"] * has_red_team}

    def _connect_controllers(self) -> None:
        self._drop_pipelines()
        roster, keyboard = self.roster, self._keyboard
        (self._blue_team, blue), *self._other_controllers = [
            (group.controller, group.rows) for group in roster.groups if group.controller
        ]
        self.blue_readings, self.blue_controls = self.readings[blue], self.controls[blue]
        keyboard.rows = [unit for group in roster.enemies if isinstance(group.piece, Player) for unit in group.units]
        keyboard.rows += [] if self._taken_over is None else [self._taken_over]
        # The keyboard comes last, because it overrides any other controller.
        scattered: list[Controller] = [*roster.scripts, *[keyboard] * bool(keyboard.rows)]
        self._other_controllers += [(controller, slice(None)) for controller in scattered]


@stage
def _count_tick(clock: Ints) -> None:
    clock[0] += 1


@stage
def _is_an_enemy_due(clock: Ints) -> bool:
    return clock[1] <= clock[0]
