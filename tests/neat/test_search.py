import json
from pathlib import Path

import numpy as np
import pytest

from neat import Population, Search
from neat.mirror import Mirror


def search():
    mirror = Mirror({"left": "right"}, ["turn"])
    return Search(Population.random(["left", "right"], ["turn"], 20, np.random.default_rng(0), mirror=mirror))


def go_on(search, evaluations):
    for _ in range(evaluations):
        network = search.ask()
        search.tell(network, -abs(network(1, 0.5)[0] - 0.3))
    return [(member.id, list(member.genome.genes())) for member in search.population.members]


@pytest.mark.parametrize("evaluations", [0, 7, 60, 333])
def test_a_saved_search_goes_on_exactly_as_the_original_does(tmp_path, evaluations):
    go_on(original := search(), evaluations)
    original.save(tmp_path / "search.json")
    assert go_on(Search.load(tmp_path / "search.json"), 200) == go_on(original, 200)


def test_the_sample_of_format_1_opens():
    loaded = Search.load(Path(__file__).parents[1] / "samples" / "population-1.json")
    assert -abs(loaded.best(1, 0.5)[0] - 0.3) == pytest.approx(loaded.best_fitness)


def test_several_networks_can_be_on_trial_and_none_is_replaced_before_it_is_told():
    go_on(own := search(), 20)
    networks = [own.ask() for _ in range(8)]
    assert {network.genome for network in networks} <= {member.genome for member in own.population.members}
    for fitness, network in enumerate(reversed(networks), 1):
        own.tell(network, fitness)
    assert (own.best.genome, own.best_fitness) == (networks[0].genome, 8)
    with pytest.raises(RuntimeError, match="tell the fitness of some"):
        [own.ask() for _ in range(20)]


def test_a_wrong_tell_is_refused():
    network = (own := search()).ask()
    with pytest.raises(ValueError, match="NaN"):
        own.tell(network, np.nan)
    own.tell(network, -np.inf)
    with pytest.raises(ValueError, match="told already"):
        own.tell(network, 1)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data.pop("slots"), "the key 'slots' is missing"),
        (lambda data: data.update(version=2), "does not start with"),
        (lambda data: data.update(inputs=["left"]), "reads 'right'"),
        (lambda data: data["slots"][0]["links"].append(["turn", "turn", 1, False, True]), "cycle"),
    ],
)
def test_a_damaged_file_is_refused_with_its_name_and_the_cause(tmp_path, damage, cause):
    search().save(path := tmp_path / "search.json")
    damage(data := json.loads(path.read_text()))
    path.write_text(json.dumps(data))
    with pytest.raises(ValueError, match=f"search.json cannot be read.*{cause}"):
        Search.load(path)


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_a_tiny_search_that_makes_no_progress_goes_on(size):
    own = Search.random(["a"], ["x"], size, seed=0)
    for _ in range(200):
        own.tell(own.ask(), 0)
    assert own.population.next_id == 201
