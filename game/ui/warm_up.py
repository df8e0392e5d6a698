"""Loading or compiling the kernels on a thread, so that no frame has to."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from game.play.warm_up import COMMON_STEPS, RARE_STEPS


class WarmUp:
    def __init__(self, *first_steps: Callable[[], object]) -> None:
        self._worker = ThreadPoolExecutor(1)
        self._common = [self._worker.submit(step) for step in (*first_steps, *COMMON_STEPS)]
        self._rare = [self._worker.submit(step) for step in RARE_STEPS]

    @property
    def progress(self) -> float:
        return sum(step.done() for step in self._common) / len(self._common)

    @property
    def is_playable(self) -> bool:
        """Whether drills and battles can run. The kernels of other games follow."""
        return self._common[-1].done()

    @property
    def is_done(self) -> bool:
        return self._rare[-1].done()

    def wait_until_playable(self) -> None:
        for step in self._common:
            step.result()

    def cancel(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)
