"""The field, the camera and the cards in the real window."""

from itertools import combinations

import numpy as np
import pytest
from imgui_bundle import imgui

from game.art import fonts
from game.ui import widgets
from game.ui.panels import plot
from tests.ui.test_campaign import reach

_RIGHT_BUTTON = 4  # pyglet's own constant cannot be imported before there is a display


@pytest.mark.parametrize("steps", [("Battle", "Fight"), ("Race", "Start")], ids=str)
def test_the_field_fills_the_window_in_a_match(player, steps):
    player.click(*steps)
    assert widgets.on_screen["Field"] == (0, 0, 1280, 720)
    assert sum(card.width * card.height for card in widgets.cards_shown.values()) < 0.2 * 1280 * 720


def test_the_panels_fold_away_in_training_and_undo_still_works(trainer):
    trainer.click("Crate", (200, 200))
    trainer.press("tab")
    assert (widgets.on_screen["Field"].width, trainer.is_shown("Converge")) == (1280, False)
    trainer.press("ctrl+z")
    assert not trainer.level.first_task.crates
    trainer.click("Fold the left panel")
    assert (trainer.is_shown("Converge"), trainer.is_shown("Progress")) == (True, False)


@pytest.mark.parametrize("kind", ["click", "wheel", "drag", "key"])
def test_the_director_is_on_until_any_input_takes_the_camera_over(player, kind):
    player.click("Battle", "Fight")
    view = player.screen.view
    player.wait(20, seconds_each=0.1)
    assert 10 * view.camera.scale >= 16
    player.point_at("Field")
    match kind:
        case "click":
            player.click("Field")
        case "wheel":
            player.send("on_mouse_scroll", 0, 0, 0, -1)
        case "drag":
            player.drag_pixels((600, 300), (700, 300), _RIGHT_BUTTON)
        case _:
            player.press("home")
    player.wait()
    taken = view.camera.centre, view.camera.zoom
    player.wait(20, seconds_each=0.1)
    assert (view.camera.centre, view.camera.zoom) == taken
    player.press("v")
    assert (view.camera.centre, view.camera.zoom) != taken


def test_the_window_and_a_clip_draw_the_same_picture(player):
    player.click("Battle")
    player.choose("Blue team", "Legion (stock)")
    player.choose("Arena", "Trenches (stock)")
    player.click("Fight")
    player.wait(40, seconds_each=0.1)
    player.click("Pause")
    shown, drawn = player.pixels()[::-1], player.screen.view.last_drawing.render(1280, 720)[..., :3]
    differences = np.abs(shown - drawn)[90:520].max(axis=2)
    assert differences.mean() < 3
    assert (differences > 40).mean() < 0.001


def test_the_terrain_is_chosen_in_the_editor_and_the_team_keeps_its_scores(trainer):
    trainer.play_for(12)
    before, scores = np.median(trainer.pixels()[200:500, 400:900]), trainer.screen.frame.population.scores
    trainer.click("Inspect", "Terrain", "Terrain: Snow")
    assert trainer.level.first_task.terrain == "snow"
    assert np.median(trainer.pixels()[200:500, 400:900]) > before + 80
    assert (trainer.screen.frame.population.scores == scores).all()
    assert trainer.screen.frame.population.mature.any()


@pytest.mark.parametrize("start", ["mission 1", "mission 2", "drill"])
def test_cards_cover_neither_each_other_nor_the_goal(player, start):
    if start == "drill":
        player.start_training("Around the wall")
        player.click("Flag", (400, 760), (400, 120), (120, 60))
    else:
        reach(player, int(start[-1]))
        player.click("Pause")
    player.point_at("Settings")
    player.app.notices.warn("A notice that is long enough to be in the way of something, if it could not move aside.")
    for _ in range(4):
        player.wait(4, seconds_each=0.1)
        cards = list(widgets.cards_shown.values())
        assert len(cards) >= 5
        assert not any(first.overlap_with(second) for first, second in combinations(cards, 2))
        assert not any(card.overlap_with(goal) for card in cards for goal in widgets.kept_clear)
    assert widgets.kept_clear


def test_choosing_a_speed_unpauses(trainer):
    trainer.click("1x")
    assert not trainer.screen.pace.paused
    trainer.click("Pause")
    trainer.press("3")
    assert (trainer.screen.pace.speed, trainer.screen.pace.paused) == ("4x", False)


def test_one_spike_does_not_flatten_a_chart_but_a_new_level_is_shown(player):
    values = np.full(120, 0.5)
    values[30] = 400
    assert plot.limits_for(values) == plot.limits_for(np.append(np.nan, values)) == (0, 0.5)
    assert plot.limits_for(np.append(values, 3))[1] == 3


@pytest.mark.skipif(not all(fonts.cjk_fonts()), reason="this system has no CJK font")
def test_names_in_chinese_japanese_and_korean_are_drawn(player):
    assert all(imgui.get_io().fonts.fonts[face].is_glyph_in_font(ord(letter)) for face in (0, 1) for letter in "狼お늑")


def test_a_path_that_is_drawn_with_the_mouse_becomes_a_take(trainer):
    flag = trainer.level.first_task.flags[0].at
    trainer.click("Teach", "Drive and record")
    trainer.drag(trainer.level.first_task.spawn.at, flag)
    trainer.wait_until(lambda: trainer.training.recording, seconds_each=0.2)
    assert trainer.training.recording[0].poses[-1, :2] == pytest.approx(flag, abs=35)
