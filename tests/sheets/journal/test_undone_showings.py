from tests.sheets.journal.examples import id_of, new_page
from tests.sheets.journal.test_links import html
from tests.sheets.scenes.examples import prepare
from tests.sheets.scenes.test_parts import add


def is_shown(party, page):
    return party.gm.get(page)["shown"]


def test_undo_takes_back_the_showing_and_the_sharing(party):
    letter = new_page(party, "Letter", text="Burn this")
    party.gm.post(letter + "share/", members=[party.anna.member.pk])
    shown = party.gm.post(letter + "show/", everybody=True)
    assert "Burn this" in html(party.ben, party.friend)
    assert party.ben.get(party.event(shown))["data"].keys() == {"page"}
    party.ben.refused(403, party.event(shown) + "undo/")
    party.undo(shown)
    party.gm.refused(409, party.event(shown) + "undo/")
    party.ben.refused(404, letter, "GET")
    assert party.anna.get(letter)["text"] == "Burn this"
    assert not is_shown(party, letter)


def test_undo_brings_back_what_was_shown_before_and_leaves_it_shared(party):
    letter, mill = (new_page(party, title, everybody=True) for title in ("Letter", "Mill"))
    party.gm.post(letter + "show/")
    party.undo(party.gm.post(mill + "show/", everybody=True))
    assert (is_shown(party, letter), is_shown(party, mill)) == (True, False)
    assert party.ben.get(mill)["title"] == "Mill"


def test_the_wrong_page_is_taken_back_after_the_right_one_was_shown(party):
    wrong, right = new_page(party, "Plot", everybody=True), new_page(party, "Letter")
    first, second = (party.gm.post(page + "show/", everybody=True) for page in (wrong, right))
    party.undo(first)
    assert is_shown(party, right)
    party.undo(second)
    assert (is_shown(party, wrong), is_shown(party, right)) == (False, False)


def test_a_page_goes_back_to_the_few_who_had_it_before_them(party):
    letter = new_page(party, "Letter", text="Burn this")
    party.gm.post(letter + "share/", members=[party.anna.member.pk])
    private, public = (party.gm.post(letter + "show/", everybody=each) for each in (False, True))
    party.gm.refused(409, party.event(private) + "undo/")
    party.undo(public)
    assert "Burn this" in html(party.anna, party.hero)
    assert "Burn this" not in html(party.ben, party.friend)
    party.undo(private)
    assert "Burn this" not in html(party.anna, party.hero)


def test_the_showing_of_a_page_that_is_gone_for_good_is_undone(party):
    letter = new_page(party, "Letter")
    shown = party.gm.post(letter + "show/", everybody=True)
    party.gm.delete(letter)
    party.gm.post(party.campaign + "deleted/purge/")
    party.undo(shown)
    assert party.gm.get(party.event(shown))["undone"] is True


def test_undo_puts_no_private_showing_before_the_whole_table(party):
    letter, mill = new_page(party, "Letter", text="Burn this"), new_page(party, "Mill")
    party.gm.post(letter + "share/", members=[party.anna.member.pk])
    party.gm.post(letter + "show/")
    shown = party.gm.post(mill + "show/", everybody=True)
    party.gm.post(letter + "share/", everybody=True)
    party.undo(shown)
    assert not is_shown(party, letter)


def test_a_scene_that_needs_the_shared_page_is_undone_first(party):
    bank, scene = new_page(party, "Bank", kind="place"), prepare(party)
    add(party, scene, "place", id=id_of(bank), shared=True)
    shown = party.gm.post(bank + "show/", everybody=True)
    begun = party.gm.post(scene + "begin/")
    party.gm.refused(409, party.event(shown) + "undo/")
    party.undo(begun), party.undo(shown)
    party.ben.refused(404, bank, "GET")


def test_a_showing_of_an_earlier_release_is_not_undone_by_half(party):
    letter = new_page(party, "Letter")
    shown = party.gm.post(letter + "show/", everybody=True)
    party.row.events.filter(seq=shown["seq"]).update(data={"page": shown["data"]["page"]})
    assert "Share…" in party.gm.refused(409, party.event(shown) + "undo/")["detail"]
