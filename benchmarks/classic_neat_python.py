"""neat-python on a classic task, with the settings of its XOR example. Prints the evaluations that it took, or inf.

Run it, with a task and a seed, where neat-python and numba are installed. The game need not be.
"""

import configparser
import random
import sys
import tempfile
from pathlib import Path
from typing import Any

from classic_tasks import TASKS  # type: ignore[import-not-found]

import neat

library: Any = neat
task, evaluations = TASKS[sys.argv[1]], 0
_VALUE = {"init_mean": 0, "init_stdev": 1, "max_value": 30, "min_value": -30, "mutate_power": 0.5, "replace_rate": 0.1}
_FIXED = _VALUE | {"init_mean": 1, "init_stdev": 0, "mutate_power": 0, "mutate_rate": 0, "replace_rate": 0}
is_recurrent = task.inputs == 3
genes = {"bias": _VALUE | {"mutate_rate": 0.7}, "weight": _VALUE | {"mutate_rate": 0.8}, "response": _FIXED}
settings = configparser.ConfigParser()
settings.read_dict(
    {
        "NEAT": {"fitness_criterion": "max", "fitness_threshold": 1e9, "pop_size": 150, "reset_on_extinction": True}
        | {"no_fitness_termination": False},
        "DefaultGenome": {
            **{f"{gene}_{key}": value for gene, values in genes.items() for key, value in values.items()},
            **{f"{gene}_init_type": "gaussian" for gene in genes},
            **{f"activation_{key}": "sigmoid" for key in ("default", "options")},
            **{f"aggregation_{key}": "sum" for key in ("default", "options")},
            **{f"{kind}_mutate_rate": 0 for kind in ("activation", "aggregation")},
            **{f"conn_{change}_prob": 0.5 for change in ("add", "delete")},
            **{f"node_{change}_prob": 0.2 for change in ("add", "delete")},
            **{f"enabled_rate_to_{value}_add": 0 for value in ("true", "false")},
            "compatibility_disjoint_coefficient": 1,
            "compatibility_weight_coefficient": 0.5,
            "enabled_default": True,
            "enabled_mutate_rate": 0.01,
            "feed_forward": not is_recurrent,
            "initial_connection": "full_direct",
            "num_hidden": 0,
            "num_inputs": task.inputs,
            "num_outputs": 1,
            "single_structural_mutation": False,
            "structural_mutation_surer": "default",
        },
        "DefaultSpeciesSet": {"compatibility_threshold": 3},
        "DefaultStagnation": {"species_fitness_func": "max", "max_stagnation": 20, "species_elitism": 2},
        "DefaultReproduction": {"elitism": 2, "survival_threshold": 0.2, "min_species_size": 2},
    }
)


def output_of(network: Any, inputs: Any) -> float:
    return 2 * network.activate(inputs.tolist())[0] - 1


def evaluate(genomes: Any, config: Any) -> None:
    global evaluations
    for _, genome in genomes:
        network = (library.nn.RecurrentNetwork if is_recurrent else library.nn.FeedForwardNetwork).create(
            genome, config
        )
        genome.fitness, is_solved = task.score(output_of, lambda _: None, network, task.variant)
        evaluations += 1
        if is_solved or evaluations == task.most_evaluations:
            print(evaluations if is_solved else "inf")
            sys.exit()


with tempfile.TemporaryDirectory() as folder:
    with Path(folder, "config").open("w", encoding="utf-8") as file:
        settings.write(file)
    parts = library.DefaultGenome, library.DefaultReproduction, library.DefaultSpeciesSet, library.DefaultStagnation
    configuration = library.Config(*parts, file.name)
random.seed(int(sys.argv[2]))
library.Population(configuration).run(evaluate)
