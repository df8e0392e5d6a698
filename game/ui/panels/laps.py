"""Lap and split times."""

from game.files.charts import Lap
from game.ui import palette, theme, widgets


def draw(keeper: Timekeeper | None) -> None:
    best, latest = (keeper.records[-1] if keeper.records else None, keeper.latest) if keeper else (None, None)
    tip = "From a standing start. The pale cars on the track are the ghosts of this record and earlier ones."
    widgets.fact("Best lap", f"{best.seconds:.2f} s" if best else "none yet", tip, palette.ACCENT)
    with theme.font(theme.SMALL):
        widgets.fact("Its splits", _splits(best), "The time in each third of the lap.")
        gaps = (
            [f"{own - record:+.2f}" for own, record in zip(latest.splits, best.splits, strict=True)]
            if latest and best
            else []
        )
        label = f"Latest, {latest.seconds:.2f} s" if latest else "Latest lap"
        widgets.fact(label, "   ".join(gaps), "Each split against that of the best lap.", name="Latest lap")


def _splits(lap: Lap | None) -> str:
    return "   ".join(f"{split:.2f}" for split in lap.splits) if lap else ""
