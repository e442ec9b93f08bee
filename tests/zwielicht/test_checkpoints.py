"""No checkpoint of SQLite's runs while another connection could commit."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from campaigns.actions.checkpoints import checkpoint_if_due
from campaigns.actions.transactions import writing

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def file():
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL has no such log")
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return Path(connection.settings_dict["NAME"])


def write(key, size):
    Session.objects.create(
        pk=key, session_data=key * (size // len(key)), expire_date=timezone.now()
    )


def test_a_write_by_django_itself_starts_no_checkpoint(file, settings):
    write("Unmoved", 2 * settings.SQLITE_WAL_BYTES)
    with closing(sqlite3.connect(f"file:{file}?immutable=1", uri=True)) as without_the_log:
        query = "SELECT count(*) FROM django_session WHERE session_key = 'Unmoved'"
        assert without_the_log.execute(query).fetchone() == (0,)


def test_nobody_can_write_during_a_checkpoint_and_the_log_shrinks(file, settings):
    checkpoints = []

    def try_to_write(execute, sql, *rest):
        if "wal_checkpoint" in sql:
            checkpoints.append(sql)
            with closing(sqlite3.connect(file, timeout=0)) as other:
                try:
                    other.execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError:
                    checkpoints[-1] = "locked"
        return execute(sql, *rest)

    with connection.execute_wrapper(try_to_write):
        for key, size in (("large", 2 * settings.SQLITE_WAL_BYTES), ("small", 10)):
            with writing():
                write(key, size)
    assert checkpoints == ["locked"]
    assert Path(f"{file}-wal").stat().st_size <= settings.SQLITE_WAL_BYTES


def test_none_starts_while_another_connection_writes(file, settings, django_assert_num_queries):
    write("large", 2 * settings.SQLITE_WAL_BYTES)
    with closing(sqlite3.connect(file)) as other, django_assert_num_queries(0):
        other.execute("BEGIN IMMEDIATE")
        checkpoint_if_due()
    with django_assert_num_queries(1):
        checkpoint_if_due()
