"""Real servers for tests, each on a free loopback port. conftest.py offers them as fixtures."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import weakref
from contextlib import suppress
from functools import cached_property
from itertools import count
from pathlib import Path

import httpx
import psycopg
import pytest

from tests import prepared_data

PATIENCE_SECONDS = 90


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def reserve_port(owner):
    """A port that the system gives to no parallel test while `owner` lives, also between starts."""
    if sys.platform != "linux":  # Elsewhere a server could not listen on a port that is held.
        return free_port()
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    weakref.finalize(owner, holder.close)
    return holder.getsockname()[1]


def program(name, *folders):
    """The path of an installed program. Without it the test skips."""
    found = shutil.which(name) or shutil.which(name, path=os.pathsep.join(map(str, folders)))
    return found or pytest.skip(f"{name} is not installed")


class Process:
    """Can be stopped and started again on the same port. As a context, it runs inside it."""

    stop_signal = signal.SIGTERM

    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = reserve_port(self)
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    @property
    def log(self):
        """All that it has printed, over every start."""
        return (self.folder / "log").read_text()

    def launch(self):
        raise NotImplementedError

    def answers(self):
        raise NotImplementedError

    def start(self):
        self.launch()
        return self.wait_until_ready()

    def wait_until_ready(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"{type(self).__name__} did not start:\n{self.log}")
            time.sleep(0.05)
        return self

    def stop(self):
        """Ask it to end, and wait."""
        if self.process:
            self.process.send_signal(self.stop_signal)
            try:
                self.process.wait(PATIENCE_SECONDS)
            finally:
                self.kill()

    def kill(self):
        """End it and its workers at once, as a crash would."""
        if self.process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def _spawn(self, *command, **options):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                [str(word) for word in command],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **options,
            )


class Server(Process):
    """`zwielicht serve` on a data folder of its own, without rate limits.

    It uses SQLite and no Redis unless `environment` says otherwise:

        with Server(tmp_path, "--workers", "2", REDIS_URL=redis.url) as server:
            httpx.get(f"{server.url}/healthz")

    Its first start finds the folder prepared, which is much quicker, unless `first_start` is set.
    """

    def __init__(self, folder, *arguments, first_start=False, **environment):
        super().__init__(folder)
        self._first_start = first_start
        self.command = [sys.executable, "-m", "zwielicht"]
        self.arguments = arguments
        self.data_dir = self.folder / "data"
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}"
        self.environment = {
            **prepared_data.environment_without_settings(),
            "ZWIELICHT_DATA_DIR": str(self.data_dir),
            "ZWIELICHT_RATE_LIMITS": "off",
            **environment,
        }

    def launch(self):
        if not self._first_start and not (self.data_dir / "static").exists():
            is_new = not self.data_dir.exists() and "DATABASE_URL" not in self.environment
            prepared_data.copy_to(self.data_dir, with_database=is_new)
        arguments = ["serve", "--port", self.port, *self.arguments]
        self._spawn(*self.command, *arguments, env=self.environment)

    def answers(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).is_success
        return False

    def restart(self):
        self.kill()
        return self.start()

    def run(self, *arguments, input=""):
        """Run another `zwielicht` command with this server's settings."""
        return subprocess.run(
            [*self.command, *map(str, arguments)],
            cwd=self.folder,
            env=self.environment,
            input=input,
            capture_output=True,
            text=True,
            start_new_session=True,
            timeout=PATIENCE_SECONDS,
        )


class Redis(Process):
    def __init__(self, folder):
        self._program = program("redis-server")
        super().__init__(folder)
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def launch(self):
        self._spawn(self._program, "--bind", "127.0.0.1", "--port", self.port, "--save", "")

    def answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 5) as peer:
            peer.sendall(b"PING\r\n")
            return peer.recv(16).startswith(b"+PONG")
        return False


class Postgres(Process):
    """A cluster in a temporary folder, which is removed when the context ends."""

    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave.

    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self._programs = Path(program("initdb", *debian)).resolve().parent
        super().__init__(tempfile.mkdtemp(prefix="zwielicht-postgres-"))
        self._numbers = count()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        options = ["--username=admin", "--encoding=UTF8", "--locale=C", "--no-sync"]
        access = ["--auth-local=trust", "--auth-host=scram-sha-256"]
        subprocess.run(
            [self._programs / "initdb", *options, *access, "data"],
            cwd=self.folder,
            user=self._user,
            stdout=subprocess.DEVNULL,
            check=True,
        )

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def launch(self):
        where = ["-h", "127.0.0.1", "-p", self.port, "-k", self.folder]
        self._spawn(self._programs / "postgres", "-D", "data", *where, user=self._user)

    def answers(self):
        with suppress(psycopg.OperationalError), self.as_admin():
            return True
        return False

    def new_database(self, *, migrated=False):
        """The URL of an empty database, whose owner has a password and is no superuser."""
        name = f"zwielicht{next(self._numbers)}"
        template = self._migrated_template if migrated else "template1"
        with self.as_admin() as admin:
            admin.execute(f"CREATE ROLE {name} LOGIN CREATEDB PASSWORD 'pass word'")
            admin.execute(f"CREATE DATABASE {name} OWNER {name} TEMPLATE {template}")
            if migrated:  # The template's role still owns the tables.
                admin.execute(f"GRANT {template} TO {name}")
        return f"postgres://{name}:pass%20word@127.0.0.1:{self.port}/{name}"

    @cached_property
    def _migrated_template(self):
        url = self.new_database()
        prepared_data.migrate(url)
        return url.rpartition("/")[2]

    def as_admin(self):
        return psycopg.connect(
            host=str(self.folder), port=self.port, user="admin", dbname="postgres", autocommit=True
        )
