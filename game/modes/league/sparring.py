"""Evolving a team through whole battles. A brain is judged by how fifty copies of it fight."""

import math
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic

import numpy as np

from game.files.library import TEAMS
from game.modes.fighting.battle import ROBOTS_A_SIDE
from game.modes.league.matches import Contest, Fixture, Fixtures, Played, Side, workers
from game.modes.training.logbook import extended
from game.sim.level import Level
from game.sim.outcome import SIDES, Outcome
from game.sim.senses import MIRROR, SENSES, USUAL_SENSES, inputs_of
from game.sim.state import ACTIONS, TICKS_PER_SECOND, Floats
from game.sim.team import Stint, Team
from neat import Genome, Member, Settings
from neat.alignment import averaged
from neat.mutation import Mutator
from neat.sparse import leap

Play = Callable[[Fixtures], Played]
Bout = tuple[Sequence[Team], Side]
"""Some teams that each meet one opponent, from the same side and with the same seed."""

_SECONDS_BETWEEN_SAVES = 15
_SETTINGS = Settings(symmetry=0.4, weight_step=3, weight_limit=10, add_node_chance=0.02, add_link_chance=0.02)
_CHILDREN, _ELITE, _CHANGES_TO_FOUND_A_LINE = 24, 3, 9
_HEATS = (2, 8), (4, 3), (10, _ELITE)
"""How many opponents each heat has, and how many brains go on from it."""
_OPTIMISM, _IMPATIENCE, _NEW_LINES = 0.5, 0.025, 0.9
_WORTH_A_TRIAL, _WORTH_A_RETRIAL = 0.15, 0.03
_LEAST_BATTLES_A_TRIAL, _MOST_BATTLES_A_TRIAL = 12, 32
_HALL_SIZE = 12
_WORTH_OF_A_WIN, _DECISIVE_LEAD = 0.25, 0.5


def raw_sparring_team(name: str) -> Team:
    """One brain with no links. Each line of descent starts by giving it some at random."""
    return Team.of_genomes(name, USUAL_SENSES, [Genome.from_genes([])])


@dataclass(frozen=True)
class Champion:
    team: Team
    win_rate: float
    score: float

    def averaged_with(self, other: "Champion") -> "Champion":
        return Champion(self.team, (self.win_rate + other.win_rate) / 2, (self.score + other.score) / 2)


@dataclass
class _Line:
    """A line of descent. Each tends to settle on one tactic, so several are kept, and new ones founded."""

    elite: list[Genome]
    generations: int = 0
    score: float = 0.0
    best_score: float = -math.inf
    stale_for: int = 0

    @property
    def promise(self) -> float:
        """A young line may be better than it looks, and one that has stopped rising is unlikely to start."""
        if self.generations < 2:
            return math.inf
        return self.score + _OPTIMISM / math.sqrt(self.generations) - _IMPATIENCE * self.stale_for

    def advance(self, elite: list[Genome], score: float) -> None:
        self.elite, self.generations = elite, self.generations + 1
        self.score += (score - self.score) * (1 if self.generations <= 2 else 0.5)
        self.stale_for = 0 if self.score > self.best_score else self.stale_for + 1
        self.best_score = max(self.best_score, self.score)


