"""Brings the database up to this version."""

from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from zwielicht.hosting import HostingError, backups, versions


def migrate() -> None:
    """The caller holds the maintenance lock."""
    applied = set(MigrationRecorder(connection).applied_migrations())
    versions.refuse_newer(applied, what="The database")
    if versions.known_migrations() <= applied:
        return
    if applied:
        try:
            kept = backups.keep("before-upgrade")
        except HostingError as error:
            raise HostingError(
                f"The database needs an upgrade, but the backup before it failed. {error}\n"
                "With a backup of your own, upgrade by hand: zwielicht manage migrate"
            ) from error
        print(f"Upgrading the database. A backup is in {kept}", flush=True)
    else:
        print("Setting up a new database.", flush=True)
    call_command("migrate", interactive=False, verbosity=0)
