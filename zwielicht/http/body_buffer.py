"""Receives a whole request on the event loop, so that a slow upload holds none of the threads."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.http import HttpRequest
from django.http.cookie import parse_cookie
from django.utils import translation
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.api.body_limits import USUAL_LIMIT, BodyLimit, limit_for
from zwielicht.http.responses import send_json

STALL_SECONDS = 30
LINGER_SECONDS = 10
UPLOADS_AT_ONCE = 5 * limits.CAMPAIGN_FILE

logger = logging.getLogger(__name__)


class _Refused(Exception):
    """The wording waits until the user's language is known, which most requests never need."""

    def __init__(self, status: HTTPStatus, wording: Callable[[], str]) -> None:
        self.status, self.wording = status, wording


def _stalled() -> str:
    return _("The upload stalled. Check the connection and try again.")


def _no_room() -> str:
    return _("The server has no room for an upload just now. Try again later.")


class BodyBuffer:
    def __init__(self, app: Any) -> None:
        self._app = app
        self._arriving: set[IO[bytes]] = set()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        if b"content-length" not in headers and b"transfer-encoding" not in headers:
            await self._app(scope, receive, send)
            return
        announced = int(headers.get(b"content-length", 0))
        # Most requests are small, and need not have their route looked up twice.
        is_small = b"transfer-encoding" not in headers and USUAL_LIMIT.admits(announced)
        limit = USUAL_LIMIT if is_small else limit_for(scope["path"])
        try:
            with SpooledTemporaryFile(max_size=limits.REQUEST_BODY) as body:
                if await self._fill(body, receive, limit, announced):
                    size = body.tell()
                    await self._app(_with_length(scope, size), _replay(body, size), send)
        except _Refused as refused:
            await _refuse(refused, language_of(headers), receive, send)

    async def _fill(self, body: IO[bytes], receive: Any, limit: BodyLimit, announced: int) -> bool:
        """Whether all of it arrived before the client left."""
        if not limit.admits(announced):
            raise _Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, limit.refusal)
        self._arriving.add(body)
        try:
            while True:
                async with asyncio.timeout(STALL_SECONDS):
                    message = await receive()
                if message["type"] == "http.disconnect":
                    return False
                self._append(body, message.get("body", b""), limit)
                if not message.get("more_body"):
                    return True
        except TimeoutError:
            raise _Refused(HTTPStatus.REQUEST_TIMEOUT, _stalled) from None
        except OSError as error:
            logger.error("An upload could not be stored: %s", error)
            raise _Refused(HTTPStatus.SERVICE_UNAVAILABLE, _no_room) from None
        finally:
            self._arriving.remove(body)

    def _append(self, body: IO[bytes], chunk: bytes, limit: BodyLimit) -> None:
        size = body.tell() + len(chunk)
        if not limit.admits(size):
            raise _Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, limit.refusal)
        # Nobody has been asked to log in yet, and strangers must not be able to fill the disk.
        if size > limits.REQUEST_BODY and sum(b.tell() for b in self._arriving) > UPLOADS_AT_ONCE:
            raise _Refused(HTTPStatus.SERVICE_UNAVAILABLE, _no_room)
        body.write(chunk)


def language_of(headers: dict[bytes, bytes]) -> str:
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", b"").decode("latin-1")
    return translation.get_language_from_request(request)


def _with_length(scope: Any, size: int) -> Any:
    """Django reads no body without a length, which a chunked request lacks."""
    framing = (b"content-length", b"transfer-encoding")
    headers = [(name, value) for name, value in scope["headers"] if name not in framing]
    return {**scope, "headers": [*headers, (b"content-length", b"%d" % size)]}


def _replay(body: IO[bytes], size: int) -> Any:
    body.seek(0)

    async def receive() -> dict[str, Any]:
        chunk = body.read(limits.REQUEST_BODY)
        return {"type": "http.request", "body": chunk, "more_body": body.tell() < size}

    return receive


async def _refuse(refused: _Refused, language: str, receive: Any, send: Any) -> None:
    with translation.override(language):
        detail = refused.wording()
    await send_json(send, refused.status.value, {"detail": detail}, hold_then_close=True)
    if refused.status != HTTPStatus.REQUEST_TIMEOUT:
        # Closing on a client that is still sending resets the connection, and loses the answer.
        with suppress(TimeoutError):
            async with asyncio.timeout(LINGER_SECONDS):
                while (await receive()).get("more_body"):
                    pass
    await send({"type": "http.response.body"})
