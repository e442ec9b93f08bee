"""The prep on the dashboard, and what its links lead to."""

import re
from html import unescape

import pytest

from tests.pushes import pushed
from tests.sheets.clocks.examples import new_clock
from tests.sheets.scenes.examples import page_id, prepare
from tests.sheets.scenes.test_present_scene import screen
from tests.sheets.transfer.calls import assert_round_trip


def write(party, prep):
    return party.gm.patch(party.campaign + "next-session/", prep=prep)


def links(html):
    """The address of each preview, by its link's words."""
    found = re.findall(r'data-preview="([^"]+)"[^>]*><svg.*?</svg>([^<]*)</a>', html)
    return {unescape(words): unescape(address) for address, words in found}


def preview(party, words):
    return party.gm.browser().get(links(screen(party, party.gm))[words]).content.decode()


def actions_in(html):
    return set(re.findall(r'hx-(?:post|patch)="/api/v1/([^"]+)"', html))


def test_each_kind_of_link_offers_what_can_be_done_with_it(party):
    letter, raid = page_id(party, "The letter", "handout"), new_clock(party, "The raid")[0]
    warden, heist = party.npc("Warden", hidden=True)[0], prepare(party, "The heist")
    write(party, "[[the LETTER]] [[The raid|time]] [[Warden]] [[The heist]] [[Hero]] [[Nobody]]")
    assert set(links(screen(party, party.gm))) == {"the LETTER", "time", "Warden", "The heist"}
    assert actions_in(preview(party, "the LETTER")) == {f"pages/{letter}/show/"}
    assert actions_in(preview(party, "time")) == {f"clocks/{raid}/{a}/" for a in ("tick", "reveal")}
    assert actions_in(preview(party, "Warden")) == {f"npcs/{warden}/place/"}
    assert actions_in(preview(party, "The heist")) == {heist + "begin/"}


def test_a_link_offers_everything_that_bears_its_name(party):
    vault, scene = page_id(party, "The vault", "place"), prepare(party, "The vault")
    write(party, "[[The vault]]")
    offered = {f"pages/{vault}/show/", party.campaign + "scene/", scene + "begin/"}
    assert actions_in(preview(party, "The vault")) == offered


def test_a_gang_enters_together_and_one_that_is_named_alone(party):
    guard, path = party.npc("Guard", hidden=True)[:2]
    party.gm.post(path + "copies/", copies=2)
    write(party, "[[Guard]] [[Guard 2]]")
    gang, alone = preview(party, "Guard"), preview(party, "Guard 2")
    assert "Guard × 3" in gang and '"gang": true' in gang
    assert actions_in(gang) == {f"npcs/{guard}/place/"}
    assert "Guard 2" in alone and '"gang"' not in alone


@pytest.mark.parametrize("kind", ["npc", "clock", "scene"])
def test_a_link_follows_a_rename_until_something_else_takes_the_name(party, kind):
    path = {
        "npc": lambda: party.npc("Dawn", hidden=True)[1],
        "clock": lambda: new_clock(party, "Dawn")[1],
        "scene": lambda: prepare(party, "Dawn"),
    }[kind]()
    write(party, "[[Dawn]]")
    for name in ("Daw", "Sunrise"):
        party.gm.patch(path, name=name)
    assert "Sunrise" in preview(party, "Dawn")
    assert_round_trip(party.row)
    new_clock(party, "Dawn")
    assert "Sunrise" not in preview(party, "Dawn")


def test_a_link_comes_alive_with_its_thing_and_dies_with_it(party):
    write(party, "[[The raid]]")
    made = party.gm.post(party.campaign + "clocks/", name="The raid", segments=4)
    redraw = 'id="text-news" data-all'
    assert redraw in pushed(party, party.gm, made)
    address = links(screen(party, party.gm))["The raid"]
    assert redraw in pushed(party, party.gm, party.gm.delete(f"clocks/{made['id']}/"))
    assert not links(screen(party, party.gm))
    assert "Nothing has this name any more." in party.gm.browser().get(address).content.decode()


def test_other_texts_do_not_link_to_what_is_for_gms(party):
    new_clock(party, "The raid")
    page = page_id(party, "Notes", text="[[The raid]]", gm_text="[[The raid]]", everybody=True)
    for person in (party.gm, party.anna):
        assert not links(person.browser().get(f"/pages/{page}/").content.decode())


def test_the_prep_moves_to_the_session_that_starts(party):
    write(party, "The ferry sinks.")
    started = party.gm.post(party.campaign + "sessions/")
    html = pushed(party, party.gm, started)
    assert f'data-text="session:{started["id"]} prep"' in html and "The ferry sinks." in html
    assert "ferry" not in pushed(party, party.anna, started)


def test_the_present_scenes_notes_come_and_go_with_it(party):
    heist = prepare(party, gm_text="The clerk lies.")
    assert "The clerk lies." not in screen(party, party.gm)
    began = party.gm.post(heist + "begin/")
    assert "The clerk lies." in pushed(party, party.gm, began)
    assert "clerk" not in pushed(party, party.anna, began) + screen(party, party.anna)
    moved_on = pushed(party, party.gm, party.gm.post(party.campaign + "new-scene/"))
    assert 'id="scene-notes"' in moved_on and "The clerk lies." not in moved_on


def test_titles_are_suggested_once_each_with_their_kind(party):
    page_id(party, "The vault", "place"), prepare(party, "The vault"), prepare(party, "Vaults")
    party.npc("Vault keeper", hidden=True), new_clock(party, "A [vault] opens")
    found = party.gm.list(party.campaign + "prep/titles/?q=vault")
    assert [(each["title"], each["kind"]) for each in found] == [
        ("Vault keeper", "npc"),
        ("Vaults", "scene"),
        ("A vault opens", "clock"),
        ("The vault", "place"),
    ]


def test_a_cards_risk_names_no_fallout(party):
    party.gm.post(party.hero + "stress/", track="mind", amount=3, faces=[10])
    risk = re.search(rf'id="card-{party.hero_id}-risk".*?</p>', screen(party, party.gm), re.S)[0]
    assert "30% risk" in risk and "minor" not in risk.lower()


def test_an_edit_of_the_summary_and_the_prep_together_tells_gms_alone_of_the_prep(party):
    session = party.gm.post(party.campaign + "sessions/")["id"]
    edit = party.gm.patch(f"sessions/{session}/", summary="We fled.", prep="The ferry sinks.")
    told = f'data-text="session:{session} prep"'
    assert told in pushed(party, party.gm, edit).partition("text-news")[2]
    assert told not in pushed(party, party.anna, edit)
