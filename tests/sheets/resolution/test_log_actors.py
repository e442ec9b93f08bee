"""What the log says about who acted, and which way back it offers."""

import re

from django.urls import reverse

from tests.factories import MemberFactory
from tests.party import Person
from tests.sheets.undoing.test_corrections import correct


def log(party, person):
    return person.browser().get(reverse("log", args=[party.row.pk])).text


def test_a_later_step_names_its_actor_unless_the_entry_does(party):
    co_gm = Person(MemberFactory(campaign=party.row, gm=True, name="<Otto>"))
    party.check(6, npc=party.npc()[0], weapon="unarmed")
    co_gm.post(party.prompt("cost") + "settle/", track="toughness", amount=1)
    party.anna.post(party.prompt("attack") + "attack/")
    party.check(3)
    party.gm.post(party.prompt("cost") + "dismiss/")
    party.anna.post(party.hero + "asks/", way="lay_low")
    co_gm.post(party.prompt("ask") + "allow/")
    for person in (party.gm, party.ben):
        named = re.findall(r">by (.*?)<", log(party, person))
        assert named == ["&lt;Otto&gt;", "Greta", "&lt;Otto&gt;"]


def test_the_gm_is_offered_the_way_back_on_what_they_corrected(party):
    def offered(person):
        return [int(seq) for seq in re.findall(r"(\d+)/back-to-original", log(party, person))]

    roll = party.check(3)
    party.gm.post(party.prompt("cost") + "settle/", track="toughness", amount=1)
    harder = correct(party, roll, difficulty=1)
    assert (offered(party.gm), offered(party.anna)) == ([harder["seq"]], [])
    more = correct(party, party.log(party.gm)[-1], amount=2)
    assert offered(party.gm) == [harder["seq"], more["seq"]]
    party.gm.post(party.event(harder) + "back-to-original/")
    assert offered(party.gm) == []
