"""A squad's badge and portraits, and the controls for choosing its colours and emblem."""

import secrets
from collections.abc import Mapping

from imgui_bundle import imgui

from game.art import palette
from game.art.camera import Rect
from game.art.emblems import Livery, badge_picture
from game.art.portraits import portrait
from game.model.insignia import COLOURS, EMBLEMS, SERIALS, Insignia
from game.ui import theme, widgets
from game.ui.theme import px
from game.ui.widgets.pictures import paint_picture


def paint_badge(rect: Rect, livery: Livery) -> None:
    paint_picture(rect, livery, lambda side, _: badge_picture(livery, side))


def badge(livery: Livery, side: float) -> None:
    """Draw a badge that is `side` design pixels wide."""
    imgui.dummy((px(side), px(side)))
    paint_badge(widgets.last_rect(), livery)


def draw_portrait(robot_class: str, livery: Livery, side: float) -> None:
    """Draw a robot, `side` design pixels wide."""
    imgui.dummy((px(side), px(side)))
    subject = robot_class, livery
    paint_picture(widgets.last_rect(), subject, lambda width, _: portrait(*subject, width))


def random_insignia() -> Insignia:
    serial = secrets.randbelow(SERIALS)
    return Insignia(serial=serial, colour=COLOURS[serial % 6], emblem=EMBLEMS[serial // 6 % len(EMBLEMS)])


def choose_insignia(insignia: Insignia) -> Insignia:
    """Draw the choices, and return the insignia as it now is."""
    imgui.push_style_var(imgui.StyleVar_.item_spacing, (px(3), px(3)))
    width, emblem = min(widgets.share_of_row(len(EMBLEMS) // 2), px(54)), insignia.emblem
    for index, name in enumerate(EMBLEMS):
        if index % (len(EMBLEMS) // 2):
            imgui.same_line()
        is_chosen = name == insignia.emblem
        if widgets.button(
            f"Emblem {name}",
            f"{name.title()}. It is painted where the squad starts.",
            label="",
            accent=is_chosen,
            width=width,
            height=px(38),
        ):
            emblem = name
        rect = widgets.last_rect()
        paint_badge(
            Rect(rect.centre_x - px(16), rect.y + px(3), px(32), px(32)), Livery.of(insignia)._replace(emblem=name)
        )
    row = 5 * width + 4 * px(3)
    colour = _choose_colour("Colour", "Hull", palette.SQUAD_COLOURS, insignia.colour, row)
    trim = _choose_colour("Trim", "Turret", palette.TRIMS, insignia.trim, row)
    imgui.pop_style_var()
    return insignia.model_copy(update={"emblem": emblem, "colour": colour, "trim": trim})


def _choose_colour(noun: str, label: str, colours: Mapping[str, palette.Colour], chosen: str, row: float) -> str:
    clicked, row = chosen, row - px(44)
    imgui.dummy((px(41), px(26)))
    with theme.font(theme.SMALL):
        widgets.write(widgets.last_rect().x, widgets.last_rect().y + px(5), label, palette.MUTED)
    for name, colour in colours.items():
        imgui.same_line()
        tip, width = (
            f"{name.title()}. Red is kept for enemies.",
            (row + px(3)) // len(colours) - px(3),
        )
        if widgets.button(f"{noun} {name}", tip, label="", accent=name == chosen, width=width, height=px(26)):
            clicked = name
        widgets.fill(widgets.last_rect().grown(-px(4)), colour, px(3))
    return clicked
