"""The sender in real servers, with no page open."""

import pytest

from tests.discord import stand_in
from tests.servers import until
from tests.zwielicht.table import Table


def connected_table(server):
    table, channel = Table(server.url), stand_in().new_channel()
    table.post(f"campaigns/{table.id}/discord/", json={"url": channel.url})
    channel.messages.clear()
    return table, channel


def test_play_goes_on_while_discord_hangs_and_a_restart_loses_nothing(make_server):
    server = make_server("--log-requests").start()
    table, channel = connected_table(server)
    channel.hangs = True
    table.say("0")
    until(lambda: len(channel.requests) == 2)
    for number in range(1, 4):
        table.say(str(number))
    assert channel.requests[1].status is None
    server.stop()
    channel.hangs = False
    server.start()
    until(lambda: len(channel.texts) >= 4)
    assert channel.texts == [f"**gm:** {number}" for number in range(4)]
    assert channel.token not in server.log and "Traceback" not in server.log


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_two_servers_send_each_message_once_and_within_the_rate_limit(
    make_server, request, database
):
    shared = {}
    if database == "postgres":
        shared["DATABASE_URL"] = request.getfixturevalue("postgres").new_database(migrated=True)
    first = make_server(**shared).start()
    table, channel = connected_table(first)
    second = make_server(**shared, ZWIELICHT_DATA_DIR=str(first.data_dir), first_start=True).start()
    channel.limit = (5, 0.3)
    for number in range(20):
        table.url = (first, second)[number % 2].url
        table.say(str(number))
    until(lambda: len(channel.texts) >= 20)
    assert channel.texts == [f"**gm:** {number}" for number in range(20)]
    assert {each.status for each in channel.requests} == {200}


def test_a_refused_deletion_is_tried_again_with_no_further_play(make_server):
    server = make_server().start()
    table, channel = connected_table(server)
    page = table.post(f"campaigns/{table.id}/pages/", json={"title": "The Letter"})["id"]
    table.post(f"pages/{page}/show/", json={"everybody": True})
    until(lambda: channel.texts)
    channel.is_archived = True
    table.post(f"pages/{page}/share/", json={"everybody": False})
    until(lambda: table.get(f"campaigns/{table.id}/discord/")["outdated"])
    server.restart()
    channel.is_archived = False
    until(lambda: not channel.texts)
