"""One table's rolls, each followed by the same traffic on the floor.

A roll is mostly Python and the floor is not, so a faster disk makes the ratio worse. The GM
waives costs between the timed rolls.
"""

import asyncio
import time

from benchmarks import servers
from benchmarks.browser import Browser
from benchmarks.figures import Figure, ratio, spread
from benchmarks.page import Page, last_arrival
from benchmarks.table import Roll, Table, sign_up

WARM_UP = 30
ROLLS = 400
# Lets a server finish with one request before the next is timed.
PAUSE_SECONDS = 0.01


async def paced_rolls(table: Table, count: int, pause: float = PAUSE_SECONDS) -> list[Roll]:
    rolls = []
    for _ in range(count):
        await asyncio.sleep(pause)
        rolls.append(await table.roll())
        await table.waive_cost(rolls[-1])
    return rolls


async def _on_the_floor(browser: Browser, pages: list[Page], like: Roll) -> float:
    await asyncio.sleep(PAUSE_SECONDS)
    sent = time.perf_counter()
    seq = (await browser.submit("/", {"size": like.sizes})).json
    return await last_arrival(pages, seq) - sent


async def measure() -> list[Figure]:
    rolls, floors = [], []
    with servers.on_sqlite() as server, servers.floor() as floor:
        table = await Table.found(await sign_up(server.port))
        async with await table.furnish():
            browser = table.gm.new_tab(floor.port)
            pages = [Page(browser, table.id, "floor", after=0) for _ in table.pages]
            await last_arrival(pages, 0)
            for _ in range(WARM_UP + ROLLS):
                rolls += await paced_rolls(table, 1)
                floors.append(await _on_the_floor(browser, pages, rolls[-1]))
            browser.close()
            for page in pages:
                await page.close()
    rolls, floors = rolls[WARM_UP:], floors[WARM_UP:]
    costly = [roll.seconds for roll in rolls if roll.event["data"]["cost"]]
    free = [roll.seconds for roll in rolls if not roll.event["data"]["cost"]]
    return [
        ratio("Roll to the last of six sockets / the floor", costly + free, floors, most=12),
        spread(f"The {len(free)} rolls without a cost", free),
        spread(f"The {len(costly)} rolls that open a cost", costly),
        spread("The floor", floors),
    ]
