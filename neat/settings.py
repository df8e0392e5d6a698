"""Every parameter of evolution, with its default."""

from dataclasses import dataclass

from neat.modes import ModeMutation


@dataclass(frozen=True)
class Settings:
    # The first brains
    initial_weight_spread: float = 1.4

    # The chance that a first brain, or a change of weights, treats left and right alike. The rest are asymmetric.
    symmetry: float = 0.8

    # Mutation. A child gets at most one change of structure, or else a change of weights.
    add_node_chance: float = 0.03
    add_link_chance: float = 0.05
    toggle_link_chance: float = 0.01
    mutate_weights_chance: float = 0.9
    delayed_link_share: float = 0.3
    mutated_weight_share: float = 0.25
    weight_step: float = 0.8
    weight_limit: float = 8.0
    link_limit: int = 500  # and for each further mode, as many as link every input to its outputs

    # Modes. With a mode mutation, a child may gain a mode, or else lose the one that its parent used least.
    mode_mutation: ModeMutation | None = None
    add_mode_chance: float = 0.1
    delete_mode_chance: float = 0.1
    mode_limit: int = 4

    # Mating
    mutate_only_chance: float = 0.15
    mate_only_chance: float = 0.2
    average_genes_chance: float = 0.4
    cross_species_chance: float = 0.001
    tournament_size: int = 8  # with 0, parents are drawn by roulette
    species_draws: int = 2

    # Milestones. With half of an old brain's genes, a child is too poor at the new task to survive, so it gets fewer.
    milestone_chance: float = 0.6
    milestone_gene_share: float = 0.15

    # Species
    share_fitness: bool = True  # whether a large species loses its members sooner
    unmatched_gene_cost: float = 1.0
    weight_difference_cost: float = 0.4
    initial_threshold: float = 1.5
    threshold_step: float = 0.1
    threshold_floor: float = 0.3
    target_species: int = 4
    turnover_between_regroupings: float = 0.1  # five births among 50 brains

    # The law of eligibility: the share of the population that is too young to be judged.
    young_share: float = 0.5
