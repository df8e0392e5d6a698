"""From a lost battle to a drill and back, and what a squad has to show for it."""

from dataclasses import replace
from operator import attrgetter

import pytest
from PIL import Image

from game.files.ladder import ladder
from game.files.library import LEVELS, TEAMS, add_team
from game.model.team import Team
from game.play import commands
from game.play.campaign.progress import latest_squad
from game.play.training.counter_drill import opponent_in
from game.sim.pieces import Wall


def fight(player, rival, arena="Open field"):
    player.choose("Red team", f"{rival} (stock)")
    player.choose("Arena", f"{arena} (stock)")
    player.click("Fight")
    player.click("Time", share=1)
    return player.screen.frame.outcome


@pytest.mark.parametrize("squad", ["in training", "saved"])
def test_from_a_lost_battle_two_clicks_lead_to_a_drill_against_it_and_to_a_rematch(player, squad):
    if squad == "saved":
        add_team(Team.random("My squad", 0))
        player.click("Battle")
    else:
        player.start_training()
        player.click("To battle")
    assert fight(player, "Snipers", "Pillars").winner == "red"
    reason = player.screen.report.reasons[0].sentence
    assert reason.startswith("You ")

    player.click("Train against this")
    task = player.level.first_task
    assert (player.screen.route, player.training.name, opponent_in(task)) == ("training", "My squad", "Snipers")
    assert task.pillars == LEVELS.stock("pillars").first_task.pillars
    assert player.sees(reason)
    player.training.advance(600)
    player.workspace.submit(commands.Place(Wall(start=(300, 300), to=(300, 500))))
    trained = player.training.team().seconds_trained

    player.click("Rematch")
    replay = player.screen.frame.status.replay
    assert (player.screen.is_running, replay.names, replay.arena.name) == (True, ("My squad", "Snipers"), "Pillars")
    assert not replay.arena.first_task.walls
    assert [battle.seconds_trained for battle in player.training.career.battles] == [0, int(trained)]


def test_a_squad_keeps_its_colours_when_a_series_swaps_the_sides(player):
    add_team(replace(TEAMS.stock("Regulars"), name="Aces"))
    player.click("Battle", "Best of 3")
    fight(player, "Rookies")
    own, enemy = player.screen.view.liveries
    player.click("Fight")
    assert (player.screen.frame.names[1], player.screen.view.liveries) == ("Aces", (enemy, own))
    assert enemy.is_enemy


def test_a_trophy_that_is_won_in_training_shows_in_teams_and_in_the_saved_copy(player):
    add_team(replace(TEAMS.stock("Regulars"), name="Aces"))
    player.click("Teams", "Train", "Start training", "To battle")
    fight(player, "Rookies")
    assert [*TEAMS.named("Aces").career.trophies] == ["Rookies"]
    player.click("Training", "Menu", "Teams", "In training")
    assert player.is_shown("Trophy Rookies")


def test_a_reason_and_a_cross_on_the_map_jump_to_their_moments(player):
    player.click("Battle")
    fight(player, "Snipers")
    player.click("Pause")
    for number, reason in enumerate(player.screen.report.reasons, 1):
        player.click(f"Reason {number}", "Pause")
        assert 0 <= player.screen.frame.field.ticks - reason.tick < 10
    player.click("blue losses", "Pause")
    assert any(
        0 <= player.screen.frame.field.ticks - max(tick - 60, 0) < 10 for tick in player.screen.report.fallen[0].ticks
    )


def test_a_first_win_over_a_rung_is_celebrated_and_kept_and_a_second_is_only_counted(player):
    add_team(replace(TEAMS.stock("Regulars"), name="Aces"))
    player.click("Battle")
    fight(player, "Rookies")
    assert player.sees("New trophy")
    player.click("Fight")
    player.click("Time", share=1)
    assert not player.sees("New trophy")
    player.click("Change teams")
    assert player.screen.chooser.teams[1].name == "Cadets"
    player.click("Menu", "Teams")
    assert TEAMS.named("Aces").career.tally == "2 won, 0 lost"
    assert all(map(player.is_shown, ("Trophy Rookies", "No trophy Cadets", "Champion", "Family tree")))


