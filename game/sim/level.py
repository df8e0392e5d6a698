"""A level is a layout, and what robots are rewarded for on it."""

from typing import Annotated, Any
from zlib import crc32

from pydantic import Field, field_validator

from game.sim.definition import UnknownNameError, setting
from game.sim.layout import Layout
from game.sim.objectives import OBJECTIVES
from game.sim.scoring import Goal

Slider = Annotated[float, Field(ge=-1, le=1)]


class Level(Layout):
    name: str = Field("", max_length=200)
    description: str = Field("", max_length=2000)
    sliders: dict[str, Slider] = Field(default_factory=dict)
    lifetime: float = setting(10.0, 1, 120, "Seconds that a robot has to show what it can do before it starts again.")
    goal: Goal | None = None
    time_limit: float = setting(120.0, 1, 600, "Seconds after which a battle ends.")
    stalemate: float = setting(30.0, 1, 600, "Seconds without damage after which a battle ends.")
    standoff: float = setting(8.0, 1, 600, "Seconds without damage after which a ring closes in on the robots.")

    @field_validator("sliders", mode="before")
    @classmethod
    def _check_slider_names(cls, sliders: Any) -> Any:
        for name in sliders if isinstance(sliders, dict) else ():
            if name not in OBJECTIVES:
                raise UnknownNameError("slider", name, OBJECTIVES)
        return sliders

    def weights(self) -> list[float]:
        """The sliders in the order of `OBJECTIVES`."""
        return [self.sliders.get(name, 0.0) for name in OBJECTIVES]

    def fingerprint(self) -> int:
        """The same for two levels on which a robot's raw scores mean the same."""
        return crc32(self.model_dump_json(include={*Layout.model_fields, "lifetime"}, exclude_defaults=True).encode())
