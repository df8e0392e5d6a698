"""The balance of the classes, and the ladder of stock armies."""

import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np

from benchmarks.duels import ARENAS, NEW_ARENAS, SPARRING_ARENAS, duels, stock_team, win_rate
from benchmarks.speed import neurosquad
from game.files.ladder import ladder
from game.files.library import TEAMS
from game.model.team import Team
from game.play.league.ratings import fit_ratings
from game.sim.classes import BUDGET, CLASSES

_PURE = {"rifleman": "Fusiliers", "scout": "Raiders", "heavy": "Bulwark", "marksman": "Sharpshooters"}


def _sparred(name: str, opponents: list[str], minutes: float, *options: str) -> Team:
    arenas = [part for arena in SPARRING_ARENAS for part in ("--arena", arena)]
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "team.json")
        neurosquad("spar", *opponents, "--team", name, *arenas, "--minutes", str(minutes), "--out", str(out), *options)
        return TEAMS.read(out)


def counters(minutes: float = 1, seeds: int = 12) -> None:
    """Each class spars for the same time against the other three, and then they all meet, over the arenas."""
    teams = {
        name: _sparred(own, [other for other in _PURE.values() if other != own], minutes) for name, own in _PURE.items()
    }
    rates = {}
    with ProcessPoolExecutor() as pool:
        for first, second in combinations(teams, 2):
            rates[first, second] = win_rate(pool, teams[first], teams[second], ARENAS, seeds)
            rates[second, first] = 1 - rates[first, second]
    print(f"| wins against | {' | '.join(teams)} |")
    for name in teams:
        print(f"| {name} | {' | '.join('' if other == name else f'{rates[name, other]:.0%}' for other in teams)} |")


def _without_support(army: Team) -> Team:
    """Return an army whose mortars' points are spent on more robots for its other platoons."""
    lead, *allies = (own for own in army.platoons if own.robot_class != "mortar")
    rest = replace(lead, allies=tuple(allies))
    platoons = list(rest.platoons)
    while affordable := [
        index
        for index, own in enumerate(platoons)
        if sum(each.robots_in_battle * CLASSES[each.robot_class].cost for each in platoons)
        + CLASSES[own.robot_class].cost
        <= BUDGET
    ]:
        index = min(
            affordable, key=lambda index: platoons[index].robots_in_battle / rest.platoons[index].robots_in_battle
        )
        own = platoons[index]
        platoons[index] = replace(own, platoon=own.platoon and own.platoon._replace(robots=own.robots_in_battle + 1))
    return replace(platoons[0], allies=tuple(platoons[1:]))


def mixed(seeds: int = 4) -> None:
    """The stock armies of several classes against each pure one, and against themselves without their mortars."""
    with ProcessPoolExecutor() as pool:
        print(f"| wins against | {' | '.join(_PURE)} | mortar | itself without mortars |")
        for name in (name for name in ladder() if stock_team(name).allies):
            guns = next(own for own in stock_team(name).platoons if own.robot_class == "mortar")
            rivals: list[Team | str] = [
                *_PURE.values(),
                replace(guns, platoon=None, allies=()),
                _without_support(stock_team(name)),
            ]
            print(
                f"| {name} | {' | '.join(f'{win_rate(pool, name, rival, ARENAS, seeds):.0%}' for rival in rivals)} |",
                flush=True,
            )


def ratings(seeds: int = 2) -> None:
    """The ratings for saves/stock/ladder.yaml, from a round robin over the arenas. The weakest team has 0."""
    names = list(ladder())
    points = np.zeros((len(names), len(names)))
    with ProcessPoolExecutor() as pool:
        for first, second in combinations(range(len(names)), 2):
            wins = duels(pool, names[first], names[second], ARENAS, seeds)[0]
            points[first, second], points[second, first] = wins.sum(), (1 - wins).sum()
    fitted = fit_ratings(points)
    for index in fitted.argsort():
        print(f"{names[index]}: {round(fitted[index] - fitted.min(), -1):.0f}")


def arenas(mirror_seeds: int = 25) -> None:
    """On each new arena: the length of battles between neighbouring rungs, and how often blue wins a mirror match."""
    rungs = list(ladder())
    print("| arena | median seconds | blue wins |")
    with ProcessPoolExecutor() as pool:
        for arena in (*NEW_ARENAS, "trenches"):
            seconds = np.median([duels(pool, *pair, [arena], 2)[1] for pair in pairwise(rungs)])
            wins = np.concatenate([duels(pool, name, name, [arena], mirror_seeds)[0] for name in rungs[-8:]])
            wins[:, 1::2] = 1 - wins[:, 1::2]  # those were fought from the red side
            print(f"| {arena} | {seconds:.0f} | {wins.mean():.0%} of {wins.size} |", flush=True)
