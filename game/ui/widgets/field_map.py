"""A small map of a field, for a panel or a card."""

from imgui_bundle import imgui

from game.art import palette
from game.art.camera import Bounds, Camera, Rect
from game.sim.frame import FieldFrame
from game.ui import widgets
from game.ui.theme import px

_MOST_WALLS, _MOST_DOTS = 200, 130


def draw_map(name: str, tip: str, field: FieldFrame, width: float, height: float) -> Camera:
    """Draw a field's walls and flags. Return a camera that tells where on the map any place is."""
    imgui.invisible_button(name, (width, height))
    widgets.explain(name, tip)
    camera, canvas = Camera(), imgui.get_window_draw_list()
    camera.frame(widgets.last_rect(), field.layout.size)
    widgets.fill(rect_of(camera, Bounds(0, 0, *field.layout.size)), palette.faded(palette.EDGE, 0.55), px(3))
    walls, steel = field.scene.barriers[4:], widgets.packed(palette.MUTED)
    for x, y, along_x, along_y, length, radius in walls[:: 1 + len(walls) // _MOST_WALLS].tolist():
        if length > radius:
            end = camera.to_screen(x + along_x * length, y + along_y * length)
            canvas.add_line(camera.to_screen(x, y), end, steel, max(2 * radius * camera.scale, 1))
        else:
            canvas.add_circle_filled(camera.to_screen(x, y), max(radius * camera.scale, 1), steel)
    for x, y in field.scene.flags[: len(field.layout.flags)].tolist():
        canvas.add_circle(camera.to_screen(x, y), px(3), widgets.packed(palette.FLAG))
    return camera


def rect_of(camera: Camera, bounds: Bounds) -> Rect:
    (x, y), (right, bottom) = camera.to_screen(bounds.left, bounds.top), camera.to_screen(bounds.right, bounds.bottom)
    return Rect(x, y, right - x, bottom - y)


def draw_minimap(field: FieldFrame, view: Camera, colours: tuple[palette.Colour, palette.Colour], width: float) -> None:
    """Draw a map with every living robot, and the part that the camera shows."""
    whole = Bounds(0, 0, *field.layout.size)
    scale = min(width / whole.right, 0.7 * width / whole.top)
    camera = draw_map(
        "Minimap", "The whole field. The frame is what you see.", field, scale * whole.right, scale * whole.top
    )
    canvas, half = imgui.get_window_draw_list(), px(1.2)
    for team, colour in zip(field.teams, map(widgets.packed, colours), strict=True):
        bodies = field.scene.bodies[team.units.start : team.units.stop : 1 + len(team.units) // _MOST_DOTS]
        xs, ys = camera.to_screen(bodies["x"][bodies["alive"]], bodies["y"][bodies["alive"]])
        for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
            canvas.add_rect_filled((x - half, y - half), (x + half, y + half), colour)
    shown = rect_of(camera, view.bounds.within(whole) or whole)
    canvas.add_rect(shown[:2], (shown.right, shown.bottom), widgets.packed(palette.faded(palette.WHITE, 0.6)))
