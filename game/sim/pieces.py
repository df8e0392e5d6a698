"""The pieces that can be placed on a field. Enemies have a module of their own."""

from collections.abc import Mapping
from typing import ClassVar, Literal, Self

from pydantic import Field

from game.sim.definition import Definition, Point, setting

type Capsule = tuple[float, float, float, float, float]
"""A line with a thickness: the x and y of both ends, and a radius."""


class Piece(Definition):
    """Anything that the editor can place. The first line of a piece's docstring is its help text."""

    is_area: ClassVar[bool] = False
    """Whether other pieces and robots can stand on it."""
    reach: ClassVar[float] = 14
    """The radius of its outline in the editor, unless it has a `radius`."""

    @classmethod
    def title(cls) -> str:
        return cls.__name__

    @classmethod
    def summary(cls) -> str:
        return (cls.__doc__ or "").splitlines()[0]

    def points(self) -> dict[str, Point]:
        """Return every point of the field that the piece names, by attribute."""
        return {name: value for name, value in self if isinstance(value, tuple)}

    def with_points(self, points: Mapping[str, Point]) -> Self:
        return self.changed(**points)

    def outline(self) -> Capsule:
        """Return a capsule that covers the piece, for the editor to draw and to pick it by."""
        at = self.points()["at"]
        return (*at, *at, max(getattr(self, "radius", self.reach), 8))

    def distance_to(self, point: Point) -> float:
        """Return the distance from the piece's outline, which is negative inside it."""
        x, y, to_x, to_y, radius = self.outline()
        along, offset = complex(to_x - x, to_y - y), complex(point[0] - x, point[1] - y)
        share = min(max((offset / along).real, 0), 1) if along else 0
        return abs(offset - share * along) - radius


class Line(Piece):
    """A piece that is drawn from one end to the other."""

    start: Point = Field(alias="from")
    to: Point


class Wall(Line):
    """A straight wall. It stops robots and shots, and wall rays sense it."""

    thickness: float = setting(6.0, 1, 60, "How thick the wall is.")

    def outline(self) -> Capsule:
        return (*self.start, *self.to, self.thickness / 2)


class Pillar(Piece):
    """A round obstacle that works like a wall."""

    at: Point
    radius: float = setting(25.0, 0.5, 200, "From the centre of the pillar to its edge.")

    def capsule(self) -> Capsule:
        return (*self.at, *self.at, self.radius)


class Crate(Piece):
    """A box that stops shots, and that robots can push."""

    at: Point
    size: float = setting(36.0, 12, 120, "The length of a side.")
    facing: float = setting(0.0, -360, 360, "How it is turned, in degrees anticlockwise.", "°")
    mass: float = setting(4.0, 1, 100, "How heavy it is, counted in robots.")

    def outline(self) -> Capsule:
        return (*self.at, *self.at, self.size * 0.65)


class Roaming(Piece):
    """A piece that can change its place, so that robots learn a skill and not a spot."""

    at: Point
    motion: Literal["still", "drift", "jump"] = Field(
        "still", description="Whether it stays put, glides from place to place, or jumps to random places."
    )
    roam: float = setting(200.0, 10, 2000, "How far from home it may drift or jump.")
    every: float = setting(12.0, 1, 120, "Seconds from one place to the next.", " s")


class Flag(Roaming):
    """A marker that robots can sense and be rewarded for approaching. They drive through it."""


class Spawn(Roaming):
    """Where robots start each life: at a random place inside, facing a random way."""

    is_area: ClassVar[bool] = True

    radius: float = setting(60.0, 0, 400, "How far from the centre robots may start.")
    shape: Literal["circle", "square", "ring"] = Field(
        "circle", description="The shape of the area that robots start in. On a ring, they face its centre."
    )
