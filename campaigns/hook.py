"""How lower code calls a higher feature without importing it."""

from collections.abc import Iterator
from typing import Generic, TypeVar

F = TypeVar("F")


class Hook(Generic[F]):
    """Declared where it is called. Features add to it in their `hooks.py`, the lowest first."""

    def __init__(self) -> None:
        self._functions: list[F] = []

    def add(self, *functions: F) -> None:
        self._functions += functions

    def __iter__(self) -> Iterator[F]:
        return iter(self._functions)
