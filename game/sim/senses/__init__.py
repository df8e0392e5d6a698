"""What robots sense. Senses are egocentric and report the world; none works out what to do about it.

To add one, write a kernel in one of these modules that fills its columns of `readings` for the units from `first` to
`end`, and name it with `@sense`. In a mirror, inputs named for the left and the right change places, and those that end
in `_sin` or `_side` change sign.
"""

from collections.abc import Collection
from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from game.sim.definition import one_of
from game.sim.senses.registry import SENSES, Requirement, inputs_of
from game.sim.state import ACTIONS, SIGNAL
from neat.mirror import Mirror

# isort: off
from game.sim.senses import usual, classic, melee, driving, ground, tactics
# isort: on

__all__ = ["SENSES", "Requirement", "classic", "driving", "ground", "inputs_of", "melee", "tactics", "usual"]


def _family(name: str) -> tuple[str, ...]:
    return tuple(key for key, sense in SENSES.items() if sense.family == name)


DEFAULT_SENSES, CLASSIC_SENSES = _family("usual"), _family("classic")

INPUTS = inputs_of(SENSES)
"""The columns of `readings`."""


def mirror_of(names: Collection[str]) -> Mirror:
    return Mirror(
        swapped={name: other for name in names if "left" in name and (other := name.replace("left", "right")) in names},
        negated=[name for name in names if name.endswith(("_sin", "_side", "turn", "friends_left"))],
    )


MIRROR = mirror_of([*INPUTS, *ACTIONS])


class Interface(NamedTuple):
    """The named inputs and outputs through which a controller meets an environment, and their mirror symmetry."""

    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    mirror: Mirror


def robot_interface(senses: Collection[str] = SENSES) -> Interface:
    return Interface(inputs_of(senses), (*ACTIONS, SIGNAL) if SIGNAL in senses else ACTIONS, MIRROR)


SenseNames = Annotated[
    tuple[Annotated[str, AfterValidator(one_of("sense", SENSES))], ...],
    AfterValidator(lambda names: tuple(dict.fromkeys(names))),
]