class Sparring:
    """The most promising line breeds children, and heats against more and more opponents pick the best of them.

    Results are not transitive, so only a trial against the whole field can make a brain champion. With no opponents
    given, the field is the hall of fame of past champions.
    """

    def __init__(self, arena: Level, team: Team, opponents: Sequence[Team], seed: int) -> None:
        self.contest = Contest(arena, tuple(opponents))
        self.champion = Champion(team, 0.0, -np.inf)
        self.name = team.name
        self.battles = self.births = self.champions = self.ticks = 0
        self._start, self._rng = team, np.random.default_rng(seed)
        self._hall = list(team.hall_of_fame)
        self._lines: list[_Line] = []
        self._toughness: dict[int, float] = {}
        """By place in the field: how often it has lately won."""
        senses = [name for name in team.senses if arena.flags or SENSES[name].needs != "flags"]
        actions = [action for action in ACTIONS if action != "fire" or not arena.robot.gun.automatic]
        self._mutator = Mutator(inputs_of(senses), actions, _SETTINGS, self._rng, MIRROR)

    def run(self, play: Play) -> Generator[None, None, None]:
        """Without end. Yields after every battle, and can be left at any of them."""
        yield from self._trial(self._start, play)
        while True:
            if len(self._lines) <= _NEW_LINES * math.sqrt(sum(line.generations for line in self._lines)):
                self._lines.append(_Line([]))
            line = max(self._lines, key=lambda line: line.promise)
            leader = line.elite[:1]
            score = yield from self._generation(line, play)
            bar = self.champion.score - _WORTH_A_TRIAL if self.contest.teams else 0
            if score > bar and line.elite[:1] != leader:
                yield from self._trial(self._clones(line.elite[0]), play)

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
        """The champion fills the fifty places that fight. The leaders of the best lines follow, to go on from."""
        start = self._start
        if not self.births:
            return start
        best = sorted(self._lines, key=lambda line: -line.score)[:_ELITE]
        genomes = [*self.champion.team.lineup(ROBOTS_A_SIDE).genomes, *(line.elite[0] for line in best if line.elite)]
        team = Team.of_genomes(start.name, start.senses, genomes)
        milestones = tuple(Member(id_, old.genome) for id_, old in enumerate(start.milestones, team.next_brain_id))
        stint = Stint(f"Sparring: {self.contest.arena.name}"[:200], {}, self.ticks / TICKS_PER_SECOND, self.births)
        return replace(
            team,
            next_brain_id=team.next_brain_id + len(milestones),
            brain_kind=start.brain_kind,
            mode_names=start.mode_names,
            predictor=start.predictor,
            milestones=milestones,
            hall_of_fame=tuple(self._hall),
            notes=start.notes,
            history=extended(start.history, stint),
        )

    def field(self) -> list[Side]:
        return [*range(len(self.contest.teams))] or [*map(self._clones, self._hall)] or [self._start]

    def _draw_opponents(self, count: int) -> list[int]:
        """Places in the field, spread evenly but for this: those that have lately won come up more often."""
        order = self._rng.permutation(len(self.field()))
        bounds = np.cumsum([1 + 3 * self._toughness.get(place, 0.5) for place in order])
        return self._rng.permutation(
            order[bounds.searchsorted((np.arange(count) + self._rng.random()) / count * bounds[-1])]
        ).tolist()

    def _children(self, line: _Line) -> list[Genome]:
        rng, elite = self._rng, line.elite
        if elite:
            parents = [elite[min(rng.geometric(0.6), len(elite)) - 1] for _ in range(_CHILDREN - 1)]
            return [averaged(elite[:2]), *(leap(parent, self._mutator, rng.geometric(0.55)) for parent in parents)]
        distinct = {each.topology.markings.tobytes() + each.weights.tobytes(): each for each in self._start.genomes()}
        founders = list(distinct.values())[:_CHILDREN]
        as_they_are = [genome for genome in founders if genome.link_count and line is self._lines[0]]
        shaken = (founders[rng.integers(len(founders))] for _ in range(2 * _CHILDREN - len(as_they_are)))
        return [*as_they_are, *(leap(genome, self._mutator, _CHANGES_TO_FOUND_A_LINE) for genome in shaken)]

    def _generation(self, line: _Line, play: Play) -> Generator[None, None, float]:
        """Returns the score of the line's new leader in the last heat, where the old leader defends its place."""
        field, runners = self.field(), self._children(line)
        places = self._draw_opponents(sum(opponents for opponents, _ in _HEATS))
        births, totals = len(runners), np.zeros(len(runners))
        for heat, (opponents, go_on) in enumerate(_HEATS, 1):
            if heat == len(_HEATS) and line.elite:
                runners, totals = [*runners, line.elite[0]], np.append(totals - totals.mean(), 0) / 2
            teams, met, places = [*map(self._clones, runners)], places[:opponents], places[opponents:]
            scores, wins = yield from self._fight([(teams, field[place]) for place in met], play)
            totals += scores.sum(axis=0)
            best = np.argsort(-totals, kind="stable")[:go_on]
            runners, totals = [runners[index] for index in best], totals[best]
        for place, won in zip(met, wins.mean(axis=1).tolist(), strict=True):
            self._toughness[place] = 0.6 * self._toughness.get(place, 0.5) + 0.4 * (1 - won)
        score = float(scores[:, best[0]].mean())
        line.advance(runners, score)
        self.births += births
        return score

    def _trial(self, team: Team, play: Play) -> Iterator[None]:
        field, holder = self.field(), self.champion
        field = field[:: -(-len(field) // _MOST_BATTLES_A_TRIAL)]
        opponents = field * -(-_LEAST_BATTLES_A_TRIAL // len(field))
        scores, wins = yield from self._fight([([team], opponent) for opponent in opponents], play)
        challenger = Champion(team, float(wins.mean()), float(scores.mean()))
        if not self.contest.teams and team is not self._start:
            if challenger.win_rate >= 2 / 3:
                self._crown(challenger)
                self._hall.append(team.genomes()[0])
                if len(self._hall) > _HALL_SIZE:
                    del self._hall[int(self._rng.integers(_HALL_SIZE - 2))]
        elif team is holder.team:
            self._crown(challenger)
        elif challenger.score > holder.score - _WORTH_A_RETRIAL:
            # Either may have been lucky, so both fight again.
            teams = [team, holder.team]
            scores, wins = yield from self._fight([(teams, opponent) for opponent in opponents], play)
            again = map(Champion, teams, wins.mean(axis=0).tolist(), scores.mean(axis=0).tolist())
            challenger, self.champion = map(Champion.averaged_with, (challenger, holder), again)
            if challenger.score > self.champion.score:
                self._crown(challenger)

    def _crown(self, challenger: Champion) -> None:
        self.champion, self.champions = challenger, self.champions + 1

    def _fight(self, bouts: Sequence[Bout], play: Play) -> Generator[None, None, tuple[Floats, Floats]]:
        """Scores and wins, with a row for each bout and a column for each of its teams."""
        fixtures: list[Fixture[Side]] = []
        sides, ticks = [], 0
        for teams, opponent in bouts:
            side, seed = int(self._rng.integers(2)), int(self._rng.integers(2**31))
            fixtures += [Fixture(opponent, team, seed) if side else Fixture(team, opponent, seed) for team in teams]
            sides += [side] * len(teams)
        scores, wins = np.zeros((2, len(fixtures)))
        for index, outcome in play(fixtures):
            scores[index], wins[index] = self._score(outcome, sides[index]), outcome.winner == SIDES[sides[index]]
            self.battles, ticks = self.battles + 1, ticks + outcome.ticks
            yield
        self.ticks += ticks  # only now, so that stopping half way does not depend on which battles had ended
        return scores.reshape(len(bouts), -1), wins.reshape(len(bouts), -1)

    def _score(self, outcome: Outcome, side: int) -> float:
        """The lead in damage, which shows progress long before any battle is won."""
        lead = outcome.damage_taken[1 - side] - outcome.damage_taken[side]
        whole = ROBOTS_A_SIDE * self.contest.arena.robot.health or sum(outcome.damage_taken) or 1
        return _DECISIVE_LEAD * math.tanh(lead / whole / _DECISIVE_LEAD) + _WORTH_OF_A_WIN * (
            1 if outcome.winner == SIDES[side] else -1
        )

    def _clones(self, genome: Genome) -> Team:
        """With only the senses that it reads, which saves much of a battle's time."""
        start, read = self._start, {link.source for link in genome.topology.links}
        senses = [name for name in start.senses if start.predictor or not read.isdisjoint(SENSES[name].inputs)]
        return replace(Team.of_genomes(self.name, senses, [genome]), predictor=start.predictor)
