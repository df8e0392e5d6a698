from dataclasses import replace

import numpy as np
import pytest

from neat import NetworkBank, Population, Settings

SIZE, MATURITY = 150, 10
EXPLORING = Settings(target_species=10, add_link_chance=0.2)


def evolve(inputs, error_of, seed, settings, births=30_000):
    """The first genome whose answers are all nearer right than wrong by a margin, or None."""
    population = Population.random(inputs, ["out"], SIZE, np.random.default_rng(seed), settings)
    bank = NetworkBank(inputs, ["out"], 1)

    def errors(genome):
        bank.load(0, genome)
        return np.abs(error_of(bank))

    fitness = np.array([-(errors(member.genome) ** 2).sum() for member in population.members])
    while population.next_id < births:
        for _ in range(population.tick(MATURITY)):
            slot = population.replace_worst(fitness, population.ages >= MATURITY)
            if slot is not None:
                genome = population.members[slot].genome
                if (found := errors(genome)).max() < 0.5:
                    return genome
                fitness[slot] = -(found**2).sum()
    return None


def answer(bank, *inputs):
    out = np.zeros((1, 1))
    bank.step(np.array([inputs], float), out)
    return out[0, 0]


def xor_errors(bank):
    errors = []
    for a, b in ((0, 0), (0, 1), (1, 0), (1, 1)):
        bank.reset(0)
        errors.append(answer(bank, a, b) - (1 if a != b else -1))
    return np.array(errors)


def recall_errors(bank):
    """A cue is shown for one tick, and must be given back after each of three to six blank ones."""
    errors = []
    for cue in (-1, 1):
        bank.reset(0)
        answer(bank, cue)
        errors += [answer(bank, 0) - cue for _ in range(6)][2:]
    return np.array(errors)


@pytest.mark.parametrize("seed", range(3))
def test_xor_is_solved_by_growing_a_hidden_node(seed):
    solution = evolve(["a", "b"], xor_errors, seed, EXPLORING)
    assert solution is not None
    assert solution.topology.hidden


def test_xor_is_out_of_reach_without_new_structure():
    assert evolve(["a", "b"], xor_errors, 0, replace(EXPLORING, add_node_chance=0), births=3000) is None


@pytest.mark.parametrize("seed", range(3))
def test_a_memory_task_is_solved_by_growing_a_loop(seed):
    solution = evolve(["cue"], recall_errors, seed, EXPLORING)
    assert solution is not None
    assert any(link.delayed and enabled for link, _, enabled in solution.genes())
