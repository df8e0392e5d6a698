"""`neurosquad battle`."""

from pathlib import Path

from game.cli.common import load_team, mention_replaced, progress_bar, remark, report, stopwatch
from game.files.library import LEVELS, REPLAYS
from game.model.outcome import SIDES
from game.play.matches.battle import DEFAULT_ARENA, Battle, read_arena
from game.play.matches.recorder import BattleRecorder
from game.play.review.reasons import reasons_for
from game.sim.state import TICKS_PER_SECOND
lazy from game.art.clip import as_gif, battle_frames, check_clip_destination, write_clip


def run(
    blue: str, red: str, arena_name: str | None, seed: int, replay: Path | None, clip: Path | None, as_json: bool
) -> None:
    teams, arena = (load_team(blue), load_team(red)), read_arena(LEVELS.locate(arena_name or DEFAULT_ARENA))
    if replay:
        REPLAYS.check_destination(replay)
    if clip:
        check_clip_destination(clip)
    with progress_bar("Fighting") as show:
        battle = Battle(arena, *teams, seed)
        recorder = BattleRecorder(battle)
        battle.advance(0)  # loads the kernels
        with stopwatch() as elapsed:
            while not battle.outcome:
                recorder.run_frame()
                if battle.world.ticks % (5 * TICKS_PER_SECOND) == 0:
                    show(battle.world.ticks / battle.clock["tick_limit"], "{:.0f} v {:.0f}".format(*battle.survivors))
            wall_seconds = elapsed()
        show(1, "")
    recorded = recorder.finish()
    if replay:
        mention_replaced(replay, REPLAYS.save(replay, recorded))
    if clip:
        remark("Drawing the clip.")
        mention_replaced(clip, write_clip(clip, as_gif(battle_frames(recorded))))

    outcome, names = battle.outcome, [team.name for team in teams]
    by_side = {
        name: dict(zip(SIDES, getattr(outcome, name), strict=True))
        for name in ("damage_taken", "survivors", *["points"] * any(outcome.points))
    }
    sides = zip(SIDES, names, outcome.survivors, outcome.damage_taken, strict=True)
    lines = [f"{side:>4}: {name}, {left} left, {damage:.0f} damage taken" for side, name, left, damage in sides]
    reasons = [reason.sentence for reason in reasons_for(recorded)]
    facts = outcome.model_dump() | by_side | {"reasons": reasons, "wall_seconds": wall_seconds}
    report(as_json, facts, f"{outcome.headline(names)}. {outcome.explanation()}", *lines, *reasons)
