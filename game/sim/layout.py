"""A field: its size, what stands on it, and how its robots are built."""

from collections.abc import Collection, Iterator
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from game.sim.chassis import Chassis
from game.sim.definition import BLANK, PAIR, Definition, Point, UnknownNameError, as_entry, one_of
from game.sim.enemies import ENEMY_KINDS, AnyEnemy, Enemy, Squad
from game.sim.geometry import is_clear, set_barriers
from game.sim.pieces import Capsule, Crate, Flag, Piece, Pillar, Spawn, Wall
from game.sim.rule_set import RuleSet
from game.sim.senses import Requirement
from game.sim.state import BARRIER, Records

TERRAIN_NAMES = "yard", "desert", "snow", "foundry", "forest"
_BORDER_RADIUS = 20.0
_MAX_ENEMY_UNITS = 500


def check_kind(piece: Any, kinds: Collection[str] = ENEMY_KINDS) -> Any:
    if isinstance(piece, dict):
        if typos := [key for key in piece if (as_entry(str(key)) or "").startswith("kind: ")]:
            raise UnknownNameError("key", typos[0], ["kind"])
        if piece.get("kind", BLANK) is BLANK:
            raise ValueError(f"needs a kind: one of {', '.join(kinds)}")
        if not isinstance(piece["kind"], str) or piece["kind"] not in kinds:
            raise UnknownNameError("kind", piece["kind"], kinds)
    return piece


_Side = Annotated[float, Field(ge=100, le=4000)]
_Enemy = Annotated[AnyEnemy, Field(discriminator="kind"), BeforeValidator(check_kind)]


class Address(NamedTuple):
    """Where a piece is in a layout: a list and a position in it, or the key of a piece that there is one of."""

    group: str
    position: int | None = None


class MisplacedError(ValueError):
    def __init__(self, address: Address, problem: str) -> None:
        super().__init__(problem)
        self.address = address


class Layout(Definition):
    """A field and its pieces. The keys of a rule set extend this class, and override the methods that they affect."""

    size: Annotated[tuple[_Side, _Side], PAIR] = (800.0, 800.0)
    terrain: Annotated[str, AfterValidator(one_of("terrain", TERRAIN_NAMES))] = "yard"
    """How the field looks and sounds. It has no effect on the simulation."""
    spawn: Spawn
    red_spawn: Spawn | None = None
    walls: tuple[Wall, ...] = Field((), max_length=1000)
    pillars: tuple[Pillar, ...] = Field((), max_length=500)
    crates: tuple[Crate, ...] = Field((), max_length=100)
    flags: tuple[Flag, ...] = Field((), max_length=100)
    enemies: tuple[_Enemy, ...] = Field((), max_length=200)
    robot: Chassis = Chassis()

    @model_validator(mode="after")
    def _check_places(self) -> Self:
        width, height = self.size
        barriers = self.fixed_barriers()
        for address, piece in self.pieces():
            for x, y in piece.points().values():
                if not (0 <= x <= width and 0 <= y <= height):
                    raise MisplacedError(address, f"({x:g}, {y:g}) is outside the {width:g} by {height:g} field")
            if isinstance(piece, Spawn | Squad) and not is_clear(barriers, *piece.at, 0.01):
                raise MisplacedError(address, f"the {piece.title().lower()}'s centre is inside a wall")
        if sum(enemy.count if isinstance(enemy, Squad) else 1 for enemy in self.enemies) > _MAX_ENEMY_UNITS:
            raise ValueError(f"a field holds at most {_MAX_ENEMY_UNITS} enemies, counting each robot of a squad")
        return self

    @classmethod
    def piece_lists(cls) -> dict[str, type[Piece]]:
        """Return the keys that hold lists of pieces, with the type of each, in drawing order."""
        return {"walls": Wall, "pillars": Pillar, "crates": Crate, "flags": Flag, "enemies": Enemy}

    def rule_sets(self) -> list[RuleSet[Any]]:
        """Return new instances of the rule sets that this layout's keys ask for."""
        return []

    @property
    def features(self) -> set[Requirement]:
        """What there is to sense and to score here."""
        pieces = {"flags": self.flags or self.landmarks(), "enemies": self.enemies}
        return {None, *(name for name in pieces if pieces[name]), *(rules.name for rules in self.rule_sets())}

    @property
    def robots_per_brain(self) -> int:
        return 1

    @property
    def is_copied(self) -> bool:
        """Whether each brain has a copy of the field to itself, with its own enemies."""
        return False

    @property
    def scores_whole_lifetime(self) -> bool:
        """Whether damage is averaged over the whole lifetime, even for a life that ends early."""
        return False

    @property
    def start(self) -> tuple[Address, Piece]:
        """The piece that says where robots start. It can be moved, but not removed."""
        return Address("spawn"), self.spawn

    def copies_differ_from(self, other: Self) -> bool:
        """Return whether brains get other bodies or copies of the field, so that an edit needs a new world."""
        return (self.is_copied, self.robots_per_brain) != (other.is_copied, other.robots_per_brain)

    def front_of(self, is_blue: bool) -> Point:
        """Return the place that a side deploys toward: the other side's spawn, or else the middle of the field."""
        other = self.red_spawn if is_blue else self.spawn
        return other.at if other else (self.size[0] / 2, self.size[1] / 2)

    def landmarks(self) -> list[Point]:
        """Return the places that robots sense as flags, on a field that has none."""
        return []

    def bases(self) -> list[Point]:
        """Return places that follow the flags in `Scene.flags`. Robots sense one only when a rule set tells them to."""
        return []

    def capsules(self) -> list[Capsule]:
        """Return everything that is solid and never moves. The border lies just outside the field."""
        low, right, top = -_BORDER_RADIUS, self.size[0] + _BORDER_RADIUS, self.size[1] + _BORDER_RADIUS
        corners = [(low, low), (right, low), (right, top), (low, top)]
        border = [(*corners[side - 1], *corners[side], _BORDER_RADIUS) for side in range(4)]
        obstacles = [wall.outline() for wall in self.walls] + [pillar.capsule() for pillar in self.pillars]
        return border + self.outer_walls() + obstacles

    def outer_walls(self) -> list[Capsule]:
        """Return any walls that enclose a part of the field, and are not pieces."""
        return []

    def fixed_barriers(self) -> Records:
        capsules = np.array(self.capsules(), np.float64)
        set_barriers(barriers := np.zeros(len(capsules), BARRIER), capsules)
        return barriers

    def pieces(self) -> Iterator[tuple[Address, Piece]]:
        """Yield every piece with its address, in drawing order."""
        yield self.start
        if self.red_spawn:
            yield Address("red_spawn"), self.red_spawn
        for group in self.piece_lists():
            for position, piece in enumerate(getattr(self, group)):
                yield Address(group, position), piece

    def piece_at(self, address: Address) -> Piece | None:
        return dict(self.pieces()).get(address)

    def address_for(self, piece: Piece) -> Address:
        """Return the address for a new piece. There is one spawn, so a new one takes its place."""
        group = next((group for group, kind in self.piece_lists().items() if isinstance(piece, kind)), None)
        return Address(group, len(getattr(self, group))) if group else Address(piece.title().lower())

    def with_piece(self, address: Address, piece: Piece | None) -> Self:
        """Return a copy with `piece` at `address`, in place of what is there. None removes the piece."""
        group, position = address
        if position is None:
            return self.changed(**{group: piece})
        others = getattr(self, group)
        return self.changed(**{group: (*others[:position], *([piece] if piece else []), *others[position + 1 :])})
