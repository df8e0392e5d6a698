"""Tracks made at random, and small changes to them. All that come out fit the field and never cross themselves."""

import math
from collections.abc import Callable

import numpy as np
from pydantic import ValidationError

from game.rules.track.piece import Track
from game.rules.track.road import Places

FIELD = 800.0
_TIGHTEST_RADIUS = 22.0
_MIN_POINTS, _MAX_POINTS, _MIN_STEP = 4, 14, 60.0


def random_track(rng: np.random.Generator, width: float = 70) -> Track:
    def corners() -> Places:
        count = int(rng.integers(6, 12))
        angles = (np.arange(count) + rng.uniform(-0.3, 0.3, count)) / count + rng.random()
        radii = rng.uniform(110, 350, count)
        directions: Places = np.exp(1j * math.tau * angles * int(rng.choice([-1, 1])))
        return FIELD / 2 * (1 + 1j) + radii * directions

    return _first_valid(corners, width)


def varied(track: Track, rng: np.random.Generator) -> Track:
    """Return a mutated track, with some points moved and perhaps one added or removed."""

    def corners() -> Places:
        places, at = np.array([complex(*corner) for corner in track.corners]), int(rng.integers(len(track.corners)))
        roll = rng.random()
        if roll < 0.15 and len(places) < _MAX_POINTS:
            places = np.insert(places, at, (places[at - 1] + places[at]) / 2)
        elif roll < 0.3 and len(places) > _MIN_POINTS:
            places = np.delete(places, at)
        moved = (rng.random(len(places)) < 0.2) | (np.arange(len(places)) == at)
        return places + moved * (rng.normal(0, 55, (len(places), 2)) @ [1, 1j])

    return _first_valid(corners, track.width)


def _first_valid(corners: Callable[[], Places], width: float) -> Track:
    """Draw corners until they make a track that fits the field, has no sharp kink, and has room between stretches."""
    margin = width / 2 + 8
    while True:
        places = corners()
        x, y = (part.clip(margin, FIELD - margin).round() for part in (places.real, places.imag))
        places = x + 1j * y
        if np.abs(places - np.roll(places, 1)).min() < _MIN_STEP:
            continue
        turns = np.abs(np.angle((np.roll(places, -1) - places) / (places - np.roll(places, 1))))
        places = np.roll(places, -int(turns.argmin()))  # the start is on the straightest stretch
        try:
            track = Track(corners=[(place.real, place.imag) for place in places.tolist()], width=width)
        except ValidationError:
            continue
        centre = track.road.centre
        edges = np.concatenate([centre.real, centre.imag])
        fits = edges.min() > width / 2 and edges.max() < FIELD - width / 2
        has_no_kink = np.abs(track.road.curvature).max() < 1 / _TIGHTEST_RADIUS
        if fits and has_no_kink and track.road.narrowest[0] > width + 8:
            return track
