from dataclasses import replace

import pytest

from neat import Search, Settings


def evolve(inputs, errors_of, seed, settings=Settings(), power=2, evaluations=12_000):
    """The first genome whose answers are all nearer right than wrong by a margin, or None."""
    search = Search.random(inputs, ["out"], seed=seed, settings=settings)
    for _ in range(evaluations):
        errors = errors_of(network := search.ask())
        if max(errors) < 0.5:
            return network.genome
        search.tell(network, -sum(error**power for error in errors))
    return None


def xor_errors(network):
    return [abs(network(a, b)[0] - (1 if a != b else -1)) for a in (0, 1) for b in (0, 1)]


def recall_errors(network):
    """A cue is shown for one tick, and must be given back after each of three to six blank ones."""
    errors = []
    for cue in (-1, 1):
        network(cue)
        errors += [abs(network.step(0)[0] - cue) for _ in range(6)][2:]
    return errors


@pytest.mark.parametrize("power", [1, 2])
@pytest.mark.parametrize("seed", range(3))
def test_xor_is_solved_by_growing_a_hidden_node(seed, power):
    assert evolve(["a", "b"], xor_errors, seed, power=power).topology.hidden


def test_xor_is_out_of_reach_without_new_structure():
    assert evolve(["a", "b"], xor_errors, 0, replace(Settings(), add_node_chance=0), evaluations=3000) is None


@pytest.mark.parametrize("seed", range(3))
def test_a_memory_task_is_solved_by_growing_a_loop(seed):
    assert any(link.delayed and enabled for link, _, enabled in evolve(["cue"], recall_errors, seed).genes())
