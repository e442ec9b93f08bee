"""The filters for fields that are declared `ForGms`."""

from collections.abc import Collection
from typing import TypeVar

import msgspec
from django.db.models import Model

from campaigns.access import Viewer, gm
from campaigns.stored import STORED_BY_NAME
from campaigns.stored.field_rules import Is, fields_that

S = TypeVar("S", bound=msgspec.Struct)


def for_gms(row: Model | type[Model]) -> tuple[str, ...]:
    stored = STORED_BY_NAME.get(str(row._meta.model_name))
    return stored.for_gms if stored else ()


def may_read(viewer: Viewer, row: Model | type[Model], field: str) -> bool:
    return viewer.is_gm or field not in for_gms(row)


def all_for_gms(row: Model, fields: Collection[str]) -> bool:
    return bool(fields) and all(field in for_gms(row) for field in fields)


def ensure_may_write(viewer: Viewer, row: Model | type[Model], fields: Collection[str]) -> None:
    if any(field in fields for field in for_gms(row)):
        gm(viewer)


def less_secrets(viewer: Viewer, row: Model, seen: S) -> S:
    """`seen` shows the row. A secret that it derives from the row is `ForGms` in its own class."""
    if not viewer.is_gm:
        for field in (*for_gms(row), *fields_that(type(seen), Is.FOR_GMS)):
            if hasattr(seen, field):
                setattr(seen, field, None)
    return seen
