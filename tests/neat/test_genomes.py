import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neat import BIAS, Genome, Link, NetworkBank, Settings
from neat.alignment import crossover, distance
from neat.arithmetic import squash
from neat.genome import Gene
from neat.mutation import Mutator
from neat.pruning import grown_links, without_link

INPUTS, OUTPUTS = ["a", "b", "c"], ["x", "y"]
RESTLESS = Settings(add_node_chance=0.25, add_link_chance=0.6, toggle_link_chance=0.3)
seeds = st.integers(0, 10_000)


def mutator(seed, settings=RESTLESS):
    return Mutator(INPUTS, OUTPUTS, settings, np.random.default_rng(seed))


def grown(seed, steps=40, settings=RESTLESS):
    source = mutator(seed, settings)
    genome = source.first_genome()
    for _ in range(steps):
        genome = source.mutate(genome)
    return genome


def reference_step(genome, inputs, before):
    """The definition of a network, by recursion and with no compiling."""
    now = {**inputs, BIAS: 1.0}

    def value(node):
        if node not in now:
            incoming = [gene for gene in genome.genes() if gene.link.target == node and gene.enabled]
            now[node] = math.tanh(
                sum(
                    w * (before.get(link.source, 0.0) if link.delayed else value(link.source))
                    for link, w, _ in incoming
                )
            )
        return now[node]

    for node in (*OUTPUTS, *genome.topology.hidden):
        value(node)
    return now


@given(seeds)
def test_the_kernel_agrees_with_the_definition_in_every_slot(seed):
    genomes, rng = [grown(seed + slot, steps=15 * slot) for slot in range(3)], np.random.default_rng(seed)
    bank, states = NetworkBank(INPUTS, OUTPUTS, 3), [{}, {}, {}]
    for slot, genome in enumerate(genomes):
        bank.load(slot, genome)
    for _ in range(4):
        inputs, outputs = rng.uniform(-1, 1, (3, 3)), np.full((3, 2), np.inf)
        bank.step(inputs, outputs)
        for slot, genome in enumerate(genomes):
            states[slot] = reference_step(genome, dict(zip(INPUTS, inputs[slot], strict=True)), states[slot])
            assert outputs[slot] == pytest.approx([states[slot][name] for name in OUTPUTS], abs=1e-9)


@given(seeds, st.integers(6, 26))
def test_nodes_that_read_many_inputs_agree_with_the_definition_too(seed, count):
    inputs, rng = [f"in{number}" for number in range(count)], np.random.default_rng(seed)
    source, bank, outputs = Mutator(inputs, OUTPUTS, RESTLESS, rng), NetworkBank(inputs, OUTPUTS, 1), np.zeros((1, 2))
    genome = source.first_genome()
    for _ in range(8):  # each is loaded over the one before
        for _ in range(6):
            genome = source.toggle_link(source.mutate(genome))
        bank.load(0, genome)
        state = {}
        for readings in rng.uniform(-0.3, 0.3, (3, 1, count)):
            bank.step(readings, outputs)
            state = reference_step(genome, dict(zip(inputs, readings[0], strict=True)), state)
            assert outputs[0] == pytest.approx([state[name] for name in OUTPUTS], abs=1e-9)


@given(st.floats(-60, 60))
def test_neurons_are_tanh_or_logistic(total):
    assert squash(total, 2.0) == pytest.approx(math.tanh(total), abs=1e-14)
    assert squash(total, 1.0) == pytest.approx(1 / (1 + math.exp(-total)), abs=1e-14)


def test_links_read_inputs_by_name_whatever_else_the_bank_has():
    bank, outputs = NetworkBank(["new", "b", "a"], ["y", "x"], 1), np.zeros((1, 2))
    bank.load(0, Genome.from_genes([Gene(Link("a", "x"), 1.0)]))
    bank.step(np.array([[0.1, 0.2, 0.3]]), outputs)
    assert outputs[0] == pytest.approx([0, math.tanh(0.3)])


