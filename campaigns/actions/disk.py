"""Hands the room of deleted rows back to the system. PostgreSQL's autovacuum does that itself."""

from contextlib import suppress

from django.db import OperationalError, connection

from campaigns.actions.checkpoints import checkpoint
from campaigns.actions.transactions import writing_in_turn

_INCREMENTAL = 2
_PAGES_AT_ONCE = 1_000


def _pragma(name: str) -> int:
    with connection.cursor() as cursor:
        return int(cursor.execute(f"PRAGMA {name}").fetchone()[0])


def make_the_file_shrinkable() -> None:
    """Rewrites an SQLite file once, while nobody plays. Without room for that, it waits."""
    if connection.vendor == "sqlite" and _pragma("auto_vacuum") != _INCREMENTAL:
        with suppress(OperationalError), connection.cursor() as cursor:
            cursor.execute("PRAGMA auto_vacuum=INCREMENTAL")
            cursor.execute("VACUUM")
            checkpoint()


def give_back_free_room() -> None:
    if connection.vendor != "sqlite" or _pragma("auto_vacuum") != _INCREMENTAL:
        return
    for _step in range(0, _pragma("freelist_count"), _PAGES_AT_ONCE):
        with writing_in_turn(), connection.cursor() as cursor:
            # Python runs such a statement only up to its first page.
            for _page in range(_PAGES_AT_ONCE):
                cursor.execute("PRAGMA incremental_vacuum(1)")
    checkpoint()
