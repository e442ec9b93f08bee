"""Before a start: is the database sound, and is it the one that was here before?"""

import sys

from django.db import connection

from campaigns.backup_record import changing_record
from zwielicht.hosting import Damaged, backups, sqlite


def check_database(*, despite_damage: bool) -> None:
    """PostgreSQL has no quick check. There the backup at the start reads every row."""
    if connection.vendor != "sqlite":
        return
    file = sqlite.live_file()
    try:
        # To SQLite, an empty file is a new database.
        if file.exists() and not file.stat().st_size and backups.newest_good():
            raise Damaged(f"{file} is damaged: it is empty.")
        sqlite.check_live()
    except Damaged as error:
        if not despite_damage:
            raise Damaged(
                f"{error}\n{backups.way_back()}\n"
                "To export what is left first, start with --despite-damage."
            ) from error
        print(f"Warning: {error}\n{backups.way_back()}", file=sys.stderr)


def notice_empty_database() -> None:
    """The backups of one that is lost must not be thinned out in favour of the new one's."""
    if connection.introspection.table_names():
        return
    if backups.newest_good():
        print(f"There is no database here, but there are backups. {backups.way_back()}")
    with changing_record() as record:
        record.series, record.by_hand, record.problem = [], None, None
