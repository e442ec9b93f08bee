"""A stand-in for Discord's webhooks on loopback, with the documented limits and errors.

All tests of one process, and all servers that they start, talk to `stand_in()`.
"""

import json
import re
import secrets
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qsl, urlsplit

_ROUTE = re.compile(r"/api/v10/webhooks/(\d+)/([\w-]+)(?:/messages/(\d+))?")
_ids = count(10**18)


def error(status, code, **headers):
    return status, {"message": "Refused", "code": code}, headers


def too_fast(seconds):
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": False}
    return 429, body, {"Retry-After": int(seconds) + 1, "X-RateLimit-Scope": "user"}


@dataclass
class Request:
    method: str
    path: str
    query: dict
    body: dict
    status: int | None = None


@dataclass
class Channel:
    """A webhook and its channel. `answers` are given first, in place of the true ones."""

    id: str = field(default_factory=lambda: str(next(_ids)))
    token: str = field(default_factory=lambda: "MarkToken" + secrets.token_urlsafe(44))
    messages: dict = field(default_factory=dict)
    requests: list = field(default_factory=list)
    pinged: list = field(default_factory=list)
    answers: list = field(default_factory=list)
    deleted: bool = False
    is_forum: bool = False
    # A thread that refuses edits and deletions, until somebody writes in it.
    is_archived: bool = False
    # So many requests in so many seconds.
    limit: tuple | None = None
    hangs: bool = False
    _window: tuple = (0.0, 0)

    @property
    def url(self):
        return f"https://discord.com/api/webhooks/{self.id}/{self.token}"

    @property
    def texts(self):
        return list(self.messages.values())

    def answer(self, request, token, message_id):
        if self.answers:
            return self.answers.pop(0)
        if self.deleted:
            return error(404, 10015)
        if token != self.token:
            return error(401, 50027)
        if not self.limit:
            return self._carry_out(request, message_id)
        (most, seconds), (ends, used), now = self.limit, self._window, time.monotonic()
        self._window = ends, used = (ends, used + 1) if now < ends else (now + seconds, 1)
        if used > most:
            return too_fast(ends - now)
        status, body, _headers = self._carry_out(request, message_id)
        left = {"Limit": most, "Remaining": most - used, "Reset-After": f"{ends - now + 1e-3:.3f}"}
        return status, body, {f"X-RateLimit-{name}": value for name, value in left.items()}

    def _carry_out(self, request, message_id):
        if request.method == "GET":
            return 200, {"id": self.id, "name": "Table", "token": self.token}, {}
        if message_id and message_id not in self.messages:
            return error(404, 10008)
        if self.is_forum and "thread_id" not in request.query:
            return error(400, 220001)
        if self.is_archived and message_id:
            return error(400, 50083)
        self.is_archived = False
        if request.method == "DELETE":
            del self.messages[message_id]
            return 204, None, {}
        content = request.body.get("content", "")
        if not content.strip():
            return error(400, 50006)
        mentions = request.body.get("allowed_mentions", {"parse": ["users"]})
        if (
            len(content.encode("utf-16-le")) > 2 * 2_000
            or len(mentions.get("users", ())) > 100
            or re.search("clyde|discord", request.body.get("username", ""), re.IGNORECASE)
        ):
            return error(400, 50035)
        named = re.findall(r"<@!?(\d+)>", content)
        anybody = "users" in mentions.get("parse", ())
        if not message_id:
            self.pinged += [user for user in named if anybody or user in mentions.get("users", ())]
        message_id = message_id or str(next(_ids))
        self.messages[message_id] = content
        if request.method == "POST" and request.query.get("wait") != "true":
            return 204, None, {}
        return 200, {"id": message_id, "content": content}, {}


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_line):
        pass

    def respond(self):
        url = urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(
            self.command, url.path, dict(parse_qsl(url.query)), json.loads(sent or "{}")
        )
        self.server.requests.append(request)
        request.status, body, headers = self._answer(request, has_body=bool(sent))
        content = (
            body.encode() if isinstance(body, str) else json.dumps(body).encode() if body else b""
        )
        with suppress(OSError):
            self.send_response(request.status)
            for name, value in {**headers, "Content-Length": len(content)}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

    def _answer(self, request, *, has_body):
        if not re.match(r"DiscordBot \(\S+, \S+\)", self.headers.get("User-Agent", "")):
            return 403, "error code: 1010", {}
        if has_body and self.headers.get("Content-Type") != "application/json":
            return error(400, 50035)
        route = _ROUTE.fullmatch(request.path)
        channel = self.server.channels.get(route[1]) if route else None
        if channel is None:
            return error(404, 10015 if route else 0)
        channel.requests.append(request)
        answer = 504, "Gateway timeout", {}
        if not channel.hangs:
            with self.server.lock:
                answer = channel.answer(request, route[2], route[3])
        while channel.hangs:
            time.sleep(0.02)
        return answer

    do_GET = do_POST = do_PATCH = do_DELETE = respond


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.api = f"http://127.0.0.1:{self.server_port}/api/v10"
        self.channels, self.requests, self.lock = {}, [], threading.Lock()

    def new_channel(self, **options):
        channel = Channel(**options)
        self.channels[channel.id] = channel
        return channel


@cache
def stand_in():
    server = StandIn()
    threading.Thread(target=server.serve_forever, args=[60], daemon=True).start()
    return server
