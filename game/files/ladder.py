"""The ladder of stock armies, from the weakest to the strongest."""

from functools import cache

import yaml

from game.files import folders
from game.sim.definition import Definition


class Rung(Definition):
    rating: int
    """Its Bradley-Terry rating in a round robin of the ladder, over several arenas."""
    style: str


@cache
def ladder() -> dict[str, Rung]:
    rungs = yaml.safe_load((folders.STOCK_TEAMS / "ladder.yaml").read_text("utf-8"))
    return {name: Rung.model_validate(rung) for name, rung in rungs.items()}
