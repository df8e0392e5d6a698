import numpy as np

from game.art import palette
from game.files.library import LEVELS, TEAMS
from game.ui import widgets
from tests.helpers import field_of


def on_screen(player, place):
    return round(place[0]), round(player.window.height - place[1])


def test_a_point_of_the_front_leads_to_its_robot_and_a_region_to_an_army(trainer):
    trainer.click("Stand ground", share=0.99)
    trainer.click("Pareto")
    trainer.play_for(25)
    trainer.wait(30)
    training, places = trainer.training, trainer.screen.front.places
    rightmost = max(places, key=places.get)
    trainer.drag_pixels(*[on_screen(trainer, places[rightmost])] * 2, steps=0)
    assert (
        training.learner.score_table.scores[trainer.screen.editor.selected, 0, 3]
        == training.learner.score_table.scores[list(places), 0, 3].max()
    )

    plot, middle = widgets.on_screen["Scatter"], np.median([x for x, _ in places.values()]) + 1.5
    wanted = sum(x > middle for x, _ in trainer.screen.front.places.values())
    trainer.drag_pixels(on_screen(trainer, (middle, plot.y + 1)), on_screen(trainer, (plot.right, plot.bottom)))
    trainer.click("Make a squad")
    (draft,) = trainer.screen.drafts
    assert 0 < len(draft.brains) < len(places)
    assert abs(len(draft.brains) - wanted) <= 2
    trainer.click("Training")
    assert trainer.training is training


def test_a_multitask_level_is_built_from_saved_ones_and_each_task_is_edited_by_itself(trainer):
    trainer.click("Add a task", "Seek the enemy (stock)", "Pillar", (150, 650), "Stand ground")
    trainer.click("Stay alive", share=0.99)
    trainer.click("Pane 1", (650, 650), "Save level")
    trainer.press("enter")
    first, second = LEVELS.named("Seek the flag + Seek the enemy").tasks
    assert ([pillar.at for pillar in first.pillars], first.sliders) == ([(650, 650)], {"approach_flag": 1})
    assert ([pillar.at for pillar in second.pillars], second.sliders["stay_alive"]) == ([(150, 650)], 1)
    trainer.click("Remove task")
    assert [task.enemies for task in trainer.level.tasks] == [second.enemies]
    trainer.click("Undo")
    assert trainer.level.tasks == (first, second)


def test_modes_are_coloured_inspected_and_ordered(player):
    player.go(
        "Train",
        "fight-or-flight",
        "Advanced",
        "Kind of brain",
        "A behaviour for each task",
        "Start training",
        "Pause",
        "Task 2",
    )
    colour = np.array(palette.MODES[1][:3]) * 255
    field = widgets.on_screen["Field"]
    pixels = player.pixels()[::-1][round(field.y) : round(field.bottom), round(field.x) : round(field.right)]
    assert (np.abs(pixels - colour).max(axis=2) < 12).sum() > 100
    player.play_for(20)
    player.click("Champion")
    assert player.sees("Mode 2")
    player.click("Save team")
    player.press("enter")
    assert TEAMS.named("My squad").mode_names == ("Attack", "Flee")
    player.click("Menu", "Territory", "Blue team", "My squad (yours)", "Start", "blue platoon 3", "blue mode 2")
    assert [player.screen.runner.session.mode_of(0, platoon) for platoon in range(4)] == [0, 0, 1, 0]
    player.press("m")
    assert player.screen.runner.session.mode_of(0, 2) == 0


def test_the_player_can_take_the_bots_place_in_one_bout(player):
    player.go("Train", "ramming", "Start training", "Pause")
    player.click("Take the bot's place", "Pause")
    before = field_of(player.training).world.scene.bodies[200:].copy()
    player.press("a", frames=12)
    world, bout = field_of(player.training).world, player.screen.view.copy
    bots = world.scene.bodies[200:]
    spun_on_the_spot = (np.hypot(bots["x"] - before["x"], bots["y"] - before["y"]) < 7) & (
        bots["heading"] != before["heading"]
    )
    assert spun_on_the_spot[bout]
    assert spun_on_the_spot.sum() < 10
    assert world.controls[200 + bout, 0] == 0
    assert abs(world.controls[200 + bout + 2, 0]) == 1
    player.click("Pause", "Grid")
    slot = player.screen.panes.slots[11]
    player.click("Pane 12")
    assert player.screen.editor.selected == player.screen.view.copy == slot
    assert player.training.focus == player.training.scheduler.task_of[slot]
