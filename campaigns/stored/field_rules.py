"""What a field of an exported row or of an event says about itself, inside `Annotated`.

msgspec's own `Meta` would also bind what is already stored, and change the API's schema.
"""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_type_hints

T = TypeVar("T")


class To:
    """The models that a Ref may name. With none given, it is any that is stored."""

    def __init__(self, *models: str) -> None:
        self.models = models


class Within:
    def __init__(self, lowest: int, highest: int) -> None:
        self.numbers = range(lowest, highest + 1)


@dataclass(eq=False)
class OneOf:
    words: Container[str]


@dataclass(frozen=True)
class MostItems:
    count: int


@dataclass(frozen=True)
class AtMost:
    """Another field of the same row is this one's ceiling."""

    field: str


@dataclass(frozen=True)
class Rechecked:
    """An import stores what `check` makes of these bytes and their place in the file."""

    check: Callable[[bytes, str], bytes]


class Is(Enum):
    # Play changes it, so undo may write it.
    UNDOABLE = auto()
    # No player may learn it.
    FOR_GMS = auto()
    # In an event: it would give away the secret roll that the event follows.
    HIDDEN_WHILE_SECRET = auto()
    # The number of an event in the log.
    EVENT_NUMBER = auto()
    # People find the row by typing it.
    LOOKED_UP = auto()
    # Markdown, whose edits merge and which has a history.
    LONG_TEXT = auto()


Undoable = Annotated[T, Is.UNDOABLE]
ForGms = Annotated[T, Is.FOR_GMS]
HiddenWhileSecret = Annotated[T, Is.HIDDEN_WHILE_SECRET]


def _parts(annotation: Any) -> Iterator[Any]:
    yield annotation
    for inner in get_args(annotation):
        yield from _parts(inner)


@cache
def declared(struct: type) -> dict[str, list[Any]]:
    """For each field, every type and rule in its annotation, at any depth."""
    fields = getattr(struct, "__struct_fields__", None)
    hints = get_type_hints(struct, include_extras=True)
    return {name: list(_parts(hints[name])) for name in fields or hints}


@cache
def fields_that(struct: type, mark: object) -> tuple[str, ...]:
    return tuple(name for name, parts in declared(struct).items() if mark in parts)


@cache
def _rules_of_kind(struct: type, kind: type) -> dict[str, Any]:
    parts = ((name, part) for name, found in declared(struct).items() for part in found)
    return {name: part for name, part in parts if isinstance(part, kind)}


def rules_of(struct: type, kind: type[T]) -> dict[str, T]:
    """The fields that have a rule of this kind, each with that rule."""
    return _rules_of_kind(struct, cast(type, kind))
