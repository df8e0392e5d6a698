import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.model.team import Team
from game.sim.senses import CLASSIC_SENSES, SENSES
from neat import Settings
from tests.helpers import world_with

SENSES_OF_OURS = [name for name in SENSES if name not in CLASSIC_SENSES]


@settings(max_examples=25)
@given(st.integers(0, 10_000))
def test_a_symmetric_brain_does_the_opposite_in_a_mirrored_world(seed):
    """So every sense is named as the mirror expects."""
    rng, team = np.random.default_rng(seed), Team.random("", seed, 1, SENSES_OF_OURS, Settings(symmetry=1))
    brain = team.mutator(rng, Settings(symmetry=1)).perturbed(team.genomes()[0], -0.8 * team.genomes()[0].weights)
    spots, headings = rng.uniform(330, 470, (8, 2)), rng.uniform(0, 360, 5)
    controls = []
    for mirrored in (False, True):
        places = [(x, 800 - y if mirrored else y) for x, y in spots.tolist()]
        turns = (-headings if mirrored else headings).tolist()
        world = world_with(
            [(*place, turn) for place, turn in zip(places[:4], turns, strict=False)],
            brain,
            SENSES_OF_OURS,
            flags=[{"at": places[4]}],
            pillars=[{"at": places[5], "radius": 8}],
            enemies=[{"kind": "turret", "at": places[6], "facing": turns[4]}],
        )
        world.tick()
        controls.append(world.controls[:4])
    assert controls[1] == pytest.approx(controls[0] * [1, -1, 1], abs=1e-9)
