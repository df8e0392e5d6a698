import pytest

from game.files.library import LEVELS
from game.ui.field.tools import TOOLS
from tests.helpers import field_of

ONE_CLICK_TOOLS = ["Pillar", "Crate", "Flag", "Dummy", "Turret", "Hunter", "Player", "Squad", "Mud"]


def pieces_called(trainer, name):
    return [piece for _, piece in trainer.level.first_task.pieces() if piece.title() == name]


@pytest.mark.parametrize("tool", ONE_CLICK_TOOLS)
def test_a_piece_is_placed_dragged_deleted_and_brought_back(trainer, tool):
    start = trainer.level
    trainer.click(tool, (203, 598), "Select")
    assert pieces_called(trainer, tool)[-1].at == (200, 600)
    trainer.drag((200, 600), (650, 500))
    assert pieces_called(trainer, tool)[-1].at == (650, 500)
    trainer.press("delete")
    assert trainer.level == start
    trainer.press("ctrl+z")
    trainer.click("Undo")
    assert pieces_called(trainer, tool)[-1].at == (200, 600)
    trainer.press("ctrl+y")
    assert pieces_called(trainer, tool)[-1].at == (650, 500)


@pytest.mark.parametrize("tool", [tool.name for tool in TOOLS if tool.is_drawn])
def test_every_piece_with_two_ends_is_drawn_selected_turned_and_erased(trainer, tool):
    start = trainer.level
    trainer.click(tool)
    trainer.drag((100, 600), (200, 600))
    assert [*pieces_called(trainer, tool)[0].points().values()] == [(100, 600), (200, 600)]
    trainer.click("Select", (100, 600))
    trainer.press("r")
    assert pieces_called(trainer, tool)[0].to[1] > 600
    trainer.press("delete")
    assert trainer.level == start


def test_a_wall_is_drawn_while_evolution_runs_and_is_seen_where_it_is_solid(trainer):
    trainer.click("Pause", "Wall")
    floor = trainer.colour_at((170, 670))
    trainer.drag((100, 600), (240, 740))
    (wall,) = trainer.level.first_task.walls
    assert (wall.start, wall.to) == ((100, 600), (240, 740))
    assert len(field_of(trainer.training).world.scene.barriers) == 5
    assert trainer.colour_at((170, 670))[2] > 1.5 * floor[2]  # grey stone, on grass
    assert trainer.colour_at((130, 720))[2] < 1.5 * floor[2]


def test_a_wall_is_resized_rotated_moved_and_erased(trainer):
    def ends():
        return trainer.level.first_task.walls[0].start, trainer.level.first_task.walls[0].to

    trainer.click("Wall")
    trainer.drag((100, 600), (200, 600))
    trainer.click("Select", (130, 600))
    trainer.drag((200, 600), (300, 600))
    assert ends() == ((100, 600), (300, 600))
    trainer.drag((200, 637), (120, 603))
    assert ends() == ((200, 500), (200, 700))
    trainer.drag((200, 550), (0, 780))
    assert ends() == ((0, 600), (0, 800))
    trainer.press("r")
    assert ends() == ((0, 600), (0, 800))
    assert "outside" in trainer.app.notices.current.text
    trainer.click("Erase", (0, 700))
    assert not trainer.level.first_task.walls


def test_snapping_joins_walls_and_can_be_turned_off(trainer):
    trainer.click("Wall", "Snap")
    trainer.drag((103, 604), (205, 655))
    loose_end = trainer.level.first_task.walls[0].to
    assert loose_end == pytest.approx((205, 655), abs=1.3)
    trainer.press("g")
    trainer.drag((209, 651), (303, 652))
    assert (trainer.level.first_task.walls[1].start, trainer.level.first_task.walls[1].to) == (loose_end, (300, 650))


def test_handles_size_and_turn_pillars_crates_turrets_and_the_spawn(trainer):
    trainer.click("Pillar", (100, 700), "Crate", (700, 700), "Turret", (650, 400), "Select", (100, 700))
    trainer.drag((125, 700), (160, 700))
    trainer.click((700, 700))
    trainer.drag((718, 718), (730, 730))
    trainer.press("r")
    trainer.click((650, 400))
    trainer.drag((650, 180), (650, 250))
    trainer.drag((650, 355), (600, 400))
    trainer.click("Spawn", (200, 200), "Select", (200, 200))
    trainer.drag((260, 200), (300, 200))
    level = trainer.level
    assert (level.first_task.pillars[0].radius, level.first_task.crates[0].size, level.first_task.crates[0].facing) == (
        60,
        60,
        15,
    )
    assert (level.first_task.enemies[0].range, level.first_task.enemies[0].facing) == (150, 180)
    assert (level.first_task.spawn.at, level.first_task.spawn.radius) == ((200, 200), 100)


