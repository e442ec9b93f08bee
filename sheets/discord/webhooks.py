"""Calls to Discord. Only the configured API is called, and no error names the token."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from django.conf import settings

from campaigns.web.visits import is_loopback

if TYPE_CHECKING:
    import httpx

CONNECT_SECONDS, ANSWER_SECONDS = 4, 8
LONGEST_WAIT_SECONDS = 3600
UNKNOWN_MESSAGE, THREAD_ARCHIVED, NEEDS_THREAD = 10008, 50083, 220001
_BLOCKED_BY_FIREWALL = 40333
# An unknown webhook, a bad token and an unknown channel.
_FINAL_CODES = (10015, 50027, 10003)
_SUPPRESS_EMBEDS = 4

_ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"/webhooks/(?P<id>\d{1,20})/(?P<token>[\w-]{1,200})/?(?:\?(?P<query>[\w=&]*))?",
    re.ASCII | re.IGNORECASE,
)


class Result(Enum):
    DONE = auto()
    TOO_FAST = auto()
    DOWN = auto()
    REJECTED = auto()
    MESSAGE_GONE = auto()
    WEBHOOK_GONE = auto()


@dataclass(frozen=True)
class Answer:
    """`wait` is how many seconds must pass before the next call; with `is_global`, of any hook."""

    result: Result
    message_id: str = ""
    code: int = 0
    wait: float = 0
    is_global: bool = False


@dataclass(frozen=True)
class Webhook:
    id: str
    token: str = field(repr=False)
    thread_id: str = ""

    @classmethod
    def at(cls, address: str) -> "Webhook | None":
        """None unless it is one of Discord's own webhook addresses."""
        found = _ADDRESS.fullmatch(address)
        if not found:
            return None
        thread = re.search(r"(?:^|&)thread_id=(\d{1,20})(?:&|$)", found["query"] or "")
        return cls(found["id"], found["token"], thread[1] if thread else "")

    def post(self, content: str, mentions: Sequence[str] = ()) -> Answer:
        body = _body(content, mentions) | {"flags": _SUPPRESS_EMBEDS}
        return self._call("POST", "", body, wait="true")

    def edit(self, message_id: str, content: str, mentions: Sequence[str] = ()) -> Answer:
        return self._call("PATCH", f"/messages/{message_id}", _body(content, mentions))

    def delete(self, message_id: str) -> Answer:
        return self._call("DELETE", f"/messages/{message_id}", None)

    def _call(self, method: str, path: str, body: object, **query: str) -> Answer:
        import httpx  # Slow to import, and most servers never call anybody.

        url = f"{settings.DISCORD_API}/webhooks/{self.id}/{self.token}{path}"
        if self.thread_id:
            query["thread_id"] = self.thread_id
        try:
            return _read(_client().request(method, url, params=query, json=body))
        except httpx.HTTPError:
            return Answer(Result.DOWN)


def _body(content: str, mentions: Sequence[str]) -> dict[str, Any]:
    allowed = {"parse": [], "users": list(mentions)} if mentions else {"parse": []}
    return {"content": content, "allowed_mentions": allowed}


@cache
def _client() -> "httpx.Client":
    import httpx

    agent = f"DiscordBot ({settings.PUBLIC_URL or 'http://localhost'}, {version('zwielicht')})"
    return httpx.Client(
        headers={"User-Agent": agent},
        timeout=httpx.Timeout(ANSWER_SECONDS, connect=CONNECT_SECONDS),
        follow_redirects=False,
        # The host's HTTPS_PROXY counts, but never for an address on this machine.
        trust_env=not is_loopback(settings.DISCORD_API),
    )


def _seconds(*values: Any) -> float:
    """The first of these that is a usable number."""
    for value in values:
        with suppress(TypeError, ValueError):
            if math.isfinite(seconds := float(value)) and seconds > 0:
                return min(seconds, LONGEST_WAIT_SECONDS)
    return 0


def _read(response: "httpx.Response") -> Answer:
    status, headers, body = response.status_code, response.headers, {}
    with suppress(ValueError):
        body = parsed if isinstance(parsed := response.json(), dict) else {}
    reset = headers.get("X-RateLimit-Reset-After")
    if status == 429:
        wait = _seconds(body.get("retry_after"), headers.get("Retry-After"), reset, 5)
        return Answer(Result.TOO_FAST, wait=wait, is_global=body.get("global") is True)
    code = body["code"] if isinstance(body.get("code"), int) else 0
    message_id = str(body.get("id", ""))
    return Answer(
        _result(status, code),
        message_id if re.fullmatch(r"[\w-]{1,32}", message_id) else "",
        code,
        wait=_seconds(reset) if headers.get("X-RateLimit-Remaining") == "0" else 0,
    )


def _result(status: int, code: int) -> Result:
    if 200 <= status < 300:
        return Result.DONE
    if code == UNKNOWN_MESSAGE:
        return Result.MESSAGE_GONE
    # Discord bans an address that keeps calling a webhook after a 404.
    if code in _FINAL_CODES or status in (401, 404):
        return Result.WEBHOOK_GONE
    # The firewall in front of Discord says nothing about the message, with its code or with none.
    if status in (400, 413) or (400 < status < 500 and code not in (0, _BLOCKED_BY_FIREWALL)):
        return Result.REJECTED
    return Result.DOWN
