import pytest

from game.files.autosave import read_autosave, write_autosave
from game.files.library import LEVELS, TEAMS
from game.model.team import Team
from game.play import commands
from game.play.saving import Parts, SaveManager, Work
from game.play.training.autopilot import record
from game.play.training.hints import hints
from game.play.training.timeline import MAX_SNAPSHOTS
from game.play.training.workspace import Gesture, Workspace
from game.sim.enemies import Squad
from game.sim.pieces import Flag
from game.sim.senses import SENSES
from tests.helpers import autosave_slot, brains_of, level, run, training


def new_workspace(size=50, **changes):
    return Workspace(LEVELS.named("seek-flag").changed(**changes), Team.random("Test", 0, size), 0)


def test_watching_changes_nothing():
    assert brains_of(run(new_workspace(), 40).training.team()) == brains_of(run(training(), 40).team())


def test_one_drag_undoes_as_one_and_a_new_edit_ends_redo():
    workspace = new_workspace()
    start = workspace.level
    for value in (0.1, 0.2, 0.3):
        workspace.submit(Gesture(commands.SetSliders({"hit_target": value}), "drag"))
    workspace.submit("undo")
    assert workspace.level == start
    workspace.submit("redo")
    assert workspace.level.first_task.sliders["hit_target"] == 0.3
    workspace.submit("undo")
    workspace.submit(commands.Place(Flag(at=(1, 1))))
    assert not workspace.frame().can_redo


def test_a_spoiled_team_can_be_had_back_even_after_a_restart():
    workspace = run(new_workspace(), 75)
    good = brains_of(workspace.training.team())
    workspace.submit(commands.SetSliders({"approach_flag": -1}))
    assert run(workspace, 1200).training.goals.share < 0.1
    write_autosave(autosave_slot(), workspace.autosave())
    workspace = Workspace.resume(read_autosave(autosave_slot()))
    before = next(snapshot for snapshot in workspace.timeline.snapshots if snapshot.label == "Before: sliders moved")
    workspace.submit(commands.Restore(before.team()))
    assert brains_of(workspace.training.team()) == good
    assert workspace.timeline.snapshots[-1].seconds_trained == pytest.approx(1275)


def test_a_long_run_keeps_its_history_bounded_and_whole(home):
    workspace = new_workspace(size=10, lifetime=20)
    for minute in range(40):
        workspace.submit(commands.SetSliders({"stand_ground": minute % 2}))
        write_autosave(autosave_slot(), run(workspace, 60).autosave())
    seconds = workspace.charts.samples["seconds"]
    assert len(seconds) <= 240
    assert seconds[0] == 0
    assert seconds[-1] > 2380
    assert len(workspace.timeline.snapshots) == len(list(home.glob("autosave/timeline/*"))) == MAX_SNAPSHOTS
    assert workspace.training.team().seconds_trained == pytest.approx(2400)


def test_the_charts_show_raw_progress_and_the_heat_map_where_robots_go():
    progress = run(new_workspace(), 90).charts
    nearness = progress.samples["mean_scores"][:, 0, 3]
    assert nearness[-1] > nearness[6] + 0.15
    assert (progress.samples["lane_sizes"].sum(axis=1) == 50).all()
    row, column = divmod(progress.heat.argmax(), len(progress.heat))
    assert (column / 72 * 800, row / 72 * 800) == pytest.approx((400, 550), abs=40)


@pytest.mark.parametrize(
    ("keys", "senses", "text"),
    [
        ({}, SENSES, "All sliders are at 0"),
        ({"sliders": {"approach_flag": 1}}, SENSES, "needs a flag"),
        ({"sliders": {"hit_target": -1}}, SENSES, "needs an enemy"),
        ({"sliders": {"avoid_fire": 1}, "enemies": [{"kind": "dummy", "at": [9, 9]}]}, SENSES, "enemy that shoots"),
        ({"sliders": {"approach_flag": 1}, "flags": [{"at": [9, 9]}]}, ["wall_rays"], "without flag bearing"),
        (
            {"sliders": {"approach_flag": 1}, "flags": [{"at": [700, 700]}], "lifetime": 2, "goal": {"reach": "flag"}},
            SENSES,
            "lifetime",
        ),
    ],
)
def test_hints_say_why_training_cannot_work(keys, senses, text):
    (hint,) = hints(level(**keys), senses)
    assert text in hint


@pytest.mark.parametrize(
    "path", [path for path in LEVELS.shipped() if path.parent.name != "campaign"], ids=lambda path: path.stem
)
def test_every_shipped_level_runs_and_needs_no_hint(path):
    shipped = LEVELS.read(path)
    assert not shipped.first_task.sliders or not hints(shipped, shipped.senses)
    workspace = run(Workspace(shipped, Team.random("Test", 0), 0), sum(task.lifetime for task in shipped.tasks) + 2)
    assert (
        bool(workspace.training.births)
        == bool(shipped.all_sliders())
        != workspace.training.frame().population.is_waiting
    )


def test_a_squad_that_is_placed_again_has_its_teams_latest_save():
    workspace, squad = Workspace(level(), Team.random("Test", 0), 0), Squad(at=(400, 400), team="Rival")
    for size in (10, 20):
        TEAMS.write(TEAMS.path_for("Rival"), Team.random("Rival", 0, size))
        workspace.submit(commands.Place(squad))
        assert len(workspace.training.squads["Rival"].brains) == size
        workspace.submit("undo")


def test_taking_frames_changes_nothing_in_the_charts():
    watched, alone = (Workspace(LEVELS.named("seek-flag"), Team.random("Test", 0), 0) for _ in range(2))
    for _ in range(3600):
        watched.advance()
        watched.frame()
    alone.advance(3600)
    assert watched.charts.samples.tobytes() == alone.charts.samples.tobytes()


def test_the_autosave_follows_a_recording_that_is_saved_while_paused():
    saves, workspace = SaveManager(), Workspace(level(), Team.random("Test", 0), 0)
    saves.work = Work(workspace)
    workspace.advance()
    workspace.submit(commands.SetRecording(record(level().first_task, lambda _: (1, 0), 2, 0)))
    saves.flush()
    saves.work.mark_saved(Parts(recording=workspace.training.recording).save("Laps"))
    saves.flush()
    assert read_autosave(saves.slot.folder).recording_saved
