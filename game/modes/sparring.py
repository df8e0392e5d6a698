"""Evolving a team through whole battles. A brain is judged by how fifty copies of it fight."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path
from time import monotonic

import numpy as np

from game.files.library import TEAMS
from game.modes.battle import ROBOTS_A_SIDE
from game.modes.matches import Contest, Fixture, Played, workers
from game.sim.level import Level
from game.sim.outcome import SIDES, Outcome
from game.sim.state import TICKS_PER_SECOND, Floats
from game.sim.team import Stint, Team
from neat import Genome, Settings

Play = Callable[[Sequence[Fixture]], Played]
Opponent = int | Team
"""One of the contest's teams, or a past champion."""

_SECONDS_BETWEEN_SAVES = 15
BRAINS = 20
SETTINGS = Settings(
    initial_link_share=0.2, initial_weight_spread=2.0, add_link_chance=0.2, weight_step=1.0, initial_threshold=20
)
"""Battles are dear, so brains start sparse: there is less noise to breed out."""

_OPPONENTS_A_ROUND, _ROUNDS_A_TRIAL, _LEAST_BATTLES_A_TRIAL, _MOST_BATTLES_A_TRIAL = 2, 4, 12, 32
_LONGEST_MEMORY = 4
_HALL_SIZE = 12
_WORTH_OF_A_WIN = 0.25


def raw_sparring_team(name: str, seed: int) -> Team:
    return Team.raw(name, seed, BRAINS, settings=SETTINGS)


@dataclass(frozen=True)
class Champion:
    team: Team
    win_rate: float
    score: float


