"""The world, and the one tick that every mode runs."""

import cmath
import math
from collections import deque
from collections.abc import Sequence

import numpy as np

from game.sim.chassis import act, herd, put
from game.sim.enemies import Enemy, Player, Squad
from game.sim.events import Event, EventLog, report
from game.sim.jamming import Airwaves
from game.sim.layout import Layout
from game.sim.likeness import Guide
from game.sim.physics import Physics
from game.sim.pieces import Spawn
from game.sim.placement import fair_place, ring_place
from game.sim.roster import Group, Rivals, Roster
from game.sim.senses import INPUTS, SENSES, Need
from game.sim.state import ACTIONS, NOBODY, Floats, to_ticks
from game.sim.survey import survey
from game.sim.team import Lineup
from game.sim.track import follow_road
from game.sim.weapons import fire, strike
from neat import NetworkBank

_TICKS_BEFORE_AN_ENEMY_RETURNS = to_ticks(2)
_TURNS_ASTRAY_AT_THE_START = 1 / 12


class World:
    """A field with a blue team on it, and on the red side the layout's enemies and any red team."""

    present: set[Need]
    """What there is to sense and to score."""
    airwaves: Airwaves | None
    readings: Floats
    """What brains are given. Under jamming, that is not the truth."""
    controls: Floats

    def __init__(
        self,
        layout: Layout,
        rng: np.random.Generator,
        teams: Sequence[Lineup],
        rivals: Rivals,
    ) -> None:
        self.rng = rng
        self.ticks = 0
        self.ring = math.inf
        """Robots further than this from the middle of the field are dragged toward it."""
        self.events = EventLog.empty()
        self._guide: Guide | None = None
        self._driven: tuple[int, tuple[float, float, float]] | None = None
        spawns = [spawn for spawn in (layout.spawn, layout.red_spawn) if spawn][: len(teams)]
        groups = [
            Group.of_brains(spawn, lineup.in_squads(layout.squad_size))
            for spawn, lineup in zip(spawns, teams, strict=True)
        ]
        self._returning: deque[tuple[int, int]] = deque()
        """The tick at which each destroyed enemy comes back, and its row."""
        self._adopt(Roster(layout, groups, rivals))
        self._sense()

    def tick(self) -> None:
        self._move_scenery()
        self._sense()
        self._think()
        self._act()
        self._physics.step()
        self._fire()
        self.measure()
        self.ticks += 1

    def _move_scenery(self) -> None:
        for roamer in self._roamers:
            roamer.advance(self.rng, self._walls)
        for state, roamer in self._carried:
            state["x"], state["y"] = roamer.at
        while self._returning and self._returning[0][0] <= self.ticks:
            self.respawn(self._returning.popleft()[1])

    def _sense(self, time_passes: bool = True) -> None:
        survey(self.scene)
        for read, rows, column in self._senses:
            read(self.scene, self.truth, *rows, column)
        if self.airwaves and time_passes:
            self.airwaves.carry(self.scene.bodies, self.truth, self.controls, self.readings, self.rng)

    def _think(self) -> None:
        for brains, readings, controls in self._brains:
            brains.step(readings, controls)
        for script, (rows, orders) in self.roster.scripts.items():
            script(self.scene, rows, orders, self.controls)
        if self._driven:
            self.controls[self._driven[0]] = self._driven[1]

    def _act(self) -> None:
        act(self.scene.bodies, self.controls)
        if self.ring < math.inf:
            herd(self.scene.bodies, self.layout.size[0] / 2, self.layout.size[1] / 2, self.ring)

    def _fire(self) -> None:
        if "enemies" not in self.present:
            return
        if self._guns_can_miss:
            self.rng.random(out=self._luck)
        destroyed = fire(self.scene, self.controls, self._luck, self.events, self.ticks)
        if self._blows_land:
            destroyed += strike(self.scene, self.events, self.ticks)
        if destroyed:
            alive = self.scene.bodies["alive"][: len(self.controls)]
            fallen = np.flatnonzero(alive & (self.scene.arms["health"] == 0)).tolist()
            for unit in fallen:
                self.announce(Event.DEATH, unit, self.scene.arms[unit]["killer"])
                self.withdraw(unit)
            for unit in fallen:
                if isinstance(self.roster.group_of[unit].piece, Enemy):
                    self._bring_back(unit)

    def measure(self) -> None:
        """How far round the track each car is, and how like a recording each robot moves."""
        if self._road:
            follow_road(self.scene, *self._road)
        if self._guide:
            self._guide.compare(self.scene, self.readings, self.controls)

    def _bring_back(self, enemy: int) -> None:
        """In a bout, when the last enemy falls, all go back to their starts. The robots keep their wounds."""
        if not self.layout.bouts:
            self._returning.append((self.ticks + _TICKS_BEFORE_AN_ENEMY_RETURNS, enemy))
            return
        alive = self.scene.bodies["alive"]
        robots, enemies = self.roster.sides_of(self.scene.bodies[enemy]["bout"])
        if not alive[enemies].any():
            for unit in enemies:
                self.respawn(unit)
            for unit in robots:
                if alive[unit]:
                    self._place(unit)
                    self._physics.forget_contacts(unit)

    @property
    def layout(self) -> Layout:
        return self.roster.layout

    @property
    def blue_brains(self) -> NetworkBank:
        brains = self.roster.teams[0].brains
        assert brains is not None
        return brains

    def has(self, need: Need) -> bool:
        return need in self.present

    def follow(self, guide: Guide | None) -> None:
        """Measure the blue team's likeness by this."""
        self._guide = guide
        self.present = self.present | {"recording"} if guide else self.present - {"recording"}

    def announce(self, event: Event, unit: int, other: int = NOBODY) -> None:
        body = self.scene.bodies[unit]
        x, y = body["x"], body["y"]
        report(self.events, self.ticks, int(event), unit, other, x, y, x, y)

    def respawn(self, unit: int) -> None:
        """Start a new life: whole, with an empty memory, where the unit's group starts."""
        if not self.scene.bodies[unit]["alive"]:
            self._physics.set_solid(unit, True)
        self._physics.forget_contacts(unit)
        self._set_down(unit)

    def withdraw(self, unit: int) -> None:
        """Take a unit off the field until it respawns."""
        self.scene.bodies[unit]["alive"] = False
        self._physics.set_solid(unit, False)
        group = self.roster.group_of[unit]
        for networks in group.networks:
            networks.sleep(unit - group.first)

    def steer(self, drive: float, turn: float, trigger: float, unit: int | None = None) -> None:
        """Set the controls of the enemies that are the player's, and of one more `unit`, whatever else drives it."""
        self._driven = None if unit is None else (unit, (drive, turn, trigger))
        if Player.script in self.roster.scripts:
            self.roster.scripts[Player.script][1][:] = drive, turn, trigger

    def show_only_flag(self, units: slice, flag: int) -> None:
        """Let some units sense one flag and no other, until the layout changes."""
        self.scene.sights["flags_start"][units], self.scene.sights["flags_end"][units] = flag, flag + 1

    def rearrange(self, layout: Layout, rivals: Rivals) -> None:
        """Change the layout between two ticks. What the edit did not touch carries on undisturbed."""
        airwaves, readings, controls = self.airwaves, self.readings, self.controls
        self._adopt(Roster(layout, self.roster.teams, rivals, earlier=self.roster))
        kept = self.roster.kept_units
        old_rows, rows = np.fromiter(kept, np.int64), np.fromiter(kept.values(), np.int64)
        self._returning = deque((tick, kept[unit]) for tick, unit in self._returning if unit in kept)
        self.controls[rows] = controls[old_rows]
        if self.airwaves and airwaves:
            self.airwaves.continue_from(airwaves, old_rows, rows)
            columns = self.airwaves.columns
            self.readings[np.ix_(rows, columns)] = readings[np.ix_(old_rows, columns)]
        self._sense(time_passes=not airwaves)

    def _set_down(self, unit: int) -> None:
        group, arms = self.roster.group_of[unit], self.scene.arms[unit]
        self._place(unit)
        sight = self.scene.sights[unit]
        if self.layout.track:
            sight["station"], sight["furthest"], sight["flags_start"], sight["flags_end"] = 0, 0, 1, 2
        arms["health"], arms["reloading"], arms["taken"], arms["dealt"] = arms["full_health"], 0, 0, 0
        for networks in group.networks:
            networks.forget(unit - group.first)

    def _place(self, unit: int) -> None:
        group, bodies, layout = self.roster.group_of[unit], self.scene.bodies, self.layout
        piece, home = group.piece, group.home.at
        if not isinstance(piece, Spawn | Squad):
            put(bodies, unit, *home, piece.heading())
            return
        shape = piece.shape if isinstance(piece, Spawn) else "circle"
        if shape == "ring":
            turns = unit / layout.squad_size + self.rng.random() / 36 if layout.bouts else self.rng.random()
            put(bodies, unit, *ring_place(self._walls, *home, piece.radius, turns * math.tau, layout.robot.radius))
        else:
            squad = bodies[unit - unit % layout.squad_size :][: layout.squad_size] if layout.bouts else bodies
            place = fair_place(self.rng, self._walls, squad, home, piece.radius, layout.robot.radius, shape == "square")
            turns = self.rng.random()
            if layout.track and isinstance(piece, Spawn):
                turns = cmath.phase(layout.track.road.ahead[0]) / math.tau + (turns - 0.5) * _TURNS_ASTRAY_AT_THE_START
            put(bodies, unit, *place, turns * math.tau)

    def _adopt(self, roster: Roster) -> None:
        self.roster, self.scene, self._driven = roster, roster.scene, None
        scene, units = roster.scene, len(roster.group_of)
        self.readings = self.truth = np.zeros((units, len(INPUTS)))
        track = roster.layout.track
        self._road = track and (track.stations(), track.road.spacing)
        self.controls = np.zeros((units, len(ACTIONS)))
        on_the_field: dict[Need, object] = {
            "flags": len(scene.flags),
            "enemies": units > roster.teams[0].size,
            "track": track,
        }
        self.present = {None, *(need for need, there in on_the_field.items() if there)}
        self.follow(self._guide)
        self._tune_airwaves()
        self._senses = [
            (sense.read, (users[0].first, users[-1].rows.stop), sense.first_column)
            for name, sense in SENSES.items()
            if self.has(sense.needs) and (users := [group for group in roster.groups if name in group.senses])
        ]
        gun = roster.layout.robot.gun
        self._luck, self._guns_can_miss = np.zeros(units), min(gun.chance_near, gun.chance_far) < 1
        self._blows_land = bool((scene.arms["touch_damage"] + scene.arms["ram_damage"]).any())
        self._brains = [
            (group.brains, self.readings[group.rows], self.controls[group.rows])
            for group in roster.groups
            if group.brains
        ]
        capsules = roster.layout.capsules()
        self._walls = scene.barriers[: len(capsules)]
        self._roamers = [roamer for roamer in (*(group.home for group in roster.groups), *roster.flags) if roamer.moves]
        carried = [
            *zip(scene.flags, roster.flags, strict=False),
            *((scene.bodies[group.rows], group.home) for group in roster.enemies),
        ]
        self._carried = [(state, roamer) for state, roamer in carried if roamer.moves]
        if not self.has("enemies"):  # guns are skipped then, and would never clear the last tick's damage
            scene.arms["taken"] = scene.arms["dealt"] = 0
        # Enemies first, so that no robot is set down where one is about to stand.
        for unit in sorted(set(range(units)) - set(roster.kept_units.values()), reverse=True):
            self._set_down(unit)
        self._physics = Physics(scene, capsules, roster.bouts, roster.layout.size)
        for unit in np.flatnonzero(~scene.bodies["alive"]).tolist():
            self._physics.set_solid(unit, False)
        if self._road:  # senses need the next checkpoint, and a guide needs the senses
            follow_road(scene, *self._road)

    def _tune_airwaves(self) -> None:
        layout, groups = self.layout, self.roster.groups
        self.airwaves = None
        if layout.jamming or layout.jammers:
            senses = [
                name
                for name, sense in SENSES.items()
                if self.has(sense.needs) and any(name in each.senses for each in groups)
            ]
            self.airwaves = Airwaves(layout.jamming, layout.jammers, len(self.controls), senses)
            self.truth = self.readings.copy()
            for group in groups:
                if group.predictors:
                    self.airwaves.add_predictors(group.predictors, group.rows, group.senses)
