"""What makes a squad recognisable: its colours, its emblem, and the names of its robots and species."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple, Self
from zlib import crc32

from pydantic import AfterValidator, Field

from game.sim.definition import Definition, one_of

COLOURS = "sky", "cobalt", "violet", "teal", "jade", "lime", "slate", "ice"
TRIMS = "white", "silver", "lemon", "mint", "aqua", "lilac"
EMBLEMS = "chevrons", "star", "bolt", "crown", "gear", "sight", "trident", "wings", "neuron", "paw"
SERIALS = 2**32

# Saved teams hold only numbers, so a change to these lists would rename every robot.
_FIRST_NAMES = """
    Amber Arctic Ashen Blazing Bold Brass Brisk Bronze Calm Chrome Cinder Clever Cobalt Copper Cosmic Crafty
    Daring Dusty Eager Early Feral Fierce Flint Frosty Gallant Gentle Golden Granite Grim Hasty Hidden Hollow
    Iron Ivory Jade Jolly Keen Little Lone Loyal Lucky Lunar Merry Mighty Misty Neon Nimble Noble
    Onyx Patient Proud Quiet Rapid Restless Rogue Rusty Silent Silver Sly Solar Steady Stormy Swift Wild
""".split()  # noqa: SIM905
_SECOND_NAMES = """
    Anchor Anvil Arrow Beacon Bishop Blade Bolt Boulder Bramble Button Cannon Chisel Cipher Clover Comet Compass
    Cricket Dagger Domino Dynamo Echo Ember Fable Fuse Gadget Ghost Glider Hammer Harbour Jester Kettle Lantern
    Lever Magnet Marble Meteor Nomad Nova Orbit Pebble Pepper Pilot Piston Pixel Quill Ranger Ratchet Riddle
    Rivet Rocket Rook Sabre Shadow Spark Spindle Sprocket Tempest Thistle Thunder Tinker Torch Vector Widget Zephyr
""".split()  # noqa: SIM905
_ANIMALS = """
    Adders Badgers Bears Beetles Bison Boars Cobras Condors Coyotes Cranes Crows Eagles Falcons Ferrets Foxes Geckos
    Hares Hawks Herons Hornets Jackals Jaguars Kestrels Lions Lynxes Magpies Mantises Martens Moles Moths Orcas Ospreys
    Otters Owls Panthers Pumas Rams Ravens Rhinos Scorpions Sharks Stags Stoats Tigers Vipers Wasps Wolves
""".split()  # noqa: SIM905
_STRIDE = 1237
"""It shares no factor with the number of names or of animals, so successive ids visit every one before any repeats."""


class Insignia(Definition):
    serial: int = Field(ge=0, lt=SERIALS)
    """It tells a squad from others of the same name, and picks the names of its robots."""
    colour: Annotated[str, AfterValidator(one_of("colour", COLOURS))] = COLOURS[0]
    trim: Annotated[str, AfterValidator(one_of("trim", TRIMS))] = TRIMS[0]
    emblem: Annotated[str, AfterValidator(one_of("emblem", EMBLEMS))] = EMBLEMS[0]

    @classmethod
    def for_name(cls, name: str) -> Self:
        """Return the insignia of a team for which none was chosen."""
        serial = crc32(name.encode(errors="replace"))
        return cls(serial=serial, emblem=EMBLEMS[serial % len(EMBLEMS)])


class Names(NamedTuple):
    """The names of a platoon's brains and species. They follow from the ids, so they take no room in a file."""

    serial: int
    given: Mapping[int, str] = frozendict()
    """The names that brains have brought from other squads."""

    def robot(self, brain_id: int) -> str:
        """Return a name that no other brain of the platoon has had. Once all names are used, they get a number."""
        laps, place = divmod(brain_id, names := len(_FIRST_NAMES) * len(_SECOND_NAMES))
        first, second = divmod((self.serial + _STRIDE * place) % names, len(_SECOND_NAMES))
        number = f" {laps + 1}" if laps else ""
        return self.given.get(brain_id) or f"{_FIRST_NAMES[first]} {_SECOND_NAMES[second]}{number}"

    def species(self, species_id: int) -> str:
        laps, place = divmod(species_id, len(_ANIMALS))
        animals = _ANIMALS[(self.serial + _STRIDE * place) % len(_ANIMALS)]
        return (
            f"{_FIRST_NAMES[(self.serial + _STRIDE * (laps + place)) % len(_FIRST_NAMES)]} {animals}"
            if laps
            else animals
        )
