"""What a roll costs the page itself: the CPU time of Chromium's main thread on a player's sheet.

It runs from the press until the animations and the new odds are done, as DevTools'
`Performance.getMetrics` counts it. Successes and failures take turns.
"""

import asyncio
from dataclasses import dataclass
from itertools import cycle, islice
from statistics import median
from typing import Any, Self
from urllib.parse import parse_qsl, urlencode

from playwright.async_api import Browser, CDPSession, Page, Route

from benchmarks import servers
from benchmarks.chromium import DEVICES, page_for, started_chromium
from benchmarks.figures import Figure, duration, ratio
from benchmarks.table import Player, Table, sign_up

# A success and a failure, which opens a cost. One sample is the mean of the two.
FACES = (9, 3)
SAMPLES = 6
# As many as a page loads.
FIRST_ENTRIES = 30
LATER_ENTRIES = 500
# So few that no page falls far enough behind to be sent its log afresh.
ENTRIES_AT_ONCE = 10
# By then the dice have left the stage, and the odds have come.
AFTERMATH_SECONDS = 2.2
# Until a control that has moved takes a tap again.
LOOKING_SECONDS = 0.7

METRICS = {
    "all": "TaskDuration",
    "styles": "RecalcStyleDuration",
    "layout": "LayoutDuration",
    "scripts": "ScriptDuration",
}
Times = dict[str, float]

_REACHED = """(seq) => new Promise((reached) => {
  const look = () => Number(document.body.dataset.seq) >= seq && reached();
  new MutationObserver((_changes, observer) => look() !== false && observer.disconnect())
    .observe(document.body, { attributeFilter: ["data-seq"] });
  look();
})"""


@dataclass
class Sheet:
    """A player's sheet, open in Chromium."""

    table: Table
    page: Page
    devtools: CDPSession
    has_touch: bool

    @classmethod
    async def open(cls, chromium: Browser, table: Table, player: Player, device: str) -> Self:
        page, faces = await page_for(chromium, player.browser, device), cycle(FACES)

        async def with_next_face(route: Route) -> None:
            form = [pair for pair in parse_qsl(route.request.post_data) if pair[0] != "faces"]
            await route.continue_(post_data=urlencode([*form, ("faces", next(faces))]))

        await page.route("**/checks/", with_next_face)
        await page.goto(f"/characters/{player.character}/")
        await page.wait_for_selector("body[data-live]")
        devtools = await page.context.new_cdp_session(page)
        await devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        return cls(table, page, devtools, "has_touch" in DEVICES[device])

    async def reach(self, seq: int) -> None:
        await self.page.evaluate(_REACHED, seq)

    async def _times(self) -> Times:
        answer = await self.devtools.send("Performance.getMetrics")
        values = {metric["name"]: metric["value"] for metric in answer["metrics"]}
        return {name: values[metric] for name, metric in METRICS.items()}

    async def roll(self) -> Times:
        """From the tap until the page is at rest. The GM then waives the cost."""
        button = self.page.locator("#roll")
        await button.scroll_into_view_if_needed()
        await asyncio.sleep(LOOKING_SECONDS)
        box = await button.bounding_box()
        assert box
        press = self.page.touchscreen.tap if self.has_touch else self.page.mouse.click
        before = await self._times()
        async with self.page.expect_response("**/checks/") as answer:
            await press(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        event = await (await answer.value).json()
        await self.reach(event["seq"])
        await asyncio.sleep(AFTERMATH_SECONDS)
        after = await self._times()
        await self.reach(await _waive(self.table, event))
        return {name: after[name] - before[name] for name in METRICS}

    async def sample(self) -> Times:
        rolls = [await self.roll() for _face in FACES]
        return {name: sum(roll[name] for roll in rolls) / len(rolls) for name in METRICS}

    async def samples(self) -> list[Times]:
        """Less the first, in which the scripts are compiled."""
        return [await self.sample() for _ in range(1 + SAMPLES)][1:]


async def _waive(table: Table, check: dict[str, Any]) -> int:
    """Gives the number of the entry's last event."""
    cost = check["data"]["cost"]
    last = await table.gm.act(f"prompts/{cost['id']}/dismiss/") if cost else check
    return int(last["seq"])


async def _others_roll(table: Table, entries: int, watching: list[Sheet]) -> None:
    others = cycle(table.players[len(DEVICES) :])
    for _ in range(entries // ENTRIES_AT_ONCE):
        for player in islice(others, ENTRIES_AT_ONCE):
            seq = await _waive(table, (await table.send_check(player)).json)
        for sheet in watching:
            await sheet.reach(seq)


def _shares(measure: str, samples: list[Times]) -> Figure:
    medians = {name: duration(median(each[name] for each in samples)) for name in METRICS}
    total = medians.pop("all")
    return Figure(measure, f"{total}: " + ", ".join(f"{n} {time}" for n, time in medians.items()))


async def measure() -> list[Figure]:
    with servers.on_sqlite() as server:
        table = await (await Table.found(await sign_up(server.port))).furnish()
        await _others_roll(table, FIRST_ENTRIES, [])
        async with started_chromium() as chromium:
            sheets = [
                await Sheet.open(chromium, table, player, device)
                for player, device in zip(table.players, DEVICES, strict=False)
            ]
            at_first = [await sheet.samples() for sheet in sheets]
            await _others_roll(table, LATER_ENTRIES, sheets)
            later = [await sheet.samples() for sheet in sheets]
        await table.close()
    figures = []
    for device, first, last in zip(DEVICES, at_first, later, strict=True):
        totals = ([each["all"] for each in samples] for samples in (last, first))
        figures += [
            _shares(f"A roll on a {device}", first),
            ratio(f"The same after {LATER_ENTRIES} entries / at first", *totals, most=1.2),
        ]
    return figures
