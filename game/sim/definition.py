"""The base of all that a level says. The file's schema and the editor's property panel both follow from the fields."""

import math
from collections.abc import Callable, Collection
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, Self, cast, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator


def _check_pair(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("should be two numbers, such as [400, 250]")
    return value


PAIR = BeforeValidator(_check_pair)
Point = Annotated[tuple[float, float], PAIR]


class UnknownNameError(ValueError):
    def __init__(self, what: str, name: object, known: Collection[str]) -> None:
        self.name = name
        likely = get_close_matches(str(name).lower()[:100], known, n=1)
        advice = f"did you mean {likely[0]!r}?" if likely else f"choose from {', '.join(known)}"
        super().__init__(f"unknown {what} {str(name)[:60]!r}; {advice}")


class TooManyError(ValueError):
    def __init__(self, key: str, count: int, most: float) -> None:
        super().__init__(f"has {count} items, and the limit is {most}")
        self.key = key


@cache
def _longest_by_key(model: type[BaseModel]) -> dict[str, float]:
    return {
        key: min((getattr(rule, "max_length", math.inf) for rule in field.metadata), default=math.inf)
        if get_origin(field.annotation) in (list, tuple)
        else math.inf
        for name, field in model.model_fields.items()
        for key in (name, field.alias or name)
    }


def one_of(what: str, known: Collection[str]) -> Callable[[str], str]:
    """A validator for a name."""

    def check(name: str) -> str:
        if name not in known:
            raise UnknownNameError(what, name, known)
        return name

    return check


def setting(default: Any, low: float, high: float, description: str, unit: str = "") -> Any:
    return Field(default, ge=low, le=high, description=description, json_schema_extra={"unit": unit})


class Definition(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, validate_by_name=True, serialize_by_alias=True
    )

    @model_validator(mode="before")
    @classmethod
    def _check_outline(cls, data: Any) -> Any:
        """pydantic would offer no key for an unknown one, and check a whole list's worth of items before its length."""
        lengths = _longest_by_key(cls)
        for key, value in data.items() if isinstance(data, dict) else ():
            if key not in lengths:
                raise UnknownNameError("key", key, [field.alias or name for name, field in cls.model_fields.items()])
            if isinstance(value, list | tuple) and len(value) > lengths[key]:
                raise TooManyError(key, len(value), lengths[key])
        return data

    @classmethod
    def bounds(cls, name: str) -> tuple[float, float]:
        """The least and the most that a `setting` may be."""
        low, high = cls.model_fields[name].metadata
        return low.ge, high.le

    @classmethod
    def unit_of(cls, name: str) -> str:
        return str(cast(dict[str, str], cls.model_fields[name].json_schema_extra)["unit"])

    def changed(self, **changes: Any) -> Self:
        """A copy with other values, checked like a new one."""
        return self.model_validate({**dict(self), **changes})
