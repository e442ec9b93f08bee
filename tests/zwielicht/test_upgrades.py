import os
import subprocess
import sys
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.zwielicht import manual
from tests.zwielicht.table import Table, call

FROM_THE_FUTURE = (
    "from django.db.migrations.recorder import MigrationRecorder;"
    "from django.db import connection;"
    "MigrationRecorder(connection).record_applied('sheets', '9999_later');"
    "connection.cursor().execute('CREATE TABLE later (id bigint REFERENCES campaigns_user)')"
)


def is_behind(server):
    return server.run("manage", "migrate", "--check").returncode == 1


def test_an_older_database_is_backed_up_before_it_is_migrated(make_server, new_database):
    with make_server(**new_database(migrated=True)) as server:
        table = Table(server.url)
        table.say("from last year")
    server.run("manage", "migrate", "sessions", "zero").check_returncode()
    with server:
        assert table.said() == ["from last year"]
    assert not is_behind(server)
    (backup,) = server.data_dir.glob("backups/before-upgrade-*")
    assert str(backup) in server.log
    server.run("restore", backup).check_returncode()
    assert is_behind(server)


def test_nothing_is_migrated_if_the_backup_fails(make_server, postgres):
    server = make_server(DATABASE_URL=postgres.new_database(), PATH="")
    server.run("manage", "migrate", "campaigns").check_returncode()
    refused = server.run("serve", "--port", 0)
    assert "pg_dump is missing" in refused.stderr
    assert "zwielicht manage migrate" in refused.stderr
    assert is_behind(server)


def test_a_newer_database_is_refused_until_an_older_backup_is_restored(make_server, new_database):
    server = make_server(**new_database(migrated=True))
    server.run("manage", "migrate").check_returncode()
    server.run("backup", "older").check_returncode()
    server.run("manage", "shell", "--command", FROM_THE_FUTURE).check_returncode()
    server.run("backup", "newer").check_returncode()
    assert "comes from a newer version" in server.run("serve", "--port", 0).stderr
    assert "comes from a newer version" in server.run("restore", "newer").stderr
    server.run("restore", "older").check_returncode()
    assert Table(server.start().url).said() == []


def test_the_documented_move_to_postgres_keeps_everything(make_server, postgres):
    portrait = BytesIO()
    Image.new("RGB", (64, 64), "teal").save(portrait, "PNG")
    with make_server() as server:
        table = Table(server.url, sample=True)
        table.say('Grüße 🎲\u2028"quoted"\\n')
        character = table.get(f"campaigns/{table.id}/characters/")["results"][0]["id"]
        table.post(f"characters/{character}/portrait/", files={"file": portrait.getvalue()})
        table.post(f"characters/{character}/stress/", json={"track": "blood", "amount": 3})

        def everything():
            picture = table.call("GET", f"characters/{character}/portrait/").raise_for_status()
            sheets = [table.get(f"campaigns/{table.id}/{kind}/") for kind in ("characters", "npcs")]
            # dumpdata keeps times to the millisecond.
            events = [event | {"at": event["at"][:19]} for event in table.events()]
            return picture.content, sheets, events

        before = everything()

    url = postgres.new_database()
    steps = manual.block("sh", "dumpdata")
    steps = steps.replace("postgres://zwielicht:password@localhost/zwielicht", url)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = server.environment | {"PATH": path}
    subprocess.run(["sh", "-ec", steps], cwd=server.folder, env=environment, check=True)

    (server.data_dir / "zwielicht.sqlite3").unlink()
    server.environment["DATABASE_URL"] = url
    with server:
        assert everything() == before
        assert table.say("on PostgreSQL") == before[2][-1]["seq"] + 1
        invite = f"{server.url}/api/v1/invites/{table.invite_code}/"
        assert call("POST", invite, json={"name": "Newcomer"}).status_code == 201
