"""The whole story, in each of its forms."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from markdown_it import MarkdownIt

from sheets.story.book import book_of
from tests.party import picture
from tests.routes.test_markers import plant
from tests.scene import Scene
from tests.sheets.clocks.examples import new_clock
from tests.sheets.sessions.test_filler import fell, gang
from tests.sheets.sessions.test_lines import page, say, star
from tests.sheets.sessions.test_sessions import TRICKS, start


def files(person, party, query=""):
    """As JSON, HTML and Markdown."""
    story = party.campaign + "story/"
    return [person.send("GET", story + form + query).text for form in ("", "html/", "markdown/")]


def forms(person, party):
    return [*files(person, party), page(person, party.campaign + "story/")]


def evening(party):
    """With all that a recap reads from more than one event."""
    session = start(party)
    party.gm.post(party.campaign + "new-scene/", name="The vault")
    star(party, say(party, "Run!"))
    star(party, party.check(9))
    for route in ("help/", "help/withdraw/", "help/"):
        party.ben.post(party.friend + route, character=party.hero_id)
    party.check(9, 9, helpers=[party.friend_id])
    fell(party, gang(party)[0], fate="dead")
    fell(party, party.npc("Voss")[1], fate="dead")
    party.gm.post(new_clock(party, hidden=False)[1] + "tick/")
    party.gm.post(party.wound()[1] + "by-hand/", removed=True)
    split = party.gm.post(party.friend + "stress/", track="mind", amount=6, faces=[1])
    party.gm.post(f"fallout/{split['data']['fallout']['id']}/instead/", split=True)
    party.gm.post(party.campaign + "lay-low/")
    party.gm.post(party.hero + "stress/", track="mind", amount=2, faces=[3])
    party.gm.post(session + "end/")
    party.gm.patch(session, summary="We read [[The letter|it]].")
    return session


def test_it_has_the_characters_the_sessions_and_the_epilogue_in_order(party):
    party.anna.patch(party.hero, character_class="Duellist")
    for name in ("The heist", "The flight"):
        session = start(party, name=name)
        star(party, say(party, f"Said in {name.lower()}"))
        party.gm.post(session + "end/")
        party.gm.patch(session, summary=f"Summary of {name.lower()}")
    party.gm.patch(party.campaign + "epilogue/", epilogue="The bell never rang again.")
    party.gm.post(party.campaign + "epilogue/publish/")
    words = ["Duellist", "Summary of the heist", "Said in the heist", "Summary of the flight"]
    for text in forms(party.ben, party):
        places = [text.index(each) for each in [*words, "never rang"]]
        assert places == sorted(places)


def test_a_campaign_without_play_has_a_story_too(party):
    assert all("Hero" in text for text in forms(party.gm, party))


def test_the_fallen_stand_apart_with_their_fate_and_the_deleted_are_gone(party):
    def cast():
        book = party.anna.get(party.campaign + "story/")
        return [[(c["name"], c["fate"]) for c in book[part]] for part in ("characters", "fallen")]

    hero = party.row.characters.filter(pk=party.hero_id)
    hero.update(out=True, fate="unconscious")
    assert cast() == [[("Hero", ""), ("Friend", "")], []]
    hero.update(fate="dead", fate_words="held the gate")
    party.gm.delete(party.friend)
    assert cast() == [[], [("Hero", "dead, held the gate")]]
    assert all("held the gate" in text for text in forms(party.anna, party))


def test_each_chapter_tells_what_its_recap_tells(party):
    first, second = evening(party), evening(party)
    running = start(party)
    party.gm.post(party.event(party.gm.post(party.hero + "damage/", amount=1)) + "star/")
    chapters = party.ben.get(party.campaign + "story/")["chapters"]
    recaps = [party.ben.get(session)["story"] for session in (first, second, running)]
    assert [chapter["story"] for chapter in chapters] == recaps
    assert min(map(len, recaps[:2])) >= 10


def test_a_correction_two_sessions_later_is_told_in_its_own_chapter(party):
    session = start(party)
    hit = party.gm.post(party.hero + "stress/", track="mind", amount=1, faces=[3])
    for amount in (2, 6):
        party.gm.post(session + "end/")
        session = start(party)
        hit = party.gm.post(party.event(hit) + "correct-harm/", amount=amount)
    chapters = party.ben.get(party.campaign + "story/")["chapters"]
    told = [[line["text"] for line in chapter["story"]] for chapter in chapters]
    assert told == [["Hero – Moderate fallout: not yet named"], [], []]


def test_more_sessions_take_no_more_queries(party):
    def queries():
        evening(party)
        party.row.refresh_from_db()
        with CaptureQueriesContext(connection) as captured:
            book_of(party.row)
        return len(captured)

    assert queries() == queries() == queries()


@pytest.mark.django_db(transaction=True)
def test_everybody_gets_the_same_files_and_no_planted_secret():
    scene = Scene()
    markers = set.union(*plant(scene))
    for_the_gm = files(scene.gm, scene)
    assert for_the_gm == files(scene.anna, scene) == files(scene.ben, scene)
    assert {marker for marker in markers if marker in "".join(for_the_gm)} == set()
    on_the_page = page(scene.gm, scene.campaign + "story/").partition('<section id="epilogue"')[0]
    assert {marker for marker in markers if marker in on_the_page} == set()


def test_a_gms_book_has_nothing_that_only_some_players_know(party):
    session = start(party)
    letter = party.gm.post(party.campaign + "pages/", title="Secret title", text="Secret text")
    party.gm.post(f"pages/{letter['id']}/share/", members=[party.anna.member.pk])
    party.gm.post(f"pages/{letter['id']}/show/")
    party.gm.post(party.campaign + "new-scene/", page=letter["id"], enter=[letter["id"]])
    star(party, say(party, "/w Anna Secret whisper"))
    star(party, say(party, "Ask [[Secret title|a friend]]"))
    links = "[[Secret title|a friend]] ![[Secret title|a friend]] `[[Secret title|a friend]]`"
    party.gm.patch(session, summary=links, prep="Secret prep")
    assert "Secret" in page(party.anna, session)
    for text in [*forms(party.gm, party), *forms(party.anna, party)]:
        assert "Ask a friend" in text
        assert not re.search("Secret (title|text|whisper|prep)", text)


def test_the_html_file_needs_nothing_else(party):
    party.anna.succeed("POST", party.hero + "portrait/", {"file": picture()})
    evening(party)
    answer = party.ben.send("GET", party.campaign + "story/html/")
    assert answer["Content-Disposition"].startswith("attachment")
    addresses = re.findall(r'(?:src=|href=|url\()"(#|[^";]*)', answer.text)
    assert set(addresses) == {"#", "data:image/webp", "data:font/woff2", "data:image/svg+xml"}
    assert not re.search("<script|<link|@import", answer.text)


@pytest.mark.parametrize("trick", TRICKS)
def test_tricks_stay_text_in_both_files(party, trick):
    party.gm.patch(party.campaign, name=trick)
    party.anna.patch(party.hero, name=trick, character_class=trick)
    start(party, name=trick)
    party.gm.post(party.campaign + "new-scene/", name=trick)
    _json, html, markdown = files(party.ben, party)
    assert not re.search("<script|<img|<a href=.[^#]", html)
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    inline = [token for block in blocks for token in block.children or ()]
    assert sum(token.content.count(trick) for token in inline if token.type == "text") == 5


def test_a_summarys_headings_rank_below_its_chapter(party):
    party.gm.patch(start(party, name="Dusk"), summary="# One\n\n###### Six\n\n```\n# code")
    markdown = files(party.ben, party)[2]
    assert markdown.endswith("\n\n### One\n\n###### Six\n\n```\n# code\n```\n")


def test_the_files_are_dated_by_the_readers_clock(party):
    start(party)
    party.row.game_sessions.update(started_at="2026-03-01T23:30Z")
    assert all("March 2, 2026" in text for text in files(party.ben, party, "?utc_offset=60")[1:])
    party.ben.refused(400, party.campaign + "story/html/?utc_offset=noon", "GET")