def test_huge_weights_saturate_and_give_no_nan():
    bank, outputs = NetworkBank(["a"], ["x", "y"], 1), np.zeros((1, 2))
    bank.load(0, Genome.from_genes([Gene(Link("a", "x"), 1e12), Gene(Link("a", "y"), -1e12)]))
    bank.step(np.ones((1, 1)), outputs)
    assert outputs.tolist() == [[1, -1]]


@given(seeds)
def test_mutation_never_repeats_a_link_or_outgrows_the_limit(seed):
    settings = Settings(add_node_chance=0.3, add_link_chance=0.8, link_limit=40, prune_chance=0)
    links = grown(seed, steps=80, settings=settings).topology.links
    assert len(set(links)) == len(links)
    assert 34 <= len(links) <= 40


def test_the_same_split_in_separate_runs_gets_the_same_markings():
    parent = Genome.from_genes([Gene(Link("a", "x"), 0.7)])
    children = [mutator(seed).add_node(parent) for seed in range(20)]
    (node,) = {node for child in children for node in child.topology.hidden}
    assert all({Link("a", node), Link(node, "x")} < set(child.topology.links) for child in children)
    assert {child.link_count for child in children} == {5, 6}  # the old link is switched off, or stays beside the node


@given(seeds)
def test_a_child_has_the_fitter_parents_links_and_weights_from_either(seed):
    fitter, other = grown(seed), grown(seed + 1)
    child = crossover(fitter, other, Settings(), np.random.default_rng(seed))
    theirs = {link: weight for link, weight, _ in other.genes()}
    assert child.topology.links == fitter.topology.links
    for (link, weight, _), own in zip(child.genes(), fitter.weights, strict=True):
        assert weight in ((own, theirs[link], (own + theirs[link]) / 2) if link in theirs else (own,))


def test_distance_counts_unmatched_genes_and_the_mean_weight_difference():
    first = Genome.from_genes([Gene(Link("a", "x"), 1), Gene(Link("b", "x"), 1), Gene(Link("c", "x"), 5)])
    second = Genome.from_genes([Gene(Link("a", "x"), 2), Gene(Link("b", "x"), -2), Gene(Link("c", "y"), 5)])
    assert (
        distance(first, second, Settings())
        == distance(second, first, Settings())
        == pytest.approx(2 + Settings().weight_difference_cost * 2)
    )


@given(seeds)
def test_pruning_keeps_the_first_links_and_leaves_no_loose_node(seed):
    genome, first = grown(seed), set(mutator(seed).first_genome().topology.links)
    while len(links := grown_links(genome.topology)):
        genome = without_link(genome, links[seed % len(links)])
        between = [link for link in genome.topology.links if link.source != link.target]
        assert set(genome.topology.hidden) <= {link.source for link in between} & {link.target for link in between}
    assert set(genome.topology.links) == first


def test_pruning_stops_unselected_growth():
    sizes = [len(grown(0, 3000, Settings(prune_chance=chance)).weights) for chance in (Settings.prune_chance, 0)]
    assert sizes[0] < 50 < 400 < sizes[1]


@given(seeds)
def test_no_mutation_or_immigrant_changes_the_links_of_idle_inputs(seed):
    def from_a(genome):
        return {link: weight for link, weight, _ in genome.genes() if link.source == "a" and link.target in OUTPUTS}

    source = replace(mutator(seed, Settings(add_node_chance=0)), idle=frozenset("a"))
    genome = first = source.first_genome()
    for change in (source.hypermutate, source.immigrant, source.mutate, source.add_link) * 5:
        genome = change(genome) if genome.enabled.all() else source.hypermutate(genome)
    assert from_a(genome) == from_a(first)
    assert genome.weights.tolist() != first.weights.tolist()


def test_a_brain_of_small_weights_gets_small_steps():
    usual = mutator(0).first_genome()
    small = Genome(usual.topology, usual.weights / 50, usual.enabled)
    assert mutator(1).weight_steps(small) == pytest.approx(0.2 * mutator(1).weight_steps(usual))
