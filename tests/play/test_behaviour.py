"""Behaviour labels, on teams whose style is known from how they were trained."""

import pytest

from game.files.library import TEAMS
from game.play.matches.army import species_of
from game.play.review.behaviour import LABELS, labels_of, species_labels
from game.sim.senses import DEFAULT_SENSES
from neat import BIAS, Genome, Link
from neat.genome import Gene
from tests.helpers import puppet, typed_brain


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("Regulars", "charges"),
        ("Bulwark", "charges"),
        ("Kiters", "keeps its distance"),
        ("Troopers", "makes for the flag"),
        ("Recruits", "makes for the flag"),
        ("Rookies", "wanders"),
    ],
)
def test_every_species_of_a_stock_team_has_the_label_of_its_style(name, label):
    team = TEAMS.stock(name)
    assert species_labels(team) == dict.fromkeys(species_of(team), label)


def test_each_label_is_given_to_a_brain_that_was_typed_to_earn_it():
    fleeing = Genome.from_genes([Gene(Link("enemy_bearing_sin", "turn"), -4.0), Gene(Link(BIAS, "drive"), 30.0)])
    brains = {
        "makes for the flag": typed_brain(drive=1, toward="flag"),
        "charges": typed_brain(drive=1),
        "keeps its distance": typed_brain(drive=-0.02),
        "closes in": typed_brain(drive=0.007),
        "holds its ground": typed_brain(),
        "runs away": fleeing,
        "stands idle": puppet(turn=1),
        "wanders": puppet(drive=1, turn=1),
    }
    assert labels_of([*brains.values()], DEFAULT_SENSES, "rifleman") == [*brains] == [*LABELS]


def test_a_brain_that_is_still_on_its_way_when_the_trial_ends_makes_for_the_flag():
    assert labels_of([typed_brain(drive=0.012, toward="flag")], DEFAULT_SENSES, "rifleman") == ["makes for the flag"]
