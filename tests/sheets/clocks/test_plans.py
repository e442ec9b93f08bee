"""Clocks that belong to a page."""

import re

import pytest

from tests.party import Party
from tests.pushes import pushed
from tests.sheets.clocks.examples import new_clock
from tests.sheets.journal.examples import id_of, new_page


@pytest.fixture
def guild(party):
    return new_page(party, "The guild", kind="faction", everybody=True)


def plans(person, page):
    html = person.browser().get(f"/{page}part/").text
    return re.findall(r'"grow"><b>([^<]*)', html.partition('id="page-plans"')[2])


def test_a_plan_stays_out_of_the_scene_until_it_is_brought_in(party, guild):
    gm, (_id, clock) = party.gm, new_clock(party, page=id_of(guild))
    for step in ("reveal/", "put-away/", "hide/", "reveal/"):
        gm.post(clock + step)
        assert gm.get(party.campaign + "scene/")["clocks"] == []
    gm.post(clock + "move/")
    gm.post(clock + "hide/"), gm.post(clock + "reveal/")
    assert party.anna.get(party.campaign + "scene/")["clocks"][0]["page"] == id_of(guild)


def test_a_page_shows_a_player_only_its_revealed_clocks(party, guild):
    new_clock(party, "Elsewhere", hidden=False)
    _id, clock = new_clock(party, "Arson", page=id_of(guild))
    assert plans(party.gm, guild) == ["Arson"]
    assert "page-plans" not in party.anna.browser().get(f"/{guild}").text
    assert pushed(party, party.anna, party.gm.post(clock + "tick/")) == ""
    assert "journal-news" in pushed(party, party.anna, party.gm.post(clock + "reveal/"))
    assert plans(party.anna, guild) == ["Arson"]
    party.gm.post(clock + "put-away/")
    assert plans(party.gm, guild) == []


def test_only_a_pages_readers_learn_whose_plan_it_is(party):
    gm, cabal = party.gm, new_page(party, "The cabal", kind="faction")
    gm.post(cabal + "share/", members=[party.anna.member.pk])
    _id, clock = new_clock(party, hidden=False)
    before = party.ben.get(clock), party.log(party.ben)
    for page in (id_of(cabal), None, id_of(cabal)):
        edit = gm.patch(clock, page=page)
        assert party.anna.get(clock).get("page") == page
        assert "journal-news" in pushed(party, party.anna, edit)
        assert pushed(party, party.ben, edit) == ""
        assert (party.ben.get(clock), party.log(party.ben)) == before
    gm.patch(clock, name="Dusk", page=id_of(cabal))
    assert "page" not in str(party.log(party.ben)[-1])


def test_a_hidden_clock_changes_its_page_unnoticed(party, guild):
    edit = party.gm.patch(new_clock(party)[1], page=id_of(guild))
    assert pushed(party, party.anna, edit) == ""


def test_it_outlives_its_page(party, guild):
    gm, (_id, clock) = party.gm, new_clock(party, page=id_of(guild))
    gm.delete(guild)
    assert "page" not in gm.get(clock)
    gm.post(guild + "restore/")
    assert gm.get(clock)["page"] == id_of(guild)
    gm.delete(guild)
    gm.post(party.campaign + "deleted/purge/", things=[f"page:{id_of(guild)}"])
    gm.refused(404, guild + "restore/")
    gm.post(clock + "reveal/")
    assert gm.get(party.campaign + "scene/")["clocks"][0]["name"] == "The raid"


def test_its_page_must_be_one_of_this_campaign(party, guild):
    gm, (_id, clock) = party.gm, new_clock(party, page=id_of(guild))
    deleted = new_page(party, "Gone")
    gm.delete(deleted)
    for page in (id_of(deleted), id_of(new_page(Party(), "Foreign")), "guild", 0):
        assert "page" in str(gm.refused(400, clock, "PATCH", page=page))
        gm.refused(400, party.campaign + "clocks/", name="Dusk", segments=4, page=page)
    gm.patch(clock, page="")
    assert "page" not in gm.get(clock)


def test_laying_low_offers_them_by_faction(party, guild):
    new_clock(party, "Rain")
    new_clock(party, "Flight", page=id_of(new_page(party, "Ada", kind="person")))
    new_clock(party, "Arson", page=id_of(guild))
    html = pushed(party, party.gm, party.gm.post(party.campaign + "lay-low/"))
    offered = html.partition('class="plans-of"')[2]
    order = ["The guild", "Arson", "Ada", "Flight", "Other clocks", "Rain"]
    assert re.findall(f">({'|'.join(order)})<", offered) == order
    assert "The lodge" in pushed(party, party.gm, party.gm.patch(guild, title="The lodge"))
