"""Bringing a loaded team back to the middle of the lives that it was living when it was saved.

A team file holds no lives in progress. If they all started anew, half of the team would be unjudged for a whole
lifetime, no brain could be replaced meanwhile, and training in pieces shorter than a life would never breed.
"""

import numpy as np
from numpy.typing import NDArray

from game.modes.training.judging import Ledger
from game.modes.training.rota import Rota


def resume_lives(rota: Rota, ledger: Ledger, ages: NDArray[np.int64]) -> None:
    """Simulate again what each brain had lived of its present round of the tasks. That is one round at most."""
    round_ticks = sum(drill.lifetime_ticks for drill in rota.drills[: rota.tasks_open])
    lived = np.where(ledger.lives > 0, ages % round_ticks, np.minimum(ages, round_ticks - 1))
    has_started = np.zeros(len(ages), bool)
    ticks_left = round_ticks
    # Lives on a track or in a bout often end early, so time skips ahead to the next brain that needs it.
    while ticks_left := min(ticks_left, int(lived[ledger.lives == 0].max(initial=0))):
        for slot in np.flatnonzero(~has_started & (lived >= ticks_left)).tolist():
            rota.start_life(slot)
            has_started[slot] = True
        for life in rota.tick():
            if has_started[life.slot] and not ledger.lives[life.slot]:
                ledger.add_life(life.slot, life.task, life.scores)
        ticks_left -= 1
    for slot in np.flatnonzero(~has_started).tolist():
        rota.start_life(slot)
