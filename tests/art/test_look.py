"""What the field looks like, judged from pictures that are drawn without a display."""

import colorsys
from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageSequence

from benchmarks.review import filmed_hits
from game.art import emblems, palette, shots, sprites, units
from game.art.artist import FieldArtist
from game.art.camera import Bounds, Camera, Rect
from game.art.clip import MOST_FRAMES, as_gif, battle_frames, write_clip
from game.art.director import ROBOT_PIXELS, Director
from game.art.drawing import GroundTile
from game.art.painter import Painter
from game.art.raster import Canvas
from game.art.sounds import AMBIENCE, EFFECTS
from game.art.sprite import stances_of
from game.art.terrains import TERRAINS
from game.files.library import LEVELS, TEAMS
from game.model.insignia import COLOURS, EMBLEMS, TRIMS
from game.model.team import Team
from game.play.matches.battle import Battle
from game.play.matches.playback import Playback
from game.play.matches.recorder import BattleRecorder
from game.sim.chassis import Chassis
from game.sim.classes import CLASSES
from game.sim.events import EVENT, Event
from game.sim.layout import TERRAIN_NAMES
from tests.helpers import level, puppet, world_with


def picture_of(paint, reach=3.5):
    painter, canvas = Painter(), Canvas(64, 64, Bounds(-reach, -reach, reach, reach))
    paint(painter)
    canvas.draw(painter.take())
    return canvas.pixels


def robot_picture(name="rifleman", hull=palette.BLUE, trim=palette.WHITE, **stance):
    stances = stances_of(np.zeros(1), 0, 0, 1)
    for key, value in stance.items():
        stances[key] = value
    sprite = sprites.of_robot(Chassis(), name)
    return picture_of(lambda painter: sprite.draw(painter, stances, np.array([hull]), np.array([trim])))


def replay_of(blue, red, arena, seed=0):
    return BattleRecorder(Battle(LEVELS.stock(arena), TEAMS.stock(blue), TEAMS.stock(red), seed)).finish()


def view_of(artist, x, y, scale=3.0):
    camera = Camera()
    camera.frame(Rect(0, 0, 200, 200), artist.field.layout.size)
    camera.look_at(x, y, scale)
    artist.paint(camera)
    return artist.finish(camera.bounds).render(200, 200).astype(int)


def test_each_terrain_has_its_own_ground_walls_props_light_and_sound():
    assert tuple(TERRAINS) == tuple(AMBIENCE) == TERRAIN_NAMES
    for parts in zip(*(terrain[:3] + terrain[5:] for terrain in TERRAINS.values()), strict=True):
        assert len(set(parts)) == len(TERRAINS)
    colours = [np.array(GroundTile(name, False, 0).average_colour()) for name in TERRAINS]
    assert min(np.abs(first - second).max() for first, second in combinations(colours, 2)) > 0.08
    assert {LEVELS.read(path).first_task.terrain for path in LEVELS.shipped()} == set(TERRAINS)


def test_no_sound_is_silent_or_clipped_and_every_weapon_has_one():
    assert all(0.01 < np.abs(make()).max() < 1 for make in (EFFECTS | AMBIENCE).values())
    assert len({look.sound for look in shots.LOOKS.values()} & EFFECTS.keys()) == len(shots.LOOKS)


def test_the_terrain_changes_nothing_but_the_looks():
    plain = LEVELS.stock("pillars").changed(terrain="yard")
    snowy, teams = plain.changed(terrain="snow"), (TEAMS.stock("Regulars"), TEAMS.stock("Kiters"))
    assert plain.fingerprint() == snowy.fingerprint()
    assert plain.first_task.scores_like(snowy.first_task)
    assert Battle(plain, *teams, 0, robots=10).finish() == Battle(snowy, *teams, 0, robots=10).finish()


@pytest.mark.parametrize(("first", "second"), list(combinations(CLASSES, 2)))
def test_each_class_is_known_by_its_outline(first, second):
    own, other = (robot_picture(name)[..., 3] > 0.5 for name in (first, second))
    size = {name: CLASSES[name].body_factors.get("radius", 1) for name in (first, second)}
    assert (own & other).sum() / (own | other).sum() < 0.8 or abs(size[first] - size[second]) >= 0.3


@pytest.mark.parametrize("name", CLASSES)
@pytest.mark.parametrize("stance", [{"travelled": 1.1}, {"recoil": 1}, {"health": 0.3}], ids=str)
def test_a_robot_shows_that_it_moves_fires_and_is_hurt(name, stance):
    assert (np.abs(robot_picture(name, **stance) - robot_picture(name)).max(axis=2) > 0.15).sum() > 5


def test_each_weapon_has_an_effect_of_its_own():
    shot = np.zeros(1, EVENT)
    shot["x"], shot["to_x"], shot["kind"] = -30, 30, Event.HIT

    def effect(weapon):
        return picture_of(
            lambda painter: shots.draw_shots(
                painter, shot, np.array([weapon]), np.array([0.2]), np.array([palette.BLUE])
            ),
            40,
        )

    pictures = list(map(effect, range(len(shots.LOOKS))))
    assert all(np.abs(first - second).max() > 0.4 for first, second in combinations(pictures, 2))


