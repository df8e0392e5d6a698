import numpy as np
import pytest

from neat import Population, Settings


def population(size=50, **settings):
    return Population.random(list("abcdef"), ["x", "y"], size, np.random.default_rng(0), Settings(**settings))


def live(population, ticks, maturity, fitness_of):
    replaced = []
    for _ in range(ticks):
        for _ in range(population.tick(maturity)):
            fitness = np.array([fitness_of(member) for member in population.members], float)
            ages = population.ages
            slot = population.replace_worst(fitness, ages >= maturity)
            if slot is not None:
                replaced.append((slot, ages[slot]))
    return replaced


@pytest.mark.parametrize(("size", "maturity"), [(50, 300), (50, 60), (200, 30)])
def test_the_law_of_eligibility_keeps_half_too_young_and_spares_them(size, maturity):
    brains = population(size)
    replaced = live(brains, 5 * maturity, maturity, lambda member: member.genome.weights[0])
    assert (brains.ages < maturity).mean() == pytest.approx(0.5, abs=0.03)
    assert min(age for _, age in replaced) >= maturity


def test_the_lowest_shared_fitness_goes_so_a_small_species_is_sheltered():
    brains = population(10)
    brains.species[:] = [1] * 8 + [2] * 2
    fitness = np.array([4, 9, 8, 8, 8, 8, 8, 0, 2, 3], float)
    mature = np.arange(10) != 7
    assert brains.replace_worst(fitness - 2, mature) == 8
    brains.species[:] = [1] * 8 + [2] * 2
    assert brains.replace_worst(fitness, np.ones(10, bool)) == 7


def test_the_few_oldest_are_not_culled_when_maturity_is_raised():
    brains = population()
    live(brains, 300, 60, lambda member: -member.id)
    elders = {member.id for member, age in zip(brains.members, brains.ages, strict=True) if age >= 120}
    live(brains, 150, 200, lambda member: -member.id)
    assert len(elders & {member.id for member in brains.members}) >= len(elders) - 2 > 20


@pytest.mark.parametrize("value", [0.0, -5.0])
def test_equal_fitness_of_any_sign_spreads_births_over_the_population(value):
    brains = population()
    replaced = live(brains, 600, 30, lambda member: value)
    assert len({slot for slot, _ in replaced}) >= 45
    assert len({member.id for member in brains.members}) == 50


def test_negative_fitness_still_selects():
    brains = population()
    live(brains, 900, 30, lambda member: -100 - np.abs(member.genome.weights).mean())
    assert np.mean([np.abs(member.genome.weights).mean() for member in brains.members]) < 0.4


@pytest.mark.parametrize("threshold", [0.3, 6.0])
def test_the_threshold_moves_until_there_are_about_four_species(threshold):
    brains, rng, counts = population(initial_threshold=threshold), np.random.default_rng(1), []
    for _ in range(60):
        live(brains, 50, 30, lambda member: rng.random())
        counts.append(len(set(brains.species.tolist())))
    assert 3 <= np.mean(counts[20:]) <= 5.5


def test_parents_come_mostly_from_the_fitter_species():
    from_fitter = 0
    brains = population(20, species_draws=1)
    founders = list(brains.members)
    for _ in range(300):
        brains.members, brains.species[:] = list(founders), [1] * 15 + [2] * 5
        brains.replace(0, np.array([0, 0] + [1.0] * 13 + [3.0] * 5), np.ones(20, bool))
        from_fitter += brains.members[0].parents[0] > 15
    assert from_fitter / 300 == pytest.approx(3 / (3 + 13 / 14), abs=0.07)
