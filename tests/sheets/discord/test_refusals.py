"""What Discord refuses to change is tried again, and the GM is told."""

import pytest
from django.utils import timezone

from sheets.discord.delivery import deliver
from sheets.discord.models import DiscordConnection, hold_connections, outdated_messages
from tests.discord import error


@pytest.fixture
def page(party, channel, send):
    made = party.gm.post(party.campaign + "pages/", title="The Letter", text="Voss did it.")
    party.gm.post(f"pages/{made['id']}/show/", everybody=True)
    send()
    return f"pages/{made['id']}/"


def state_of(party):
    return party.gm.get(party.campaign + "discord/")


def still_there(party):
    return [(each["page"], each["code"]) for each in state_of(party)["outdated"]]


def take_a_turn():
    deliver(DiscordConnection.objects.get().pk, "test")


def wait_for_the_retry():
    seconds = round((outdated_messages().get().retry_at - timezone.now()).total_seconds())
    outdated_messages().update(retry_at=timezone.now())
    take_a_turn()
    return seconds


def screen(person, path):
    return person.browser().get(f"/{path}", follow=True).text


CHANGES = {
    "taken back": lambda gm, page: gm.post(page + "share/", everybody=False),
    "deleted": lambda gm, page: gm.delete(page),
    "edited": lambda gm, page: gm.patch(page, text="Somebody did it."),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_refused_change_is_shown_and_tried_until_it_works(party, channel, send, page, change):
    channel.is_archived = True
    change(party.gm, page)
    send()
    assert still_there(party) == [("The Letter", 50083)] and not state_of(party)["rejected"]
    assert "still in the channel" in screen(party.gm, party.campaign)
    assert "The Letter" in screen(party.gm, party.campaign + "settings/")
    assert "still in the channel" not in screen(party.anna, party.campaign)
    calls = len(channel.requests)
    take_a_turn()
    assert len(channel.requests) == calls
    pauses = [wait_for_the_retry() for _try in range(10)]
    assert pauses == sorted(pauses) and 800 < pauses[-1] <= 900
    channel.is_archived = False
    wait_for_the_retry()
    assert "Voss" not in str(channel.texts) and still_there(party) == []


@pytest.mark.parametrize("way", ["a new message", "the button", "by hand", "shared again"])
def test_each_way_out_ends_the_warning(party, channel, send, page, way):
    channel.is_archived = True
    party.gm.post(page + "share/", everybody=False)
    send()
    if way == "a new message":
        party.gm.post(party.campaign + "chat/", text="Hello")
    elif way == "shared again":
        party.gm.post(page + "share/", everybody=True)
    else:
        channel.is_archived = False
        if way == "by hand":
            channel.messages.clear()
        party.gm.post(party.campaign + "discord/resume/")
    send()
    assert still_there(party) == []
    assert ("Voss" in str(channel.texts)) == (way == "shared again")


def test_an_undone_line_that_stays_holds_up_no_other(party, channel, send):
    line = party.gm.post(party.campaign + "chat/", text="Oops")
    send()
    channel.answers.append(error(400, 200000))
    party.undo(line)
    party.gm.post(party.campaign + "chat/", text="Next")
    send()
    assert still_there(party) == [(None, 200000)] and "Next" in channel.texts[1]
    wait_for_the_retry()
    assert "~~" in channel.texts[0]


def test_a_block_by_the_firewall_loses_neither_a_message_nor_a_deletion(party, channel, send, page):
    party.gm.post(page + "share/", everybody=False)
    party.gm.post(party.campaign + "chat/", text="Hello")
    channel.answers.append(error(403, 40333))
    send()
    assert state_of(party)["state"] == "waiting"
    channel.answers += [(204, None, {}), error(403, 40333)]
    send(later=True)
    send(later=True)
    assert [request.method for request in channel.requests[-4:]] == ["DELETE"] * 2 + ["POST"] * 2
    assert "Hello" in channel.texts[-1] and not state_of(party)["rejected"]


@pytest.mark.parametrize("way", ["confirm", "connect again"])
def test_a_held_connection_sends_nothing_until_a_gm_says_so(party, channel, send, way):
    hold_connections()
    party.gm.post(party.campaign + "chat/", text="Hello")
    session = party.gm.post(party.campaign + "sessions/")["id"]
    party.gm.patch(f"sessions/{session}/", summary="We met.")
    party.gm.refused(409, f"sessions/{session}/discord/")
    party.anna.refused(403, party.campaign + "discord/resume/")
    take_a_turn()
    assert channel.requests == [] and "until you confirm" in screen(party.gm, party.campaign)
    if way == "confirm":
        party.gm.post(party.campaign + "discord/resume/")
    else:
        party.gm.post(party.campaign + "discord/", url=channel.url)
    send()
    assert "Hello" in str(channel.texts)
