"""The keys of a task that say how long a battle on it lasts."""

from typing import ClassVar

from game.sim.definition import setting
from game.sim.task import BaseTask


class BattleClockKeys(BaseTask):
    not_layout: ClassVar[tuple[str, ...]] = (*BaseTask.not_layout, "time_limit", "stalemate", "standoff")

    time_limit: float = setting(120.0, 1, 600, "Seconds after which a battle ends.")
    stalemate: float = setting(30.0, 1, 600, "Seconds without damage after which a battle ends.")
    standoff: float = setting(8.0, 1, 600, "Seconds without damage after which a ring closes in on the robots.")
