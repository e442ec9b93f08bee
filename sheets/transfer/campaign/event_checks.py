"""Checks the data of an imported event by the rules that its fields declare."""

from collections.abc import Container
from dataclasses import dataclass, is_dataclass
from functools import cache
from typing import Any

import msgspec

from campaigns import limits
from campaigns.log.events import KINDS, EventData, Ref
from campaigns.stored import stored_as
from campaigns.stored.field_rules import MostItems, OneOf, To, Within, declared, rules_of
from sheets.transfer.campaign.file import GONE
from sheets.transfer.campaign.row_checks import Rows
from sheets.transfer.errors import converted, dangling, impossible

_ANY_COUNT = range(100_000)


@dataclass(frozen=True)
class _Field:
    """Its rules also hold for each value of a list, and `numbers` for those of a struct."""

    name: str
    numbers: range
    words: Container[str] | None
    most_items: int | None
    targets: To | None
    is_number_or_word: bool
    inner: dict[str, "_Field"]


@cache
def _fields_of(struct: type, numbers: range = _ANY_COUNT) -> dict[str, _Field]:
    def field(name: str, parts: list[Any]) -> _Field:
        within = rules_of(struct, Within).get(name)
        words, items = rules_of(struct, OneOf).get(name), rules_of(struct, MostItems).get(name)
        own_numbers = within.numbers if within else numbers
        inner = next(filter(_has_fields, parts), None)
        return _Field(
            name,
            own_numbers,
            words.words if words else None,
            items.count if items else None,
            rules_of(struct, To).get(name, To()) if Ref in parts else None,
            int in parts and str in parts,
            _fields_of(inner, own_numbers) if inner else {},
        )

    return {name: field(name, parts) for name, parts in declared(struct).items()}


def _has_fields(part: object) -> bool:
    return isinstance(part, type) and (issubclass(part, msgspec.Struct) or is_dataclass(part))


@cache
def _nulls_of(kind: type[EventData]) -> dict[str, None]:
    return {name: None for name, parts in declared(kind).items() if type(None) in parts}


class CheckedData:
    """`data` is rebuilt from the kind's own fields, and `refs` are the Refs in it."""

    def __init__(self, kind: str, data: dict[str, Any], rows: Rows, place: str) -> None:
        self._rows, self._place = rows, place
        self.refs: list[dict[str, Any]] = []
        happened = converted(_nulls_of(KINDS[kind]) | data, KINDS[kind], place)
        if field := happened.contradiction():
            raise impossible(f"{place}.{field}")
        self.data = self._struct(_fields_of(KINDS[kind]), msgspec.to_builtins(happened))

    def _struct(self, fields: dict[str, _Field], values: dict[str, Any]) -> dict[str, Any]:
        return {name: self._checked(fields[name], value) for name, value in values.items()}

    def _checked(self, field: _Field, value: Any) -> Any:
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, list):
            self._ensure(len(value) <= (field.most_items or len(value)), field)
            return [self._checked(field, each) for each in value]
        if field.targets:
            return self._ref(field, field.targets, value)
        if field.inner:
            return self._struct(field.inner, value)
        if isinstance(value, dict):
            # It would be taken for a Ref wherever the log is read.
            self._ensure(value.keys() != set(Ref.__struct_fields__), field)
            return {key: self._checked(field, each) for key, each in value.items()}
        if field.is_number_or_word and isinstance(value, str) and value.isdecimal():
            value = converted(value, int, f"{self._place}.{field.name}")
        if isinstance(value, int):
            self._ensure(value in field.numbers, field)
        else:
            self._ensure(value in field.words if field.words else len(value) <= limits.NOTES, field)
        return value

    def _ref(self, field: _Field, targets: To, ref: dict[str, Any]) -> dict[str, Any]:
        allowed = ref["object"] in (targets.models or self._rows)
        self._ensure(allowed and len(ref["name"]) <= limits.NAME, field)
        if not is_known(ref["object"], ref["id"], self._rows):
            raise dangling(f"{self._place}.{field.name}")
        self.refs.append(ref)
        return ref

    def _ensure(self, holds: bool, field: _Field) -> None:
        if not holds:
            raise impossible(f"{self._place}.{field.name}")


def is_known(name: str, row_id: int, rows: Rows) -> bool:
    if row_id == GONE and name in rows and name != "campaign":
        return stored_as(name).deleted_for_good
    return row_id in rows.get(name, ())
