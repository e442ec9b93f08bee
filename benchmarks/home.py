"""What a player costs between sessions: their home, and the copy that their browser keeps."""

from benchmarks import servers
from benchmarks.figures import Figure, ratio
from benchmarks.history import load, load_sheet
from benchmarks.latency import paced_rolls
from benchmarks.table import Table, sign_up

ROLLS, POSTS, PAGES = 200, 30, 500
WARM_UP, SAMPLES = 3, 20
TEXT = "The *rain* has not let up since [[Suspect 1]] left the quay. " * 30


async def _play_two_sessions(table: Table) -> None:
    """The first player's read mark stays before them."""
    campaign = f"campaigns/{table.id}/"
    await table.players[0].browser.submit(f"/api/v1/{campaign}missed/", {"seq": "1"})
    for _session in range(2):
        session = await table.gm.act(campaign + "sessions/")
        await paced_rolls(table, ROLLS, pause=0)
        await table.gm.act(f"sessions/{session['id']}/end/")
    for _post in range(POSTS):
        await table.gm.act(campaign + "chat/", text=TEXT)


async def measure() -> list[Figure]:
    with servers.on_sqlite() as server:
        async with await (await Table.found(await sign_up(server.port))).furnish() as table:
            campaign, browser = f"campaigns/{table.id}/", table.players[0].browser
            for number in range(PAGES):
                values = {"title": f"Suspect {number}", "text": TEXT, "everybody": True}
                page = await table.gm.act(campaign + "pages/", **values)
            await _play_two_sessions(table)
            rounds = range(WARM_UP + SAMPLES)
            home = [await load_sheet(table) for _ in rounds]
            await table.gm.act(campaign + "sessions/")
            sheet = [await load_sheet(table) for _ in rounds]
            contents = [await load(browser, f"/{campaign}copy/") for _ in rounds]
            one_page = [await load(browser, f"/pages/{page['id']}/copy/") for _ in rounds]
    measures = {
        f"The home, with two missed sessions and {POSTS} unread posts": home,
        f"The contents of a copy with {PAGES} pages": contents,
        "One page of it": one_page,
    }
    return [
        ratio(f"{name} / the sheet in a session", samples[WARM_UP:], sheet[WARM_UP:])
        for name, samples in measures.items()
    ]
