"""Backups of PostgreSQL, in pg_dump's custom format."""

import os
import shutil
import subprocess
from pathlib import Path

from django.db import connection

from zwielicht.hosting import MARK_AS_RESTORED, Damaged, HostingError, drafts
from zwielicht.hosting.versions import Migration

NAME = "PostgreSQL"
SUFFIX = ".pgdump"
SIGNATURE = b"PGDMP"


def _run(program: str, *arguments: str | Path) -> str:
    if not shutil.which(program):
        raise HostingError(f"{program} is missing. On Debian it is in postgresql-client.")
    # In the environment, because every user of the machine can read a command's arguments.
    password = connection.settings_dict["PASSWORD"]
    environment = {**os.environ, "PGPASSWORD": password} if password else None
    done = subprocess.run(
        [program, "--no-password", *arguments],
        env=environment,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise HostingError(f"{program} failed: {done.stderr.strip()}")
    return done.stdout


def _database() -> str:
    # Not at the top: without libpq this import fails, and a host on SQLite may have none.
    from psycopg.conninfo import make_conninfo
    from psycopg.pq import Conninfo

    understood = {option.keyword.decode() for option in Conninfo.get_defaults()} - {"password"}
    given = connection.get_connection_params()
    return f"--dbname={make_conninfo(**{k: v for k, v in given.items() if k in understood})}"


def has_data() -> bool:
    return bool(connection.introspection.table_names())


def size() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def dump(file: Path) -> None:
    _run("pg_dump", _database(), "--format=custom", "--file", file)


def migrations_in(file: Path) -> set[Migration]:
    try:
        _run("pg_restore", "--file", os.devnull, file)
    except HostingError as error:
        raise Damaged(f"{file} is damaged, or cannot be read here. {error}") from error
    script = _run("pg_restore", "--data-only", "--table=django_migrations", "--file=-", file)
    rows = (line.split("\t") for line in script.splitlines() if "\t" in line)
    return {(app, name) for _id, app, name, _applied in rows}


def _suit_older_servers(script: Path) -> None:
    """pg_restore 17 begins with a setting that earlier servers refuse. Make it a comment."""
    with script.open("r+b") as opened:
        start = opened.read(4096)
        opened.seek(0)
        opened.write(start.replace(b"\nSET transaction_timeout", b"\n--  transaction_timeout"))


def _write_script(file: Path, script: Path) -> None:
    """Without the search's index: this server may lack pg_trgm. The next start makes it anew."""
    parts = _run("pg_restore", "--list", file).splitlines(keepends=True)
    kept = (part for part in parts if not {"pg_trgm", "search_trigrams"} & set(part.split()))
    with drafts.temporary_file(script.parent) as wanted:
        wanted.write_text("".join(kept), encoding="utf-8")
        plainly = ["--no-owner", "--no-privileges", "--no-comments"]
        _run("pg_restore", *plainly, "--use-list", wanted, "-f", script, file)


def replace(file: Path, *, keep_as: Path) -> None:
    """In one transaction. `pg_restore --clean` would leave the tables of a later version."""
    tables = [connection.ops.quote_name(name) for name in connection.introspection.table_names()]
    with drafts.temporary_file(keep_as.parent) as script:
        _write_script(file, script)
        _suit_older_servers(script)
        drop = []
        if tables:
            with drafts.replacing(keep_as) as old:
                dump(old)
            drop = ["--command", f"DROP TABLE {', '.join(tables)} CASCADE"]
        strictly = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"]
        mark = ["--command", f"RESET search_path; {MARK_AS_RESTORED}"]
        _run("psql", _database(), *strictly, *drop, "--file", script, *mark)
