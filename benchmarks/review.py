"""How often a report finds a cause, how near a rating comes, and how much of a fight the director shows."""

import random
from concurrent.futures import ProcessPoolExecutor
from itertools import product

import numpy as np

from benchmarks.duels import ARENAS, arena_named, stock_team
from game.art.camera import Camera, Rect
from game.art.director import ROBOT_PIXELS, Director
from game.files.ladder import ladder
from game.play.league.ladder_rating import rate
from game.play.matches.battle import Battle
from game.play.matches.playback import Playback
from game.play.matches.recorder import BattleRecorder
from game.play.review.reasons import reasons_for
from game.sim.events import Event


def filmed_hits(playback: Playback) -> tuple[float, float]:
    """Return the share of a battle's hits that the director shows at 720p, and that find it close enough in."""
    camera, director, seen, hits = Camera(), Director(), 0, []
    camera.frame(Rect(0, 0, 1280, 720), playback.replay.arena.first_task.size)
    while not (frame := playback.frame()).outcome:
        director.move(camera, frame.field, 0.1, ROBOT_PIXELS)
        events, seen = frame.field.events.since(seen), frame.field.events.seen_all
        (left, bottom, right, top), width = camera.bounds, 2 * frame.field.scene.bodies["radius"].min() * camera.scale
        hits += [
            (left < hit["to_x"] < right and bottom < hit["to_y"] < top, width >= 16)
            for hit in events[events["kind"] == Event.HIT]
        ]
        playback.advance(3)
    in_view, close = np.mean(hits or [(np.nan, np.nan)], axis=0)
    return in_view, close


def _reviewed(seed: int) -> tuple[float, ...]:
    blue, red = random.Random(seed).sample([*ladder()], 2)
    replay = BattleRecorder(
        Battle(arena_named(ARENAS[seed % len(ARENAS)]), stock_team(blue), stock_team(red), seed)
    ).finish()
    has_a_cause = any(reason.kind not in ("turning_point", "close") for reason in reasons_for(replay))
    return has_a_cause, *filmed_hits(Playback(replay))


def reports(battles: int = 140) -> None:
    """Battles between random rungs: how many get a cause, and what the director shows of them."""
    with ProcessPoolExecutor() as pool:
        causes, in_view, close = np.array([*pool.map(_reviewed, range(1000, 1000 + battles))]).T
    print(f"The report names a cause for {causes.mean():.0%} of {battles} battles.")
    for what, shares in (("are in view", in_view), ("find robots 16 pixels wide or more", close)):
        print(f"Hits that {what}: {np.nanmean(shares):.0%} on average, {np.nanmin(shares):.0%} at worst.")


def _rating_of(setting: tuple[str, int]) -> float:
    return rate(stock_team(setting[0]), setting[1])


def squad_rating(seeds: int = 3) -> None:
    """The rating that each rung gets as a squad in training, against its place on the ladder."""
    with ProcessPoolExecutor() as pool:
        ratings = np.reshape([*pool.map(_rating_of, product(ladder(), range(1, 1 + seeds)))], (-1, seeds))
    errors = ratings - [[rung.rating] for rung in ladder().values()]
    print(
        f"Against the ladder: {np.sqrt(np.mean(errors**2)):.0f} root mean square, {np.abs(errors).max():.0f} at worst."
    )
    print(f"From seed to seed: a standard deviation of {np.sqrt(ratings.var(axis=1, ddof=1).mean()):.0f}.")
