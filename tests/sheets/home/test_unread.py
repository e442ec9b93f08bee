"""Whispers, posts and pages stay unread on the server."""

from tests.pushes import pushed
from tests.sheets.journal.examples import new_page
from tests.sheets.sessions.test_lines import page, say


def counts(party, person):
    missed = person.get(party.campaign + "missed/")
    return missed["whispers"], missed["posts"], missed["pages"]


def test_each_member_has_their_own_counts_and_a_gm_too(party):
    say(party, "/w Anna Run.")
    say(party, "/w gm I lie.", party.ben)
    say(party, "/w Ben Psst.", party.anna)
    say(party, "Good evening.", party.anna)
    say(party, "/r d6", party.anna)
    new_page(party, "Rumours", party.anna, everybody=True)
    assert counts(party, party.anna) == (1, 0, 0)
    assert counts(party, party.ben) == (1, 1, 1)
    assert counts(party, party.gm) == (1, 2, 1)


def test_a_whisper_stays_unread_until_it_is_marked_itself(party):
    first, second = (say(party, f"/w Anna {words}")["seq"] for words in ("Run.", "Now."))
    post, unread = say(party, "Rain."), party.campaign + "unread/"
    for path in (party.hero, party.campaign + "log/", party.campaign + "home/part/"):
        page(party.anna, path)
    party.anna.post(party.campaign + "missed/", seq=post["seq"], keep=["posts"])
    assert party.anna.get(unread) == {
        "whispers": [first, second],
        "posts": [post["seq"]],
        "pages": 0,
    }
    left = party.anna.post(unread, events=[post["seq"], second])
    assert left == {"whispers": [first], "posts": [], "pages": 0}
    party.ben.post(unread, events=[first])
    assert counts(party, party.anna) == (1, 0, 0)
    party.anna.post(party.campaign + "missed/", seq=post["seq"])
    assert counts(party, party.anna) == (0, 0, 0)


def test_what_is_taken_back_is_no_longer_unread(party):
    party.undo(say(party, "/w Anna Run."))
    party.gm.post(new_page(party, "The mill", everybody=True) + "share/", everybody=False)
    assert counts(party, party.anna) == (0, 0, 0)


def test_only_those_who_may_read_a_whisper_are_told_to_count_again(party):
    whisper = say(party, "/w Anna Run.")
    assert 'id="unread-news"' in pushed(party, party.anna, whisper)
    assert pushed(party, party.ben, whisper) == ""


def test_a_former_gm_is_not_shown_the_whispers_that_they_left_unread(party):
    seat = f"members/{party.ben.member.pk}/role/"
    party.gm.post(seat, role="gm")
    say(party, "/w gm I am the traitor.", party.anna)
    party.gm.post(seat, role="player")
    assert "traitor" not in page(party.ben, party.campaign + "dialogs/news/")
