import numpy as np
import pytest

from game.files.library import TEAMS
from game.files.preferences import read_preferences
from game.sim.senses import inputs_of
from game.sim.state import ACTIONS
from neat import Network
from tests.helpers import brains_of, field_of, place, run, training


def test_two_clicks_lead_to_robots_that_learn(player):
    player.click("Train", "Start training")
    assert field_of(player.training).world.ticks > 0
    player.click("Max")
    player.wait_until(lambda: player.training.goals.passed_at or player.training.seconds > 600)
    assert player.training.goals.passed_at is not None
    assert player.sees("Chart: Reach the flag")


def test_sliders_presets_and_lifetime_are_in_force_at_once(trainer):
    trainer.click("Avoid fire", share=1)
    trainer.click("Stand ground", share=0.28)
    assert trainer.level.first_task.sliders == {"approach_flag": 1, "avoid_fire": 1, "stand_ground": -0.5}
    trainer.click("Preset", "Preset: Charge")
    assert trainer.level.first_task.sliders == {"approach_enemy": 1, "hit_target": 1}
    assert trainer.sees("Approach enemy needs an enemy")
    trainer.click("Lifetime", share=0)
    assert field_of(trainer.training).lifetime_ticks == 30
    assert [mark.label for mark in trainer.workspace.charts.marks] == ["Sliders moved", "Lifetime changed"]


def test_pause_step_and_speeds(trainer):
    def ticks_in_a_second():
        before = field_of(trainer.training).world.ticks
        trainer.wait(60)
        return field_of(trainer.training).world.ticks - before

    start = field_of(trainer.training).world.ticks
    assert ticks_in_a_second() == 0
    trainer.click("Step")
    trainer.press(".")
    assert field_of(trainer.training).world.ticks == start + 2
    trainer.press("space")
    assert ticks_in_a_second() == pytest.approx(30, abs=1)
    trainer.click("2x")
    assert ticks_in_a_second() == pytest.approx(60, abs=1)


def test_the_same_seed_gives_the_same_team_at_any_speed_as_without_a_window(trainer):
    trainer.press("c")
    trainer.press("h")
    trainer.press("space")
    for speed in "15243":
        trainer.press(speed)
        trainer.wait(15)
    trainer.press("space")
    trainer.play_for(10)
    trainer.click("Save team", "Save")
    headless = run(training(seed=1), trainer.training.seconds)
    assert headless.births > 10
    assert brains_of(TEAMS.named("My squad")) == brains_of(headless.team())


def robot_in_the_open(trainer):
    trainer.play_for(9)
    bodies = field_of(trainer.training).world.scene.bodies[:50]
    gaps = np.hypot(bodies["x"][:, None] - bodies["x"], bodies["y"][:, None] - bodies["y"]) + 999 * np.eye(50)
    return int(gaps.min(axis=1).argmax())


def test_a_clicked_robot_shows_its_brain_and_its_senses(trainer):
    robot = robot_in_the_open(trainer)
    before = trainer.pixels()
    trainer.click(place(field_of(trainer.training).world, robot))
    assert trainer.screen.editor.selected == robot
    assert all(map(trainer.sees, ("Network", "Species", "Age", "Record", "Score: Approach flag")))
    assert (trainer.pixels() != before).any(axis=2)[:670, 300:965].sum() > 300
    trainer.press("escape")
    assert trainer.sees("Chart: Species")


def test_smite(trainer):
    robot = robot_in_the_open(trainer)
    members = list(trainer.training.learner.population.members)
    trainer.click("Smite", place(field_of(trainer.training).world, robot))
    assert [slot for slot in range(50) if trainer.training.learner.population.members[slot] is not members[slot]] == [
        robot
    ]


def test_converge_asks_first_and_the_timeline_takes_it_back(trainer):
    trainer.play_for(10)
    before, champion = (
        brains_of(trainer.training.team()),
        trainer.training.learner.population.members[trainer.training.frame().population.champion],
    )
    trainer.click("Converge", "Cancel")
    assert brains_of(trainer.training.team()) == before
    trainer.click("Converge", "Replace them")
    assert {member.parents for member in trainer.training.learner.population.members if member is not champion} == {
        (champion.id,)
    }
    trainer.click("Timeline", f"Snapshot {len(trainer.workspace.timeline.snapshots)}", "Go back")
    assert brains_of(trainer.training.team()) == before


