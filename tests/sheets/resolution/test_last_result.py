"""A sheet's screen keeps its character's last roll, and a push leaves it as a reload would."""

import re

import pytest
from django.utils.html import strip_tags

from campaigns.access import Viewer
from campaigns.live.delivery import Order, prepare
from sheets.web.updates import UpdateRenderer
from tests.pushes import subscription_of
from tests.sheets.resolution.examples import new_item
from tests.sheets.undoing.test_corrections import correct

PANEL = re.compile(r'<a id="last-result".*?</a>', re.S)


class Screen:
    """Somebody at the hero's sheet."""

    def __init__(self, party, person):
        self.party, self.person = party, person
        self.html, self.seq = self._loaded(), self._last_seq()

    def _last_seq(self):
        self.party.row.refresh_from_db()
        return self.party.row.last_seq

    def _loaded(self):
        self.party.row.refresh_from_db()
        viewer = Viewer(self.party.row, self.person.member)
        panels = UpdateRenderer(self.party.row).panels(viewer, f"sheet:{self.party.hero_id}")
        return PANEL.search(panels["last_result"])[0]

    def pushed(self):
        order = Order(subscription_of(self.person, f"sheet:{self.party.hero_id}"), self.seq, False)
        deliveries = prepare(self.party.row.pk, [order], UpdateRenderer)
        self.seq = self._last_seq()
        found = PANEL.findall("".join(part for each in deliveries for part in each.messages))
        self.html = found[-1] if found else self.html
        return found

    def text(self):
        self.pushed()
        assert self.html.split() == self._loaded().split()
        return " ".join(strip_tags(self.html).split()).removeprefix("Last result: d10: ")


@pytest.fixture
def anna(party):
    return Screen(party, party.anna)


def settle(party, **values):
    return party.gm.post(party.prompt("cost") + "settle/", **values)


def test_it_follows_a_cost_from_open_to_a_named_fallout_and_back(party, anna):
    assert anna.text() == "" and " hidden" in anna.html
    roll = party.check(3, 2, skill="Fight")
    assert anna.text() == "3 Failure Fight The GM is about to name the cost."
    assert f'href="#entry-{roll["seq"]}"' in anna.html
    assert f'data-open-cost="{roll["data"]["cost"]["id"]}"' in anna.html
    stress = settle(party, track="mind", amount=4, faces=[1])
    assert anna.text() == "3 Failure Fight 4 stress on Mind Minor fallout"
    party.gm.patch(f"fallout/{stress['data']['fallout']['id']}/", description="<Shaken>")
    assert anna.text().endswith("Minor fallout &lt;Shaken&gt;")
    party.undo(stress)
    assert anna.text().endswith("about to name the cost.")
    party.gm.post(party.prompt("cost") + "dismiss/")
    assert anna.text() == "3 Failure Fight The cost is waived"


def test_a_teammates_roll_leaves_it_and_an_undo_brings_the_one_before(party, anna):
    party.check(9)
    last = party.check(10)
    assert anna.text() == "10 Critical success"
    party.ben.post(party.friend + "checks/", faces=[8])
    assert anna.pushed() == []
    party.undo(last)
    assert anna.text() == "9 Success"


def test_a_correction_replaces_only_the_roll_that_it_corrects(party, anna):
    first, second = party.check(9, 4, skill="Fight"), party.check(8, 6, skill="Fight")
    correct(party, correct(party, first, difficulty=1), difficulty=0)
    assert anna.text() == "8 Success Fight"
    correct(party, second, skill="", domain="Crime")
    assert anna.text() == "8 Success Crime"


def test_a_secret_roll_and_its_cost_show_to_a_teammate_only_once_revealed(party, anna):
    ben, gm = Screen(party, party.ben), Screen(party, party.gm)
    party.check(9)
    assert ben.text() == "9 Success"
    rolls = [party.check(8, secret=True) for _ in range(10)]
    secret = party.check(2, secret=True)
    settle(party, track="mind", amount=1, faces=[9])
    assert (ben.pushed(), ben.text()) == ([], "9 Success")
    assert anna.text() == gm.text() == "2 Failure secret 1 stress on Mind"
    party.gm.post(party.event(rolls[0]) + "reveal/")
    assert ben.text() == "8 Success"
    party.gm.post(party.event(secret) + "reveal/")
    assert ben.text() == anna.text() == "2 Failure 1 stress on Mind"


def test_a_gms_secret_roll_for_the_character_is_kept_from_its_player(party, anna):
    party.gm.post(party.hero + "checks/", faces=[3], secret=True)
    assert (anna.pushed(), anna.text()) == ([], "")


def test_an_attack_shows_the_damage_dealt_and_taken(party, anna):
    party.check(7, npc=party.npc()[0], weapon="unarmed")
    party.anna.post(party.prompt("attack") + "attack/")
    settle(party, track="toughness", amount=2)
    assert anna.text() == "7 Success at a cost against Guard 1 damage dealt 2 damage taken"


def test_what_a_helper_pays_is_not_ones_own_cost(party, anna):
    party.ben.post(party.friend + "help/", character=party.hero_id)
    roll = party.check(3, 2, helpers=[party.friend_id])
    cost = roll["data"]["helpers"][0]["cost"]["id"]
    party.gm.post(f"prompts/{cost}/settle/", track="mind", amount=1, faces=[9])
    assert anna.text() == "3 Failure The GM is about to name the cost."


def test_a_favour_shows_what_it_cost_the_bond(party, anna):
    party.anna.post(new_item(party, "bond", "The baker")[1] + "favour/", faces=[4])
    assert anna.text().startswith("4 Failure The baker The GM")
    settle(party, amount=2)
    assert anna.text() == "4 Failure The baker 2 stress for The baker"


def test_a_hidden_clock_that_takes_the_cost_looks_like_a_waiver(party, anna):
    clock = party.gm.post(party.campaign + "clocks/", name="The raid", segments=6)["id"]
    party.check(3)
    settle(party, clock=clock, amount=2)
    assert anna.text() == "3 Failure The cost is waived"
    party.gm.post(f"clocks/{clock}/reveal/")
    party.check(4)
    settle(party, clock=clock, amount=1)
    assert anna.text() == "4 Failure The raid at 3 of 6"


def test_a_cost_that_ends_with_the_character_is_no_longer_open(party, anna):
    party.check(3)
    assert "about to name" in anna.text()
    while not party.sheet("out"):
        party.gm.post(party.hero + "damage/", amount=99)
    assert anna.text() == "3 Failure"


def test_a_new_session_begins_without_one(party, anna):
    party.check(9)
    assert anna.text() == "9 Success"
    party.gm.post(party.campaign + "sessions/")
    assert anna.text() == ""
    party.check(8)
    assert anna.text() == "8 Success"
