"""The command line. The simulation is imported only when a command runs, so that `--help` is quick."""

import atexit
import gc
import math
import os
import sys
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer.core import TyperGroup

from game.cli.missing_dll import exit_if_a_dll_is_missing
from game.errors import FileError, GameError
from game.files.crash_handling import log_error
lazy from game.cli import army as army_command
lazy from game.cli import battle as battle_command
lazy from game.cli import campaign as campaign_command
lazy from game.cli import exam as exam_command
lazy from game.cli import race as race_command
lazy from game.cli import spar as spar_command
lazy from game.cli import tournament as tournament_command
lazy from game.cli import train as train_command
lazy from game.cli.common import TeamChoice
lazy from game.ui.launch import launch


class _Commands(TyperGroup):
    def invoke(self, context: Any) -> Any:
        """Run a command. Typer would take any EOFError for Ctrl-D at a prompt, and the game has no prompts."""
        try:
            return super().invoke(context)
        except EOFError as error:
            raise RuntimeError("a file or a connection ended early") from error


app = typer.Typer(cls=_Commands, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

_DEFAULT_GAME_SECONDS = 600
_LEVEL_HELP = "A level file, or the name of a shipped or saved one."
_TEAM_HELP = "A team file, or the name of a stock or saved one."
_LevelName = Annotated[str, typer.Argument(metavar="LEVEL", help=_LEVEL_HELP)]
_BrainKind = Literal["single", "multitask", "two-modes", "mm-previous", "mm-random", "mm-duplicate"]
_ClassName = Literal["rifleman", "scout", "heavy", "marksman", "mortar"]
_Class = Annotated[
    _ClassName | None, typer.Option("--class", help="The class of robot. Otherwise the team's own, or rifleman.")
]
_Platoon = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Which platoon of an army learns. Otherwise the last that did.")
]
_Seed = Annotated[int, typer.Option(min=0, metavar="N", help="The same seed gives the same run.")]
_Arena = Annotated[str | None, typer.Option(metavar="LEVEL", help="A level with two spawns. Otherwise open-field.")]
_AsJson = Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")]
_Jobs = Annotated[int | None, typer.Option(min=1, metavar="N", help="Battles at once. Otherwise one a core.")]


def _file_path(text: str) -> Path:
    """Parse the name of an output file. `Path` would drop a closing slash, and so take a folder for a file."""
    if not os.path.basename(text).strip(".") and not os.path.isdir(text):  # noqa: PTH112, PTH119
        raise FileError(text or "''", "names a folder; add the name of the file to write in it")
    return Path(text)


def _output_file(help_text: str) -> Any:
    return typer.Option(metavar="FILE", parser=_file_path, help=help_text)


def _count(help_text: str, least: int = 1, most: int | None = None) -> Any:
    return typer.Option(min=least, max=most, metavar="N", help=help_text)


def _check_finite(value: float, option: str) -> None:
    if not value < float("inf"):
        raise typer.BadParameter("should be an ordinary number", param_hint=option)


@app.callback(invoke_without_command=True)
def play(context: typer.Context) -> None:
    """Train a squad of robots by live neuroevolution, then send it into battle. With no command, opens the game."""
    if context.invoked_subcommand is None:
        launch()


@app.command()
def train(
    level: _LevelName,
    team: Annotated[str | None, typer.Option(metavar="TEAM", help=f"The team to train on. {_TEAM_HELP}")] = None,
    seed: _Seed = 0,
    seconds: Annotated[
        float | None,
        typer.Option(min=0, metavar="GAME_S", help="How long to train, in game time. 600, unless --minutes is given."),
    ] = None,
    minutes: Annotated[
        float | None, typer.Option(min=0, metavar="WALL_MIN", help="How long to train, in real time.")
    ] = None,
    until_passed: Annotated[bool, typer.Option("--until-passed", help="Stop early once the goal is met.")] = False,
    robots: Annotated[int | None, _count("The team's size. A new team has 50.", least=10, most=500)] = None,
    out: Annotated[Path | None, _output_file("Where to save the team. Otherwise it joins your library.")] = None,
    brain: Annotated[
        _BrainKind | None,
        typer.Option(help="How brains come by modes. A new team has one mode, and a saved one its own kind."),
    ] = None,
    robot_class: _Class = None,
    platoon: _Platoon = None,
    teach: Annotated[
        list[str] | None, typer.Option(metavar="RECORDING", help="First fit brains to this. May be given again.")
    ] = None,
    predictor: Annotated[
        bool, typer.Option("--predictor", help="Hold the brains fixed, and evolve a predictor against jamming.")
    ] = False,
    opennero: Annotated[bool, typer.Option("--opennero", help="Evolve as OpenNERO did, to compare.")] = False,
    as_json: _AsJson = False,
) -> None:
    """Train a team on a level. Ctrl-C stops early and keeps the team."""
    _check_finite(seconds or 0, "--seconds")
    _check_finite(minutes or 0, "--minutes")
    if seconds is None:
        seconds = _DEFAULT_GAME_SECONDS if minutes is None else math.inf
    limits = train_command.Limits(seconds, math.inf if minutes is None else 60 * minutes, until_passed)
    train_command.run(
        level,
        TeamChoice(team, robot_class, platoon),
        seed,
        limits,
        robots,
        out,
        brain,
        teach or [],
        predictor,
        opennero,
        as_json,
    )


