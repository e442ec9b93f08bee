"""Preparing a scene, and beginning it."""

from types import SimpleNamespace

import pytest

from campaigns import limits
from tests.party import Party, state_of_play
from tests.pushes import pushed
from tests.sheets.clocks.examples import new_clock
from tests.sheets.scenes.examples import page_id, prepare
from tests.sheets.scenes.test_present_scene import change, names, present, screen
from tests.sheets.transfer.calls import assert_round_trip


def panel(html):
    return html.partition('id="prepared-scenes"')[2].partition("</div>")[0]


@pytest.fixture
def heist(party):
    """Prepared while a brawl is being played."""
    party.npc("Drunk", armour=1), new_clock(party, "The watch", hidden=False)
    change(party, name="The brawl", enter=[page_id(party, "The host", everybody=True)])
    parts = {
        "page": page_id(party, "The bank", "place", everybody=True),
        "people": [page_id(party, "Clerk", everybody=True), page_id(party, "Mole")],
        "npcs": [party.npc("Warden", hidden=True)[0]],
        "clocks": [new_clock(party, "The alarm")[0]],
        "hidden_npcs": [party.npc("Sniper", hidden=True)[0]],
        "hidden_clocks": [new_clock(party, "The trap")[0]],
        "gm_text": "The [[Clerk]] lies.",
    }
    return SimpleNamespace(path=prepare(party, **parts), parts=parts)


def test_it_is_listed_as_it_was_prepared_and_reaches_no_player(party, heist):
    (listed,) = party.gm.list(party.campaign + "scenes/")
    state = {"present": False, "played": False, "shares_page": False}
    assert (
        listed.items() >= {"name": "The heist", "place": "The bank", **state, **heist.parts}.items()
    )
    parts = ["Clerk", "Mole", "Warden", "The alarm", "Sniper", "The trap"]
    assert [part["name"] for part in listed["parts"]] == parts
    edited = party.gm.patch(heist.path, name="The big heist")
    assert pushed(party, party.anna, {"seq": edited["seq"] - 1}) == ""
    party.anna.refused(403, party.campaign + "scenes/", "GET")
    party.anna.refused(404, heist.path, "GET")
    assert party.anna.get(f"pages/{heist.parts['people'][0]}/")["mentions"] == []
    for person, kinds in ((party.gm, ["scene"]), (party.anna, [])):
        assert [hit["kind"] for hit in person.list(party.campaign + "search/?q=heist")] == kinds


def test_beginning_it_changes_the_whole_scene_and_one_undo_takes_all_back(party, heist):
    party.gm.post(f"pages/{page_id(party, 'Menu')}/show/", everybody=True)
    party.anna.post(party.hero + "checks/", npc=party.npc("Cook")[0], weapon="unarmed", faces=[9])
    before, anna = state_of_play(), party.anna
    began = party.gm.post(heist.path + "begin/")
    assert began["kind"] == "new_scene"
    assert (present(party, anna)["name"], present(party, anna)["place"]) == (
        "The heist",
        "The bank",
    )
    listed = [names(party, anna, of) for of in ("people", "npcs", "clocks")]
    assert listed == [["Clerk"], ["Warden"], ["The alarm"]]
    assert party.waiting() == []
    assert party.gm.get(heist.path)["present"]
    html = pushed(party, anna, began) + str(party.log(anna))
    assert not any(secret in html for secret in ("Mole", "Sniper", "The trap", "lies"))
    assert "The watch" in html.partition('id="clocks-elsewhere"')[2]
    assert "Sniper" in screen(party, party.gm).partition('id="lurking"')[2]
    assert 'id="shown-title"' not in screen(party, anna)

    assert 'id="shown-title">Menu' in pushed(party, anna, party.undo(began))
    assert state_of_play() == before
    assert_round_trip(party.row)


def test_a_second_click_or_a_second_gm_does_no_harm(party, heist):
    other, seq = prepare(party, "The escape"), party.row.events.count()
    party.gm.post(heist.path + "begin/", since=seq)
    party.gm.refused(409, heist.path + "begin/")
    party.gm.refused(409, other + "begin/", since=seq)
    party.check(9)
    party.gm.refused(409, heist.path + "begin/", since=seq)


def test_the_present_one_can_begin_again_once_something_has_happened(party, heist):
    party.gm.post(heist.path + "begin/")
    renamed = change(party, name="Things go wrong")
    party.gm.post(heist.path + "begin/", since=renamed["seq"])
    assert present(party, party.anna)["name"] == "The heist"


def test_a_start_is_not_undone_from_under_a_second_one_that_changed_nothing(party):
    begin = prepare(party) + "begin/"
    first = party.gm.post(begin)
    party.check(10)
    second = party.gm.post(begin)
    assert party.gm.refused(409, party.event(first) + "undo/")["blocked_by"] == second["seq"]
    party.undo(second)
    party.undo(first)
    assert present(party, party.anna)["name"] == ""


