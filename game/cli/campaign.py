"""`neurosquad campaign`."""

from collections.abc import Sequence

import typer

from game.cli.common import progress_bar, report
from game.files.library import LEVELS
from game.files.mission import read_mission
from game.play.campaign.progress import CampaignProgress, shipped_missions
from game.play.campaign.verify import verify


def show(as_json: bool) -> None:
    progress = CampaignProgress()
    rows = [{"name": mission.level.name, "medal": progress.medal_of(mission)} for mission in progress.missions]
    lines = [f"{number:2}. {row['name']:24} {row['medal'] or ''}" for number, row in enumerate(rows, 1)]
    report(as_json, {"missions": rows}, *lines)


def check(names: Sequence[str], seed: int, as_json: bool) -> None:
    missions, results = [read_mission(LEVELS.locate(name)) for name in names] or shipped_missions(), []
    with progress_bar("Playing") as show_progress:
        for result in verify(missions, seed):
            results.append(result)
            show_progress(len(results) / len(missions), result.mission.level.name)
    rows, lines = [], []
    for result in results:
        name, medal, seconds = result.mission.level.name, result.medal, result.seconds
        passes = {"solution_passes": medal is not None, "idle_passes": result.idle_passes}
        rows.append({"name": name, **passes, "medal": medal, "game_seconds": round(seconds, 1)})
        solution, idle = f"earns {medal}" if medal else "FAILS", "PASSES" if result.idle_passes else "fails"
        lines.append(f"{name:24} the solution {solution} after {seconds:.0f} s; doing nothing {idle}")
    report(as_json, {"missions": rows}, *lines)
    if any(result.idle_passes or not result.medal for result in results):
        raise typer.Exit(1)
