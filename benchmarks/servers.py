"""The servers under measurement, each in a temporary folder."""

import re
import resource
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
def on_postgres(workers: int) -> Iterator[tuple[Server, Postgres, Redis]]:
    with TemporaryDirectory() as folder, Postgres() as postgres, Redis(f"{folder}/redis") as redis:
        urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        with Server(folder, "--workers", str(workers), **urls) as server:
            yield server, postgres, redis


@contextmanager
def on_a_small_host() -> Iterator[Server]:
    """On SQLite, and the system gives it no more than 1 GB."""
    with on_sqlite() as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (10**9, 10**9))
        yield server


def peak_megabytes(server: Server) -> float:
    """The most resident memory that the process has had. Only Linux tells."""
    return megabytes(server.process.pid, "VmHWM")


def megabytes(pid: int, measure: str = "VmRSS") -> float:
    return megabytes_in(Path(f"/proc/{pid}/status").read_text(), measure)


def megabytes_in(status: str, measure: str) -> float:
    return int(re.findall(rf"{measure}:\s+(\d+) kB", status)[0]) * 1024 / 1e6


def forget_peak(server: Server) -> None:
    Path(f"/proc/{server.process.pid}/clear_refs").write_text("5")


def cpu_seconds(*processes: Process) -> float:
    """What their threads and those of all their descendants have used, as far as they live."""
    pids, nanoseconds = [each.process.pid for each in processes], 0
    for pid in pids:
        for thread in Path(f"/proc/{pid}/task").glob("*"):
            with suppress(OSError):
                nanoseconds += int((thread / "schedstat").read_text().split()[0])
                pids += map(int, (thread / "children").read_text().split())
    return nanoseconds / 1e9
