"""A small map of a field, for a panel or a card."""

from functools import partial

from imgui_bundle import imgui

from game.art import palette
from game.art.artist import map_picture
from game.art.camera import Bounds, Camera, Rect
from game.sim.frame import FieldFrame
from game.ui import widgets
from game.ui.theme import px
from game.ui.widgets.pictures import paint_picture

_MOST_DOTS = 130


def draw_map(name: str, tip: str, field: FieldFrame, width: float, height: float) -> Camera:
    """Draw an empty field as large as fits. Return a camera that tells where on the map any place is."""
    size, camera = field.layout.size, Camera()
    scale = min(width / size[0], height / size[1])
    imgui.invisible_button(name, (max(round(scale * size[0]), 1), max(round(scale * size[1]), 1)))
    widgets.explain(name, tip)
    camera.frame(widgets.last_rect(), size)
    paint_picture(camera.rect, field.world_id, partial(map_picture, field, camera.bounds))
    return camera


def rect_of(camera: Camera, bounds: Bounds) -> Rect:
    (x, y), (right, bottom) = camera.to_screen(bounds.left, bounds.top), camera.to_screen(bounds.right, bounds.bottom)
    return Rect(x, y, right - x, bottom - y)


def draw_minimap(field: FieldFrame, view: Camera, colours: tuple[palette.Colour, palette.Colour], width: float) -> None:
    """Draw a map with every living robot, and the part that the camera shows."""
    whole = Bounds(0, 0, *field.layout.size)
    camera = draw_map("Minimap", "The whole field. The frame is what you see.", field, width, 0.7 * width)
    canvas, half = imgui.get_window_draw_list(), px(1.2)
    for team, colour in zip(field.teams, map(widgets.packed, colours), strict=True):
        bodies = field.scene.bodies[team.units.start : team.units.stop : 1 + len(team.units) // _MOST_DOTS]
        xs, ys = camera.to_screen(bodies["x"][bodies["alive"]], bodies["y"][bodies["alive"]])
        for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
            canvas.add_rect_filled((x - half, y - half), (x + half, y + half), colour)
    shown = rect_of(camera, view.bounds.within(whole) or whole)
    canvas.add_rect(shown[:2], (shown.right, shown.bottom), widgets.packed(palette.faded(palette.WHITE, 0.6)))
