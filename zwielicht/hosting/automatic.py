"""The backups that `serve` makes by itself. They run in its own process, not in each worker."""

import errno
import logging
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path

from django import db
from django.conf import settings
from django.db.models import Count, Sum
from django.utils import timezone
from filelock import FileLock

from campaigns import limits
from campaigns.actions.checkpoints import checkpoint_if_due
from campaigns.actions.repeats import signature
from campaigns.actions.unfinished import clear_up_unfinished
from campaigns.backup_record import Backup, BackupProblem, changing_record, read_record
from campaigns.models import ApiToken, Campaign, SeatClaim, User
from sheets.models import GameSession
from zwielicht.hosting import Damaged, backups, sqlite

LOOK_SECONDS = 3
EVERY_SECONDS = 60 * 60
RETRY_SECONDS = 60
# Docker waits ten seconds for a server to end.
STOP_SECONDS = 7
NEWEST_KEPT, DAYS_KEPT, WEEKS_KEPT = 5, 7, 14

logger = logging.getLogger(__name__)


@contextmanager
def in_the_background() -> Iterator[None]:
    stopped = threading.Event()
    # A daemon, so that a disk which hangs cannot keep the server from ending.
    thread = threading.Thread(target=_watch, args=[stopped], name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join(STOP_SECONDS)


def _watch(stopped: threading.Event) -> None:
    schedule = Schedule()
    while not stopped.is_set():
        started = time.monotonic()
        try:
            checkpoint_if_due()  # For log-ins and sessions, which Django writes by itself.
            schedule.look()
        except (db.Error, OSError) as error:
            logger.debug("Backups will look again after %r", error)
            db.connection.close()
        # However large the database, backups take a small share of the machine's time.
        stopped.wait(max(LOOK_SECONDS, 10 * (time.monotonic() - started)))
    # A laptop may stay shut for a week now.
    with suppress(OSError):
        back_up_if_changed()
    db.connection.close()


class Schedule:
    """At the first look, after a session's end, every hour, and soon after a failure."""

    def __init__(self) -> None:
        self._sessions: object = None
        self._tried_at, self._pause = 0.0, 0

    def look(self) -> None:
        sessions = None
        with suppress(db.Error):  # The backup says what is wrong.
            sessions = GameSession.objects.aggregate(ended=Count("last_seq"), at=Sum("last_seq"))
        # By the wall clock, which goes on while a laptop sleeps.
        if sessions != self._sessions or not 0 <= time.time() - self._tried_at < self._pause:
            self._sessions, self._tried_at, self._pause = sessions, time.time(), RETRY_SECONDS
            if back_up_if_changed():
                self._pause = EVERY_SECONDS
                clear_up_unfinished()
        if sessions is None:
            db.connection.close()


def back_up_if_changed() -> bool:
    """Whether the present state is safe. If not, the GMs and the log are told why."""
    problem = None
    try:
        with FileLock(settings.DATA_DIR / "backups.lock"):  # Against a second server.
            _back_up_if_changed()
    except Exception as error:  # Whatever it is, the next try must come.
        problem = _problem_in(error)
        if problem != read_record().problem:
            advice = f" {backups.way_back()}" if problem is BackupProblem.DAMAGED else ""
            logger.error("No automatic backup could be made. %s%s", error, advice)
    with changing_record() as record:
        record.problem = problem
    return problem is None


def _problem_in(error: Exception) -> BackupProblem:
    if isinstance(error, Damaged) or sqlite.means_damage(error.__cause__):
        return BackupProblem.DAMAGED
    if isinstance(error, FileNotFoundError):
        return BackupProblem.MISSING
    is_full = isinstance(error, OSError) and error.errno == errno.ENOSPC
    return BackupProblem.FULL if is_full else BackupProblem.FAILED


def _state() -> str:
    """Whatever happens in a campaign raises its `last_seq`."""
    tables = (
        Campaign.objects.filter(unfinished="").values_list("pk", "last_seq"),
        User.objects.values_list("pk", "username", "password", "last_login"),
        ApiToken.objects.values_list("pk"),
        SeatClaim.objects.values_list("pk"),
    )
    return signature(settings.BACKUP_DIR, [list(rows.order_by("pk")) for rows in tables])


def _back_up_if_changed() -> None:
    record, state = read_record(), _state()
    if not record.series and not User.objects.exists():
        return
    if record.series and record.state == state and Path(record.series[-1].file).is_file():
        return
    folder: Path = settings.BACKUP_DIR
    is_known = any(Path(each.file).parent == folder for each in record.series)
    # A folder that has gone is on an unplugged disk. One made in its place would not be.
    if not is_known or folder.parent == settings.DATA_DIR:
        folder.mkdir(mode=0o700, exist_ok=True)
    _ensure_room(folder)
    made = Backup(str(backups.keep("automatic", folder)), timezone.now())
    with changing_record() as record:
        record.series, record.state = [*record.series, made], state
    _thin_out(folder)


def _ensure_room(folder: Path) -> None:
    shares_the_disk = folder.stat().st_dev == settings.DATA_DIR.stat().st_dev
    if shutil.disk_usage(folder).free < backups.size() + limits.DISK_RESERVE * shares_the_disk:
        raise OSError(errno.ENOSPC, "Too little room on the disk", str(folder))


def worth_keeping(series: list[Backup], now: datetime) -> set[Backup]:
    """The newest few, and the last of each recent day and week."""
    last_of = {}
    for backup in series:
        age, day = now - backup.at, backup.at.date()
        if age < timedelta(days=DAYS_KEPT):
            last_of[str(day)] = backup
        if age < timedelta(weeks=WEEKS_KEPT):
            last_of[f"{day:%G week %V}"] = backup
    return {*series[-NEWEST_KEPT:], *last_of.values()}


def _thin_out(folder: Path) -> None:
    """It goes by the record and never by a file's name, so it deletes only what it has made."""
    here = [each for each in read_record().series if Path(each.file).parent == folder]
    present = [each for each in here if Path(each.file).is_file()]
    gone = set(here) - set(present)
    for backup in set(present) - worth_keeping(present, timezone.now()):
        with suppress(OSError):  # A program that syncs the folder may have it open.
            Path(backup.file).unlink()
            gone.add(backup)
    with changing_record() as record:
        record.series = [each for each in record.series if each not in gone]
