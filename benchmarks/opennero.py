import csv
from pathlib import Path
from time import perf_counter
from typing import Annotated

import numpy as np
import typer

from benchmarks.speed import neurosquad
from game.files.folders import home
from game.files.library import LEVELS
from game.play.league.entrants import Entrant, read_entry
from game.play.league.entries import list_entries
from game.play.league.fixtures import Contest, Fixture, play_in_processes, usable_cores

_Folder = Annotated[Path, typer.Argument(help="With the 2011 teams in teams/, and recordings/battles.csv.")]
_CYCLE = ("me_-_Rambo", "synth.pop"), ("synth.pop", "EvilCowards"), ("EvilCowards", "me_-_Rambo")


def opennero(folder: _Folder, triples: int = 10) -> None:
    """How well the arena opennero-2011 agrees with battles of the original engine, and how long a round robin takes."""
    entries = list_entries([str(folder / "teams")])
    teams = [found.team for found in map(read_entry, entries) if isinstance(found, Entrant)]
    index, seeds = {team.name: place for place, team in enumerate(teams)}, range(3 * triples)
    recorded = list(csv.DictReader((folder / "recordings" / "battles.csv").read_text().splitlines()))
    pairs = {(row["blue"], row["red"]) for row in recorded} | {*_CYCLE, *(pair[::-1] for pair in _CYCLE)}
    fixtures = [Fixture(index[blue], index[red], seed) for blue, red in pairs for seed in seeds]
    played = play_in_processes(Contest(LEVELS.named("opennero-2011"), tuple(teams)), fixtures, usable_cores())
    outcomes = {fixtures[place]: outcome for place, outcome in played}

    def blue_leads(blue: str, red: str) -> np.ndarray:
        """For each seed, by how much damage."""
        return np.array([np.diff(outcomes[Fixture(index[blue], index[red], seed)].damage_taken)[0] for seed in seeds])

    margins = np.array(
        [blue_leads(row["blue"], row["red"]) * (1 if row["winner"] == row["blue"] else -1) for row in recorded]
    )
    for measure, values in (("damage", margins), ("wins", np.sign(margins))):
        agreeing = (values.reshape(len(recorded), triples, 3).sum(axis=2) > 0).sum(axis=0)
        print(f"Same winner of {len(recorded)}, summing {measure} over seeds 0-2, 3-5, ...: {agreeing.tolist()}")
    for row, own in zip(recorded, margins, strict=True):
        print(f"  {row['blue']} v {row['red']}: the recorded winner wins {(own > 0).mean():.0%}")
    for winner, loser in _CYCLE:
        share = np.mean([blue_leads(winner, loser) > 0, blue_leads(loser, winner) < 0])
        print(f"{winner} beats {loser} in {share:.0%} of {2 * len(seeds)} battles, half from each side")

    started = perf_counter()
    result = neurosquad("tournament", str(folder / "teams"), "--arena", "opennero-2011", "--jobs", "2")
    print(
        f"Round robin of {len(teams)}: {result['battles']} battles in {perf_counter() - started:.0f} s, with start-up"
    )


def sparring(folder: _Folder, minutes: float = 3, seed: int = 0) -> None:
    """Spar from random brains against two thirds of the 2011 teams, then fight the third that was held back."""
    files = sorted(map(str, (folder / "teams").iterdir()))
    held_back, rules = files[seed % 3 :: 3], ("--arena", "opennero-2011", "--jobs", "2", "--seed", str(seed))
    out = str(home() / "sparred.json")
    sparred = neurosquad(
        "spar", *(file for file in files if file not in held_back), *rules, "--minutes", str(minutes), "--out", out
    )
    standings = neurosquad("tournament", *held_back, *rules, "--challenger", out, "--rounds", "5")["standings"]
    own = next(entry for entry in standings if entry["team"] == out)
    played = own["wins"] + own["losses"] + own["draws"]
    print(f"{sparred['battles']} battles; the champion won {sparred['win_rate']:.0%} in its trial")
    print(f"Against {len(held_back)} teams that it never met: {own['wins'] / played:.0%} of {played} battles won")
    print(
        "Beaten by: "
        + ", ".join(
            f"{Path(each['team']).name} ({each['wins']})" for each in standings if each["wins"] and each is not own
        )
    )
