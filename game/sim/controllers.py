"""The controllers of the field: neural networks, enemy scripts, the keyboard, and an idle one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from game.sim.classes import Deployment
from game.sim.controller import Controller
from game.sim.enemies import Rows, Script
from game.sim.jit import Call, stage
from game.sim.pipeline import Step
from game.sim.senses import INPUTS, robot_interface
from game.sim.state import ACTIONS, Floats, Scene
from neat import Genome, NetworkBank
from neat.network import step_networks

_step_networks = stage(step_networks)


class Brains(Controller):
    """Neural networks. Each genome has a slot, and drives `robots_per_brain` bodies, which have separate memories."""

    def __init__(self, genomes: Sequence[Genome], senses: Sequence[str], robots_per_brain: int = 1) -> None:
        self.size, self.senses, self._robots_per_brain = len(genomes) * robots_per_brain, senses, robots_per_brain
        inputs, outputs, _ = robot_interface(senses)
        self.networks = NetworkBank(inputs, outputs, self.size, table=INPUTS)
        self._calls: WeakKeyDictionary[Call, tuple[NetworkBank, Floats, Floats]] = WeakKeyDictionary()
        for slot, genome in enumerate(genomes):
            self.load(slot, genome)

    def act(self, readings: Floats, actions: Floats) -> None:
        self.networks.step(readings, actions)

    def step_for(self, readings: Floats, actions: Floats) -> Step:
        return self.bind(self.networks, readings, actions)

    def bind(self, networks: NetworkBank, inputs: Floats, outputs: Floats) -> Call:
        """Return a call that steps some networks, and that `load` keeps up to date."""
        call = _step_networks.bind(inputs, outputs, *networks.arrays)
        self._calls[call] = networks, inputs, outputs
        return call

    def reset(self, row: int) -> None:
        self.networks.reset(row)

    def suspend(self, row: int) -> None:
        self.networks.sleep(row)

    def rows_of(self, slot: int) -> range:
        return range(slot * self._robots_per_brain, (slot + 1) * self._robots_per_brain)

    def load(self, slot: int, genome: Genome, awake: bool = True, networks: NetworkBank | None = None) -> None:
        networks = networks or self.networks
        arrays = networks.arrays
        for row in self.rows_of(slot):
            networks.load(row, genome)
            if not awake:
                networks.sleep(row)
        if networks.arrays is not arrays:  # they have grown
            for call, (own, inputs, outputs) in self._calls.items():
                call.rebind(inputs, outputs, *own.arrays)


@dataclass
class Idle(Controller):
    """Leaves its bodies standing: in a preview, in a replay, or for the keyboard to take over."""

    size: int
    senses: Sequence[str] = ()
    deployments: Sequence[Deployment] = ()


class Scripted(Controller):
    """Runs one script for all enemies of its kind. They are scattered, so it is given the whole field's rows."""

    def __init__(self, script: Script, scene: Scene, rows: Rows, orders: Floats) -> None:
        self.size, self._script, self._arguments = len(rows), script, (scene, rows, orders)

    def act(self, readings: Floats, actions: Floats) -> None:
        self._script(*self._arguments, actions)

    def step_for(self, readings: Floats, actions: Floats) -> Step:
        return self._script.bind(*self._arguments, actions)


@dataclass
class Keyboard(Controller):
    """Gives the player's last key presses to every unit that the player drives. It too is given all rows."""

    size: int = 0
    held: tuple[float, ...] = (0.0,) * len(ACTIONS)
    rows: list[int] = field(default_factory=list)

    def act(self, readings: Floats, actions: Floats) -> None:
        actions[self.rows] = self.held
