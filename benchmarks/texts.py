"""Long texts: the hardest that the limits allow, and what a pause in typing pushes to others.

Each is saved as an edit that has to be merged, and opened by another player. Times are the server's
CPU, and memory is what its peak resident size gains.
"""

import asyncio
import json
from collections.abc import Awaitable
from typing import Any

from benchmarks import servers
from benchmarks.browser import Answer
from benchmarks.figures import Figure, duration
from benchmarks.latency import PAUSE_SECONDS
from benchmarks.table import Table, sign_up
from campaigns.limits import NOTES
from tests.campaigns.texts.hard_texts import DRAWN, REFUSED
from tests.servers import Server

MOST_SECONDS, MOST_MEGABYTES, MOST_BYTES = 1, 50, 1_000
GOAL = f"{MOST_SECONDS} CPU-second, {MOST_MEGABYTES} MB"
PROSE = "The *ferryman* saw [[the captain]] at the weir, long after the last bell.\n\n" * 600


async def _cost(server: Server, request: Awaitable[Answer]) -> tuple[Answer, float, float]:
    """With the CPU-seconds that it took, and the megabytes that it added at its peak."""
    servers.forget_peak(server)
    seconds, megabytes = servers.cpu_seconds(server), servers.peak_megabytes(server)
    answer = await request
    if answer.status >= 500:
        answer.expect()
    return answer, servers.cpu_seconds(server) - seconds, servers.peak_megabytes(server) - megabytes


def _save(table: Table, page: int, **values: Any) -> Awaitable[Answer]:
    body = json.dumps(values).encode()
    return table.players[1].browser.send_json(f"/api/v1/pages/{page}/", body, method="PATCH")


async def _new_page(table: Table, title: str, text: str) -> int:
    made = await table.gm.act(
        f"campaigns/{table.id}/pages/", title=title, text=text, everybody=True
    )
    await table.gm.act(f"pages/{made['id']}/share/", writable=True)
    return int(made["id"])


async def _hard(server: Server, table: Table, page: int, name: str, text: str) -> Figure:
    """A player's edit, which has to be merged. Another player then opens the page."""
    await _save(table, page, text="A")
    saved, saving, room = await _cost(
        server, _save(table, page, text=text[: NOTES - 2], base={"text": ""})
    )
    if saved.status == 400:
        return Figure(
            name, f"refused in {duration(saving)}, {room:.0f} MB", "refused", name in REFUSED
        )
    _, drawing, more = await _cost(server, table.players[0].browser.get(f"/pages/{page}/part/"))
    room = max(room, more)
    result = f"saved in {duration(saving)}, drawn in {duration(drawing)}, {room:.0f} MB"
    is_met = saving + drawing < MOST_SECONDS and room < MOST_MEGABYTES
    return Figure(name, result, GOAL, is_met)


async def _tangled(server: Server, table: Table, page: int) -> Figure:
    await _save(table, page, text="z " * 12_000)
    edit = _save(table, page, text="a c " * 8_000, base={"text": "a b " * 8_000})
    answer, seconds, room = await _cost(server, edit)
    is_met = answer.status == 200 and seconds < MOST_SECONDS and room < MOST_MEGABYTES
    result = f"saved in {duration(seconds)}, {room:.0f} MB"
    return Figure("8,000 changes to a text that another has rewritten", result, GOAL, is_met)


async def _pushes(table: Table) -> Figure:
    page, sizes, text = await _new_page(table, "Case notes", PROSE), [], PROSE
    async with table:
        for _pause in range(10):
            saved = await _save(table, page, text=text + " More.", base={"text": text})
            text += " More."
            for each in table.pages:
                await each.has(saved.json["seq"])
            sizes += [len(each.update.encode()) for each in table.pages]
            await asyncio.sleep(PAUSE_SECONDS)
    measure = "A pause in typing a shared page: the largest push to a sheet or the dashboard"
    return Figure(measure, f"{max(sizes) / 1000:.2f} kB", "under 1 kB", max(sizes) < MOST_BYTES)


async def measure() -> list[Figure]:
    with servers.on_a_small_host() as server:
        table = await (await Table.found(await sign_up(server.port))).furnish()
        page = await _new_page(table, "a", "")
        await _hard(server, table, page, "To warm up", PROSE)
        texts = {"45,000 characters of prose": PROSE} | DRAWN | REFUSED
        figures = [await _hard(server, table, page, *each) for each in texts.items()]
        return [*figures, await _tangled(server, table, page), await _pushes(table)]
