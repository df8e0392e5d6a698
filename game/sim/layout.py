"""A field: its size, what stands on it, and how its robots are built."""

from collections.abc import Collection, Iterator
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from pydantic import BeforeValidator, Field, model_validator

from game.sim.chassis import Chassis
from game.sim.definition import BLANK, PAIR, Definition, UnknownNameError, as_entry, setting
from game.sim.enemies import ENEMY_KINDS, AnyEnemy, Enemy, Squad
from game.sim.geometry import is_clear, set_barrier
from game.sim.jamming import Jammer, Jamming
from game.sim.pieces import Capsule, Crate, Flag, Piece, Pillar, Spawn, Wall
from game.sim.state import BARRIER, Records
from game.sim.track import Track

_BORDER_RADIUS = 20.0
_GROUPS = {"walls": Wall, "pillars": Pillar, "crates": Crate, "flags": Flag, "enemies": Enemy, "jammers": Jammer}
_MOST_ENEMY_UNITS = 500
_MOST_ENEMIES_A_BOUT, _MOST_OBSTACLES_A_BOUT = 8, 40


def _check_kind(piece: Any, kinds: Collection[str] = ENEMY_KINDS) -> Any:
    if isinstance(piece, dict):
        if typos := [key for key in piece if (as_entry(str(key)) or "").startswith("kind: ")]:
            raise UnknownNameError("key", typos[0], ["kind"])
        if piece.get("kind", BLANK) is BLANK:
            raise ValueError(f"needs a kind: one of {', '.join(kinds)}")
        if not isinstance(piece["kind"], str) or piece["kind"] not in kinds:
            raise UnknownNameError("kind", piece["kind"], kinds)
    return piece


_Side = Annotated[float, Field(ge=100, le=4000)]
_Enemy = Annotated[AnyEnemy, Field(discriminator="kind"), BeforeValidator(_check_kind)]


def _piece_from(data: Any) -> Any:
    every: tuple[type[Piece], ...] = Wall, Pillar, Crate, Flag, Spawn, Jammer, *ENEMY_KINDS.values()
    kinds = {kind.title().lower(): kind for kind in every}
    if not isinstance(data, dict):
        return data
    kind = kinds[_check_kind(data, kinds)["kind"]]
    return kind.model_validate({key: value for key, value in data.items() if key != "kind"})


AnyPiece = Annotated[Piece, BeforeValidator(_piece_from)]
"""Written with its `kind`, as an enemy is."""


class Address(NamedTuple):
    """Where a piece is in a layout: a list and a position in it, or the name of a spawn or of the track."""

    group: str
    position: int | None = None


class MisplacedError(ValueError):
    def __init__(self, address: Address, problem: str) -> None:
        super().__init__(problem)
        self.address = address


class Bouts(Definition):
    """Each brain drives a small squad, in a copy of the field that it has to itself."""

    robots: int = setting(4, 1, 8, "How many robots share each brain.")
    escape: float = setting(
        0.0, 0, 200, "A bout ends once every enemy is this far outside the box round the squad. With 0, it goes on."
    )


