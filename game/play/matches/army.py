"""Mixing brains from several teams into an army, which can fight and train like any other team."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import Self

from game.errors import RefusedError
from game.model.career import Career
from game.model.insignia import Insignia
from game.model.team import Brain, Platoon, Team
from game.play.matches.battle import ROBOTS_PER_SIDE
from game.sim.classes import BUDGET, CLASSES
from game.sim.definition import Point
from game.sim.senses import SENSES


@dataclass
class Draft:
    """`count` robots from some of a team's brains. They are taken best first, and repeated if they are too few."""

    team: Team
    label: str
    brains: Sequence[Brain]
    count: int
    at: Point | None = None
    """Where in the spawn they start, as for a `Platoon`."""

    @classmethod
    def of(cls, team: Team, label: str, brains: Sequence[Brain]) -> Self:
        return cls(
            team, label, brains, min(max(len(brains), 10), BUDGET // CLASSES[team.robot_class].cost, ROBOTS_PER_SIDE)
        )

    @classmethod
    def of_army(cls, army: Team) -> list[Self]:
        """Return the drafts that make up an army."""
        parts = [(own, own.platoon) for own in army.in_listed_order() if own.platoon]
        return [
            cls(platoon_as_team(army, own), "all brains", own.best_first(), robots, at)
            for own, (_, robots, at, _) in parts
        ]

    @property
    def cost(self) -> int:
        return self.count * CLASSES[self.team.robot_class].cost


def platoon_as_team(army: Team, platoon: Team) -> Team:
    """Return a platoon by itself. Its brains keep their names, and its species too if it is the army's first."""
    names = {brain.member.id: army.names(platoon).robot(brain.member.id) for brain in platoon.brains}
    name = platoon.platoon.name if platoon.platoon else platoon.name
    return replace(platoon, name=name, insignia=army.identity, given_names=names, allies=(), platoon=None)


def species_of(team: Team) -> dict[int, list[Brain]]:
    """Return the brains of each species. Both the species and their brains are sorted best first."""
    species: dict[int, list[Brain]] = {}
    for brain in team.best_first():
        species.setdefault(brain.species, []).append(brain)
    return species


def needs_platoons(drafts: Sequence[Draft]) -> bool:
    """Return whether the drafts differ in class or have places. Otherwise they make a single team."""
    return len({draft.team.robot_class for draft in drafts}) > 1 or any(draft.at for draft in drafts)


def within_budget(drafts: Sequence[Draft]) -> list[Draft]:
    """Return the drafts of an army that is over the budget, cut down in proportion. Others stay as they are."""
    fitted = list(map(replace, drafts))
    while needs_platoons(fitted) and sum(draft.cost for draft in fitted) > BUDGET:
        shares = [(own.count - 1) / asked.count for own, asked in zip(fitted, drafts, strict=True)]
        fitted[shares.index(max(shares))].count -= 1
    return fitted


def mix(name: str, drafts: Sequence[Draft]) -> Team:
    """Return an army with a platoon for each draft, or a single team if it needs no platoons."""
    return army_of(name, drafts) if needs_platoons(drafts) else _named(_merged(drafts), name, drafts)


def _named(team: Team, name: str, drafts: Sequence[Draft]) -> Team:
    recipe = "; ".join(f"{draft.count} of {draft.team.name}, {draft.label}" for draft in drafts)
    insignia = drafts[0].team.identity.changed(serial=Insignia.for_name(f"{name}: {recipe}").serial)
    return replace(team, name=name, notes=f"Mixed from {recipe}."[:2000], insignia=insignia, career=Career())


def army_of(name: str, drafts: Sequence[Draft]) -> Team:
    if (cost := sum(draft.cost for draft in drafts)) > BUDGET:
        raise RefusedError(f"The army costs {cost} points, and the budget is {BUDGET}.")
    lead, *allies = (
        replace(
            own.team,
            brains=tuple(own.brains),
            platoon=Platoon(own.team.name, own.count, own.at, number),
            given_names={brain.member.id: own.team.names().robot(brain.member.id) for brain in own.brains},
            allies=(),
        )
        for number, own in enumerate(drafts, 1)
    )
    return _named(replace(lead, allies=tuple(allies)), name, drafts)


def _merged(drafts: Sequence[Draft]) -> Team:
    """Return one team. The drafts are interleaved, so that the robots of a battle keep their proportions."""
    places = [
        ((rank + 0.5) / draft.count, brain.member.genome, draft.team.names().robot(brain.member.id))
        for draft in drafts
        for rank, brain in enumerate(islice(cycle(draft.brains), draft.count))
    ]
    senses = [sense for sense in SENSES if any(sense in draft.team.senses for draft in drafts)]
    _, genomes, names = zip(*sorted(places, key=lambda place: place[0]), strict=True)
    team = replace(Team.of_genomes("", senses, genomes), given_names=dict(enumerate(names, 1)))
    lead = next((draft.team for draft in drafts if draft.team.brain_kind != "single"), team)
    team = replace(team, predictor=next((draft.team.predictor for draft in drafts if draft.team.predictor), None))
    return replace(team, robot_class=drafts[0].team.robot_class, brain_kind=lead.brain_kind, mode_names=lead.mode_names)
