"""Pins: who may place them, and what each viewer gets of a board."""

import json
import re

import pytest

from campaigns import limits
from tests.pushes import pushed
from tests.sheets.boards.examples import new_board, pin, relate, thing
from tests.sheets.journal.examples import id_of, new_page
from tests.sheets.scenes.test_present_scene import screen, table_screen


def seen(person, board):
    """The titles of its pins, and the labels of its threads."""
    found = person.get(board + "board/")
    return [p["title"] for p in found["pins"]], [r["label"] for r in found["relations"]]


def test_a_player_gets_a_pin_only_with_its_page_and_a_thread_only_with_both_pins(party):
    gm, board, villain = party.gm, new_board(party), new_page(party, "Villain")
    pin(gm, board, party.hero)
    villains = pin(gm, board, villain, hidden=True)
    thread = relate(party, villain, party.hero, "hunts")
    assert seen(gm, board) == (["Hero", "Villain"], ["hunts"])
    gm.post(thread + "reveal/")
    gm.post(villain + "share/", members=[party.anna.member.pk])
    assert seen(party.anna, board) == (["Hero"], [])
    gm.post(villains + "reveal/")
    assert seen(party.anna, board) == (["Hero", "Villain"], ["hunts"])
    assert seen(party.ben, board) == (["Hero"], [])
    gm.post(thread + "hide/")
    assert seen(party.anna, board) == (["Hero", "Villain"], [])


def test_what_is_hidden_changes_nothing_that_a_player_gets(party):
    gm, board = party.gm, new_board(party)
    pin(gm, board, party.hero, 0.1, 0.2)
    pages = [f"/{board}board/list/", f"/{party.hero}relations/part/", f"/{board}part/"]

    def everything():
        browser = party.anna.browser()
        return party.anna.get(board + "board/"), [browser.get(each).content for each in pages]

    before, first = everything(), gm.post(board + "pins/", title="Villain", x=1, y=1)
    hidden = pin(gm, board, party.friend, hidden=True)
    gm.patch(hidden, x=0, y=0)
    gm.patch(relate(party, party.hero, party.friend), label="betrays")
    gm.delete(hidden)
    assert everything() == before
    assert pushed(party, party.anna, first) == ""


def test_a_move_is_pushed_as_its_numbers_alone(party):
    moved = pin(party.gm, new_board(party), party.hero)
    html = pushed(party, party.anna, party.gm.patch(moved, x=0.25, y=1))
    assert json.loads(re.search('data-moved="(.*?)"', html)[1]) == [[id_of(moved), 0.25, 1]]
    assert len(html) < 200


def test_a_hidden_pin_neither_blocks_a_players_own_nor_fills_their_board(party, monkeypatch):
    monkeypatch.setattr(limits, "PINS", 2)
    board, clue = new_board(party, by=party.anna), new_page(party, "Clue", everybody=True)
    pin(party.gm, board, party.hero, hidden=True)
    pin(party.anna, board, party.hero)
    twice = party.ben.refused(409, board + "pins/", thing=thing(party.hero), x=0, y=0)
    assert twice["detail"] == "Hero is on this board already."
    pin(party.ben, board, party.friend)
    full = party.ben.refused(409, board + "pins/", thing=thing(clue), x=0, y=0)
    assert "the limit is 2 pins" in full["detail"]
    party.ben.refused(409, board + "pins/", title="A page that is not made", x=0, y=0)


def test_players_change_a_gms_board_only_if_they_may_add_to_it(party):
    board = new_board(party)
    heros, new = pin(party.gm, board, party.hero), {"thing": thing(party.friend), "x": 0, "y": 0}
    party.anna.refused(403, board + "pins/", **new)
    party.anna.refused(403, heros, "PATCH", x=0, y=0)
    party.anna.refused(403, heros, "DELETE")
    party.gm.post(board + "share/", writable=True)
    party.anna.refused(403, board + "pins/", **new, hidden=True)
    party.anna.post(board + "pins/", **new)
    assert seen(party.ben, board)[0] == ["Hero", "Friend"]


@pytest.mark.parametrize("x", [-0.1, 1.01, "nan", "inf", "left", None, [1], 10**400])
def test_a_place_off_the_board_is_refused(party, x):
    answer = party.gm.refused(400, new_board(party) + "pins/", thing=thing(party.hero), x=x, y=0)
    assert answer == {"x": ["Please enter a number from 0 to 1."]}


