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
    missions, verdicts = [read_mission(LEVELS.locate(name)) for name in names] or shipped_missions(), []
    with progress_bar("Playing") as show_progress:
        for verdict in verify(missions, seed):
            verdicts.append(verdict)
            show_progress(len(verdicts) / len(missions), verdict.mission.level.name)
    rows = [
        {
            "name": verdict.mission.level.name,
            "solution_passes": verdict.medal is not None,
            "idle_passes": verdict.idle_passes,
            "medal": verdict.medal,
            "game_seconds": round(verdict.seconds, 1),
        }
        for verdict in verdicts
    ]
    lines = (
        f"{row['name']:24} the solution {f'earns {each.medal}' if each.medal else 'FAILS'} after {each.seconds:.0f} s;"
        f" doing nothing {'PASSES' if each.idle_passes else 'fails'}"
        for row, each in zip(rows, verdicts, strict=True)
    )
    report(as_json, {"missions": rows}, *lines)
    if any(verdict.idle_passes or not verdict.medal for verdict in verdicts):
        raise typer.Exit(1)
