"""Each reason is given for a battle that was staged to produce it, and not for one that lacks only its cause."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from game.files.library import REPLAYS
from game.model.level import Level
from game.model.team import Platoon, Team
from game.play.matches.battle import Battle
from game.play.matches.recorder import BattleRecorder
from game.play.review.causes import FINDERS, Party
from game.play.review.reasons import reasons_for
from game.sim.senses import DEFAULT_SENSES
from tests.files.test_samples import SAMPLES
from tests.helpers import puppet, typed_brain

SHOOTER, CHARGER, PACIFIST = typed_brain(), typed_brain(drive=1), typed_brain(fire=-1)
CHARGING_PACIFIST, RUNNER = typed_brain(drive=1, fire=-1), typed_brain(drive=1, fire=-1, toward="flag")
PLODDER, IDLER, SPINNER = typed_brain(drive=0.013, fire=-1), puppet(fire=-1), puppet(turn=1, fire=1)
WALL = [{"from": [400, 0], "to": [400, 800]}]
SANDBAGS = [{"from": [455, 300], "to": [455, 500]}]


def team(*brains, as_="rifleman", name=""):
    return Team.of_genomes(name, DEFAULT_SENSES, brains).as_class(as_)


def army(marksmen, riflemen):
    lead = replace(team(marksmen, as_="marksman"), platoon=Platoon("", 10))
    return replace(lead, allies=(replace(team(riflemen), platoon=Platoon("", 37, number=2)),))


def fight(blue, red=None, gap=140, radius=40, robots=20, **keys):
    spawns = {
        name: {"at": [400 + side * gap / 2, 400], "radius": radius} for name, side in (("spawn", -1), ("red_spawn", 1))
    }
    arena = Level.model_validate({"time_limit": 20, "standoff": 100, **spawns, **keys})
    teams = replace(blue, name="Ours"), replace(red or team(SHOOTER), name="Theirs")
    return BattleRecorder(Battle(arena, *teams, seed=0, robots=robots)).finish()


MARKSMEN, HEAVIES, MORTARS = (team(SHOOTER, as_=name) for name in ("marksman", "heavy", "mortar"))
HALF_ARMED = team(SHOOTER, PACIFIST)
FLAG = {"flags": [{"at": [400, 400]}], "gap": 400}
STAGINGS = {
    "closing_in": (
        {"blue": team(PLODDER), "red": MARKSMEN, "gap": 450},
        {"blue": team(PACIFIST), "gap": 300},
    ),
    "outranged": ({"blue": team(SHOOTER), "red": MARKSMEN, "gap": 300}, {"blue": team(PACIFIST), "gap": 150}),
    "too_close": ({"blue": MARKSMEN, "gap": 50, "radius": 25}, {"blue": team(PACIFIST, as_="marksman"), "gap": 160}),
    "facing_away": ({"blue": team(IDLER)}, {"blue": team(PACIFIST)}),
    "held_fire": ({"blue": team(PACIFIST)}, {"blue": team(SPINNER)}),
    "missed": ({"blue": team(SPINNER)}, {"blue": team(SHOOTER, PACIFIST, PACIFIST)}),
    "fewer_guns": ({"blue": team(SHOOTER, IDLER)}, {"blue": HALF_ARMED}),
    "focused_fire": ({"blue": MORTARS, "red": HEAVIES, "gap": 150, "radius": 70, "robots": 50}, {"blue": HALF_ARMED}),
    "piecemeal": ({"blue": team(CHARGER, IDLER, IDLER), "gap": 500}, {"blue": team(CHARGING_PACIFIST)}),
    "armour": (
        {"blue": team(SHOOTER), "red": HEAVIES},
        {"blue": team(SHOOTER, PACIFIST, PACIFIST, PACIFIST, as_="marksman")},
    ),
    "cover": (
        {"blue": HALF_ARMED, "sandbags": SANDBAGS, "radius": 25},
        {"sandbags": [{"from": [520, 300], "to": [520, 500]}]},
    ),
    "shot_at_walls": (
        {"blue": team(SHOOTER), "red": MORTARS, "walls": WALL, "gap": 170},
        {"blue": team(SHOOTER, *[PACIFIST] * 9), "walls": []},
    ),
    "stuck": ({"blue": team(CHARGING_PACIFIST), "red": MORTARS, "walls": WALL, "gap": 240}, {"blue": team(PACIFIST)}),
    "shelled": ({"blue": team(IDLER), "red": MORTARS, "gap": 180}, {"red": MARKSMEN}),
    "deadly_class": (
        {"blue": team(IDLER), "red": army(SHOOTER, PACIFIST), "gap": 180},
        {"red": army(SHOOTER, SHOOTER)},
    ),
    "hill": (
        {"blue": team(IDLER), "red": team(RUNNER), "victory": {"kind": "hill", "hold": 5}, **FLAG},
        {"red": team(CHARGER), "flags": [{"at": [400, 750]}]},
    ),
    "flag": (
        {"blue": team(IDLER), "red": team(RUNNER), "victory": {"kind": "flag", "captures": 1}, **FLAG},
        {"red": team(CHARGER), "flags": [{"at": [400, 750]}]},
    ),
    "turning_point": ({"blue": team(IDLER)}, {"red": team(RUNNER), "victory": {"kind": "hill", "hold": 5}, **FLAG}),
}
"""How blue comes to lose in this way, and what is changed so that it loses in another."""


def kinds_of(replay):
    return [reason.kind for reason in reasons_for(replay, most=None)]


def test_every_kind_of_reason_is_staged():
    assert {find.__name__.lstrip("_") for find in FINDERS} == STAGINGS.keys()


@pytest.mark.parametrize("kind", STAGINGS)
def test_a_reason_is_given_where_its_cause_is_staged_and_not_where_it_is_taken_away(kind):
    staging, changes = STAGINGS[kind]
    staged, control = fight(**staging), fight(**staging | changes)
    assert staged.outcome.winner == control.outcome.winner == "red"
    assert kind in kinds_of(staged)
    assert kind not in kinds_of(control)
    assert all(0 <= reason.tick < staged.outcome.ticks for reason in reasons_for(staged, most=None))


def test_a_turning_point_is_not_named_when_both_sides_lost_the_same_share():
    def party(name, damage):
        facts = SimpleNamespace(damage=np.array([[damage]]), ticks=np.array([0]), costs=np.array([1.0]))
        return Party(facts, name, name, name, name)

    turning_point = next(find for find in FINDERS if find.__name__ == "_turning_point")
    assert turning_point(party("Ours", 0.384), party("Theirs", 0.376)) is None
    assert "lost 39%" in turning_point(party("Ours", 0.39), party("Theirs", 0.376))[0]


def test_a_draw_says_so():
    assert reasons_for(fight(team(IDLER), team(IDLER)))[0].sentence == "Neither side ever hurt the other."


def test_the_figure_in_a_reason_is_the_measured_one_and_its_moment_is_when_it_happened():
    replay = fight(team(SHOOTER), MARKSMEN, gap=300)
    assert (
        reasons_for(replay, you=0)[0].sentence
        == "You took 100% of your damage from beyond your own range, while not closing in."
    )
    assert reasons_for(replay)[0].sentence.startswith("Ours took 100% of their damage")
    replay = fight(team(PLODDER), MARKSMEN, gap=540)
    (reason,) = (reason for reason in reasons_for(replay, most=None) if reason.kind == "closing_in")
    first_hurt = 2 * (replay.tables["health"].min(axis=1) < 100).argmax()
    assert first_hurt > 90
    assert first_hurt - 60 < reason.tick <= first_hurt


@pytest.mark.parametrize("version", range(1, 5))
def test_replays_of_earlier_releases_have_reasons_too(version):
    assert reasons_for(REPLAYS.read(SAMPLES / f"battle-{version}.replay"))