class Layout(Definition):
    size: Annotated[tuple[_Side, _Side], PAIR] = (800.0, 800.0)
    spawn: Spawn
    red_spawn: Spawn | None = None
    walls: tuple[Wall, ...] = Field((), max_length=1000)
    pillars: tuple[Pillar, ...] = Field((), max_length=500)
    crates: tuple[Crate, ...] = Field((), max_length=100)
    flags: tuple[Flag, ...] = Field((), max_length=100)
    enemies: tuple[_Enemy, ...] = Field((), max_length=200)
    robot: Chassis = Chassis()
    bouts: Bouts | None = None
    track: Track | None = None
    jammers: tuple[Jammer, ...] = Field((), max_length=50)
    jamming: Jamming | None = None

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
        if sum(enemy.count if isinstance(enemy, Squad) else 1 for enemy in self.enemies) > _MOST_ENEMY_UNITS:
            raise ValueError(f"a field holds at most {_MOST_ENEMY_UNITS} enemies, counting each robot of a squad")
        return self

    @model_validator(mode="after")
    def _check_track(self) -> Self:
        if not self.track:
            return self
        if self.flags or self.bouts:
            raise ValueError("a level with a track cannot have flags or bouts; its checkpoints are its flags")
        centre, (width, height) = self.track.road.centre, self.size
        room = np.min([centre.real, centre.imag, width - centre.real, height - centre.imag], axis=0)
        if room.min() < 0:
            place = centre[room.argmin()]
            raise MisplacedError(
                Address("track"), f"the road leaves the field near ({place.real:.0f}, {place.imag:.0f})"
            )
        return self

    @model_validator(mode="after")
    def _check_bouts(self) -> Self:
        """Every brain gets a copy of the field, so it has to be a simple one."""
        if not self.bouts:
            return self
        if self.crates or self.red_spawn or any(isinstance(enemy, Squad) for enemy in self.enemies):
            raise ValueError("a level with bouts cannot have crates, squads or a red spawn")
        if len(self.enemies) > _MOST_ENEMIES_A_BOUT or len(self.walls) + len(self.pillars) > _MOST_OBSTACLES_A_BOUT:
            most = f"{_MOST_ENEMIES_A_BOUT} enemies, and {_MOST_OBSTACLES_A_BOUT} walls and pillars"
            raise ValueError(f"a level with bouts holds at most {most}")
        return self

    @property
    def squad_size(self) -> int:
        """How many robots each brain drives."""
        return self.bouts.robots if self.bouts else 1

    def capsules(self) -> list[Capsule]:
        """All that is solid and never moves. The border lies just outside the field."""
        low, right, top = -_BORDER_RADIUS, self.size[0] + _BORDER_RADIUS, self.size[1] + _BORDER_RADIUS
        corners = [(low, low), (right, low), (right, top), (low, top)]
        border = [(*corners[side - 1], *corners[side], _BORDER_RADIUS) for side in range(4)]
        obstacles = [wall.capsule() for wall in self.walls] + [pillar.capsule() for pillar in self.pillars]
        return border + (self.track.road.walls if self.track else []) + obstacles

    def fixed_barriers(self) -> Records:
        capsules = self.capsules()
        barriers = np.zeros(len(capsules), BARRIER)
        for barrier, capsule in zip(barriers, capsules, strict=True):
            set_barrier(barrier, *capsule)
        return barriers

    def pieces(self) -> Iterator[tuple[Address, Piece]]:
        """Bottom to top, as they are drawn."""
        yield (Address("track"), self.track) if self.track else (Address("spawn"), self.spawn)
        if self.red_spawn:
            yield Address("red_spawn"), self.red_spawn
        for group in _GROUPS:
            for position, piece in enumerate(getattr(self, group)):
                yield Address(group, position), piece

    def piece_at(self, address: Address) -> Piece | None:
        return dict(self.pieces()).get(address)

    def address_for(self, piece: Piece) -> Address:
        """Where a new piece goes. There is one spawn, so a new one takes its place."""
        groups = (group for group, kind in _GROUPS.items() if isinstance(piece, kind))
        group = next(groups, None)
        single = "track" if isinstance(piece, Track) else "spawn"
        return Address(group, len(getattr(self, group))) if group else Address(single)

    def with_piece(self, address: Address, piece: Piece | None) -> Self:
        """A copy with `piece` at `address`, in place of what is there. With None, that is removed."""
        group, position = address
        if position is None:
            return self.changed(**{group: piece})
        others = getattr(self, group)
        return self.changed(**{group: (*others[:position], *([piece] if piece else []), *others[position + 1 :])})

    def same_field_as(self, other: "Layout") -> bool:
        return all(getattr(self, name) == getattr(other, name) for name in Layout.model_fields)
