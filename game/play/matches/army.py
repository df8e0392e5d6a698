"""Mixing brains from several teams into one, which can fight and train like any other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import Self

from game.model.team import Brain, Team
from game.play.matches.battle import ROBOTS_PER_SIDE
from game.sim.senses import SENSES


@dataclass
class Draft:
    """`count` robots from some of a team's brains. They are taken best first, and repeated if they are too few."""

    team: Team
    label: str
    brains: Sequence[Brain]
    count: int

    @classmethod
    def of(cls, team: Team, label: str, brains: Sequence[Brain]) -> Self:
        return cls(team, label, brains, min(max(len(brains), 10), ROBOTS_PER_SIDE))


def species_of(team: Team) -> dict[int, list[Brain]]:
    """Return the brains of each species. Both the species and their brains are sorted best first."""
    species: dict[int, list[Brain]] = {}
    for brain in team.best_first():
        species.setdefault(brain.species, []).append(brain)
    return species


def mix(name: str, drafts: Sequence[Draft]) -> Team:
    """Return a team of these drafts. They are interleaved, so that a battle's first 50 keep their proportions."""
    places = [
        ((rank + 0.5) / draft.count, brain.member.genome)
        for draft in drafts
        for rank, brain in enumerate(islice(cycle(draft.brains), draft.count))
    ]
    senses = [sense for sense in SENSES if any(sense in draft.team.senses for draft in drafts)]
    team = Team.of_genomes(name, senses, [genome for _, genome in sorted(places, key=lambda place: place[0])])
    recipe = "; ".join(f"{draft.count} of {draft.team.name}, {draft.label}" for draft in drafts)
    lead = next((draft.team for draft in drafts if draft.team.brain_kind != "single"), team)
    team = replace(team, predictor=next((draft.team.predictor for draft in drafts if draft.team.predictor), None))
    return replace(team, notes=f"Mixed from {recipe}."[:2000], brain_kind=lead.brain_kind, mode_names=lead.mode_names)
