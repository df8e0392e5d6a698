"""Animated clips, as GIF files that anyone can watch. Making one needs no display."""

import io
import math
import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from game.art import fonts, palette
from game.art.artist import FieldArtist
from game.art.camera import Bounds, Camera, Rect
from game.art.director import Director
from game.art.drawing import Drawing
from game.art.emblems import Livery, badge_picture, liveries_of
from game.errors import FileError
from game.files.disk import check_writable, write_atomically
from game.files.replay import Replay
from game.files.trash import Trash
from game.play.matches.playback import Playback
from game.play.training.workspace import WorkspaceFrame
from game.sim.state import TICK
from game.text import clock

SECONDS_PER_FRAME, MOST_FRAMES = 0.07, 260
_WIDTH, _HEIGHT, _BAR = 720, 380, 32
_ROBOT_PIXELS = 11
_FRAMES_PER_SHOT, _FRAMES_OF_ENDING = 18, 14
_MILLISECONDS_OF_LAST_FRAME = 1800
_TRASH = Trash((".gif",))


class Title(NamedTuple):
    text: str
    livery: Livery


class ClipFrame(NamedTuple):
    drawing: Drawing
    left: Title
    middle: str
    right: Title
    banner: str = ""


def battle_frames(replay: Replay, you: int = 0) -> Iterator[ClipFrame]:
    """Yield the frames of a whole battle. A long one is sped up to fit.

    The camera cuts and never pans, because a GIF stores only the pixels that change.
    """
    playback, preview, camera, director = Playback(replay), Playback(replay), Camera(), Director()
    artist = FieldArtist(playback.frame().field, liveries_of(*replay.insignias, you=you), wrecks_stay=True)
    camera.frame(Rect(0, 0, _WIDTH, _HEIGHT), artist.field.layout.size)
    ticks = max(math.ceil(replay.outcome.ticks / (MOST_FRAMES - _FRAMES_OF_ENDING)), round(SECONDS_PER_FRAME / TICK))
    for number in range(math.ceil(replay.outcome.ticks / ticks) + _FRAMES_OF_ENDING):
        for _ in range(steps := math.ceil(ticks / 4)):  # in small steps, or the artist would skip most effects
            playback.advance(round(ticks / steps))
            artist.take((frame := playback.frame()).field, SECONDS_PER_FRAME / steps)
        if number % _FRAMES_PER_SHOT == 0:
            preview.submit(frame.field.ticks + ticks * _FRAMES_PER_SHOT // 2)  # the middle of the shot
            director.cut(camera, preview.frame().field, _ROBOT_PIXELS)
        artist.paint(camera, trails=False)
        alive = frame.field.scene.bodies["alive"]
        left, right = (
            f"{name[:24]}  {alive[team.units].sum()}"
            for name, team in zip(replay.names, frame.field.teams, strict=True)
        )
        banner = frame.outcome.verdict(replay.names) if frame.outcome else ""
        titles = Title(left, artist.liveries[0]), clock(frame.field.ticks * TICK), Title(right, artist.liveries[1])
        yield ClipFrame(artist.finish(camera.bounds), *titles, banner)


def training_frame(frame: WorkspaceFrame, drawing: Drawing) -> ClipFrame:
    goal = frame.task.goal
    progress = f"{goal.title}: {frame.goal_shares[frame.focus]:.0%}" if goal else f"{frame.charts.births:,} births"
    titles = Title(frame.name[:24], Livery.of(frame.insignia)), f"{clock(frame.charts.seconds)} of training"
    return ClipFrame(drawing, *titles, Title(progress, Livery(palette.GOOD)))


def check_clip_destination(path: Path) -> None:
    if path.suffix.lower() not in _TRASH.suffixes:
        raise FileError(path, "cannot be a clip; choose a name that ends in .gif")
    check_writable(path)


def write_clip(path: Path, gif: bytes) -> Path | None:
    """Write a clip, and return where in the trash the file that it replaced is, if there was one."""
    return _TRASH.replace(path, partial(write_atomically, content=gif))


def as_gif(clip: Iterable[ClipFrame]) -> bytes:
    frames = list(clip)
    left, bottom, right, top = frames[0].drawing.bounds
    picture_of = partial(
        _picture_of, height=min(max(round(_WIDTH * (top - bottom) / (right - left)), _WIDTH // 3), _WIDTH)
    )
    samples = [np.asarray(picture_of(frame)) for frame in (*frames[:: 1 + len(frames) // 8], frames[-1])]
    # One palette for all frames, and no dithering, keep the ground's pixels the same from frame to frame.
    colours = Image.fromarray(np.concatenate(samples)).quantize(255, Image.Quantize.FASTOCTREE)
    with ThreadPoolExecutor(os.process_cpu_count()) as pool:
        first, *rest = pool.map(
            lambda frame: picture_of(frame).quantize(palette=colours, dither=Image.Dither.NONE), frames
        )
    durations = [round(1000 * SECONDS_PER_FRAME)] * len(rest) + [_MILLISECONDS_OF_LAST_FRAME]
    first.save(
        content := io.BytesIO(),
        "GIF",
        save_all=True,
        append_images=rest,
        duration=durations if rest else durations[0],
        loop=0,
    )
    return content.getvalue()


def _picture_of(frame: ClipFrame, height: int) -> Image.Image:
    picture = Image.new("RGB", (_WIDTH, height + _BAR), _bytes_of(palette.PANEL))
    picture.paste(Image.fromarray(_cropped(frame.drawing, height).render(_WIDTH, height)), (0, _BAR))
    pen = ImageDraw.Draw(picture)

    def write(
        x: float, y: float, text: str, colour: palette.Colour, anchor: str, size: int = 17, outline: int = 0
    ) -> None:
        if not text:
            return
        font = _font(fonts.display_font_for(text), size)
        pen.text(
            (x, y), text, _bytes_of(colour), font, anchor, stroke_width=outline, stroke_fill=_bytes_of(palette.WELL)
        )

    for (text, livery), x, direction, anchor in ((frame.left, 20, 1, "lm"), (frame.right, _WIDTH - 20, -1, "rm")):
        if livery.emblem:
            picture.paste(badge := _badge(livery), (x - badge.width // 2, (_BAR - badge.height) // 2), badge)
        write(x + direction * (20 if livery.emblem else -10), _BAR / 2, text, livery.hull, anchor)
    write(_WIDTH / 2, _BAR / 2, frame.middle, palette.TEXT, "mm")
    write(_WIDTH - 8, height + _BAR - 12, "NEUROSQUAD", palette.ACCENT, "rm", size=14, outline=2)
    write(_WIDTH / 2, _BAR + 56, frame.banner, palette.TEXT, "mm", size=34, outline=3)
    return picture


def _cropped(drawing: Drawing, height: int) -> Drawing:
    """Return a view in the shape of a clip, with all of its height or all of its width."""
    left, bottom, right, top = drawing.bounds
    half = min((right - left) / _WIDTH, (top - bottom) / height) / 2
    x, y = (left + right) / 2, (bottom + top) / 2
    return drawing._replace(bounds=Bounds(x - half * _WIDTH, y - half * height, x + half * _WIDTH, y + half * height))


def _bytes_of(colour: palette.Colour) -> tuple[int, ...]:
    return tuple(round(255 * channel) for channel in colour[:3])


@lru_cache(maxsize=8)
def _font(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)


@lru_cache(maxsize=4)
def _badge(livery: Livery) -> Image.Image:
    return Image.fromarray(badge_picture(livery, 26))
