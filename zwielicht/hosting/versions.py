"""Compares the migrations that a database has had with those of this version."""

from collections.abc import Iterable

from django.db.migrations.loader import MigrationLoader

from zwielicht.hosting import HostingError

Migration = tuple[str, str]


def known_migrations() -> set[Migration]:
    return set(MigrationLoader(None).graph.nodes)


def refuse_newer(applied: Iterable[Migration], *, what: str) -> None:
    loader = MigrationLoader(None)
    squashed = {old for new in loader.disk_migrations.values() for old in new.replaces}
    unknown = set(applied) - set(loader.disk_migrations) - squashed
    if unknown:
        app, name = min(unknown)
        raise HostingError(
            f"{what} comes from a newer version of Zwielicht (it has had the migration "
            f"{app}.{name}). Install that version, or restore an older backup."
        )
