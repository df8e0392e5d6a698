"""Overlays that show what robots sense and how they rank."""

import math
from collections.abc import Mapping

import numpy as np

from game.art import palette
from game.art.artist import FieldArtist
from game.art.emblems import Livery
from game.art.painter import Painter
from game.art.palette import faded
from game.art.poses import Poses
from game.art.terrains import TERRAINS
from game.files.preferences import Colouring
from game.play.training.workspace import WorkspaceFrame
from game.rules.exploration import Visits
from game.sim.frame import FieldFrame
from game.sim.geometry import RAYS
from game.sim.rule_set import Pose
from game.sim.senses import INPUTS, SENSES
from game.sim.senses.classic import CLASSIC_RAY_LENGTH, CLASSIC_SECTORS
from game.sim.senses.driving import LONG_RAY_LENGTH, LONG_RAYS
from game.sim.senses.melee import WHISKER_LENGTH, WHISKERS
from game.sim.senses.usual import MAX_RAY_READING, RADAR_SECTORS, RAY_LENGTH
from game.sim.state import NOBODY, TICKS_PER_SECOND, Floats

_OLD_AGE_IN_LIVES = 5
_LOG_SECONDS_OF_FULL_WEAR = math.log(1000)
_RADARS = (
    ("enemy_radar", RADAR_SECTORS, palette.RED, 34.0),
    ("flag_radar", RADAR_SECTORS, palette.FLAG, 26.0),
    ("classic_enemy_radar", CLASSIC_SECTORS, palette.RED, 42.0),
    ("classic_flag_radar", CLASSIC_SECTORS, palette.FLAG, 18.0),
)


def tints(frame: WorkspaceFrame, colouring: Colouring, field: FieldFrame) -> Floats:
    """Return a colour for each blue robot of a task's field."""
    if colouring == "mode" and frame.has_modes and field.networks:
        return np.array(palette.MODES)[field.networks.active_modes]
    by_slot = _tints_by_slot(frame, "species" if colouring == "mode" else colouring)
    return by_slot.repeat(field.layout.robots_per_brain, axis=0)


def _tints_by_slot(frame: WorkspaceFrame, colouring: Colouring) -> Floats:
    population = frame.population
    if colouring == "species":
        return np.array(palette.SPECIES)[frame.charts.lanes]
    if colouring == "age":
        return palette.ramp(palette.LOW_TO_HIGH, population.ages / (_OLD_AGE_IN_LIVES * population.maturity))
    if colouring == "fitness":
        fitness, mature = population.fitness, population.mature
        ranks = np.sort(fitness[mature]).searchsorted(fitness)
        colours = palette.ramp(palette.LOW_TO_HIGH, ranks / max(int(mature.sum()) - 1, 1))
        colours[~mature] = palette.UNJUDGED
        return colours
    return np.tile(Livery.of(frame.insignia).hull, (len(population.members), 1))


