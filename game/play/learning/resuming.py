"""Bringing a loaded team back to the middle of the lives that it was living when it was saved.

A team file holds no lives in progress. If they all started anew, half of the team would be unjudged for a whole
lifetime, no brain could be replaced meanwhile, and training in pieces shorter than a life would never breed.
"""

import numpy as np

from game.play.learning.score_table import ScoreTable
from game.play.scheduler import TaskScheduler
from game.sim.state import Ints


def resume_lives(scheduler: TaskScheduler, score_table: ScoreTable, ages: Ints) -> None:
    """Simulate again what each brain had lived of its present round of the tasks. That is one round at most."""
    round_ticks = sum(environment.lifetime_ticks for environment in scheduler.environments[: scheduler.tasks_open])
    lived = np.where(score_table.lives > 0, ages % round_ticks, np.minimum(ages, round_ticks - 1))
    has_started = np.zeros(len(ages), bool)
    ticks_left = round_ticks
    # Under some rules, lives often end early, so time skips ahead to the next brain that needs it.
    while ticks_left := min(ticks_left, int(lived[score_table.lives == 0].max(initial=0))):
        for slot in np.flatnonzero(~has_started & (lived >= ticks_left)).tolist():
            scheduler.start_life(slot)
            has_started[slot] = True
        for life in scheduler.tick():
            if has_started[life.slot] and not score_table.lives[life.slot]:
                score_table.add_life(life.slot, life.task, life.scores)
        ticks_left -= 1
    for slot in np.flatnonzero(~has_started).tolist():
        scheduler.start_life(slot)
