"""For the queries of every roll, which take Django far longer to build than to run."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL

M = TypeVar("M", bound=Model)

_LARGEST_NUMBER = 2**63 - 1


@dataclass(frozen=True)
class _Blank:
    position: int


def compiled_once(build: Callable[..., QuerySet[M]]) -> Callable[..., list[M]]:
    """Calls `build` once, with blanks for its arguments, and fills them in at each call.

    Arguments are whole numbers or text. The rows come without related rows.
    """

    @lru_cache
    def statement(arguments: int) -> tuple[type[M], str, tuple[Any, ...]]:
        rows = build(*(RawSQL("%s", [_Blank(position)]) for position in range(arguments)))
        return rows.model, *rows.query.sql_with_params()

    def run(*values: int | str) -> list[M]:
        if any(isinstance(value, int) and abs(value) > _LARGEST_NUMBER for value in values):
            return []  # An address can name such a number, and SQLite cannot take it.
        model, sql, parameters = statement(len(values))
        filled = [values[p.position] if isinstance(p, _Blank) else p for p in parameters]
        return list(model._default_manager.raw(sql, filled))

    return run
