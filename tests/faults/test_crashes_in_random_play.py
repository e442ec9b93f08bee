"""Every move is made twice: once in this process, and on a server that is killed again and again.

Both must end with the same rows and the same log. SEEDS=2-5 KILLS=40 tries more. Each kill hits
another action, so a seed takes at most 100.
"""

import io
import json
import os
import re
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import httpx
import pytest
from django.conf import settings
from django.db import connection

from tests.faults.known_dice import use_known_dice
from tests.faults.stored import connect
from tests.party import everything
from tests.random_play.invariants import check_the_log, check_the_rows, snapshot
from tests.random_play.table import Table, query, seeds
from tests.scene import ACTIONS
from tests.servers import PATIENCE_SECONDS
from tests.sheets.transfer.calls import assert_round_trip

KILLS, MOVES = min(int(os.environ.get("KILLS", "10")), 100), 400
LAST_SEQ = "SELECT last_seq FROM campaigns_campaign"
# Their keys are only kept in memory, because a stored one could tell who has paused.
ANONYMOUS = ("pause", "resume")
# Times, random keys and digests of them, and the codes of links.
UNREPEATABLE = re.compile(r"datetime\(.*?\)|\b[0-9a-f]{12,}\b|_code': '[\w-]+")


def outcome():
    """Discord's rows are left out, because only a server delivers."""
    tables = {name: rows for name, rows in everything().items() if "discord" not in name}
    del tables["secretkey"]
    return {name: [UNREPEATABLE.sub("", repr(row)) for row in tables[name]] for name in tables}


class Victim:
    """A server on a copy of this process's database."""

    def __init__(self, server, seed):
        self.server, self.random = server, Random(seed)
        # How far each action had got when the server was killed.
        self.kills = {}
        self.client = httpx.Client(
            base_url=f"{server.url}/api/v1/", timeout=PATIENCE_SECONDS, trust_env=False
        )
        server.command = [sys.executable, "-m", "tests.faults.known_dice"]
        server.data_dir.mkdir(mode=0o700)
        with connect(server) as copy:
            connection.connection.backup(copy)
        server.start()

    def close(self):
        self.client.close()

    def query(self, sql):
        # Any other connection would tidy up after a crash, which is the server's job.
        address = f"{(self.server.data_dir / 'zwielicht.sqlite3').as_uri()}?mode=ro"
        with closing(sqlite3.connect(address, uri=True)) as database:
            return database.execute(sql).fetchall()

    def send(self, person, move, key):
        headers = {"Authorization": f"Token {person.token}", "Idempotency-Key": key}
        body = dict(move.body)
        if isinstance(body.get("file"), io.BytesIO):
            file = body.pop("file")
            content = {"files": {"file": (file.name, file.getvalue())}, "data": body}
        else:
            content = {"content": json.dumps(body)}
            headers["Content-Type"] = "application/json"
        return self.client.request(move.method, move.path, headers=headers, **content)

    def send_and_kill(self, person, move, key, *, usual_seconds):
        """At any moment, or just as it begins to write to the disk."""
        journal, before = self.server.data_dir / "zwielicht.sqlite3-wal", self.query(LAST_SEQ)
        written = journal.stat().st_mtime_ns
        with ThreadPoolExecutor(1) as sender:
            sent = sender.submit(self.send, person, move, key)
            if self.random.random() < 0.3:
                time.sleep(self.random.uniform(0, usual_seconds))
            else:
                while journal.stat().st_mtime_ns == written and not sent.done():
                    time.sleep(0.0002)
                time.sleep(self.random.choice([0, 0.001]))
            self.server.restart()
        stored = "not stored" if self.query(LAST_SEQ) == before else "stored"
        self.kills[move.name] = stored if sent.exception() else "answered"


@pytest.mark.django_db(transaction=True, reset_sequences=True)
@pytest.mark.parametrize("seed", seeds(os.environ.get("SEEDS", "1")))
def test_any_action_counts_once_however_often_it_is_cut_off(seed, make_server, monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("It copies the database's file.")
    use_known_dice(monkeypatch.setattr)
    table, server = Table(seed), make_server(ZWIELICHT_SECRET_KEY=settings.SECRET_KEY)
    for _guest in range(3):
        table.restock()
    with closing(Victim(server, seed)) as victim:
        number, recent = 0, []
        while (kills := len(victim.kills)) < KILLS:
            number += 1
            person, move = table.next_turn()
            request = person, move, f"move {number}"
            before, started = query(LAST_SEQ), time.monotonic()
            expected = table.send(person, move, key=request[2])
            is_logged = query(LAST_SEQ) != before
            if is_logged and move.name not in victim.kills and number > MOVES * (kills + 1) / KILLS:
                victim.send_and_kill(*request, usual_seconds=time.monotonic() - started)
                # Any earlier answer may have been lost too.
                while recent:
                    assert victim.send(*recent.pop()).status_code < 500, server.log
            answer = victim.send(*request)
            # Whoever has left is a stranger to the campaign, also in a repeat.
            if not (move.name == "remove_member" and answer.status_code == 404):
                assert answer.status_code == expected.status_code, (move, answer.text, server.log)
            assert victim.query(LAST_SEQ) == query(LAST_SEQ), move
            if is_logged and move.name not in ANONYMOUS:
                recent.append(request)
    server.stop()

    expected = outcome()
    with connect(server) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        database.backup(connection.connection)
    for name, rows in outcome().items():
        assert rows == expected[name], name
    check_the_log(table.scene.row)
    check_the_rows(table.scene.row, snapshot())
    assert_round_trip(table.scene.row)
    assert "ERROR" not in server.log
    print(f"Kills: {victim.kills}\nNo success: {sorted(ACTIONS.keys() - table.succeeded)}")
    assert len(table.succeeded) > len(ACTIONS) * 0.75
    assert KILLS < 10 or set(victim.kills.values()) != {"answered"}
