"""What the people at a table do while things break, and what must hold afterwards."""

import asyncio
import secrets

from benchmarks.browser import PATIENCE_SECONDS
from benchmarks.table import CHECK
from campaigns.log.events import KINDS


async def until(condition):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not condition():
            await asyncio.sleep(0.01)


async def insist(browser, route, **form):
    """Send again with the same key until the server answers, as a player does."""
    key = secrets.token_hex()
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            try:
                return (await browser.submit(f"/api/v1/{route}", form, key=key)).json
            except ConnectionError:
                await asyncio.sleep(0.05)


async def take_turn(gm, player, character):
    """A check, stress with its fallout test, and relief. Yields each event once acknowledged."""
    sheet = f"characters/{character}/"
    yield (check := await insist(player, sheet + "checks/", **CHECK))
    cost = check["data"]["cost"]
    harm = f"prompts/{cost['id']}/settle/" if cost else sheet + "stress/"
    yield await insist(gm, harm, track="mind", amount="d3")
    yield await insist(gm, sheet + "relief/", track="mind", amount=1)


async def read_log(table, after=0):
    page = (await table.gm.get(f"/api/v1/campaigns/{table.id}/events/?after={after}")).json
    events = page["results"]
    return events + (await read_log(table, events[-1]["seq"]) if page["next"] else [])


async def assert_log_and_pages_hold(table, acknowledged, *, after):
    """Exactly these events, each once and in order, with no gap in their numbers."""
    numbers = list(range(after + 1, after + len(acknowledged) + 1))
    logged = await read_log(table, after)
    assert [event["seq"] for event in logged] == numbers
    told = sorted(acknowledged, key=lambda event: event["seq"])
    for entry, answer in zip(logged, told, strict=True):
        # The log is read as the GM, and a player's answer lacks the GM's own fields.
        withheld = set(KINDS[entry["kind"]].withheld(from_outsider=False)) - answer["data"].keys()
        data = {name: value for name, value in entry["data"].items() if name not in withheld}
        assert _essence(entry | {"data": data}) == _essence(answer)
    for page in table.pages:
        await page.has(numbers[-1])
        assert page.news == numbers


def _essence(event):
    return event["seq"], event["kind"], event["data"], event["rolled"]
