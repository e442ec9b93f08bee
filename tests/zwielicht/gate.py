"""A server whose imports and exports take as long as a test wants."""

import sys
from contextlib import contextmanager

_GATED = """
import pathlib, time
from zwielicht.cli import main
from zwielicht.http.threads import InThreads

answer = InThreads._answer

def gated(self, environ):
    while environ["PATH_INFO"].endswith(("/import/", "/export/")) and pathlib.Path("gate").exists():
        time.sleep(0.02)
    return answer(self, environ)

InThreads._answer = gated
main()
"""


def gated(server):
    server.command = [sys.executable, "-c", _GATED]
    return server


@contextmanager
def held_up(server):
    (gate := server.folder / "gate").touch()
    try:
        yield
    finally:
        gate.unlink()
