"""What the editor draws over the field. Sizes are in `pixel`s, so that they stay the same at any zoom."""

from game.art import palette
from game.art.painter import Painter
from game.sim.definition import Point
from game.sim.pieces import Piece, Roaming
from game.ui.field.rule_views import RULE_VIEWS, all_handles


def draw_outline(painter: Painter, piece: Piece, colour: palette.Colour, pixel: float, displacement: Point) -> None:
    """Outline the piece where it is, and faintly its home if it has left that."""
    if any(view.draw_selected(painter, piece, colour, pixel) for view in RULE_VIEWS.values()):
        return
    x, y, to_x, to_y, radius = piece.outline()
    dx, dy = displacement
    painter.lines(x + dx, y + dy, to_x + dx, to_y + dy, radius + 3 * pixel, colour, ring=1.6 * pixel)
    if abs(dx) + abs(dy) > 2:
        painter.dashed_circle(x, y, radius + 3 * pixel, 1.4 * pixel, colour)


def draw_handles(painter: Painter, piece: Piece, pixel: float) -> None:
    if isinstance(piece, Roaming) and piece.motion != "still":
        painter.dashed_circle(*piece.at, piece.roam, 1.2 * pixel, palette.faded(palette.ACCENT, 0.5))
    x, y, to_x, to_y, _ = piece.outline()
    for handle in all_handles(piece):
        if handle.adds:
            painter.discs(*handle.at, 4.5 * pixel, palette.WHITE, ring=1.3 * pixel)
            continue
        if handle.turns:
            painter.lines((x + to_x) / 2, (y + to_y) / 2, *handle.at, 0.6 * pixel, palette.ACCENT)
        face = palette.ACCENT if handle.turns else palette.WHITE
        for size, colour in ((6.5 * pixel, palette.WELL), (5 * pixel, face)):
            painter.boxes(*handle.at, size, size, colour, corner=size if handle.turns else pixel)


def draw_cursor(painter: Painter, at: Point, pixel: float, ink: palette.Colour) -> None:
    painter.discs(*at, 9 * pixel, ink, ring=1.6 * pixel)
    painter.discs(*at, 2 * pixel, ink)
