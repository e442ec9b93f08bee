import sqlite3
import stat
import threading
from contextlib import closing
from itertools import count

import pytest

from tests.zwielicht.table import Table


def test_a_backup_taken_during_play_restores_to_a_working_server(
    make_server, new_database, tmp_path
):
    table = Table((first := make_server(**new_database(migrated=True)).start()).url)
    confirmed, done = [table.say("0")], threading.Event()

    def play():
        for number in count(1):
            if done.is_set():
                return
            confirmed.append(table.say(str(number)))

    player = threading.Thread(target=play)
    player.start()
    try:
        before = len(confirmed)
        first.run("backup", tmp_path / "backup").check_returncode()
    finally:
        done.set()
        player.join()
    assert len(confirmed) > before
    assert stat.S_IMODE((tmp_path / "backup").stat().st_mode) == 0o600

    second = make_server(**new_database())
    restored = second.run("restore", tmp_path / "backup")
    assert (restored.stderr, "kept" in restored.stdout) == ("", False)
    table.url = second.start().url
    said = table.said()
    assert len(said) >= before
    assert said == [str(number) for number in range(len(said))]
    assert table.say("after the restore") == confirmed[len(said) - 1] + 1
    assert Table(second.url, username="another").id == table.id + 1


def test_a_restore_waits_for_the_server_to_stop_and_can_be_taken_back(
    make_server, new_database, tmp_path
):
    server = make_server(**new_database(migrated=True)).start()
    table = Table(server.url)

    def found():
        hits = table.get(f"campaigns/{table.id}/search/?q=early")["results"]
        return [hit["excerpt"] for hit in hits]

    table.say("early")
    assert found() == ["early"]
    server.run("backup", tmp_path / "backup").check_returncode()
    table.say("late")
    refused = server.run("restore", tmp_path / "backup")
    assert (refused.returncode, "server is running" in refused.stderr) == (1, True)
    assert table.said() == ["early", "late"]

    server.kill()
    restored = server.run("restore", tmp_path / "backup")
    (kept,) = server.data_dir.glob("backups/before-restore-*")
    assert str(kept) in restored.stdout
    with server:
        assert table.said() == ["early"]
        table.say("nearly")
        assert found() == ["nearly", "early"]
    server.run("restore", kept).check_returncode()
    with server:
        assert table.said() == ["early", "late"]


def test_a_restore_notices_a_server_on_another_machine(make_server, postgres, tmp_path):
    url = postgres.new_database(migrated=True)
    make_server(DATABASE_URL=url).start()
    elsewhere = make_server(DATABASE_URL=url)
    elsewhere.run("backup", tmp_path / "backup").check_returncode()
    assert "connected to the database" in elsewhere.run("restore", tmp_path / "backup").stderr


def test_a_restore_notices_workers_that_outlived_their_command(make_server, redis, tmp_path):
    server = make_server("--workers", "2", REDIS_URL=redis.url).start()
    server.run("backup", tmp_path / "backup").check_returncode()
    server.process.kill()
    assert "server is running" in server.run("restore", tmp_path / "backup").stderr


def test_a_bad_file_is_refused_and_changes_nothing(make_server, new_database, tmp_path):
    with make_server(**new_database(migrated=True)) as server:
        table = Table(server.url)
        server.run("backup", tmp_path / "whole").check_returncode()
        table.say("still here")
    whole = (tmp_path / "whole").read_bytes()
    (tmp_path / "half").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "nearly").write_bytes(whole[:-200])
    (tmp_path / "text").write_text("Dear diary")
    other_kind = b"PGDMP" if whole.startswith(b"SQLite") else b"SQLite format 3\0"
    (tmp_path / "other").write_bytes(other_kind)
    reasons = {
        "half": "is damaged",
        "nearly": "is damaged",
        "text": "not a backup of Zwielicht",
        "other": "but the database here is",
        "missing": "There is no file",
    }
    for name, reason in reasons.items():
        refused = server.run("restore", tmp_path / name)
        assert (refused.returncode, reason in refused.stderr) == (1, True), (name, refused.stderr)
    with server:
        assert table.said() == ["still here"]


def test_another_programs_database_is_not_restored(make_server, tmp_path):
    with closing(sqlite3.connect(tmp_path / "recipes")) as recipes:
        recipes.execute("CREATE TABLE soups (name)")
    assert "not a backup of Zwielicht" in make_server().run("restore", tmp_path / "recipes").stderr


def test_a_damaged_database_is_replaced_and_kept(make_server, tmp_path):
    with make_server() as server:
        table = Table(server.url)
        table.say("safe")
        server.run("backup", tmp_path / "backup").check_returncode()
    for file in server.data_dir.glob("zwielicht.sqlite3*"):
        file.unlink()
    (server.data_dir / "zwielicht.sqlite3").write_text("rubble " * 1000)
    assert "is damaged" in server.run("serve", "--port", 0).stderr
    assert server.run("backup", tmp_path / "backup").returncode == 1

    server.run("restore", tmp_path / "backup").check_returncode()
    (kept,) = server.data_dir.glob("backups/before-restore-*")
    assert kept.read_text().startswith("rubble")
    with server:
        assert table.said() == ["safe"]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("data/zwielicht.sqlite3", "the database itself"),
        ("data/zwielicht.sqlite3-wal", "the database itself"),
        ("data/secret-key", "exists and is not a backup"),
        ("data", "is a folder"),
        ("nowhere/backup", "There is no folder"),
    ],
)
def test_a_backup_overwrites_nothing_but_a_backup(server, name, reason):
    refused = server.run("backup", name)
    assert (refused.returncode, reason in refused.stderr) == (1, True)


def test_a_backup_overwrites_no_other_database(server, make_server, tmp_path):
    with closing(sqlite3.connect(tmp_path / "recipes.db")) as foreign:
        foreign.execute("CREATE TABLE recipes (name)")
    other = make_server()
    with other:
        Table(other.url)
    for file in (tmp_path / "recipes.db", other.data_dir / "zwielicht.sqlite3"):
        before = file.read_bytes()
        refused = server.run("backup", file)
        assert "exists and is not a backup" in refused.stderr
        assert (refused.returncode, file.read_bytes()) == (1, before)


def test_a_damaged_file_in_the_way_says_that_nothing_was_backed_up(server, tmp_path):
    server.run("backup", nightly := tmp_path / "nightly").check_returncode()
    nightly.write_bytes(nightly.read_bytes()[:20_000])
    refused = server.run("backup", nightly)
    assert (refused.returncode, "Nothing was backed up" in refused.stderr) == (1, True)


def test_a_backup_replaces_the_one_before(server, tmp_path):
    server.run("backup", tmp_path / "nightly").check_returncode()
    Table(server.url).say("a new line")
    server.run("backup", tmp_path / "nightly").check_returncode()
    assert b"a new line" in (tmp_path / "nightly").read_bytes()
    assert [file.name for file in tmp_path.iterdir()] == ["nightly"]


def test_a_backup_of_the_wrong_data_folder_is_no_false_comfort(make_server, tmp_path):
    assert "nothing to back up" in make_server().run("backup", tmp_path / "backup").stderr
    assert not (tmp_path / "backup").exists()
