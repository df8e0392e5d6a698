"""Classes, armies and objectives in the window."""

from game.files.library import TEAMS


def test_a_new_team_is_trained_as_a_class(player):
    player.click("Train", "Class", "Class heavy", "Start training")
    assert player.training.team().robot_class == "heavy"
    assert player.screen.frame.field.scene.bodies["radius"][0] == 7.5


def test_an_army_is_built_within_the_budget_placed_saved_and_edited_again(player):
    TEAMS.write(TEAMS.path_for("Tanks"), TEAMS.named("Cadets").as_class("heavy"))
    player.click("Army", "Add to army", "Source team", "Tanks (yours)", "Add to army", "Deployment")
    assert [draft.count for draft in player.screen.drafts] == [24, 13]
    camera = player.screen.deployment.view.camera
    places = [camera.to_screen(*point) for point in ((203, 20), (310, 190))]
    player.drag_pixels(*((round(x), round(player.window.height - y)) for x, y in places))
    assert [draft.at for draft in player.screen.drafts] == [None, (1, 0)]
    player.click("Count 1", share=1)
    player.click("Save army")
    assert not player.dialog
    player.click("Count 1", share=0)
    player.click("Save army", "Save")
    army = TEAMS.named("My army")
    assert [(own.robot_class, *own.platoon[1:3]) for own in army.platoons] == [
        ("rifleman", 1, None),
        ("heavy", 13, (1, 0)),
    ]
    player.click("Dismiss 1", "Source team", "My army (yours)", "Edit this army")
    assert [draft.count for draft in player.screen.drafts] == [1, 13]
    player.click("Train", "Platoon", "Platoon 2", "Start training")
    assert (player.training.team().robot_class, len(player.screen.frame.field.allies)) == ("heavy", 1)


def test_a_battle_for_a_hill_is_won_on_points(player):
    player.click("Battle", "Blue team", "Troopers (stock)", "Arena", "Hilltop (stock)", "Fight")
    assert player.sees("blue robots")
    player.click("Time", share=1)
    assert player.screen.frame.outcome.points[0] == 45


def test_an_arena_is_given_a_victory_rule_in_the_editor(trainer):
    trainer.click("Arena", (600, 600), "Select", "Inspect", "Fight for the flag", "Flag")
    assert trainer.level.first_task.victory.kind == "flag"


def test_a_tournament_leaves_out_the_classes_that_are_not_ticked(player):
    TEAMS.write(TEAMS.path_for("Tanks"), TEAMS.named("Cadets").as_class("heavy"))
    player.click("Tournament")
    for name in ("Tanks (yours)", "Rookies (stock)", "Cadets (stock)"):
        player.click("Add a team", name)
    player.click("Classes", "Heavies")
    player.press("escape")
    player.click("Start")
    player.wait_until(lambda: player.sees("Export web page"))
    assert len(player.screen.job.results.standings) == 2
    assert "class heavy" in player.screen.job.left_out[0]
