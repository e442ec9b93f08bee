import asyncio

import pytest
from django.core.management import call_command
from django.templatetags.static import static

from campaigns.actions import play
from campaigns.live import hub, hub_registry
from campaigns.live.delivery import Order, prepare
from campaigns.live.socket import DISMISSED, CampaignSocket
from campaigns.log import queries
from sheets.web.updates import UpdateRenderer
from tests.factories import PASSWORD, MemberFactory
from tests.party import Person
from tests.pushes import subscription_of

pytestmark = pytest.mark.django_db(transaction=True)


def say(party, text):
    return party.gm.post(party.campaign + "chat/", text=text)


def listen(sockets, party, person=None, **query):
    """A JSON socket that has caught up."""
    socket = sockets.open(party, person, format="json", **query)
    socket.until(f'"seq":{say(party, "Ready?")["seq"]},')
    return socket


def browser_of(person):
    client = person.browser()
    return client, {"cookie": f"sessionid={client.cookies['sessionid'].value}"}


def test_a_socket_catches_up_and_stays_live_with_each_event_once_and_in_order(
    party, sockets, monkeypatch
):
    monkeypatch.setattr(queries, "EVENTS_PER_PAGE", 3)
    # Only the channel layer can bring these in time.
    monkeypatch.setattr(hub_registry, "POLL_SECONDS", 600)
    start = say(party, "Seen before")["seq"]
    for number in range(10):
        say(party, f"Missed {number}")
    socket = sockets.open(party, party.ben, format="json", after=start)
    for number in range(10):
        party.check(3, secret=number % 2 == 0)
    say(party, "The end")
    assert socket.events(16) == party.ben.list(f"{party.campaign}events/?after={start}")


def test_an_event_arrives_even_if_the_channel_layer_drops_its_message(party, sockets, monkeypatch):
    monkeypatch.setattr(hub_registry, "POLL_SECONDS", 0.05)
    socket = listen(sockets, party, party.anna)
    monkeypatch.setattr(play, "event_committed", lambda *message: None)
    said = say(party, "Unannounced")
    assert socket.events(1)[0]["seq"] == said["seq"]


def test_only_members_and_the_table_screen_get_in(party, sockets):
    party.gm.post(party.campaign + "table-screen/")
    code = party.gm.get(party.campaign)["table_code"]
    outsider = Person(MemberFactory(gm=True))
    outsider.post(f"campaigns/{outsider.member.campaign_id}/table-screen/")
    foreign_code = outsider.get(f"campaigns/{outsider.member.campaign_id}/")["table_code"]
    anna, gm = {"as": party.anna.member.pk}, {"as": party.gm.member.pk}
    for accepted, person, query in [
        *((True, person, {}) for person in (party.gm, party.anna, party.ben)),
        *((False, person, {}) for person in (None, outsider, Person(token="revoked"))),
        (True, None, {"table": code}),
        *((False, None, {"table": bad}) for bad in (foreign_code, party.row.invite_code, "\0")),
        (True, party.gm, anna),
        (False, party.ben, anna),
        (False, party.anna, gm),
        (False, party.gm, {"as": outsider.member.pk}),
        (False, party.gm, {"after": "-1"}),
    ]:
        assert sockets.open(party, person, format="json", **query).accepted == accepted, query


def test_a_cookie_counts_only_from_the_sites_own_origin(party, sockets, settings):
    settings.PUBLIC_URL = "https://play.example.org"
    _client, cookie = browser_of(party.anna)
    for origin, accepted in {
        "http://testserver": True,
        "https://play.example.org": True,
        "http://testserver:8001": False,
        "https://other.example.org": False,
        "null": False,
    }.items():
        socket = sockets.open(party, headers={**cookie, "origin": origin}, format="json")
        assert socket.accepted == accepted, origin


def test_a_proxys_basic_authentication_does_not_displace_the_cookie(party, sockets):
    headers = {**browser_of(party.anna)[1], "authorization": "Basic YTpi"}
    assert sockets.open(party, headers=headers, format="json").accepted


def test_a_removed_member_loses_the_socket_at_once(party, sockets):
    socket = listen(sockets, party, party.ben)
    party.gm.delete(f"members/{party.ben.member.pk}/")
    assert socket.receive() == DISMISSED


def test_the_view_as_a_player_ends_when_that_player_becomes_a_gm(party):
    ben = party.ben.member.pk
    promoted = party.gm.post(f"members/{ben}/role/", role="gm")
    watching = subscription_of(party.gm, "party", shown_member_id=ben)
    order = Order(watching, promoted["seq"] - 1, is_first=False)
    assert prepare(party.row.pk, [order], UpdateRenderer) == [None]


