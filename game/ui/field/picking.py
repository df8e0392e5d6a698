"""Finding the piece under the pointer."""

from game.sim.definition import Point
from game.sim.enemies import Squad
from game.sim.layout import Address
from game.sim.pieces import Piece
from game.ui.field.view import FieldView


def address_at(view: FieldView, point: Point, reach: float) -> Address | None:
    """Return the topmost piece at a point, whether at home or where it has got to. Areas lie under all others."""
    hits = [
        (piece.is_area, address)
        for address, piece in view.field.layout.pieces()
        for dx, dy in {(0.0, 0.0), displacement(view, address, piece)}
        if piece.distance_to((point[0] - dx, point[1] - dy)) <= reach
    ]
    return min(reversed(hits), key=lambda hit: hit[0])[1] if hits else None


def displacement(view: FieldView, address: Address, piece: Piece) -> Point:
    """Return how far a piece has roamed, driven or been pushed from where the level puts it."""
    field, index = view.field, address.position or 0
    match address.group:
        case "spawn":
            x, y = field.teams[0].at
        case "flags":
            x, y = field.scene.flags[index].tolist()
        case "enemies" | "crates" if not isinstance(piece, Squad):
            row = field.enemies[index].units[view.copy] if address.group == "enemies" else len(field.scene.arms) + index
            x, y = field.scene.bodies[row]["x"], field.scene.bodies[row]["y"]
        case _:
            return 0.0, 0.0
    home = piece.points()["at"]
    return x - home[0], y - home[1]
