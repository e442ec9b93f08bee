"""The number of queries for a page and a roll. It grows with neither the party nor the audience."""

from contextlib import contextmanager
from itertools import cycle, islice

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaigns.live.delivery import Order, Subscription, prepare
from sheets.web.updates import UpdateRenderer
from tests.factories import CharacterFactory, MemberFactory
from tests.party import Person

DATA_STATEMENTS = ("SELECT", "INSERT", "UPDATE", "DELETE")


@contextmanager
def queries(expected):
    """Less the statements that steer a transaction, which differ between the databases."""
    with CaptureQueriesContext(connection) as captured:
        yield
    made = [query["sql"] for query in captured if query["sql"].startswith(DATA_STATEMENTS)]
    assert len(made) == expected, "\n".join(made)


def add_player(party):
    """With a row in every list of the sheet, an open cost and an opponent."""
    member = MemberFactory(campaign=party.row, user__guest=True)
    character = CharacterFactory(owner=member, knows=["Fight"], stress={"blood": 2})
    character.items.create(kind="weapon", name="Knife")
    character.companions.create(name="Crow").states.create(name="Patience", value=1, maximum=3)
    sheet = f"characters/{character.pk}/"
    party.gm.post(sheet + "damage/", amount=99)
    party.gm.post(sheet + "stress/", track="mind", amount=3, faces=[1])
    Person(member).post(sheet + "checks/", faces=[3])
    party.npc()


@pytest.fixture(params=[3, 30], ids="{} characters".format)
def table(party, request):
    while party.row.characters.count() < request.param:
        add_player(party)
    return party


def browser_of(person):
    client = Client()
    client.force_login(person.user, "django.contrib.auth.backends.ModelBackend")
    client.get("/")  # The first visit of a day renews the log-in.
    return client


def orders_for(party, sockets):
    """The dashboard, and the sheet of each character in turn."""
    party.row.refresh_from_db()
    sheets = [(c.owner, f"sheet:{c.pk}") for c in party.row.characters.all()]
    screens = islice(cycle([(party.gm.member, "dashboard"), *sheets]), sockets)
    subscriptions = [
        Subscription(member.user_id, member.pk, member.role, session_key="key", screen=screen)
        for member, screen in screens
    ]
    return [
        Order(subscription, party.row.last_seq, is_first=False) for subscription in subscriptions
    ]


def test_a_screen_takes_as_many_queries_for_thirty_characters_as_for_three(party):
    def counts(size):
        while party.row.characters.count() < size:
            add_player(party)
        character = party.row.characters.last()
        for person, page in (
            (party.gm, party.campaign),
            (character.owner, f"characters/{character.pk}/"),
        ):
            browser = browser_of(person)
            with CaptureQueriesContext(connection) as captured:
                assert browser.get(f"/{page}").status_code == 200
            yield len(captured)

    few = list(counts(3))
    assert list(counts(30)) == few
    assert max(few) <= 39


@pytest.mark.parametrize(("faces", "to_save", "to_push"), [("9 2", 12, 3), ("3 2", 13, 5)])
def test_a_roll_takes_a_fixed_number_of_queries(table, faces, to_save, to_push):
    browser, form = browser_of(table.anna), {"skill": "Fight", "faces": faces}
    audiences = [orders_for(table, sockets) for sockets in (2, 50)]
    with queries(to_save):
        roll = browser.post(f"/api/v1/{table.hero}checks/", form, headers={"Idempotency-Key": "1"})
    for orders in audiences:
        with queries(to_push):
            deliveries = prepare(table.row.pk, orders, UpdateRenderer)
        assert all(f'id="step-{roll.json()["seq"]}"' in d.messages[0] for d in deliveries)


def test_stress_reaches_every_sheet_in_a_fixed_number_of_queries(table):
    audiences = [orders_for(table, sockets) for sockets in (2, 50)]
    stress = table.gm.post(table.hero + "stress/", track="mind", amount=1, faces=[10])
    for orders in audiences:
        with queries(18):
            deliveries = prepare(table.row.pk, orders, UpdateRenderer)
        assert all(f'id="step-{stress["seq"]}"' in d.messages[0] for d in deliveries)
