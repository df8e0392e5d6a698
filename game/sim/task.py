"""What every task has besides its layout: sliders, a lifetime and a goal."""

import math
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, field_validator, model_validator

from game.sim.definition import Definition, UnknownNameError, setting
from game.sim.layout import Layout
from game.sim.objectives import OBJECTIVES, PRESETS, Objective
from game.sim.senses import DEFAULT_SENSES

Slider = Annotated[float, Field(ge=-1, le=1)]


class Goal(Definition):
    """A goal is met once `share` of the latest lives came `within` a distance of a target in sight, or drove `laps`."""

    reach: Literal["flag", "enemy"] | None = Field(None, description="What a robot has to get close to.")
    within: float = setting(50.0, 1, 4000, "How close counts as reached. No wall may be in between.")
    laps: int = setting(0, 0, 10, "How many laps a car has to drive.")
    share: float = setting(0.9, 0.01, 1, "The share of the last 50 lives that must do it.", "%")

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        if bool(self.reach) == bool(self.laps):
            raise ValueError("needs either 'reach: flag', 'reach: enemy' or a number of laps")
        return self

    @property
    def title(self) -> str:
        return f"Reach the {self.reach}" if self.reach else f"Drive {self._distance}"

    @property
    def achievement(self) -> str:
        """What a life that met the goal did, as the end of a sentence."""
        reached = f"came within {self.within:g} of the {self.reach}, in plain sight"
        return reached if self.reach else f"drove {self._distance}"

    @property
    def _distance(self) -> str:
        return f"{self.laps} laps" if self.laps > 1 else "a lap"


class BaseTask(Layout):
    """A task without the keys of any rule set. `model.level.Task` adds those."""

    not_layout: ClassVar[tuple[str, ...]] = ("name", "description", "sliders", "lifetime", "goal", "terrain")

    name: str = Field("", max_length=200)
    description: str = Field("", max_length=2000)
    sliders: dict[str, Slider] = Field(default_factory=dict)
    lifetime: float = setting(10.0, 1, 120, "Seconds that a robot has to show what it can do before it starts again.")
    goal: Goal | None = None

    @field_validator("sliders", mode="before")
    @classmethod
    def _check_slider_names(cls, sliders: Any) -> Any:
        for name in sliders if isinstance(sliders, dict) else ():
            if name not in OBJECTIVES:
                raise UnknownNameError("slider", name, OBJECTIVES)
        return sliders

    @classmethod
    def layout_keys(cls) -> list[str]:
        return [key for key in cls.model_fields if key not in cls.not_layout]

    @property
    def default_senses(self) -> tuple[str, ...]:
        return DEFAULT_SENSES

    @property
    def presets(self) -> dict[str, dict[str, float]]:
        return PRESETS

    @property
    def match_kind(self) -> Literal["battle", "race"]:
        """The kind of match that can be held on such a field."""
        return "battle"

    @property
    def first_life_seconds(self) -> float | None:
        """About how long a random brain lives, if rules end most lives early. Births then follow life length."""
        return None

    @property
    def score_variant(self) -> str:
        """Anything besides the layout and the lifetime that changes what scores mean."""
        return ""

    @property
    def pursues_goal(self) -> bool:
        """Whether a slider that leads toward the goal is pushed at least half as far as any other."""
        leading = [f"approach_{self.goal.reach}"] if self.goal and self.goal.reach else ["go_far", "go_fast"]
        strongest = max(self.sliders.get(name, 0) for name in (*leading, "explore"))
        return bool(self.goal) and strongest > 0 and 2 * strongest >= max(map(abs, self.sliders.values()))

    def default_goal(self) -> Goal:
        return Goal(reach="flag" if self.flags or not self.enemies else "enemy")

    def offers_slider(self, objective: Objective) -> bool:
        return objective.needs in ("flags", "enemies", "recording", "exploration", *self.features)

    def goal_hints(self) -> list[str] | None:
        """Return why a goal that a rule set judges cannot be met. Return None for a goal of reaching a target."""
        return None

    def lifetime_advice(self, seconds_needed: float, otherwise: str) -> str:
        if seconds_needed < (longest := self.bounds("lifetime")[1]):
            seconds = math.floor(seconds_needed * 10) / 10
            return f"Raise the lifetime: even at top speed, it takes over {seconds:g} seconds."
        return f"Even at top speed, it takes more than the longest lifetime, {longest:g} seconds. {otherwise}"

    def interrupts_lives_of(self, earlier: Self) -> bool:
        """Return whether an edit from `earlier` to this task makes the lives in progress meaningless."""
        return False

    def same_field_as(self, other: Self) -> bool:
        return self.terrain == other.terrain and self.plays_like(other)

    def plays_like(self, other: Self) -> bool:
        """Return whether two fields differ in nothing but their looks."""
        return all(getattr(self, key) == getattr(other, key) for key in self.layout_keys())

    def scores_like(self, other: Self) -> bool:
        """Return whether a life would earn the same raw scores in both tasks."""
        rules, others = (self.lifetime, self.score_variant), (other.lifetime, other.score_variant)
        return rules == others and self.plays_like(other)
