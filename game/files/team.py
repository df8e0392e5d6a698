"""Teams as JSON. docs/formats.md describes the format."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from graphlib import CycleError
from itertools import chain
from operator import itemgetter
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from pydantic import AfterValidator, Field, PlainSerializer, PlainValidator, field_validator, model_validator

from game.files import opennero
from game.files.disk import as_text, gc_paused, read_bytes
from game.files.versioned import Format
from game.model.career import Career
from game.model.insignia import Insignia
from game.model.level import MAX_TASKS
from game.model.team import (
    BRAIN_KINDS,
    MAX_MILESTONES,
    MAX_PLATOONS,
    MAX_SIZE,
    Brain,
    HistoryEntry,
    Milestone,
    Platoon,
    Team,
)
from game.rules.jamming import PREDICTOR_INPUTS, PREDICTOR_OUTPUTS, predictor_ends
from game.sim.classes import BUDGET, CLASSES, RIFLEMAN, ClassName
from game.sim.definition import PAIR, Definition, UnknownNameError, one_of
from game.sim.senses import INPUTS, SenseNames, inputs_of
from game.sim.state import ACTIONS, SIGNAL
from game.text import printable
from neat import BIAS, Genome, Link, Member, Topology
from neat.genome import MAX_LINKS, MAX_MODES, PREFERENCE, Neurons, in_mode, is_hidden, marking, split_mode

FORMAT = Format("team", version=6, size_limit=100 * 2**20, max_values=6_500_000)
LONGEST_NAME, LONGEST_NOTES = 60, 2000
_OUTPUTS = frozenset(in_mode(name, mode + 1) for name in (*ACTIONS, SIGNAL, PREFERENCE) for mode in range(MAX_MODES))
_SIGNALS = frozenset(name for name in _OUTPUTS if split_mode(name)[0] == SIGNAL)

_DESCRIPTION_KEYS = "name", "notes", "senses", "brain_kind", "mode_names"
_Count = Annotated[int, Field(ge=0, le=2**62)]
_Real = Annotated[float, Field(ge=-1e12, le=1e12)]
_Node = Annotated[str, Field(max_length=60)]
_Line = Annotated[str, Field(max_length=200, coerce_numbers_to_str=True), AfterValidator(printable)]
_Rows = Annotated[list[list[_Real]], Field(min_length=1, max_length=500, fail_fast=True)]
_Links = Annotated[list[tuple[_Node, _Node, _Real, bool, bool]], Field(max_length=MAX_LINKS, fail_fast=True)]


_shared_link = lru_cache(maxsize=1 << 14)(Link)
"""Brains have most links in common, and every copy would be more for the garbage collector to walk."""


@lru_cache(maxsize=1024)
def _checked_topology(wiring: tuple[tuple[str, str, bool], ...], is_predictor: bool) -> tuple[Topology, list[int]]:
    """Return a checked topology, and the file position of each link. It is cached, as brains share wiring."""
    links = [_shared_link(*link) for link in wiring]
    inputs, outputs = (PREDICTOR_INPUTS, PREDICTOR_OUTPUTS) if is_predictor else (INPUTS, _OUTPUTS)
    for source, target, _ in links:
        if source not in inputs and source not in outputs and source != BIAS and not is_hidden(source):
            raise UnknownNameError("input", source, INPUTS)
        if target not in outputs and not is_hidden(target):
            raise UnknownNameError("output", target, ACTIONS)
    if len(set(links)) < len(links):
        source, target, _ = Counter(links).most_common(1)[0][0]
        raise ValueError(f"the link from {source} to {target} is given twice")
    order = sorted(range(len(links)), key=lambda place: marking(links[place]))
    topology = Topology(tuple(links[place] for place in order))
    try:
        topology.depths  # noqa: B018
    except CycleError as error:
        raise ValueError(f"the loop through {error.args[1][0]} needs a delayed link") from error
    return topology, order


_ENDS, _WEIGHT, _ENABLED = itemgetter(0, 1, 3), itemgetter(2), itemgetter(4)


class _Wired(Definition):
    is_predictor: ClassVar[bool] = False

    links: _Links
    neurons: Neurons = "tanh"

    @field_validator("links")
    @classmethod
    def _check_wiring(cls, links: _Links) -> _Links:
        _checked_topology(tuple(map(_ENDS, links)), cls.is_predictor)
        return links

    def genome(self) -> Genome:
        topology, order = _checked_topology(tuple(map(_ENDS, self.links)), self.is_predictor)
        weights, enabled = np.fromiter(map(_WEIGHT, self.links), float), np.fromiter(map(_ENABLED, self.links), bool)
        return Genome(topology, weights[order], enabled[order], self.neurons)


class _Predictor(_Wired):
    is_predictor: ClassVar[bool] = True


class _Member(_Wired):
    id: _Count
    parents: tuple[_Count, ...] = Field((), max_length=2)
    generation: _Count = 0

    def member(self) -> Member:
        return Member(self.id, self.genome(), self.parents, self.generation)


class _Brain(_Member):
    species: _Count
    age: _Count = 0
    lives: _Count = 0
    scores: dict[_Node, _Real] | None = None
    fitness: _Real | None = None


class _Species(_Wired):
    id: _Count


class _HistoryEntry(Definition):
    level: _Line
    sliders: dict[_Line, _Real]
    seconds: Annotated[_Real, Field(ge=0)]
    births: _Count


class _Rehearsal(Definition):
    task: _Line
    mode: int = Field(ge=0, lt=MAX_TASKS)
    situations: _Rows
    answers: list[_Rows] = Field(min_length=1, max_length=10)

    def milestone(self, inputs: int) -> Milestone:
        controls = {len(row) for rows in self.answers for row in rows}
        if {*map(len, self.situations)} != {inputs} or {*map(len, self.answers)} != {len(self.situations)}:
            raise ValueError(f"a rehearsal needs {inputs} readings for each situation, and each brain's answer to it")
        if controls not in ({2}, {3}):
            raise ValueError("the answers of a rehearsal must all have 2 controls, or all have 3")
        return Milestone(self.task, self.mode, np.array(self.situations), np.array(self.answers))


_Share = Annotated[float, Field(ge=-1, le=1)]


class _Platoon(Definition):
    name: _Line
    robots: int = Field(ge=1, le=BUDGET)
    at: Annotated[tuple[_Share, _Share], PAIR] | None = None
    number: int = Field(1, ge=1, le=MAX_PLATOONS)


class _PlatoonFile(Definition):
    name: _Line
    notes: Annotated[str, Field(max_length=LONGEST_NOTES), AfterValidator(lambda text: printable(text, "\n"))] = ""
    senses: SenseNames
    brain_kind: Annotated[str, AfterValidator(one_of("kind of brain", BRAIN_KINDS))] = "single"
    mode_names: tuple[_Line, ...] = Field((), max_length=MAX_TASKS)
    robot_class: ClassName = Field(RIFLEMAN, alias="class")
    platoon: _Platoon | None = None
    history: list[_HistoryEntry] = Field([], max_length=1000)
    scored_on: _Count | None = None
    threshold: _Real
    next_brain_id: _Count
    next_species_id: _Count
    brains: list[_Brain] = Field(min_length=1, max_length=MAX_SIZE)
    species: list[_Species] = Field(max_length=2 * MAX_SIZE)
    milestones: list[_Member] = Field([], max_length=MAX_SIZE)
    rehearsals: list[_Rehearsal] = Field([], max_length=MAX_MILESTONES)
    predictor: _Predictor | None = None
    hall_of_fame: list[_Wired] = Field([], max_length=MAX_SIZE)
    names: dict[_Count, _Line] = Field({}, max_length=MAX_SIZE)
    ancestors: dict[_Count, Annotated[tuple[_Count, ...], Field(max_length=2)]] = Field({}, max_length=6 * MAX_SIZE)

    @model_validator(mode="after")
    def _check_ids(self) -> Self:
        repeated, uses = Counter(brain.id for brain in self.brains).most_common(1)[0]
        if uses > 1:
            raise ValueError(f"{uses} brains have the id {repeated}")
        known = {*inputs_of(self.senses), BIAS, *_OUTPUTS}
        for wired in (*self.brains, *self.milestones, *self.hall_of_fame):
            for source in sorted({link[0] for link in wired.links} - known):
                if not is_hidden(source):
                    raise ValueError(f"a brain reads {source}, which none of the team's senses gives")
            if SIGNAL not in self.senses and not _SIGNALS.isdisjoint(chain(*(link[:2] for link in wired.links))):
                raise ValueError(f"a brain has the output {SIGNAL}, which needs the sense {SIGNAL}")
        known = {BIAS, *chain(*predictor_ends(self.senses))}
        links = self.predictor.links if self.predictor else ()
        for node in sorted({end for link in links for end in link[:2]} - known):
            if not is_hidden(node):
                raise ValueError(f"the predictor has {node}, which is of none of the team's senses")
        self._milestones()
        return self

    def _milestones(self) -> tuple[Milestone, ...]:
        return tuple(rehearsal.milestone(len(inputs_of(self.senses))) for rehearsal in self.rehearsals)

    def team(self) -> Team:
        brain_ids = [member.id for member in (*self.brains, *self.milestones)]
        species_ids = [brain.species for brain in self.brains] + [species.id for species in self.species]
        return Team(
            **{key: getattr(self, key) for key in (*_DESCRIPTION_KEYS, "scored_on", "threshold", "robot_class")},
            platoon=Platoon(**dict(self.platoon)) if self.platoon else None,
            brains=tuple(
                Brain(own.member(), own.species, own.age, own.lives, own.scores, own.fitness) for own in self.brains
            ),
            representatives={species.id: species.genome() for species in self.species},
            next_brain_id=max(self.next_brain_id, max(brain_ids) + 1),
            next_species_id=max(self.next_species_id, max(species_ids) + 1),
            predictor=self.predictor.genome() if self.predictor else None,
            milestones=self._milestones(),
            brains_set_aside=tuple(milestone.member() for milestone in self.milestones),
            hall_of_fame=tuple(champion.genome() for champion in self.hall_of_fame),
            given_names=self.names,
            ancestors=self.ancestors,
            history=tuple(HistoryEntry(**dict(entry)) for entry in self.history),
        )


class _TeamFile(_PlatoonFile):
    allies: list[_PlatoonFile] = Field([], max_length=MAX_PLATOONS - 1)
    insignia: Insignia | None = None
    career: Career = Career()

    @model_validator(mode="after")
    def _check_budget(self) -> Self:
        platoons: list[_PlatoonFile] = [self, *self.allies]
        if self.allies and not all(own.platoon for own in platoons):
            raise ValueError("in an army, the team and each of its allies need a platoon")
        if sorted(own.platoon.number if own.platoon else 1 for own in platoons) != [*range(1, len(platoons) + 1)]:
            raise ValueError(f"the platoons need the numbers 1 to {len(platoons)}, each once")
        cost = sum(own.platoon.robots * CLASSES[own.robot_class].cost for own in platoons if own.platoon)
        if cost > BUDGET:
            raise ValueError(f"the army costs {cost} points, and the budget is {BUDGET}")
        return self

    def team(self) -> Team:
        return replace(
            super().team(),
            allies=tuple(ally.team() for ally in self.allies),
            insignia=self.insignia,
            career=self.career,
        )


@gc_paused()
def read_team(path: Path) -> Team:
    """Read a Neurosquad team or an OpenNERO team."""
    content = read_bytes(path, FORMAT.size_limit)
    is_json = as_text(content[:4096], path, "replace").lstrip().startswith("{")
    if not is_json and (team := opennero.team_in(content, path)):
        return team
    return team_from_data(FORMAT.parse(content, path), path)


def team_from_data(data: object, path: Path) -> Team:
    return FORMAT.validate(data, _TeamFile, path).team()


@gc_paused()
def write_team(path: Path, team: Team) -> None:
    FORMAT.write(path, team_to_data(team))


def team_to_data(team: Team) -> dict[str, Any]:
    allies = {"allies": list(map(_platoon_to_data, team.allies))} if team.allies else {}
    optional = {
        "insignia": team.insignia and team.insignia.model_dump(),
        "career": team.career.model_dump(exclude_defaults=True),
    }
    return FORMAT.header | _platoon_to_data(team) | {key: value for key, value in optional.items() if value} | allies


def _platoon_to_data(team: Team) -> dict[str, Any]:
    return {
        **{key: getattr(team, key) for key in _DESCRIPTION_KEYS},
        "class": team.robot_class,
        **({"platoon": team.platoon._asdict()} if team.platoon else {}),
        "history": [vars(entry) for entry in team.history],
        **{key: getattr(team, key) for key in ("scored_on", "threshold", "next_brain_id", "next_species_id")},
        "brains": [
            {key: value for key, value in vars(brain).items() if key != "member"} | _member_to_data(brain.member)
            for brain in team.brains
        ],
        "species": [{"id": id_, **_wiring_to_data(genome)} for id_, genome in team.representatives.items()],
        "milestones": [_member_to_data(member) for member in team.brains_set_aside],
        "rehearsals": [
            {"task": task, "mode": mode, "situations": situations.tolist(), "answers": answers.tolist()}
            for task, mode, situations, answers in team.milestones
        ],
        **({"predictor": _wiring_to_data(team.predictor)} if team.predictor else {}),
        **({"hall_of_fame": list(map(_wiring_to_data, team.hall_of_fame))} if team.hall_of_fame else {}),
        **({"names": dict(team.given_names)} if team.given_names else {}),
        **({"ancestors": dict(team.ancestors)} if team.ancestors else {}),
    }


def _member_to_data(member: Member) -> dict[str, Any]:
    ancestry = {"id": member.id, "parents": member.parents, "generation": member.generation}
    return ancestry | _wiring_to_data(member.genome)


def _wiring_to_data(genome: Genome) -> dict[str, Any]:
    genes = zip(genome.topology.links, genome.weights.tolist(), genome.enabled.tolist(), strict=True)
    links = [(source, target, weight, delayed, enabled) for (source, target, delayed), weight, enabled in genes]
    return {"links": links} if genome.neurons == "tanh" else {"neurons": genome.neurons, "links": links}


TeamField = Annotated[
    Team,
    PlainValidator(lambda team: team if isinstance(team, Team) else _TeamFile.model_validate(team).team()),
    PlainSerializer(lambda team: {key: value for key, value in team_to_data(team).items() if key not in FORMAT.header}),
]
"""A team as a value inside another file."""
