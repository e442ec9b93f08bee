"""A server's database, read from outside."""

import json
import sqlite3
from contextlib import closing

import psycopg

# Each field that these tests' play can change, with its value before any event names its row.
AT_FIRST = {
    ("stresstrack", "marks"): 0,
    ("character", "armour_marked"): 0,
    ("character", "toughness_lost"): 0,
    ("npc", "removed"): True,
    ("prompt", "removed"): True,
    ("fallout", "removed"): True,
}


def connect(server):
    if url := server.environment.get("DATABASE_URL"):
        return closing(psycopg.connect(url, autocommit=True))
    return closing(sqlite3.connect(server.data_dir / "zwielicht.sqlite3", isolation_level=None))


def assert_state_equals_log(server):
    """Replaying every change gives the rows, and each change starts where the last one ended."""
    replayed, stored = {}, {}
    with connect(server) as database:
        query = "SELECT CAST(changes AS text) FROM campaigns_event ORDER BY campaign_id, seq"
        for (changes,) in database.execute(query).fetchall():
            for change in json.loads(changes):
                cell = change["object"], change["field"], change["id"]
                assert change["before"] == replayed.get(cell, AT_FIRST[cell[:2]]), change
                replayed[cell] = change["after"]
        for name, field in AT_FIRST:
            rows = database.execute(f"SELECT id, {field} FROM sheets_{name}").fetchall()
            stored |= {(name, field, row_id): value for row_id, value in rows}
    assert replayed
    assert stored == {cell: AT_FIRST[cell[:2]] for cell in stored} | replayed
