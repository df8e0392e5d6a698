"""Which piece is under the pointer."""

from game.rules.jamming import Jammer
from game.rules.track.piece import Track
from game.sim.definition import Point
from game.sim.enemies import Enemy, Squad
from game.sim.layout import Address
from game.sim.pieces import Crate, Piece, Pillar, Spawn, Wall
from game.ui.field.view import FieldView

AREAS = Spawn, Squad, Jammer, Track


def address_at(view: FieldView, point: Point, reach: float) -> Address | None:
    """The topmost piece at a point, whether at home or where it has got to. Areas lie under everything else."""
    hits = [
        (isinstance(piece, AREAS), address)
        for address, piece in view.world.layout.pieces()
        for dx, dy in {(0.0, 0.0), displacement(view, address, piece)}
        if _distance_to(piece, (point[0] - dx, point[1] - dy)) <= reach
    ]
    return min(reversed(hits), key=lambda hit: hit[0])[1] if hits else None


def displacement(view: FieldView, address: Address, piece: Piece) -> Point:
    """How far a piece has roamed, driven or been pushed from where the level puts it."""
    roster, index = view.world.roster, address.position or 0
    match address.group:
        case "spawn":
            x, y = roster.teams[0].home.at
        case "flags":
            x, y = roster.flags[index].at
        case "enemies" | "crates" if not isinstance(piece, Squad):
            row = roster.enemies[index].units[view.bout] if address.group == "enemies" else len(roster.group_of) + index
            x, y = roster.scene.bodies[row]["x"], roster.scene.bodies[row]["y"]
        case _:
            return 0.0, 0.0
    home = piece.points()["at"]
    return x - home[0], y - home[1]


def outline_of(piece: Piece) -> tuple[Point, Point, float]:
    """A capsule that covers the piece."""
    match piece:
        case Wall():
            return piece.start, piece.to, piece.thickness / 2
        case Pillar() | Spawn() | Squad() | Jammer():
            radius = max(piece.radius, 8)
        case Track():
            return piece.corners[0], piece.corners[0], 0
        case Crate():
            radius = piece.size * 0.65
        case Enemy():
            radius = 13
        case _:
            radius = 14
    return piece.points()["at"], piece.points()["at"], radius


def _distance_to(piece: Piece, point: Point) -> float:
    """0 or less on the piece."""
    if isinstance(piece, Track):
        return float(abs(piece.road.centre - complex(*point)).min() - piece.width / 2)
    start, end, radius = outline_of(piece)
    along, offset = complex(*end) - complex(*start), complex(*point) - complex(*start)
    share = min(max((offset / along).real, 0), 1) if along else 0
    return abs(offset - share * along) - radius
