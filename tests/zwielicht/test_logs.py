import logging
import sys
from contextlib import suppress

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.servers import until
from tests.zwielicht.table import call
from zwielicht.logs import DiscreetFormatter

CODE = "s3cret-C0de_s3cret"
PATHS = [
    f"/join/{CODE}/",
    f"/join/{CODE}",
    f"/table/{CODE}/portraits/3/",
    f"/device/{CODE}/",
    f"/api/v1/device-links/{CODE}/",
    f"/api/webhooks/12/{CODE}",
    f"/signup/{CODE}/",
    f"/api/v1/invites/{CODE}/",
    f"/login/?next=/join/{CODE}/",
    f"/login/?next=%2Fjoin%2F{CODE}%2F",
]


def test_the_log_shows_requests_and_sockets_but_no_secret_link(server):
    for path in PATHS:
        call("GET", server.url + path)
        call("POST", server.url + path)  # Also logs a CSRF failure.
    with suppress(InvalidStatus):
        connect(f"{server.ws_url}/ws/campaigns/1/?after=0&table={CODE}", proxy=None)
    server.stop()
    assert "GET /table/***/portraits/3/" in server.log
    assert "Forbidden (CSRF cookie not set.): /join/***/" in server.log
    assert "/ws/campaigns/1/?after=0&table=***" in server.log
    assert "s3cret" not in server.log


@pytest.mark.parametrize("path", PATHS)
def test_a_traceback_is_masked_too(path):
    try:
        raise ValueError(path)
    except ValueError:
        record = logging.makeLogRecord({"msg": "%s", "args": (path,), "exc_info": sys.exc_info()})
    logged = DiscreetFormatter().format(record)
    assert logged.count("***") == 2
    assert "s3cret" not in logged


def test_the_log_does_not_tell_from_which_address_the_game_was_paused(make_server):
    server = make_server("--log-requests").start()
    for path in ("1/pause/", "1/resume/", "1/lay-low/"):
        call("POST", f"{server.url}/api/v1/campaigns/{path}")
    until(lambda: "/lay-low/" in server.log)
    assert "/pause/" not in server.log
    assert "/resume/" not in server.log
