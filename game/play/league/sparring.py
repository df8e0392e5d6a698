"""Evolving a team through whole battles."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from game.files.checkpoint import Checkpoint
from game.model.level import Level
from game.model.team import HistoryEntry, Team
from game.play.league.breeding import CHILDREN, Crowd, Lineage
from game.play.league.fixtures import Contest, Participant, workers
from game.play.league.sparring_battles import WHOLE, BattleReport, SparringBattle, fight
from game.play.matches.battle import ROBOTS_PER_SIDE
from game.play.training.history import extended
from game.sim.classes import RIFLEMAN
from game.sim.senses import DEFAULT_SENSES, MIRROR, SENSES, inputs_of, robot_interface
from game.sim.state import TICKS_PER_SECOND, Floats
from neat import Genome, Member, Settings
from neat.genome import split_mode
from neat.mutation import Mutator

type BattleRunner = Callable[[Sequence[SparringBattle]], Iterator[tuple[int, BattleReport]]]

_SETTINGS = Settings(
    initial_weight_spread=1.4, symmetry=0.7, weight_step=3, weight_limit=40, add_node_chance=0.02, add_link_chance=0.02
)
_ONE_SPECIES = Settings(initial_threshold=np.inf)
_CROWDS_AT_ONCE, _CROWD_ROUNDS, _OPPONENTS_PER_ROUND = 4, 40, 2
_GENERATIONS_BETWEEN_FOUNDINGS = 12
_ELITE = 3
_SELECTION_ROUNDS = (2, 10, 8), (4, 16, 3), (10, 25, _ELITE)
"""For each round of selection: the number of opponents, the robots on a side, and the candidates that survive it."""
_TRIAL_MARGIN, _RETRIAL_MARGIN = 0.08, 0.03
_MIN_BATTLES_PER_TRIAL, _MAX_BATTLES_PER_TRIAL = 12, 32
_HALL_SIZE = 12


def blank_sparring_team(name: str, robot_class: str = RIFLEMAN) -> Team:
    """Return a team of one brain with no links. Each crowd starts by adding random links to it."""
    return Team.of_genomes(name, DEFAULT_SENSES, [Genome.from_genes([])]).as_class(robot_class)


@dataclass(frozen=True)
class Champion:
    team: Team
    win_rate: float
    score: float

    def averaged_with(self, other: Champion) -> Champion:
        return Champion(self.team, (self.win_rate + other.win_rate) / 2, (self.score + other.score) / 2)


class Sparring:
    """Crowds start lineages. The best lineage breeds, and its children are selected against ever more opponents.

    Results are not transitive, so only a trial against the whole field can make a brain champion. With no opponents
    given, the field is the hall of fame of past champions.
    """

    def __init__(
        self, arena: Level, team: Team, opponents: Sequence[Team], seed: int, more_arenas: Sequence[Level] = ()
    ) -> None:
        """Of an army, only the platoon that leads it evolves."""
        self.contest, arenas = Contest(arena, tuple(opponents), tuple(more_arenas)), [arena, *more_arenas]
        ground = [sense for each in arenas for sense in each.ground_senses()]
        team = team.with_senses(list(dict.fromkeys((*ground, *team.senses_needed(opponents or [team])))))
        self.champion = Champion(team, 0.0, -np.inf)
        self.crowd: Team | None = None
        """One of the crowds that are being bred, or None while lineages are."""
        self.name = team.name
        self.battles = self.births = self.champions = self.ticks = 0
        self._start, self._rng = team, np.random.default_rng(seed)
        self._hall = list(team.hall_of_fame)
        self._lineages: list[Lineage] = []
        self._crowds: list[Crowd] = []
        self._opponent_win_rates: dict[int, float] = {}
        """How often each opponent has lately won, by its index."""
        features = {"enemies", *(feature for each in arenas for feature in each.first_task.features)}
        senses = [name for name in team.senses if SENSES[name].needs in features]
        actions = [
            action
            for action in robot_interface(senses).outputs
            if action != "fire" or not arena.first_task.robot.gun.automatic
        ]
        self._mutator = Mutator(inputs_of(senses), actions, _SETTINGS, self._rng, MIRROR)

    def run(self, play: BattleRunner) -> Generator[None]:
        """Spar until the generator is closed. It yields after every battle."""
        yield from self._trial(self._start, play)
        distinct = {each.topology.markings.tobytes() + each.weights.tobytes(): each for each in self._start.genomes()}
        founders = list(distinct.values())[:CHILDREN]
        if any(genome.link_count for genome in founders):
            self._lineages.append(Lineage(founders))
            yield from self._breed_lineages(_GENERATIONS_BETWEEN_FOUNDINGS // 2, play)
        for foundings in count(1):
            yield from self._found_lineages(founders, play)
            yield from self._breed_lineages(foundings * _GENERATIONS_BETWEEN_FOUNDINGS, play)

    def run_and_save(self, checkpoint: Checkpoint, jobs: int) -> Generator[None]:
        """Run in worker processes until the team is deleted. Save at the start, at intervals, and at the end."""
        checkpoint.save(self.team())
        try:
            with workers(self.contest, jobs, fight) as play:
                for _ in self.run(play):
                    yield
                    checkpoint.save_if_due(self.team)
                    if checkpoint.was_deleted:
                        return
        finally:
            checkpoint.save(self.team())

    def team(self) -> Team:
        """Return a copy of the champion for each robot, followed by the best brain of each of the best lineages."""
        start = self._start
        if not self.births:
            return start
        lineages = sorted(self._lineages, key=lambda lineage: (not lineage.elite, -lineage.score))
        leaders = [(lineage.elite or lineage.founders)[0] for lineage in lineages]
        leaders += [crowd.brains[0] for crowd in self._crowds]
        fighters = self.champion.team.lineup(robots := start.robots_in_battle).genomes
        if not any(genome.link_count for genome in fighters):  # no brain has had a trial yet
            fighters = leaders[:1] * robots
        team = Team.of_genomes(start.name, start.senses, [*fighters, *leaders[:_ELITE]])
        set_aside = tuple(Member(id_, old.genome) for id_, old in enumerate(start.brains_set_aside, team.next_brain_id))
        title = f"Sparring: {', '.join(each.name for each in (self.contest.arena, *self.contest.more_arenas))}"[:200]
        entry = HistoryEntry(title, {}, self.ticks / TICKS_PER_SECOND, self.births)
        return replace(
            team,
            next_brain_id=team.next_brain_id + len(set_aside),
            brain_kind=start.brain_kind,
            mode_names=start.mode_names,
            predictor=start.predictor,
            milestones=start.milestones,
            brains_set_aside=set_aside,
            hall_of_fame=tuple(self._hall),
            notes=start.notes,
            insignia=start.identity,
            career=start.career,
            robot_class=start.robot_class,
            platoon=start.platoon,
            allies=start.allies,
            history=extended(start.history, entry),
        )

    def opponents(self) -> list[Participant]:
        return [*range(len(self.contest.teams))] or [*map(self._clones, self._hall)] or [self._start]

    def _draw_opponents(self, many: int) -> list[int]:
        """Return the indices of a sample of opponents. Those that have lately won are drawn more often."""
        order = self._rng.permutation(len(self.opponents()))
        bounds = np.cumsum([1 + 3 * self._opponent_win_rates.get(place, 0.5) for place in order])
        pointers = (np.arange(many) + self._rng.random()) / many * bounds[-1]  # stochastic universal sampling
        return self._rng.permutation(order[bounds.searchsorted(pointers)]).tolist()

    def _found_lineages(self, founders: Sequence[Genome], play: BattleRunner) -> Iterator[None]:
        crowds = self._crowds = [
            Crowd(founders, self._mutator, self._start.robots_in_battle) for _ in range(_CROWDS_AT_ONCE)
        ]
        pool = self.opponents()
        for _ in range(_CROWD_ROUNDS):
            teams = [self._team_of(crowd.brains) for crowd in crowds]
            self.crowd = teams[0]
            opponents = [pool[place] for place in self._draw_opponents(_OPPONENTS_PER_ROUND)]
            reports = yield from self._fight(teams, opponents, play, length=0.75)
            self.births += sum(map(Crowd.breed, crowds, zip(*reports, strict=True), strict=True))
        self._lineages, self.crowd = [*self._lineages, *(Lineage(crowd.brains) for crowd in crowds)], None

    def _breed_lineages(self, generations: int, play: BattleRunner) -> Iterator[None]:
        for _ in range(generations):
            lineage = max(self._lineages, key=lambda lineage: lineage.priority)
            leader = lineage.elite[:1]
            score = yield from self._generation(lineage, play)
            is_near_the_top = score > max(each.score for each in self._lineages if each.elite) - _TRIAL_MARGIN
            if lineage.elite[:1] != leader and (is_near_the_top or not self.contest.teams):
                yield from self._trial(self._clones(lineage.elite[0]), play)

    def _generation(self, lineage: Lineage, play: BattleRunner) -> Generator[None, None, float]:
        """Breed one generation. Return the new leader's score in the last round, in which the old leader competes."""
        pool, candidates = self.opponents(), lineage.children(self._mutator)
        places = self._draw_opponents(sum(opponents for opponents, *_ in _SELECTION_ROUNDS))
        births, totals = len(candidates), np.zeros(len(candidates))
        for number, (opponents, robots, survivors) in enumerate(_SELECTION_ROUNDS, 1):
            if number == len(_SELECTION_ROUNDS) and lineage.elite:
                candidates, totals = [*candidates, lineage.elite[0]], np.append(totals - totals.mean(), 0) / 2
            teams, met, places = [*map(self._clones, candidates)], places[:opponents], places[opponents:]
            reports = yield from self._fight(teams, [pool[place] for place in met], play, 1, robots)
            scores, wins = _scores_and_wins(reports)
            totals += scores.sum(axis=0)
            best = np.argsort(-totals, kind="stable")[:survivors]
            candidates, totals = [candidates[index] for index in best], totals[best]
        for place, won in zip(met, wins.mean(axis=1).tolist(), strict=True):
            self._opponent_win_rates[place] = 0.6 * self._opponent_win_rates.get(place, 0.5) + 0.4 * (1 - won)
        score = float(scores[:, best[0]].mean())
        lineage.advance(candidates, score)
        self.births += births
        return score

    def _trial(self, team: Team, play: BattleRunner) -> Iterator[None]:
        pool, holder = self.opponents(), self.champion
        pool = pool[:: -(-len(pool) // _MAX_BATTLES_PER_TRIAL)]
        opponents = pool * -(-_MIN_BATTLES_PER_TRIAL // len(pool))
        (challenger,) = yield from self._examine([team], opponents, play)
        if not self.contest.teams and team is not self._start:
            if challenger.win_rate >= 2 / 3:
                self._promote(challenger)
                self._hall.append(team.genomes()[0])
                if len(self._hall) > _HALL_SIZE:
                    del self._hall[int(self._rng.integers(_HALL_SIZE - 2))]
        elif team is holder.team:
            self._promote(challenger)
        elif challenger.score > holder.score - _RETRIAL_MARGIN:
            # Either may have been lucky, so both fight again.
            again = yield from self._examine([team, holder.team], opponents, play)
            challenger, self.champion = map(Champion.averaged_with, (challenger, holder), again, strict=True)
            if challenger.score > self.champion.score:
                self._promote(challenger)

    def _promote(self, challenger: Champion) -> None:
        self.champion, self.champions = challenger, self.champions + 1

    def _examine(
        self, teams: Sequence[Team], opponents: Sequence[Participant], play: BattleRunner
    ) -> Generator[None, None, list[Champion]]:
        scores, wins = _scores_and_wins((yield from self._fight(teams, opponents, play, WHOLE)))
        return list(map(Champion, teams, wins.mean(axis=0).tolist(), scores.mean(axis=0).tolist(), strict=True))

    def _fight(
        self,
        teams: Sequence[Team],
        opponents: Sequence[Participant],
        play: BattleRunner,
        length: float,
        robots: int = ROBOTS_PER_SIDE,
    ) -> Generator[None, None, list[list[BattleReport]]]:
        """Return a row of reports for each opponent. All teams meet it from the same side, with the same seed."""
        battles = []
        for opponent in opponents:
            side, seed = int(self._rng.integers(2)), int(self._rng.integers(2**31))
            battles += [SparringBattle(team, opponent, side, seed, length, robots) for team in teams]
        reports = {}
        for index, report in play(battles):
            reports[index], self.battles = report, self.battles + 1
            yield
        # Ticks are added only now, so that stopping half way does not depend on which battles had ended.
        self.ticks += sum(report.ticks for report in reports.values())
        return [[reports[first + team] for team in range(len(teams))] for first in range(0, len(battles), len(teams))]

    def _clones(self, genome: Genome) -> Team:
        return self._team_of([genome])

    def _team_of(self, genomes: Sequence[Genome]) -> Team:
        """Return a team that has only the senses that these genomes read, which saves much of a battle's time."""
        start, linked = self._start, {end for genome in genomes for link in genome.topology.links for end in link[:2]}
        linked = {split_mode(end)[0] for end in linked}
        senses = [
            name for name in start.senses if start.predictor or not linked.isdisjoint((name, *SENSES[name].inputs))
        ]
        army = {key: getattr(start, key) for key in ("predictor", "robot_class", "platoon", "allies")}
        return replace(Team.of_genomes(self.name, senses, genomes, _ONE_SPECIES), **army)


def _scores_and_wins(reports: Sequence[Sequence[BattleReport]]) -> tuple[Floats, Floats]:
    scores, wins = np.array([[(report.score, report.won) for report in row] for row in reports]).transpose(2, 0, 1)
    return scores, wins
