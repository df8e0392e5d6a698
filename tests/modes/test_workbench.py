import pytest

from game.files.autosave import read_autosave, write_autosave
from game.files.library import LEVELS
from game.modes.training import commands
from game.modes.training.hints import hints
from game.modes.training.workbench import MOST_SNAPSHOTS, Workbench
from game.sim.pieces import Flag
from game.sim.senses import SENSES
from game.sim.team import Team
from tests.helpers import brains_of, desk, level, run, training


def workbench(size=50, **changes):
    return Workbench(LEVELS.named("seek-flag").changed(**changes), Team.raw("Test", 0, size), 0)


def test_watching_changes_nothing():
    assert brains_of(run(workbench(), 40).training.team()) == brains_of(run(training(), 40).team())


def test_one_drag_undoes_as_one_and_a_new_edit_ends_redo():
    bench = workbench()
    start = bench.level
    for value in (0.1, 0.2, 0.3):
        bench.edit(commands.SetSliders({"hit_target": value}), gesture="drag")
    bench.undo()
    assert bench.level == start
    bench.redo()
    assert bench.level.sliders["hit_target"] == 0.3
    bench.undo()
    bench.edit(commands.Place(Flag(at=(1, 1))))
    assert not bench.can_redo


def test_a_spoiled_team_can_be_had_back_even_after_a_restart():
    bench = run(workbench(), 75)
    good = brains_of(bench.training.team())
    bench.edit(commands.SetSliders({"approach_flag": -1}))
    assert run(bench, 1200).training.goal_share < 0.1
    write_autosave(desk(), bench.autosave())
    bench = Workbench.resume(read_autosave(desk()))
    before = next(snapshot for snapshot in bench.timeline if snapshot.label == "Before: sliders moved")
    bench.shape(commands.Restore(before.team()))
    assert brains_of(bench.training.team()) == good
    assert bench.timeline[-1].seconds_trained == pytest.approx(1275)


def test_a_long_run_keeps_its_history_bounded_and_whole(home):
    bench = workbench(size=10, lifetime=20)
    for minute in range(40):
        bench.edit(commands.SetSliders({"stand_ground": minute % 2}))
        write_autosave(desk(), run(bench, 60).autosave())
    seconds = bench.progress.samples["seconds"]
    assert len(seconds) <= 240
    assert seconds[0] == 0
    assert seconds[-1] > 2380
    assert len(bench.timeline) == len(list(home.glob("autosave/timeline/*"))) == MOST_SNAPSHOTS
    assert bench.training.team().seconds_trained == pytest.approx(2400)


def test_the_charts_show_raw_progress_and_the_heat_map_where_robots_go():
    progress = run(workbench(), 90).progress
    nearness = progress.samples["mean_scores"][:, 0, 3]
    assert nearness[-1] > nearness[7] + 0.15
    assert (progress.samples["lane_sizes"].sum(axis=1) == 50).all()
    row, column = divmod(progress.heat.argmax(), len(progress.heat))
    assert (column / 72 * 800, row / 72 * 800) == pytest.approx((400, 550), abs=40)


@pytest.mark.parametrize(
    ("keys", "senses", "words"),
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
def test_hints_say_why_training_cannot_work(keys, senses, words):
    (hint,) = hints(level(**keys), senses)
    assert words in hint


@pytest.mark.parametrize(
    "path", [path for path in LEVELS.shipped() if path.parent.name != "campaign"], ids=lambda path: path.stem
)
def test_every_shipped_level_runs_and_needs_no_hint(path):
    shipped = LEVELS.read(path)
    assert not shipped.sliders or not hints(shipped, SENSES)
    bench = run(Workbench(shipped, Team.raw("Test", 0), 0), sum(task.lifetime for task in shipped.all_tasks) + 2)
    assert bool(bench.training.births) == bool(shipped.all_sliders()) != bench.training.is_waiting
