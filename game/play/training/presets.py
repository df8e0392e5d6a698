"""The senses and settings that a team evolves with: ours, and OpenNERO's to compare them against."""

from dataclasses import dataclass

from game.model.level import Level
from game.model.team import DEFAULT_SIZE, Team
from game.sim.senses import CLASSIC_SENSES
from neat import Settings


@dataclass(frozen=True)
class Preset:
    senses: tuple[str, ...] | None
    """The team's senses, or None for those that the level asks for."""
    settings: Settings

    def random_team(self, name: str, level: Level, seed: int, size: int = DEFAULT_SIZE) -> Team:
        return Team.random(name, seed, size, self.senses or level.senses, self.settings)


DEFAULT = Preset(None, Settings())

# OpenNERO draws weights and their changes evenly from a range. These spreads have the same variance.
OPENNERO = Preset(
    CLASSIC_SENSES,
    Settings(
        initial_weight_spread=0.58,
        symmetry=0,
        mutated_weight_share=1,
        weight_step=0.29,
        mutate_only_chance=0.25,
        tournament_size=0,
        species_draws=1,
        initial_threshold=4,
    ),
)
