"""Long runs: a day of training under random edits, and random input in the window."""

import random
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import product
from pathlib import Path
from time import monotonic, perf_counter
from typing import TYPE_CHECKING

import numpy as np

from benchmarks.learning import rtneat_of, train
from game.errors import RefusedError
from game.files import folders
from game.files.autosave import read_autosave, write_autosave
from game.files.library import LEVELS, TEAMS
from game.model.team import BRAIN_KINDS, Team
from game.play import commands
from game.play.training.session import TrainingSession
from game.play.training.workspace import Workspace
from game.rules.cover import Barricade, Sandbags
from game.rules.jamming import Jammer
from game.rules.mud import Mud
from game.sim.enemies import ENEMY_KINDS, Squad
from game.sim.objectives import OBJECTIVES
from game.sim.pieces import Crate, Flag, Line, Piece, Pillar, Spawn, Wall
from game.sim.state import TICKS_PER_SECOND

if TYPE_CHECKING:
    from tests.ui.harness import Player

_KEYS = (
    "space",
    ".",
    "1",
    "4",
    "delete",
    "r",
    "c",
    "f",
    "h",
    "g",
    "w",
    "ctrl+z",
    "ctrl+y",
    "escape",
    "enter",
    "left",
    "tab",
)
_OFF_LIMITS = "Quit", "Full screen", "Export", "Import", "Open a ", "Add a folder", "Save elsewhere"
"""These would end the run, change the display, or lead outside its own folder."""
STARTS = {
    "training": ["Train", "Start training"],
    "bouts": ["Train", "ramming", "Start training"],
    "track": ["Train", "course", "Start training", "Teach"],
    "mission": ["Campaign", "Start mission", "Move out"],
    "race": ["Race"],
    "tasks": ["Train", "fight-or-flight", "Start training", "Inspect"],
    "battle": ["Battle", "Fight"],
    "territory": ["Territory", "Start"],
    "army": ["Army"],
    "teams": ["Teams", "Stock", "Duplicate"],
    "guide": ["Field guide"],
    "sparring": ["Spar"],
    "tournament": ["Tournament", "Add a team", "Cadets (stock)", "Add a team", "Kiters (stock)"],
}


def check_whole(training: TrainingSession) -> None:
    """Every brain is in one species and alive in one task, every body is on the field, and every number is one."""
    population, scheduler = rtneat_of(training).population, training.scheduler
    assert len({member.id for member in population.members}) == len(population.members)
    assert set(population.species.tolist()) <= population.speciation.representatives.keys()
    assert (
        np.isfinite(rtneat_of(training).score_table.scores).all() and np.isfinite(rtneat_of(training).judge()[0]).all()
    )
    for task, field in enumerate(scheduler.environments):
        bodies, (width, height) = field.world.scene.bodies, field.task.size
        alive = bodies["alive"][field.world.roster.teams[0].rows].reshape(len(population.members), -1).any(axis=1)
        assert (alive == (np.array(scheduler.task_of) == task)).all()
        assert np.isfinite(field.world.readings).all() and np.isfinite(field.world.controls).all()
        assert ((bodies["x"] >= 0) & (bodies["x"] <= width) & (bodies["y"] >= 0) & (bodies["y"] <= height)).all()


def _random_piece(workspace: Workspace, rng: random.Random) -> Piece:
    at, to = (
        [min(max(rng.uniform(-50, side + 50), 0), side) for side in workspace.training.task.size] for _ in range(2)
    )
    kinds: list[type[Piece]] = [
        Wall,
        Wall,
        Pillar,
        Crate,
        Flag,
        Spawn,
        Jammer,
        Sandbags,
        Barricade,
        Mud,
        *ENEMY_KINDS.values(),
    ]
    kind = rng.choice(kinds)
    keys = (
        {"start": at, "to": to}
        if issubclass(kind, Line)
        else {"at": at, "team": "Kiters"}
        if kind is Squad
        else {"at": at}
    )
    return kind.model_validate(keys)


def _meddle(workspace: Workspace, rng: random.Random) -> None:
    brain = rng.choice(rtneat_of(workspace.training).population.members).id
    level = LEVELS.read(rng.choice(LEVELS.shipped()))
    edits: dict[int, commands.Edit] = {
        30: commands.Place(_random_piece(workspace, rng)),
        15: commands.Change(rng.choice(list(workspace.training.task.pieces()))[0], None),
        20: commands.SetSliders({rng.choice(list(OBJECTIVES)): round(rng.uniform(-1, 1), 1)}),
        6: commands.SetRules({"lifetime": rng.randint(2, 30)}),
        5: commands.SetLevel(level),
        3: commands.SetPareto(not workspace.level.pareto),
        2: commands.RemoveTask(),
        1: commands.AddTask(level),
    }
    shapings: list[commands.Shaping] = [
        *(commands.Smite(brain), commands.Converge(brain), commands.Milestone(), commands.DropMilestones()),
        commands.SetBrainKind(rng.choice(list(BRAIN_KINDS))),
        commands.Restore(rng.choice(workspace.timeline.snapshots[-3:]).team()),
    ]
    with suppress(RefusedError):
        if (roll := rng.random()) < 0.1:
            workspace.submit(rng.choice(shapings))
        elif roll < 0.2:
            workspace.submit("undo" if rng.random() < 0.5 else "redo")
        else:
            workspace.submit(rng.choices(list(edits.values()), list(edits))[0])


