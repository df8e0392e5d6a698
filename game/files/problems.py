"""Turning a failed validation into a sentence about the file."""

import re

from pydantic import ValidationError

from game.sim.definition import BLANK, TooManyError, UnknownNameError, as_entry
from game.sim.enemies import ENEMY_KINDS
from game.sim.layout import MisplacedError

type KeyPath = tuple[str | int, ...]
"""The keys and list positions that lead to a value."""

_NOT_A_MAPPING = "should be keys with values, such as {key: value}"
_PLAIN_WORDS = {
    "missing": "is missing",
    "finite_number": "should be an ordinary number",
    "string_type": "should be text",
    "too_short": "is empty",
    "too_long": "has {actual_length} items, and the limit is {max_length}",
    "greater_than_equal": "should be at least {ge:g}",
    "less_than_equal": "should be at most {le:g}",
    **dict.fromkeys(("float_parsing", "float_type"), "should be a number"),
    **dict.fromkeys(("int_parsing", "int_from_float"), "should be a whole number"),
    **dict.fromkeys(("tuple_type", "list_type"), "should be a list"),
    **dict.fromkeys(("dict_type", "model_type", "model_attributes_type"), _NOT_A_MAPPING),
}


def first_problem(error: ValidationError, under: KeyPath = ()) -> tuple[KeyPath, str]:
    """Return the key path of the first problem, and a description that starts with that path."""
    problem = error.errors(include_url=False)[0]
    place: KeyPath = (*under, *(step for step in problem["loc"] if step not in ENEMY_KINDS))
    context = problem.get("ctx", {})
    cause, value = context.get("error"), problem["input"]
    if isinstance(cause, MisplacedError):
        place = (*place, *(step for step in cause.address if step is not None))
    if isinstance(cause, TooManyError):
        place = (*place, cause.key)
    if value is BLANK:
        message = "has no value; give it one, or remove the key"
    elif cause:
        message = str(cause)
    else:
        message = _PLAIN_WORDS.get(problem["type"], problem["msg"].removeprefix("Input "))
        if problem["type"] in ("too_long", "greater_than_equal", "less_than_equal"):
            message = message.format(**context)
        if isinstance(value, str | int | float):
            message += f", not {str(value)[:40]!r}{likely_fix(str(value))}"
    description = f"{_format_key_path(place)}: {message}" if place else message
    return ((*place, str(cause.name)) if isinstance(cause, UnknownNameError) else place), description


def likely_fix(text: str) -> str:
    """Return the end of a sentence that says what was probably meant by a mistyped value, if that can be told."""
    if number := re.fullmatch(r"([-+]?\d{0,9}),(\d{1,9})", text):
        thousands = f", or {number[1]}{number[2]}" if len(number[2]) == 3 and number[1].strip("+-0") else ""
        return f"; numbers take a point and no comma, so write {number[1]}.{number[2]}{thousands}"
    entry = as_entry(text)
    return f"; write {entry!r}, with a colon and a space" if entry and entry != text else ""


def _format_key_path(place: KeyPath) -> str:
    return " ".join(f"#{step + 1}" if isinstance(step, int) else step[:40] for step in place)
