"""A round robin from both sides, which can be stopped and taken up again."""

import platform
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from hashlib import blake2b
from itertools import permutations

import numpy as np

from game.errors import FileError
from game.files.journal import Journal
from game.files.results import Results, Standing
from game.model.level import Level
from game.model.outcome import SIDES, Outcome
from game.play.league.entrants import Entrant
from game.play.league.entries import MAX_ENTRANTS
from game.play.league.fixtures import Contest, Fixture, Fixtures, Outcomes
from game.play.league.ratings import fit_ratings
from game.play.league.rules_version import RULES_VERSION

type Runner = Callable[[Contest, Fixtures], Outcomes]
_MAX_MATCHES = 1_000_000


def check_size(source: str, teams: int, rounds: int) -> None:
    if teams < 2:
        raise FileError(source, f"gives {'only one team' if teams else 'no team'}, and a tournament needs two")
    if teams > MAX_ENTRANTS or teams * (teams - 1) * rounds > _MAX_MATCHES:
        raise FileError(source, f"a tournament takes at most {MAX_ENTRANTS} teams and {_MAX_MATCHES:,} matches")


class Tournament:
    """A round robin. With `has_challenger`, only the matches of the first entrant are played."""

    def __init__(
        self, arena: Level, entrants: Sequence[Entrant], rounds: int, seed: int, has_challenger: bool = False
    ) -> None:
        self.entrants, self.rounds, self.seed = entrants, rounds, seed
        self._has_challenger = has_challenger
        self.contest = Contest(arena, tuple(entrant.team for entrant in self.entrants))
        pairs = [pair for pair in permutations(range(len(entrants)), 2) if not has_challenger or 0 in pair]
        self.fixtures = [Fixture(blue, red, seed + round_) for round_ in range(rounds) for blue, red in pairs]
        self.journal = Journal(self._key())
        self.outcomes: dict[Fixture[int], Outcome] = {}
        self._wins, self._draws = np.zeros((2, len(entrants), len(entrants)), int)
        recorded = self.journal.read()
        for fixture in self.fixtures:
            if fixture in recorded:
                self._record(fixture, recorded[fixture])

    def play(self, runner: Runner) -> Iterator[None]:
        """Play the remaining matches, and yield after each one."""
        waiting = [fixture for fixture in self.fixtures if fixture not in self.outcomes]
        with closing(runner(self.contest, waiting)) as played:
            for index, outcome in played:
                self._record(waiting[index], outcome)
                self.journal.add(waiting[index], outcome)
                yield

    def results(self, left_out: Sequence[str] = ()) -> Results:
        """Return the results so far. They do not depend on the order in which matches finished."""
        wins, draws = self._wins, self._draws
        points = wins + draws / 2
        ratings = fit_ratings(points).tolist()
        shares = points.sum(axis=1) / np.maximum((points + points.T).sum(axis=1), 1)
        merits = [(-float(share), -round(rating)) for share, rating in zip(shares, ratings, strict=True)]
        order = sorted(range(len(merits)), key=merits.__getitem__)
        ranked_merits = sorted(merits)
        standings = []
        for index in order:
            entrant, rank = self.entrants[index], 1 + bisect_left(ranked_merits, merits[index])
            record = wins[index, order].tolist(), wins[order, index].tolist(), draws[index, order].tolist()
            standings.append(
                Standing(rank, index, entrant.given, entrant.name, round(ratings[index]), *record, entrant.file)
            )
        challenger = self.entrants[0].name if self._has_challenger else None
        return Results(self.contest.arena.name, self.rounds, self.seed, standings, left_out, challenger)

    def _record(self, fixture: Fixture[int], outcome: Outcome) -> None:
        blue, red, _ = fixture
        self.outcomes[fixture] = outcome
        if outcome.winner == "draw":
            self._draws[blue, red] += 1
            self._draws[red, blue] += 1
        else:
            self._wins[(blue, red) if outcome.winner == SIDES[0] else (red, blue)] += 1

    def _key(self) -> str:
        """Return a checksum of everything that can change an outcome, apart from a fixture's sides and seed."""
        # A player's folder may be shared between machines of different kinds, which round differently.
        rules = RULES_VERSION, platform.system(), platform.machine(), self.contest.arena.model_dump_json()
        digest = blake2b(repr(rules).encode(), digest_size=8)
        for team in (platoon for army in self.contest.teams for platoon in army.platoons):
            digest.update(
                repr((team.senses, len(team.brains), team.robot_class, team.platoon, len(team.allies))).encode()
            )
            for genome in filter(None, (*team.genomes(), team.predictor)):
                digest.update(genome.neurons.encode() + genome.topology.markings.tobytes())
                digest.update(genome.weights.tobytes() + genome.enabled.tobytes())
        return digest.hexdigest()
