"""The most rolls a second, when each table rolls again as soon as its six pages have the last."""

import asyncio
import time
from contextlib import AsyncExitStack
from statistics import median

import pytest

from benchmarks import servers
from benchmarks.figures import Figure, duration
from benchmarks.table import Table, sign_up

TABLES = (1, 4, 16)
SECONDS = 5


async def _keep_rolling(table: Table, until: float) -> list[float]:
    seconds = []
    while time.perf_counter() < until:
        seconds.append((await table.roll()).seconds)
    return seconds


async def _rate(tables: list[Table]) -> tuple[float, str]:
    started = time.perf_counter()
    played = await asyncio.gather(*(_keep_rolling(table, started + SECONDS) for table in tables))
    seconds = [each for table in played for each in table]
    rate = len(seconds) / (time.perf_counter() - started)
    return rate, f"{rate:.0f} (tables: {len(tables)}, median {duration(median(seconds))})"


async def _best_rate(port: int) -> str:
    gm = await sign_up(port)
    gm.close()
    async with AsyncExitStack() as stack:
        founded = [await Table.found(gm.new_tab()) for _ in range(max(TABLES))]
        tables = [await stack.enter_async_context(table) for table in founded]
        return max([await _rate(tables[:count]) for count in TABLES])[1]


async def measure() -> list[Figure]:
    with servers.on_sqlite() as server:
        alone = await _best_rate(server.port)
    try:
        with servers.two_workers_on_postgres() as server:
            shared = await _best_rate(server.port)
    except pytest.skip.Exception as missing:
        shared = f"not measured: {missing}"
    return [
        Figure("Rolls a second, one process on SQLite", alone),
        Figure("Rolls a second, two on PostgreSQL and Redis", shared),
    ]
