"""For whom, and for how long, a page that the GM shows stands in the scene."""

import re

from tests.pushes import pushed
from tests.sheets.journal.examples import new_page
from tests.sheets.scenes.test_present_scene import screen, table_screen


def shown(party):
    """To Anna, to Ben and on the table screen."""
    screens = (screen(party, party.anna), screen(party, party.ben), table_screen(party))
    return ["".join(re.findall('id="shown-title">([^<]*)', html)) for html in screens]


def show_to_anna(party, title):
    page = new_page(party, title)
    party.gm.post(page + "share/", members=[party.anna.member.pk])
    return page, party.gm.post(page + "show/")


def test_a_private_showing_changes_nothing_for_the_others(party):
    party.gm.post(new_page(party, "Map") + "show/", everybody=True)
    show_to_anna(party, "Note")
    letter, showing = show_to_anna(party, "Letter")
    assert shown(party) == ["Letter", "Map", "Map"]
    assert pushed(party, party.ben, showing) == ""
    assert [party.gm.get(letter)[key] for key in ("shown", "on_table")] == [True, False]
    assert "shown" not in party.anna.get(letter)
    party.gm.delete(letter + "show/")
    assert shown(party) == ["Map"] * 3


def test_a_showing_to_everybody_ends_all_earlier_ones(party):
    show_to_anna(party, "Letter")
    page = new_page(party, "Map")
    party.gm.post(page + "show/", everybody=True)
    assert shown(party) == ["Map"] * 3
    party.gm.delete(page + "show/")
    assert shown(party) == [""] * 3


def test_it_follows_its_sharing_and_its_edits_until_nobody_may_see_it(party):
    gm, page = party.gm, new_page(party, "Map")
    gm.post(page + "show/", everybody=True)
    gm.post(page + "share/", members=[party.ben.member.pk])
    assert shown(party) == ["", "Map", ""]
    assert "Go north" in pushed(party, party.ben, gm.patch(page, text="Go north"))
    gm.post(page + "share/"), gm.post(page + "share/", everybody=True)
    assert shown(party) == [""] * 3


def test_a_new_scene_ends_it_and_it_can_be_shown_again(party):
    page = new_page(party, "Map")
    party.gm.post(page + "show/", everybody=True)
    began = party.gm.post(party.campaign + "new-scene/")
    assert 'id="shown"' in pushed(party, party.anna, began)
    assert (shown(party), party.gm.get(page)["on_table"]) == ([""] * 3, False)
    party.gm.post(page + "show/")
    assert shown(party) == ["Map"] * 3
