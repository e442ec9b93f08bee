"""What a start does with a database that has come from a backup, and the key that travels in it."""

from pathlib import Path

from django.conf import settings
from django.db import connection

from campaigns.actions.transactions import writing
from campaigns.backup_record import changing_record
from campaigns.models import SecretKey
from sheets.discord.models import hold_connections
from zwielicht import environment
from zwielicht.hosting import RESTORED, backups


def settle_in() -> None:
    """The caller holds the maintenance lock, and has migrated. It can be interrupted anywhere."""
    if RESTORED not in connection.introspection.table_names():
        return
    _take_over_key()
    with changing_record() as record:
        record.state = ""
    with writing(), connection.cursor() as cursor:
        held = hold_connections()
        cursor.execute(f"DROP TABLE {RESTORED}")
    if held:
        print("After this restore, nothing goes to Discord until a GM confirms it in Settings.")


def _take_over_key() -> None:
    stored = SecretKey.objects.first()
    if stored is None:
        print(
            "This backup is from a version that left the secret key out. If it comes from another "
            f"computer, copy the file secret-key from there to {settings.DATA_DIR} and start "
            "again, so that everybody stays logged in."
        )
    elif stored.value != settings.SECRET_KEY:
        file = Path(settings.DATA_DIR, environment.KEY_FILE)
        if file.exists() and file.read_text().strip() != stored.value:
            environment.write_key(backups.free_name("before-restore", ".key"), file.read_text())
        environment.write_key(file, stored.value)
        settings.SECRET_KEY = environment.secret_key(settings.DATA_DIR)
        if stored.value != settings.SECRET_KEY:
            print(
                "ZWIELICHT_SECRET_KEY is not this backup's key, so everybody is logged out. "
                "To keep their log-ins, start without that setting."
            )


def store_key() -> None:
    """In the database, so that every backup of it holds the key of its log-ins."""
    if not SecretKey.objects.filter(value=settings.SECRET_KEY).exists():
        with writing():
            SecretKey.objects.update_or_create(pk=1, defaults={"value": settings.SECRET_KEY})
