"""Which part of the field is shown, and where."""

from typing import NamedTuple

from game.sim.definition import Point
from game.sim.state import Floats

_MARGIN = 14.0
_CLOSEST = 8.0


class Rect(NamedTuple):
    """A rectangle, in pixels from the top left."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre_x(self) -> float:
        return self.x + self.width / 2

    @property
    def centre_y(self) -> float:
        return self.y + self.height / 2

    def grown(self, margin: float) -> Rect:
        return Rect(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def overlap_with(self, other: Rect) -> float:
        """Return the area that two rectangles share."""
        across = min(self.right, other.right) - max(self.x, other.x)
        return max(across, 0) * max(min(self.bottom, other.bottom) - max(self.y, other.y), 0)


class Bounds(NamedTuple):
    """A part of the field, in units from its bottom left corner."""

    left: float
    bottom: float
    right: float
    top: float

    def within(self, other: Bounds) -> Bounds | None:
        """Return the part that lies within other bounds, if there is one."""
        left, bottom = max(self.left, other.left), max(self.bottom, other.bottom)
        right, top = min(self.right, other.right), min(self.top, other.top)
        return Bounds(left, bottom, right, top) if left < right and bottom < top else None


class Camera:
    def __init__(self) -> None:
        self.rect = Rect(0, 0, 1, 1)
        self.zoom = 1.0
        """The magnification. At 1, the whole field is shown."""
        self._size: Point = (1.0, 1.0)
        self.centre: Point = (0.5, 0.5)

    def frame(self, rect: Rect, field_size: Point) -> None:
        self.rect = rect
        if field_size != self._size:
            self._size = field_size
            self.fit()

    @property
    def scale(self) -> float:
        """The number of pixels per unit."""
        (width, height), margins = self._size, 2 * _MARGIN
        return self.zoom * min(self.rect.width / (width + margins), self.rect.height / (height + margins))

    @property
    def bounds(self) -> Bounds:
        rect = self.rect
        return Bounds(*self.to_world(rect.x, rect.bottom), *self.to_world(rect.right, rect.y))

    def to_screen[T: (float, Floats)](self, x: T, y: T) -> tuple[T, T]:
        rect, scale = self.rect, self.scale
        return rect.centre_x + (x - self.centre[0]) * scale, rect.centre_y - (y - self.centre[1]) * scale

    def to_world(self, x: float, y: float) -> Point:
        rect, scale = self.rect, self.scale
        return self.centre[0] + (x - rect.centre_x) / scale, self.centre[1] - (y - rect.centre_y) / scale

    def on_field(self, x: float, y: float) -> Point:
        return min(max(x, 0.0), self._size[0]), min(max(y, 0.0), self._size[1])

    def fit(self) -> None:
        self.zoom, self.centre = 1.0, (self._size[0] / 2, self._size[1] / 2)

    def look_at(self, x: float, y: float, scale: float) -> None:
        self.zoom, self.centre = max(self.zoom * scale / self.scale, 1.0), self.on_field(x, y)

    def shift(self, dx: float, dy: float) -> None:
        self.centre = self.on_field(self.centre[0] + dx, self.centre[1] + dy)

    def zoom_by(self, factor: float, screen_point: Point) -> None:
        """Zoom so that whatever is under `screen_point` stays there."""
        x, y = self.to_world(*screen_point)
        self.zoom = min(max(self.zoom * factor, 1.0), _CLOSEST * max(*self._size, 800) / 800)
        moved_x, moved_y = self.to_world(*screen_point)
        self.shift(x - moved_x, y - moved_y)
        if self.zoom == 1:
            self.fit()
