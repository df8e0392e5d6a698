"""The base of all that a level says. The file's schema and the editor's property panel both follow from the fields."""

from collections.abc import Callable, Collection
from difflib import get_close_matches
from typing import Annotated, Any, Self, cast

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
    def _refuse_unknown_keys(cls, data: Any) -> Any:
        """As `extra="forbid"` does, but knowing the right keys, so that the message can offer one."""
        if isinstance(data, dict):
            keys = [field.alias or name for name, field in cls.model_fields.items()]
            for key in data:
                if key not in keys and key not in cls.model_fields:
                    raise UnknownNameError("key", key, keys)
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
