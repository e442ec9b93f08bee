import pytest
from django.urls import reverse

from tests.party import Person
from tests.sheets.growth.examples import award, entry
from tests.sheets.sessions.test_recap import told
from tests.sheets.sessions.test_sessions import start
from tests.sheets.transfer.calls import assert_round_trip


def waiting(party):
    return [each["tier"] for each in party.ben.list(party.campaign + "advances/")]


def spend(party, ability):
    return party.anna.post(party.hero + "advance/", entry=ability)


@pytest.fixture
def rich(party):
    grants = {
        "skills": ["Fight", "Sneak"],
        "domains": ["Occult"],
        "free_slots": {"mind": 2},
        "armour": 2,
        "refresh": "Pray.",
        "entries": [entry(party, "weapon", "Knife")],
    }
    return entry(party, "ability", "Blessed", tier="low", grants=grants)


def test_the_lowest_advance_that_fits_is_spent(party):
    medium, high, higher = (
        entry(party, "ability", name, tier=tier)
        for name, tier in (("A", "medium"), ("B", "high"), ("C", "high"))
    )
    for tier in ("high", "low", "medium"):
        award(party, tier)
    assert spend(party, medium)["data"]["tier"] == "medium"
    spend(party, high)
    party.anna.refused(409, party.hero + "advance/", entry=higher)
    assert waiting(party) == ["low"]
    party.anna.post(party.hero + "advance/", name="My trick", text="It works.")
    assert waiting(party) == []
    assert [item["name"] for item in party.sheet("items")] == ["A", "B", "My trick"]


def test_only_the_own_class_and_open_abilities_are_offered_and_taken(party):
    own, other = entry(party, "class", "Thief"), entry(party, "class", "Priest")
    fits = entry(party, "ability", "Fingers", tier="low", **{"class": own})
    foreign = entry(party, "ability", "Sermon", tier="low", **{"class": other})
    core = entry(party, "ability", "Nimble", **{"class": own})
    hidden = entry(party, "ability", "Forbidden", tier="low", hidden=True)
    entry(party, "ability", "Hardy", tier="low"), entry(party, "ability", "Mighty", tier="high")
    pia = party.anna.post(party.campaign + "characters/", name="Pia", from_library=[own])["id"]
    party.gm.patch(f"library/{own}/", name="Cutpurse")
    award(party, characters=[pia])
    page = party.anna.browser().get(f"/characters/{pia}/dialogs/advance/").text
    names = ("Fingers", "Sermon", "Nimble", "Forbidden", "Hardy", "Mighty")
    assert [name for name in names if name in page] == ["Fingers", "Hardy"]
    for status, ability in ((409, foreign), (409, core), (400, hidden), (400, own)):
        party.anna.refused(status, f"characters/{pia}/advance/", entry=ability)
    party.anna.post(f"characters/{pia}/advance/", entry=fits)


def test_nobody_takes_an_ability_twice_whatever_it_is_called_by_now(party, rich):
    award(party), award(party)
    first = spend(party, rich)
    party.anna.refused(409, party.hero + "advance/", name="BLESSED")
    party.anna.patch(f"items/{first['data']['ability']['id']}/", name="Lucky")
    party.gm.patch(f"library/{rich}/", name="Favoured")
    party.anna.refused(409, party.hero + "advance/", entry=rich)
    party.undo(first)
    spend(party, rich)


def test_undo_subtracts_what_was_granted_and_keeps_later_edits(party, rich):
    party.anna.patch(party.hero, armour=1, refresh_action="Drink.")
    awarded, spent = award(party), spend(party, rich)
    assert party.sheet("armour", "masteries", "refresh_action") == (3, ["Fight"], "Drink.\nPray.")
    party.gm.refused(409, party.event(awarded) + "undo/")
    edits = {"armour": 5, "free_slots": {"mind": 1}, "skills": ["Fight", "Sneak", "Steal"]}
    party.anna.patch(party.hero, **edits)
    party.anna.delete(f"items/{spent['data']['granted']['items'][0]['id']}/")
    party.anna.patch(f"items/{spent['data']['granted']['masteries'][0]['id']}/", name="Duels")
    party.gm.patch(f"traits/{party.row.traits.get(name='Sneak').pk}/", name="Creep")
    party.gm.delete(f"traits/{party.row.traits.get(name='Occult').pk}/")
    party.gm.delete(f"library/{rich}/")
    party.undo(spent)
    assert party.sheet("armour", "items", "refresh_action") == (3, [], "Drink.")
    assert party.sheet("skills", "domains") == (["Fight", "Steal"], ["Crime"])
    assert (party.sheet("free_slots")["mind"], waiting(party)) == (0, ["low"])
    party.undo(awarded)
    assert waiting(party) == []


