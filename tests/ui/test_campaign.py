import pytest

from game.files.library import TEAMS
from game.model.team import Team
from game.play.campaign.progress import CampaignProgress, shipped_missions
from game.ui import widgets


def reach(player, number, squad="Regulars"):
    for mission in shipped_missions()[: number - 1]:
        CampaignProgress().record_pass(mission, "bronze", TEAMS.named(squad))
    player.click("Campaign", "Start mission", *["Move out"] * (number == 1))


def sit_the_exam(player):
    player.click("Take the exam", "Max")
    player.wait_until(lambda: player.dialog)
    player.wait()
    return player.dialog.title


def test_the_first_mission_is_passed_by_doing_what_the_tutorial_points_at(player):
    reach(player, 1)
    tutorial = player.screen.tutorial
    player.wait(30)
    assert tutorial.prompt.point_at == "Approach flag"
    player.click("Approach flag", share=1)
    player.wait_until(lambda: tutorial.prompt.point_at == "4x", seconds_each=0.2)
    player.click("16x")
    player.wait_until(lambda: tutorial.prompt.point_at == "Take the exam", seconds_each=0.1)
    player.press("space")
    player.play_for(20)
    squad = player.training.team()
    assert sit_the_exam(player) == "Mission passed"
    player.click("Next mission")
    assert player.app.saves.work.attempt.mission.level.name == "The wall"
    assert [member.id for member in player.training.learner.population.members] == [
        brain.member.id for brain in squad.brains
    ]


def test_a_failed_exam_gives_a_hint_and_the_mission_can_be_started_again_or_continued(player):
    reach(player, 4, squad="Rookies")
    assert sit_the_exam(player) == "Not yet"
    player.click("Train on")
    assert player.sees("Hint 1")
    player.click("Approach enemy", share=1)
    player.click("Pause")
    player.play_for(15)
    player.app.saves.flush()
    player.launch()
    player.click("Continue")
    assert player.app.saves.work.attempt.seconds > 15
    player.click("Start again", "Yes, again")
    assert (player.app.saves.work.attempt.seconds, player.training.births) == (0, 0)
    assert not CampaignProgress().medal_of(shipped_missions()[3])


@pytest.mark.parametrize("number", range(1, len(shipped_missions()) + 1))
def test_each_mission_opens_and_its_tutorial_points_at_controls_that_are_there(player, number):
    reach(player, number)
    attempt = player.app.saves.work.attempt
    if player.screen.frame.allows("erase") and player.level.first_task.walls:
        player.click("Erase", player.level.first_task.walls[0].start)
    assert {prompt.point_at for prompt in attempt.mission.terms.tutorial} - {None} <= widgets.on_screen.keys()
    player.click("Take the exam")
    player.wait(10)
    player.click("Mission")
    assert player.app.saves.work.attempt is attempt


def test_a_mission_can_be_skipped_only_after_three_failed_exams(player):
    reach(player, 4, squad="Rookies")
    for _ in range(2):
        sit_the_exam(player)
        assert not player.sees("Skip mission")
        player.click("Train on")
    sit_the_exam(player)
    player.click("Skip mission")
    assert player.app.saves.work.attempt.mission == CampaignProgress().next_mission() == shipped_missions()[4]
    assert not CampaignProgress().medal_of(shipped_missions()[3])


def test_an_army_of_earlier_squads_is_enlisted(player):
    for mission in shipped_missions()[:12]:
        CampaignProgress().record_pass(
            mission, "gold", TEAMS.named("Regulars") if "fire" in mission.key else Team.random("", 0)
        )
    player.click(
        "Campaign", "Start mission", "Build an army", "Source team", "Open fire (your squad)", "Add to army", "Enlist"
    )
    assert list(player.training.team().genomes()[0].genes()) == list(TEAMS.named("Regulars").genomes()[0].genes())


def test_the_field_guide_shows_a_copy_of_the_players_team(trainer):
    trainer.play_for(10)
    training, births = trainer.training, trainer.training.births
    trainer.click("Menu", "Field guide")
    assert trainer.sees("Network")
    trainer.click("Fitness", "Species", "Trade-offs")
    assert trainer.screen.page == "Trade-offs"
    assert trainer.sees("Scatter")
    assert training.births == births
