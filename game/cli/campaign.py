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
    report(
        as_json,
        {"missions": rows},
        *(f"{number:2}. {row['name']:24} {row['medal'] or ''}" for number, row in enumerate(rows, 1)),
    )


def check(names: Sequence[str], seed: int, as_json: bool) -> None:
    missions, results = [read_mission(LEVELS.locate(name)) for name in names] or shipped_missions(), []
    with progress_bar("Playing") as show_progress:
        for result in verify(missions, seed):
            results.append(result)
            show_progress(len(results) / len(missions), result.mission.level.name)
    rows = [
        {
            "name": result.mission.level.name,
            "solution_passes": result.medal is not None,
            "idle_passes": result.idle_passes,
            "medal": result.medal,
            "game_seconds": round(result.seconds, 1),
        }
        for result in results
    ]
    lines = (
        f"{row['name']:24} the solution {f'earns {each.medal}' if each.medal else 'FAILS'} after {each.seconds:.0f} s;"
        f" doing nothing {'PASSES' if each.idle_passes else 'fails'}"
        for row, each in zip(rows, results, strict=True)
    )
    report(as_json, {"missions": rows}, *lines)
    if any(result.idle_passes or not result.medal for result in results):
        raise typer.Exit(1)
