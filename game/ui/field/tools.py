"""The editor's tools. There is one for each kind of piece and of enemy."""

from dataclasses import dataclass

from game.art import palette
from game.model.level import PIECE_KINDS
from game.sim.enemies import Enemy
from game.sim.layout import Address
from game.sim.pieces import Crate, Flag, Piece, Spawn
from game.ui import icons

_COLOURS = {Spawn: palette.BLUE, Crate: palette.WOOD}


@dataclass(frozen=True)
class Tool:
    name: str
    icon: str
    tip: str
    prompt: str = ""
    places: type[Piece] | None = None
    address: Address | None = None
    """Where its piece goes, if not at the end of its list."""
    colour: palette.Colour = palette.TEXT
    label: str = ""
    """What its button says, if not its name. Missions call tools by their names."""

    @property
    def is_drawn(self) -> bool:
        """Whether its piece has two ends."""
        return self.places is not None and "to" in self.places.model_fields


def _placing(kind: type[Piece]) -> Tool:
    name = kind.title()
    prompt = f"Drag to draw a {name.lower()}" if "to" in kind.model_fields else f"Click to place a {name.lower()}"
    prompt = {"Rover": "Drag to draw a rover's patrol", "Spawn": "Click to move the spawn"}.get(name, prompt)
    own = _COLOURS.get(kind, getattr(palette, name.upper(), palette.STEEL))
    colour = palette.RED if issubclass(kind, Enemy) else own
    return Tool(name, getattr(icons, name.upper(), icons.ROBOT), kind.summary(), prompt, kind, colour=colour)


SELECT = Tool(
    "Select", icons.SELECT, "Click a robot to look inside it. Click a piece to change it, and drag to move it."
)
ERASE = Tool("Erase", icons.ERASE, "Click a piece to remove it.", "Click a piece to remove it")
SMITE = Tool(
    "Smite",
    icons.SMITE,
    "Click a robot that misbehaves. Its brain is replaced at once, whatever its score.",
    "Click a robot to replace its brain",
)
RED_SPAWN = Tool(
    "Arena",
    icons.SPAWN,
    "Place a spawn for the red side. Saved, the level is then an arena for battles.",
    "Click to place the red side's spawn",
    Spawn,
    Address("red_spawn"),
    palette.RED,
    "Red start",
)

_PLACEABLE: list[type[Piece]] = [Flag, *(kind for kind in PIECE_KINDS.values() if kind is not Flag)]
TOOLS = SELECT, ERASE, SMITE, *map(_placing, _PLACEABLE), RED_SPAWN
