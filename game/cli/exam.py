"""`neurosquad exam`."""

from dataclasses import asdict

from game.cli.common import load_team, progress_bar, report
from game.files.library import LEVELS
from game.modes.exam import Exam
from game.sim.objectives import OBJECTIVES
from game.sim.state import TICKS_PER_SECOND


def run(team_name: str, level_name: str, seed: int, as_json: bool) -> None:
    team, level = load_team(team_name), LEVELS.read(LEVELS.locate(level_name))
    with progress_bar("Examining") as show:
        exam = Exam(level, team, seed)
        while exam.progress < 1:
            for _ in range(TICKS_PER_SECOND):
                exam.tick()
            show(exam.progress, "")
    result = exam.finish()
    report(
        as_json,
        asdict(result),
        "The level has no goal."
        if result.share is None
        else f"{result.share:.0%} of {result.lives} lives met the goal.",
        *(
            f"{name:>16} {mean:7.3f}  {OBJECTIVES[name.partition('@')[0]].unit}"
            for name, mean in result.objectives.items()
        ),
    )
