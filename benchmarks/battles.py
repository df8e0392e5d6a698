from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from benchmarks.learning import from_random_brains, train
from game.files.library import LEVELS, TEAMS
from game.model.team import Team
from game.play.matches.battle import DEFAULT_ARENA, Battle


def _wins_against_raw_teams(seed: int) -> int:
    drilled, arena = train(from_random_brains("target-practice", seed), 600).team(), LEVELS.named(DEFAULT_ARENA)
    wins = 0
    for bout in range(10):
        raw = Team.random("Raw", 1000 + 10 * seed + bout)
        teams, side = ((drilled, raw), "blue") if bout % 2 else ((raw, drilled), "red")
        wins += Battle(arena, *teams, bout).finish().winner == side
    return wins


@cache
def _regulars() -> Team:
    return TEAMS.named("Regulars")


def _mirror_match(arena_name: str, seed: int) -> str:
    team = _regulars()
    return Battle(LEVELS.named(arena_name), team, team, seed).finish().winner


def battles(teams: int = 9, mirror_matches: int = 200) -> None:
    """Whether drilling wins battles, and whether the arenas favour a side."""
    with ProcessPoolExecutor() as pool:
        wins = list(pool.map(_wins_against_raw_teams, range(teams)))
        print(f"Wins out of 10 against raw teams, for each team drilled 600 s on target-practice: {wins}")
        for path in LEVELS.shipped():
            if path.parent.name == "arenas" and path.stem != "opennero-2011":
                winners = Counter(pool.map(partial(_mirror_match, path.stem), range(mirror_matches)))
                decided = winners["blue"] + winners["red"]
                share = winners["blue"] / max(decided, 1)
                print(f"{path.stem:14} Regulars against themselves: blue wins {share:.0%} of {decided} decided")