def draw_senses(painter: Painter, field: FieldFrame, poses: Poses, robot: int, senses: tuple[str, ...]) -> None:
    """Draw a robot's senses from the readings that its brain was given."""
    x, y, heading = pose = poses.of_row(robot)
    ink = TERRAINS[field.layout.terrain].ink
    readings = dict(zip(INPUTS, field.readings[robot].tolist(), strict=True))
    for name, sectors, colour, radius in _RADARS:
        if name in senses and SENSES[name].needs in field.features:
            for input_name, (start, end) in zip(SENSES[name].inputs, sectors.values(), strict=True):
                strength = readings[input_name]
                shade = faded(colour, 0.5 + 0.5 * strength if strength else 0.16)
                middle, half = heading + math.radians(start + end) / 2, math.radians(end - start - 5) / 2
                painter.discs(x, y, radius, shade, angle=middle, wedge=half, ring=2 + 5 * strength)
    for target, colour in (("enemy", palette.RED), ("flag", palette.FLAG)):
        if f"{target}_bearing" in senses and readings[f"{target}_nearness"]:
            bearing = heading + math.atan2(readings[f"{target}_bearing_sin"], readings[f"{target}_bearing_cos"])
            tip = x + 48 * math.cos(bearing), y + 48 * math.sin(bearing)
            painter.discs(*tip, 10, colour, angle=bearing + math.pi, wedge=0.45)
    if "wall_rays" in senses:
        _draw_rays(painter, ink, pose, RAYS, [readings[f"wall_{ray}"] / MAX_RAY_READING for ray in RAYS], RAY_LENGTH)
    if "classic_wall_rays" in senses:
        _draw_rays(painter, ink, pose, RAYS, [1 - readings[f"classic_clear_{ray}"] for ray in RAYS], CLASSIC_RAY_LENGTH)
    if "long_rays" in senses:
        _draw_rays(painter, ink, pose, LONG_RAYS, [readings[f"long_{ray}"] for ray in LONG_RAYS], LONG_RAY_LENGTH)
    if "whiskers" in senses:
        angles = heading + np.radians(list(WHISKERS.values()))
        touched = [max(readings[f"enemy_whisker_{name}"], readings[f"mate_whisker_{name}"]) for name in WHISKERS]
        ends = x + WHISKER_LENGTH * np.cos(angles), y + WHISKER_LENGTH * np.sin(angles)
        colours = palette.with_alphas(ink, 0.25 + 0.6 * np.array(touched))
        painter.lines(np.full(len(angles), x), y, *ends, 0.5, colours)
    sight = field.scene.sights[robot]
    if sight["on_target"] and sight["aim"] != NOBODY:
        painter.dashed_circle(poses.x[sight["aim"]], poses.y[sight["aim"]], 17, 2, ink)


def _draw_rays(
    painter: Painter, ink: palette.Colour, pose: Pose, rays: Mapping[str, float], readings: list[float], length: float
) -> None:
    x, y, heading = pose
    closeness, angles = np.clip(readings, 0, 1), heading + np.radians(list(rays.values()))
    to_x, to_y = x + length * (1 - closeness) * np.cos(angles), y + length * (1 - closeness) * np.sin(angles)
    colours = palette.with_alphas(ink, np.where(closeness > 0, 0.85, 0.3))
    painter.lines(np.full(len(rays), x), y, to_x, to_y, 0.5, colours)
    painter.discs(to_x[closeness > 0], to_y[closeness > 0], 2.4, ink)


def draw_visited_ground(painter: Painter, visits: Visits) -> None:
    """Shade each cell by how much of its novelty is used up. Untrodden ground stays bare."""
    rows, columns = visits.ticks.nonzero()
    wear = np.minimum(np.log1p(visits.ticks[rows, columns] / TICKS_PER_SECOND) / _LOG_SECONDS_OF_FULL_WEAR, 1)
    size, colours = visits.cell_size, palette.with_alphas(palette.GOOD, 0.05 + 0.3 * wear)
    painter.boxes((columns + 0.5) * size, (rows + 0.5) * size, 0.47 * size, 0.47 * size, colours, corner=0.1 * size)


def draw_selection(view: FieldArtist, robot: int) -> None:
    radius = view.field.scene.bodies["radius"][robot]
    view.painter.discs(view.poses.x[robot], view.poses.y[robot], radius + 6, view.ink, ring=1.5)


def draw_crown(painter: Painter, poses: Poses, robot: int, units_per_pixel: float, radius: float) -> None:
    size = max(3.0, 5.5 * units_per_pixel)
    x, y = poses.x[robot], poses.y[robot] + radius + 4 + 0.5 * size
    painter.discs(x, poses.y[robot], radius + 3.5, palette.ACCENT, ring=1.2)
    tips = x + size * np.array([-0.85, 0, 0.85])
    heights, radii = y + size * np.array([1.3, 1.7, 1.3]), size * np.array([1.4, 1.8, 1.4])
    painter.discs(
        tips, heights, radii, palette.ACCENT, angle=-math.pi / 2 + np.array([0.2, 0, -0.2]), wedge=0.33, relief=0.6
    )
    painter.boxes(x, y, size, 0.28 * size, palette.ACCENT, relief=0.6)
