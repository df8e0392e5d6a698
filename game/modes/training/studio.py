"""One trainee, alone on a task, under somebody's control. Each life that it lives becomes a take."""

import numpy as np

from game.modes.training.drill import rivals_for
from game.modes.training.rota import Rota
from game.sim.level import Level
from game.sim.recording import Driver, Take
from game.sim.senses import CLASSIC_SENSES, INPUTS, SENSES, inputs_of
from game.sim.state import TICKS_PER_SECOND, Floats
from game.sim.team import Lineup
from neat import Genome

_SHORTEST_TAKE = TICKS_PER_SECOND


class Studio:
    def __init__(self, task: Level, team_senses: tuple[str, ...], seed: int, driver: Driver = "player") -> None:
        # Every sense is kept, so that the recording can teach other teams too.
        senses = [name for name in SENSES if name in team_senses or name not in CLASSIC_SENSES]
        self._rota = Rota(task, Lineup([Genome.from_genes([])], senses), np.random.default_rng(seed), rivals_for(task))
        self.drill, self._driver = self._rota.drills[0], driver
        self._senses = tuple(name for name in senses if self.drill.world.has(SENSES[name].needs))
        self._columns = [INPUTS.index(name) for name in inputs_of(self._senses)]
        self._rows: list[tuple[Floats, tuple[float, ...], tuple[float, ...]]] = []

    @property
    def ticks(self) -> int:
        """Of the take that is being made."""
        return len(self._rows)

    def tick(self, drive: float, turn: float, fire: float) -> Take | None:
        """Time stands still until a life's first touch of the controls. Returns a take when a life ends."""
        if not self._rows and not (drive or turn or fire):
            return None
        world, body = self.drill.world, self.drill.world.scene.bodies[0]
        actions, pose = (drive, turn, 1.0 if fire > 0 else -1.0), (body["x"], body["y"], body["heading"])
        world.steer(*actions, unit=0)
        ended = self._rota.tick()
        self._rows.append((world.readings[0, self._columns], actions, pose))
        return self.cut() if ended or not body["alive"] else None

    def cut(self) -> Take | None:
        """End the take, and go back to the start."""
        rows, self._rows, task = self._rows, [], self.drill.level
        self._rota.start_life(0)
        if len(rows) < _SHORTEST_TAKE:
            return None
        readings, actions, poses = (np.array(column).round(3) for column in zip(*rows, strict=True))
        return Take(self._senses, readings, actions, poses, task.name, task.track, self._driver)
