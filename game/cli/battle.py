"""`neurosquad battle`."""

from functools import partial
from pathlib import Path

from game.cli.common import load_team, mention_replaced, progress_bar, report, stopwatch
from game.files.library import LEVELS, REPLAYS
from game.model.outcome import SIDES
from game.play.matches.battle import DEFAULT_ARENA, Battle, read_arena
from game.play.matches.recorder import BattleRecorder
from game.sim.state import TICKS_PER_SECOND


def run(blue: str, red: str, arena_name: str | None, seed: int, replay: Path | None, as_json: bool) -> None:
    teams, arena = (load_team(blue), load_team(red)), read_arena(LEVELS.locate(arena_name or DEFAULT_ARENA))
    if replay:
        REPLAYS.check_destination(replay)
    with progress_bar("Fighting") as show:
        battle = Battle(arena, *teams, seed)
        recorder = BattleRecorder(battle)
        step = recorder.run_frame if replay else partial(battle.advance, TICKS_PER_SECOND)
        battle.advance(0)  # loads the kernels
        with stopwatch() as elapsed:
            while not battle.outcome:
                step()
                if battle.world.ticks % (5 * TICKS_PER_SECOND) == 0:
                    show(battle.world.ticks / battle.clock["tick_limit"], "{:.0f} v {:.0f}".format(*battle.survivors))
            wall_seconds = elapsed()
        show(1, "")
    if replay:
        mention_replaced(replay, REPLAYS.save(replay, recorder.finish()))

    outcome, names = battle.outcome, [team.name for team in teams]
    by_side = {
        name: dict(zip(SIDES, getattr(outcome, name), strict=True))
        for name in ("damage_taken", "survivors", *["points"] * any(outcome.points))
    }
    sides = zip(SIDES, names, outcome.survivors, outcome.damage_taken, strict=True)
    lines = [f"{side:>4}: {name}, {left} left, {damage:.0f} damage taken" for side, name, left, damage in sides]
    facts = outcome.model_dump() | by_side | {"wall_seconds": wall_seconds}
    report(as_json, facts, f"{outcome.headline(names)}. {outcome.explanation()}", *lines)
