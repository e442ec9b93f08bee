"""A full board against the dashboard of the same campaign, taking turns.

Served, the board is its page and its JSON. In the browser the time runs from the navigation until
the frame after the last card, or until the dashboard is live.
"""

import asyncio
import json
import time
from random import Random

from playwright.async_api import Page

from benchmarks import servers
from benchmarks.chromium import page_for, started_chromium
from benchmarks.figures import Figure, ratio, under
from benchmarks.history import load_dashboard
from benchmarks.latency import PAUSE_SECONDS, paced_rolls
from benchmarks.main_thread import FIRST_ENTRIES
from benchmarks.page import last_arrival
from benchmarks.table import Table, sign_up

PINS, THREADS = 300, 500
WARM_UP, SAMPLES = 3, 20

# The page's own clock, at the first frame after it has this many of those elements.
_DRAWN_AT = """([selector, count]) => new Promise((drawn) => {
  const look = () => document.querySelectorAll(selector).length < count
    ? setTimeout(look, 4)
    : requestAnimationFrame(() => setTimeout(() => drawn(performance.now())));
  look();
})"""


async def _with_a_full_board(table: Table) -> Table:
    export = (await table.gm.get(f"/api/v1/campaigns/{table.id}/export/")).json
    board, random = len(export["pages"]) + 1, Random(1)
    pinned = range(board + 1, board + 1 + PINS)
    export["pages"] += [{"id": board, "title": "The web", "kind": "board", "everybody": True}]
    export["pages"] += [
        {"id": page, "title": f"Suspect {page}", "kind": "person", "everybody": True}
        for page in pinned
    ]
    export["pins"] = [
        {"id": number, "board": board, "page": page, "x": random.random(), "y": random.random()}
        for number, page in enumerate(pinned, 1)
    ]
    pairs = (random.sample(pinned, 2) for _ in range(THREADS))
    export["relations"] = [
        {"id": number, "from_page": start, "to_page": end, "label": "blackmails", "hidden": False}
        for number, (start, end) in enumerate(pairs, 1)
    ]
    await table.close()
    return await Table.imported(table.gm, json.dumps(export).encode())


async def _load_board(table: Table, board: int) -> float:
    """Its page in the journal, and then what its script fetches."""
    await asyncio.sleep(PAUSE_SECONDS)
    sent = time.perf_counter()
    for path in ("", "board/data/"):
        (await table.gm.get(f"/pages/{board}/{path}")).expect()
    return time.perf_counter() - sent


async def _open(page: Page, address: str, selector: str, count: int) -> float:
    await page.goto("about:blank")
    await page.goto(address, wait_until="commit")
    return float(await page.evaluate(_DRAWN_AT, [selector, count])) / 1000


async def _in_a_browser(table: Table, board: int) -> list[tuple[float, float]]:
    async with started_chromium() as chromium:
        page = await page_for(chromium, table.gm, "laptop")
        return [
            (
                await _open(page, f"/pages/{board}/", ".board-card", PINS),
                await _open(page, f"/campaigns/{table.id}/", "body[data-live]", 1),
            )
            for _ in range(WARM_UP + SAMPLES)
        ]


async def measure() -> list[Figure]:
    with servers.on_sqlite() as server:
        usual = await (await Table.found(await sign_up(server.port))).furnish()
        async with await _with_a_full_board(usual) as table:
            await paced_rolls(table, FIRST_ENTRIES, pause=0)
            pages = (await table.gm.get(f"/api/v1/campaigns/{table.id}/pages/")).json["results"]
            board = next(page["id"] for page in pages if page["kind"] == "board")
            pin = (await table.gm.get(f"/api/v1/pages/{board}/board/")).json["pins"][0]["id"]
            place = json.dumps({"x": 0.1234, "y": 0.5678}).encode()
            moved = await table.gm.send_json(f"/api/v1/pins/{pin}/", place, method="PATCH")
            await last_arrival(table.pages, moved.json["seq"])
            pushed = max(len(page.update.encode()) for page in table.pages)
            served = [
                (await _load_board(table, board), await load_dashboard(table))
                for _ in range(WARM_UP + SAMPLES)
            ]
            drawn = await _in_a_browser(table, board)
    name = f"A board with {PINS} pins and {THREADS} threads / the dashboard"
    return [
        ratio(f"{name}, served", *zip(*served[WARM_UP:], strict=True), most=2),
        ratio("The same, until Chromium has drawn it", *zip(*drawn[WARM_UP:], strict=True), most=2),
        under("The largest push for a moved pin", pushed, 2000, "bytes"),
    ]
