"""Best of N battles between two teams, who swap sides after each."""

from game.model.level import Level
from game.model.outcome import SIDES, Outcome
from game.model.team import Team
from game.play.matches.battle import Battle


class Series:
    def __init__(self, arena: Level, first: Team, second: Team, best_of: int, seed: int) -> None:
        self.arena, self.teams, self.best_of, self.seed = arena, (first, second), best_of, seed
        self.outcomes: list[Outcome] = []

    @property
    def wins(self) -> list[int]:
        outcomes = enumerate(self.outcomes)
        winners = [(SIDES.index(each.winner) + number) % 2 for number, each in outcomes if each.winner != "draw"]
        return [winners.count(0), winners.count(1)]

    @property
    def is_decided(self) -> bool:
        first, second = self.wins
        left = self.best_of - len(self.outcomes)
        return left == 0 or abs(first - second) > left

    def next_battle(self) -> Battle:
        number = len(self.outcomes)
        return Battle(self.arena, self.teams[number % 2], self.teams[1 - number % 2], self.seed + number)

    def describe(self) -> str:
        (first, second), leader = self.wins, self.teams[self.wins[1] > self.wins[0]].name
        score = f"{max(first, second)} to {min(first, second)}"
        if first == second:
            return f"The series is {'drawn' if self.is_decided else 'level'}, {score}."
        return f"{leader} {'takes' if self.is_decided else 'leads'} the series, {score}."
