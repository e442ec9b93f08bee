"""Points in the four abilities, from the library to a sheet's toughness."""

import re

import pytest

from tests.sheets.growth.examples import award, entry
from tests.sheets.growth.test_advances import spend
from tests.sheets.growth.test_making import make
from tests.sheets.transfer.calls import assert_round_trip

SPREAD = {"endurance": 2, "strength": 3, "resilience": 1, "willpower": 4}


@pytest.fixture
def knight(party):
    return entry(party, "class", "Knight", grants={"abilities": SPREAD})


@pytest.fixture
def hardy(party):
    """An ability that waits to be taken, on a sheet with 5 toughness."""
    party.anna.patch(party.hero, abilities=dict.fromkeys(SPREAD, 0))
    award(party)
    return entry(party, "ability", "Hardy", tier="low", grants={"abilities": {"endurance": 4}})


def toughness(party):
    return party.sheet("toughness", "max_toughness", "wounds")


def last_step(party, class_id, **query):
    query |= {"name": "Pia", "class": class_id}
    return party.anna.browser().get(f"/{party.campaign}new-character/", query).text


def numbers_on(page):
    """The toughness, the four abilities and the three dice."""
    found = re.findall(r'"toughness">(\d+)|value="(\d+)" (?:placeholder|selected)', page)
    return [int(shown or value) for shown, value in found]


def test_points_add_up_to_the_limit_and_give_toughness(party, knight):
    giant = entry(party, "background", "Giant", grants={"abilities": {"strength": 98}})
    sheet = make(party, knight)
    assert (sheet["abilities"], sheet["toughness"], sheet["max_toughness"]) == (SPREAD, 9, 9)
    assert make(party, knight, giant)["abilities"] == SPREAD | {"strength": 99}
    assert_round_trip(party.row)


def test_a_players_own_numbers_stand_in_place_of_the_suggestion(party, knight):
    own = {"endurance": 6, "willpower": 0}
    sheet = make(party, knight, abilities=own, dice={"largest": 12})
    assert (sheet["abilities"], sheet["toughness"]) == (SPREAD | own, 9)
    assert sheet["dice"] == {"smallest": 4, "middle": 6, "largest": 12}


@pytest.mark.parametrize("values", [{"abilities": {"strength": 100}}, {"dice": {"smallest": 20}}])
def test_impossible_numbers_make_no_character(party, knight, values):
    address = party.campaign + "characters/"
    refusal = party.anna.refused(400, address, name="Pia", from_library=[knight], **values)
    assert refusal.keys() == values.keys()
    assert not party.row.characters.filter(name="Pia").exists()


def test_the_last_step_shows_the_suggestion_or_what_fits_of_the_address(party, knight):
    assert numbers_on(last_step(party, knight)) == [9, 2, 3, 1, 4, 4, 6, 8]
    typed = {"points-endurance": "8", "points-strength": "100", "points-willpower": "²"}
    typed |= {"points-resilience": "9" * 5000, "die-largest": "12", "die-middle": "7"}
    assert numbers_on(last_step(party, knight, **typed)) == [12, 8, 3, 1, 4, 4, 6, 12]


def test_a_class_without_a_spread_leaves_it_to_the_player(party):
    page = last_step(party, entry(party, "class", "Cook"))
    assert numbers_on(page) == [5, 0, 0, 0, 0, 4, 6, 8]
    assert "Ten are usual." in page


@pytest.mark.parametrize("is_played", [True, False])
def test_points_are_shown_only_with_toughness_but_always_kept(party, knight, hardy, is_played):
    party.gm.patch(party.campaign, settings={"toughness": is_played})
    browser = party.gm.browser()
    addresses = (
        f"/{party.campaign}new-character/?name=Pia",
        f"/{party.campaign}library/?kind=class",
        f"/library/{knight}/dialog/",
        f"/{party.hero}dialogs/advance/",
    )
    pages = [last_step(party, knight), *(browser.get(address).text for address in addresses)]
    assert ["Endurance" in page for page in pages] == [is_played] * 5
    spend(party, hardy)
    assert ("Endurance +4" in browser.get(f"/{party.campaign}").text) == is_played
    made = make(party, knight)
    assert party.row.characters.get(pk=made["id"]).toughness.maximum == 9


def test_an_advance_keeps_what_is_crossed_off_and_its_undo_keeps_later_edits(party, hardy):
    party.gm.post(party.hero + "damage/", amount=3)
    spent = spend(party, hardy)
    assert toughness(party) == (4, 7, [])
    party.anna.patch(party.hero, abilities={"endurance": 7, "strength": 2})
    party.undo(spent)
    points = party.sheet("abilities")
    assert (points["endurance"], points["strength"], toughness(party)) == (3, 2, (4, 7, []))
    party.gm.refused(409, party.event(spent) + "undo/")
    assert party.sheet("abilities") == points


def test_an_undo_takes_neither_the_last_point_nor_more_than_there_is(party, hardy):
    party.anna.patch(party.hero, abilities={"strength": 6})
    party.gm.post(party.hero + "damage/", amount=6)
    spent = spend(party, hardy)
    party.anna.patch(party.hero, abilities={"endurance": 3, "strength": 2})
    party.undo(spent)
    assert (party.sheet("abilities")["endurance"], toughness(party)) == (0, (1, 6, []))
    assert_round_trip(party.row)
    party.anna.patch(party.hero, abilities={"strength": 6})
    assert toughness(party) == (2, 8, [])


def test_who_is_out_has_nothing_left_after_an_advance_and_its_undo(party, hardy):
    for _wound in range(5):
        party.gm.post(party.hero + "damage/", amount=5)
    spent = spend(party, hardy)
    assert party.sheet("out", "toughness", "max_toughness") == (True, 0, 7)
    party.undo(spent)
    assert party.sheet("out", "toughness", "max_toughness") == (True, 0, 5)
