"""Backup and restore, for either database."""

from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Protocol

from django.conf import settings
from django.db import connection
from django.utils import timezone

from campaigns.backup_record import Backup, changing_record, read_record
from zwielicht.hosting import Damaged, HostingError, drafts, locks, postgres, sqlite, versions


class Engine(Protocol):
    NAME: str
    SUFFIX: str
    SIGNATURE: bytes

    def has_data(self) -> bool: ...
    def size(self) -> int: ...
    def dump(self, file: Path) -> None: ...
    def migrations_in(self, file: Path) -> set[versions.Migration]: ...
    def replace(self, file: Path, *, keep_as: Path) -> None: ...


_ENGINES: dict[str, Engine] = {"sqlite": sqlite, "postgresql": postgres}
_FIRST_MIGRATION = ("campaigns", "0001_initial")


def _engine_that_wrote(file: Path) -> Engine | None:
    with file.open("rb") as opened:
        start = opened.read(16)
    return next((e for e in _ENGINES.values() if start.startswith(e.SIGNATURE)), None)


def _refuse_the_database_itself(file: Path) -> None:
    if connection.vendor == "sqlite" and file in sqlite.live_parts().values():
        raise HostingError(f"{file} is the database itself. Name another file.")


def _folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def free_name(occasion: str, suffix: str, folder: Path | None = None) -> Path:
    if folder is None:
        (folder := _folder()).mkdir(mode=0o700, exist_ok=True)
    stem = f"{occasion}-{datetime.now():%Y-%m-%d-%H%M%S}"
    names = (folder / f"{stem}{f'-{n}' if n else ''}{suffix}" for n in count())
    return next(name for name in names if not name.exists())


def size() -> int:
    """A backup takes up to so many bytes."""
    return _ENGINES[connection.vendor].size()


def ensure_data(complaint: str) -> None:
    if not _ENGINES[connection.vendor].has_data():
        raise HostingError(
            f"{complaint} The data folder is {settings.DATA_DIR}; "
            "are ZWIELICHT_DATA_DIR and DATABASE_URL set as they are for the server?"
        )


def back_up(file: Path) -> None:
    """An earlier backup of that name is replaced, but only by one that has passed its check."""
    _refuse_the_database_itself(file)
    if file.is_dir():
        raise HostingError(f"{file} is a folder. Name a file in it.")
    if not file.parent.is_dir():
        raise HostingError(f"There is no folder {file.parent}.")
    if file.exists() and not (file.is_file() and _may_be_replaced(file)):
        raise HostingError(f"{file} exists and is not a backup. Name another file.")
    ensure_data("There is nothing to back up yet.")
    _write(file, must_be_ours=True)
    with suppress(OSError), changing_record() as record:  # The database's own disk may be full.
        record.by_hand = Backup(str(file), timezone.now())
        record.series = [each for each in record.series if each.file != str(file)]


def _write(file: Path, *, must_be_ours: bool) -> None:
    engine = _ENGINES[connection.vendor]
    with drafts.replacing(file) as draft:
        engine.dump(draft)
        try:
            migrations = engine.migrations_in(draft)
        except Damaged as error:
            reason = str(error).replace(str(draft), "The copy of the database")
            raise Damaged(f"{reason} Nothing was backed up.") from error
        if must_be_ours and _FIRST_MIGRATION not in migrations:
            raise HostingError("That database is not Zwielicht's. Nothing was backed up.")


def _may_be_replaced(file: Path) -> bool:
    if sqlite.is_a_servers_own(file):
        return False
    try:
        return file.stat().st_size == 0 or _FIRST_MIGRATION in _migrations_in(file)
    except HostingError as error:
        advice = "Nothing was backed up. Delete that file, or name another."
        raise HostingError(f"{error} {advice}") from error


def _migrations_in(file: Path) -> set[versions.Migration]:
    engine = _engine_that_wrote(file)
    return engine.migrations_in(file) if engine else set()


def clear_up_after_interruptions() -> None:
    """The caller holds the maintenance lock, so no restore is under way."""
    drafts.remove_abandoned(_folder())
    if connection.vendor == "sqlite":
        sqlite.clear_interrupted_restore()


def keep(occasion: str, folder: Path | None = None) -> Path:
    """Back up under a new name, by default into the data folder."""
    file = free_name(occasion, _ENGINES[connection.vendor].SUFFIX, folder)
    _write(file, must_be_ours=False)
    return file


def newest_good() -> Path | None:
    """It is checked now, because a backup can decay too."""
    engine, record = _ENGINES[connection.vendor], read_record()
    # Once it has a series of its own, other files in that folder may be another server's.
    folders = [_folder()] if record.series else [_folder(), settings.BACKUP_DIR]
    files = {Path(each.file) for each in record.backups}
    for folder in folders:
        with suppress(OSError):
            # To open and close a file in the data folder would drop this process's locks on it.
            if not folder.samefile(settings.DATA_DIR):
                files.update(f for f in folder.iterdir() if not f.name.startswith("before-restore"))
    dated = []
    for file in files:
        with suppress(OSError):
            if _engine_that_wrote(file) is engine:
                dated.append((file.stat().st_mtime, file))
    for _written, file in sorted(dated, reverse=True):
        with suppress(HostingError):
            if _FIRST_MIGRATION in (migrations := engine.migrations_in(file)):
                versions.refuse_newer(migrations, what=str(file))
                return file
    return None


def way_back() -> str:
    file = newest_good()
    if file is None:
        return f"There is no good backup in {settings.BACKUP_DIR}."
    written = datetime.fromtimestamp(file.stat().st_mtime, UTC)
    return (
        f"The newest good backup is from {written:%Y-%m-%d %H:%M} UTC. "
        f'With the server stopped, this goes back to it:\n  zwielicht restore "{file}"'
    )


def restore(file: Path) -> Path | None:
    """Returns the file that keeps what was replaced, if there was anything."""
    engine = _ENGINES[connection.vendor]
    if not file.is_file():
        raise HostingError(f"There is no file {file}.")
    _refuse_the_database_itself(file)
    written_by = _engine_that_wrote(file)
    if written_by and written_by is not engine:
        raise HostingError(
            f"{file} is a backup of {written_by.NAME}, but the database here is {engine.NAME}. "
            "Is DATABASE_URL set as it is for the server?"
        )
    migrations = _migrations_in(file)
    if _FIRST_MIGRATION not in migrations:
        raise HostingError(f"{file} is not a backup of Zwielicht.")
    versions.refuse_newer(migrations, what=str(file))
    with locks.no_server():
        kept = free_name("before-restore", engine.SUFFIX)
        engine.replace(file, keep_as=kept)
    return kept if kept.exists() else None
