"""Where bodies are drawn."""

import math
from typing import NamedTuple, Self

from game.sim.frame import FieldFrame
from game.sim.state import Floats, Mask


class Poses(NamedTuple):
    """The pose of every body, interpolated between the last two ticks."""

    x: Floats
    y: Floats
    heading: Floats
    copy: int
    on_show: Mask
    """Whether each body belongs to the copy of the field that is drawn."""

    def of_row(self, row: int) -> tuple[float, float, float]:
        return self.x[row], self.y[row], self.heading[row]

    @classmethod
    def of(cls, field: FieldFrame, blend: float, copy: int = 0) -> Self:
        bodies, back = field.scene.bodies, 1 - blend
        turned = (bodies["heading"] - bodies["last_heading"] + math.pi) % math.tau - math.pi
        x, y = (bodies[axis] - back * (bodies[axis] - bodies[f"last_{axis}"]) for axis in "xy")
        return cls(x, y, bodies["heading"] - back * turned, copy, field.copy_of == copy)
