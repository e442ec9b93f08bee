"""What is played between two sessions."""

from datetime import timedelta

from django.db.models import F

from tests.sheets.clocks.examples import new_clock
from tests.sheets.sessions.test_lines import say, star, story
from tests.sheets.sessions.test_sessions import start


def ended(party):
    session = start(party)
    party.gm.post(session + "end/")
    return session


def as_hero(party, text):
    return party.anna.post(party.campaign + "chat/", text=text, character=party.hero_id)


def test_the_story_by_post_follows_the_session_in_its_recap_and_in_the_book(party):
    session = ended(party)
    say(party, "Does Thursday suit everybody?")
    say(party, "Yes!", party.ben)
    party.gm.post(party.campaign + "new-scene/", name="At the well")
    say(party, "Rain falls.\n\nA *bell* rings.")
    post = as_hero(party, "Who is their?")
    party.anna.post(party.event(post) + "edit/", text="Who is there?")
    say(party, "/w Anna It is your sister.")
    party.undo(as_hero(party, "I run."))
    as_hero(party, "/me draws a knife.")
    say(party, "brb", party.ben)
    star(party, say(party, "Best scene yet.", party.ben))
    party.check(9)
    party.gm.post(party.hero + "stress/", track="mind", amount=6, faces=[1])
    following = start(party)
    as_hero(party, "At the table again.")
    *told, check, fallout = story(party.anna, session)
    assert told == [
        "After the session",
        "At the well",
        "Rain falls.\nA bell rings.",
        "Hero: Who is there?",
        "Hero draws a knife.",
        "Ben: Best scene yet.",
    ]
    assert ("Hero" in check, "Success" in check) == (True, True)
    assert fallout == "Hero – Moderate fallout: not yet named"
    recap = party.anna.get(session)
    assert [point["total"] for arc in recap["arcs"] for point in arc["stress"]] == [0] * 4
    assert story(party.anna, following) == []
    assert party.ben.get(party.campaign + "story/")["chapters"][0]["story"] == recap["story"]
    assert "### After the session" in party.ben.send("GET", session + "markdown/").text


def test_setting_the_next_scene_and_talking_are_no_story(party):
    session = ended(party)
    party.gm.post(party.campaign + "new-scene/", name="At the well")
    party.npc(), new_clock(party, hidden=False), say(party, "See you on Thursday.")
    assert story(party.anna, session) == []


def test_a_secret_check_by_post_stays_out_of_the_public_recap(party):
    session = ended(party)
    party.check(9, 9, secret=True, mastery="Poisons")
    assert story(party.ben, session, "?secrets=true") == story(party.anna, session) == []
    assert len(story(party.anna, session, "?secrets=true")) == 2


def test_a_check_waits_through_days_scenes_and_the_end_of_a_session(party):
    session = start(party)
    party.gm.post(party.campaign + "roll-requests/", characters=[party.hero_id], note="The ledge")
    party.gm.post(session + "end/")
    party.gm.post(party.campaign + "new-scene/")
    party.row.events.update(created_at=F("created_at") - timedelta(days=9))
    assert party.waiting(party.anna) == ["roll_request"]
    party.anna.post(party.prompt("roll_request") + "roll/", faces=[9])
    assert story(party.ben, session)[-1] == "Hero · as the GM asked · Success"
    party.gm.post(party.campaign + "roll-requests/", characters=[party.hero_id], note="The roof")
    assert "The roof" in story(party.ben, session)[-1]


def test_what_a_gm_writes_around_a_check_is_told_whoever_is_the_gm_later(party):
    session = ended(party)
    say(party, "3. Oktober, and the ledge is wet.")
    party.check(9)
    say(party, "You are across.")
    say(party, "My dentist is on Thursday.", party.ben)
    told = ["3. Oktober, and the ledge is wet.", "Hero · Success", "You are across."]
    assert story(party.anna, session)[1:] == told
    party.gm.post(f"members/{party.ben.member.pk}/role/", role="gm")
    party.ben.post(f"members/{party.gm.member.pk}/role/", role="player")
    assert story(party.anna, session)[1:] == told


def test_reopening_a_session_keeps_what_was_played_by_post(party):
    session = ended(party)
    as_hero(party, "Who is there?"), party.check(9)
    party.gm.post(session + "reopen/")
    as_hero(party, "At the table again."), party.check(9)
    party.gm.post(session + "end/")
    assert story(party.ben, session) == ["Hero: Who is there?", "Hero · Success"]
    book = party.ben.get(party.campaign + "story/")
    assert book["chapters"][0]["story"] == party.ben.get(session)["story"]
