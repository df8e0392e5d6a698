"""The ways of losing a battle, each of which rests on a measurement of its replay.

A finder looks for one of them. It speaks only if the loser suffered from that, and clearly more than the winner did.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.files.replay import TICKS_PER_FRAME
from game.play.review.evidence import Evidence, as_points
from game.rules.cover import CoverRules
from game.rules.victory import FlagRules, HillRules
from game.sim.classes import CLASSES
from game.sim.events import Event
from game.sim.state import NOBODY, TICK, Floats, Ints, Mask, to_ticks
from game.sim.weapons import ARMOUR_ARC_COS
from game.text import clock

_LEAST_SHARE, _LEAST_LEAD = 0.25, 0.15
"""A cause must account for this share, and for this much more than it does on the winning side."""
_FEWEST_EVENTS = 5
_MOMENT, _LEAD_IN = to_ticks(3), to_ticks(1)


class Party(NamedTuple):
    """A side, and the words for it, such as "you", "your", "your" and "yours"."""

    facts: Evidence
    name: str
    its: str
    possessive: str
    own: str

    @classmethod
    def named(cls, facts: Evidence, name: str) -> Party:
        possessive = f"{name}'" if name.endswith("s") else f"{name}'s"
        return cls(facts, name, "their", possessive, possessive)


type _Found = tuple[str, str, int, float] | None
"""A reason without its kind."""
FINDERS: list[Callable[[Party, Party], _Found]] = []


def _finder(find: Callable[[Party, Party], _Found]) -> Callable[[Party, Party], _Found]:
    FINDERS.append(find)
    return find


def _peak(ticks: Ints, amounts: Floats | None = None) -> int:
    """Return a tick just before the few seconds in which most happened. The ticks are in order."""
    totals = np.append(0, np.ones(len(ticks)) if amounts is None else amounts).cumsum()
    within = totals[ticks.searchsorted(ticks + _MOMENT)] - totals[:-1]
    return max(int(ticks[within.argmax()]) - _LEAD_IN, 0) if len(ticks) else 0


def _stands_out(losers: float, winners: float) -> bool:
    return losers >= _LEAST_SHARE and losers - winners >= _LEAST_LEAD


def _by_damage(loser: Party, winner: Party, when: Callable[[Evidence], Mask], circumstance: str, advice: str) -> _Found:
    """Look for a circumstance in which the loser took much of its damage."""
    lost, won = (
        (facts.damage * when(facts)).sum(axis=1) / max(facts.damage.sum(), 1e-9)
        for facts in (loser.facts, winner.facts)
    )
    # The winner's share counts for little if it took little damage.
    scale = min(winner.facts.damage.sum() / max(loser.facts.damage.sum(), 1e-9), 1)
    if not _stands_out(lost.sum(), scale * won.sum()):
        return None
    sentence = f"{loser.name} took {lost.sum():.0%} of {loser.its} damage {circumstance}."
    return sentence, advice, _peak(loser.facts.ticks, lost), lost.sum()


def _beyond_range(facts: Evidence) -> Mask:
    return facts.nearest > facts.arms["range"][facts.rows]


@_finder
def _closing_in(loser: Party, winner: Party) -> _Found:
    circumstance = f"while closing in, before {loser.its} robots could fire"
    advice = "Cross the gap sooner with scouts, behind heavies or from cover to cover, or shoot farther with marksmen."
    return _by_damage(loser, winner, lambda facts: _beyond_range(facts) & facts.closing, circumstance, advice)


@_finder
def _outranged(loser: Party, winner: Party) -> _Found:
    circumstance = f"from beyond {loser.its} own range, while not closing in"
    advice = "Reward Approach enemy, or field a class that shoots farther."
    return _by_damage(loser, winner, lambda facts: _beyond_range(facts) & ~facts.closing, circumstance, advice)


@_finder
def _too_close(loser: Party, winner: Party) -> _Found:
    circumstance = f"with enemies too close for {loser.its} guns to aim at"
    advice = "Push Approach enemy to the left, or screen them with riflemen in an army."
    return _by_damage(
        loser,
        winner,
        lambda facts: facts.sees_the_nearest & (facts.nearest < facts.arms["min_range"][facts.rows]),
        circumstance,
        advice,
    )


@_finder
def _facing_away(loser: Party, winner: Party) -> _Found:
    circumstance, advice = (
        "while facing away from every enemy in range",
        "Reward Hit target, so that they learn to turn and aim.",
    )
    return _by_damage(loser, winner, lambda facts: facts.in_range & ~facts.aimed, circumstance, advice)


@_finder
def _held_fire(loser: Party, winner: Party) -> _Found:
    facts, fired = loser.facts, sum(robot.shots for robot in loser.facts.record.robots)
    chances = facts.has_a_clear_shot * facts.seconds_per_sample / (facts.arms["cooldown"][facts.rows] * TICK)
    if chances.sum() < 2 * _FEWEST_EVENTS or fired > chances.sum() / 2:
        return None
    shots = f"fired only {fired} shot{'s' * (fired > 1)}" if fired else "never fired"
    sentence = f"{loser.name} {shots}, with an enemy in {loser.its} sights for long enough to fire {chances.sum():.0f}."
    return (
        sentence,
        "Reward Hit target, so that they learn to pull the trigger.",
        _peak(facts.ticks, chances.sum(axis=1)),
        1 - fired / chances.sum(),
    )


def _decisive_damage(loser: Party) -> Floats:
    """Return the loser's damage at each moment, until it has taken half."""
    damage = loser.facts.damage.sum(axis=1)
    return damage * (damage.cumsum() - damage < damage.sum() / 2)


