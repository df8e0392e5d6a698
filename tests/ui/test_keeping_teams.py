import shutil

import pytest

from game.files.autosave import autosave_path
from game.files.library import LEVELS, TEAMS, add_team
from game.files.team import read_team
from game.model.team import Team
from game.play.saving import SaveManager, Work, recover
from game.play.training.workspace import Workspace
from tests.helpers import autosave_slot, brains_of, run


def names():
    return [path.stem for path in TEAMS.saved()]


def test_a_team_is_saved_and_trained_on_twice(trainer):
    trainer.play_for(10)
    saved = brains_of(trainer.training.team())
    trainer.press("ctrl+s")
    trainer.type("Aces")
    trainer.press("enter")
    assert brains_of(TEAMS.named("Aces")) == saved
    for _ in range(2):
        trainer.click("Menu", "Train", "Saved team", "Team to train", "Aces (yours)", "Start training")
        if trainer.dialog:
            trainer.click("Discard it")
        assert brains_of(trainer.workspace.timeline.snapshots[0].team()) == saved
        trainer.click("Pause")
        trainer.play_for(8)
        assert trainer.training.births > 10


def test_saving_over_a_team_asks_first(trainer):
    add_team(Team.random("My squad", 9, 10))
    trainer.click("Save team", "Save", "Cancel")
    assert len(TEAMS.named("My squad").brains) == 10
    trainer.click("Save team", "Save")
    trainer.press("enter")
    assert names() == ["My squad", "My squad 2"]
    trainer.click("Save team")
    trainer.type("my squad")
    trainer.click("Save", "Replace")
    assert len(TEAMS.named("My squad").brains) == 50
    assert len(read_team(TEAMS.trash.files()[0]).brains) == 10


def test_starting_anew_offers_to_keep_unsaved_work(trainer):
    trainer.click("Pillar", (100, 100))
    trainer.play_for(8)
    old = brains_of(trainer.training.team())
    trainer.click("Menu", "Train", "Start training", "Cancel")
    assert brains_of(trainer.app.saves.work.workspace.training.team()) == old
    trainer.click("Start training", "Keep it")
    assert brains_of(TEAMS.named("My squad")) == old
    assert LEVELS.read(*LEVELS.saved()).first_task.pillars
    assert not trainer.level.first_task.pillars


@pytest.mark.parametrize("ending", ["quit", "crash"])
def test_continue_brings_back_the_team_and_the_field(trainer, ending, monkeypatch):
    trainer.click("Pillar", (100, 100))
    trainer.play_for(8)
    team, level = brains_of(trainer.training.team()), trainer.level
    if ending == "quit":
        trainer.send("on_close")
    else:
        monkeypatch.setattr("game.play.saving.AUTOSAVE_SECONDS", 0)
        trainer.wait_until(
            lambda: (
                autosave_path(autosave_slot()).exists() and b"pillars" in autosave_path(autosave_slot()).read_bytes()
            )
        )
    trainer.launch()
    assert brains_of(trainer.app.saves.work.workspace.training.team()) == team
    trainer.click("Continue")
    assert trainer.level == level


def test_a_damaged_autosave_is_named_and_kept(trainer, home):
    trainer.send("on_close")
    autosave_path(autosave_slot()).write_text("{oops")
    trainer.launch()
    assert "autosave" in trainer.dialog.text
    assert [path.read_text() for path in home.glob("autosave-*/training.json")] == ["{oops"]


def test_continue_works_after_a_rival_team_was_deleted(trainer):
    rival = add_team(Team.random("Rival", 0, 10))
    trainer.click("Squad", (600, 600), "Team", "Rival")
    trainer.send("on_close")
    rival.unlink()
    trainer.launch()
    assert "Rival" in trainer.dialog.text
    trainer.click("Close", "Continue")
    assert not trainer.level.first_task.enemies


def test_the_library_renames_annotates_duplicates_deletes_and_restores(player):
    original = brains_of(read_team(add_team(Team.random("First", 0, 10))))
    player.click("Teams", "Rename")
    player.type("Second ##%s")
    player.click("Rename it")
    player.type("Shy of walls", into="Notes")
    player.click("Duplicate")
    assert set(names()) == {"Second ##%s", "Second ##%s 2"}
    assert [(team.notes, brains_of(team)) for team in map(read_team, TEAMS.saved())] == [("Shy of walls", original)] * 2
    player.click("Delete")
    assert names() == ["Second ##%s"]
    player.click("Take back")
    assert len(names()) == 2
    player.click("Delete", "Trash", "Restore")
    assert len(names()) == 2


