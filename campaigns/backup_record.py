"""What this data folder knows of its backups. It is a file, because it must outlive a database."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from enum import StrEnum
from pathlib import Path

import msgspec
from django.conf import settings
from filelock import FileLock


class BackupProblem(StrEnum):
    MISSING = "missing"
    FULL = "full"
    DAMAGED = "damaged"
    FAILED = "failed"


class Backup(msgspec.Struct, frozen=True):
    file: str
    at: datetime


class Record(msgspec.Struct):
    """`series` has the automatic ones, oldest first. `state` is a digest of what the last holds."""

    series: list[Backup] = []
    state: str = ""
    problem: BackupProblem | None = None
    by_hand: Backup | None = None

    @property
    def backups(self) -> list[Backup]:
        return [*self.series, self.by_hand] if self.by_hand else self.series


def _file() -> Path:
    return Path(settings.DATA_DIR, "backups.json")


def read_record() -> Record:
    try:
        return msgspec.json.decode(_file().read_bytes(), type=Record)
    except (OSError, msgspec.DecodeError):
        return Record()


@contextmanager
def changing_record() -> Iterator[Record]:
    with FileLock(_file().with_suffix(".json.lock")):
        record = read_record()
        before = msgspec.json.encode(record)
        yield record
        if (after := msgspec.json.encode(record)) != before:
            draft = _file().with_suffix(".json.new")
            draft.write_bytes(after)
            draft.replace(_file())
