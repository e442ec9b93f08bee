"""A long log against a short one, each in a database of its own, taking turns."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from benchmarks import servers
from benchmarks.browser import Browser
from benchmarks.figures import Figure, ratio
from benchmarks.latency import PAUSE_SECONDS, paced_rolls
from benchmarks.long_log import record_story
from benchmarks.table import Table, sign_up

LONG, SHORT = 100_000, 100
WARM_UP = 10
SAMPLES = 60


async def load(browser: Browser, path: str) -> float:
    await asyncio.sleep(PAUSE_SECONDS)
    sent = time.perf_counter()
    (await browser.get(path)).expect()
    return time.perf_counter() - sent


async def load_sheet(table: Table) -> float:
    return await load(table.players[0].browser, f"/characters/{table.players[0].character}/")


async def load_dashboard(table: Table) -> float:
    return await load(table.gm, f"/campaigns/{table.id}/")


async def _roll(table: Table) -> float:
    return (await paced_rolls(table, 1))[0].seconds


async def _compare(
    name: str, sample: Callable[[Table], Awaitable[float]], long: Table, short: Table
) -> Figure:
    pairs = [(await sample(long), await sample(short)) for _ in range(WARM_UP + SAMPLES)]
    with_long, with_short = zip(*pairs[WARM_UP:], strict=True)
    return ratio(f"{name} with {LONG:,} events / with {SHORT}", with_long, with_short, most=1.2)


async def measure() -> list[Figure]:
    with servers.on_sqlite() as old, servers.on_sqlite() as young:
        old_gm, young_gm = await sign_up(old.port), await sign_up(young.port)
        story = await record_story(young_gm)
        async with (
            await Table.imported(old_gm, story.file(LONG)) as long,
            await Table.imported(young_gm, story.file(SHORT)) as short,
        ):
            for table in (long, short):
                await table.furnish()
            # Rolls come last, because they lengthen the short log.
            parts = {"Sheet": load_sheet, "Dashboard": load_dashboard, "Roll": _roll}
            return [await _compare(name, sample, long, short) for name, sample in parts.items()]