def test_a_rovers_patrol_is_drawn_and_changed(trainer):
    trainer.click("Rover")
    trainer.drag((100, 700), (300, 700))
    trainer.click("Select", (100, 700))
    trainer.drag((300, 700), (300, 500))
    assert (trainer.level.first_task.enemies[0].at, trainer.level.first_task.enemies[0].to) == ((100, 700), (300, 500))


def test_properties_change_a_piece(trainer):
    trainer.click((400, 550), "Jump")
    trainer.click("Every", share=0)
    assert (trainer.level.first_task.flags[0].motion, trainer.level.first_task.flags[0].every) == ("jump", 1)
    trainer.click("Turret", (600, 600), "Select", (600, 600), "Track")
    trainer.click("Arc", share=1)
    assert (trainer.level.first_task.enemies[0].mode, trainer.level.first_task.enemies[0].arc) == ("track", 360)
    trainer.click("Remove", "Inspect", "Has a goal")
    assert (trainer.level.first_task.enemies, trainer.level.first_task.goal) == ((), None)


def test_a_saved_team_is_placed_as_the_enemy(trainer):
    trainer.click("Save team", "Save", "Squad", (600, 600), "Team", "My squad")
    trainer.click("Count", share=0)
    assert (trainer.level.first_task.enemies[0].team, len(field_of(trainer.training).world.controls)) == (
        "My squad",
        51,
    )
    trainer.play_for(1)
    assert field_of(trainer.training).world.controls[50].any()


def test_the_spawn_cannot_be_walled_in_or_removed(trainer):
    start = trainer.level
    trainer.click("Pillar", (400, 250))
    assert "inside a wall" in trainer.app.notices.current.text
    trainer.click("Erase", (400, 250))
    assert trainer.level == start


def test_a_level_is_saved_loaded_and_fought_in(trainer):
    trainer.click("Pillar", (400, 400), "Arena", (400, 700), "Hit target", "Save level")
    trainer.type("My yard")
    trainer.press("enter")
    mine = trainer.level
    assert LEVELS.named("My yard") == mine
    trainer.click("Level", "Maze (stock)")
    assert trainer.level == LEVELS.named("maze")
    trainer.click("Level", "My yard (yours)")
    assert trainer.level == mine
    trainer.click("To battle", "Arena", "My yard (yours)")
    assert trainer.screen.series.arena == mine


def test_a_click_on_a_panel_a_list_or_a_dialog_never_acts_on_the_field(trainer):
    trainer.send("on_mouse_motion", *trainer.spot((400, 400)), 0, 0)
    trainer.send("on_mouse_scroll", 0, 0, 0, 8)  # the field now runs on under both panels
    start = trainer.level
    trainer.click("Pillar", "Inspect", "Progress", "Chart: Species", "Colour by Age", "Level", "Seek the flag (stock)")
    trainer.click("Level", (450, 400))
    trainer.click("Keys", (400, 400), (340, 340), "Close")
    trainer.click("Wall")
    trainer.drag("Chart: Species", (400, 400))
    for extra_button in (2, 4, 8):
        trainer.click("Pillar")
        trainer.click((400, 400), button=extra_button)
    assert trainer.level == start
    trainer.click((400, 400))
    assert trainer.level != start


def test_keys_typed_into_a_box_do_nothing_else(trainer):
    trainer.click((400, 550), "Save team")
    for key in ("space", "delete", "h", "5"):
        trainer.press(key)
    trainer.click("Cancel")
    assert trainer.level.first_task.flags
    assert (trainer.screen.pace.paused, trainer.screen.pace.speed, trainer.app.preferences.heat_map) == (
        True,
        "1x",
        False,
    )


def test_a_chord_counts_however_quickly_it_is_let_go(trainer):
    from pyglet.window import key

    trainer.click("Pillar", (100, 100))
    trainer.send("on_key_press", key.LCTRL, 0)
    trainer.window.dispatch_event("on_key_press", key.Z, 0)
    trainer.send("on_key_release", key.LCTRL, 0)
    assert not trainer.level.first_task.pillars
