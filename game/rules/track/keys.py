"""The key `track` of a task, and the defaults that it brings."""

from typing import Any, Literal, Self

import numpy as np
from pydantic import BaseModel, SerializerFunctionWrapHandler, model_serializer, model_validator

from game.rules.track.piece import Track
from game.rules.track.rules import SLOWEST_PACE, TICKS_TO_START, TrackRules
from game.sim.chassis import Chassis, Gun, Wheels
from game.sim.definition import Point, overlaid
from game.sim.layout import Address, MisplacedError
from game.sim.objectives import Objective
from game.sim.pieces import Capsule, Piece
from game.sim.rule_set import RuleSet
from game.sim.state import TICK
from game.sim.task import BaseTask, Goal

CAR = Chassis(radius=6, speed=280, reverse=0.25, turn_rate=230, solid=False, gun=Gun(range=0), wheels=Wheels())
RACING_SENSES = "long_rays", "flag_bearing", "own_speed"
RACING_PRESETS: dict[str, dict[str, float]] = {
    "Race": {"go_far": 1, "go_fast": 0.5},
    "Just get round": {"go_far": 1},
    "Drive like me": {"go_far": 1, "move_like_me": 1},
    "All at zero": {},
}
_DEFAULTS = {"sliders": RACING_PRESETS["Race"], "lifetime": 120.0}


class _TrackAlone(BaseModel):
    """Validating a track through this reports an error under the key `track`."""

    track: Track


class TrackKeys(BaseTask):
    track: Track | None = None

    @model_validator(mode="before")
    @classmethod
    def _add_track_defaults(cls, data: Any) -> Any:
        if not isinstance(data, dict) or (data := cls.checked_keys(data)).get("track") is None:
            return data
        if isinstance(data.get("spawn"), dict):
            raise ValueError("a level with a track has no spawn: cars start at the track's first point")
        track, robot = _TrackAlone(track=data["track"]).track, data.get("robot", {})
        car = overlaid(dict(CAR), robot) if isinstance(robot, dict) else robot
        return {**_DEFAULTS, **data, "track": track, "spawn": track.start(), "robot": car}

    @model_validator(mode="after")
    def _check_track(self) -> Self:
        if not self.track:
            if self.goal and self.goal.laps:
                raise ValueError("its goal is in laps, and it has no track")
            return self
        if self.flags or self.is_copied:
            raise ValueError("a level with a track cannot have flags or bouts; its checkpoints are its flags")
        centre, (width, height) = self.track.road.centre, self.size
        room = np.min([centre.real, centre.imag, width - centre.real, height - centre.imag], axis=0)
        if room.min() < 0:
            place = centre[room.argmin()]
            raise MisplacedError(self.start[0], f"the road leaves the field near ({place.real:.0f}, {place.imag:.0f})")
        return self

    @model_serializer(mode="wrap")
    def _without_track_defaults(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Serialise a task. With a track, the track's defaults are left out and the ordinary defaults are written."""
        data = serialize(self)
        if not self.track:
            return data
        usual = CAR.model_dump(mode="json")
        robot = {key: value for key, value in self.robot.model_dump(mode="json").items() if value != usual[key]}
        data |= {"sliders": self.sliders, "lifetime": self.lifetime, "robot": robot}
        implied = {**_DEFAULTS, "robot": {}}
        return {key: value for key, value in data.items() if key != "spawn" and value != implied.get(key, ...)}

    def rule_sets(self) -> list[RuleSet[Any]]:
        return [*super().rule_sets(), *([TrackRules(self.track, self.goal)] if self.track else [])]

    @property
    def start(self) -> tuple[Address, Piece]:
        return (Address("track"), self.track) if self.track else super().start

    def landmarks(self) -> list[Point]:
        return self.track.checkpoints() if self.track else super().landmarks()

    def outer_walls(self) -> list[Capsule]:
        return self.track.road.walls if self.track else super().outer_walls()

    @property
    def default_senses(self) -> tuple[str, ...]:
        return RACING_SENSES if self.track else super().default_senses

    @property
    def presets(self) -> dict[str, dict[str, float]]:
        return RACING_PRESETS if self.track else super().presets

    @property
    def match_kind(self) -> Literal["battle", "race"]:
        return "race" if self.track else super().match_kind

    @property
    def first_life_seconds(self) -> float | None:
        return 3 if self.track else super().first_life_seconds

    @property
    def score_variant(self) -> str:
        return f":{self.goal.laps}" if self.goal and self.goal.laps > 1 else super().score_variant

    def default_goal(self) -> Goal:
        return Goal(laps=1) if self.track else super().default_goal()

    def offers_slider(self, objective: Objective) -> bool:
        if not self.track:
            return super().offers_slider(objective)
        return objective.needs in ("track", "recording") or (objective.needs == "enemies" and bool(self.enemies))

    def interrupts_lives_of(self, earlier: Self) -> bool:
        return self.track != earlier.track or super().interrupts_lives_of(earlier)

    def goal_hints(self) -> list[str] | None:
        if not self.track or not self.goal or self.goal.reach == "enemy":
            return super().goal_hints()
        road, laps = self.track.road, self.goal.laps
        saved_by_cutting_corners = float(np.abs(road.curvature).sum()) * road.spacing * road.width / 2
        distance = max(laps * (road.length - saved_by_cutting_corners) - self.spawn.radius, 0)
        seconds = distance / max(self.robot.speed, 1e-9)
        if seconds > TICKS_TO_START * TICK + laps * road.length / SLOWEST_PACE:
            return [f"The goal cannot be met: a life ends if its car averages under {SLOWEST_PACE:g}. Raise the speed."]
        if seconds <= self.lifetime:
            return []
        text, otherwise = (f"{laps} laps", "Ask for fewer laps.") if laps > 1 else ("a lap", "Shorten the track.")
        return [f"Cars cannot drive {text} within one life. {self.lifetime_advice(seconds, otherwise)}"]
