"""What a returning player is told."""

import pytest

from sheets.home.models import ReadMark
from tests.sheets.clocks.examples import new_clock
from tests.sheets.journal.examples import new_page
from tests.sheets.sessions.test_lines import page, say, star, story
from tests.sheets.sessions.test_sessions import start


def catch_up(party, person, **options):
    missed = party.campaign + "missed/"
    person.post(missed, seq=person.get(missed)["last_seq"], **options)


def play(party, name, *npcs, summary=""):
    session = start(party, name=name)
    for npc in npcs:
        party.npc(npc)
    party.gm.post(session + "end/")
    party.gm.patch(session, summary=summary)
    return session


def test_a_returning_player_is_told_a_few_lines_once(party):
    missed = party.campaign + "missed/"
    party.anna.post(missed, seq=party.anna.get(missed)["last_seq"])
    session = start(party, name="The heist")
    star(party, say(party, "The first word"), party.gm)
    for letter in "ABCDEFG":
        party.npc(f"Agent {letter}")
    party.npc("Spy", hidden=True)
    party.gm.post(session + "end/")
    party.gm.patch(session, summary="We **fled**.")
    news = party.anna.get(missed)
    texts = [line["text"] for line in news["story"]]
    assert texts == [
        "Greta: The first word",
        *(f"Agent {letter} enters the scene." for letter in "DEFG"),
    ]
    assert (news["more"], news["session"]["name"]) == (3, "The heist")
    assert "We <strong>fled</strong>." in page(party.anna, missed)
    # Ben has no mark, and did nothing since before the session.
    assert party.ben.get(missed) == news
    for seq in (2**31, 1):
        party.anna.post(missed, seq=seq)
    assert page(party.anna, missed).strip() == ""
    party.npc("Latecomer")
    assert len(party.anna.get(missed)["story"]) == 1


def test_offers_of_help_do_not_crowd_out_what_a_returning_player_missed(party):
    missed = party.campaign + "missed/"
    party.anna.post(missed, seq=party.anna.get(missed)["last_seq"])
    party.npc("Guard")
    for route in ("help/", "help/withdraw/") * 3:
        party.ben.post(party.friend + route, character=party.hero_id)
    assert party.anna.get(missed)["story"][0]["text"] == "Guard enters the scene."


def test_a_returning_player_is_told_of_a_full_clock_and_of_no_nameless_scene(party):
    missed, clock = party.campaign + "missed/", new_clock(party, hidden=False)[1]
    party.anna.post(missed, seq=party.anna.get(missed)["last_seq"])
    party.gm.post(clock + "tick/", by=6)
    party.gm.post(party.campaign + "new-scene/")
    assert story(party.anna, missed) == ["The clock “The raid” is full."]
    for letter in "ABCDEF":
        party.npc(f"Agent {letter}")
    assert story(party.anna, missed)[0] == "The clock “The raid” is full."


def test_every_missed_session_is_told_with_its_own_lines_and_its_paragraphs(party):
    play(party, "Attended", "Ferryman")
    catch_up(party, party.anna)
    party.npc("Messenger")
    play(party, "The heist", *"ABCDEFG", summary="We broke in.\n\nWe got out.")
    play(party, "A quiet one")
    play(party, "The chase", "Hound")
    news = party.anna.get(party.campaign + "missed/")
    told = [(each["name"], len(each["story"]), each["more"]) for each in news["sessions"]]
    assert told == [("The heist", 5, 2), ("A quiet one", 0, 0), ("The chase", 1, 0)]
    assert [line["text"] for line in news["before"]] == ["Messenger enters the scene."]
    html = page(party.anna, party.campaign + "missed/")
    assert "<p>We broke in.</p>\n<p>We got out.</p>" in html
    assert ["A quiet one" in html, "Hound" in html, "data-stays" in html] == [False, True, True]


def test_it_never_appears_empty(party):
    catch_up(party, party.anna)
    play(party, "Nothing happened", summary=" \n")
    assert len(party.anna.get(party.campaign + "missed/")["sessions"]) == 1
    assert page(party.anna, party.campaign + "missed/").strip() == ""


def test_a_summary_that_is_written_later_waits_until_it_is_read(party):
    session, missed = play(party, "The heist", "Guard"), party.campaign + "missed/"
    catch_up(party, party.anna)
    party.gm.patch(session, summary="We fled.")
    # An open page follows the log, and shows no summary.
    catch_up(party, party.anna, keep=["posts", "summaries"])
    news = party.anna.get(missed)
    assert [(each["summary"], each["story"]) for each in news["sessions"]] == [("We fled.", [])]
    party.gm.patch(session, summary="We fled. Then we hid.")
    party.anna.post(missed, seq=news["last_seq"])
    assert party.anna.get(missed)["session"]["summary"] == "We fled. Then we hid."
    catch_up(party, party.anna)
    assert party.anna.get(missed)["sessions"] == []


def test_a_summary_of_the_running_session_waits_for_its_end(party):
    session, missed = start(party), party.campaign + "missed/"
    party.gm.patch(session, summary="We fled.")
    catch_up(party, party.anna)
    assert party.anna.get(missed)["sessions"] == []
    party.gm.post(session + "end/")
    assert party.anna.get(missed)["session"]["summary"] == "We fled."


def test_a_hidden_link_in_a_summary_is_no_news(party):
    session = play(party, "The heist", summary="We met the cook.")
    catch_up(party, party.anna)
    new_page(party, "The traitor")
    party.gm.patch(session, summary="We met [[The traitor|the cook]].")
    assert party.anna.get(party.campaign + "missed/")["sessions"] == []


@pytest.mark.parametrize("part", ["missed/", "home/part/"])
def test_acting_before_the_first_catching_up_loses_no_missed_session(party, part):
    play(party, "The heist", "Ferryman")
    assert "Ferryman" in page(party.ben, party.campaign + part)
    party.ben.post(party.friend + "checks/", faces=[9])
    assert story(party.ben, party.campaign + "missed/") == ["Ferryman enters the scene."]


def test_a_gm_who_takes_a_players_view_sets_no_mark(party):
    play(party, "The heist", "Ferryman")
    assert "Ferryman" in page(party.gm, party.campaign + "missed/", **{"as": party.ben.member.pk})
    assert not ReadMark.objects.exists()


def test_nobody_has_missed_what_they_did_themselves(party):
    start(party, name="The heist")
    for person in (party.anna, party.ben):
        catch_up(party, person)
    star(party, say(party, "I take the key", party.anna), party.gm)
    told = (person.get(party.campaign + "missed/")["story"] for person in (party.anna, party.ben))
    assert [[line["text"] for line in story] for story in told] == [[], ["Anna: I take the key"]]