def test_a_squad_gets_its_name_and_insignia_at_the_start_and_can_change_them(player):
    player.click("Train", "Colour violet", "Trim mint", "Emblem paw")
    assert not any(map(player.is_shown, ("Seed", "Kind of brain", "Wall rays")))
    player.type("Wolves", into="Team name")
    player.click("Start training", "Save team", "Save", "Menu", "Teams", "Colours", "Colour lime", "Wear them")
    for team in (TEAMS.named("Wolves"), player.training.team()):
        assert (team.insignia.colour, team.insignia.trim, team.insignia.emblem) == ("lime", "mint", "paw")


def test_the_campaign_squad_is_founded_by_the_player_and_appears_in_teams_and_battle(player):
    player.click("Campaign", "Start mission", "Emblem star")
    player.type("Pioneers", into="Name")
    player.click("Move out")
    assert (player.training.name, player.training.insignia.emblem) == ("Pioneers", "star")
    player.click("Missions", "Menu", "Teams", "Pioneers", "Battle")
    assert player.screen.chooser.teams[0].name == "Pioneers"
    fight(player, "Regulars")
    assert TEAMS.read(latest_squad()).career.tally == player.training.career.tally == "0 won, 1 lost"


def test_every_arena_is_in_the_training_list_with_an_opponent_of_the_players_choice(player):
    player.click("Train")
    arenas = {path for path in LEVELS.shipped() if path.parent.name == "arenas"}
    listed = [option.load().first_task for option in player.screen._levels.options if option.path in arenas]
    assert len(listed) == len(arenas)
    assert all(task.sliders and task.enemies for task in listed)
    player.scroll_to("Hilltop (stock)", from_="Chase (stock)")
    player.click("Hilltop (stock)", "Opponent", "Kiters (stock)", "Start training")
    assert opponent_in(player.level.first_task) == "Kiters"
    assert player.is_shown("Rematch")


def test_opponents_are_listed_by_difficulty_and_racers_only_for_races(player):
    player.click("Battle", "Red team")
    assert [option.label for option in player.screen.chooser.sides[1].options] == [*ladder()]
    player.press("escape")
    player.click("Menu", "Race")
    assert {option.label for option in player.screen.chooser.sides[1].options} == {"Racers", "Learners"}
    player.click("Menu", "Tournament", "Add all stock teams")
    assert player.screen._entries == [*ladder()]


def test_a_squad_in_training_is_rated_in_the_background_and_charted(player, monkeypatch):
    monkeypatch.setattr(
        "game.ui.rater.rate", attrgetter("robots_in_battle")
    )  # a quick stand-in that a worker can import
    player.start_training("Target practice")
    player.click("Step")
    player.wait_until(lambda: player.sees("Chart: Rating"), rest=0.05)
    player.play_for(62)
    player.wait_until(lambda: len(player.training.career.ratings) == 2, seconds_each=0.1, rest=0.05)
    assert [rating for _, rating in player.training.career.ratings] == [50, 50]


def test_the_army_builder_says_how_each_species_behaves(player):
    player.click("Army", "Source team", "Kiters (stock)")
    assert set(player.screen.labels.values()) == {"keeps its distance"}


def test_a_stretch_of_training_and_a_battle_are_exported_as_clips(trainer, tmp_path, monkeypatch):
    monkeypatch.setattr("game.art.clip.MOST_FRAMES", 20)
    monkeypatch.setattr("game.ui.dialogs.file_browser.FileBrowser.last_folder", str(tmp_path))
    trainer.click("4x", "Record a clip")
    trainer.wait(8, seconds_each=0.07)
    trainer.click("Record a clip", "Export it", "To battle")
    fight(trainer, "Regulars")
    trainer.click("Export clip", "Export it")
    for name in ("My squad.gif", "My squad v Regulars.gif"):
        with Image.open(tmp_path / name) as clip:
            assert clip.n_frames >= 8
