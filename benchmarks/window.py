import math
import sys
from itertools import pairwise
from pathlib import Path
from time import perf_counter, process_time
from typing import TYPE_CHECKING, Any

from benchmarks.scaling import with_links, with_walls
from benchmarks.speed import neurosquad
from game.files.library import LEVELS, TEAMS
from game.files.team import team_to_data
from game.model.level import Level
from game.model.team import Team
from game.play.saving import Work
from game.play.training.workspace import Workspace

if TYPE_CHECKING:
    from game.ui.app import App


def _play(app: App, seconds: float) -> str:
    """Let the game's own loop run, and describe its frames."""
    import pyglet

    from game.ui.app import FRAME_SECONDS

    times: list[float] = []
    draw_frame = app.frame

    def timed_frame(elapsed: float, may_overlap: bool = False) -> None:
        draw_frame(elapsed, may_overlap)
        times.append(perf_counter())

    app.frame = timed_frame  # type: ignore[method-assign]
    pyglet.clock.schedule_once(lambda _: app.stop(), seconds)
    app.window.loop.run(app._on_timer, FRAME_SECONDS)
    app.background.ticker.stop()
    del app.frame
    longest = max((later - earlier for earlier, later in pairwise(times)), default=0)
    return f"{(len(times) - 1) / max(times[-1] - times[0], 1e-9):5.1f} frames/s, longest {1000 * longest:3.0f} ms"


def _train_in_window(app: App, level: Level, team: Team, speed: str, overlays: bool) -> Workspace:
    from game.ui.screens.training import TrainingScreen

    app.saves.work = Work(workspace := Workspace(level, team, 0))
    workspace.advance(900)
    app.preferences.heat_map, app.preferences.colouring = overlays, "fitness" if overlays else "species"
    app.screen = screen = TrainingScreen[Any](app.services)
    screen.pace.speed, screen.editor.selected = speed, 0 if overlays else None
    _play(app, 0.5)
    return workspace


def _idle(app: App, level: Level) -> None:
    from game.ui.screens.menu import MenuScreen
    from game.ui.screens.training import TrainingScreen

    app.saves.work = Work(Workspace(level, _raw(level), 0))
    paused = TrainingScreen[Any](app.services)
    paused.pace.paused = True
    for name, screen in (("a paused game", paused), ("the menu", MenuScreen(app.services, **MenuScreen.load()))):
        app.screen = screen
        _play(app, 1)
        app.window.last_input, before = -math.inf, process_time()
        _play(app, 5)
        print(f"{name}, left alone: ".ljust(48) + f"{(process_time() - before) / 5:.0%} of a core")


def _raw(level: Level, robots: int = 50) -> Team:
    return Team.random("Benchmark", 0, robots, level.senses)


def window(width: int = 1280, height: int = 720, seconds: float = 8, full_detail: bool = True) -> None:
    """Frames a second in the real window. It needs a display: without one, run it under xvfb-run."""
    from game.ui.app import App
    from game.ui.screens.battle import BattleScreen
    from game.ui.screens.loading import LoadingScreen
    from game.ui.screens.race import RaceScreen
    from game.ui.window import GameWindow

    app = App(GameWindow((width, height)))
    app.preferences.full_detail = full_detail
    app.preferences.rates_squads = False  # or a rating that one case starts would slow the next
    while isinstance(app.screen, LoadingScreen) or not app.services.warm_up.is_done:
        _play(app, 0.5)
    print(f"{width} x {height} on {app.window.context.get_info().get_renderer()}")
    wall, turret, maze = map(LEVELS.named, ("around-the-wall", "turret-run", "maze"))
    cases = {
        "100 robots": (wall, _raw(wall, 100)),
        "100 robots, all overlays": (turret, _raw(turret, 100)),
        "500 robots": (maze, _raw(maze, 500)),
        "200 walls": (with_walls(200), _raw(wall)),
        "500 links, all overlays": (wall, with_links(500)),
        **{each.name: (each, _raw(each)) for each in map(LEVELS.named, ("ramming", "grand-prix", "course"))},
    }
    for name, (level, team) in cases.items():
        _train_in_window(app, level, team, "1x", overlays="overlays" in name)
        print(f"{name}, 1x: ".ljust(48) + _play(app, seconds))
    app.saves.work = None
    for blue, red, arena in (
        ("Regulars", "Rookies", "open-field"),
        ("Legion", "Battery", "ruins"),
        ("Raiders", "Phalanx", "hilltop"),
    ):
        app.screen = battle_screen = BattleScreen(app.services)
        battle_screen.chooser.teams = [TEAMS.stock(blue), TEAMS.stock(red)]
        battle_screen.chooser.levels.choose_file(LEVELS.locate(arena))
        app.background.later(battle_screen.fight)
        _play(app, 3)
        print(f"{blue} v {red} in {arena}, 1x: ".ljust(48) + _play(app, seconds))
    app.screen = race_screen = RaceScreen(app.services)
    race_screen.blue_driver = "A team"
    race_screen.reset(is_running=True)
    _play(app, 3.5)
    print("a race, 1x: ".ljust(48) + _play(app, seconds))

    _idle(app, wall)

    training = _train_in_window(app, wall, _raw(wall), "Max", overlays=True).training
    first_tick, frames = training.ticks, _play(app, seconds)
    rate = (training.ticks - first_tick) / seconds
    headless = neurosquad("train", "around-the-wall", "--seconds", str(training.seconds))
    share = rate / (headless["ticks"] / headless["wall_seconds"])
    print(
        "around-the-wall, 50 robots, all overlays, Max: ".ljust(48) + f"{frames}, {share:.0%} of the headless tick rate"
    )
    same = team_to_data(TEAMS.read(Path(headless["saved_to"])))["brains"] == team_to_data(training.team())["brains"]
    print(f"After {training.seconds:.0f} game seconds, the window's team and the command line's are the same: {same}")
    if sys.platform == "linux":
        import resource

        print(f"At most {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB of memory")
