"""Edits and pages of large campaigns against those of a usual one, taking turns.

A GM saves one field 20 times. The time runs until the last page that shows the field has its
push, and the size is that of the largest push to any page.
"""

import asyncio
import json
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial
from typing import Any

from benchmarks import servers
from benchmarks.browser import Browser
from benchmarks.figures import Figure, ratio
from benchmarks.history import load_dashboard, load_sheet
from benchmarks.latency import PAUSE_SECONDS, paced_rolls
from benchmarks.page import last_arrival
from benchmarks.table import ABILITY, SHEET, Table, sign_up

ITEMS, NOTE, NPCS, CHARACTERS = 300, 50_000, 2_000, 50
WARM_UP, SAMPLES = 3, 20
MOST_BYTES = 5_000


@dataclass(frozen=True)
class Edit:
    seconds: float
    largest_push: int


async def _send(browser: Browser, route: str, values: dict[str, Any], method: str = "POST") -> Any:
    body = json.dumps(values).encode()
    return (await browser.send_json(f"/api/v1/{route}", body, method=method)).json


async def _edit(table: Table, route: str, values: dict[str, Any], *, secret: bool = False) -> Edit:
    """Timed until the last page that shows it has its push."""
    pages = table.pages[:1] if secret else table.pages
    await asyncio.sleep(PAUSE_SECONDS)
    sent = time.perf_counter()
    event = await _send(table.gm, route, values, "PATCH")
    answered = time.perf_counter()
    await pages[0 if secret else 1].has(event["seq"])
    await asyncio.sleep(PAUSE_SECONDS)
    pushed = [page for page in pages if page.seq == event["seq"]]
    arrived = max(answered, await last_arrival(pushed, event["seq"]))
    return Edit(arrived - sent, max(len(page.update.encode()) for page in pushed))


def _sheet_of(table: Table) -> str:
    return f"characters/{table.players[0].character}/"


async def _edit_class(table: Table) -> Edit:
    return await _edit(table, _sheet_of(table), {"character_class": secrets.token_hex(6)})


async def _edit_notes(table: Table) -> Edit:
    return await _edit(table, _sheet_of(table), {"notes": f"{SHEET['notes']}{time.time()}"})


async def _edit_armour(table: Table) -> Edit:
    return await _edit(table, _sheet_of(table), {"armour": secrets.randbelow(4)})


async def _rename_item(table: Table) -> Edit:
    item = (await table.gm.get(f"/api/v1/{_sheet_of(table)}")).json["items"][-1]
    return await _edit(table, f"items/{item['id']}/", {"name": secrets.token_hex(6)})


async def _rename_npc(npcs: dict[int, int], table: Table) -> Edit:
    return await _edit(table, f"npcs/{npcs[table.id]}/", {"name": secrets.token_hex()}, secret=True)


async def _in_turns(
    sample: Callable[[Table], Awaitable[Any]], large: Table, usual: Table
) -> tuple[list[Any], list[Any]]:
    pairs = [(await sample(large), await sample(usual)) for _ in range(WARM_UP + SAMPLES)]
    return [pair[0] for pair in pairs[WARM_UP:]], [pair[1] for pair in pairs[WARM_UP:]]


async def _compare(
    name: str, edit: Callable[[Table], Awaitable[Edit]], large: Table, usual: Table, most: float
) -> list[Figure]:
    runs = await _in_turns(edit, large, usual)
    sizes = [max(each.largest_push for each in edits) for edits in runs]
    times = ([each.seconds for each in edits] for edits in runs)
    kilobytes = " / ".join(f"{size / 1000:.1f} kB" for size in sizes)
    return [
        ratio(f"{name} / usual", *times, most=most),
        Figure("Its largest push", kilobytes, "under 5 kB", max(sizes) < MOST_BYTES),
    ]


async def _with_items(table: Table) -> None:
    sheet = (await table.gm.get(f"/api/v1/{_sheet_of(table)}")).json
    for number in range(ITEMS - len(sheet["items"])):
        item = {"kind": "equipment", "name": f"Key {number}", "description": "Opens one lock."}
        await _send(table.gm, _sheet_of(table) + "items/", item)


async def _with_notes(table: Table) -> None:
    text = ("Owes the *lock keeper* three favours.\n\n" * NOTE)[:NOTE]
    notes = dict.fromkeys(("notes", "private_notes", "gm_notes"), text)
    await _send(table.gm, _sheet_of(table), notes, "PATCH")


async def _with_characters(table: Table) -> None:
    for number in range(CHARACTERS - len(table.players)):
        made = await table.gm.act(
            f"campaigns/{table.id}/characters/", name=f"No. {number}", **SHEET
        )
        for item in (ABILITY, {"kind": "bond", "name": "The lock keeper"}):
            await _send(table.gm, f"characters/{made['id']}/items/", item)


async def _with_npcs(table: Table) -> Table:
    export = (await table.gm.get(f"/api/v1/campaigns/{table.id}/export/")).json
    first = export["npcs"][0]
    export["npcs"] += [
        first | {"id": first["id"] + n, "name": f"Stranger {n:x}x", "hidden": True, "ready": False}
        for n in range(1, NPCS - 1)
    ]
    await table.close()
    return await Table.imported(table.gm, json.dumps(export).encode())


async def _hidden_npc(table: Table) -> int:
    """It stands ready on the dashboard, so that its new name has to be pushed."""
    npc = await table.gm.act(f"campaigns/{table.id}/npcs/", name="Spy", toughness=6, ready=True)
    return int(npc["id"])


async def measure() -> list[Figure]:
    with servers.on_sqlite() as server:
        gm = await sign_up(server.port)
        gm.close()
        tables = [await (await Table.found(gm.new_tab())).furnish() for _ in range(5)]
        tables[-1] = await _with_npcs(tables[-1])
        usual, packed, wordy, crowded, peopled = tables
        await _with_items(packed)
        await _with_notes(wordy)
        await _with_characters(crowded)
        rename_npc = partial(_rename_npc, {t.id: await _hidden_npc(t) for t in (usual, peopled)})
        edits: list[tuple[str, Callable[[Table], Awaitable[Edit]], Table, float]] = [
            (f"Editing notes with {ITEMS} items", _edit_notes, packed, 1.5),
            (f"Editing armour with {ITEMS} items", _edit_armour, packed, 1.5),
            (f"Renaming one of {ITEMS} items", _rename_item, packed, 1.5),
            (f"Editing the class with three notes of {NOTE:,} characters", _edit_class, wordy, 1.5),
            (f"Editing the class with {CHARACTERS} characters", _edit_class, crowded, 1.3),
            (f"Renaming one of {NPCS:,} hidden NPCs", rename_npc, peopled, 1.5),
        ]
        pages = [
            (f"Dashboard with {NPCS:,} NPCs", load_dashboard, peopled, 1.5),
            (f"Sheet with {CHARACTERS} characters", load_sheet, crowded, 1.3),
        ]
        async with AsyncExitStack() as stack:
            for table in tables:
                await stack.enter_async_context(table)
            figures = [
                figure
                for name, edit, large, most in edits
                for figure in await _compare(name, edit, large, usual, most)
            ]
            for table in (usual, peopled, crowded):
                await paced_rolls(table, 30, pause=0)  # A page shows so many entries.
            for name, load, large, most in pages:
                times = await _in_turns(load, large, usual)
                figures.append(ratio(f"{name} / usual", *times, most=most))
    return figures
