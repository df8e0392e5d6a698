"""A round robin from both sides, which can be stopped and taken up again."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from hashlib import blake2b
from itertools import permutations
from pathlib import Path

import numpy as np

from game.files.disk import FileError
from game.files.journal import Journal
from game.files.results import Results, Standing
from game.modes.league.entrants import MOST_ENTRANTS, Entrant, told_apart
from game.modes.league.matches import Contest, Fixture, Fixtures, Played
from game.sim import world
from game.sim.level import Level
from game.sim.outcome import SIDES
from game.sim.state import Floats

Runner = Callable[[Contest, Fixtures], Played]
_MOST_MATCHES = 1_000_000
_AVERAGE_RATING = 1500


def check_size(source: str, teams: int, rounds: int) -> None:
    if teams < 2:
        raise FileError(source, f"gives {'only one team' if teams else 'no team'}, and a tournament needs two")
    if teams > MOST_ENTRANTS or teams * (teams - 1) * rounds > _MOST_MATCHES:
        raise FileError(source, f"a tournament takes at most {MOST_ENTRANTS} teams and {_MOST_MATCHES:,} matches")


class Tournament:
    """With `has_challenger`, the first entrant meets each of the others, and they do not meet each other."""

    def __init__(
        self, arena: Level, entrants: Sequence[Entrant], rounds: int, seed: int, has_challenger: bool = False
    ) -> None:
        self.entrants, self.rounds, self.seed = told_apart(entrants), rounds, seed
        self._has_challenger = has_challenger
        self.contest = Contest(arena, tuple(entrant.team for entrant in self.entrants))
        pairs = [pair for pair in permutations(range(len(entrants)), 2) if not has_challenger or 0 in pair]
        self.fixtures = [Fixture(blue, red, seed + round_) for round_ in range(rounds) for blue, red in pairs]
        self.journal = Journal(self._key())
        recorded = self.journal.read()
        self.outcomes = {Fixture(*each): recorded[each] for each in recorded.keys() & set(self.fixtures)}

    def play(self, runner: Runner) -> Iterator[None]:
        """Yields after each match."""
        waiting = [fixture for fixture in self.fixtures if fixture not in self.outcomes]
        with closing(runner(self.contest, waiting)) as played:
            for index, outcome in played:
                self.outcomes[waiting[index]] = outcome
                self.journal.add(waiting[index], outcome)
                yield

    def results(self, left_out: Sequence[str] = ()) -> Results:
        """So far. They do not depend on the order in which matches finished."""
        wins, draws = np.zeros((2, len(self.entrants), len(self.entrants)), int)
        for (blue, red, _), outcome in list(self.outcomes.items()):
            if outcome.winner == "draw":
                draws[[blue, red], [red, blue]] += 1
            else:
                wins[(blue, red) if outcome.winner == SIDES[0] else (red, blue)] += 1
        points = wins + draws / 2
        ratings = _ratings(points).tolist()
        shares = points.sum(axis=1) / np.maximum((points + points.T).sum(axis=1), 1)
        merits = [(-float(share), -round(rating)) for share, rating in zip(shares, ratings, strict=True)]
        order = sorted(range(len(merits)), key=merits.__getitem__)
        standings = [
            Standing(
                1 + sum(merit < merits[index] for merit in merits),
                index,
                self.entrants[index].given,
                self.entrants[index].team.name,
                round(ratings[index]),
                wins=wins[index, order].tolist(),
                losses=wins[order, index].tolist(),
                draws=draws[index, order].tolist(),
            )
            for index in order
        ]
        challenger = self.entrants[0].team.name if self._has_challenger else None
        return Results(self.contest.arena.name, self.rounds, self.seed, standings, left_out, challenger)

    def _key(self) -> str:
        """Differs if anything differs that could change an outcome."""
        digest = blake2b(self.contest.arena.model_dump_json().encode(), digest_size=8)
        for module in sorted(Path(world.__file__).parent.rglob("*.py")):  # a release may fight differently
            digest.update(module.read_bytes())
        for team in self.contest.teams:
            digest.update(repr(team.senses).encode())
            for genome in filter(None, (*team.genomes(), team.predictor)):
                digest.update(genome.neurons.encode() + genome.topology.markings.tobytes())
                digest.update(genome.weights.tobytes() + genome.enabled.tobytes())
        return digest.hexdigest()


def _ratings(points: Floats) -> Floats:
    """Bradley-Terry strengths on the Elo scale. One imagined draw against an average team keeps them all finite."""
    games, strengths = points + points.T, np.ones(len(points))
    for _ in range(300):
        expected = (games / (strengths[:, None] + strengths)).sum(axis=1) + 1 / (strengths + 1)
        strengths = (points.sum(axis=1) + 0.5) / expected
        strengths /= np.exp(np.log(strengths).mean())
    return _AVERAGE_RATING + 400 * np.log10(strengths)
