"""Every parameter of evolution, with its default."""

from dataclasses import dataclass

from neat.modes import ModeMutation


@dataclass(frozen=True)
class Settings:
    # The first brains
    initial_weight_spread: float = 5.0

    # The chance that a first brain, or a change of weights, treats left and right alike. The rest are asymmetric.
    symmetry: float = 0.85

    # Mutation. A child gets one change of structure, or else a change of weights.
    add_node_chance: float = 0.03
    add_link_chance: float = 0.03
    toggle_link_chance: float = 0.01
    prune_chance: float = 0.012  # for each link that the brain has grown
    parsimony: float = 0.025  # the mean deviations of fitness that each further link costs a large brain
    delayed_link_share: float = 0.5
    mutated_weight_share: float = 0.25
    weight_step: float = 0.7
    step_variety: float = 1.1  # the standard deviation of the logarithm of a child's step size
    weight_limit: float = 20.0
    link_limit: int = 500  # and for each further mode, as many as link every input to its outputs

    # Modes. With a mode mutation, a child may gain a mode, or else lose the one that its parent used least.
    mode_mutation: ModeMutation | None = None
    add_mode_chance: float = 0.25
    latch_chance: float = 0.7  # that a new mode, once its input has switched it on, stays on for the rest of the life
    mutate_one_mode: bool = True
    delete_mode_chance: float = 0.1
    mode_limit: int = 4

    # Mating
    mutate_only_chance: float = 0.15
    mate_only_chance: float = 0.15
    average_genes_chance: float = 0.6
    cross_species_chance: float = 0.001
    difference_chance: float = 0.25  # that a child is moved along the difference between two relatives
    difference_step: float = 0.8  # the most of that difference
    tournament_size: int = 14

    # Species
    share_fitness: bool = True
    sharing_strength: float = (
        0.3  # the mean deviations of fitness that a brain loses when its species is e times as large
    )
    selection_pressure: float = 7.0  # a species breeds in proportion to the rank of its best, to this power
    unmatched_gene_cost: float = 1.0
    weight_difference_cost: float = 1.5
    initial_threshold: float = 1.5
    threshold_step: float = 0.1  # a share of the threshold
    threshold_floor: float = 0.3
    target_species: int = 4
    turnover_between_regroupings: float = 0.2  # ten births among 50 brains

    # Stagnation, which is counted in generations: as many births as there are brains.
    least_gain: float | None = 0.5  # of the best's lead over the mean. With None, the caller reports progress.
    hypermutation_onset: float = 0.5  # the generations over which hypermutation rises to its full share of births
    hypermutation_share: float = 0.75
    hypermutation_growth: float = 8.0  # how many times as likely a new node or link is
    hypermutation_step: float = 10.0  # how many times as large a change of weights is
    immigrant_chance: float = 0.0  # that a random brain is born in place of a hypermutated one
    restart_after: float | None = 3.5

    # The law of eligibility: the share of the population that is too young to be judged.
    young_share: float = 0.5

    def __post_init__(self) -> None:
        if self.tournament_size < 1:
            raise ValueError("tournament_size must be at least 1")
