"""How long each feature keeps the player waiting, at its usual size and at ten times that."""

import os
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

from benchmarks.drivers import RECKLESS
from benchmarks.scaling import with_links, with_walls
from benchmarks.speed import MAIN
from game.files import folders
from game.files.library import LEVELS, RECORDINGS, REPLAYS, TEAMS
from game.model.team import Team
from game.play.matches.battle import Battle
from game.play.matches.recorder import BattleRecorder
from game.play.training.autopilot import record

if TYPE_CHECKING:
    from tests.ui.harness import Player

_REST = 0.03
"""Between frames, while workers need the cores."""


@dataclass(frozen=True)
class _Inputs:
    times: int
    team: Path
    large_brains: Path
    level: Path
    replay: Path
    recording: Path
    entrants: Path


def _inputs(times: int, folder: Path) -> _Inputs:
    """Times one: 50 robots, 90 links, 100 walls, a minute's replay, 20 s of driving, 50 saved teams, 16 entrants."""
    os.environ["NEUROSQUAD_HOME"] = str(folder / "home")
    names = "team.json", "brains.json", "walls.yaml", "long.replay", "laps.recording", "class"
    inputs = _Inputs(times, *(folder / name for name in names))
    TEAMS.write(inputs.team, Team.random("Large", 5, 50 * times))
    TEAMS.write(inputs.large_brains, with_links(90 * times + 2))
    LEVELS.write(inputs.level, with_walls(100 * times))
    arena = LEVELS.named("crate-yard")
    arena = arena.changed(time_limit=60 * times, stalemate=600, robot=arena.first_task.robot.changed(health=0))
    REPLAYS.write(
        inputs.replay, BattleRecorder(Battle(arena, TEAMS.named("Kiters"), TEAMS.named("Flankers"), 5)).finish()
    )
    RECORDINGS.write(inputs.recording, record(LEVELS.named("esses").first_task, RECKLESS, 20 * times, 5))
    fighters = [path for path in TEAMS.shipped() if path.stem not in ("Racers", "Learners")]
    for where, count in ((TEAMS.folder, 50 * times), (inputs.entrants, round(15.6 * times))):
        where.mkdir(parents=True)
        for number in range(count):
            shutil.copy(fighters[number % len(fighters)], where / f"Pupil {number:03}.json")
    for number in range(5 * times):
        LEVELS.write(LEVELS.path_for(f"Mine {number}"), with_walls(10 + number))
    return inputs


def _train(player: Player, level: Path | str, team: Path) -> None:
    while not player.sees("Quit"):
        player.press("escape")
    player.go("Train")
    player.drop(level if isinstance(level, Path) else LEVELS.locate(level))
    player.drop(team)
    player.go("Start training")
    player.go(*["Discard it"] * bool(player.dialog))


def _keeping_teams(player: Player, inputs: _Inputs) -> Iterator[str]:
    """Like the other walks, it yields the name of what it has just done."""
    player.go("Teams")
    yield "open the library"
    player.drop(inputs.team)
    yield "import a team"
    _train(player, "turret-run", inputs.team)
    yield "load a team and start training"
    player.app.saves.autosave()
    player.wait(60)
    yield "60 frames of training, with an autosave"
    player.press("ctrl+s")
    player.type("Mine")
    player.press("enter")
    yield "save the team"
    player.app.saves.flush()
    player.launch()
    player.go("Continue")
    yield "restart, and continue"


def _training(player: Player, inputs: _Inputs) -> Iterator[str]:
    player.go("Wall")
    player.drag((90, 90), (90, 300))
    player.go("Undo", "Select", "Pause")
    yield "draw a wall, and undo"
    player.play_for(20)
    player.go("Converge", "Replace them", "Timeline", "Snapshot 1", "Go back", "Level")
    yield "train 20 s, converge, go back, list levels"
    _train(player, inputs.level, inputs.team)
    player.drag((400, 550), (420, 600))
    yield "start among many walls, and drag the flag"
    _train(player, "seek-flag", inputs.large_brains)
    player.screen.editor.selected = 0
    player.wait(60)
    yield "inspect a large brain"
    _train(player, "bold-or-careful", inputs.team)
    player.press("4")
    player.wait(120)
    yield "Pareto training at 16x, with its front"
    _train(player, "esses", inputs.team)
    player.drop(inputs.recording)
    player.go("Teach the team")
    yield "add a recording, and teach"
    player.go("Make me a track")
    player.wait(60)
    player.go("Training", "Inspect", "Jam the whole field", "Evolve a predictor")
    yield "start making a track, and a predictor"
    player.go("To the races", "A team", "Start")
    player.wait(240)
    yield "race"
    player.go(
        "Training", "Menu", "Field guide", "Trade-offs", "Back", "Campaign", "Start mission", "Move out", "Discard it"
    )
    yield "open the field guide and a mission"


