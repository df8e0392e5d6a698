"""What users get wrong gives an error that names the cause, and never a quietly wrong result."""

import copy
import pickle

import numpy as np
import pytest

from neat import NetworkBank, Population, pareto
from neat.mirror import Mirror

EVERYONE = np.ones(20, bool)


def population(seed=0):
    mirror = Mirror({"left": "right"}, ["turn"])
    return Population.random(["left", "right"], ["turn"], 20, np.random.default_rng(seed), mirror=mirror)


def with_value(slot, value):
    fitness = np.arange(20.0)
    fitness[slot] = value
    return fitness


def test_a_nan_fitness_is_refused_by_its_slot():
    with pytest.raises(ValueError, match="slot 7 is NaN"):
        population().replace_worst(with_value(7, np.nan), EVERYONE)
    with pytest.raises(ValueError, match="slot 7 is NaN"):
        population().replace(3, with_value(7, np.nan), EVERYONE)
    with pytest.raises(ValueError, match=r"point 1 .* NaN"):
        pareto.standing(np.array([[1, 2], [np.nan, 0]]))


def test_a_brain_that_is_too_young_to_judge_may_have_no_fitness_yet():
    assert population().replace_worst(with_value(7, np.nan), np.arange(20) != 7) == 0


@pytest.mark.parametrize("worst", [-np.inf, -np.finfo(float).max, -1e200])
def test_an_endlessly_bad_brain_is_the_one_that_goes(worst):
    assert {population(seed).replace_worst(with_value(7, worst), EVERYONE) for seed in range(10)} == {7}


def test_an_endlessly_good_brain_is_spared():
    assert {population(seed).replace_worst(with_value(0, np.inf), EVERYONE) for seed in range(10)} <= {1, 2, 3}


def test_infinite_scores_have_a_place_on_a_front():
    standing = pareto.standing(np.array([[1, 2], [2, 1], [np.inf, 0], [-np.inf, 0], [0, 3]]))
    assert standing.argmin() == 3
    assert standing[2] == standing.max()


def test_fitness_may_be_a_list_but_needs_a_value_for_every_slot():
    assert population().replace_worst(list(range(20)), [1] * 20) == 0
    with pytest.raises(ValueError, match="each of the 20 slots"):
        population().replace_worst(np.arange(15.0), EVERYONE[:15])


@pytest.mark.parametrize(
    ("inputs", "outputs", "name"),
    [
        (["#1"], ["x"], "#1"),
        (["a"], ["prefer"], "prefer"),
        (["bias"], ["x"], "bias"),
        (["a"], ["x", "x@2"], "x@2"),
        (["a", "a"], ["x"], "a"),
        (["a"], ["a"], "a"),
    ],
)
def test_a_name_that_would_clash_with_another_node_is_refused(inputs, outputs, name):
    with pytest.raises(ValueError, match=f"^'{name}'"):
        NetworkBank(inputs, outputs, 1)
    with pytest.raises(ValueError, match=f"^'{name}'"):
        Population.random(inputs, outputs, 2, np.random.default_rng(0))


@pytest.mark.parametrize("kind", [int, bool])
def test_outputs_need_an_array_of_floats(kind):
    with pytest.raises(TypeError, match="must hold floats"):
        NetworkBank(["a"], ["x"], 1).step(np.zeros((1, 1)), np.zeros((1, 1), kind))


@pytest.mark.parametrize(
    ("inputs", "outputs", "name"), [(["left"], ["turn"], "right"), (["left", "right"], ["go"], "turn")]
)
def test_a_genome_for_other_inputs_or_outputs_is_refused_by_name(inputs, outputs, name):
    with pytest.raises(ValueError, match=f"'{name}', which is not"):
        NetworkBank(inputs, outputs, 1).load(0, population().members[0].genome)


@pytest.mark.parametrize("clone", [lambda brains: pickle.loads(pickle.dumps(brains)), copy.deepcopy])
def test_a_pickled_population_evolves_on_exactly_as_the_original_does(clone):
    def evolve(brains):
        for _ in range(100):
            brains.replace_worst(np.array([each.genome.weights.sum() for each in brains.members]), EVERYONE)
        return [(each.id, list(each.genome.genes())) for each in brains.members]

    original = population()
    evolve(original)
    assert evolve(clone(original)) == evolve(original)
