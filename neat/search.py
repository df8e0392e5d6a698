"""The simplest way to use the package: ask for a network, and tell how well it did."""

from collections.abc import Sequence
from os import PathLike
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from neat.genome import Floats, Genome
from neat.network import NetworkBank, step_sequence
from neat.population import Population
from neat.saving import read_population, write_population
from neat.settings import Settings


class Network:
    """One genome, ready to run. Outputs are from -1 to 1."""

    def __init__(self, genome: Genome, inputs: Sequence[str], outputs: Sequence[str]) -> None:
        self.genome, self._input_count, self._output_count = genome, len(inputs), len(outputs)
        self.bank = NetworkBank(inputs, outputs, 1)
        self.bank.load(0, genome)

    def step(self, *inputs: float) -> Floats:
        """Return the outputs for the next moment of a sequence. Delayed links remember the moment before."""
        self.bank.step(np.array([inputs], np.float64), outputs := np.zeros((1, self._output_count)))
        return outputs[0]

    def run(self, rows: ArrayLike) -> Floats:
        """Return a row of outputs for each moment of a whole sequence, starting with nothing in memory."""
        inputs = np.ascontiguousarray(rows, np.float64)
        if inputs.shape[1:] != (self._input_count,):
            raise ValueError(f"expected rows of {self._input_count} inputs")
        self.bank.reset(0)
        step_sequence(inputs, outputs := np.zeros((len(inputs), self._output_count)), *self.bank.arrays)
        return outputs

    def __call__(self, *inputs: float) -> Floats:
        """Return the outputs for one case by itself, with nothing in memory."""
        self.bank.reset(0)
        return self.step(*inputs)


class Search:
    """rtNEAT for a task in which each network is tried once. Several networks may be on trial at the same time."""

    def __init__(self, population: Population, fitness: Floats | None = None) -> None:
        self.population = population
        self.fitness = np.full(len(population.members), np.nan) if fitness is None else fitness
        """Each slot's fitness, or NaN while it is not known."""
        self._untried = np.flatnonzero(np.isnan(self.fitness))[::-1].tolist()
        self._on_trial: dict[Network, int] = {}

    @classmethod
    def random(
        cls,
        inputs: Sequence[str],
        outputs: Sequence[str],
        size: int = 150,
        seed: int | None = None,
        settings: Settings = Settings(),
    ) -> Self:
        return cls(Population.random(inputs, outputs, size, np.random.default_rng(seed), settings))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a saved search. Networks that were on trial are asked for again."""
        return cls(*read_population(path))

    def save(self, path: str | PathLike[str]) -> None:
        write_population(path, self.population, self.fitness)

    def ask(self) -> Network:
        """Return the next network to try. It takes the place of the worst one that has been tried."""
        if self._untried:
            slot = self._untried.pop()
        elif (slot := self.population.replace_worst(self.fitness, ~np.isnan(self.fitness))) is None:
            raise RuntimeError(f"{len(self._on_trial)} networks are on trial; tell the fitness of some of them first")
        self.fitness[slot] = np.nan
        self._on_trial[network := self._network(slot)] = slot
        return network

    def tell(self, network: Network, fitness: float) -> None:
        """Give the fitness of a network from `ask`. Higher is better, on any scale."""
        if np.isnan(fitness):
            raise ValueError("the fitness is NaN; give -inf to a network whose trial failed")
        if network not in self._on_trial:
            raise ValueError("this network is not on trial: it did not come from ask(), or it has been told already")
        self.fitness[self._on_trial.pop(network)] = fitness

    @property
    def best_fitness(self) -> float:
        """The highest fitness so far, or -inf before the first is told."""
        return float(np.fmax.reduce(self.fitness, initial=-np.inf))

    @property
    def best(self) -> Network:
        if np.isnan(self.fitness).all():
            raise RuntimeError("no network has been tried yet")
        return self._network(int((self.fitness == self.best_fitness).argmax()))

    def _network(self, slot: int) -> Network:
        mutator = self.population.mutator
        return Network(self.population.members[slot].genome, mutator.inputs, mutator.outputs)
