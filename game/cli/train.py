"""`neurosquad train`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from threading import Event
from time import perf_counter

from game.cli.common import check_team_destination, load_team, progress_bar, remark, report, rescuing, stop_requests
from game.files.checkpoint import Checkpoint
from game.files.disk import FileError, printable
from game.files.library import LEVELS, RECORDINGS, TEAMS
from game.modes.training import commands
from game.modes.training.hints import hints, why_waiting
from game.modes.training.recipes import DEFAULT, OPENNERO
from game.modes.training.training import Training
from game.sim.recording import fits
from game.sim.state import TICKS_PER_SECOND
from game.sim.team import USUAL_SIZE


def run(
    level_name: str,
    team_name: str | None,
    seed: int,
    seconds: float,
    until_passed: bool,
    robots: int | None,
    out: Path | None,
    brain_kind: str | None,
    recording_names: Sequence[str],
    evolve_predictor: bool,
    like_opennero: bool,
    as_json: bool,
) -> None:
    level_path = LEVELS.locate(level_name)
    level, recipe = LEVELS.read(level_path), OPENNERO if like_opennero else DEFAULT
    has_goal = any(task.goal for task in level.all_tasks)
    if until_passed and not has_goal:
        raise FileError(level_path, "has no goal, so --until-passed has nothing to wait for")
    if team_name:
        team = load_team(team_name)
        team = team.resized(robots or len(team.brains))
    else:
        name = printable(out.stem)[:60] if out else f"{level.name[:50]} team"
        team = recipe.raw_team(name, level, seed, robots or USUAL_SIZE)
    team = replace(team, brain_kind=brain_kind or team.brain_kind)
    recording = tuple(take for name in recording_names for take in RECORDINGS.read(RECORDINGS.locate(name)))
    if not fits(recording):
        raise FileError(recording_names[-1], "makes the recordings together longer than five minutes, or 100 takes")
    if evolve_predictor and not (team_name or recording):
        raise FileError("--predictor", "needs a trained --team to stand in front of")
    if evolve_predictor and not any(task.jamming or task.jammers for task in level.all_tasks):
        raise FileError(level_path, "has no jamming, so a predictor would have nothing to do")
    check_team_destination(out or TEAMS.path_for(team.name))
    checkpoint = Checkpoint(out)
    for hint in hints(level, team.senses, team.brain_kind, bool(recording)):
        remark(f"Hint: {hint}")

    with progress_bar("Training") as show, stop_requests() as stop:
        training = Training(level, team, seed, recipe.settings)
        with rescuing(training.team, out):
            started = perf_counter()
            if recording:
                training.apply(commands.SetRecording(recording))
                training.apply(commands.Teach())
            training.apply(commands.EvolvePredictor(evolve_predictor))
            _train(training, round(seconds * TICKS_PER_SECOND), until_passed, stop, checkpoint, show)
            wall_seconds = perf_counter() - started
            saved_to = checkpoint.save(training.team())
    remark(*checkpoint.remarks)
    if training.is_waiting:
        remark(f"Learning is waiting, and no brain is replaced. {why_waiting(training)}")

    species = len(set(training.population.species.tolist()))
    facts: dict[str, object] = {
        "ticks": training.ticks,
        "game_seconds": training.seconds,
        "wall_seconds": wall_seconds,
        "births": training.births,
        "species": species,
        "passed_at": training.passed_at,
        "interrupted": stop.is_set() or checkpoint.was_deleted,
        "saved_to": str(saved_to),
    }
    lines = ["The brains were held fixed, and the team has a new predictor."] * evolve_predictor
    if level.pareto:
        facts["hypervolume"] = training.hypervolume()
        lines.append(f"The front has a hypervolume of {facts['hypervolume']:.3g}.")
    if level.pareto or training.has_modes:
        facts["modes"] = training.mean_modes
        lines.append(f"A brain has {training.mean_modes:.1f} modes on average.")
    passed = "Goal not met yet." if training.passed_at is None else f"Goal met after {training.passed_at:.1f} s."
    report(
        as_json,
        facts,
        f"Trained for {training.seconds:.0f} game seconds in {wall_seconds:.1f} s: "
        f"{training.births} births, {species} species.",
        *([f"{passed} {training.goal_share:.0%} of the last 50 lives reached it."] if has_goal else []),
        *lines,
        f"Saved to {saved_to}",
    )


def _train(
    training: Training,
    last_tick: int,
    until_passed: bool,
    stop: Event,
    checkpoint: Checkpoint,
    show: Callable[[float, str], None],
) -> None:
    for tick in range(last_tick):
        training.tick()
        if (until_passed and training.passed_at is not None) or stop.is_set():
            break
        if tick % TICKS_PER_SECOND == 0:
            checkpoint.save_if_due(training.team)
            if checkpoint.was_deleted:
                break
        if tick % (10 * TICKS_PER_SECOND) == 0:
            words = f"goal {training.goal_share:.0%}" if training.goals.exists else f"{training.births} births"
            show(tick / last_tick, words)
    show(1, "")
