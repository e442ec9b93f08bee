"""A 95 MB campaign on a small host, while another table plays on.

Memory is the peak resident size. What is not given back is the resident size afterwards, less that
before.
"""

import asyncio
import json
import sys
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from typing import TypeVar

from benchmarks import servers
from benchmarks.browser import Browser
from benchmarks.figures import Figure, duration, under
from benchmarks.long_log import record_story
from benchmarks.table import Table, sign_up
from tests.servers import Server

T = TypeVar("T")

SIZE, EVENTS = 95_000_000, 150_000
MOST_MEGABYTES, SLOWEST_ROLL_MS = 350, 500
IMPORT = "/api/v1/campaigns/import/"
# Python needs four bytes for each character of a text that has one emoji.
_PAGE = "🕯 „Wer löscht die Laternen am Kanal?“ " + "The lock keeper knows, and is silent. " * 250
# The system's own count would include the memory of the process that started the command.
_COMMAND = """
import atexit, runpy
atexit.register(lambda: print(open("/proc/self/status").read()))
runpy.run_module("zwielicht", run_name="__main__")
"""


@dataclass
class Host:
    server: Server
    gm: Browser
    other_table: Table
    file: bytes
    figures: list[Figure]

    async def during(self, name: str, work: Awaitable[T]) -> T:
        """Notes the other table's slowest roll."""
        started, task, rolls = time.perf_counter(), asyncio.ensure_future(work), []
        while not task.done():
            roll = await self.other_table.roll()
            await self.other_table.waive_cost(roll)
            rolls.append(roll.seconds * 1000)
            await asyncio.wait([task], timeout=0.1)
        took = f"{len(rolls)} rolls in {duration(time.perf_counter() - started)}"
        measure = f"Slowest roll during {name} ({took})"
        self.figures.append(under(measure, max(rolls), SLOWEST_ROLL_MS, "ms"))
        return task.result()

    async def weighed(self, name: str, work: Awaitable[T]) -> T:
        """Also notes the server's memory."""
        pid = self.server.process.pid
        before = servers.megabytes(pid)
        servers.forget_peak(self.server)
        result = await self.during(name, work)
        await self.other_table.roll()
        kept = max(0, servers.megabytes(pid) - before)
        self.figures += [
            under(f"Memory for {name}", servers.peak_megabytes(self.server), MOST_MEGABYTES, "MB"),
            Figure("Of that, not given back", f"{kept:.0f} MB"),
        ]
        return result


@asynccontextmanager
async def _host(file: bytes = b"") -> AsyncIterator[Host]:
    with servers.on_a_small_host() as server, closing(await sign_up(server.port)) as gm:
        file = file or _with_journal((await record_story(gm)).file(EVENTS))
        async with await Table.found(await sign_up(server.port)) as other_table:
            yield Host(server, gm, other_table, file, [])


def _with_journal(file: bytes) -> bytes:
    count = (SIZE - len(file)) // (len(_PAGE.encode()) + 40)
    pages = [{"id": n, "title": f"Page {n}", "text": _PAGE} for n in range(1, count + 1)]
    return file.replace(b'"pages":[]', b'"pages":' + json.dumps(pages, ensure_ascii=False).encode())


async def measure_upload() -> list[Figure]:
    async with _host() as host:
        gm, size = host.gm, f"{len(host.file) / 1e6:.0f} MB"
        campaign = (await host.weighed(f"an upload of {size}", gm.upload(IMPORT, host.file))).json
        route = f"campaigns/{campaign['id']}/"
        (await host.weighed("its export", gm.get(f"/api/v1/{route}export/"))).expect()
        deletion = gm.submit(f"/api/v1/{route}delete/", {"name": campaign["name"]})
        (await host.weighed("its deletion", deletion)).expect()
    return host.figures


async def measure_body() -> list[Figure]:
    async with _host() as host:
        name = f"a JSON body of {len(host.file) / 1e6:.0f} MB"
        (await host.weighed(name, host.gm.send_json(IMPORT, host.file))).expect()
    return host.figures


async def measure_refusal() -> list[Figure]:
    line = b'{"city":"Ulm","at":[48.4,9.99]},'
    async with _host(b'{"places":[' + line * (93_000_000 // len(line)) + b"{}]}") as host:
        answer = await host.weighed("refusing 93 MB", host.gm.upload(IMPORT, host.file))
        if "zwielicht-campaign" not in answer.text:
            raise RuntimeError(f"An unrelated file got {answer.status}: {answer.text[:500]}")
    return host.figures


async def measure_command() -> list[Figure]:
    async with _host() as host:
        file = host.server.folder / "campaign.json"
        file.write_bytes(host.file)
        gm = (await host.gm.get("/api/v1/account/")).json["username"]
        command = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", _COMMAND, "manage", "import_campaign", file, "--gm", gm),
            env=host.server.environment,
            stdout=asyncio.subprocess.PIPE,
        )
        output, _errors = await host.during("the command's import", command.communicate())
        if command.returncode:
            raise RuntimeError("The command has failed.")
        peak = servers.megabytes_in(output.decode(), "VmHWM")
    return [*host.figures, under("Memory for the command's import", peak, MOST_MEGABYTES, "MB")]
