import shutil

from game.files.library import TEAMS
from game.model.team import Team
from game.ui import widgets


def test_each_row_has_a_label_of_its_own_and_a_missing_folder_is_named(player, tmp_path, monkeypatch):
    monkeypatch.setattr("game.play.league.fixtures.play_in_processes", lambda *_, jobs: (yield from ()))
    padding = "w" * 30
    pupils = ["alice", f"{padding}-bob-{padding}", f"{padding}-eve-{padding}"]
    player.click("Tournament")
    for pupil in pupils:
        TEAMS.write(tmp_path / pupil / "team.json", Team.random("Mine", 0, 10))
        player.drop(tmp_path / pupil)
    player.click("Start")
    player.wait_until(lambda: player.sees("Team alice"))
    labels = [name for name in widgets.on_screen if name.startswith("Team ")]
    assert "Team alice/team" in labels
    assert [sum(pupil in label for label in labels) for pupil in ("bob", "eve")] == [1, 1]

    shutil.rmtree(tmp_path / "alice")
    player.launch()
    player.click("Tournament")
    assert str(tmp_path / "alice") in player.app.notices.current.text
