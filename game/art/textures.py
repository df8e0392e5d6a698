"""The ground of each terrain, as a square that repeats without a seam."""

import math

import numpy as np

from game.art import palette
from game.art.camera import Bounds
from game.art.painter import Painter, X, Y, visible_in
from game.art.palette import BLACK, WHITE, faded, rgb
from game.art.raster import Canvas, Pixels
from game.sim.state import Floats

TILE, TEXELS = 600.0, 1024
"""The side of the square, in units and in texels."""
_PLACES = ((np.arange(TEXELS) + 0.5) * TILE / TEXELS).astype(np.float32)
_BOUNDS = Bounds(0, 0, TILE, TILE)


def _noise(seed: int, size: float) -> Pixels:
    """Return fractal noise with a standard deviation of 1, whose largest features are about `size` units across."""
    side = TEXELS if size < 30 else TEXELS // 2
    frequencies = np.hypot(np.fft.fftfreq(side)[:, None], np.fft.rfftfreq(side)).astype(np.float32) * side / TILE
    spectrum = np.fft.rfft2(np.random.default_rng(seed).standard_normal((side, side), np.float32))
    noise = np.fft.irfft2(spectrum / (frequencies**2 + 1 / (2 * size) ** 2) ** 1.05)
    return (noise / noise.std()).repeat(TEXELS // side, 0).repeat(TEXELS // side, 1)


def _texel(code: int) -> Pixels:
    return np.array(rgb(code), np.float32)


def _canvas(dark: int, light: int, shares: Pixels) -> Canvas:
    """Return a canvas on which each texel lies between two colours."""
    canvas, low, high = Canvas(TEXELS, TEXELS, _BOUNDS), _texel(dark), _texel(light)
    canvas.pixels[:] = low + (high - low) * shares.clip(0, 1)[..., None]
    return canvas


def _stain(canvas: Canvas, colour: int, shares: Pixels) -> None:
    """Move each texel some share of the way to a colour."""
    canvas.pixels += shares[..., None] * (_texel(colour) - canvas.pixels)


def _finished(canvas: Canvas, painter: Painter) -> Pixels:
    """Draw the painter's shapes so that one that crosses an edge comes back in on the other side."""
    shapes = painter.take()
    for dx in (-TILE, 0, TILE):
        for dy in (-TILE, 0, TILE):
            shifted = shapes.copy()
            shifted[:, X] += dx
            shifted[:, Y] += dy
            canvas.draw(visible_in(shifted, _BOUNDS))
    return canvas.pixels


def _scattered(rng: np.random.Generator, count: int) -> tuple[Floats, Floats]:
    return rng.uniform(0, TILE, count), rng.uniform(0, TILE, count)


def _grid(spacing: float, offset: float = 0.5) -> tuple[Floats, Floats]:
    places = (np.arange(round(TILE / spacing)) + offset) * spacing
    return np.tile(places, len(places)), np.repeat(places, len(places))


def _draw_pebbles(painter: Painter, rng: np.random.Generator, count: int, colour: palette.Colour) -> None:
    (x, y), size, angle = _scattered(rng, count), rng.uniform(0.5, 1.5, count), rng.uniform(0, math.pi, count)
    painter.boxes(x + 0.7, y - 0.6, 1.3 * size, size, faded(BLACK, 0.18), angle, size)
    painter.boxes(x, y, 1.3 * size, size, colour, angle, size, relief=0.3)


def _draw_cracks(painter: Painter, rng: np.random.Generator, count: int, colour: palette.Colour) -> None:
    headings = rng.uniform(0, math.tau, (count, 1)) + rng.normal(0, 0.6, (count, 8))
    x, y = _scattered(rng, count)
    path = (x + 1j * y)[:, None] + (5 * np.exp(1j * headings)).cumsum(axis=1)
    starts, ends = path[:, :-1].ravel(), path[:, 1:].ravel()
    painter.lines(starts.real, starts.imag, ends.real, ends.imag, 0.25, colour)


def concrete() -> Pixels:
    rng, painter = np.random.default_rng(1), Painter()
    canvas = _canvas(0x39454F, 0x5E6C77, 0.5 + 0.13 * _noise(1, 90) + 0.06 * _noise(2, 2))
    x, y = _grid(100)
    painter.boxes(x, y, 50, 50, palette.with_alphas(BLACK, rng.uniform(0, 0.1, len(x))))
    painter.boxes(x, y, 50, 50, faded(BLACK, 0.3), ring=0.6)
    painter.boxes(x + 0.3, y - 0.3, 49, 49, faded(WHITE, 0.05), ring=0.6)
    _draw_cracks(painter, rng, 22, faded(BLACK, 0.3))
    size = rng.uniform(4, 13, 16)
    painter.boxes(
        *_scattered(rng, 16), 1.6 * size, size, faded(rgb(0x16222E), 0.2), rng.uniform(0, 3, 16), size, blur=7
    )
    for x_of_drain, y_of_drain in ((150, 250), (450, 550)):
        painter.boxes(x_of_drain + np.arange(-3, 4) * 2.4, y_of_drain, 0.6, 6, faded(BLACK, 0.4))
    painter.boxes(np.arange(15, TILE, 30), 406, 8, 1, faded(rgb(0xE0CF7A), 0.16))
    return _finished(canvas, painter)


def sand() -> Pixels:
    rng, painter, dunes = np.random.default_rng(2), Painter(), _noise(3, 160)
    phase = math.tau * (52 * _PLACES + 17 * _PLACES[:, None]) / TILE + 2.2 * _noise(4, 70)
    ripples = np.sin(phase + 0.6 * np.sin(phase)) * (0.6 + 0.5 * dunes).clip(0, 1)
    canvas = _canvas(0xB98C52, 0xE8CB94, 0.55 + 0.11 * dunes + 0.085 * ripples + 0.04 * _noise(5, 1))
    _draw_cracks(painter, rng, 10, faded(rgb(0x6B4520), 0.3))
    _draw_pebbles(painter, rng, 110, rgb(0xB08A5C))
    x, y = (np.repeat(places, 7) for places in _scattered(rng, 26))
    blades = np.exp(1j * rng.uniform(0, math.tau, len(x))) * rng.uniform(2, 5, len(x))
    painter.lines(x, y, x + blades.real, y + blades.imag, 0.3, faded(rgb(0x86793C), 0.8))
    return _finished(canvas, painter)


def snow() -> Pixels:
    rng, painter, drifts = np.random.default_rng(3), Painter(), _noise(6, 60)
    slopes = np.roll(drifts, (-8, 8), (0, 1)) - drifts
    canvas = _canvas(0xA3B9D2, 0xE6EEF6, 0.62 + 0.07 * drifts + 0.11 * slopes + 0.025 * _noise(7, 1))
    ice = (3 * (_noise(8, 110) - 1.35)).clip(0, 0.7)
    _stain(canvas, 0x96C0DA, ice)
    _draw_cracks(painter, rng, 16, faded(WHITE, 0.45))
    _draw_pebbles(painter, rng, 26, rgb(0x8494A8))
    painter.discs(*_scattered(rng, 700), 0.35, WHITE)
    return _finished(canvas, painter)


def iron() -> Pixels:
    rng, painter = np.random.default_rng(4), Painter()
    canvas = _canvas(0x2A2B31, 0x494A52, 0.5 + 0.1 * _noise(9, 50) + 0.05 * _noise(10, 2))
    rust = (0.25 * (_noise(11, 40) - 0.7)).clip(0, 0.4)
    _stain(canvas, 0x55382A, rust)
    x, y = _grid(7.5)
    has_tread = rng.random((8, 8))[(x // 75).astype(int), (y // 75).astype(int)] < 0.45
    slants = np.where((x + y) / 7.5 % 2 < 0.5, 0.8, -0.8)
    painter.boxes(x[has_tread], y[has_tread], 2, 0.5, faded(WHITE, 0.07), slants[has_tread], 0.5)
    x, y = _grid(75)
    painter.boxes(x, y, 37.5, 37.5, faded(BLACK, 0.5), ring=0.7)
    for dx, dy in ((-33, -33), (-33, 33), (33, -33), (33, 33)):
        painter.discs(x + dx, y + dy, 1.1, rgb(0x62636B), relief=0.7)
    for x_of_vent, y_of_vent in ((112.5, 187.5), (412.5, 487.5)):
        painter.boxes(x_of_vent + np.arange(-5, 6) * 4.4, y_of_vent, 1.1, 16, rgb(0x101014))
    painter.discs(*_grid(300), 85, faded(rgb(0xFFD9A0), 0.13), blur=130)  # the pools of light under lamps
    return _finished(canvas, painter)


def grass() -> Pixels:
    rng, painter = np.random.default_rng(5), Painter()
    canvas = _canvas(0x2F5230, 0x5F8A45, 0.48 + 0.13 * _noise(12, 120) + 0.08 * _noise(13, 3))
    dry = (0.8 * (_noise(14, 80) - 1.05)).clip(0, 0.55)
    _stain(canvas, 0x86924A, dry)
    for colour, tufts in ((faded(rgb(0x22421F), 0.45), 900), (faded(rgb(0x8DB35C), 0.4), 700)):
        x, y = (np.repeat(places, 3) for places in _scattered(rng, tufts))
        painter.lines(x, y, x + rng.uniform(-2, 2, len(x)), y + rng.uniform(1.5, 3.5, len(x)), 0.25, colour)
    x, y = (np.repeat(places, 6) + rng.normal(0, 7, 72) for places in _scattered(rng, 12))
    painter.discs(x, y, 0.7, faded(rgb(0xE8E8D0), 0.75))
    _draw_pebbles(painter, rng, 30, rgb(0x7F8677))
    painter.discs(*_scattered(rng, 20), rng.uniform(14, 34, 20), faded(rgb(0xF5F0A0), 0.07), blur=36)  # sunlight
    return _finished(canvas, painter)
