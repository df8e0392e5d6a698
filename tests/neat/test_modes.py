import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neat import BIAS, Genome, Link, Network, NetworkBank, Settings
from neat.alignment import crossover
from neat.genome import Gene
from neat.modes import Experience, add_mode, delete_modes, with_modes
from neat.mutation import Mutator
from tests.neat.test_genomes import INPUTS, OUTPUTS, grown, mutator, seeds

MUTATIONS = "previous", "random", "duplicate"


def behaviour(genome, order=0, steps=12):
    bank, rng, trace = NetworkBank(INPUTS, OUTPUTS, 1), np.random.default_rng(0), np.zeros((steps, 1, 2))
    bank.load(0, genome)
    bank.selected_modes[0] = order
    for outputs in trace:
        bank.step(rng.uniform(-1, 1, (1, 3)), outputs)
    return trace[:, 0], bank.mode_use[0]


def with_new_mode(genome, how, seed=0, model=None):
    model = model or genome.topology.modes[seed % len(genome.topology.modes)]
    return add_mode(genome, how, model, mutator(seed))


def wired(**weights):
    return Genome.from_genes(Gene(Link(*name.replace("_at_", "@").split("_to_")), w) for name, w in weights.items())


def test_the_mode_with_the_highest_preference_acts():
    genome = wired(bias_to_x=9, bias_to_x_at_3=-9, a_to_prefer=1, a_to_prefer_at_3=-1)
    bank, outputs = NetworkBank(INPUTS, OUTPUTS, 1), np.zeros((1, 2))
    bank.load(0, genome)
    for a, x, mode in ((0.5, 1, 0), (-0.5, -1, 1), (-0.1, -1, 1)):
        bank.step(np.array([[a, 0, 0]]), outputs)
        assert (round(outputs[0, 0]), bank.active_modes[0]) == (x, mode)
    assert bank.mode_use[0, :3].tolist() == [1, 2, 0]


def test_a_brain_without_preferences_is_told_its_mode():
    genome = wired(bias_to_x=9, bias_to_x_at_2=-9)
    assert [round(behaviour(genome, order)[0][0, 0]) for order in range(3)] == [1, -1, 1]


@given(seeds, st.integers(0, 2))
def test_a_duplicate_mode_leaves_behaviour_unchanged(seed, other_modes):
    parent = grown(seed)
    for index in range(other_modes):
        parent = with_new_mode(parent, "random", seed + index)
    child = with_new_mode(parent, "duplicate", seed)
    assert len(child.topology.modes) == len(parent.topology.modes) + 1
    assert behaviour(child)[0] == pytest.approx(behaviour(parent)[0], abs=1e-9)


@given(seeds)
def test_every_mode_of_an_upgraded_brain_behaves_as_the_brain_did(seed):
    brain = grown(seed)
    upgraded = with_modes(brain, 3, OUTPUTS)
    assert upgraded.topology.modes == (1, 2, 3)
    for order in range(3):
        assert behaviour(upgraded, order)[0] == pytest.approx(behaviour(brain)[0], abs=1e-9)


def test_a_previous_mode_is_fed_by_the_last_with_weights_of_one():
    child = with_new_mode(wired(a_to_x=1, b_to_y=1), "previous")
    into_new = {link: weight for link, weight, _ in child.genes() if link.target.endswith("@2")}
    assert into_new == {Link("x", "x@2"): 1, Link("y", "y@2"): 1, Link("prefer", "prefer@2"): 1}


def test_it_is_the_least_used_mode_that_is_deleted():
    parent = with_new_mode(with_new_mode(grown(1), "random"), "random")
    source = mutator(0, Settings(mode_mutation="random", add_mode_chance=0, delete_mode_chance=1))
    for use, left in (([5, 9, 7], (2, 3)), ([5, 0, 7], (1, 3))):
        assert source.mutate(parent, lambda use=use: Experience(np.array([*use, 0, 0, 0]))).topology.modes == left


def test_deleting_a_mode_that_never_acts_changes_nothing():
    genome = wired(a_to_x=1, bias_to_prefer=-1, b_to_x_at_2=1, bias_to_prefer_at_2=1)
    assert behaviour(delete_modes(genome, [1], OUTPUTS))[0] == pytest.approx(behaviour(genome)[0])