def test_no_colouring_gives_a_trainee_the_hue_or_the_turret_of_an_enemy():
    ramp = palette.ramp(palette.LOW_TO_HIGH, np.linspace(0, 1, 50)).tolist()
    hulls = [*palette.SPECIES, *palette.MODES, *palette.SQUAD_COLOURS.values(), palette.UNJUDGED, palette.ALLY, *ramp]
    red = colorsys.rgb_to_hsv(*palette.RED[:3])[0]
    for hue, saturation, _ in (colorsys.rgb_to_hsv(*hull[:3]) for hull in (*hulls, *palette.TRIMS.values())):
        assert saturation < 0.1 or 55 < 360 * ((hue - red) % 1) < 290
    assert min(np.mean(trim[:3]) for trim in palette.TRIMS.values()) > np.mean(palette.ENEMY_TRIM[:3]) + 0.5
    field = world_with([(100, 100, 0)], enemies=[{"kind": "dummy", "at": [300, 300]}]).frame()
    paint = units.Paint.of(field, (emblems.Livery(trim=palette.WHITE), emblems.Livery.of_enemy()))
    assert (paint.hulls.tolist(), paint.trims.tolist()) == (
        [[*palette.BLUE], [*palette.RED]],
        [[*palette.WHITE], [*palette.ENEMY_TRIM]],
    )


def test_every_insignia_that_a_file_can_hold_can_be_drawn():
    assert (tuple(palette.SQUAD_COLOURS), tuple(palette.TRIMS)) == (COLOURS, TRIMS)
    badges = [emblems.badge_picture(emblems.Livery(emblem=name), 32).astype(int) for name in EMBLEMS]
    assert all(np.abs(first - second).mean() > 5 for first, second in combinations(badges, 2))


def test_a_death_leaves_a_mark_which_winding_back_takes_away():
    playback = Playback(replay := replay_of("Rookies", "Regulars", "open-field"))
    artist, death = FieldArtist(playback.frame().field), replay.events.kind.index(Event.DEATH)

    def brightness_at(tick):
        playback.submit(tick)
        field = playback.frame().field
        field.scene.bodies["alive"] = False
        artist.take(field, has_jumped=True)
        return view_of(artist, *place)[90:110, 90:110].mean()

    place = [replay.tables[axis][replay.events.tick[death] // 2, replay.events.unit[death]] / 4 for axis in "xy"]
    before, after = brightness_at(0), brightness_at(replay.outcome.ticks)
    assert after < 0.85 * before
    assert brightness_at(0) == before


@pytest.mark.parametrize(
    ("blue", "red", "arena"),
    [("Regulars", "Kiters", "open-field"), ("Raiders", "Legion", "ruins"), ("Battery", "Phalanx", "no-mans-land")],
)
def test_the_director_shows_a_fight_with_robots_of_16_pixels_at_720p(blue, red, arena):
    in_view, close_enough = filmed_hits(Playback(replay_of(blue, red, arena)))
    assert in_view > 0.85
    assert close_enough > 0.9


def test_the_director_closes_in_on_the_unit_that_it_follows():
    field, camera, director = world_with([(250, 550, 0)], puppet()).frame(), Camera(), Director()
    camera.frame(Rect(0, 0, 670, 670), (800, 800))
    for _ in range(100):
        director.follow(camera, field, 0, 0.1, ROBOT_PIXELS)
    assert camera.centre == pytest.approx((250, 550), abs=5)
    assert 2 * field.scene.bodies["radius"][0] * camera.scale >= 16


def test_the_director_keeps_the_flag_and_the_start_of_a_drill_in_view():
    world = world_with(
        [(100, 100, 0)], puppet(), flags=[{"at": [700, 200]}], enemies=[{"kind": "turret", "at": [150, 150]}]
    )
    camera = Camera()
    camera.frame(Rect(0, 0, 670, 670), (800, 800))
    Director().cut(camera, world.frame(), ROBOT_PIXELS)
    assert camera.bounds.left < 100 < 700 < camera.bounds.right


def test_a_clip_of_a_long_battle_is_short_moves_and_ends_with_the_result(tmp_path):
    arena = level(red_spawn={"at": [250, 100]}, time_limit=200, stalemate=600, standoff=600, robot={"health": 0})
    replay = BattleRecorder(Battle(arena, Team.random("野狼", 0), Team.random("늑대", 1), 0, robots=2)).finish()
    frames = list(battle_frames(replay))
    assert MOST_FRAMES - 20 < len(frames) <= MOST_FRAMES
    assert (frames[0].banner, frames[-1].banner, frames[-1].middle) == ("", "Victory for 늑대", "3:20")
    write_clip(tmp_path / "clip.gif", as_gif(frames[::40]))
    with Image.open(tmp_path / "clip.gif") as clip:
        pictures = [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(clip)]
    assert len(pictures) == 7
    assert (pictures[0][40:] != pictures[1][40:]).any()