def _share_of_army(facts: Evidence, counted: Mask, weights: Floats) -> float:
    """Return the share of a side's living robots, by cost, that count, averaged over the moments."""
    return float(counted @ facts.costs / (facts.alive @ facts.costs).clip(min=1) @ weights / max(weights.sum(), 1e-9))


@_finder
def _piecemeal(loser: Party, winner: Party) -> _Found:
    early = _decisive_damage(loser)
    own, others = (_share_of_army(facts, facts.in_the_fight, early) for facts in (loser.facts, winner.facts))
    if others - own < 2 * _LEAST_LEAD:
        return None
    sentence = (
        f"Only {own:.0%} of {loser.possessive} army took part in the early fighting, "
        f"against {others:.0%} of {winner.own}."
    )
    return sentence, "Reward Stick together, so that they arrive as one.", _peak(loser.facts.ticks, early), others - own


@_finder
def _missed(loser: Party, winner: Party) -> _Found:
    (fired, hit), (others_fired, others_hit) = (
        np.sum([(robot.shots, robot.hits) for robot in party.facts.record.robots], axis=0) for party in (loser, winner)
    )
    if min(fired, others_fired) < 4 * _FEWEST_EVENTS or (gap := others_hit / others_fired - hit / fired) < _LEAST_LEAD:
        return None
    sentence = (
        f"Only {hit / fired:.0%} of {loser.possessive} shots hit, "
        f"against {others_hit / others_fired:.0%} of {winner.own}."
    )
    advice = "Reward Hit target for longer. A gun that fires at nothing is still reloading when an enemy comes."
    return sentence, advice, _peak(loser.facts.ticks, loser.facts.damage.sum(axis=1)), gap / 2


@_finder
def _fewer_guns(loser: Party, winner: Party) -> _Found:
    """Compare the guns that bore on the enemy early on. Later, the side that is losing has fewer in any case."""
    early = _decisive_damage(loser)
    own, others = (_share_of_army(facts, facts.has_a_clear_shot, early) for facts in (loser.facts, winner.facts))
    if others - own < _LEAST_LEAD / 2:
        return None
    sentence = (
        f"Early in the fight, {own:.0%} of {loser.possessive} guns had a clear shot, "
        f"against {others:.0%} of {winner.own}."
    )
    advice = "Reward Hit target, and a little Approach enemy, so that every gun comes to bear."
    return sentence, advice, _peak(loser.facts.ticks, early), (others - own) / 2


@_finder
def _focused_fire(loser: Party, winner: Party) -> _Found:
    """Compare how much of each side's damage was spent on robots that then fell. A wounded robot still shoots."""

    def finishing_share(facts: Evidence) -> float:
        damage = facts.damage.sum(axis=1)
        end = damage.cumsum().searchsorted(min(loser.facts.damage.sum(), winner.facts.damage.sum()) / 2) + 1
        by_robot = facts.damage[:end].sum(axis=0)
        return (
            by_robot[by_robot >= 0.99 * facts.costs].sum() / by_robot.sum()
            if by_robot.sum() > _FEWEST_EVENTS * facts.costs.mean()
            else np.nan
        )

    suffered, dealt = finishing_share(loser.facts), finishing_share(winner.facts)
    if not suffered - dealt >= _LEAST_LEAD:
        return None
    sentence = (
        f"{winner.name} picked robots off: {suffered:.0%} of {winner.its} early damage went into kills, "
        f"against {dealt:.0%} of {loser.own}."
    )
    advice = "A wounded robot still shoots. Reward Stick together and Avoid fire, so that none is caught alone."
    return sentence, advice, _peak(loser.facts.ticks, _decisive_damage(loser)), (suffered - dealt) / 2


