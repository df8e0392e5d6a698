"""`neurosquad exam`."""

from dataclasses import asdict

from game.cli.common import load_team, progress_bar, remark, report
from game.files.library import LEVELS, squad_teams
from game.model.level import in_task
from game.play.training.exam import Exam
from game.play.training.hints import goal_hints
from game.sim.objectives import OBJECTIVES
from game.sim.state import TICKS_PER_SECOND


def run(team_name: str, level_name: str, seed: int, as_json: bool) -> None:
    team, level = load_team(team_name), LEVELS.read(LEVELS.locate(level_name))
    remark(*(f"Hint: {hint}" for task in level.tasks for hint in goal_hints(task)))
    with progress_bar("Examining") as show:
        exam = Exam(level, team.lineup(), seed, squad_teams(level))
        while exam.progress < 1:
            exam.advance(TICKS_PER_SECOND)
            show(exam.progress, "")
    result = exam.finish()
    lines = []
    for index, (task, share) in enumerate(zip(level.tasks, result.shares, strict=True)):
        lives = result.lives // len(result.shares)
        outcome = "There is no goal." if share is None else f"{share:.0%} of {lives} lives met the goal."
        lines.append(f"{task.name}: {outcome}" if level.has_many_tasks else outcome)
        for name, objective in OBJECTIVES.items():
            if name in task.sliders or (not level.has_many_tasks and objective.needs in task.features):
                lines.append(f"{name:>16} {result.objectives[in_task(name, index)]:7.3f}  {objective.unit}")
    report(as_json, asdict(result), *lines)