def _megabytes_in_memory() -> int:
    return int(Path("/proc/self/status").read_text().partition("VmRSS:")[2].split()[0]) // 1024


def _megabytes_on_disk() -> float:
    return sum(path.stat().st_size for path in folders.home().rglob("*") if path.is_file()) / 2**20


def _ticks_a_second(team: Team) -> float:
    training, started = TrainingSession(LEVELS.named("flanking"), team, 0), perf_counter()
    return train(training, 100).ticks / (perf_counter() - started)


def soak(hours: int = 24, seed: int = 0) -> None:
    """One team, with a random edit each game minute, a check each game second and autosaves. Linux only."""
    rng, raw, autosave_slot = random.Random(seed), Team.random("Soak", seed), folders.home() / "autosave"
    workspace = Workspace(LEVELS.named("sandbox"), raw, seed)
    print("| hours | MB of memory | MB of files | links a brain | tick rate, against random brains' |")
    for hour, minute in product(range(1, hours + 1), range(60)):
        _meddle(workspace, rng)
        for tick in range(60 * TICKS_PER_SECOND):
            workspace.advance()
            if tick % TICKS_PER_SECOND == 0:
                check_whole(workspace.training)
        if minute % 15 == 14:
            write_autosave(autosave_slot, workspace.autosave())
        if minute == 59:
            autosave = read_autosave(autosave_slot)
            assert autosave is not None
            links = np.mean([genome.link_count for genome in autosave.team.genomes()])
            rate = _ticks_a_second(autosave.team) / _ticks_a_second(raw)
            print(
                f"| {hour} | {_megabytes_in_memory()} | {_megabytes_on_disk():.0f} | {links:.0f} | {rate:.0%} |",
                flush=True,
            )


def act_at_random(player: Player, rng: random.Random) -> None:
    from game.ui import widgets

    def somewhere(rect: widgets.Rect) -> tuple[int, int]:
        return round(rng.uniform(rect.x, rect.right)), round(player.window.height - rng.uniform(rect.y, rect.bottom))

    names = [name for name in widgets.on_screen if not name.startswith(_OFF_LIMITS)]
    roll, field = rng.random(), widgets.on_screen.get("Field")
    if player.dialog and roll < 0.7:
        player.press(rng.choice(["escape", "enter"]))
    elif roll < 0.15:
        player.press(rng.choice(_KEYS), frames=rng.choice([1, 1, 12]))
    elif roll < 0.2:
        player.type(rng.choice(["%s%n", "##", "語", "../x", "9"]))
    elif roll < 0.25:
        player.send("on_mouse_scroll", 0, 0, 0, rng.choice([-5, 5]))
    elif roll < 0.5 and field:
        player.drag_pixels(somewhere(field), somewhere(field), rng.choice([1, 1, 1, 4]), steps=rng.choice([0, 2]))
    elif names and not player.dialog:
        player.click(rng.choice(names), share=rng.random())


def _start_at(player: Player, start: str) -> None:
    """As far as what the last spell left behind allows."""
    player.app.dialogs.stack.clear()
    player.app.go("menu")
    player.press("escape")
    for step in STARTS[start]:
        if step.islower() or player.is_shown(step):
            player.go(step)
        player.go(*["Keep it"] * player.is_shown("Keep it"))


def _spells(player: Player, rng: random.Random) -> Iterator[str]:
    """Yields the screen after each action."""
    for start in STARTS:
        _start_at(player, start)
        for _ in range(150):
            act_at_random(player, rng)
            if player.app.saves.work:
                check_whole(player.training)
            yield type(player.screen).__name__.removesuffix("Screen")
        player.go(*["Stop"] * player.is_shown("Stop"))


def monkey(minutes: float = 30, seed: int = 0) -> None:
    """Random clicks, drags and keys in the real window, in spells that start on each screen in turn. Linux only."""
    from tests.ui.harness import Player

    rng, started, actions = random.Random(seed), monotonic(), Counter[str]()
    print("| minutes | actions | MB of memory | MB of files |")
    with closing(Player()) as player:
        while (passed := (monotonic() - started) / 60) < minutes:
            print(
                f"| {passed:.0f} | {actions.total()} | {_megabytes_in_memory()} | {_megabytes_on_disk():.0f} |",
                flush=True,
            )
            actions.update(_spells(player, rng))
    print(f"{len([TEAMS.read(path) for path in TEAMS.saved()])} saved teams open. Actions by screen: {dict(actions)}")