def test_a_team_is_exported_and_imported(player, tmp_path):
    player.click("Teams", "Stock", "Regulars", "Export")
    player.type(str(tmp_path), into="Folder")
    player.click("Export it")
    assert brains_of(read_team(tmp_path / "Regulars.json")) == brains_of(TEAMS.named("Regulars"))
    player.click("Export")
    player.type(str(tmp_path), into="Folder")
    player.click("Export it")
    assert player.dialog.title == "Replace the file?"
    player.click("Cancel", "Import")
    player.type(str(tmp_path), into="Folder")
    player.click("Regulars.json", "Import it")
    assert names() == ["Regulars 2"]


def test_dropped_files_open(trainer, tmp_path):
    trainer.drop(shutil.copy(LEVELS.locate("maze"), tmp_path / "Ma ze.YML"))
    assert trainer.level == LEVELS.named("maze")
    trainer.drop(shutil.copy(TEAMS.locate("Regulars"), tmp_path / "gift.json"))
    trainer.click("Start training", "Keep it")
    assert trainer.training.name == "Regulars"


@pytest.mark.parametrize("name", ["bad.yaml", "bad.json", "bad.png"])
def test_a_bad_file_is_named_and_changes_nothing(trainer, tmp_path, name):
    (tmp_path / name).write_text("{spawn")
    screen, level = trainer.screen, trainer.level
    trainer.drop(tmp_path / name)
    assert name in trainer.dialog.text
    trainer.press("escape")
    assert (trainer.screen, trainer.level, trainer.dialog) == (screen, level, None)


def test_a_save_that_fails_says_so_and_keeps_the_team(trainer, home):
    home.mkdir(exist_ok=True)
    (home / "teams").write_text("in the way")
    trainer.click("Save team", "Save")
    assert "cannot be written" in trainer.dialog.text
    assert not trainer.workspace.team_saved


def test_changing_level_offers_to_keep_an_edited_field(trainer):
    trainer.click("Pillar", (100, 100), "Level", "Maze (stock)", "Cancel")
    assert trainer.level.first_task.pillars
    trainer.click("Level", "Maze (stock)", "Keep it")
    assert trainer.level.name == "Maze"
    assert LEVELS.read(*LEVELS.saved()).first_task.pillars


def test_notes_survive_escape_and_saving_the_team_again(trainer):
    trainer.click("Save team", "Save", "Menu", "Teams")
    trainer.type("Keep me", into="Notes")
    trainer.press("escape")
    trainer.click("Menu", "Continue")
    assert trainer.screen.pace.paused
    trainer.click("Save team", "Save")
    assert (names(), TEAMS.named("My squad").notes) == (["My squad"], "Keep me")


def test_undo_does_not_take_back_a_levels_new_name(trainer):
    trainer.click("Pillar", (100, 100), "Save level")
    trainer.type("Yard")
    trainer.click("Save", "Undo")
    assert (trainer.level.name, trainer.level.first_task.pillars) == ("Yard", ())


def test_a_level_whose_squad_is_gone_still_opens_and_can_be_deleted(trainer):
    rival = add_team(Team.random("Rival", 0, 10))
    trainer.click("Squad", (600, 600), "Team", "Rival", "Save level", "Save")
    rival.unlink()
    trainer.click("Menu", "Train", "Seek the flag (yours)")
    assert "Rival" in trainer.dialog.text
    trainer.click("Close", "Delete level")
    assert not LEVELS.saved()
    trainer.click("Take back")
    assert LEVELS.read(*LEVELS.saved()).first_task.enemies


def test_two_copies_keep_their_autosaves_apart_and_the_seconds_work_reaches_the_library(trainer):
    trainer.play_for(3)
    second = SaveManager()
    assert recover(second.slot).work is None
    second.work = Work(run(Workspace(trainer.level, Team.random("Second", 0), 0), 1))
    trainer.app.saves.flush()
    second.flush()
    trainer.launch()
    assert TEAMS.saved() == []
    second.slot.release()
    trainer.launch()
    assert trainer.app.saves.work.workspace.training.name == "My squad"
    assert [path.stem for path in TEAMS.saved()] == ["Second"]
