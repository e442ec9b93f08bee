"""Moves SQLite's write-ahead log into the database, at a moment when nobody can commit.

Before 3.51.3, a checkpoint that starts while another connection commits can lose that commit and
corrupt the file (sqlite.org/wal.html, "The WAL-Reset Bug"). SQLite's automatic checkpoints run
after the write lock is released, so the settings turn them off. The one that remains, when the
last connection closes, has the file to itself.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection


def checkpoint_if_due() -> None:
    """One that cannot be made now is made after a later write."""
    if connection.vendor != "sqlite":
        return
    with suppress(OSError):
        if (
            Path(f"{connection.settings_dict['NAME']}-wal").stat().st_size
            > settings.SQLITE_WAL_BYTES
        ):
            checkpoint()


def checkpoint() -> None:
    # A connection cannot checkpoint inside its own transaction, so a second holds the lock.
    with (
        suppress(sqlite3.Error, DatabaseError),
        closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as guard,
        connection.cursor() as cursor,
    ):
        guard.execute("BEGIN IMMEDIATE")
        cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
