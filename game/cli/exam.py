"""`neurosquad exam`."""

from dataclasses import asdict

from game.cli.common import load_team, progress_bar, remark, report
from game.files.library import LEVELS
from game.modes.training.exam import Exam
from game.modes.training.hints import goal_hints
from game.sim.level import in_task
from game.sim.objectives import OBJECTIVES
from game.sim.state import TICKS_PER_SECOND


def run(team_name: str, level_name: str, seed: int, as_json: bool) -> None:
    team, level = load_team(team_name), LEVELS.read(LEVELS.locate(level_name))
    remark(*(f"Hint: {hint}" for task in level.all_tasks for hint in goal_hints(task)))
    with progress_bar("Examining") as show:
        exam = Exam(level, team, seed)
        while exam.progress < 1:
            for _ in range(TICKS_PER_SECOND):
                exam.tick()
            show(exam.progress, "")
    result = exam.finish()
    lines = []
    for index, (drill, share) in enumerate(zip(exam.rota.drills, result.shares, strict=True)):
        lives = result.lives // len(result.shares)
        outcome = "There is no goal." if share is None else f"{share:.0%} of {lives} lives met the goal."
        lines.append(f"{drill.level.name}: {outcome}" if level.tasks else outcome)
        for name, objective in OBJECTIVES.items():
            if name in drill.level.sliders or (not level.tasks and drill.world.has(objective.needs)):
                lines.append(f"{name:>16} {result.objectives[in_task(name, index)]:7.3f}  {objective.unit}")
    report(as_json, asdict(result), *lines)