def _fighting(player: Player, inputs: _Inputs) -> Iterator[str]:
    player.drop(inputs.replay)
    yield "open a replay"
    for share in (0.9, 0.1, 0.99):
        player.click("Time", share=share)
    yield "seek in it three times"
    player.go("Menu", "Battle")
    player.drop(inputs.team)
    player.go("Fight")
    player.wait_until(lambda: player.sees("Time"))
    yield "choose a team, and fight"
    player.go("Menu", "Spar")
    player.drop(inputs.team)
    player.go("Start")
    player.wait_until(lambda: player.screen.job.sparring.battles >= 50, rest=_REST)
    player.go("Stop")
    player.wait_until(lambda: player.sees("Resume"), rest=_REST)
    yield "spar for 50 battles, and stop"
    player.go("Menu", "Tournament")
    player.drop(inputs.entrants)
    player.go("Start")
    player.wait_until(
        lambda: (tournament := player.screen.job.tournament) and len(tournament.outcomes) >= 100, rest=_REST
    )
    player.go("Stop")
    player.wait_until(lambda: player.sees("Resume"), rest=_REST)
    yield "play 100 matches of a tournament, and stop"


def _on_the_command_line(inputs: _Inputs) -> Iterator[str]:
    team, out = inputs.team, inputs.team.with_name("out.json")
    lines: dict[str, tuple[object, ...]] = {
        "`--help`": ("--help",),
        "refuse a missing file": ("train", "nowhere.yaml"),
        "load and save a team": ("train", "maze", "--team", team, "--seconds", 0),
        "train for a minute": ("train", "chase", "--team", team, "--seconds", 60),
        "the same, with many walls": ("train", inputs.level, "--seconds", 60),
        "the same, with large brains": ("train", "chase", "--team", inputs.large_brains, "--seconds", 60),
        "the same, under Pareto": ("train", "bold-or-careful", "--team", team, "--seconds", 60),
        "teach": ("train", "esses", "--teach", inputs.recording, "--seconds", 0),
        "exam": ("exam", team, "flanking"),
        "battle, with a replay": ("battle", team, "Pupil 003", "--replay", out.with_suffix(".replay")),
        "race, of 2 or 20 laps": ("race", "Racers", "Learners", "--track", "hairpin", "--laps", 2 * inputs.times),
        "spar for 200 battles": ("spar", inputs.entrants, "--battles", 200, "--out", out),
        "a challenger meets the class": ("tournament", inputs.entrants, "--challenger", "Regulars"),
    }
    for name, arguments in lines.items():
        done = subprocess.run([sys.executable, MAIN, *map(str, arguments)], capture_output=True, text=True)
        if done.returncode != 2 * name.startswith("refuse"):
            raise RuntimeError(done.stderr)
        yield name


def _timed(walk: Iterable[str]) -> Iterator[tuple[str, float]]:
    started = perf_counter()
    for name in walk:
        yield name, perf_counter() - started
        started = perf_counter()


def waits(window: bool = True, commands: bool = True) -> None:
    """Seconds for each step, and in the window its longest frame. That needs a display."""
    rows: dict[str, list[str]] = defaultdict(list)
    scratch = folders.home()
    for times in (1, 10):
        inputs = _inputs(times, scratch / str(times))
        for name, seconds in _timed(_on_the_command_line(inputs) if commands else ()):
            rows[name].append(f"{seconds:.1f} s")
        if window:
            from tests.ui.harness import Player

            player = Player(shows_frames=True)
            player.longest_frame = 0
            for name, seconds in _timed(
                chain(*(walk(player, inputs) for walk in (_keeping_teams, _training, _fighting)))
            ):
                rows[name].append(f"{seconds:.1f} s, {1000 * player.longest_frame:.0f} ms")
                player.longest_frame = 0
            player.close()
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(cells)} |")
