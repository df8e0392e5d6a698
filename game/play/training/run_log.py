"""A training run as a file: how it started, and its commands. On the same machine, that reproduces its team."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError

from game.errors import FileError, RefusedError
from game.files.problems import first_problem
from game.files.recording import RecordingField
from game.files.team import FORMAT as TEAM_FORMAT
from game.files.team import TeamField
from game.model.level import Level
from game.play import commands
from game.play.training.session import TrainingSession
from game.sim.definition import Definition, one_of
from neat import Settings

FORMAT = replace(TEAM_FORMAT, noun="run", version=4, is_gzipped=True)


class _RunFile(Definition):
    level: Level
    team: TeamField
    seed: int = Field(ge=0)
    settings: Settings
    squads: dict[str, TeamField]
    recording: RecordingField
    ticks: int = Field(ge=0)
    commands: list[tuple[int, Annotated[str, AfterValidator(one_of("command", commands.COMMANDS))], dict[str, Any]]]


@cache
def _adapter(name: str) -> TypeAdapter[commands.Command]:
    return TypeAdapter(commands.COMMANDS[name])


def write_run(path: Path, session: TrainingSession) -> None:
    named = [(tick, type(command).__name__, command) for tick, command in session.log]
    log = [(tick, name, _adapter(name).dump_python(command, mode="json")) for tick, name, command in named]
    FORMAT.write(path, _RunFile(**vars(session.start), ticks=session.ticks, commands=log).model_dump())


def replay_run(path: Path) -> TrainingSession:
    run = FORMAT.read(path, _RunFile)
    session = TrainingSession(run.level, run.team, run.seed, run.settings, run.squads, run.recording)
    try:
        session.replay([(tick, _adapter(name).validate_python(keys)) for tick, name, keys in run.commands], run.ticks)
    except (ValidationError, RefusedError) as error:
        cause = first_problem(error)[1] if isinstance(error, ValidationError) else error
        raise FileError(path, f"has a command that cannot be carried out: {cause}") from error
    return session
