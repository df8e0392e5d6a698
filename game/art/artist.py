"""Drawing the frames of one world, one after another."""

import numpy as np

from game.art import palette, scenery, units
from game.art.camera import Bounds, Camera
from game.art.drawing import Drawing
from game.art.effects import Effects
from game.art.emblems import Livery
from game.art.painter import Painter
from game.art.poses import Poses
from game.art.raster import Picture
from game.art.rule_arts import rule_art
from game.art.scars import Scars, Trails
from game.art.shells import Shells
from game.art.sprite import stances_of
from game.art.terrains import TERRAINS
from game.art.weather import draw_weather
from game.sim.events import Event
from game.sim.frame import FieldFrame
from game.sim.state import TICK, Floats
from game.sim.task import Goal

_MOST_TICKS_SHOWN = 8
"""When a frame covers more ticks than this, only the latest have effects, and none has a sound."""
_SMALL_ROBOT_PIXELS, _MAP_BRIGHTNESS = 13, 62
PLAIN_LIVERIES = Livery(), Livery.of_enemy()


class FieldArtist:
    """It remembers what a frame alone cannot tell: effects, scars, trails, and how far each track has rolled."""

    def __init__(
        self, field: FieldFrame, liveries: tuple[Livery, Livery] = PLAIN_LIVERIES, wrecks_stay: bool = False
    ) -> None:
        self.painter, self.floor_painter = Painter(), Painter()
        self.liveries, self._wrecks_stay = liveries, wrecks_stay
        self.is_detailed = True
        """Whether to draw what is only for show: the ground's texture, props, weather, shadows, smoke and scars."""
        self._start_on(field)

    def _start_on(self, field: FieldFrame) -> None:
        self.field, self.poses, self.copy = field, Poses.of(field, 1), 0
        self._seen, self._odometer = field.events.seen_all, units.Odometer()
        self._forget_events()

    def _forget_events(self) -> None:
        self.effects, self._shells, self._scars, self._trails = Effects(), Shells(), Scars(), Trails()

    @property
    def ink(self) -> palette.Colour:
        """The colour for markings, which stands out from the ground."""
        return TERRAINS[self.field.layout.terrain].ink

    def take(self, field: FieldFrame, elapsed: float = 0, has_jumped: bool = False) -> set[str]:
        """Take a new frame, and return the sounds that go with it. Effects age by `elapsed` seconds."""
        before, self.field = self.field, field
        if field.world_id != before.world_id:
            self._start_on(field)
        elif len(field.copy_of) != len(self.poses.x) or len(field.scene.arms) != len(before.scene.arms):
            self.poses, self._seen = Poses.of(field, 1, self.copy), field.events.seen_all
            self._forget_events()  # an edit has given units other rows
        if has_jumped:
            self._forget_events()
        elif not elapsed:
            return set()
        if field.events.seen_all == self._seen and field.ticks == before.ticks and not self.effects.is_active:
            return set()
        fresh, self._seen = field.events.since(self._seen), field.events.seen_all
        fresh = fresh[fresh["unit"] < len(field.scene.arms)]
        if field.layout.is_copied:
            fresh = fresh[field.copy_of[fresh["unit"]] == self.copy]
        self._scars.update(field, fresh)
        has_landed = self._shells.update(field, fresh)
        if has_jumped:  # only what lasts is shown
            return set()
        if field.ticks - before.ticks > _MOST_TICKS_SHOWN:
            self.effects.update(field, fresh[fresh["kind"] != Event.BIRTH][-4:], elapsed)
            return set()
        return self.effects.update(field, fresh, elapsed) | ({"blast"} if has_landed else set())

    def paint(
        self,
        camera: Camera,
        blend: float = 1,
        goal: Goal | None = None,
        tints: Floats | None = None,
        trails: bool = True,
        flags: bool = True,
    ) -> None:
        """Paint the world. The caller may paint more on top, and `finish` then gives the drawing."""
        field, painter = self.field, self.painter
        self.poses = poses = Poses.of(field, blend, self.copy)
        paint = units.Paint.of(field, self.liveries, tints)
        scenery.draw_floor(self.floor_painter, field, poses, self.liveries)
        scenery.draw_moving_marks(painter, field, goal, poses)
        if self.is_detailed:
            self._scars.draw(painter, field.ticks)
        if trails:
            self._trails.draw(painter, field, poses, paint.hulls[: field.teams[-1].units.stop])
        self.effects.draw_below(painter)
        self._draw_wrecks(paint)
        scenery.draw_obstacles(painter, field, poses)
        self._draw_units(paint, camera.scale, blend)
        if flags:
            scenery.draw_flags(painter, field, blend)
        self.effects.draw_above(painter, paint.hulls)
        self._shells.draw(painter, field, blend, paint.hulls)
        if self.is_detailed:
            draw_weather(painter, TERRAINS[field.layout.terrain].weather, camera.bounds, (field.ticks + blend) * TICK)

    def finish(self, bounds: Bounds) -> Drawing:
        layout, floor, above = self.field.layout, self.floor_painter.take(bounds), self.painter.take(bounds)
        return Drawing(bounds, layout.size, layout.terrain, floor, above, self.is_detailed)

    def _draw_wrecks(self, paint: units.Paint) -> None:
        field, poses = self.field, self.poses
        if self._wrecks_stay:
            rows = np.flatnonzero(~field.scene.bodies["alive"][: len(field.scene.arms)])
            units.draw_wrecks(self.painter, field, rows, poses.x[rows], poses.y[rows], np.ones(len(rows)), paint)
        elif len(deaths := (wrecks := self.effects.fading_wrecks())[0]):
            units.draw_wrecks(self.painter, field, deaths["unit"], deaths["x"], deaths["y"], wrecks[1], paint)

    def _draw_units(self, paint: units.Paint, scale: float, blend: float) -> None:
        field, poses, painter, count = self.field, self.poses, self.painter, len(self.field.scene.arms)
        bodies = field.scene.bodies[:count]
        rows = np.flatnonzero(bodies["alive"] & poses.on_show[:count])
        stances = stances_of(poses.x[:count], poses.y[:count], poses.heading[:count], bodies["radius"])
        stances["travelled"], stances["recoil"] = self._odometer.read(field, poses)[:count], self.effects.recoil(count)
        stances["health"] = units.health_shares(field)
        paint = paint._replace(hulls=np.where(bodies["stunned"][:, None] > 0, 0.4 + 0.6 * paint.hulls, paint.hulls))
        is_small = not self.is_detailed or 2 * field.layout.robot.radius * scale < _SMALL_ROBOT_PIXELS
        units.draw_living(painter, field, rows, stances, paint, is_small)
        for name, state in field.rules.items():
            rule_art(name).draw_over_units(painter, field, state, poses)
        if self.is_detailed:
            units.draw_smoke(painter, field, rows, stances, blend)
        units.draw_health_bars(painter, rows, stances, paint)


def map_picture(field: FieldFrame, bounds: Bounds, width: int, height: int) -> Picture:
    """Return a small picture of a field without its units, dimmed so that marks stand out on it."""
    floor, above, poses = Painter(), Painter(), Poses.of(field, 1)
    scenery.draw_floor(floor, field, poses, PLAIN_LIVERIES)
    scenery.draw_obstacles(above, field, poses)
    drawing = Drawing(bounds, field.layout.size, field.layout.terrain, floor.take(), above.take(), is_detailed=False)
    picture = drawing.render(2 * width, 2 * height)[..., :3].reshape(height, 2, width, 2, 3).mean(axis=(1, 3))
    return (picture * _MAP_BRIGHTNESS / picture.mean()).clip(0, 255).astype(np.uint8)
