"""The servers under measurement, each in a temporary folder."""

import re
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.servers import Postgres, Process, Redis, Server


class Floor(Process):
    def launch(self) -> None:
        uvicorn = [sys.executable, "-m", "uvicorn", "--app-dir", Path(__file__).parent]
        options = ["--lifespan=off", "--ws-per-message-deflate=false", "--log-level=warning"]
        self._spawn(*uvicorn, "floor:application", "--port", self.port, *options)

    def answers(self) -> bool:
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False


@contextmanager
def floor() -> Iterator[Floor]:
    with TemporaryDirectory() as folder, Floor(folder) as server:
        yield server


@contextmanager
def on_sqlite() -> Iterator[Server]:
    with TemporaryDirectory() as folder, Server(folder) as server:
        yield server


@contextmanager
def two_workers_on_postgres() -> Iterator[Server]:
    with TemporaryDirectory() as folder, Postgres() as postgres, Redis(f"{folder}/redis") as redis:
        urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        with Server(folder, "--workers", "2", **urls) as server:
            yield server


def peak_megabytes(server: Server) -> float:
    """The most resident memory that the process has had. Only Linux tells."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s+(\d+) kB", status)[0]) * 1024 / 1e6
