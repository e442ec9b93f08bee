import asyncio
import os
import random

import pytest

from tests.faults.play import assert_log_and_pages_hold, take_turn, until
from tests.faults.stored import assert_state_equals_log, connect

KILLS = int(os.environ.get("KILLS", "10"))


@pytest.mark.asyncio
async def test_kills_during_play_lose_nothing_and_double_nothing(make_server, open_table):
    server = make_server().start()
    table = await open_table(server)
    start, acknowledged, is_over = await table.last_seq(), [], asyncio.Event()

    async def play(player):
        gm = table.gm.new_tab()
        while not is_over.is_set():
            async for event in take_turn(gm, player.browser, player.character):
                acknowledged.append(event)
        gm.close()

    async def play_on_with_every_page_live():
        ahead = start + len(acknowledged) + len(table.players)
        await until(lambda: all(page.seq > ahead for page in table.pages))

    async with asyncio.TaskGroup() as players:
        for player in table.players:
            players.create_task(play(player))
        for _ in range(KILLS):
            await play_on_with_every_page_live()
            # Five writers keep a transaction open nearly all the time, so any moment will do.
            await asyncio.sleep(random.uniform(0, 0.05))
            await asyncio.to_thread(server.restart)
        await play_on_with_every_page_live()
        is_over.set()

    await assert_log_and_pages_hold(table, acknowledged, after=start)
    assert_state_equals_log(server)
    assert min(page.connections for page in table.pages) > KILLS
    with connect(server) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert "ERROR" not in server.log
