"""The bytes of a first visit to a sheet: the page, every file that it leads to, and its socket."""

import re
from urllib.parse import urljoin

from benchmarks import servers
from benchmarks.browser import Browser
from benchmarks.figures import Figure, under
from benchmarks.long_log import record_story
from benchmarks.table import Table, sign_up

_REFERENCES = {
    "text/html": re.compile(r'(?:href|src)="(/static/[^"]+)"'),
    "text/css": re.compile(r'url\("(?!data:)([^"]+)"\)'),
    "text/javascript": re.compile(r'(?:from|import)\s*"(\.[^"]+)"'),
}


async def _fetch_all(browser: Browser, path: str, sizes: dict[str, int]) -> None:
    answer = (await browser.get(path)).expect()
    sizes[path] = answer.size_on_the_wire
    pattern = _REFERENCES.get(answer.headers["content-type"].partition(";")[0])
    for reference in pattern.findall(answer.text) if pattern else ():
        if urljoin(path, reference) not in sizes:
            await _fetch_all(browser, urljoin(path, reference), sizes)


async def measure() -> list[Figure]:
    sizes: dict[str, int] = {}
    with servers.on_sqlite() as server:
        gm = await sign_up(server.port)
        async with await Table.imported(gm, (await record_story(gm)).file(100)) as table:
            player = table.players[0]
            await _fetch_all(player.browser, f"/characters/{player.character}/", sizes)
            pushed = len(table.pages[1].update.encode())
    fonts = sum(size for path, size in sizes.items() if path.endswith(".woff2"))
    parts = {
        "fonts": fonts,
        f"{sum(not path.endswith('.woff2') for path in sizes)} files": sum(sizes.values()) - fonts,
        "socket": pushed,
    }
    return [
        under("First visit to a sheet", sum(parts.values()) / 1000, 200, "kB"),
        Figure(
            "Of that", ", ".join(f"{name} {size / 1000:.0f} kB" for name, size in parts.items())
        ),
    ]
