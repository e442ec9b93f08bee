import json

import pytest

from tests.party import Party, Person, state_of_play


def fate(party):
    return party.sheet("out", "fate", "fate_words")


def strike_down(party):
    for _wound in range(4):
        party.wound()
    return party.gm.post(party.hero + "damage/", amount=99)


def page(person, path):
    return person.browser().get(f"/{path}", follow=True).content.decode()


def story(party, session):
    return [line["text"] for line in party.ben.get(f"sessions/{session['id']}/")["story"]]


def test_the_player_names_the_fate_once_and_everybody_reads_it(party):
    party.anna.refused(409, party.hero + "fate/", fate="dead")
    blow = strike_down(party)
    party.ben.refused(403, party.hero + "fate/", fate="dead")
    party.anna.refused(400, party.hero + "fate/", words="  ")
    named = party.anna.post(party.hero + "fate/", fate="dead", words="holds the <b>bridge")
    assert (named["entry"], fate(party)) == (blow["entry"], (True, "dead", "holds the <b>bridge"))
    assert "Anna" in party.gm.refused(409, party.hero + "fate/", fate="unconscious")["detail"]
    for path in (party.hero, party.hero + "print/", party.campaign):
        assert "dead, holds the &lt;b&gt;bridge" in page(party.ben, path)
    hits = party.ben.get(party.campaign + "search/?q=bridge")["results"]
    assert "character" in {hit["kind"] for hit in hits}


def test_the_gm_is_asked_only_where_no_player_is(party):
    strike_down(party)
    asked, awaited = f'id="open-fate-{party.hero_id}"', f'id="awaited-fate-{party.hero_id}"'
    assert asked in page(party.anna, party.hero)
    assert awaited in page(party.gm, party.campaign)
    assert asked not in page(party.ben, party.hero)
    party.gm.patch(party.hero, absent=True)
    assert asked in page(party.gm, party.campaign)
    party.gm.patch(party.hero, absent=False)
    party.gm.post(party.hero + "owner/", owner=None)
    assert asked in page(party.gm, party.campaign)


def test_a_new_character_is_offered_on_the_fallen_ones_play_alone(party):
    second = party.anna.post(party.campaign + "characters/", name="Second")["id"]
    party.gm.post(party.hero + "retire/", fate="Sails south")
    assert "Choose a new character" in page(party.anna, party.hero)
    assert "Choose a new character" not in page(party.anna, f"characters/{second}/")
    assert "Choose a new character" not in page(party.gm, party.hero)


def test_undoing_the_blow_takes_the_fate_with_it(party):
    blow = strike_down(party)
    party.anna.post(party.hero + "fate/", fate="dead")
    party.anna.patch(party.hero + "fate/", words="at the lock")
    party.undo(blow)
    assert fate(party) == (False, "", "")


def test_a_fate_outlasts_a_correction_and_returns_with_the_blow(party):
    blow = strike_down(party)
    party.anna.post(party.hero + "fate/", words="Falls in the canl")
    party.anna.patch(party.hero + "fate/", words="Falls in the canal")
    harder = party.gm.post(party.event(blow) + "correct-harm/", amount=50)
    assert fate(party) == (True, "other", "Falls in the canal")
    scratch = party.gm.post(party.event(harder) + "correct-harm/", amount=1)
    assert fate(party) == (False, "", "")
    party.gm.post(party.event(scratch) + "back-to-original/")
    assert fate(party) == (True, "other", "Falls in the canal")


def test_the_fate_after_a_secret_roll_is_public_and_follows_its_correction(party):
    for _wound in range(4):
        party.wound()
    roll = party.check(2, secret=True)
    party.gm.post(party.prompt("cost") + "settle/", track="toughness", amount=99)
    party.anna.post(party.hero + "fate/", fate="dead")
    seen = [event["kind"] for event in party.log(party.ben) if event["entry"] == roll["entry"]]
    assert sorted(seen) == ["character_fate", "damage"]
    party.gm.post(party.event(roll) + "correct-check/", mastery="Luck", faces=[3])
    assert fate(party) == (True, "dead", "")


@pytest.mark.parametrize(("way", "body"), [("bring-back/", {}), ("by-hand/", {"out": False})])
def test_the_fate_goes_when_a_character_comes_back(party, way, body):
    party.gm.post(party.hero + "retire/", fate="Sails south")
    party.gm.post(party.hero + "by-hand/", out=True, stress={"mind": 1})
    back = party.gm.post(party.hero + way, **body)
    assert (fate(party), party.sheet("retired")) == ((False, "", ""), False)
    party.undo(back)
    assert (fate(party), party.sheet("retired")) == ((True, "other", "Sails south"), True)