@given(seeds, st.sampled_from(MUTATIONS))
def test_modes_survive_any_run_of_mutation_and_crossover(seed, how):
    settings = Settings(mode_mutation=how, add_mode_chance=0.3, add_link_chance=0.5, add_node_chance=0.2)
    source, pair = mutator(seed, settings), [grown(seed, 0), grown(seed + 1, 0)]
    for _ in range(25):
        child = crossover(*pair, settings, source.rng)
        assert child.topology.modes == pair[0].topology.modes
        pair = [pair[1], source.mutate(child, lambda: Experience(source.rng.integers(9, size=6)))]
        links = pair[1].topology.links
        assert len(set(links)) == len(links)
        assert 1 <= len(pair[1].topology.modes) <= settings.mode_limit
    outputs, use = behaviour(pair[1])
    assert np.abs(outputs).max() <= 1
    assert use.sum() == len(outputs)


def test_a_link_from_a_mode_that_nothing_feeds_reads_zero():
    assert not behaviour(Genome.from_genes([Gene(Link("y@4", "x"), 1), Gene(Link(BIAS, "y"), 0)]))[0].any()


@pytest.mark.parametrize("how", ["previous", "random", "duplicate"])
def test_modes_are_no_way_round_the_limit_on_links(how):
    settings = Settings(mode_mutation=how, add_node_chance=0.5, add_link_chance=1, link_limit=40)
    mutator = Mutator(["a", "b"], ["x"], settings, np.random.default_rng(0))
    genome = mutator.first_genome()
    for _ in range(300):
        genome = mutator.mutate(genome)
    assert len(genome.topology.modes) > 1
    assert 39 <= len(genome.weights) < 2 * 40


@pytest.mark.parametrize("how", ["random", "duplicate"])
def test_a_new_preference_neuron_has_one_link(how):
    targets = [link.target for link in with_new_mode(grown(0), how).topology.links]
    assert (targets.count("prefer"), targets.count("prefer@2")) == (1, 1)


@pytest.mark.parametrize(("latch", "stays"), [("hit", 1), (None, 0)])
def test_a_latched_mode_stays_on_after_its_input_has_passed(latch, stays):
    source = Mutator(["hit"], ["x"], Settings(), np.random.default_rng(0))
    children = [add_mode(wired(bias_to_x=1), "random", 1, source, latch) for _ in range(30)]
    switching = []
    for child in children:
        network, modes = Network(child, ["hit"], ["x"]), []
        for hit in (0, 0, 1, 0, 0, 0):
            network.step(hit)
            modes.append(int(network.bank.active_modes[0]))
        switching += [modes[3:]] * (modes[:3] == [0, 0, 1])
    assert switching
    assert all(after == [stays] * 3 for after in switching)


@given(seeds)
def test_a_change_of_weights_leaves_all_modes_but_one_alone(seed):
    parent = with_modes(grown(seed, 0), 3, OUTPUTS)
    child = mutator(seed).perturbed(parent, np.full(len(parent.weights), 0.1))
    assert sum((behaviour(child, mode)[0] != behaviour(parent, mode)[0]).any() for mode in range(3)) == 1


def test_modes_that_hardly_act_make_way_for_a_new_one():
    parent = with_new_mode(with_new_mode(grown(1, 0), "random"), "random")
    source = mutator(0, Settings(mode_mutation="random", add_mode_chance=1))
    child = source.mutate(parent, lambda: Experience(np.array([0, 1, 999, 0, 0, 0])))
    weights, parents = ({link: weight for link, weight, _ in genome.genes()} for genome in (child, parent))
    assert child.topology.modes == (1, 2)
    assert weights[Link("a", "x")] == parents[Link("a", "x@3")]


def test_a_latch_reads_a_cue_of_its_parents():
    source = mutator(0, Settings(mode_mutation="random", add_mode_chance=1, latch_chance=1))
    children = [source.mutate(grown(0, 0), lambda: Experience(np.ones(6, int), ["b"])) for _ in range(10)]
    sources = {link.source for child in children for link in child.topology.links if link.target == "prefer@2"}
    assert sources == {"b", "prefer@2"}
