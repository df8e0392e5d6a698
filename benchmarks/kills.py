"""Killing the game while it saves. Each victim goes on from whatever the one before it left."""

import multiprocessing
import os
import random
import time
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from itertools import count
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path
from typing import NamedTuple

from benchmarks.drivers import RECKLESS
from game.cli import spar, tournament, train
from game.cli.common import TeamChoice
from game.files import checkpoint, folders
from game.files.autosave import read_autosave, write_autosave
from game.files.library import LEVELS, TEAMS
from game.model.team import Team
from game.play import commands
from game.play.campaign.progress import CampaignProgress
from game.play.training.autopilot import record
from game.play.training.workspace import Workspace

Saved = Callable[[int], None]
"""To call with the number of each save that has returned. What is found after the kill must be no older."""


def _numbered(team: Team, number: int) -> Team:
    return replace(team, name="Victim", notes=str(number))


def _save_teams(first: int, saved: Saved) -> None:
    team = TEAMS.named("Regulars")
    for number in count(first):
        TEAMS.save(TEAMS.path_for("Victim"), _numbered(team, number))
        saved(number)


def _open_team() -> int:
    for path in TEAMS.trash.files()[:3]:
        TEAMS.read(path)
    return int(TEAMS.named("Victim").notes)


def _autosave(first: int, saved: Saved) -> None:
    left, level = read_autosave(folders.home() / "autosave"), LEVELS.named("oval")
    workspace = Workspace.resume(left) if left else Workspace(level, Team.random("Victim", 0, senses=level.senses), 0)
    for number in count(first):
        workspace.training.notes = str(number)
        workspace.submit(commands.FreshBlood())
        workspace.submit(commands.SetRecording(record(level.first_task, RECKLESS, 1.5, number)))
        write_autosave(folders.home() / "autosave", workspace.autosave())
        saved(number)


def _open_autosave() -> int:
    autosave = read_autosave(folders.home() / "autosave")
    assert autosave is not None and autosave.recording
    for snapshot in autosave.timeline:
        snapshot.team()
    return int(autosave.team.notes)


def _pass_missions(first: int, saved: Saved) -> None:
    """The first mission again and again, so that each pass replaces the squad of the second."""
    team = TEAMS.named("Regulars")
    for number in count(first):
        progress = CampaignProgress()
        progress.record_pass(progress.missions[0], "silver", _numbered(team, number))
        saved(number)


def _open_campaign() -> int:
    progress = CampaignProgress()
    assert progress.medal_of(progress.missions[0]) == "silver"
    return int(progress.squad_for(progress.missions[1], seed=0).notes)


def _spar(first: int, saved: Saved) -> None:
    checkpoint.SECONDS_BETWEEN_SAVES = 0
    out = folders.home() / "sparred.json"
    TEAMS.write(out, _numbered(TEAMS.read(out) if out.exists() else TEAMS.named("Cadets"), first))
    saved(first)
    spar.run(["Rookies"], TeamChoice(str(out), None, None), [], 10, None, 1, first, out, as_json=True)


def _open_sparred() -> int:
    return int(TEAMS.read(folders.home() / "sparred.json").notes)


def _train(first: int, saved: Saved) -> None:
    checkpoint.SECONDS_BETWEEN_SAVES = 0
    out = folders.home() / "trained.json"
    TEAMS.write(out, _numbered(TEAMS.read(out) if out.exists() else TEAMS.named("Cadets"), first))
    saved(first)
    train.run(
        "seek-enemy",
        TeamChoice(str(out), None, None),
        0,
        train.Limits(1e9, 1e9, False),
        None,
        out,
        None,
        [],
        False,
        False,
        as_json=True,
    )


def _open_trained() -> int:
    return int(TEAMS.read(folders.home() / "trained.json").notes)


def _reports() -> list[bytes]:
    return [(folders.home() / name).read_bytes() for name in ("results.csv", "results.html")]


def _hold_tournament() -> list[bytes]:
    csv, html = folders.home() / "results.csv", folders.home() / "results.html"
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
        tournament.run(["Regulars", "Cadets", "Troopers"], None, 1, None, [], 1, 0, None, csv, html, as_json=True)
    return _reports()


def _hold_tournaments(first: int, saved: Saved) -> None:
    for number in count(first):
        _hold_tournament()
        saved(number)


def _finish_tournament() -> int:
    """The reports are whole, and what was cut off ends as a tournament that was never interrupted does."""
    left, resumed, afresh = _reports(), _hold_tournament(), _hold_tournament()
    assert left == resumed == afresh
    return 2**31


class Victim(NamedTuple):
    work: Callable[[int, Saved], None]
    latest_save: Callable[[], int]
    most_seconds: float = 0.3


VICTIMS = {
    "saves": Victim(_save_teams, _open_team),
    "autosaves": Victim(_autosave, _open_autosave),
    "campaign": Victim(_pass_missions, _open_campaign),
    "sparring": Victim(_spar, _open_sparred, most_seconds=4),
    "training": Victim(_train, _open_trained, most_seconds=2),
    "tournaments": Victim(_hold_tournaments, _finish_tournament),
}


def _work(name: str, home: Path, latest: Synchronized[int]) -> None:
    os.environ["NEUROSQUAD_HOME"] = str(home)
    number = latest.get_obj()  # without its lock, which a kill could leave held
    VICTIMS[name].work(number.value + 1, lambda saved: setattr(number, "value", saved))


def kill_repeatedly(name: str, times: int, rng: random.Random) -> None:
    """Raises if anything that was saved does not open, or is older than the last save that had returned."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    latest = context.Value("q", 0)
    for _ in range(times):
        process, before = context.Process(target=_work, args=(name, folders.home(), latest)), latest.value
        process.start()
        while latest.value == before and process.is_alive():
            time.sleep(0.005)
        time.sleep(rng.uniform(0, VICTIMS[name].most_seconds))
        assert process.is_alive(), f"{name} failed by themselves"
        process.kill()
        process.join()
        assert VICTIMS[name].latest_save() >= latest.value, f"{name} went back in time"


def kills(times: int = 240, seed: int = 0) -> None:
    """Kill a process that saves without pause, at a random moment, and open what it leaves. Not on Windows."""
    for name in VICTIMS:
        kill_repeatedly(name, times // len(VICTIMS), random.Random(seed))
        drafts = len(list(folders.home().rglob(".neurosquad-draft-*")))
        print(
            f"{name}: all opened after {times // len(VICTIMS)} kills; {drafts} kills so far fell inside a write",
            flush=True,
        )
