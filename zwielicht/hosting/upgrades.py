"""Brings the database up to this version."""

from pathlib import Path

from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from campaigns.models import User
from sheets.search import trigrams
from zwielicht.hosting import HostingError, backups, sqlite, versions

_LAST_OF_A_FIRST_START = ("sheets", "0001_initial")


def migrate(*, despite_damage: bool = False) -> None:
    """The caller holds the maintenance lock."""
    applied = set(MigrationRecorder(connection).applied_migrations())
    versions.refuse_newer(applied, what="The database")
    if versions.known_migrations() <= applied:
        trigrams.set_up()
        return
    if applied:
        try:
            kept = _keep_a_copy(as_it_is=despite_damage)
        except HostingError as error:
            raise HostingError(
                f"The database needs an upgrade, but the backup before it failed. {error}\n"
                "With a backup of your own, upgrade by hand: zwielicht manage migrate"
            ) from error
        print(f"Upgrading the database. A backup is in {kept}", flush=True)
    else:
        print("Setting up a new database.", flush=True)
    if _LAST_OF_A_FIRST_START not in applied:
        _drop_unfinished_tables()
    call_command("migrate", interactive=False, verbosity=0)


def _keep_a_copy(*, as_it_is: bool) -> Path:
    """A damaged database passes no check, so its bytes are kept instead."""
    if not (as_it_is and connection.vendor == "sqlite"):
        return backups.keep("before-upgrade")
    connection.close()
    kept = backups.free_name("before-upgrade", sqlite.SUFFIX)
    sqlite.keep_live_files(kept)
    return kept


def _drop_unfinished_tables() -> None:
    """An interrupted first start of version 1.0 left tables that block every later one."""
    tables = connection.introspection.django_table_names(only_existing=True)
    if not tables or (User._meta.db_table in tables and User.objects.exists()):
        return
    with connection.schema_editor() as editor:
        for table in [*tables, MigrationRecorder.Migration._meta.db_table]:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
