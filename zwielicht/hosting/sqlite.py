"""Backups of SQLite: the backup is itself a database, in one file."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from django.db import connection

from zwielicht.hosting import MARK_AS_RESTORED, Damaged, HostingError, drafts
from zwielicht.hosting.versions import Migration

NAME = "SQLite"
SUFFIX = ".sqlite3"
SIGNATURE = b"SQLite format 3\0"
_ENDINGS = ("", "-wal", "-shm", "-journal")
_ACCESS_ERRORS = ("SQLITE_CANTOPEN", "SQLITE_BUSY", "SQLITE_IOERR", "SQLITE_READONLY")


def live_file() -> Path:
    return Path(connection.settings_dict["NAME"]).resolve()


def live_parts() -> dict[str, Path]:
    return {ending: Path(f"{live_file()}{ending}") for ending in _ENDINGS}


def is_a_servers_own(file: Path) -> bool:
    """Its header says that it has a write-ahead log, which a backup never has."""
    with file.open("rb") as opened:
        header = opened.read(19)
    return header.startswith(SIGNATURE) and header[18:] == b"\2"


def _open_backup(file: Path) -> closing[sqlite3.Connection]:
    # Not `as_uri`, which makes a network share's server the host of the URI. SQLite takes none.
    path = quote(os.fsencode(file), safe="")
    return closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True))


def _copy(source: sqlite3.Connection, file: Path) -> None:
    with closing(sqlite3.connect(file)) as copy:
        # In one step, so that it reads one snapshot while play goes on.
        source.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
        # Already in a backup, which somebody may put into the data folder by hand.
        copy.execute(MARK_AS_RESTORED)


def has_data() -> bool:
    return live_file().exists() and bool(connection.introspection.table_names())


def size() -> int:
    return sum(part.stat().st_size for part in live_parts().values() if part.exists())


def dump(file: Path) -> None:
    try:
        with closing(sqlite3.connect(live_file(), timeout=30)) as live:
            _copy(live, file)
    except sqlite3.Error as error:
        kind = Damaged if means_damage(error) else HostingError
        raise kind(f"The database could not be copied: {error}.") from error


def _name_of(error: object) -> str:
    return getattr(error, "sqlite_errorname", "")


def means_damage(error: object) -> bool:
    return _name_of(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


@contextmanager
def _blaming(file: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if _name_of(error).startswith(_ACCESS_ERRORS):
            raise HostingError(f"{file} cannot be read where it is: {error}.") from error
        raise Damaged(f"{file} is damaged: {error}.") from error


def _check(database: sqlite3.Connection) -> None:
    (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def check_live() -> None:
    if live_file().exists():
        with _blaming(live_file()), closing(sqlite3.connect(live_file(), timeout=30)) as live:
            _check(live)


def migrations_in(file: Path) -> set[Migration]:
    with _blaming(file), _open_backup(file) as backup:
        _check(backup)
        # SQLite fills a last page up with zeros, and its check does not notice.
        (page_size,) = backup.execute("PRAGMA page_size").fetchone()
        if os.path.getsize(file) % page_size:  # noqa: PTH202 - tests pass Windows' pure paths
            raise sqlite3.DatabaseError("its end is missing")
        with suppress(sqlite3.OperationalError):  # There is no such table.
            return set(backup.execute("SELECT app, name FROM django_migrations"))
        return set()


def _restore_draft() -> Path:
    return Path(f"{live_file()}.restoring")


def _remove_restore_draft() -> None:
    for ending in reversed(_ENDINGS):
        Path(f"{_restore_draft()}{ending}").unlink(missing_ok=True)


def clear_interrupted_restore() -> None:
    if not _restore_draft().exists():
        return
    if not has_data():
        raise HostingError(
            "A restore was interrupted, and there is no database. Run the restore again, "
            f"or delete {_restore_draft()} to start with an empty one."
        )
    _remove_restore_draft()
    print("A restore was interrupted. The database is as it was before that restore.")


def _empty_the_write_ahead_log() -> None:
    """After a crash the newest play is still in there."""
    connection.close()
    if not live_file().exists():
        return
    try:
        with closing(sqlite3.connect(live_file())) as old:
            old.execute("PRAGMA journal_mode=DELETE")  # It needs the file to itself.
    except sqlite3.Error as error:  # Any other means that it is damaged.
        if _name_of(error).startswith("SQLITE_BUSY"):
            message = "Another program is using the database. Close it, and try again."
            raise HostingError(message) from error


def keep_live_files(keep_as: Path) -> None:
    """Copies their bytes instead of reading them as a database, because they may be damaged."""
    for ending, part in reversed(live_parts().items()):
        if part.exists() and part.stat().st_size:
            with drafts.replacing(Path(f"{keep_as}{ending}")) as kept:
                shutil.copyfile(part, kept)


def replace(file: Path, *, keep_as: Path) -> None:
    """The old database stays in its place until one rename puts the new one there."""
    try:
        _remove_restore_draft()
        with _open_backup(file) as backup:
            _copy(backup, _restore_draft())
        _empty_the_write_ahead_log()
        keep_live_files(keep_as)
        live, *logs = live_parts().values()
        for log in logs:  # SQLite would apply them to the new database.
            log.unlink(missing_ok=True)
        _restore_draft().replace(live)
    except sqlite3.Error as error:
        raise HostingError(f"{file} could not be copied: {error}.") from error
    finally:
        _remove_restore_draft()
