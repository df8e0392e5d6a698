"""`neurosquad army`."""

import re
from collections.abc import Sequence
from pathlib import Path

from game.cli.common import check_team_destination, load_team, mention_replaced, report
from game.errors import UsageError
from game.files.library import TEAMS
from game.model.team import MAX_PLATOONS
from game.play.matches.army import Draft, army_of
from game.sim.classes import BUDGET
from game.text import printable

_SHARE = r"[-+]?(?:1(?:\.0*)?|0(?:\.\d*)?|\.\d+)"
_PLATOON = re.compile(rf"(.+):([1-9]\d{{0,2}})(?:@({_SHARE}), *({_SHARE}))?")


def run(platoons: Sequence[str], out: Path, as_json: bool) -> None:
    if len(platoons) > MAX_PLATOONS:
        raise UsageError(f"an army has at most {MAX_PLATOONS} platoons")
    drafts = list(map(_draft, platoons))
    check_team_destination(out)
    cost = sum(draft.cost for draft in drafts)
    mention_replaced(out, TEAMS.save(out, army_of(printable(out.stem)[:60], drafts)))
    report(
        as_json, {"cost": cost, "saved_to": str(out)}, f"The army costs {cost} of {BUDGET} points.", f"Saved to {out}"
    )


def _draft(text: str) -> Draft:
    if not (found := _PLATOON.fullmatch(text)):
        raise UsageError(f"{text!r} should be TEAM:ROBOTS, or TEAM:ROBOTS@FORWARD,LEFT with two numbers from -1 to 1")
    team = load_team(found[1])  # of an army, this takes the platoon that learned last
    at = (float(found[3]), float(found[4])) if found[3] else None
    return Draft(team, "all brains", team.best_first(), int(found[2]), at)
