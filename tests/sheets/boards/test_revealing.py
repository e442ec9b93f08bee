"""A reveal, its line in the log, and its undo."""

from types import SimpleNamespace

import pytest

from tests.party import upload
from tests.pushes import pushed
from tests.sheets.boards.examples import new_board, pin, relate
from tests.sheets.boards.test_boards import seen
from tests.sheets.journal.examples import id_of, new_page
from tests.sheets.scenes.test_present_scene import screen


@pytest.fixture
def web(party):
    board, boss, thug = new_board(party), new_page(party, "Boss"), new_page(party, "Thug")
    pins = [pin(party.gm, board, each, hidden=True) for each in (boss, thug)]
    thread = relate(party, boss, thug, "pays <b>")
    return SimpleNamespace(board=board, boss=boss, thug=thug, pins=pins, thread=thread)


def reveal_with_ends(party, web):
    return party.gm.post(web.thread + "reveal/", board=id_of(web.board))


def test_one_step_reveals_a_thread_with_its_ends_and_one_undo_takes_it_all_back(party, web):
    party.gm.post(web.thug + "share/", members=[party.anna.member.pk])
    reveal = reveal_with_ends(party, web)
    assert seen(party.ben, web.board) == (["Boss", "Thug"], ["pays <b>"])
    assert "pays &lt;b&gt; →" in screen(party, party.ben)
    party.gm.refused(409, web.thread + "reveal/", board=id_of(web.board))
    assert "data-changed" in pushed(party, party.ben, party.undo(reveal))
    assert seen(party.ben, web.board) == seen(party.anna, web.board) == ([], [])
    html = screen(party, party.ben)
    assert "Something was revealed." in html and "pays" not in html and "Boss" not in html
    party.ben.refused(404, web.thug, "GET")
    assert party.anna.get(web.thug)["title"] == "Thug"


def test_a_plain_reveal_shares_nothing_and_is_told_only_to_those_who_see_it(party, web):
    assert pushed(party, party.anna, party.gm.post(web.thread + "reveal/")) == ""
    assert "Not everybody sees both ends." in party.gm.browser().get(f"/{web.boss}").text
    party.gm.post(web.boss + "share/", members=[party.anna.member.pk])
    reveal = party.gm.post(web.pins[0] + "reveal/")
    assert "Boss" in pushed(party, party.anna, reveal)
    assert pushed(party, party.ben, reveal) == ""
    assert party.log(party.anna)[-1]["data"].keys() == {"target"}


def veiled(party, board):
    return [each["title"] for each in party.gm.get(board + "board/")["pins"] if each["veiled"]]


def test_on_a_board_for_chosen_players_a_pin_is_veiled_until_they_get_it(party, web):
    gm, chosen = party.gm, {"members": [party.anna.member.pk, party.ben.member.pk]}
    gm.post(web.board + "share/", **chosen), gm.post(web.thug + "share/", **chosen)
    gm.post(web.boss + "share/", members=[party.anna.member.pk])
    refusal = gm.refused(409, web.thread + "reveal/", board=id_of(web.board))
    assert refusal["detail"] == "Share the page “Boss” with this board’s readers first."
    gm.post(web.pins[0] + "reveal/"), gm.post(web.pins[1] + "reveal/", share=True)
    assert veiled(party, web.board) == ["Boss"]
    gm.post(web.boss + "share/", **chosen)
    reveal_with_ends(party, web)
    assert (veiled(party, web.board), len(seen(party.ben, web.board)[1])) == ([], 1)
    assert not party.row.pages.filter(everybody=True).exists()


def test_a_players_private_page_is_never_shared_by_a_reveal(party):
    board = new_board(party, by=party.anna)
    diary = new_page(party, "Diary", party.anna, everybody=False)
    pin(party.anna, board, diary), pin(party.anna, board, party.hero)
    assert veiled(party, board) == []
    party.gm.post(relate(party, diary, party.hero) + "reveal/", board=id_of(board))
    party.ben.refused(404, diary, "GET")


def test_a_hidden_pin_is_not_revealed_beside_a_players_pin_of_the_same_thing(party):
    board = new_board(party, by=party.anna)
    hidden = pin(party.gm, board, party.hero, hidden=True)
    pin(party.anna, board, party.hero), pin(party.anna, board, party.friend)
    party.gm.refused(409, hidden + "reveal/")
    party.gm.post(relate(party, party.hero, party.friend) + "reveal/", board=id_of(board))
    assert seen(party.ben, board) == (["Hero", "Friend"], ["owes"])


def test_an_undo_waits_only_for_a_later_reveal_that_needs_what_it_has_uncovered(party, web):
    gm, board = party.gm, id_of(web.board)
    pin(gm, web.board, party.hero)
    first = reveal_with_ends(party, web)
    second, third = (
        gm.post(relate(party, web.thug, party.hero, label) + "reveal/", board=board)
        for label in ("hunts", "fears")
    )
    assert gm.refused(409, party.event(first) + "undo/")["blocked_by"] == third["seq"]
    party.undo(second), party.undo(third), party.undo(first)
    assert seen(party.anna, web.board) == (["Hero"], [])


def test_reveals_are_undone_in_any_order_unless_they_are_of_the_same_thing(party, web):
    gm = party.gm
    gm.post(web.board + "share/", members=[party.anna.member.pk])
    gm.post(web.boss + "share/", everybody=True), gm.post(web.thug + "share/", everybody=True)
    first, second = (gm.post(each + "reveal/") for each in web.pins)
    party.undo(first)
    assert seen(party.anna, web.board)[0] == ["Thug"]
    gm.post(web.pins[1] + "hide/")
    again = gm.post(web.pins[1] + "reveal/")
    assert gm.refused(409, party.event(second) + "undo/")["blocked_by"] == again["seq"]


def test_an_imported_page_is_not_shared_before_its_review(party):
    file = upload(b"The butler did it.", "Butler.md")
    party.gm.post(party.campaign + "pages/import/", file=file)
    butler = f"pages/{party.row.pages.get().pk}/"
    hidden = pin(party.gm, new_board(party), butler, hidden=True)
    assert "review it first" in party.gm.refused(409, hidden + "reveal/", share=True)["detail"]


def test_a_reveal_whose_page_is_purged_can_be_undone_and_exported(party, web):
    gm, reveal = party.gm, reveal_with_ends(party, web)
    gm.delete(web.boss), gm.post(party.campaign + "deleted/purge/")
    copy = gm.post("campaigns/import/", **gm.get(party.campaign + "export/"))
    gm.post(f"campaigns/{copy['id']}/events/{reveal['seq']}/undo/")
    party.undo(reveal)
    assert seen(party.anna, web.board) == ([], [])


def test_the_recap_tells_what_stays_revealed(party, web):
    session = party.gm.post(party.campaign + "sessions/")["id"]
    reveal_with_ends(party, web)
    recap = f"/sessions/{session}/"
    assert "Revealed: Boss – pays &lt;b&gt; → Thug" in party.anna.browser().get(recap).text
    party.gm.post(web.thread + "hide/"), party.gm.post(web.thread + "reveal/")
    assert party.anna.browser().get(recap).text.count("Revealed: Boss") == 1
    party.gm.post(web.thread + "hide/")
    assert "pays" not in party.anna.browser().get(recap).text
