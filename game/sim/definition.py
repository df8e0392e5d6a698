"""The base of all that a level says. The file's schema and the editor's property panel both follow from the fields."""

import math
import re
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from enum import Enum
from functools import cache
from typing import Annotated, Any, Self, cast, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator


class Blank(Enum):
    """Stands for the value of a key that was typed with nothing after it, until the key has been checked."""

    BLANK = "blank"


BLANK = Blank.BLANK
_RUN_TOGETHER = re.compile(r"([A-Za-z_]\w{0,39}) *(?:[:=] *| +(?=[-+.\d\[{]))([^\n]{1,60})")


def as_entry(text: str) -> str | None:
    """Return the `key: value` that text such as `radius:10`, `radius=10` or `radius 10` was meant to be."""
    found = _RUN_TOGETHER.fullmatch(text)
    return found and f"{found[1]}: {found[2]}"


def overlaid(base: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """Return `base` with what is `given` in its place. A blank key leaves it as it is."""
    return {**base, **{key: value for key, value in given.items() if value is not BLANK or key not in base}}


def _check_pair(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("should be two numbers, such as [400, 250]")
    return value


PAIR = BeforeValidator(_check_pair)
Point = Annotated[tuple[float, float], PAIR]


class UnknownNameError(ValueError):
    def __init__(self, what: str, name: object, known: Collection[str]) -> None:
        self.name = name
        key, colon, value = (as_entry(str(name)) or str(name)).partition(": ")
        likely = get_close_matches(key.lower()[:100], known, n=1)
        advice = f"did you mean {likely[0] + colon + value[:60]!r}?" if likely else f"choose from {', '.join(known)}"
        advice += " A colon and a space go between a key and its value." * bool(likely and colon)
        super().__init__(f"unknown {what} {str(name)[:60]!r}; {advice}")


class TooManyError(ValueError):
    def __init__(self, key: str, count: int, most: float) -> None:
        super().__init__(f"has {count} items, and the limit is {most}")
        self.key = key


@cache
def _longest_by_key(model: type[BaseModel]) -> dict[str, float]:
    longest = {}
    for name, field in model.model_fields.items():
        rules = field.metadata if get_origin(field.annotation) in (list, tuple) else []
        limit = min((getattr(rule, "max_length", math.inf) for rule in rules), default=math.inf)
        longest[name] = longest[field.alias or name] = limit
    return longest


@cache
def _keys_that_may_be_blank(model: type[BaseModel]) -> dict[str, bool]:
    """Return the keys of sections, and of what is empty unless given, with whether `null` also means empty there.

    Elsewhere a blank is a value that was forgotten, and taking the default would play another level.
    """
    fields = model.model_fields.items()
    defaults = {field.alias or name: field.get_default(call_default_factory=True) for name, field in fields}
    optional = {key: own for key, own in defaults.items() if isinstance(own, BaseModel) or own in (None, "", (), {})}
    return {key: default in ("", (), {}) for key, default in optional.items()}


def one_of(what: str, known: Collection[str]) -> Callable[[str], str]:
    """Return a validator that accepts only the known names."""

    def check(name: str) -> str:
        if name not in known:
            raise UnknownNameError(what, name, known)
        return name

    return check


def setting(default: Any, low: float, high: float, description: str, unit: str = "") -> Any:
    return Field(default, ge=low, le=high, description=description, json_schema_extra={"unit": unit})


class Definition(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        validate_by_name=True,
        serialize_by_alias=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, data: Any) -> Any:
        return cls.checked_keys(data)

    @classmethod
    def checked_keys(cls, data: Any) -> Any:
        """Check the keys, and only then drop those that are empty.

        pydantic would offer no key for an unknown one, and check a whole list's worth of items before its length.
        """
        if not isinstance(data, dict):
            return data
        lengths, empty = _longest_by_key(cls), []
        for key, value in data.items():
            if key not in lengths:
                raise UnknownNameError("key", key, [field.alias or name for name, field in cls.model_fields.items()])
            if isinstance(value, list | tuple) and len(value) > lengths[key]:
                raise TooManyError(key, len(value), lengths[key])
            if value is BLANK or value is None:
                may_be_blank = _keys_that_may_be_blank(cls)
                empty += [key] * (key in may_be_blank and (value is BLANK or may_be_blank[key]))
        return {key: value for key, value in data.items() if key not in empty} if empty else data

    @classmethod
    def bounds(cls, name: str) -> tuple[float, float]:
        """Return the minimum and the maximum of a `setting`."""
        low, high = cls.model_fields[name].metadata
        return low.ge, high.le

    @classmethod
    def unit_of(cls, name: str) -> str:
        return str(cast(dict[str, str], cls.model_fields[name].json_schema_extra)["unit"])

    def changed(self, **changes: Any) -> Self:
        """Return a validated copy with other values."""
        return self.model_validate({**dict(self), **changes})
