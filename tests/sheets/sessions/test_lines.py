"""A session's texts, its story and its stars."""

import re

import pytest

from campaigns.models import Event
from tests.sheets.clocks.examples import new_clock
from tests.sheets.sessions.test_sessions import start


def story(person, session, query=""):
    return [line["text"] for line in person.get(session + query)["story"]]


def say(party, text, person=None):
    return (person or party.gm).post(party.campaign + "chat/", text=text)


def star(party, answer, person=None, **body):
    return (person or party.anna).post(party.event(answer) + "star/", **body)


def page(person, path, **query):
    return person.browser().get(f"/{path}", query).text


def test_the_summary_is_for_everybody_and_the_prep_for_gms(party):
    session = start(party)
    party.gm.patch(session, summary="We fled.", prep="The mayor lies.")
    party.gm.patch(session, prep="The mayor lies twice.")
    assert party.gm.get(session)["prep"] == "The mayor lies twice."
    assert party.anna.get(session)["summary"] == "We fled."
    assert "prep" not in str([party.anna.get(session), party.log(party.anna)])
    download = party.gm.send("GET", session + "markdown/").text
    assert ("We fled." in download, "mayor" in download) == (True, False)
    assert "mayor" in page(party.gm, session)
    assert "mayor" not in page(party.anna, session)
    assert party.gm.refused(409, session, "PATCH", summary="No", versions={"summary": "old"})


def test_prep_waits_on_the_campaign_and_moves_to_the_session_that_starts(party):
    upcoming, first = party.campaign + "next-session/", start(party)
    party.gm.patch(upcoming, prep="The bridge falls.")
    assert party.gm.get(first)["prep"] == ""
    party.gm.post(first + "end/")
    assert party.gm.get(start(party))["prep"] == "The bridge falls."
    assert party.gm.get(upcoming) == {"prep": "", "starts_at": None}


def test_the_story_tells_the_evening_in_order_and_links_each_line(party):
    session = start(party)
    party.gm.post(party.campaign + "new-scene/", name="At the lock")
    guard = party.npc("Guard")[1]
    for place in ("hidden", "scene"):
        party.gm.post(guard + "place/", place=place)
    say(party, "Not worth a star")
    star(party, say(party, "Open <the> gate & run!", party.ben))
    star(party, party.check(9))
    star(party, say(party, "/r 2d6+1 = 3 5 # luck"))
    party.undo(party.gm.post(party.campaign + "new-scene/", name="Taken back"))
    party.gm.post(party.campaign + "new-scene/")
    star(party, party.gm.post(party.hero + "damage/", amount=99, description="A cut"))
    assert story(party.ben, session) == [
        "At the lock",
        "Guard enters the scene.",
        "Ben: Open <the> gate & run!",
        "Hero · Success",
        "Greta: 2d6+1 luck · 9",
        "New scene",
        "Hero takes a severe wound: A cut",
    ]
    lines = party.ben.get(session)["story"]
    assert [line["starred"] for line in lines] == [False, False, True, True, True, False, True]
    links = re.findall(r"#entry-(\d+)", page(party.ben, session))
    assert links == [str(line["entry"]) for line in lines]
    assert "### At the lock\n\n- Guard" in party.ben.send("GET", session + "markdown/").text


def test_anybody_stars_and_unstars_also_sessions_later(party):
    session, line = start(party), say(party, "Remember me")
    party.gm.post(session + "end/")
    following = start(party)
    star(party, line)
    assert (story(party.gm, session), story(party.gm, following)) == (["Greta: Remember me"], [])
    assert 'value="false" aria-pressed="true"' in page(party.ben, party.campaign + "log/")
    star(party, line, party.ben, starred=False)
    assert story(party.gm, session) == []
    party.gm.refused(409, party.event(party.anna.patch(party.hero, notes="x")) + "star/")


def test_a_star_follows_its_entry_through_corrections(party):
    session = start(party)
    for route, body, way, change in (
        ("checks/", {"faces": [9]}, "correct-check/", {"mastery": "Luck"}),
        ("damage/", {"amount": 1}, "correct-harm/", {"amount": 2}),
    ):
        star(party, answer := party.gm.post(party.hero + route, **body))
        corrected = party.gm.post(party.event(answer) + way, **change)
        original = party.gm.post(party.event(corrected) + "back-to-original/")
        starred = [line for line in party.ben.get(session)["story"] if line["starred"]]
        assert starred[-1]["entry"] == original["entry"]
    assert len(starred) == 2


def test_a_star_is_as_secret_as_its_entry(party):
    session, roll = start(party), say(party, "/gmroll d6 = 4 # poison", party.anna)
    party.ben.refused(404, party.event(roll) + "star/")
    known = party.log(party.ben)
    star(party, roll)
    assert party.log(party.ben) == known
    assert story(party.ben, session, "?secrets=true") == story(party.gm, session) == []
    assert story(party.anna, session, "?secrets=true") == ["Anna: 1d6 poison · 4"]
    party.gm.post(party.event(roll) + "reveal/")
    assert "poison" in story(party.ben, session)[0]


