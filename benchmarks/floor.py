"""The least that a roll could cost: take a POST, commit one row, and send to six sockets.

The POST says how many bytes each socket gets, so that they match the roll just before.
"""

import sqlite3
from typing import Any
from urllib.parse import parse_qs

database = sqlite3.connect("floor.sqlite3", isolation_level=None)
database.executescript(
    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE event (data BLOB)"
)
sockets: list[Any] = []


def _update(seq: int | None, size: int) -> dict[str, str]:
    return {"type": "websocket.send", "text": f'<div data-seq="{seq}">'.ljust(size)}


async def application(scope: Any, receive: Any, send: Any) -> None:
    message = await receive()
    if scope["type"] == "websocket":
        await send({"type": "websocket.accept"})
        await send(_update(0, 0))
        sockets.append(send)
        await receive()
        sockets.remove(send)
        return
    seq = database.execute("INSERT INTO event VALUES (?)", [message["body"]]).lastrowid
    for socket, size in zip(sockets, parse_qs(message["body"])[b"size"], strict=True):
        await socket(_update(seq, int(size)))
    body = str(seq).encode()
    headers = [(b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": body})