def _by_shots(
    loser: Party, winner: Party, spoiled: Callable[[Evidence], tuple[Ints, Mask]], what: str, advice: str
) -> _Found:
    """Look for something that spoiled many of the loser's shots. `spoiled` gives each shot's tick, and its fate."""
    (ticks, own), (_, others) = spoiled(loser.facts), spoiled(winner.facts)
    if own.sum() < _FEWEST_EVENTS or not _stands_out(own.mean(), others.sum() / max(len(others), 1)):
        return None
    return f"{own.mean():.0%} of {loser.possessive} {what}.", advice, _peak(ticks[own]), own.mean()


@_finder
def _armour(loser: Party, winner: Party) -> _Found:
    def on_armour(facts: Evidence) -> tuple[Ints, Mask]:
        hits = facts.shots(Event.HIT)
        bearings = np.angle((hits.starts - hits.ends) / facts.directions_at(facts.frames_of(hits.ticks), hits.targets))
        is_armoured = (facts.arms["armour"][hits.targets] > 0) & ~facts.arms["pierces"][hits.shooters]
        return hits.ticks, is_armoured & (np.cos(bearings) > ARMOUR_ARC_COS)

    advice = "Marksmen and mortars go through armour, and scouts can get round it."
    return _by_shots(loser, winner, on_armour, "hits struck the armoured front of a robot", advice)


@_finder
def _cover(loser: Party, winner: Party) -> _Found:
    if not (found := loser.facts.rules_of(CoverRules)):
        return None

    def on_cover(facts: Evidence) -> tuple[Ints, Mask]:
        hits, (rules, recorded) = facts.shots(Event.HIT), found
        return hits.ticks, rules.protection_between(
            as_points(hits.ends), as_points(hits.starts), recorded[facts.frames_of(hits.ticks)].astype(float)
        ) > 0

    advice = "Reward Take cover, go round the flank, or lob shells over it with mortars."
    return _by_shots(loser, winner, on_cover, "hits were on robots behind cover", advice)


@_finder
def _shot_at_walls(loser: Party, winner: Party) -> _Found:
    def on_a_wall(facts: Evidence) -> tuple[Ints, Mask]:
        misses, hits = facts.shots(Event.MISS), facts.shots(Event.HIT)
        fell_short = misses.lengths < abs(misses.ends - misses.starts) - 15
        return np.append(misses.ticks, hits.ticks), np.append(fell_short, np.zeros(len(hits.ticks), bool))

    advice = "Train among walls, so that they learn to get a clear line."
    return _by_shots(loser, winner, on_a_wall, "aimed shots hit a wall", advice)


@_finder
def _stuck(loser: Party, winner: Party) -> _Found:
    def at_a_wall(facts: Evidence) -> Floats:
        """Return the share of all the time that falls on each moment, for robots that stand idle against a wall."""
        is_stuck = facts.at_a_wall & ~facts.has_a_clear_shot & (abs(facts.velocities) < 0.3)
        return is_stuck.sum(axis=1) / max(int(facts.alive.sum()), 1)

    own = at_a_wall(loser.facts)
    if not _stands_out(own.sum(), at_a_wall(winner.facts).sum()):
        return None
    sentence = (
        f"{loser.possessive} robots spent {own.sum():.0%} of their time stuck at a wall, with nobody in their sights."
    )
    return (
        sentence,
        "Teach them to find the way round, as in Around the wall.",
        _peak(loser.facts.ticks, own),
        own.sum(),
    )


@_finder
def _shelled(loser: Party, winner: Party) -> _Found:
    deaths = loser.facts.shots(Event.DEATH)
    by_shell = loser.facts.arms["blast"][deaths.shooters] > 0
    if by_shell.sum() < _FEWEST_EVENTS or by_shell.mean() < _LEAST_SHARE:
        return None
    sentence = f"Shells destroyed {by_shell.sum()} of the {len(by_shell)} robots that {loser.name} lost."
    advice = "Push Stick together and Stand ground to the left: a shell lands where its target stood."
    return sentence, advice, _peak(deaths.ticks[by_shell]), by_shell.mean()


