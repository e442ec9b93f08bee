"""A first visit to a sheet: the bytes and round trips of the page, its files and its socket.

It uses gzip, because browsers ask for Brotli only over HTTPS. Connecting is one round trip and each
request another, on six connections over HTTP/1.1. TLS and TCP's slow start are left out.
"""

import re
from collections import deque
from dataclasses import dataclass
from urllib.parse import urljoin

from benchmarks import servers
from benchmarks.browser import Browser
from benchmarks.figures import Figure
from benchmarks.long_log import record_story
from benchmarks.table import Table, sign_up

_REFERENCES = {
    "text/html": re.compile(r'(?:href|src)="(/static/[^"]+)"'),
    "text/css": re.compile(r'url\("(?!data:)([^"]+)"\)'),
    "text/javascript": re.compile(r'(?:from|import)\s*"(\.[^"]+)"'),
}
# What a browser opens to one host over HTTP/1.1.
CONNECTIONS = 6
# One to connect, and one for the request.
FIRST_ANSWER = 2


@dataclass(frozen=True)
class File:
    """`named_by` is the first file that leads to it."""

    size: int
    named_by: str


async def _fetch_all(browser: Browser, page: str) -> dict[str, File]:
    """In the order in which a browser learns of them."""
    files: dict[str, File] = {}
    waiting = deque([(page, "")])
    while waiting:
        path, named_by = waiting.popleft()
        if path not in files:
            answer = (await browser.get(path)).expect()
            files[path] = File(answer.size_on_the_wire, named_by)
            if pattern := _REFERENCES.get(answer.headers["content-type"].partition(";")[0]):
                waiting += [(urljoin(path, each), path) for each in pattern.findall(answer.text)]
    return files


def _round_trips(files: dict[str, File], *, multiplexed: bool) -> tuple[int, int]:
    """To first paint, which waits for the styles, and until the scripts have opened the socket."""
    page, *others = files
    arrived = {page: FIRST_ANSWER}
    free_at = [FIRST_ANSWER] + [FIRST_ANSWER + 1] * (CONNECTIONS - 1)
    for path in (path for path in others if path.endswith((".css", ".js"))):
        known_at = arrived[files[path].named_by]
        arrived[path] = (known_at if multiplexed else max(known_at, min(free_at))) + 1
        free_at[free_at.index(min(free_at))] = arrived[path]
    painted = max(at for path, at in arrived.items() if path.endswith(".css"))
    return painted, max(arrived.values()) + FIRST_ANSWER


def _at_most(measure: str, count: int, most: int) -> Figure:
    return Figure(f"Round trips {measure}", str(count), f"at most {most}", count <= most)


async def measure() -> list[Figure]:
    with servers.on_sqlite() as server:
        gm = await sign_up(server.port)
        async with await Table.imported(gm, (await record_story(gm)).file(100)) as table:
            player = table.players[0]
            files = await _fetch_all(player.browser, f"/characters/{player.character}/")
            pushed = len(table.pages[1].update.encode())
    sizes = {"socket": pushed}
    for name, ending in ("page", "/"), ("styles", ".css"), ("scripts", ".js"), ("fonts", ".woff2"):
        found = [file.size for path, file in files.items() if path.endswith(ending)]
        sizes[f"{len(found)} {name}" if len(found) > 1 else name] = sum(found)
    total = pushed + sum(file.size for file in files.values())
    painted, live = _round_trips(files, multiplexed=False)
    return [
        Figure("First visit to a sheet", f"{total / 1000:.0f} kB"),
        Figure("Of that", ", ".join(f"{n} {size / 1000:.0f} kB" for n, size in sizes.items())),
        _at_most("to first paint", painted, 4),
        Figure("Round trips until live, over HTTP/1.1", str(live)),
        _at_most("until live, over HTTP/2", _round_trips(files, multiplexed=True)[1], 7),
    ]
