"""`neurosquad battle`."""

from time import perf_counter

from game.cli.output import progress_bar, report
from game.files.library import LEVELS, TEAMS
from game.modes.battle import DEFAULT_ARENA, SIDES, Battle, read_arena
from game.sim.state import TICKS_PER_SECOND


def run(blue: str, red: str, arena_name: str | None, seed: int, as_json: bool) -> None:
    teams = [TEAMS.read(TEAMS.locate(name)) for name in (blue, red)]
    arena = read_arena(LEVELS.locate(arena_name or DEFAULT_ARENA))
    with progress_bar("Fighting") as show:
        battle = Battle(arena, teams[0], teams[1], seed)
        started = perf_counter()
        while not battle.result:
            battle.tick()
            if battle.world.ticks % (5 * TICKS_PER_SECOND) == 0:
                show(battle.world.ticks / battle.tick_limit, "{:.0f} v {:.0f}".format(*battle.survivors))
        wall_seconds = perf_counter() - started
        show(1, "")

    facts: dict[str, object] = {
        "winner": battle.result.winner,
        "ending": battle.result.ending,
        "ticks": battle.world.ticks,
        "wall_seconds": wall_seconds,
        "damage_taken": dict(zip(SIDES, battle.damage_taken.tolist(), strict=True)),
        "survivors": dict(zip(SIDES, map(int, battle.survivors), strict=True)),
    }
    sides = zip(SIDES, teams, battle.survivors, battle.damage_taken, strict=True)
    report(
        as_json,
        facts,
        f"{battle.headline()}. {battle.explanation()}",
        *(f"{side:>4}: {team.name}, {left:.0f} left, {damage:.0f} damage taken" for side, team, left, damage in sides),
    )