@pytest.mark.parametrize("toughness", [True, False])
def test_a_retired_character_is_out_and_nothing_waits_for_them(db, toughness):
    party = Party(toughness=toughness)
    party.check(2)
    party.gm.post(party.campaign + "roll-requests/", characters=[party.hero_id])
    party.anna.post(party.hero + "help/", character=party.friend_id)
    before = state_of_play()
    party.anna.refused(403, party.hero + "retire/")
    retired = party.gm.post(party.hero + "retire/", fate="Sails south")
    assert (fate(party), party.waiting()) == ((True, "other", "Sails south"), [])
    assert party.gm.list(party.campaign + "offers/") == []
    party.anna.refused(409, party.hero + "checks/")
    party.gm.refused(409, party.hero + "retire/", fate="Twice")
    party.undo(retired)
    assert state_of_play() == before


def test_without_toughness_only_retiring_counts(party):
    strike_down(party)
    party.anna.post(party.hero + "fate/", fate="dead")
    party.configure(toughness=False)
    assert fate(party) == (False, "", "")
    retired = party.gm.post(party.hero + "retire/")
    assert party.anna.post(party.hero + "fate/", words="Rests")["follows"] == retired["seq"]
    party.undo(retired)
    party.configure(toughness=True)
    assert fate(party) == (True, "dead", "")


def test_a_fate_that_is_changed_later_stays_in_its_own_recap(party):
    first = party.gm.post(party.campaign + "sessions/")
    retired = party.gm.post(party.hero + "retire/", fate="Sails suoth")
    party.gm.post(f"sessions/{first['id']}/end/")
    second = party.gm.post(party.campaign + "sessions/")
    party.anna.refused(400, party.hero + "fate/", "PATCH", words="Sails suoth")
    party.anna.refused(400, party.hero + "fate/", "PATCH", words="")
    changed = party.anna.patch(party.hero + "fate/", words="Sails south")
    party.gm.refused(409, party.hero + "fate/", "PATCH", words="Stays", since=retired["seq"] + 1)
    assert story(party, first) == ["Hero leaves the story.", "The fate of Hero: Sails south"]
    assert story(party, second) == []
    assert "back-to-original" not in page(party.gm, party.campaign)
    party.undo(changed)
    assert fate(party) == (True, "", "")


def test_the_table_screen_shows_a_fate_until_the_next_scene(party):
    party.gm.post(party.campaign + "table-screen/")
    party.row.refresh_from_db()
    party.gm.post(party.hero + "retire/", fate="Sails south")
    screen, shown = f"table/{party.row.table_code}/", f'id="fallen-{party.hero_id}"'
    assert shown in page(Person(), screen)
    began = party.gm.post(party.campaign + "new-scene/")
    assert shown not in page(Person(), screen)
    party.undo(began)
    assert shown in page(Person(), screen)


def test_a_fate_travels_in_the_characters_file_and_can_be_changed_there(party):
    party.gm.post(party.hero + "retire/", fate="Sails south")
    file = json.dumps(party.anna.get(party.hero + "export/"))
    other = Party(toughness=False)
    made = other.anna.post(other.campaign + "characters/import/", text=file)["characters"][0]
    path = f"characters/{made['id']}/"
    sheet = other.ben.get(path)
    assert (sheet["out"], sheet["retired"], sheet["fate_words"]) == (True, True, "Sails south")
    other.anna.refused(409, path + "fate/", fate="dead")
    other.anna.patch(path + "fate/", fate="dead")
    assert other.ben.get(path)["fate"] == "dead"


def test_a_fate_that_is_mended_a_session_later_stays_in_its_recap_and_out_of_the_scene(party):
    first = party.gm.post(party.campaign + "sessions/")
    party.gm.post(party.hero + "retire/")
    assert [each["name"] for each in party.ben.get(party.campaign + "story/")["fallen"]] == ["Hero"]
    party.gm.post(f"sessions/{first['id']}/end/")
    party.anna.post(party.hero + "fate/", words="Sails suoth")
    second = party.gm.post(party.campaign + "sessions/")
    party.anna.patch(party.hero + "fate/", words="Sails south")
    assert story(party, first) == ["Hero leaves the story.", "The fate of Hero: Sails south"]
    assert story(party, second) == []
    assert 'id="fallen-' not in page(party.ben, party.friend)
