"""A track in the window: how it is edited, its small map, and its lap times."""

import math

from imgui_bundle import imgui

from game.art import palette
from game.art.painter import Painter
from game.files.charts import Lap
from game.play.training.lap_records import LapsFrame
from game.play.training.workspace import WorkspaceFrame
from game.rules.track.piece import MAX_POINTS, Track
from game.sim.definition import Point
from game.sim.pieces import Piece
from game.ui import theme, widgets
from game.ui.field.handles import Handle
from game.ui.field.rule_view import RuleView
from game.ui.widgets import Rect

_MERGING = 22.0


class TrackView(RuleView):
    def draw_progress(self, frame: WorkspaceFrame) -> None:
        _draw_laps(frame.laps)

    def handles_of(self, piece: Piece) -> list[Handle]:
        if not isinstance(piece, Track):
            return []
        count = len(piece.corners)
        additions = [_new_corner_handle(piece, index) for index in range(count * (count < MAX_POINTS))]
        return [*(_corner_handle(piece, index) for index in range(count)), *additions]

    def draw_selected(self, painter: Painter, piece: Piece, colour: palette.Colour, pixel: float) -> bool:
        if isinstance(piece, Track):
            painter.discs(piece.road.centre[::2].real, piece.road.centre[::2].imag, 1.3 * pixel, colour)
        return isinstance(piece, Track)


def draw_track_map(track: Track, size: float, rect: Rect, colour: palette.Colour) -> None:
    """Draw a track in a panel, as a small map."""
    scale, canvas = min(rect.width, rect.height) / size, imgui.get_window_draw_list()
    places = (track.road.centre[::2] * scale).tolist()
    points = [imgui.ImVec2(rect.x + at.real, rect.bottom - at.imag) for at in places]
    for start, end in zip(points, (*points[1:], points[0]), strict=True):
        canvas.add_line(start, end, widgets.packed(colour), max(track.width * scale / 2, 1))


def _corner_handle(track: Track, index: int) -> Handle:
    before, after = track.corners[:index], track.corners[index + 1 :]
    neighbours = track.corners[index - 1], track.corners[(index + 1) % len(track.corners)]

    def drag(to: Point, snap: bool) -> Piece:
        merges = any(math.dist(to, neighbour) < _MERGING for neighbour in neighbours)
        return track.changed(corners=(*before, *after) if merges else (*before, to, *after))

    tip = "Drag to bend the road. Drop it on its neighbour to remove it."
    return Handle(track.corners[index], tip, drag, places_a_point=True)


def _new_corner_handle(track: Track, index: int) -> Handle:
    def drag(to: Point, snap: bool) -> Piece:
        return track.changed(corners=(*track.corners[: index + 1], to, *track.corners[index + 1 :]))

    return Handle(track.road.halfway_points[index], "Drag to add a point.", drag, places_a_point=True, adds=True)


def _draw_laps(laps: LapsFrame) -> None:
    best, latest = laps.records[-1] if laps.records else None, laps.latest
    tip = "From a standing start. The pale cars on the track are the ghosts of this record and earlier ones."
    widgets.fact("Best lap", f"{best.seconds:.2f} s" if best else "none yet", tip, palette.ACCENT)
    with theme.font(theme.SMALL):
        widgets.fact("Its splits", _splits(best), "The time in each third of the lap.")
        pairs = zip(latest.splits, best.splits, strict=True) if latest and best else ()
        gaps = [f"{own - record:+.2f}" for own, record in pairs]
        label = f"Latest, {latest.seconds:.2f} s" if latest else "Latest lap"
        widgets.fact(label, "   ".join(gaps), "Each split against that of the best lap.", name="Latest lap")


def _splits(lap: Lap | None) -> str:
    return "   ".join(f"{split:.2f}" for split in lap.splits) if lap else ""
