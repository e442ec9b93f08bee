"""What is new to a member, or has changed since they last looked."""

import re
from unittest import mock

import pytest
from django.db import OperationalError

from sheets.journal import unread
from sheets.journal.models import Page
from sheets.vault.review.parts import version_for_players
from tests.factories import MemberFactory
from tests.party import Person, picture, upload
from tests.pushes import pushed
from tests.sheets.boards.examples import pin, relate
from tests.sheets.journal.examples import id_of, new_page
from tests.sheets.journal.test_index import index, lines


def marks(party, person, **query):
    found = lines(party, person, **query).items()
    marked = ((title, re.search(r'"line-mark">(\w+)', html)) for title, html in found)
    return {title: mark[1] for title, mark in marked if mark}


def look(person, page, **query):
    assert person.browser().get(f"/{page}part/", query).status_code == 200


@pytest.fixture
def olga(party):
    return Person(MemberFactory(campaign=party.row, gm=True, name="Olga"))


@pytest.fixture
def mill(party, olga):
    """A page that everybody has read."""
    page = new_page(party, "Mill", everybody=True, text="Ask the miller.")
    for person in (party.anna, party.ben, olga):
        look(person, page)
    return page


def test_a_page_is_new_until_each_member_opens_it(party):
    page = new_page(party, "Notes", party.anna, text="First")
    party.anna.patch(page, text="Second")
    assert marks(party, party.anna) == {}
    assert marks(party, party.ben) == marks(party, party.gm) == {"Notes": "new"}
    assert "line-mark" not in party.ben.browser().get(f"/{page}").text
    assert (marks(party, party.ben), marks(party, party.gm)) == ({}, {"Notes": "new"})


@pytest.mark.parametrize("edit", [{"text": "Gone."}, {"title": "Ruin"}, {"kind": "place"}, None])
def test_an_edit_marks_it_for_everybody_else(party, mill, edit):
    party.gm.patch(mill, **edit) if edit else party.gm.post(mill + "picture/", file=picture())
    assert list(marks(party, party.anna).values()) == ["changed"]
    assert marks(party, party.gm) == {}


@pytest.mark.parametrize(
    "edit",
    [
        {"gm_text": "Haunted"},
        {"gm_text": "Haunted", "text": "Ask the miller.", "title": "Mill"},
        {"text": "Ask [[The traitor|the miller]]."},
    ],
)
def test_what_a_player_cannot_see_marks_it_for_gms_only(party, mill, olga, edit):
    before = index(party, party.anna)
    party.gm.patch(mill, **edit)
    assert index(party, party.anna) == before
    assert marks(party, olga) == {"Mill": "changed"}


def test_sharing_makes_it_new_only_to_new_readers(party):
    gm, page = party.gm, new_page(party, "Letter", text="Come.")
    gm.post(page + "share/", members=[party.anna.member.pk])
    assert (marks(party, party.anna), marks(party, party.ben)) == ({"Letter": "new"}, {})
    look(party.anna, page)
    gm.post(page + "show/", everybody=True)
    gm.post(page + "pin/"), gm.post(page + "share/", writable=True)
    assert (marks(party, party.anna), marks(party, party.ben)) == ({}, {"Letter": "new"})
    gm.post(page + "share/")
    assert "journal-unread" not in index(party, party.ben)


@pytest.mark.parametrize("text", ["Fog.", ""])
def test_a_scene_that_shares_its_place_makes_that_new_if_there_is_anything_to_read(party, text):
    page = new_page(party, "Docks", kind="place", text=text)
    scene = party.gm.post(
        party.campaign + "scenes/", name="Fog", page=id_of(page), shares_page=True
    )
    party.gm.post(f"scenes/{scene['id']}/begin/")
    assert marks(party, party.anna) == ({"Docks": "new"} if text else {})


def test_taking_a_players_view_reads_nothing(party, mill, olga):
    olga.patch(mill, text="Gone.")
    as_anna = {"as": party.anna.member.pk}
    look(party.gm, mill, **as_anna)
    for person, query in ((party.gm, as_anna), (party.gm, {}), (party.anna, {})):
        assert marks(party, person, **query) == {"Mill": "changed"}


def test_a_newcomer_has_no_marks(party, mill):
    party.gm.patch(mill, text="Gone.")
    assert marks(party, Person(MemberFactory(campaign=party.row, name="Cleo"))) == {}


def test_they_can_be_listed_alone_and_all_be_taken_off(party, mill):
    new_page(party, "Well", everybody=True)
    assert list(lines(party, party.anna, unread="true")) == ["Well"]
    party.anna.post(party.campaign + "pages/read/")
    assert "You have read everything." in index(party, party.anna, unread="true")
    assert marks(party, party.ben) == {"Well": "new"}


def test_a_page_opens_although_its_mark_cannot_be_taken_off(party, mill):
    party.gm.patch(mill, text="Gone.")
    with mock.patch.object(unread, "writing", side_effect=OperationalError):
        look(party.anna, mill)
    assert marks(party, party.anna) == {"Mill": "changed"}


def test_a_board_changes_for_those_who_are_told(party, mill, olga):
    def marked():
        found = [marks(party, person).get("Mill") for person in (party.anna, party.ben, olga)]
        for person in (party.anna, party.ben, olga):
            person.browser().get(f"/{mill}board/data/")
        return found

    gm, letter = party.gm, new_page(party, "Letter")
    gm.patch(mill, kind="board"), gm.post(letter + "share/", members=[party.anna.member.pk])
    marked()
    hidden = pin(gm, mill, letter, hidden=True)
    assert marked() == [None, None, "changed"]
    assert "journal-news" in pushed(party, party.anna, gm.post(hidden + "reveal/"))
    assert marked() == ["changed", None, "changed"]
    gm.patch(hidden, x=0, y=0)
    assert marked() == [None] * 3
    pin(gm, mill, party.hero), marked()
    relate(party, party.hero, letter, hidden=False)
    assert marked() == ["changed", None, "changed"]


def test_an_import_marks_a_shared_page_if_it_changes_what_the_players_read(party):
    def imported(text):
        party.gm.post(party.campaign + "pages/import/", file=upload(text, "Letter.md"))
        return marks(party, party.anna)

    imported(b"Come alone.")
    page = f"pages/{Page.objects.get(title='Letter').pk}/"
    party.gm.post(page + "share/", everybody=True), look(party.anna, page)
    assert imported(b"Come alone.\n\n%%It is a trap.%%") == {}
    assert imported(b"Come armed.") == {"Letter": "changed"}


def test_a_reviewed_page_is_new_to_those_who_get_it(party):
    party.gm.post(party.campaign + "pages/import/", file=upload(b"Come alone.", "Letter.md"))
    page = Page.objects.get(title="Letter")
    party.gm.post(f"pages/{page.pk}/review/", version=version_for_players(page), everybody=True)
    assert marks(party, party.anna) == {"Letter": "new"}
