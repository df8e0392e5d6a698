"""`neurosquad train`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event
from typing import NamedTuple

from game.cli.common import (
    TeamChoice,
    check_team_destination,
    progress_bar,
    remark,
    report,
    rescuing,
    stop_requests,
    stopwatch,
)
from game.errors import FileError, UsageError
from game.files.checkpoint import Checkpoint
from game.files.library import LEVELS, RECORDINGS, TEAMS, squad_teams
from game.model.recording import fits
from game.model.team import DEFAULT_SIZE
from game.play import commands
from game.play.learning.registry import DEFAULT_LEARNER, LEARNERS
from game.play.training.hints import hints, why_waiting
from game.play.training.presets import DEFAULT, OPENNERO
from game.play.training.session import TrainingSession
from game.sim.state import TICKS_PER_SECOND
from game.text import printable


class Limits(NamedTuple):
    """Training stops at the first of these that it reaches."""

    game_seconds: float
    wall_seconds: float
    until_passed: bool


def run(
    level_name: str,
    choice: TeamChoice,
    seed: int,
    limits: Limits,
    robots: int | None,
    out: Path | None,
    brain_kind: str | None,
    recording_names: Sequence[str],
    evolve_predictor: bool,
    like_opennero: bool,
    as_json: bool,
) -> None:
    level_path = LEVELS.locate(level_name)
    level, preset = LEVELS.read(level_path), OPENNERO if like_opennero else DEFAULT
    has_goal = any(task.goal for task in level.tasks)
    if limits.until_passed and not has_goal:
        raise FileError(level_path, "has no goal, so --until-passed has nothing to wait for")
    name = printable(out.stem)[:60] if out else f"{level.name[:50]} team"
    team = choice.load(partial(preset.random_team, name, level, seed, robots or DEFAULT_SIZE))
    team = team.resized(robots or len(team.brains))
    team = replace(team, brain_kind=brain_kind or team.brain_kind)
    recording = tuple(take for name in recording_names for take in RECORDINGS.read(RECORDINGS.locate(name)))
    if not fits(recording):
        raise FileError(recording_names[-1], "makes the recordings together longer than five minutes, or 100 takes")
    if evolve_predictor and not (choice.name or recording):
        raise UsageError("--predictor needs a trained --team to stand in front of")
    if evolve_predictor and not any(LEARNERS["predictor"].needs in task.features for task in level.tasks):
        raise FileError(level_path, "has no jamming, so a predictor would have nothing to do")
    check_team_destination(out or TEAMS.path_for(team.name))
    checkpoint = Checkpoint(out)
    for hint in hints(level, team.senses, team.brain_kind, bool(recording)):
        remark(f"Hint: {hint}")

    with progress_bar("Training") as show:
        training = TrainingSession(level, team, seed, preset.settings, squad_teams(level))
        with stop_requests() as stop, rescuing(training.team, out), stopwatch() as elapsed:
            if recording:
                training.submit(commands.SetRecording(recording))
                training.submit(commands.Teach())
            training.submit(commands.SetLearner("predictor" if evolve_predictor else DEFAULT_LEARNER))
            _train(training, limits, elapsed, stop, checkpoint, show)
            wall_seconds = elapsed()
            saved_to = checkpoint.save(training.team())
    remark(*checkpoint.remarks)
    frame, series = training.frame(), training.learner.series()
    if frame.population.is_waiting:
        remark(f"Learning is waiting, and no brain is replaced. {why_waiting(frame)}")

    species = len(set(frame.population.species.tolist()))
    facts: dict[str, object] = {
        "ticks": training.ticks,
        "game_seconds": training.seconds,
        "wall_seconds": wall_seconds,
        "births": training.births,
        "species": species,
        "passed_at": training.goals.passed_at,
        "interrupted": stop.is_set() or checkpoint.was_deleted,
        "saved_to": str(saved_to),
    }
    lines = ["The brains were held fixed, and the team has a new predictor."] * evolve_predictor
    if level.pareto:
        facts["hypervolume"] = series["hypervolume"]
        lines.append(f"The front has a hypervolume of {facts['hypervolume']:.3g}.")
    if level.pareto or frame.has_modes:
        facts["modes"] = series["modes"]
        lines.append(f"A brain has {series['modes']:.1f} modes on average.")
    if has_goal:
        passed_at, share = training.goals.passed_at, training.goals.share
        passed = "Goal not met yet." if passed_at is None else f"Goal met after {passed_at:.1f} s."
        lines.insert(0, f"{passed} {share:.0%} of the last 50 lives reached it.")
    trained = f"Trained for {training.seconds:.0f} game seconds in {wall_seconds:.1f} s"
    report(as_json, facts, f"{trained}: {training.births} births, {species} species.", *lines, f"Saved to {saved_to}")


def _train(
    training: TrainingSession,
    limits: Limits,
    elapsed: Callable[[], float],
    stop: Event,
    checkpoint: Checkpoint,
    show: Callable[[float, str], None],
) -> None:
    last_tick = round(min(limits.game_seconds * TICKS_PER_SECOND, 2**62))
    while training.ticks < last_tick and elapsed() < limits.wall_seconds:
        training.advance(min(TICKS_PER_SECOND, last_tick - training.ticks), limits.until_passed)
        if stop.is_set() or (limits.until_passed and training.goals.passed_at is not None):
            break
        checkpoint.save_if_due(training.team)
        if checkpoint.was_deleted:
            break
        if training.ticks % (10 * TICKS_PER_SECOND) == 0:
            text = f"goal {training.goals.share:.0%}" if training.goals.exists else f"{training.births} births"
            show(max(training.ticks / last_tick, elapsed() / limits.wall_seconds), text)
    show(1, "")
