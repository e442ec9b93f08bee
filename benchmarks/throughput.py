"""Tables that roll again as soon as their six pages have the last roll, and the CPU for that.

CPU is the kernel's count for the server, its workers, PostgreSQL and Redis, without the client.
Prepared statements lower the services' share but not the ratios, so they stay off.
"""

import asyncio
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field

import pytest

from benchmarks import servers
from benchmarks.figures import Figure
from benchmarks.table import Table, sign_up
from tests.servers import Process

TABLES, TURNS, ROLLS = 4, 4, 10
MOST_CPU = 1.5


@dataclass
class Setup:
    name: str
    processes: Sequence[Process]
    tables: list[Table] = field(default_factory=list)
    seconds: float = 0
    cpu_seconds: float = 0
    # Of those, in Zwielicht's own processes.
    own_seconds: float = 0

    async def open(self, stack: AsyncExitStack) -> None:
        gm = await sign_up(self.processes[0].port)
        gm.close()
        for _ in range(TABLES):
            table = await (await Table.found(gm.new_tab())).furnish()
            self.tables.append(await stack.enter_async_context(table))
        await asyncio.gather(*map(_roll, self.tables))

    async def play_a_turn(self) -> None:
        started, cpu_before = time.perf_counter(), servers.cpu_seconds(*self.processes)
        own_before = servers.cpu_seconds(self.processes[0])
        await asyncio.gather(*map(_roll, self.tables))
        self.own_seconds += servers.cpu_seconds(self.processes[0]) - own_before
        self.cpu_seconds += servers.cpu_seconds(*self.processes) - cpu_before
        self.seconds += time.perf_counter() - started

    def figure(self, base: "Setup") -> Figure:
        rolls, factor = TABLES * TURNS * ROLLS, self.cpu_seconds / base.cpu_seconds
        rates = (
            f"{rolls / self.cpu_seconds:.0f} per CPU-second, {rolls / self.seconds:.0f} a second"
        )
        if self is base:
            return Figure(self.name, rates)
        services = 1 - self.own_seconds / self.cpu_seconds
        result = f"{rates}: {factor:.2f}× the CPU, {services:.0%} of it in those two"
        return Figure(self.name, result, f"at most {MOST_CPU}×", factor <= MOST_CPU)


async def _roll(table: Table) -> None:
    for _ in range(ROLLS):
        await table.roll()


async def measure() -> list[Figure]:
    async with AsyncExitStack() as stack:
        setups, missing = [Setup("Rolls on SQLite", [stack.enter_context(servers.on_sqlite())])], []
        for workers, name in ((1, "one worker"), (2, "two workers")):
            measure = f"On PostgreSQL and Redis, {name}"
            try:
                setups.append(Setup(measure, stack.enter_context(servers.on_postgres(workers))))
            except pytest.skip.Exception as reason:
                missing.append(Figure(measure, f"not measured: {reason}"))
        for setup in setups:
            await setup.open(stack)
        for setup in setups * TURNS:
            await setup.play_a_turn()
    return [setup.figure(setups[0]) for setup in setups] + missing
