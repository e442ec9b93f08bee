import asyncio
import json
import select
import socket
import urllib.request
from contextlib import ExitStack

import pytest
from django.urls import resolve
from django.utils.translation import get_language

from campaigns import limits
from campaigns.api.body_limits import FORM_ALLOWANCE, BodyLimit
from tests.zwielicht.table import PASSWORD, call
from zwielicht.http import body_buffer

MB = limits.MEGABYTE
ROUTES = [
    ("/api/v1/campaigns/import/", 100, FORM_ALLOWANCE),
    ("/api/v1/campaigns/7/characters/import/", 5, FORM_ALLOWANCE),
    ("/campaigns/7/import-preview/", 5, FORM_ALLOWANCE),
    ("/api/v1/characters/7/portrait/", 10, FORM_ALLOWANCE),
    ("/api/v1/accounts/", 1, 0),
]


async def count_bytes(scope, receive, send):
    size, more = 0, True
    while more:
        message = await receive()
        size, more = size + len(message["body"]), message["more_body"]
    assert dict(scope["headers"])[b"content-length"] == b"%d" % size
    await send({"status": 200})
    await send({"body": b"%d" % size})


async def upload(path, sizes, *, headers=None, then="http.request", buffer=None):
    """Sends chunks of these sizes, and then the end, a disconnect, or (None) nothing at all."""
    incoming, sent = asyncio.Queue(), []
    for size in sizes:
        incoming.put_nowait({"type": "http.request", "body": bytes(size), "more_body": True})
    if then:
        incoming.put_nowait({"type": then})

    async def send(message):
        sent.append(message)

    scope = {"path": path, "headers": (headers or {b"transfer-encoding": b"chunked"}).items()}
    await (buffer or body_buffer.BodyBuffer(count_bytes))(scope, incoming.get, send)
    return (sent[0]["status"], json.loads(sent[1]["body"])) if sent else None


@pytest.mark.asyncio
@pytest.mark.parametrize(("path", "megabytes", "allowance"), ROUTES)
async def test_a_route_takes_its_limit_and_refuses_one_byte_more(path, megabytes, allowance):
    assert resolve(path)
    chunks = [MB] * megabytes + [allowance]
    assert await upload(path, chunks) == (200, sum(chunks))
    status, answer = await upload(path, [*chunks, 1])
    assert status == 413
    assert f"the limit is {megabytes} MB" in answer["detail"]


@pytest.mark.asyncio
async def test_a_large_campaign_is_refused_by_its_length_and_sent_to_the_command_line():
    headers = {b"content-length": b"%d" % (200 * MB)}
    status, answer = await upload("/api/v1/campaigns/import/", [], headers=headers)
    assert status == 413
    assert "zwielicht manage import_campaign" in answer["detail"]


@pytest.mark.asyncio
@pytest.mark.parametrize(
    "asks", [{b"accept-language": b"de-AT,en;q=0.5"}, {b"cookie": b"django_language=de"}]
)
async def test_a_refusal_is_in_the_users_language(monkeypatch, asks):
    monkeypatch.setattr(BodyLimit, "refusal", lambda limit: get_language())
    headers = {b"content-length": b"%d" % (2 * MB), **asks}
    assert await upload("/", [], headers=headers) == (413, {"detail": "de"})


@pytest.mark.asyncio
async def test_a_stalled_upload_is_given_up(monkeypatch):
    monkeypatch.setattr(body_buffer, "STALL_SECONDS", 0.01)
    status, answer = await upload("/", [10], then=None)
    assert status == 408
    assert "stalled" in answer["detail"]


@pytest.mark.asyncio
async def test_half_a_request_never_reaches_the_site():
    assert await upload("/", [10], then="http.disconnect") is None


@pytest.mark.asyncio
async def test_too_many_large_uploads_wait_their_turn_while_play_goes_on(monkeypatch):
    monkeypatch.setattr(body_buffer, "UPLOADS_AT_ONCE", 3 * MB)
    buffer, path = body_buffer.BodyBuffer(count_bytes), "/api/v1/campaigns/import/"
    slow = asyncio.create_task(upload(path, [MB] * 3, then=None, buffer=buffer))
    await asyncio.sleep(0)
    assert (await upload(path, [MB] * 2, buffer=buffer))[0] == 503
    assert await upload("/", [100], buffer=buffer) == (200, 100)
    slow.cancel()
    await asyncio.wait([slow])
    assert await upload(path, [MB] * 2, buffer=buffer) == (200, 2 * MB)


def test_a_chunked_body_reaches_the_api(server):
    body = json.dumps({"username": "chunky", "password": PASSWORD}).encode()
    answer = call(
        "POST",
        f"{server.url}/api/v1/accounts/",
        content=iter([body[:9], body[9:]]),
        headers={"Content-Type": "application/json"},
    )
    assert answer.request.headers["Transfer-Encoding"] == "chunked"
    assert answer.status_code == 201


def test_a_client_that_sends_everything_before_it_listens_still_gets_the_refusal(server):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError) as refused:
        direct.open(f"{server.url}/api/v1/accounts/", data=bytes(30 * MB))
    assert refused.value.status == 413
    assert "1 MB" in json.load(refused.value)["detail"]


def test_unfinished_uploads_hold_no_thread(server):
    start = (
        b"POST /api/v1/accounts/ HTTP/1.1\r\nHost: localhost\r\n"
        b"Content-Type: application/json\r\nContent-Length: 100\r\n\r\n{"
    )
    with ExitStack() as stalled:
        peers = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(30)]
        for peer in peers:
            stalled.enter_context(peer).sendall(start)
        assert call("GET", f"{server.url}/api/v1/account/").status_code == 401
        assert select.select(peers, [], [], 0)[0] == []
