"""A list that is kept in a temporary file, for what would not fit into a small host's memory."""

import weakref
from array import array
from collections.abc import Callable, Iterator
from tempfile import SpooledTemporaryFile
from typing import Generic, TypeVar

import msgspec

from campaigns import limits

T = TypeVar("T")


class SpooledList(Generic[T]):
    """Holds its entries as JSON. Each look makes a new copy of one, with `decode`."""

    def __init__(self, decode: Callable[[bytes], T]) -> None:
        self._decode = decode
        self._ends = array("q", [0])
        self._file = SpooledTemporaryFile(max_size=limits.MEGABYTE)  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    @classmethod
    def of(cls, shape: type[T]) -> "SpooledList[T]":
        return cls(msgspec.json.Decoder(shape).decode)

    def append(self, entry: T | msgspec.Raw) -> None:
        if self._file.tell() != self._ends[-1]:
            self._file.seek(self._ends[-1])
        self._ends.append(self._ends[-1] + self._file.write(msgspec.json.encode(entry)))

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __getitem__(self, index: int) -> T:
        index = range(len(self))[index]
        self._file.seek(self._ends[index])
        return self._decode(self._file.read(self._ends[index + 1] - self._ends[index]))

    def __iter__(self) -> Iterator[T]:
        return (self[index] for index in range(len(self)))
