"""A server whose imports and exports take as long as a test wants."""

import sys
from contextlib import contextmanager

_GATED = """
import pathlib, time
from django.core.handlers.wsgi import WSGIHandler
from zwielicht.cli import main

answer = WSGIHandler.__call__

def gated(self, environ, start_response):
    while environ["PATH_INFO"].endswith(("/import/", "/export/")) and pathlib.Path("gate").exists():
        time.sleep(0.02)
    return answer(self, environ, start_response)

WSGIHandler.__call__ = gated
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
