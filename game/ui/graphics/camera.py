"""Which part of the field is shown, and where."""

from game.sim.definition import Point
from game.ui.widgets import Rect

_MARGIN = 14.0
_CLOSEST = 8.0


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

    def to_screen(self, x: float, y: float) -> Point:
        rect, scale = self.rect, self.scale
        return rect.centre_x + (x - self.centre[0]) * scale, rect.centre_y - (y - self.centre[1]) * scale

    def to_world(self, x: float, y: float) -> Point:
        rect, scale = self.rect, self.scale
        return self.centre[0] + (x - rect.centre_x) / scale, self.centre[1] - (y - rect.centre_y) / scale

    def on_field(self, x: float, y: float) -> Point:
        return min(max(x, 0.0), self._size[0]), min(max(y, 0.0), self._size[1])

    def fit(self) -> None:
        self.zoom, self.centre = 1.0, (self._size[0] / 2, self._size[1] / 2)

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
