"""Controls for the settings of any definition, made from its fields."""

from collections.abc import Collection
from typing import Any, Literal, Union, get_args, get_origin

from game.files.library import TEAMS
from game.sim.definition import Definition
from game.sim.pieces import Roaming
from game.text import printable
from game.ui import widgets


def draw(definition: Definition, only: Collection[str] = ()) -> dict[str, Any]:
    """Draw a control for each setting, and return the values that the player changed."""
    changes = {}
    for name, field in sorted(type(definition).model_fields.items(), key=lambda item: item[0] == "health"):
        value, title, tip = getattr(definition, name), name.replace("_", " ").capitalize(), field.description
        if only and name not in only:
            continue
        if not tip or (name in ("roam", "every") and isinstance(definition, Roaming) and definition.motion == "still"):
            continue
        kind = next(iter(get_args(field.annotation))) if get_origin(field.annotation) is Union else field.annotation
        if get_origin(kind) is Literal:
            options = {option.capitalize(): tip for option in get_args(kind)}
            chosen: object = widgets.segments(options, value.capitalize()).lower()
        elif name == "team":
            chosen = _team_choice(title, tip, value)
        elif kind in (int, float):
            chosen = _number_slider(definition, name, title, tip)
        else:
            continue
        if chosen != value:
            changes[name] = chosen
    return changes


def _number_slider(definition: Definition, name: str, title: str, tip: str) -> float:
    value, (low, high), unit = getattr(definition, name), definition.bounds(name), definition.unit_of(name)
    if low < 0 and unit == "°":  # an angle, which a file may give either way round
        turned = widgets.slider(title, tip, value % 360, 0, 355, 5, f"{value % 360:g}{unit}")
        return value if turned == value % 360 else turned
    step = 0.01 if high <= 10 else 1 if high <= 200 else 5
    step, curve = 1 if isinstance(value, int) else step, 3 if high > 2000 else 2 if high > 360 or 1 < high <= 10 else 1
    shown = f"{value:.0%}" if unit == "%" else f"{value:g}{unit}"
    shown = "cannot be destroyed" if name == "health" and not value else shown
    return widgets.slider(title, tip, value, low, high, step, shown, curve=curve)


def _team_choice(title: str, tip: str, chosen: str) -> str:
    with widgets.drop_down(title, tip, chosen) as is_open:
        names = dict.fromkeys(printable(path.stem) for path in (*TEAMS.saved(), *TEAMS.shipped())) if is_open else {}
        for name in names:
            if widgets.row(name, tip, name == chosen):
                return name
    return chosen


def optional[D: Definition](name: str, tip: str, part: D | None, usual: D, label: str = "") -> D | None:
    """Draw a checkbox for a section that may be absent, and its settings. Return the section as it now is."""
    if widgets.checkbox(name, tip, part is not None, label) != (part is not None):
        return None if part else usual
    with widgets.numbered(hash(name) % 2**31):
        return part.changed(**draw(part)) if part else None
