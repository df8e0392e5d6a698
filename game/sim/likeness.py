"""How much like a recording each robot moves, from 0 to 1."""

from typing import Protocol

import numpy as np

from game.sim.jit import stage
from game.sim.recording import Recording
from game.sim.senses import INPUTS, inputs_of
from game.sim.state import ACTIONS, TICK, Floats, Scene
from game.sim.track import Track
from neat import Genome, NetworkBank

_SPEED_THAT_IS_UNLIKE = 60.0


class Guide(Protocol):
    def compare(self, scene: Scene, readings: Floats, controls: Floats) -> None: ...


class SameChoices:
    """Anywhere: by how near its controls are to those that a model of the driver would choose in its place."""

    def __init__(self, model: Genome, senses: tuple[str, ...], robots: int) -> None:
        self._models = NetworkBank(inputs_of(senses), ACTIONS, robots, table=INPUTS)
        self._choices = np.zeros((robots, len(ACTIONS)))
        for robot in range(robots):
            self._models.load(robot, model)

    def compare(self, scene: Scene, readings: Floats, controls: Floats) -> None:
        self._models.step(readings[: len(self._choices)], self._choices)
        _compare_choices(scene, controls, self._choices)


class SameLine:
    """On the track of the recording: by its speed and its sideways offset at each place, against the driver's."""

    def __init__(self, recording: Recording, track: Track) -> None:
        self._line, self._half_width = racing_line([take.poses for take in recording], track), track.width / 2

    def compare(self, scene: Scene, readings: Floats, controls: Floats) -> None:
        _compare_line(scene, self._line, self._half_width)


def racing_line(paths: list[Floats], track: Track) -> Floats:
    """Mean speed and offset at each station. Stations that no path came by lie between those that one did."""
    road = track.road
    places = [path[:, 0] + 1j * path[:, 1] for path in paths]
    speeds, visits = (
        np.concatenate([np.abs(np.diff(each)) / TICK for each in places]),
        np.concatenate([each[1:] for each in places]),
    )
    stations = np.concatenate(
        [np.abs(part[:, None] - road.centre).argmin(axis=1) for part in np.array_split(visits, 20)]
    )
    offsets = ((visits - road.centre[stations]) / road.ahead[stations]).imag
    seen, which, counts = np.unique(stations, return_inverse=True, return_counts=True)
    everywhere = np.arange(len(road.centre))
    means = (np.bincount(which, values) / counts for values in (speeds, offsets))
    return np.stack([np.interp(everywhere, seen, mean, period=len(everywhere)) for mean in means], axis=1)


@stage
def _compare_choices(scene: Scene, controls: Floats, choices: Floats) -> None:
    for robot in range(len(choices)):
        difference, actions = 0.0, 3 if scene.arms[robot]["range"] > 0 and scene.sights[robot]["enemy"] >= 0 else 2
        for action in range(actions):
            difference += abs(controls[robot, action] - choices[robot, action])
        scene.sights[robot]["likeness"] = 1 - difference / (2 * actions)


@stage
def _compare_line(scene: Scene, line: Floats, half_width: float) -> None:
    for unit, sight in enumerate(scene.sights):
        speed, offset = line[sight["station"] % len(line)]
        unlike = ((sight["gain"] / TICK - speed) / _SPEED_THAT_IS_UNLIKE) ** 2 + (
            (sight["offset"] - offset) / half_width
        ) ** 2
        sight["likeness"] = (sight["gain"] > 0) / (1 + 4 * unlike) if scene.bodies[unit]["alive"] else 0.0
