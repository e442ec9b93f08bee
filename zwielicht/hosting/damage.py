"""Before a start: is the database sound, and is it the one that was here before?"""

import sys

from django.db import connection

from campaigns.backup_record import BackupProblem, changing_record
from zwielicht.hosting import Damaged, HostingError, backups, sqlite


def check_database(*, despite_damage: bool) -> None:
    """PostgreSQL has no quick check. There the backup at the start reads every row."""
    if connection.vendor != "sqlite":
        return
    try:
        sqlite.check_live()
    except Damaged as error:
        if not despite_damage:
            raise Damaged(
                f"{error}\n{backups.way_back()}\n"
                "To export what is left first, start with --despite-damage."
            ) from error
        print(f"Warning: {error}\n{backups.way_back()}", file=sys.stderr)
        with changing_record() as record:
            record.state, record.problem = "", BackupProblem.DAMAGED


def notice_empty_database(*, start_empty: bool) -> None:
    """An empty server would log out every guest who visits, and no restore brings that back."""
    if connection.introspection.table_names():
        return
    if not start_empty and backups.newest_good():
        raise HostingError(
            f"There is no database here, but there are backups. {backups.way_back()}\n"
            "To begin anew all the same, start with --start-empty."
        )
    # The backups of the one that is lost must not be thinned out in favour of the new one's.
    with changing_record() as record:
        record.series, record.by_hand, record.problem = [], None, None
