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


@pytest.mark.parametrize(("share_fitness", "odd_fitness", "removed"), [(True, -5, 0), (False, -5, 49), (True, -99, 49)])
def test_sharing_spares_a_brain_of_a_small_species_that_is_only_a_little_worse(share_fitness, odd_fitness, removed):
    brains = population(share_fitness=share_fitness)
    brains.species[:] = [1] * 49 + [2]
    assert brains.replace_worst(np.array([*range(49), odd_fitness], float), np.ones(50, bool)) == removed


def test_selection_does_not_depend_on_the_scale_of_fitness():
    def survivors(scale):
        brains = population(least_gain=None, restart_after=None)
        live(brains, 200, 30, lambda member: scale(member.genome.weights[0]))
        return [member.id for member in brains.members]

    assert (
        survivors(lambda fitness: fitness)
        == survivors(lambda fitness: 1024 * fitness - 4096)
        != survivors(lambda fitness: -fitness)
    )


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
    live(brains, 1500, 30, lambda member: -100 - np.abs(member.genome.weights).mean())
    assert min(np.abs(member.genome.weights).mean() for member in brains.members) < 1


@pytest.mark.parametrize("threshold", [0.3, 6.0])
def test_the_threshold_moves_until_there_are_about_four_species(threshold):
    brains, rng, counts = population(initial_threshold=threshold), np.random.default_rng(1), []
    for _ in range(60):
        live(brains, 50, 30, lambda member: rng.random())
        counts.append(len(set(brains.species.tolist())))
    assert 3 <= np.mean(counts[20:]) <= 5.5


def test_parents_come_mostly_from_the_fitter_species():
    from_fitter = 0
    brains = population(20, selection_pressure=3, hypermutation_share=0)
    founders = list(brains.members)
    for _ in range(300):
        brains.members, brains.species[:] = list(founders), [1] * 15 + [2] * 5
        brains.replace(0, np.array([0, 0] + [1.0] * 13 + [3.0] * 5), np.ones(20, bool))
        from_fitter += brains.members[0].parents[0] > 15
    assert from_fitter / 300 == pytest.approx(1 / (1 + 0.75**3), abs=0.07)


@pytest.mark.parametrize(("restart_after", "restarts"), [(3, True), (None, False)])
def test_a_stagnant_population_restarts_and_keeps_its_champion(restart_after, restarts):
    brains = population(restart_after=restart_after)
    live(brains, 400, 30, lambda member: member.id == 7)
    assert 7 in {member.id for member in brains.members}
    assert any(member.id > 50 and not member.parents for member in brains.members) == restarts


def test_steady_progress_is_not_stagnation():
    brains = population()
    live(brains, 600, 30, lambda member: member.id)
    assert brains.stagnation.births < 25
    assert all(member.parents for member in brains.members)


@pytest.mark.parametrize(("parsimony", "is_removed"), [(Settings.parsimony, True), (0, False)])
def test_a_bloated_brain_goes_before_a_slightly_worse_small_one(parsimony, is_removed):
    brains = population(parsimony=parsimony, share_fitness=False)
    genome = brains.members[0].genome
    for _ in range(8):
        genome = brains.mutator.add_node(genome)
    brains.insert({3: genome})
    assert (brains.replace_worst(np.arange(50.0), np.ones(50, bool)) == 3) == is_removed
