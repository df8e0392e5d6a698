import os
import tempfile

import typer

from benchmarks import (
    battles,
    campaign,
    choices,
    classic,
    cover,
    exploits,
    kills,
    ladder,
    learning,
    limits,
    multimodal,
    opennero,
    orders,
    pictures,
    racing,
    review,
    scaling,
    soak,
    speed,
    startup,
    waits,
    window,
)

app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None)
for measure in (
    learning.learning,
    learning.hard,
    learning.growth,
    choices.choices,
    classic.classic,
    classic.ablation,
    learning.milestone,
    multimodal.multimodal,
    multimodal.pareto,
    racing.racing,
    racing.teaching,
    racing.tracks,
    racing.jamming,
    campaign.campaign,
    battles.battles,
    ladder.counters,
    ladder.mixed,
    ladder.ratings,
    ladder.arenas,
    exploits.small_brains,
    exploits.typed_brain,
    exploits.one_recipe,
    exploits.counter_drills,
    cover.cover,
    orders.orders,
    opennero.opennero,
    opennero.sparring,
    limits.limits,
    speed.speed,
    speed.magent,
    scaling.scaling,
    startup.startup,
    kills.kills,
    soak.soak,
    soak.monkey,
    waits.waits,
    review.reports,
    review.squad_rating,
    window.window,
    pictures.screenshots,
    pictures.clips,
):
    app.command()(measure)

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["NEUROSQUAD_HOME"] = home  # the player's own levels and saves play no part
        app()