def test_a_page_that_was_shown_is_named_only_to_those_who_may_still_see_it(party):
    session = start(party)
    letter = f"pages/{party.gm.post(party.campaign + 'pages/', title='The letter')['id']}/"
    party.gm.post(letter + "share/", everybody=True)
    party.gm.post(letter + "show/")
    party.gm.patch(session, summary="We read [[The letter|it]].")
    assert "The letter" in story(party.ben, session)[0]
    assert f'href="/{letter}"' in page(party.ben, session)
    party.gm.post(letter + "share/", everybody=False)
    assert "The letter" in story(party.gm, session, "?secrets=true")[0]
    assert "The letter" not in page(party.ben, session)
    assert "The letter" not in party.gm.send("GET", session + "markdown/").text


def test_the_gms_page_adds_their_secrets_and_the_download_does_not(party):
    session = start(party)
    party.gm.post(new_clock(party, "The ritual")[1] + "tick/")
    assert [line["secret"] for line in party.gm.get(session + "?secrets=true")["story"]] == [True]
    assert "The ritual" in page(party.gm, session)
    assert "The ritual" not in page(party.gm, session, **{"as": party.anna.member.pk})
    assert "The ritual" not in party.gm.send("GET", session + "markdown/?secrets=true").text


def entries_in(html):
    return [int(number) for number in re.findall(r'id="entry-(\d+)"', html)]


def load(party, query):
    return party.anna.browser().get(f"/{party.campaign}log/?{query.replace('&amp;', '&')}").text


@pytest.fixture
def long_log(party):
    party.row.refresh_from_db()
    numbers = range(party.row.last_seq + 1, 401)
    line = {"campaign": party.row, "kind": "chat", "topic": "chat", "data": {"text": "Hello"}}
    Event.objects.bulk_create(Event(seq=seq, entry=seq, **line) for seq in numbers)
    party.row.last_seq = 400
    party.row.save()


@pytest.mark.usefixtures("long_log")
def test_the_log_opens_around_any_entry_and_its_gap_fills_from_both_sides(party):
    html = load(party, "down_to=100")
    assert entries_in(html) == [*range(400, 370, -1), *range(129, 69, -1)]
    downward, upward, older = re.findall(r'log/\?([^"]*)"', html)
    assert entries_in(load(party, downward)) == list(range(370, 340, -1))
    assert entries_in(load(party, upward)) == list(range(159, 129, -1))
    assert entries_in(load(party, older)) == list(range(69, 39, -1))
    near = load(party, "down_to=360")
    assert (entries_in(near), "older gap" in near) == (list(range(400, 329, -1)), False)


@pytest.mark.usefixtures("long_log")
def test_the_log_filters_by_session_through_all_its_pages(party):
    session = party.row.game_sessions.create(name="Old", first_seq=100, last_seq=140)
    first = load(party, f"session={session.pk}")
    (older,) = re.findall(r'log/\?([^"]*)"', first)
    assert entries_in(first + load(party, older)) == list(range(140, 99, -1))
    assert "Older entries" not in load(party, older)


def test_fallout_that_was_traded_gives_way_to_what_replaced_it(party):
    session = start(party)
    hit = party.gm.post(party.hero + "stress/", track="mind", amount=6, faces=[1])
    party.gm.post(f"fallout/{hit['data']['fallout']['id']}/instead/", split=True)
    assert story(party.ben, session) == ["Hero – Minor fallout: not yet named"] * 2


def test_ticks_of_one_clock_in_a_row_make_one_line(party):
    raid, flood = (new_clock(party, name, hidden=False)[1] for name in ("Raid", "Flood"))
    session = start(party)
    for clock, by in ((raid, 1), (raid, 1), (flood, 1), (flood, 5), (flood, -1)):
        party.gm.post(clock + "tick/", by=by)
    assert story(party.ben, session) == [
        "The clock “Raid” stands at 2 of 6.",
        "The clock “Flood” is full.",
        "The clock “Flood” stands at 5 of 6.",
    ]


def test_an_offer_of_help_is_told_only_with_a_check_that_stands(party):
    session = start(party)
    party.ben.post(party.friend + "help/", character=party.hero_id)
    check = party.check(9, 9, helpers=[party.friend_id])
    assert story(party.ben, session) == ["Friend offers to help Hero."]
    party.undo(check)
    assert story(party.ben, session) == []


def test_a_chart_begins_at_the_stress_that_the_session_began_with(party):
    party.gm.post(party.hero + "stress/", track="mind", amount=6, faces=[10])
    session = start(party)
    party.gm.post(party.hero + "stress/", track="mind", amount=1, faces=[10])
    lines = re.findall(r'class="line" d="([^"]*)"', page(party.anna, session))
    assert lines == ["M26 52H26V52H188V42H350"]


def test_a_wound_that_nobody_has_described_ends_its_sentence(party):
    session = start(party)
    party.gm.post(party.npc("Voss", relevant=True)[1] + "wound/", die=4)
    party.gm.post(party.hero + "damage/", amount=99)
    assert story(party.ben, session)[1:] == [
        "Voss takes a severe wound.",
        "Hero takes a severe wound.",
    ]