def test_a_revoked_token_gets_no_further_event(party, sockets):
    socket = listen(sockets, party, party.ben)
    party.ben.delete(f"tokens/{party.ben.user.tokens.get().pk}/")
    say(party, "Not for a revoked token")
    assert socket.receive() == DISMISSED


def test_logging_out_ends_the_socket_at_the_next_poll(party, sockets, monkeypatch):
    monkeypatch.setattr(hub_registry, "POLL_SECONDS", 0.05)
    client, cookie = browser_of(party.anna)
    socket = listen(sockets, party, headers=cookie)
    client.logout()
    assert socket.receive() == DISMISSED


@pytest.mark.parametrize("where", ["page", "command line"])
def test_a_new_password_ends_the_sockets_of_other_devices(party, sockets, monkeypatch, where):
    monkeypatch.setattr(hub_registry, "POLL_SECONDS", 0.05)
    monkeypatch.setattr("getpass.getpass", lambda prompt: "another password")
    player = listen(sockets, party, headers=browser_of(party.anna)[1])
    dashboard = listen(sockets, party, headers=browser_of(party.gm)[1])
    name = party.gm.user.username
    if where == "page":
        change = {"username": name, "password": "another password", "current_password": PASSWORD}
        party.gm.browser().post("/api/v1/account/password/", change)
    else:
        call_command("changepassword", name)
    assert dashboard.receive() == DISMISSED
    party.ben.post(party.campaign + "chat/", text="Still here")
    player.until("Still here")


@pytest.mark.parametrize("method", ["POST", "DELETE"])
def test_a_renewed_or_revoked_table_link_ends_its_socket(party, sockets, method):
    party.gm.post(party.campaign + "table-screen/")
    socket = listen(sockets, party, table=party.gm.get(party.campaign)["table_code"])
    party.gm.succeed(method, party.campaign + "table-screen/")
    assert socket.receive() == DISMISSED


def test_a_deleted_campaign_ends_its_sockets(party, sockets, monkeypatch):
    monkeypatch.setattr(hub_registry, "POLL_SECONDS", 0.05)
    socket = listen(sockets, party, party.anna)
    party.gm.post(party.campaign + "delete/", name=party.row.name)
    assert socket.receive() == DISMISSED


def test_a_gm_who_steps_down_gets_a_players_events(party, sockets):
    party.gm.post(f"members/{party.anna.member.pk}/role/", role="gm")
    socket = listen(sockets, party, party.anna)
    party.gm.post(f"members/{party.anna.member.pk}/role/", role="player")
    party.npc(hidden=True), say(party, "Public")
    assert [event["kind"] for event in socket.events(2)] == ["role_changed", "chat"]


@pytest.mark.parametrize("script", [{}, {"script": "/static/js/main.0ld.js"}])
def test_a_page_from_before_an_upgrade_is_told_to_load_again(party, sockets, script):
    browser = {"user-agent": "Mozilla/5.0"}
    assert sockets.open(party, party.gm, browser, screen="party", **script).receive() == DISMISSED
    current = sockets.open(party, party.gm, browser, screen="party", script=static("js/main.js"))
    assert "data-seq" in current.receive()


def test_a_page_is_told_who_comes_and_goes(party, sockets):
    gm, anna = party.gm.member.pk, party.anna.member.pk
    page = sockets.open(party, party.gm)
    assert "data-seq" in page.until(f'data-present="{gm}"')[0]
    phone = sockets.open(party, party.anna)
    page.until(f'data-present="{gm} {anna}"')
    phone.close()
    page.until(f'data-present="{gm}"')


def test_a_client_that_does_not_read_holds_up_nobody_and_misses_nothing(
    party, sockets, monkeypatch
):
    stuck, quick = listen(sockets, party, party.ben), listen(sockets, party, party.anna)
    reads_again, followers, send = asyncio.Event(), set(), CampaignSocket.send

    async def send_when_read(socket, **message):
        if socket._follower.subscription.member_id == party.ben.member.pk:
            followers.add(socket._follower)
            await reads_again.wait()
        await send(socket, **message)

    async def resume():
        reads_again.set()

    stuck.events(1)
    monkeypatch.setattr(CampaignSocket, "send", send_when_read)
    said = []
    for number in range(3 * hub.BACKLOG):
        said.append(say(party, f"Line {number}")["seq"])
        assert quick.events(1)[0]["seq"] == said[-1]
    assert [len(follower.queue) for follower in followers] == [hub.BACKLOG]
    sockets.run(resume())
    assert [event["seq"] for event in stuck.events(len(said))] == said
