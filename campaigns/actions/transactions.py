"""The transaction around every write."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.core.signals import request_started
from django.db import OperationalError, connection, transaction
from django.dispatch import receiver

from campaigns import limits
from campaigns.actions.checkpoints import checkpoint_if_due

# Threads that queue here start at once when it is their turn; SQLite's busy handler only polls.
_sqlite_turn = threading.RLock()
# A COMMIT that ends in one of these has certainly stored nothing.
_SQLITE_REFUSALS = ("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR_WRITE")
_BATCH_SECONDS = 0.05
_FEWEST_ROWS, _MOST_ROWS = 10, 640
_commit_was_sent = ContextVar("commit_was_sent", default=False)


def may_have_written() -> bool:
    """Whether this request has sent a COMMIT, which counts even if its answer never came."""
    return _commit_was_sent.get()


@receiver(request_started)
def _forget_the_last_request(**_signal: object) -> None:
    _commit_was_sent.set(False)


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. It fails rather than wait for a lock until the page has given up."""
    had_written, is_outermost = may_have_written(), not connection.in_atomic_block
    try:
        with _transaction():
            yield
            if is_outermost:
                _commit_was_sent.set(True)
    except OperationalError as error:
        if getattr(error.__cause__, "sqlite_errorname", None) in _SQLITE_REFUSALS:
            _commit_was_sent.set(had_written)
        raise


@contextmanager
def writing_in_turn() -> Iterator[None]:
    """One of many transactions in a row. SQLite's one lock then stays free for as long again."""
    must_pause = connection.vendor == "sqlite" and not connection.in_atomic_block
    with writing():
        started = time.monotonic()
        yield
    if must_pause:
        time.sleep(time.monotonic() - started)


def in_short_writes(keys: list[int], delete: Callable[[list[int]], object]) -> None:
    """The last keys first. A row may be a number or a picture, so the clock sizes each batch."""
    size = _FEWEST_ROWS
    while keys:
        started = time.monotonic()
        with writing_in_turn():
            delete(keys[-size:])
        keys = keys[:-size]
        was_quick = time.monotonic() - started < _BATCH_SECONDS
        size = min(_MOST_ROWS, size * 2) if was_quick else max(_FEWEST_ROWS, size // 2)


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read inside sees the same moment, and no write has to wait for them."""
    if connection.in_atomic_block:
        yield
        return
    # Django's own transactions would take SQLite's write lock.
    mode = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {mode}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


@contextmanager
def _transaction() -> Iterator[None]:
    if connection.vendor != "sqlite":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"SET LOCAL lock_timeout = '{limits.LOCK_SECONDS}s'")
            yield
    elif _sqlite_turn.acquire(timeout=limits.TURN_SECONDS):
        try:
            with transaction.atomic():
                yield
            if not connection.in_atomic_block:
                checkpoint_if_due()
        finally:
            _sqlite_turn.release()
    else:
        raise OperationalError("Another write has held the database for too long.")