@app.command()
def battle(
    blue: Annotated[str, typer.Argument(metavar="BLUE", help=_TEAM_HELP)],
    red: Annotated[str, typer.Argument(metavar="RED", help=_TEAM_HELP)],
    arena: _Arena = None,
    seed: _Seed = 0,
    replay: Annotated[Path | None, _output_file("Save the battle, to watch in the game.")] = None,
    clip: Annotated[Path | None, _output_file("Save the battle as an animated GIF, which anyone can watch.")] = None,
    as_json: _AsJson = False,
) -> None:
    """Let two teams or armies fight, and say why it went as it did."""
    battle_command.run(blue, red, arena, seed, replay, clip, as_json)


@app.command()
def army(
    platoons: Annotated[
        list[str],
        typer.Argument(
            metavar="TEAM:ROBOTS[@FORWARD,LEFT]...", help="Such as Regulars:20, or Snipers:10@-1,0 for the back."
        ),
    ],
    out: Annotated[Path, _output_file("Where to save the army.")],
    as_json: _AsJson = False,
) -> None:
    """Put trained teams together as the platoons of an army."""
    army_command.run(platoons, out, as_json)


@app.command()
def race(
    blue: Annotated[str, typer.Argument(metavar="BLUE", help=_TEAM_HELP)],
    red: Annotated[str, typer.Argument(metavar="RED", help=_TEAM_HELP)],
    track: Annotated[str | None, typer.Option(metavar="LEVEL", help="A level with a track. Otherwise oval.")] = None,
    laps: Annotated[int, _count("How long the race is.", most=20)] = 3,
    seed: _Seed = 0,
    as_json: _AsJson = False,
) -> None:
    """Race the four best cars of two teams, with collisions on."""
    race_command.run(blue, red, track, laps, seed, as_json)


@app.command()
def tournament(
    teams: Annotated[list[str], typer.Argument(metavar="TEAM...", help="Teams, or folders of team files.")],
    arena: _Arena = None,
    rounds: Annotated[int, _count("A round is every pair, from both sides.")] = 1,
    challenger: Annotated[str | None, typer.Option(metavar="TEAM", help="Only this team meets the others.")] = None,
    classes: Annotated[
        list[str] | None, typer.Option("--class", metavar="NAME", help="Allow only this class. May be given again.")
    ] = None,
    jobs: _Jobs = None,
    seed: _Seed = 0,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")] = None,
    csv: Annotated[Path | None, _output_file("Where to write the spreadsheet.")] = None,
    html: Annotated[Path | None, _output_file("Where to write the web page.")] = None,
    as_json: _AsJson = False,
) -> None:
    """Play a round robin. If it is interrupted, the same command goes on from there."""
    tournament_command.run(teams, arena, rounds, challenger, classes or [], jobs, seed, scheduler, csv, html, as_json)


@app.command()
def spar(
    out: Annotated[Path, _output_file("Where to keep the best team so far.")],
    opponents: Annotated[
        list[str] | None,
        typer.Argument(metavar="OPPONENT...", help="Teams, or folders of them. Otherwise its own past champions."),
    ] = None,
    team: Annotated[str | None, typer.Option(metavar="TEAM", help=f"The team to go on from. {_TEAM_HELP}")] = None,
    robot_class: _Class = None,
    platoon: _Platoon = None,
    arena: Annotated[
        list[str] | None, typer.Option(metavar="LEVEL", help="An arena. May be given again. Otherwise open-field.")
    ] = None,
    minutes: Annotated[float, typer.Option(min=0, metavar="WALL_MIN", help="How long to spar, in real time.")] = 10,
    battles: Annotated[int | None, _count("Stop sooner, after this many.")] = None,
    jobs: _Jobs = None,
    seed: _Seed = 0,
    as_json: _AsJson = False,
) -> None:
    """Evolve a team through battles. Ctrl-C stops early and keeps the best."""
    _check_finite(minutes, "--minutes")
    spar_command.run(
        opponents or [], TeamChoice(team, robot_class, platoon), arena or [], minutes, battles, jobs, seed, out, as_json
    )


@app.command()
def exam(
    team: Annotated[str, typer.Argument(metavar="TEAM", help=_TEAM_HELP)],
    level: _LevelName,
    seed: _Seed = 0,
    as_json: _AsJson = False,
) -> None:
    """Run a team on a level with learning off, and report how it does."""
    exam_command.run(team, level, seed, as_json)


@app.command()
def campaign(
    missions: Annotated[
        list[str] | None, typer.Argument(metavar="MISSION...", help="To verify these in turn, and not the campaign.")
    ] = None,
    verify: Annotated[
        bool, typer.Option("--verify", help="Play each mission by its solution, and by doing nothing.")
    ] = False,
    seed: _Seed = 0,
    as_json: _AsJson = False,
) -> None:
    """List your medals, or check that missions can be passed and do not pass themselves."""
    if missions and not verify:
        raise typer.BadParameter("is only for --verify; missions are played in the window", param_hint="MISSION")
    if verify:
        campaign_command.check(missions or [], seed, as_json)
    else:
        campaign_command.show(as_json)


def main() -> None:
    # Importing and compiling make a great many objects that last. By default, collecting would walk them over and over.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    try:
        app(prog_name="neurosquad")
    except GameError as error:
        print(f"neurosquad: {error}", file=sys.stderr)
        sys.exit(2)
    except Exception as error:
        exit_if_a_dll_is_missing(error)
        print(f"neurosquad: met an error that it did not expect. {log_error(error)}", file=sys.stderr)
        sys.exit(1)
