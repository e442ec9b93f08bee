"""Backups of SQLite: the backup is itself a database, in one file."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from django.db import connection

from zwielicht.hosting import HostingError
from zwielicht.hosting.versions import Migration

NAME = "SQLite"
SUFFIX = ".sqlite3"
SIGNATURE = b"SQLite format 3\0"


def live_file() -> Path:
    return Path(connection.settings_dict["NAME"]).resolve()


def live_parts() -> dict[str, Path]:
    return {ending: Path(f"{live_file()}{ending}") for ending in ("", "-wal", "-shm", "-journal")}


def is_a_servers_own(file: Path) -> bool:
    """Its header says that it has a write-ahead log, which a backup never has."""
    with file.open("rb") as opened:
        header = opened.read(19)
    return header.startswith(SIGNATURE) and header[18:] == b"\2"


def _open_backup(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True))


def _copy(source: sqlite3.Connection, file: Path) -> None:
    with closing(sqlite3.connect(file)) as copy:
        # In one step, so that it reads one snapshot while play goes on.
        source.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")


def has_data() -> bool:
    return live_file().exists() and live_file().stat().st_size > 0


def dump(file: Path) -> None:
    try:
        with closing(sqlite3.connect(live_file(), timeout=30)) as live:
            _copy(live, file)
    except sqlite3.Error as error:
        raise HostingError(f"The database could not be copied: {error}.") from error


def migrations_in(file: Path) -> set[Migration]:
    try:
        with _open_backup(file) as backup:
            (verdict,) = backup.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict)
            with suppress(sqlite3.OperationalError):  # There is no such table.
                return set(backup.execute("SELECT app, name FROM django_migrations"))
            return set()
    except sqlite3.Error as error:
        raise HostingError(f"{file} is damaged: {error}.") from error


def replace(file: Path, *, keep_as: Path) -> None:
    """Moves the old files instead of reading them, because they may be damaged."""
    live = live_file()
    draft = live.with_name(f"{live.name}.restoring")
    try:
        draft.unlink(missing_ok=True)
        with _open_backup(file) as backup:
            _copy(backup, draft)
        connection.close()
        with suppress(sqlite3.Error), closing(sqlite3.connect(live)) as old:
            # After a crash the newest play is still in the write-ahead log.
            old.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        for ending, part in live_parts().items():
            if part.exists() and part.stat().st_size:
                shutil.move(part, f"{keep_as}{ending}")
        draft.replace(live)
    except sqlite3.Error as error:
        raise HostingError(f"{file} could not be copied: {error}.") from error
    finally:
        draft.unlink(missing_ok=True)
