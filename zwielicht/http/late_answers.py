"""A request with `Prefer: respond-async` that takes long gets 202, and its answer later.

Proxies give up on a slow answer, Cloudflare after about 100 seconds. The answer waits as a file in
the data folder, where every worker finds it. A lock beside it says that the work is going on.
"""

import asyncio
import re
import secrets
import shutil
import time
from collections.abc import Awaitable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.http.cookie import parse_cookie
from django.utils import translation
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from campaigns import limits
from campaigns.actions.repeats import signature
from zwielicht.http.body_buffer import language_of
from zwielicht.http.responses import send_json

ADDRESS = "/api/v1/answers/"
LONGEST_WAIT_SECONDS = 20
KEPT_SECONDS = 15 * 60
# Imports, exports and copies. No answer there holds a token.
_MAY_TAKE_LONG = "/api/v1/campaigns/"
# An answer this small, such as a refusal, is stored however full the disk is.
_SMALL_BYTES = 4096

Headers = dict[bytes, bytes]
Message = dict[str, Any]


class LateAnswers:
    def __init__(self, app: Any) -> None:
        self._app = app

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        preferred = headers.get(b"prefer", b"").lower()
        if scope["method"] == "GET" and scope["path"].startswith(ADDRESS):
            await _hand_over(scope["path"], headers, send)
        elif b"respond-async" in preferred and scope["path"].startswith(_MAY_TAKE_LONG):
            await self._answer(scope, receive, send, _patience(preferred))
        else:
            await self._app(scope, receive, send)

    async def _answer(self, scope: Any, receive: Any, send: Any, seconds: int) -> None:
        messages: list[Message] = []

        async def collect(message: Message) -> None:
            messages.append(message)

        work = asyncio.ensure_future(self._app(scope, receive, collect))
        await asyncio.wait([work], timeout=seconds)
        if work.done() or not await _postpone(work, messages, dict(scope["headers"]), send):
            await work
            for message in messages:
                await send(message)


def _patience(preferred: bytes) -> int:
    """At least a second, in which a stranger is refused without leaving a file."""
    asked = re.search(rb"\bwait=(\d{1,9})", preferred)
    return min(max(1, int(asked[1])), LONGEST_WAIT_SECONDS) if asked else LONGEST_WAIT_SECONDS


def _folder() -> Path:
    return Path(settings.DATA_DIR, "answers")


def _file_of(address: str, headers: Headers) -> Path:
    """Only the token or the log-in that has asked leads to the same file."""
    cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    asker = headers.get(b"authorization"), cookies.get(settings.SESSION_COOKIE_NAME)
    return _folder() / signature(address, asker)


async def _postpone(
    work: Awaitable[None], messages: list[Message], headers: Headers, send: Any
) -> bool:
    """False if the data folder cannot take the answer, which then has to come the usual way."""
    address = f"{ADDRESS}{secrets.token_urlsafe(16)}/"
    file = _file_of(address, headers)
    lock = FileLock(file.with_suffix(".lock"))
    try:
        _folder().mkdir(mode=0o700, exist_ok=True)
        lock.acquire()
    except OSError:
        return False
    try:
        await _send_not_yet(send, address, headers)
        await work
        try:
            await asyncio.to_thread(_store, file, messages)
        except OSError:
            with translation.override(language_of(headers)):
                detail = _("The server’s disk has no room for the answer. Tell the host.")
            start = {"status": 503, "headers": [(b"content-type", b"application/json")]}
            _store(file, [start, {"body": msgspec.json.encode({"detail": detail})}])
    finally:
        lock.release()
        asyncio.get_running_loop().call_later(KEPT_SECONDS + 1, remove_old)
    return True


def _store(file: Path, messages: list[Message]) -> None:
    """One line with its status and headers, and then its body."""
    start, *parts = messages
    size = sum(len(part["body"]) for part in parts)
    if size > _SMALL_BYTES and shutil.disk_usage(file.parent).free < size + limits.DISK_RESERVE:
        raise OSError
    with (draft := file.with_suffix(".new")).open("wb") as written:
        written.write(msgspec.json.encode([start["status"], start["headers"]]) + b"\n")
        written.writelines(part["body"] for part in parts)
    draft.replace(file)


def _is_under_way(file: Path) -> bool:
    if not (lock := file.with_suffix(".lock")).exists():
        return False
    with suppress(Timeout), FileLock(lock, blocking=False):
        return False
    return True


def remove_old() -> None:
    for file in _folder().glob("*"):
        with suppress(OSError):  # Another worker was quicker.
            if file.stat().st_mtime < time.time() - KEPT_SECONDS and not _is_under_way(file):
                file.unlink()


async def _send_not_yet(send: Any, address: str, headers: Headers) -> None:
    with translation.override(language_of(headers)):
        detail = _("This is still under way.")
    more = [(b"location", address.encode()), (b"retry-after", b"1")]
    await send_json(send, 202, {"detail": detail}, more_headers=more)


async def _hand_over(address: str, headers: Headers, send: Any) -> None:
    file = _file_of(address, headers)
    if _is_under_way(file):
        await _send_not_yet(send, address, headers)
    elif file.exists():
        with file.open("rb") as stored:
            shape = tuple[int, list[tuple[bytes, bytes]]]
            status, its_headers = msgspec.json.decode(stored.readline(), type=shape)
            await send({"type": "http.response.start", "status": status, "headers": its_headers})
            while chunk := await asyncio.to_thread(stored.read, limits.MEGABYTE):
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            await send({"type": "http.response.body"})
    else:
        with translation.override(language_of(headers)):
            detail = _("The server no longer has the answer. Try again: nothing is done twice.")
        await send_json(send, 404, {"detail": detail}, more_headers=[(b"retry-after", b"1")])