@_finder
def _deadly_class(loser: Party, winner: Party) -> _Found:
    deaths, facts = loser.facts.shots(Event.DEATH), winner.facts
    classes = np.array([robot.robot_class for robot in facts.record.robots])
    for name in np.unique(classes).tolist():
        is_theirs = np.isin(deaths.shooters, facts.rows[classes == name]) & (facts.arms["blast"][deaths.shooters] == 0)
        cost = np.average(classes == name, weights=facts.costs)
        if is_theirs.sum() >= _FEWEST_EVENTS and is_theirs.mean() > cost + 2 * _LEAST_LEAD:
            sentence = (
                f"{winner.possessive} {CLASSES[name].plural}, {cost:.0%} of the army, "
                f"made {is_theirs.mean():.0%} of {winner.its} kills."
            )
            return (
                sentence,
                f"Counter them. {CLASSES[name].description}",
                _peak(deaths.ticks[is_theirs]),
                is_theirs.mean() - cost,
            )
    return None


@_finder
def _hill(loser: Party, winner: Party) -> _Found:
    if not (found := loser.facts.rules_of(HillRules)) or loser.facts.replay.outcome.ending != "points":
        return None
    radius, hill = found[0].victory.radius, complex(*loser.facts.arena.flags[0].at)
    own, others = (
        (facts.alive & (abs(facts.places - hill) <= radius)) @ facts.costs for facts in (loser.facts, winner.facts)
    )
    ticks, (low, high) = loser.facts.ticks, sorted(loser.facts.replay.outcome.points)
    delay = (ticks[(own > 0).argmax()] - (arrival := ticks[(others > 0).argmax()])) * TICK
    sentence = f"{winner.name} held the hill for {int(high)} seconds to {int(low)}"
    if not own.any():
        sentence = f"{loser.name} never set foot on the hill"
    elif delay >= 2:
        sentence += f", and got there {delay:.0f} seconds before {loser.name}"
    elif others.sum() > own.sum():
        sentence += f", with {others.mean():.0f} points of robots on it on average, against {own.mean():.0f}"
    return f"{sentence}.", "Reward Score points and Approach flag.", max(int(arrival) - _LEAD_IN, 0), 1.1


@_finder
def _flag(loser: Party, winner: Party) -> _Found:
    if not (found := loser.facts.rules_of(FlagRules)) or loser.facts.replay.outcome.ending != "points":
        return None
    holders, (low, high) = found[0].holders_in(found[1]), sorted(map(int, loser.facts.replay.outcome.points))
    pickups = np.flatnonzero((np.diff(holders, prepend=NOBODY) != 0) & (holders != NOBODY))
    own, others = (pickups[np.isin(holders[pickups], party.facts.rows)] for party in (loser, winner))
    sentence = (
        f"{loser.name} picked the flag up {_times(len(own))}, "
        f"and {'never got it home' if not low else f'got it home {_times(low)}'}"
    )
    sentence = (
        f"{sentence if len(own) else f'{loser.name} never touched the flag'}; {winner.name} got it home {_times(high)}."
    )
    return (
        sentence,
        "Reward Score points. Scouts carry fastest.",
        _peak(TICKS_PER_FRAME * (own if len(own) else others)[:1]),
        1.1,
    )


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


@_finder
def _turning_point(loser: Party, winner: Party) -> _Found:
    """Name the few seconds that did most harm. It says when and not why, so it comes last."""
    own, others, ticks = loser.facts.damage.sum(axis=1), winner.facts.damage.sum(axis=1), loser.facts.ticks
    start = _peak(ticks, own - others)
    during = (start <= ticks) & (ticks < start + _LEAD_IN + _MOMENT)
    lost, cost = (damage[during].sum() / party.facts.costs.sum() for damage, party in ((own, loser), (others, winner)))
    if round(lost, 2) <= round(cost, 2):  # Figures that read the same explain nothing.
        return None
    when = f"In the {(_LEAD_IN + _MOMENT) * TICK:.0f} seconds from {clock(start * TICK)}"
    sentence = (
        f"{when}, {loser.name} lost {_percent(lost)} of {loser.its} army's health, "
        f"and {winner.name} lost {_percent(cost)}."
    )
    return sentence, "Train against this enemy, and reward Hit target and Avoid fire.", start, 0.0


def _percent(share: float) -> str:
    return "under 1%" if 0 < share < 0.01 else f"{share:.0%}"
