"""What a sense is, and the list of them all."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from game.sim.jit import Stage, stage
from game.sim.state import Floats, Scene

type Reader = Callable[[Scene, Floats, int, int, int], None]
type Requirement = str | None
"""What a field must have for there to be anything to measure: "flags", "enemies" or the name of a rule set."""


@dataclass(frozen=True)
class Sense:
    title: str
    description: str
    inputs: tuple[str, ...]
    needs: Requirement
    read: Stage[[Scene, Floats, int, int, int]] | None
    """Without a kernel, the rule set that the sense needs fills in its columns."""
    first_column: int
    family: str
    """The name of the module that defines the sense."""


SENSES: dict[str, Sense] = {}


def sense(title: str, description: str, inputs: Iterable[str], needs: Requirement = None) -> Callable[[Reader], Sense]:
    def register(read: Reader) -> Sense:
        family, first_column = read.__module__.rpartition(".")[2], len(inputs_of(SENSES))
        SENSES[read.__name__] = Sense(title, description, tuple(inputs), needs, stage(read), first_column, family)
        return SENSES[read.__name__]

    return register


def rule_set_sense(name: str, description: str, inputs: Iterable[str]) -> Sense:
    """Declare the sense of the rule set with the same name."""
    SENSES[name] = Sense(name.capitalize(), description, tuple(inputs), name, None, len(inputs_of(SENSES)), "")
    return SENSES[name]


def inputs_of(senses: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for sense_name in senses for name in SENSES[sense_name].inputs)


def bearing_inputs(target: str) -> tuple[str, ...]:
    """Return the names of the three inputs that `write_bearing` fills."""
    return f"{target}_bearing_sin", f"{target}_bearing_cos", f"{target}_nearness"
