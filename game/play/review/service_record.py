"""Entering a battle in a squad's career."""

from collections import Counter

from game.files.replay import Replay
from game.model.career import BattleEntry, Career, Result
from game.model.outcome import SIDES
from game.model.team import Team


def after_battle(team: Team, replay: Replay, side: int, is_against_a_rung: bool) -> Career:
    """Return the career of the team that fought on one side of a battle."""
    winner, record, kills = replay.outcome.winner, replay.sides[side], Counter[str]()
    result: Result = "drawn" if winner == "draw" else "won" if winner == SIDES[side] else "lost"
    for place, robot in enumerate(record.robots):
        kills[record.name_of(place)] += robot.kills
    entry = BattleEntry(
        opponent=replay.names[1 - side],
        arena=replay.arena.name,
        result=result,
        seed=replay.seed,
        seconds_trained=int(team.seconds_trained),
    )
    return team.career.after_battle(entry, kills, is_against_a_rung)
