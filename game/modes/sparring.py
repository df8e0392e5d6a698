"""Evolving a team through whole battles. A brain is judged by how fifty copies of it fight."""

import math
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic

import numpy as np

from game.files.library import TEAMS
from game.modes.battle import ROBOTS_A_SIDE
from game.modes.logbook import extended
from game.modes.matches import Contest, Fixture, Fixtures, Played, Side, workers
from game.sim.level import Level
from game.sim.outcome import SIDES, Outcome
from game.sim.senses import SENSES, USUAL_SENSES, inputs_of
from game.sim.state import TICKS_PER_SECOND, Floats
from game.sim.team import Stint, Team
from neat import Genome, Member, Settings
from neat.climbing import Climber

Play = Callable[[Fixtures], Played]
Bout = tuple[Sequence[Team], Side]
"""Some teams that each meet one opponent, from the same side and with the same seed."""

_SECONDS_BETWEEN_SAVES = 15
_SETTINGS = Settings(
    initial_weight_spread=1.5,
    symmetry=1,
    mutated_weight_share=1,
    weight_step=1,
    add_node_chance=0.1,
    add_link_chance=0.5,
)
_SENSES = tuple(sense for sense in USUAL_SENSES if sense != "line_of_fire")
"""With fifty guns on the field one always points at a robot, and finding it takes a fifth of a battle's time."""
_CANDIDATES = 27
_PAIRS_A_ROUND = 9
_LINES, _OPTIMISM = 5, 0.5
_DECISIVE_LEAD = 0.5
_FOCUS = 1.0
_CLOSE = 0.03
_FIRST = 1.5
_LEAST_BATTLES_A_TRIAL, _MOST_BATTLES_A_TRIAL = 12, 32
_HALL_SIZE = 12
_WORTH_OF_A_WIN = 0.25


def raw_sparring_team(name: str, seed: int) -> Team:
    """Battles are dear, so brains start with a few strong links: there is less noise to breed out."""
    rng, dense = np.random.default_rng(seed), Team.raw(name, seed, _CANDIDATES, _SENSES, _SETTINGS).genomes()
    mutator = Team.of_genomes(name, _SENSES, dense).mutator(rng, _SETTINGS)
    blank = replace(dense[0], weights=np.zeros(len(dense[0].weights)))
    return Team.of_genomes(name, _SENSES, [mutator.stepped(blank, _FIRST * mutator.weight_steps(blank)) for _ in dense])


@dataclass(frozen=True)
class Champion:
    team: Team
    win_rate: float
    score: float

    def averaged_with(self, other: "Champion") -> "Champion":
        return Champion(self.team, (self.win_rate + other.win_rate) / 2, (self.score + other.score) / 2)


@dataclass
class _Line:
    climber: Climber
    trials: int = 0
    score: float = 0.0

    @property
    def promise(self) -> float:
        """A line that has had few turns may be better than it looks."""
        return self.score + _OPTIMISM / math.sqrt(self.trials) if self.trials else math.inf


class Sparring:
    """Try-outs pick one brain. In each round its children fight in pairs, and it moves toward those that did better.

    Results are not transitive, so each pair meets another opponent, and only a trial against the whole field can
    make a brain champion. With no opponents given, the field is the hall of fame of past champions.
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

    def run(self, play: Play) -> Generator[None, None, None]:
        """Without end. Yields after every battle, and can be left at any of them."""
        yield from self._trial(self._start, play)
        mutator = self._start.mutator(self._rng, _SETTINGS)
        founders = yield from self._try_out(play)
        self._lines = [_Line(Climber(founder, mutator, self._idle_nodes())) for founder in founders]
        while True:
            line = max(self._lines, key=lambda line: line.promise)
            for _ in range(min(5 + line.trials, 12)):
                yield from self._round(line.climber, play)
            score = yield from self._trial(self._clones(line.climber.settle()), play)
            if line.trials > 3 and score <= line.score:
                line.climber.grow()
            line.trials, line.score = line.trials + 1, score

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
        """The champion fills the fifty places that fight. The brain that was evolving follows, to go on from."""
        start = self._start
        if not self.births:
            return start
        genomes = [*self.champion.team.lineup(ROBOTS_A_SIDE).genomes, *(line.climber.parent for line in self._lines)]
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

    def _idle_nodes(self) -> list[str]:
        arena = self.contest.arena
        blind = [name for name, sense in SENSES.items() if sense.needs == "flags" and not arena.flags]
        return [*inputs_of(blind), *["fire"] * arena.robot.gun.automatic]

    def _draw_opponents(self, count: int) -> list[int]:
        """Places in the field, spread evenly but for this: those that have lately won come up more often."""
        size = len(self.field())
        order = self._rng.permutation(size)
        bounds = np.cumsum([1 + 3 * _FOCUS * self._toughness.get(place, 0.5) for place in order])
        return order[bounds.searchsorted((np.arange(count) + self._rng.random()) / count * bounds[-1])].tolist()

    def _try_out(self, play: Play) -> Generator[None, None, list[Genome]]:
        """The better half of the team's brains goes on to more battles, until a few are left."""
        distinct = {each.topology.markings.tobytes() + each.weights.tobytes(): each for each in self._start.genomes()}
        candidates, field = [self._clones(genome) for genome in distinct.values()][:_CANDIDATES], self.field()
        totals, battles = np.zeros(len(candidates)), 2
        while len(candidates) > _LINES:
            bouts = [(candidates, field[place]) for place in self._draw_opponents(battles)]
            totals += (yield from self._fight(bouts, play))[0].sum(axis=0)
            best = np.argsort(-totals, kind="stable")[: max(len(candidates) // 3, _LINES)]
            candidates, totals, battles = [candidates[index] for index in best], totals[best], 2 * battles
        return [team.genomes()[0] for team in candidates]

    def _round(self, climber: Climber, play: Play) -> Iterator[None]:
        field, places = self.field(), self._draw_opponents(_PAIRS_A_ROUND)
        pairs = [[*map(self._clones, pair)] for pair in climber.children(_PAIRS_A_ROUND)]
        scores, wins = yield from self._fight([*zip(pairs, (field[place] for place in places), strict=True)], play)
        climber.climb(scores[:, 0] - scores[:, 1])
        self.births += scores.size
        for place, won in zip(places, wins.mean(axis=1).tolist(), strict=True):
            self._toughness[place] = 0.7 * self._toughness.get(place, 0.5) + 0.3 * (1 - won)

    def _trial(self, team: Team, play: Play) -> Generator[None, None, float]:
        """Returns the team's score."""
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
        elif challenger.score > holder.score - _CLOSE:
            # Either may have been lucky, so both fight again.
            teams = [team, holder.team]
            scores, wins = yield from self._fight([(teams, opponent) for opponent in opponents], play)
            again = map(Champion, teams, wins.mean(axis=0).tolist(), scores.mean(axis=0).tolist())
            challenger, self.champion = map(Champion.averaged_with, (challenger, holder), again)
            if challenger.score > self.champion.score:
                self._crown(challenger)
        return challenger.score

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
        return replace(Team.of_genomes(self.name, self._start.senses, [genome]), predictor=self._start.predictor)
