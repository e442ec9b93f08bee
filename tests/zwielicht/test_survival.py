"""Real servers whose database, disk or computer is lost."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.discord import stand_in
from tests.faults.stored import connect
from tests.servers import until
from tests.zwielicht.table import Table

KEY = "k" * 50


def series(folder):
    return sorted(folder.glob("automatic-*"), key=lambda file: file.stat().st_mtime)


def end_a_session(table):
    table.post(f"sessions/{table.post(f'campaigns/{table.id}/sessions/')['id']}/end/")


def damage(file):
    """One index of the log, which a start does not read."""
    with closing(sqlite3.connect(file)) as database:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'event_by_entry'"
        (page,) = database.execute(query).fetchone()
        (size,) = database.execute("PRAGMA page_size").fetchone()
    with file.open("r+b") as opened:
        opened.seek((page - 1) * size)
        opened.write(b"\xff" * size)


def guest_of(table):
    with httpx.Client(base_url=table.url, trust_env=False) as guest:
        guest.get(path := f"/join/{table.invite_code}/")
        guest.post(path, data={"name": "Cleo", "csrfmiddlewaretoken": guest.cookies["csrftoken"]})
        cookie = {"Cookie": f"sessionid={guest.cookies['sessionid']}"}

    def is_logged_in(server):
        return httpx.get(f"{server.url}/account/", headers=cookie, trust_env=False).is_success

    return is_logged_in


def test_an_automatic_backup_is_enough_on_a_new_computer(
    make_server, new_database, redis, tmp_path
):
    folder = tmp_path / "synced"
    places = {"REDIS_URL": redis.url, "ZWIELICHT_BACKUP_DIR": str(folder)}
    with make_server("--workers", "2", **places, **new_database(migrated=True)) as old:
        table = Table(old.url)
        is_logged_in = guest_of(table)
        table.say("last words")
        end_a_session(table)
        until(lambda: table.get(f"campaigns/{table.id}/backup/")["made_at"] and series(folder))
    made = series(folder)
    with old:
        pass
    assert series(folder) == made and len(made) <= 2

    new = make_server(first_start=True, ZWIELICHT_BACKUP_DIR=str(folder), **new_database())
    refused = new.run("serve", "--port", 0)
    assert (refused.returncode, f'zwielicht restore "{made[-1]}"' in refused.stderr) == (1, True)
    new.run("restore", made[-1]).check_returncode()
    with new:
        table.url = new.url
        assert is_logged_in(new) and table.said() == ["last words"]
    assert is_logged_in(new.start())


def test_the_key_in_the_environment_wins_and_travels_too(make_server, tmp_path):
    with make_server(ZWIELICHT_SECRET_KEY=KEY) as old:
        is_logged_in = guest_of(Table(old.url))
        old.run("backup", tmp_path / "backup").check_returncode()
    for key, works in ((KEY, True), ("other" * 10, False), ("", True)):
        new = make_server(ZWIELICHT_SECRET_KEY=key)
        new.run("restore", tmp_path / "backup").check_returncode()
        with new:
            assert is_logged_in(new) == works
            assert ("is not this backup's key" in new.log) != works


def test_taking_a_restore_back_brings_the_old_key_back(make_server, tmp_path):
    with make_server() as other:
        other.run("backup", tmp_path / "backup").check_returncode()
    with make_server() as server:
        is_logged_in = guest_of(Table(server.url))
    server.run("restore", tmp_path / "backup").check_returncode()
    server.start().stop()
    (kept,) = server.data_dir.glob("backups/before-restore-*.sqlite3")
    server.run("restore", kept).check_returncode()
    assert is_logged_in(server.start())


@pytest.mark.parametrize("is_older", [False, True])
def test_a_restored_connection_waits_for_a_gm(make_server, new_database, tmp_path, is_older):
    channel = stand_in().new_channel()
    with make_server(**new_database(migrated=True)) as server:
        table = Table(server.url)
        is_logged_in = guest_of(table)
        table.post(route := f"campaigns/{table.id}/discord/", json={"url": channel.url})
    if is_older:
        for app, version_2 in (("sheets", "0003"), ("campaigns", "0002")):
            server.run("manage", "migrate", app, version_2).check_returncode()
    server.run("backup", tmp_path / "backup").check_returncode()
    with server:
        table.call("DELETE", route).raise_for_status()
    server.run("restore", tmp_path / "backup").check_returncode()
    with server:
        table.say("after the restore")
    with server:
        assert is_logged_in(server) and ("left the secret key out" in server.log) == is_older
        assert (table.get(route)["state"], len(channel.texts)) == ("unconfirmed", 1)
        table.post(route + "resume/")
        until(lambda: "after the restore" in channel.texts[-1])
    with server:
        assert table.get(route)["state"] == "sending"


@pytest.mark.parametrize("version", [1, 2])
def test_a_backup_of_an_earlier_release_restores(make_server, tmp_path, version):
    dump = Path(__file__).parents[1] / f"fixtures/version-{version}/database.sql"
    count = "SELECT count(*) FROM campaigns_event"
    with closing(sqlite3.connect(tmp_path / "backup")) as backup:
        backup.executescript(dump.read_text(encoding="utf-8"))
        events = backup.execute(count).fetchone()
    server = make_server()
    server.run("restore", tmp_path / "backup").check_returncode()
    with server:
        until(lambda: series(server.data_dir / "backups"))
    with connect(server) as database:
        assert database.execute(count).fetchone() == events


@pytest.fixture
def played(make_server):
    """A stopped server with two automatic backups, and its table."""
    with make_server() as server:
        table = Table(server.url)
        table.say("early")
    with server:
        table.say("late")
    return server, table


def test_a_damaged_database_replaces_no_backup(played, tmp_path):
    server, _table = played
    server.run("backup", nightly := tmp_path / "nightly").check_returncode()
    good = nightly.read_bytes()
    damage(server.data_dir / "zwielicht.sqlite3")
    refused = server.run("backup", nightly)
    assert "is damaged" in refused.stderr and "Nothing was backed up" in refused.stderr
    assert (refused.returncode, nightly.read_bytes()) == (1, good)


def test_a_dump_that_is_cut_short_replaces_no_backup(make_server, postgres, tmp_path):
    server = make_server(DATABASE_URL=postgres.new_database(migrated=True))
    server.run("backup", nightly := tmp_path / "nightly").check_returncode()
    good = nightly.read_bytes()
    (script := tmp_path / "pg_dump").write_text(
        f'#!/bin/sh\n{shutil.which("pg_dump")} "$@"\nfor file; do :; done\ntruncate -s -200 "$file"'
    )
    script.chmod(0o700)
    server.environment["PATH"] = f"{tmp_path}:{server.environment['PATH']}"
    refused = server.run("backup", nightly)
    assert "Nothing was backed up" in refused.stderr
    assert (refused.returncode, nightly.read_bytes()) == (1, good)


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (damage, "is damaged"),
        (lambda file: file.write_bytes(b""), "no database"),
        (Path.unlink, "no database"),
    ],
)
def test_a_start_on_a_damaged_database_names_the_newest_good_backup(played, harm, words):
    server, table = played
    *_older, early, late = series(server.data_dir / "backups")
    with connect(server) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    harm(server.data_dir / "zwielicht.sqlite3")
    refused = server.run("serve", "--port", 0)
    assert (refused.returncode, words in refused.stderr) == (1, True)
    assert f'zwielicht restore "{late}"' in refused.stderr
    damage(late)
    assert f'zwielicht restore "{early}"' in server.run("serve", "--port", 0).stderr
    server.run("restore", early).check_returncode()
    with server:
        assert table.said() == ["early"]


def test_the_host_can_start_despite_damage_and_the_good_backups_stay(played):
    server, table = played
    good = series(server.data_dir / "backups")
    damage(server.data_dir / "zwielicht.sqlite3")
    server.arguments = ("--despite-damage",)
    with server:
        assert table.get(f"campaigns/{table.id}/backup/")["problem"] == "damaged"
        assert table.get(f"campaigns/{table.id}/export/")["events"]
    assert series(server.data_dir / "backups") == good


def test_a_damaged_database_is_upgraded_if_the_host_says_so(played):
    server, table = played
    server.run("manage", "migrate", "campaigns", "0002").check_returncode()
    damage(server.data_dir / "zwielicht.sqlite3")
    server.arguments = ("--despite-damage",)
    with server:
        assert table.get(f"campaigns/{table.id}/export/")["events"]
    assert len(list(server.data_dir.glob("backups/before-upgrade-*.sqlite3"))) == 1


def test_the_host_can_begin_anew_and_the_old_backups_stay(played):
    server, _table = played
    good = series(server.data_dir / "backups")
    (server.data_dir / "zwielicht.sqlite3").unlink()
    server.arguments = ("--start-empty",)
    with server:
        Table(server.url)
    assert series(server.data_dir / "backups")[:-1] == good


def test_play_goes_on_without_the_backup_disk(played, tmp_path):
    server, table = played
    server.environment["ZWIELICHT_BACKUP_DIR"] = str(tmp_path / "unplugged" / "backups")
    with server:
        until(lambda: table.get(f"campaigns/{table.id}/backup/")["problem"] == "missing")
        table.say("still playing")
    assert not (tmp_path / "unplugged").exists()
