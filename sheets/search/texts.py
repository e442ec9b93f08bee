"""Which fields of a row or an event people wrote. Their declarations tell."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import msgspec

from campaigns import limits
from campaigns.log.events import KINDS, Ref
from campaigns.stored.field_rules import OneOf, declared

_WRITTEN_LENGTHS = {limits.NAME, limits.DESCRIPTION, limits.NOTES}
# A correction by hand names its field in a plain string.
_NOT_WRITTEN = {"field"}


@cache
def written_fields(row: type) -> tuple[str, ...]:
    """Those of a stored thing that hold a name, a description or notes."""
    return tuple(
        name
        for name, parts in declared(row).items()
        if any(getattr(part, "max_length", None) in _WRITTEN_LENGTHS for part in parts)
    )


@cache
def _worded_fields(struct: type) -> dict[str, type | None]:
    """Each field with words in it, and the struct that holds them if it is no plain string."""
    if struct is Ref:
        return {"name": None}
    found: dict[str, type | None] = {}
    for name, parts in declared(struct).items():
        inner = (p for p in parts if isinstance(p, type) and issubclass(p, msgspec.Struct))
        is_code = int in parts or name in _NOT_WRITTEN or any(isinstance(p, OneOf) for p in parts)
        if holder := next(inner, None):
            found[name] = holder
        elif str in parts and not is_code:
            found[name] = None
    return found


def _words(struct: type | None, value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for each in value:
            yield from _words(struct, each)
    elif struct and isinstance(value, dict):
        for name, inner in _worded_fields(struct).items():
            if value.get(name):
                yield from _words(inner, value[name])
    elif isinstance(value, str):
        yield value


def texts_of_event(kind: str, data: dict[str, Any], track_names: Mapping[str, str]) -> list[str]:
    """The names and free texts in an event's data, in the order of its fields.

    The table's own word for its track comes last.
    """
    words = [*_words(KINDS[kind], data), track_names.get(data.get("track", ""))]
    return list(dict.fromkeys(filter(None, words)))