def test_a_hidden_thing_is_refused_as_one_that_does_not_exist(party):
    board, hidden = new_board(party, by=party.anna), new_page(party, "Villain")
    first, second = (
        party.anna.refused(400, board + "pins/", thing=each, x=0, y=0)
        for each in (thing(hidden), "page:999999")
    )
    assert first == second
    for written in (thing(board), "npc:1", "page:", "page:1 ; page:2", 7):
        assert "thing" in party.anna.refused(400, board + "pins/", thing=written, x=0, y=0)
    party.gm.refused(404, hidden + "pins/", thing=thing(party.hero), x=0, y=0)


def test_a_page_that_is_made_on_a_board_is_as_private_as_its_maker_expects(party):
    anna, board = party.anna, new_board(party, by=party.anna, everybody=False)
    anna.post(board + "pins/", title="Mine", x=0, y=0)
    anna.post(board + "share/", members=[party.ben.member.pk])
    party.ben.post(board + "pins/", title="Ours", kind="clue", x=0, y=0)
    party.gm.post(board + "pins/", title="The GM’s", x=0, y=0)
    assert (seen(anna, board)[0], seen(party.ben, board)[0]) == (["Mine", "Ours"], ["Ours"])
    assert not party.row.pages.filter(everybody=True).exists()


def test_pins_go_and_come_back_with_their_things(party):
    gm, board, clue = party.gm, new_board(party), new_page(party, "Clue")
    pin(gm, board, clue), pin(gm, board, party.hero), relate(party, clue, party.hero)
    for path, left in ((clue, "Hero"), (party.hero, "Clue")):
        gm.delete(path)
        assert seen(gm, board) == ([left], [])
        gm.post(path + "restore/")
        assert seen(gm, board) == (["Clue", "Hero"], ["owes"])


def test_what_is_taken_off_is_among_the_deleted_things_of_whoever_may_restore_it(party):
    board, listed = new_board(party, by=party.anna), party.campaign + "deleted/?own=true"
    party.gm.delete(pin(party.gm, board, party.friend))
    party.anna.delete(pin(party.anna, board, party.hero))
    party.anna.delete(relate(party, party.hero, party.friend, by=party.anna))
    found = party.anna.list(listed)
    assert [(each["name"], each["within"]) for each in found] == [
        ("Hero", "The web"),
        ("owes", "Hero → Friend"),
    ]
    assert (len(party.gm.list(listed)), party.ben.list(listed)) == (3, [])
    party.gm.post(party.gm.list(listed)[1]["restore"])
    for each in found:
        party.anna.post(each["restore"])
    assert seen(party.ben, board) == (["Friend", "Hero"], ["owes"])


def test_the_search_finds_pins_and_relations_as_they_are_now(party):
    def hits(person, words):
        found = person.get(f"{party.campaign}search/?q={words}")["results"]
        return [(hit["title"], hit["label"]) for hit in found if hit["kind"] in ("pin", "relation")]

    gm, broker = party.gm, new_page(party, "Broker", everybody=True)
    hidden = pin(gm, new_board(party), broker, hidden=True)
    thread = relate(party, broker, party.hero, "blackmails")
    assert hits(gm, "broker") == [("Broker", "Pinned on The web")]
    assert hits(party.anna, "broker") == hits(party.anna, "blackmails") == []
    gm.post(hidden + "reveal/"), gm.post(thread + "reveal/"), gm.patch(broker, title="Fence")
    assert hits(party.anna, "fence") == [("Fence", "Pinned on The web")]
    gm.delete(broker)
    assert hits(gm, "blackmails") == []
    gm.post(broker + "restore/")
    assert hits(party.anna, "blackmails") == [("blackmails", "Fence → Hero")]


def test_a_shown_board_stands_in_the_scene_and_on_the_table_screen(party, client):
    board = new_board(party, everybody=False)
    pin(party.gm, board, party.hero), pin(party.gm, board, party.friend, hidden=True)
    party.gm.post(board + "show/", everybody=True)
    assert "<live-board" in screen(party, party.anna)
    address = re.search('data-from="(/table/.*?)"', table_screen(party))[1]
    assert [each["title"] for each in client.get(address).json()["pins"]] == ["Hero"]
    party.gm.post(board + "share/", members=[party.anna.member.pk])
    assert client.get(address).status_code == 404


@pytest.mark.parametrize("ends", [{"page": None, "character": None}, {"page": 1, "character": 1}])
def test_an_imported_pin_names_exactly_one_thing(party, ends):
    pin(party.gm, new_board(party), party.hero)
    export = party.gm.get(party.campaign + "export/")
    export["pins"][0] |= ends
    assert "pins[0]" in str(party.gm.refused(400, "campaigns/import/", **export))