def test_milestones_are_set_and_dropped(trainer):
    trainer.play_for(10)
    trainer.click("Milestone")
    assert [milestone.task for milestone in trainer.training.team().milestones] == ["Seek the flag"]
    trainer.click("Timeline", "Let them go", "Let go")
    assert not trainer.training.team().milestones


def test_a_new_teams_size_and_senses_are_the_players_choice(player):
    player.click("Train", "Advanced")
    player.click("Robots", share=1)
    player.type("Scouts", into="Team name")
    player.scroll_to("Friends", from_="Robots")
    player.click("Wall rays", "Friends")
    player.click("Start training")
    team = player.training.team()
    assert (team.name, len(team.brains)) == ("Scouts", 500)
    assert not {link.source for link in team.genomes()[0].topology.links} & set(inputs_of(["wall_rays", "friends"]))


def test_each_view_option_changes_the_picture_and_is_remembered(trainer):
    trainer.play_for(60)
    trainer.press("1")
    trainer.press("space")
    trainer.wait(40)
    trainer.press("space")
    seen = set()
    for control in ("Colour by Team", "Colour by Species", "Colour by Fitness", "Colour by Age", "Heat map", "Trails"):
        trainer.click(control)
        seen.add(trainer.pixels()[120:670, 300:965].tobytes())
    assert len(seen) == 6
    saved = read_preferences()
    assert (saved.colouring, saved.heat_map, saved.trails) == ("age", True, False)


def test_zoom_pan_follow_and_fit(trainer):
    trainer.play_for(8)
    camera, flag = trainer.screen.view.camera, trainer.spot((400, 550))
    trainer.point_at((400, 550))
    trainer.send("on_mouse_scroll", *flag, 0, 4)
    assert camera.zoom > 2
    assert trainer.spot((400, 550)) == pytest.approx(flag, abs=2)
    trainer.drag_pixels(flag, (flag[0] + 90, flag[1]), button=4)
    assert trainer.spot((400, 550))[0] == pytest.approx(flag[0] + 90, abs=2)
    assert trainer.level.first_task.flags[0].at == (400, 550)
    trainer.press("f")
    trainer.wait(20, seconds_each=0.1)
    assert camera.centre == pytest.approx(
        place(field_of(trainer.training).world, trainer.training.frame().population.champion), abs=1
    )
    trainer.press("home")
    assert (camera.zoom, camera.centre) == (1, (400, 400))


def test_the_player_drives_an_enemy_and_shoots_trainees(trainer):
    trainer.click("Player", (400, 100), "Pause")
    trainer.press("w", frames=30)
    assert place(field_of(trainer.training).world, 50)[1] > 135
    heading = field_of(trainer.training).world.scene.bodies["heading"][50]
    trainer.press("left", frames=4)
    assert field_of(trainer.training).world.scene.bodies["heading"][50] > heading
    assert not field_of(trainer.training)._totals[2].any()
    trainer.press("e", frames=20)
    assert field_of(trainer.training)._totals[2].min() < 0


def test_fighting_makes_sounds_unless_the_volume_is_off(player):
    player.start_training("Target practice")
    player.press("space")
    player.wait(60)
    assert {"rifle", "desert"} <= player.app.sound.players.keys()
    player.click("Settings")
    player.click("Volume", share=0)
    player.click("Close")
    player.app.sound.close()
    player.wait(60)
    assert not player.app.sound.players


def test_charts_that_scroll_out_of_sight_do_no_harm(trainer):
    trainer.click("Dummy", (600, 600), "All objectives")
    trainer.play_for(8)
    assert trainer.sees("Chart: Approach enemy")
    assert not trainer.sees("Chart: Brain size")


def test_the_window_says_when_learning_waits_and_the_team_can_still_be_shaped(trainer):
    trainer.play_for(20)
    champion = trainer.training.frame().population.champion
    assert not trainer.sees("Learning is waiting")
    trainer.click("Erase", trainer.level.first_task.flags[0].at)
    trainer.point_at("Pause")
    assert trainer.sees("Learning is waiting, and no brain is replaced. Approach flag needs a flag")
    trainer.click("Milestone")
    (milestone,), team = trainer.training.team().milestones, trainer.training.team()
    best = Network(trainer.training.learner.population.members[champion].genome, inputs_of(team.senses), ACTIONS)
    assert milestone.answers[0] == pytest.approx(best.run(milestone.situations)[:, :2], abs=0.01)
    trainer.click("Undo")
    assert not trainer.sees("Learning is waiting")