def test_an_advance_is_undone_in_an_imported_campaign(party, rich):
    fields = ("skills", "domains", "armour", "free_slots", "items", "refresh_action")
    before = party.sheet(*fields)
    award(party)
    spent = spend(party, rich)
    gm = Person(user=party.gm.user)
    made = gm.succeed("POST", "campaigns/import/", gm.get(party.campaign + "export/"))
    gm.post(f"campaigns/{made['id']}/events/{spent['seq']}/undo/")
    hero = gm.list(f"campaigns/{made['id']}/characters/")[0]
    assert tuple(hero[field] for field in fields) == before
    assert len(gm.list(f"campaigns/{made['id']}/advances/")) == 1


def test_an_award_and_play_never_block_each_others_undo(party):
    earlier = party.gm.post(party.hero + "stress/", track="mind", amount=1, faces=[10])
    awarded = award(party)
    party.undo(earlier)
    party.gm.post(party.hero + "stress/", track="mind", amount=1, faces=[10])
    party.undo(awarded)
    assert waiting(party) == []


def test_the_recap_tells_of_both(party, rich):
    session = party.gm.post(party.campaign + "sessions/")["id"]
    party.gm.post(party.campaign + "advances/", tier="medium", reason="The bridge held.")
    spend(party, rich)
    recap = party.ben.browser().get(reverse("recap", args=[session])).text
    assert "A medium advance for Hero, Friend. The bridge held." in recap
    assert "Hero advances, and gains “Blessed”." in recap


@pytest.mark.parametrize("next_has_begun", [False, True])
def test_advances_between_sessions_close_the_last_recap(party, rich, next_has_begun):
    session = start(party)
    party.gm.post(session + "end/")
    party.undo(award(party, "high"))
    award(party)
    spend(party, rich)
    following = start(party) if next_has_begun else None
    assert told(party, session) == [
        "A low advance for Hero.",
        "Hero advances, and gains “Blessed”.",
    ]
    assert not following or told(party, following) == []


def test_a_gm_who_chooses_for_a_player_grants_nothing_hidden(party):
    coin = entry(party, "equipment", "Cursed coin", hidden=True)
    patron = entry(party, "ability", "Patron", tier="low", grants={"entries": [coin]})
    rite = entry(party, "ability", "Secret rite", tier="low", hidden=True)
    award(party)
    dialog = party.gm.browser().get(f"/{party.hero}dialogs/advance/").text
    assert [name for name in ("Patron", "Cursed coin", "Secret rite") if name in dialog] == [
        "Patron"
    ]
    party.gm.refused(400, party.hero + "advance/", entry=rite)
    party.gm.post(party.hero + "advance/", entry=patron)
    assert [item["name"] for item in party.sheet("items")] == ["Patron"]


def test_two_gms_at_once_award_one_advance(party):
    since = party.log(party.gm)[-1]["seq"]
    dialog = party.gm.browser().get(f"/{party.hero}dialogs/award/").text
    assert f'name="since" value="{since}"' in dialog
    award(party, since=since)
    party.gm.refused(409, party.campaign + "advances/", tier="low", since=since)
    award(party, characters=[party.friend_id], since=since)


def test_only_the_ability_that_was_deleted_from_the_sheet_can_be_taken_again(party):
    taste, smell = (entry(party, "ability", name, tier="low") for name in ("Taste", "Smell"))
    grants = {"entries": [entry(party, "weapon", "Ladle"), taste, smell]}
    cook = entry(party, "class", "Cook", grants=grants)
    pia = party.anna.post(party.campaign + "characters/", name="Pia", from_library=[cook])
    advance = f"characters/{pia['id']}/advance/"
    lines = {item["name"]: f"items/{item['id']}/" for item in pia["items"]}
    for name in ("Taste", "Smell"):
        party.anna.patch(lines[name], name=f"My {name}")
    line = lines["Smell"]
    for _again in range(2):
        award(party, characters=[pia["id"]])
        party.anna.delete(line)
        party.anna.refused(409, advance, entry=taste)
        line = f"items/{party.anna.post(advance, entry=smell)['data']['ability']['id']}/"
    assert_round_trip(party.row)


def test_an_ability_that_is_restored_cannot_be_taken_a_second_time(party):
    hide = entry(party, "ability", "Thick hide", tier="low", grants={"armour": 1})
    award(party)
    line = f"items/{party.anna.post(party.hero + 'advance/', entry=hide)['data']['ability']['id']}/"
    party.anna.patch(line, name="Scales")
    party.anna.delete(line)
    party.anna.post(line + "restore/")
    award(party)
    party.anna.refused(409, party.hero + "advance/", entry=hide)
    assert_round_trip(party.row)


def test_undo_keeps_a_granted_refresh_action_that_the_player_has_added_to(party, rich):
    party.anna.patch(party.hero, refresh_action="Drink.")
    award(party)
    spent = spend(party, rich)
    party.anna.patch(party.hero, refresh_action="Drink.\nPray. Only at dawn.")
    party.undo(spent)
    assert party.sheet("refresh_action") == "Drink.\nPray. Only at dawn."
