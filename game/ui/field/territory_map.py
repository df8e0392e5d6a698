"""Drawing a game of territory: its control points, and each platoon's badge and order."""

import math
from collections.abc import Mapping
from string import ascii_uppercase

from game.art import palette
from game.art.palette import faded
from game.play.matches.territory import PLATOONS, POINT_RADIUS, TerritoryStatus
from game.sim.definition import Point
from game.ui import widgets
from game.ui.field.view import FieldView
from game.ui.theme import px
from game.ui.widgets import Rect


def letters_of(game: TerritoryStatus) -> dict[Point, str]:
    return {point.at: letter for point, letter in zip(game.points, ascii_uppercase, strict=False)}


def badge_of(view: FieldView, game: TerritoryStatus, side: int, platoon: int) -> Point:
    """Return the place of a platoon's badge. Each has its own direction, so that badges do not cover each other."""
    (x, y), angle = game.platoons[side][platoon].centre, math.tau * (platoon + 0.25 + side / 2) / PLATOONS
    distance = 20 + px(18) / view.camera.scale
    return x - distance * math.cos(angle), y + distance * math.sin(angle)


def draw_points(view: FieldView, game: TerritoryStatus) -> None:
    """Draw the control points on the floor. Call this before the view is drawn."""
    for point, letter in zip(game.points, ascii_uppercase, strict=False):
        fill = faded(view.ink, 0.12) if point.owner is None else faded(palette.SIDES[point.owner], 0.22)
        view.floor_painter.discs(*point.at, POINT_RADIUS, fill)
        view.floor_painter.discs(*point.at, POINT_RADIUS, faded(view.ink, 0.4), ring=4)
        if point.hold:
            taken = {"ring": 4, "angle": math.pi / 2, "wedge": math.pi * abs(point.hold)}
            view.floor_painter.discs(*point.at, POINT_RADIUS, palette.SIDES[point.hold < 0], **taken)
        widgets.kept_clear.append(Rect(*view.camera.to_screen(*point.at), 0, 0).grown(POINT_RADIUS * view.camera.scale))
        view.label(point.at[0], point.at[1] + POINT_RADIUS, letter, palette.TEXT, palette.WELL)


def draw_platoons(view: FieldView, game: TerritoryStatus, chosen: Mapping[int, int]) -> None:
    """Draw the badges, and the orders of the sides in `chosen`, which has each human commander's chosen platoon."""
    for side, colour in enumerate(palette.SIDES):
        for platoon in range(PLATOONS):
            badge, is_chosen = badge_of(view, game, side, platoon), chosen.get(side) == platoon
            if is_chosen:
                view.painter.discs(*badge, px(15) / view.camera.scale, palette.WHITE)
            if side in chosen:
                order, ink = game.platoons[side][platoon].order, faded(colour, 0.8 if is_chosen else 0.3)
                view.painter.lines(*badge, *order, 0.8, ink)
                view.painter.discs(*order, 7, ink, ring=2)
            view.label(*badge, str(platoon + 1), palette.WELL, colour)