def test_the_dashboard_leads_with_the_next_one_and_folds_the_played_away(party):
    first, second, third = (prepare(party, name) for name in ("One", "Two", "Three"))
    party.gm.post(first + "begin/")
    began = party.gm.post(second + "begin/")
    in_view, _fold, folded = panel(pushed(party, party.gm, began)).partition("<details")
    assert ("One" in in_view, "Two" in in_view, "One" in folded) == (False, True, True)
    assert in_view.count("/begin/") == 1
    assert f"{third}begin/" in in_view.partition('class="begins primary"')[2]
    assert "<details" not in panel(pushed(party, party.gm, party.undo(began)))
    assert 'id="prepared-scenes"' not in pushed(party, party.anna, began)
    unprepared = party.gm.post(party.campaign + "new-scene/")
    assert "One" in panel(pushed(party, party.gm, unprepared)).partition("<details")[2]


def test_the_next_scene_puts_away_whoever_still_lurked_and_the_first_can_begin_again(party, heist):
    party.npc("Bystander", hidden=True, ready=True)
    party.gm.post(heist.path + "begin/")
    party.gm.post(prepare(party, "The escape") + "begin/")
    npcs = party.gm.list(party.campaign + "npcs/")
    assert [npc["name"] for npc in npcs if not npc["put_away"]] == ["Bystander"]
    party.gm.post(heist.path + "begin/")
    assert (names(party, party.anna, "npcs"), names(party, party.anna, "clocks")) == (
        ["Warden"],
        ["The alarm"],
    )


def test_a_clock_joins_the_scene_in_which_it_is_made_revealed_or_fetched(party):
    (_, hidden), (_, running) = new_clock(party, "Hidden"), new_clock(party, "Old", hidden=False)
    party.gm.post(prepare(party) + "begin/")
    new_clock(party, "New", hidden=False)
    assert names(party, party.gm, "clocks") == ["New"]
    assert party.anna.get(running)["elsewhere"]
    party.gm.post(hidden + "reveal/"), party.gm.post(running + "move/")
    assert names(party, party.anna, "clocks") == ["Hidden", "Old", "New"]
    party.gm.refused(409, running + "move/")


def test_what_was_deleted_since_is_left_out(party, heist):
    parts, gm = heist.parts, party.gm
    for kind, pk in (("pages", parts["page"]), ("pages", parts["people"][0])):
        gm.delete(f"{kind}/{pk}/")
    gm.delete(f"npcs/{parts['npcs'][0]}/"), gm.delete(f"clocks/{parts['clocks'][0]}/")
    assert [gm.get(heist.path)[key] for key in ("page", "npcs", "clocks")] == [None, [], []]
    gm.post(heist.path + "begin/")
    empty = {"page": None, "place": "", "people": [], "npcs": [], "clocks": []}
    assert present(party, party.anna) == {"name": "The heist", **empty}


def test_an_edit_replaces_only_the_lists_that_it_names(party, heist):
    party.gm.patch(heist.path, npcs=heist.parts["hidden_npcs"], page=None)
    changed = {"npcs": heist.parts["hidden_npcs"], "hidden_npcs": [], "page": None}
    assert party.gm.get(heist.path).items() >= (heist.parts | changed).items()


def test_its_notes_have_a_history_and_a_deleted_one_can_be_restored_or_purged(party, heist):
    gm, path = party.gm, heist.path
    gm.patch(path, gm_text="")
    gm.post(f"text-versions/{gm.list(path + 'history/')[-1]['id']}/restore/")
    gm.delete(path)
    gm.refused(404, path + "begin/")
    (deleted,) = gm.list(party.campaign + "deleted/")
    gm.post(deleted["restore"])
    assert gm.get(path).items() >= heist.parts.items()
    gm.delete(path), gm.post(party.campaign + "deleted/purge/")
    gm.refused(409, path + "restore/")
    assert "lies" not in str(gm.get(party.campaign + "export/"))


@pytest.mark.parametrize("field", ["page", "people", "npcs", "hidden_clocks"])
def test_it_takes_nothing_of_another_campaign(party, field):
    other = Party()
    page = page_id(other, "Theirs", everybody=True)
    ids = {"page": page, "people": [page], "npcs": [other.npc()[0]]}
    body = {field: ids.get(field, [new_clock(other)[0]])}
    assert party.gm.refused(400, party.campaign + "scenes/", name="X", **body).keys() == {field}


def test_the_limit_counts_prepared_scenes_and_not_played_ones(party, monkeypatch):
    monkeypatch.setattr(limits, "SCENES", 1)
    party.gm.post(party.campaign + "new-scene/", name="Played")
    first = prepare(party)
    party.gm.refused(409, party.campaign + "scenes/", name="Too many")
    party.gm.delete(first), prepare(party)
    party.gm.refused(409, first + "restore/")