class Sparring:
    """In each round all brains meet the same few opponents, and the worse half is replaced.

    Results are not transitive, so every few rounds the best brain stands trial against the whole field, and only
    that can make it champion. With no opponents given, the field is the hall of fame of past champions.
    """

    def __init__(self, arena: Level, team: Team, opponents: Sequence[Team], seed: int) -> None:
        self.contest = Contest(arena, tuple(opponents))
        self.champion = Champion(team, 0.0, -np.inf)
        self.name = team.name
        self.battles = self.births = self.champions = self.ticks = 0
        self._start, self._rng = team, np.random.default_rng(seed)
        self._hall = list(team.hall_of_fame)
        distinct = {genome.topology.markings.tobytes() + genome.weights.tobytes(): genome for genome in team.genomes()}
        founders = Team.of_genomes(team.name, team.senses, list(islice(cycle(distinct.values()), BRAINS)), SETTINGS)
        self._population = founders.population(self._rng, SETTINGS)
        self._fitness, self._rounds_fought = np.zeros(BRAINS), np.zeros(BRAINS, int)
        self._queue: list[Opponent] = []

    def run(self, play: Play) -> Generator[None, None, None]:
        """Without end. Yields after every battle, and can be left at any of them."""
        yield from self._trial(self._start, play)
        while True:
            for _ in range(_ROUNDS_A_TRIAL):
                yield from self._round(play)
            veterans = self._fitness * self._rounds_fought / (self._rounds_fought + 1)
            yield from self._trial(self._clones(self._population.members[veterans.argmax()].genome), play)

    def run_and_save(self, path: Path, jobs: int) -> Generator[None, None, None]:
        """`run` in worker processes, with the team kept at `path`: at once, every few seconds, and on being closed."""
        TEAMS.save(path, self.team())
        saved_at = monotonic()
        try:
            with workers(self.contest, jobs) as play:
                for _ in self.run(play):
                    yield
                    if monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                        TEAMS.write(path, self.team())
                        saved_at = monotonic()
        finally:
            TEAMS.write(path, self.team())

    def team(self) -> Team:
        """The champion fills the fifty places that fight. The brains that were evolving follow, to go on from."""
        start = self._start
        if self.champion.team is start and not self.births:
            return start
        evolving = [member.genome for member in self._population.members]
        genomes = [*self.champion.team.lineup(ROBOTS_A_SIDE).genomes, *evolving]
        stint = Stint(f"Sparring: {self.contest.arena.name}"[:200], {}, self.ticks / TICKS_PER_SECOND, self.births)
        return replace(
            Team.of_genomes(start.name, start.senses, genomes),
            hall_of_fame=tuple(self._hall),
            notes=start.notes,
            history=(*start.history[-199:], stint),
        )

    def field(self) -> list[Opponent]:
        return [*range(len(self.contest.teams))] or [*map(self._clones, self._hall)] or [self._start]

    def _round(self, play: Play) -> Iterator[None]:
        while len(self._queue) < _OPPONENTS_A_ROUND:
            field = self.field()
            self._queue += [field[index] for index in self._rng.permutation(len(field))]
        opponents = [self._queue.pop(0) for _ in range(_OPPONENTS_A_ROUND)]
        scores, _ = yield from self._fight(
            [self._clones(each.genome) for each in self._population.members], opponents, play
        )
        # Opponents differ far more than brains do, so a brain is measured against the others that met the same.
        self._rounds_fought += 1
        relative = (scores - scores.mean(axis=0)).mean(axis=1)
        self._fitness += (relative - self._fitness) / np.minimum(self._rounds_fought, _LONGEST_MEMORY)
        for _ in range(self._population.tick(maturity=1)):
            slot = self._population.replace_worst(self._fitness, self._rounds_fought > 0)
            if slot is not None:
                self._fitness[slot] = self._rounds_fought[slot] = 0
                self.births += 1

    def _trial(self, team: Team, play: Play) -> Iterator[None]:
        field = self.field()
        field = field[:: -(-len(field) // _MOST_BATTLES_A_TRIAL)]
        opponents = field * -(-_LEAST_BATTLES_A_TRIAL // len(field))
        scores, wins = yield from self._fight([team], opponents, play)
        challenger, has_hall = Champion(team, float(wins.mean()), float(scores.mean())), not self.contest.teams
        if has_hall and team is not self._start:
            if challenger.win_rate >= 2 / 3:
                self._crown(challenger)
                self._hall.append(team.genomes()[0])
                if len(self._hall) > _HALL_SIZE:
                    del self._hall[int(self._rng.integers(_HALL_SIZE - 2))]
        elif challenger.score > self.champion.score:
            self._crown(challenger)

    def _crown(self, challenger: Champion) -> None:
        self.champion, self.champions = challenger, self.champions + 1

    def _fight(
        self, teams: Sequence[Team], opponents: Sequence[Opponent], play: Play
    ) -> Generator[None, None, tuple[Floats, Floats]]:
        """Scores and wins, with a row for each team. All meet an opponent from the same side and with the same seed."""
        fixtures, places, ticks = [], {}, 0
        for column, opponent in enumerate(opponents):
            side, seed = int(self._rng.integers(2)), int(self._rng.integers(2**31))
            for row, team in enumerate(teams):
                fixtures.append(Fixture(opponent, team, seed) if side else Fixture(team, opponent, seed))
                places[id(fixtures[-1])] = row, column, side
        scores, wins = np.zeros((2, len(teams), len(opponents)))
        for fixture, outcome in play(fixtures):
            row, column, side = places[id(fixture)]
            scores[row, column], wins[row, column] = self._score(outcome, side), outcome.winner == SIDES[side]
            self.battles, ticks = self.battles + 1, ticks + outcome.ticks
            yield
        self.ticks += ticks  # only now, so that stopping half way does not depend on which battles had ended
        return scores, wins

    def _score(self, outcome: Outcome, side: int) -> float:
        """The lead in damage, which shows progress long before any battle is won."""
        lead = outcome.damage_taken[1 - side] - outcome.damage_taken[side]
        whole = ROBOTS_A_SIDE * self.contest.arena.robot.health or sum(outcome.damage_taken) or 1
        return lead / whole + _WORTH_OF_A_WIN * (1 if outcome.winner == SIDES[side] else -1)

    def _clones(self, genome: Genome) -> Team:
        return Team.of_genomes(self._start.name, self._start.senses, [genome])
