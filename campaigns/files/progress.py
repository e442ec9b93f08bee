"""Long work in a request: it says how far it is, and lets other tables' requests go first.

The reports are small files in the data folder, so that every worker can read them, and a
transaction does not hold them back.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from operator import length_hint
from pathlib import Path
from typing import TypeVar

import msgspec
from django.conf import settings

from campaigns.actions.repeats import signature

T = TypeVar("T")

REPORT_SECONDS = 0.3
# Python would let another thread run only after 5 ms, and a roll has to ask a hundred times.
_GIVE_WAY_SECONDS = 0.001


class Progress(msgspec.Struct):
    """`step` is in the request's language. It is empty while there is nothing to report."""

    step: str = ""
    done: int = 0
    total: int = 0


@dataclass
class _Reporter:
    user_id: object
    key: str
    due: float
    file: Path | None = None

    def report(self, progress: Progress) -> None:
        self.due = time.monotonic() + REPORT_SECONDS
        self.file = _file_of(self.user_id, self.key)
        with suppress(OSError):  # The work matters more than its report.
            self.file.parent.mkdir(exist_ok=True)
            self.file.write_bytes(msgspec.json.encode(progress))


_reporter: ContextVar[_Reporter | None] = ContextVar("reporter", default=None)


def _file_of(user_id: object, key: str) -> Path:
    return Path(settings.DATA_DIR, "progress", signature(user_id, key))


@contextmanager
def reported(user_id: object, key: str | None) -> Iterator[None]:
    """Inside it, this user can ask by this key how far `counted` is."""
    reporter = _Reporter(user_id, key, time.monotonic() + REPORT_SECONDS) if key else None
    token = _reporter.set(reporter)
    try:
        yield
    finally:
        _reporter.reset(token)
        if reporter and reporter.file:
            with suppress(OSError):
                reporter.file.unlink()


def progress_of(user_id: object, key: str) -> Progress:
    try:
        return msgspec.json.decode(_file_of(user_id, key).read_bytes(), type=Progress)
    except (OSError, msgspec.DecodeError):  # There is none, or it is being written.
        return Progress()


def counted(items: Iterable[T], step: str, total: int | None = None) -> Iterator[T]:
    """The items of a long loop. Those that have no length need a `total`."""
    reporter, gave_way = _reporter.get(), time.monotonic()
    total = length_hint(items) if total is None else total
    for done, item in enumerate(items):
        now = time.monotonic()
        if reporter and now >= reporter.due:
            reporter.report(Progress(step, done, total))
        if now - gave_way > _GIVE_WAY_SECONDS:
            time.sleep(0)
            gave_way = time.monotonic()
        yield item
