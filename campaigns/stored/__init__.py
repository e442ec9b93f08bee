"""The declaration of a stored thing, which undo, the export and the import's checks all read."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import msgspec
from django.db.models import JSONField, Model, QuerySet, UniqueConstraint
from django.utils.functional import Promise

from campaigns import limits
from campaigns.errors import Conflict
from campaigns.stored.field_rules import Is, fields_that

R = TypeVar("R", bound=type[msgspec.Struct])


@dataclass(frozen=True)
class Limit:
    """`name` is that of a number in `limits`, and `message` shows it as %(limit)s."""

    name: str
    message: str | Promise

    @property
    def most(self) -> int:
        return int(getattr(limits, self.name))


@dataclass(frozen=True)
class Stored:
    """`key` names its list in a campaign's file, and `row` is one entry of that list.

    `parent` is the link to what it is part of. `limit` counts, for each parent, the rows that are
    not removed.
    """

    key: str
    model: type[Model]
    row: type[msgspec.Struct]
    parent: str = "campaign"
    limit: Limit | None = None
    # The log may name such a row although it is gone, as version 1 left deleted items.
    deleted_for_good: bool = False

    @cached_property
    def name(self) -> str:
        return str(self.model._meta.model_name)

    @cached_property
    def fields(self) -> tuple[str, ...]:
        return self.row.__struct_fields__

    @cached_property
    def for_gms(self) -> tuple[str, ...]:
        return fields_that(self.row, Is.FOR_GMS)

    @cached_property
    def links(self) -> dict[str, str]:
        """The name of the model that each linking field points to."""
        targets: dict[str, Any] = {
            name: self.model._meta.get_field(name).related_model for name in self.fields
        }
        return {name: str(target._meta.model_name) for name, target in targets.items() if target}

    @cached_property
    def json_fields(self) -> list[str]:
        field = self.model._meta.get_field
        return [name for name in self.fields if isinstance(field(name), JSONField)]

    @cached_property
    def part_of(self) -> "Stored | None":
        return None if self.parent == "campaign" else stored_as(self.links[self.parent])

    @cached_property
    def to_campaign(self) -> str:
        return f"{self.parent}__{self.part_of.to_campaign}" if self.part_of else self.parent

    @cached_property
    def undoable(self) -> dict[str, Any]:
        """The type of each value that undo may write, by its column."""
        types = {field.name: field.type for field in msgspec.structs.fields(self.row)}
        return {
            f"{name}_id" if name in self.links else name: types[name]
            for name in fields_that(self.row, Is.UNDOABLE)
        }

    def link_in(self, column: str) -> str | None:
        return self.links.get(column.removesuffix("_id"))

    @cached_property
    def unique(self) -> list[tuple[list[str], dict[str, Any]]]:
        """The fields that the database lets no two rows share, among rows with these values."""
        meta = self.model._meta
        rules: list[tuple[Any, Any]] = [([meta.pk.name], ())]
        rules += [(fields, ()) for fields in meta.unique_together]
        for rule in meta.constraints:
            if isinstance(rule, UniqueConstraint):
                rules.append((rule.fields, rule.condition.children if rule.condition else ()))
        return [
            ([name for name in fields if name != "campaign"], dict(among))
            for fields, among in rules
            if set(fields) <= {"campaign", *self.fields}
        ]

    def rows_of(self, campaign: Model) -> QuerySet[Any]:
        return self.model._default_manager.filter(**{self.to_campaign: campaign})

    def rows_in(self, file: object) -> list[Any]:
        found: list[Any] = getattr(file, self.key)
        return found


STORED: list[Stored] = []
STORED_BY_NAME: dict[str, Stored] = {}


def stores(model: type[Model], key: str, **declaration: Any) -> Callable[[R], R]:
    """Declares a stored thing, on the struct of its row in the export."""

    def declare(row: R) -> R:
        stored = Stored(key, model, row, **declaration)
        STORED.append(stored)
        STORED_BY_NAME[stored.name] = stored
        return row

    return declare


def stored_as(model_name: str) -> Stored:
    """Raises KeyError for a name that nothing has."""
    return STORED_BY_NAME[model_name]


def long_texts_of(row: Model | type[Model]) -> tuple[str, ...]:
    stored = STORED_BY_NAME.get(str(row._meta.model_name))
    return fields_that(stored.row, Is.LONG_TEXT) if stored else ()


def ensure_room_for(model: type[Model], parent: Model | int, *, adding: int = 1) -> None:
    stored = stored_as(str(model._meta.model_name))
    if stored.limit:
        rows = model._default_manager.filter(**{stored.parent: parent})
        present = rows.filter(removed=False) if "removed" in stored.fields else rows
        if present.count() + adding > stored.limit.most:
            raise Conflict(str(stored.limit.message) % {"limit": stored.limit.most})
