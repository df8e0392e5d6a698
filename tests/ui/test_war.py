"""Series, replays, armies, territory and tournaments in the window."""

import shutil

import pytest

from game.files.library import REPLAYS, TEAMS
from tests.helpers import place


def start_fight(player):
    player.click("Fight")
    player.wait_until(lambda: player.sees("Time"))
    return player.screen.runner.session


def test_a_series_swaps_sides_and_stops_when_it_is_decided(player):
    player.click("Battle", "Best of 3")
    blues = []
    for _ in range(2):
        blues.append(start_fight(player).replay.names[0])
        player.click("Time", share=1)
    assert blues == ["Regulars", "Rookies"]
    assert player.screen.series.describe() == "Regulars takes the series, 2 to 0."
    assert all(map(player.sees, ("Reason 1", "blue losses", "red losses")))


def test_a_battle_is_saved_and_watched_with_pause_seek_slow_motion_and_follow(player):
    player.click("Battle")
    fought = start_fight(player).replay
    player.click("Report", "Save replay", "Save", "Change teams", "Replays", "Regulars v Rookies (yours)", "Pause")
    playback = player.screen.runner.session
    assert playback.replay.model_dump() == fought.model_dump()
    player.click("Time", share=0.6)
    tick = playback.world.ticks
    assert tick == pytest.approx(0.6 * fought.outcome.ticks, rel=0.05)
    assert player.screen.frame.status.kills
    player.press("left")
    assert playback.world.ticks == tick - 150
    player.click("1/8")
    player.wait(48)
    assert playback.world.ticks - (tick - 150) == pytest.approx(3, abs=1)
    player.click("Pause", "Report")
    player.scroll_to("blue best 1", from_="Reason 1")
    player.click("blue best 1", "Follow")
    player.wait(20, seconds_each=0.1)
    best = max(range(50), key=lambda robot: fought.sides[0].robots[robot].damage_dealt)
    assert player.screen.view.camera.centre == pytest.approx(place(playback.world, best), abs=1)
    player.click("Battle", "Menu")
    player.drop(*REPLAYS.saved())
    assert player.screen.runner.session.replay.outcome == fought.outcome


def test_an_army_is_mixed_from_a_brain_and_a_species_then_saved(player):
    from game.play.matches.army import species_of

    species, (best, *_) = next(iter(species_of(TEAMS.named("Regulars")).items()))
    player.click("Army", f"Species {species}", f"Brain {best.member.id}")
    assert player.screen.preview.frame.ticks > 0
    player.click("Add to army", "Source team", "Rookies (stock)", "Add to army", "Add to army", "Dismiss 3")
    player.click("Count 2", share=1)
    player.click("Save army", "Save")
    army = TEAMS.named("My army")
    copies = [genome for genome in army.genomes() if genome.weights.tolist() == best.member.genome.weights.tolist()]
    assert (len(army.brains), len(copies)) == (60, 10)
    player.click("Battle")
    assert start_fight(player).replay.names[0] == "My army"


def test_territory_against_the_computer(player):
    player.click("Territory", "Start")
    game = player.screen.runner.session
    player.click("blue platoon 3", (310, 630))
    player.press("tab")
    player.click((100, 700))
    assert game.world.ticks == 0
    player.click("Go", "Menu", "Territory")
    assert player.screen.runner.session is game
    assert game.order_of(0, 2) == (300, 640)
    assert game.order_of(0, 3) == pytest.approx((100, 700), abs=2)
    assert game.order_of(1, 0) in [point.at for point in game.points]
    while not game.outcome:
        game.advance()
    player.wait()
    player.click("Play again")
    assert player.screen.runner.session is not game


def test_territory_against_a_friend_at_the_keyboard(player):
    player.click("Territory", "A friend", "Start")
    game = player.screen.runner.session
    for key in ("down", "right", "right", "enter"):
        player.press(key)
    assert [game.order_of(1, platoon) for platoon in range(3)] == [(915, 400), (500, 400), (915, 400)]


def test_a_folder_plays_a_tournament_whose_matches_can_be_watched_and_exported(player, tmp_path):
    (folder := tmp_path / "class").mkdir()
    for name in ("Regulars", "Rookies"):
        shutil.copy(TEAMS.locate(name), folder)
    (folder / "essay.docx").write_text("no")
    player.click("Tournament", "Add a folder")
    player.type(str(folder), into="Folder")
    player.click("Add this folder", "Add a team", "Troopers (stock)", "Start")
    player.wait_until(lambda: player.sees("Export web page"))
    job = player.screen.job
    assert job.results.standings[-1].name == "Rookies"
    player.click("Left out")
    assert "essay.docx" in player.dialog.text
    player.click("Close", "Export spreadsheet")
    (tmp_path / "tournament.csv").write_text("last term's marks")
    player.type(str(tmp_path), into="Folder")
    player.click("Export it", "Replace")
    assert "Troopers" in (tmp_path / "tournament.csv").read_text("utf-8-sig")
    assert [path.read_text() for path in tmp_path.glob("home/trash/*/*.csv")] == ["last term's marks"]
    player.click("Cell 1, 3", "Match 2")
    player.wait_until(lambda: player.sees("Time"))
    watched = player.screen.runner.session.replay
    assert watched.outcome in job.tournament.outcomes.values()
    player.click("Tournament")
    assert player.sees("Cell 1, 3")
    player.launch()
    player.click("Tournament", "Start")
    player.wait_until(lambda: player.sees("Export web page"))
    assert (player.screen.job.resumed, player.screen.job.results) == (6, job.results)


def test_a_mix_that_was_never_saved_is_kept_on_quitting(player):
    player.click("Army", "Add to army")
    player.app.shut_down()
    assert len(TEAMS.named("Unsaved army").brains) == 50


def test_sparring_shows_a_live_bout_keeps_its_champion_and_resumes(player):
    player.click("Spar", "Add an opponent", "Rookies (stock)", "Start")
    player.wait_until(lambda: player.screen.job.sparring.champions)
    assert player.screen.battle.frame.names[1] == "Rookies"
    assert player.sees("Battles won")
    for again in ("Resume", None):
        player.click("Stop")
        player.wait_until(lambda: player.sees("Resume"))
        assert [path.stem for path in TEAMS.saved()] == ["Sparrers"]
        if again:
            player.click(again)


def test_sparring_follows_its_team_when_that_is_renamed_and_stops_when_it_is_deleted(player, monkeypatch):
    monkeypatch.setattr("game.files.checkpoint.SECONDS_BETWEEN_SAVES", 0.3)
    player.click("Spar", "Add an opponent", "Rookies (stock)", "Start")
    job = player.screen.job
    player.wait_until(TEAMS.saved)
    player.click("Menu", "Teams", "Rename")
    player.type("Aces")
    player.click("Rename it")
    player.wait_until(lambda: TEAMS.named("Aces").history, rest=0.1)
    assert [(path.stem, TEAMS.read(path).name) for path in TEAMS.saved()] == [("Aces", "Aces")]
    player.click("Delete", "Menu", "Spar")
    player.wait_until(lambda: player.is_shown("Start"), rest=0.1)
    assert "“Aces” was deleted" in player.app.notices.current.text
    assert not TEAMS.saved()
    assert TEAMS.read(TEAMS.trash.files()[0]).history == job.sparring.team().history
