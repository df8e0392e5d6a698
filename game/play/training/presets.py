"""The senses and settings that a team evolves with: ours, and OpenNERO's to compare them against."""

from dataclasses import dataclass

from game.model.level import Level
from game.model.team import DEFAULT_SIZE, Team
from game.sim.classes import RIFLEMAN
from game.sim.senses import CLASSIC_SENSES
from neat import Settings


@dataclass(frozen=True)
class Preset:
    senses: tuple[str, ...] | None
    """The team's senses, or None for those that the level asks for."""
    settings: Settings

    def random_team(
        self, name: str, level: Level, seed: int, size: int = DEFAULT_SIZE, robot_class: str = RIFLEMAN
    ) -> Team:
        return Team.random(name, seed, size, self.senses or level.senses, self.settings, robot_class)


# The game has more births in a lifetime, and more patience, since progress shows a lifetime late. It cannot restart a
# player's team, so it brings in random brains one at a time.
DEFAULT = Preset(None, Settings(young_share=0.8, hypermutation_onset=3, immigrant_chance=0.45))

# OpenNERO draws weights and their changes evenly from a range. These spreads have the same variance.
OPENNERO = Preset(
    CLASSIC_SENSES,
    Settings(
        initial_weight_spread=0.58,
        symmetry=0,
        mutated_weight_share=1,
        weight_step=0.29,
        mutate_only_chance=0.25,
        tournament_size=2,
        selection_pressure=1,
        step_variety=0,
        difference_chance=0,
        prune_chance=0,
        hypermutation_share=0,
        weight_difference_cost=0.4,
        initial_threshold=4,
    ),
)
