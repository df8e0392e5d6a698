import numpy as np

from neat import Settings
from neat.climbing import Climber
from tests.neat.test_genomes import grown, mutator


def climbed(idle_nodes=()):
    """Toward weights of 2, through trials whose luck is far larger than any difference between children."""
    source = mutator(0, Settings(mutated_weight_share=1, weight_step=0.5))
    climber = Climber(grown(0, steps=0), source, idle_nodes)
    for generation in range(60):
        luck = source.rng.normal(0, 1000, (8, 1))
        scores = luck - [[((child.weights - 2) ** 2).sum() for child in pair] for pair in climber.children(8)]
        climber.climb(scores[:, 0] - scores[:, 1])
        if generation == 40:
            climber.settle()
    return climber.settle()


def test_a_climber_finds_the_top_through_luck_that_both_of_a_pair_share():
    assert np.abs(climbed().weights - 2).max() < 0.3


def test_links_that_have_no_effect_keep_their_weights():
    for before, after in zip(grown(0, steps=0).genes(), climbed(["a", "y"]).genes(), strict=True):
        assert np.isclose(before.weight, after.weight) == (before.link.source == "a" or before.link.target == "y")
