"""Many tables on one process, against one table alone.

Every fourth table has effects, clocks and pages. The one alone rolls at the same overall pace on
a server of its own, before and after.
"""

import asyncio
import random
import time
from contextlib import AsyncExitStack

from benchmarks import servers
from benchmarks.figures import Figure, ratio, spread, under
from benchmarks.latency import WARM_UP, paced_rolls
from benchmarks.table import Roll, Table, sign_up

TABLES = 200
SECONDS_BETWEEN_ROLLS = 20
ROUNDS = 2
ROLLS_ALONE = 50
SECONDS_TO_WAIVE = 5


async def _play(table: Table, start: float) -> list[Roll]:
    rolls = []
    for turn in range(ROUNDS):
        await asyncio.sleep(start + turn * SECONDS_BETWEEN_ROLLS - time.monotonic())
        rolls.append(await table.roll())
        await asyncio.sleep(SECONDS_TO_WAIVE)
        await table.waive_cost(rolls[-1])
    return rolls


async def _alone(table: Table) -> list[Roll]:
    """At the pace of the whole crowd, because a processor that has idled is slower."""
    return await paced_rolls(table, ROLLS_ALONE, SECONDS_BETWEEN_ROLLS / TABLES)


async def measure() -> list[Figure]:
    with servers.on_sqlite() as quiet, servers.on_sqlite() as busy:
        gm = await sign_up(busy.port)
        tables = [await Table.found(gm.new_tab()) for _ in range(TABLES)]
        for table in tables[::4]:
            await table.furnish()
        gm.close()
        lone = await Table.found(await sign_up(quiet.port))
        async with await lone.furnish():
            await paced_rolls(lone, WARM_UP)
            alone = await _alone(lone)
            async with AsyncExitStack() as stack:
                for table in tables:
                    await stack.enter_async_context(table)
                await paced_rolls(tables[0], WARM_UP)
                starts = [
                    time.monotonic() + random.uniform(0, SECONDS_BETWEEN_ROLLS) for _ in tables
                ]
                played = await asyncio.gather(*map(_play, tables, starts))
                megabytes = servers.peak_megabytes(busy)
            alone += await _alone(lone)
    crowded = [roll.seconds for rolls in played for roll in rolls]
    arrivals = [
        page.news.count(roll.event["seq"])
        for table, rolls in zip(tables, played, strict=True)
        for roll in rolls
        for page in table.pages
    ]
    astray = sum(count != 1 for count in arrivals)
    sockets = sum(len(table.pages) for table in tables)
    return [
        ratio(f"Roll at {TABLES} tables / at one", crowded, [r.seconds for r in alone], most=1.5),
        spread(f"The {len(crowded)} rolls at {TABLES} tables", crowded),
        Figure("Entries lost or doubled", f"{astray} of {len(arrivals):,}", "none", not astray),
        under(f"Peak memory with {sockets:,} sockets", megabytes, 250, "MB"),
    ]
