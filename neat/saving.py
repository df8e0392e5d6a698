"""A population as a JSON file. Read back, it evolves on exactly as the original would. Reading one runs no code."""

import json
from dataclasses import asdict
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from neat.genome import Floats, Gene, Genome, Link, Member
from neat.mirror import Mirror
from neat.mutation import Mutator
from neat.network import NetworkBank
from neat.population import Population
from neat.settings import Settings
from neat.species import Speciation
from neat.stagnation import Stagnation

_HEADER = {"format": "neat-population", "version": 1}


def write_population(path: str | PathLike[str], population: Population, fitness: Floats | None = None) -> None:
    """Save a population, and each slot's fitness if that is given. An older file is replaced only by a whole one."""
    mutator, speciation, stagnation = population.mutator, population.speciation, population.stagnation
    fitness = np.full(len(population.members), np.nan) if fitness is None else fitness
    slots = population.members, population.species, population.ages, fitness, stagnation.is_compared, stagnation.retired
    data = _HEADER | {
        "inputs": list(mutator.inputs),
        "outputs": list(mutator.outputs),
        "mirror": {"swapped": mutator.mirror.swapped, "negated": sorted(mutator.mirror.negated)},
        "settings": asdict(population.settings),
        "random_state": population.rng.bit_generator.state,
        "next_id": population.next_id,
        "births_owed": population.births_owed,
        "births_since_regrouping": population.births_since_regrouping,
        "stagnation": [stagnation.births, stagnation.gain],
        "threshold": speciation.threshold,
        "next_species_id": speciation.next_id,
        "representatives": {id_: _genome_data(genome) for id_, genome in speciation.representatives.items()},
        "slots": [
            _member_data(member)
            | {"species": species, "age": age, "fitness": str(own), "is_compared": is_compared, "retired": retired}
            for member, species, age, own, is_compared, retired in zip(*slots, strict=True)
        ],
    }
    unfinished = Path(f"{Path(path)}.part")
    unfinished.write_text(json.dumps(data, default=lambda value: value.tolist()), "utf-8")
    unfinished.replace(path)


def read_population(path: str | PathLike[str]) -> tuple[Population, Floats]:
    """Return a saved population and each slot's fitness, with NaN where none was saved."""
    try:
        data = json.loads(Path(path).read_bytes())
        if not isinstance(data, dict) or any(data.get(key) != value for key, value in _HEADER.items()):
            raise ValueError(f"it does not start with {json.dumps(_HEADER)}")
        return _population(data), np.array([float(slot["fitness"]) for slot in data["slots"]])
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError) as error:
        cause = f"the key {error} is missing" if isinstance(error, KeyError) else error
        raise ValueError(f"{path} cannot be read as a population: {cause}") from error


def _population(data: dict[str, Any]) -> Population:
    slots, generator = data["slots"], np.random.PCG64()
    generator.state = data["random_state"]
    settings, mirror = Settings(**data["settings"]), Mirror(**data["mirror"])
    mutator = Mutator(data["inputs"], data["outputs"], settings, np.random.Generator(generator), mirror)
    representatives = {int(id_): _genome(genome) for id_, genome in data["representatives"].items()}
    population = Population(
        mutator,
        members=map(_member, slots),
        species=[slot["species"] for slot in slots],
        speciation=Speciation(float(data["threshold"]), representatives, int(data["next_species_id"])),
        ages=[slot["age"] for slot in slots],
        next_id=int(data["next_id"]),
    )
    population.births_owed = int(data["births_owed"])
    population.births_since_regrouping = int(data["births_since_regrouping"])
    births, gain = data["stagnation"]
    is_compared, retired = (np.array([bool(slot[key]) for slot in slots]) for key in ("is_compared", "retired"))
    population.stagnation = Stagnation(is_compared, retired, int(births), float(gain))
    bank = NetworkBank(mutator.inputs, mutator.outputs, 1)
    for member in population.members:
        bank.load(0, member.genome)  # refuses unknown nodes, and loops without a delay
    return population


def _genome_data(genome: Genome) -> dict[str, Any]:
    links = [(source, target, weight, delayed, on) for (source, target, delayed), weight, on in genome.genes()]
    return {"neurons": genome.neurons, "links": links}


def _member_data(member: Member) -> dict[str, Any]:
    return {"id": member.id, "parents": member.parents, "generation": member.generation, **_genome_data(member.genome)}


def _genome(data: dict[str, Any]) -> Genome:
    genes = [Gene(Link(source, target, bool(late)), weight, on) for source, target, weight, late, on in data["links"]]
    return Genome.from_genes(genes, data["neurons"])


def _member(data: dict[str, Any]) -> Member:
    return Member(int(data["id"]), _genome(data), tuple(data["parents"]), int(data["generation"]))
