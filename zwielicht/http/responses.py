"""Answers that are given on the event loop, without Django."""

import json
from collections.abc import Iterable
from typing import Any


async def send_json(
    send: Any,
    status: int,
    content: dict[str, str],
    *,
    more_headers: Iterable[tuple[bytes, bytes]] = (),
    hold_then_close: bool = False,
) -> None:
    """With `hold_then_close`, the connection stays open until the caller ends the body."""
    body = json.dumps(content).encode()
    headers = [
        (b"content-type", b"application/json"),
        (b"content-length", b"%d" % len(body)),
        (b"cache-control", b"no-store"),
        (b"x-content-type-options", b"nosniff"),
        *more_headers,
    ]
    if hold_then_close:
        headers.append((b"connection", b"close"))
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body, "more_body": hold_then_close})
