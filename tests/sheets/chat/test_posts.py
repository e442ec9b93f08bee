"""Posts: their Markdown, their speakers, and mending them."""

import re

import pytest

from campaigns import limits
from campaigns.live.delivery import Order, Subscription, prepare
from sheets.web.updates import UpdateRenderer
from tests.party import Person, picture
from tests.pushes import pushed, subscription_of
from tests.sheets.journal.examples import id_of, new_page
from tests.sheets.scenes.examples import page_id


def say(party, text, person=None, **speaker):
    return (person or party.anna).post(party.campaign + "chat/", text=text, **speaker)


def drawn(party, event, person=None):
    """The step of this event in the log, on one line."""
    html = (person or party.ben).browser().get(f"/{party.campaign}log/").text
    return " ".join(html.split(f'id="step-{event["seq"]}"')[1].split('class="entry')[0].split())


def words(html):
    return " ".join(re.sub(r"<[^>]*>", "", "<" + html + ">").split())


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (
            "A **knife**.\nIn the dark.",
            "Anna: </span>A <strong>knife</strong>.<br> In the dark.</p>",
        ),
        ("One.\n\nTwo.", "One.</p> <p>Two.</p>"),
        ("- rope\n- lamp", "Anna: </span></p> <ul><li>rope</li> <li>lamp</li> </ul>"),
        ("[a map](https://maps.example/a)", 'href="https://maps.example/a" target="_blank"'),
        ("/me *waves*", "<i><bdi>Anna</bdi> <em>waves</em></i>"),
        ("<script>alert(1)</script>", "&lt;script&gt;alert(1)&lt;/script&gt;"),
        ("[OOC]: brb\n\nBack.", "[OOC]: brb</p> <p>Back.</p>"),
        (
            "Hi\n\n- [Anna]: yes\n\n> [Ben]: no",
            "<li>[Anna]: yes</li> </ul><blockquote><p>[Ben]: no",
        ),
        ("```\n[a]: b\n```", "<code>[a]: b </code>"),
        ("2*3*4 = 24", "Anna: </span>2*3*4 = 24</p>"),
        ("- 3 silver", "Anna: </span>- 3 silver</p>"),
        ("***", "Anna: </span>***</p>"),
        ("-", "Anna: </span>-</p>"),
    ],
)
def test_a_post_is_markdown_and_loses_no_word(party, text, html):
    assert html in drawn(party, say(party, text))


def test_a_post_has_a_limit_and_a_roll_keeps_its_own(party):
    box = party.campaign + "chat/"
    assert len(say(party, "a" * limits.POST)["data"]["text"]) == limits.POST
    assert "10000" in party.anna.refused(400, box, text="a" * (limits.POST + 1))["text"][0]
    assert "2000" in party.anna.refused(400, box, text="/r d6 # " + "a" * 2000)["text"][0]
    assert "nested" in party.anna.refused(400, box, text="> " * 60 + "deep")["text"][0]


@pytest.mark.parametrize(
    "line",
    [
        "/w gm I take it",
        " /gm I lie",
        "@gm I lie",
        "w gm I lie",
        "/pm Ben Run",
        "gmroll d8",
        "/r 2d6",
    ],
)
def test_a_command_in_a_later_line_is_not_posted_for_everybody(party, line):
    for first in ("I smile.", "/w Ben Psst"):
        refusal = party.anna.refused(400, party.campaign + "chat/", text=f"{first}\n{line}")
        assert "by itself" in refusal["text"][0]


def test_a_player_speaks_as_their_own_character_with_its_portrait(party):
    party.anna.post(party.hero + "portrait/", file=picture())
    post = say(party, "Who goes there?", character=party.hero_id)
    assert (post["actor"]["name"], post["data"]["speaker"]["name"]) == ("Anna", "Hero")
    assert words(drawn(party, post)).startswith("Hero: Who goes there?")
    assert f'src="/api/v1/{party.hero}portrait/?v=' in drawn(party, post)
    deed = say(party, "/me bows.", character=party.hero_id)
    assert words(drawn(party, deed)).startswith("Hero bows.")
    whisper = say(party, "/w Ben Run.", character=party.hero_id)
    assert words(drawn(party, whisper)).startswith("Hero whispers to Ben: Run.")
    party.gm.post(party.campaign + "table-screen/")
    code = party.gm.get(party.campaign)["table_code"]
    assert f'src="/table/{code}/portraits/' in Person().browser().get(f"/table/{code}/").text
    box = party.campaign + "chat/"
    party.ben.refused(403, box, text="I confess.", character=party.hero_id)
    party.anna.refused(403, box, text="I confess.", npc=party.npc()[0])
    party.anna.refused(400, box, text="I confess.", character=10**9)


def test_a_gm_speaks_as_anybody_in_the_scene_and_as_nobody_hidden(party):
    guard, lurker = party.npc()[0], party.npc("Lurker", hidden=True)[0]
    host, absent = (page_id(party, title, everybody=True) for title in ("The host", "The aunt"))
    spy = page_id(party, "The spy")
    party.gm.post(f"pages/{host}/picture/", file=picture())
    party.gm.patch(party.campaign + "scene/", enter=[host, spy])
    for speaker, name in (({"npc": guard}, "Guard"), ({"character": party.hero_id}, "Hero")):
        assert words(drawn(party, say(party, "Halt!", party.gm, **speaker))).startswith(name)
    post = say(party, "Welcome.", party.gm, page=host)
    assert f"pages/{host}/picture/" in drawn(party, post)
    party.gm.post(f"pages/{host}/share/", everybody=False)
    assert "picture" not in drawn(party, post)
    for speaker in ({"npc": lurker}, {"page": spy}, {"page": absent}, {"npc": guard, "page": host}):
        party.gm.refused(400, party.campaign + "chat/", text="Psst", **speaker)


def test_a_disguised_npc_speaks_without_the_face_of_its_page(party):
    npc, path = party.npc("The duke")
    page = f"pages/{party.gm.post(path + 'page/')['id']}/"
    party.gm.post(page + "share/", everybody=True)
    party.gm.post(page + "picture/", file=picture())
    assert "<img" in drawn(party, say(party, "Kneel.", party.gm, npc=npc))
    party.gm.patch(path, name="A beggar")
    assert "<img" not in drawn(party, say(party, "Alms.", party.gm, npc=npc))


def test_last_words_block_no_undo_and_can_be_undone_themselves(party):
    earlier = say(party, "I am fine.", character=party.hero_id)
    fall = party.gm.post(party.hero + "by-hand/", out=True)
    say(party, "Avenge me.", character=party.hero_id)
    party.undo(earlier), party.undo(fall)
    assert party.sheet("out") is False


def test_only_its_writer_mends_a_post_and_only_they_and_the_gm_keep_what_it_said(party):
    post = say(party, "The butler did it.")
    edit = party.event(post) + "edit/"
    for person in (party.ben, party.gm):
        person.refused(403, edit, text="I did it.")
    first = party.anna.post(edit, text="The cook did it.")
    party.anna.post(edit, text="Somebody did it.")
    seen = party.ben.get(party.event(post))["data"]
    assert seen == {"text": "Somebody did it.", "edited": True}
    assert party.ben.get(party.event(first))["data"] == {"text": "Somebody did it."}
    assert words(drawn(party, post)).startswith("Anna: Somebody did it. edited")
    for person in (party.anna, party.gm):
        earlier = person.get(party.event(post))["data"]["earlier"]
        assert earlier == ["The butler did it.", "The cook did it."]
    assert ["edit/dialog" in pushed(party, p, post) for p in (party.anna, party.ben)] == [
        True,
        False,
    ]


def test_the_search_and_the_links_follow_a_mended_post(party):
    mill, secret = new_page(party, "The mill", everybody=True), new_page(party, "The traitor")
    post = say(party, "Ask the butler at [[The mill]].", party.gm)

    def found(word):
        return [hit["id"] for hit in party.ben.list(f"{party.campaign}search/?q={word}")]

    assert found("butler") == [post["entry"]]
    party.gm.post(party.event(post) + "edit/", text="Ask [[The traitor|the cook]].")
    assert (found("butler"), found("cook"), found("traitor")) == ([], [post["entry"]], [])
    assert party.ben.get(mill)["mentions"] == []
    assert "traitor" not in repr(party.log(party.ben))
    assert f'href="/pages/{id_of(secret)}/"' in drawn(party, post, party.gm)


def test_an_edit_that_changes_nothing_marks_nothing(party):
    post = say(party, "Hello")
    assert party.anna.post(party.event(post) + "edit/", text=" Hello ") == post


def test_an_edit_makes_no_whisper_and_has_a_limit(party, monkeypatch):
    post = say(party, "Hello")
    edit = party.event(post) + "edit/"
    for text in ("/w gm I lie", "!w gm I lie", "/gmroll d6", "Hello\n/w gm I lie", "@gm I lie", ""):
        party.anna.refused(400, edit, text=text)
    monkeypatch.setattr(limits, "POST_EDITS", 1)
    party.anna.post(edit, text="Hullo")
    assert "1 times" in party.anna.refused(409, edit, text="Hallo")["detail"]
    roll = say(party, "/r d6")
    party.anna.refused(403, party.event(roll) + "edit/", text="6")


def test_a_secret_can_be_taken_out_of_a_post_that_is_undone_already(party):
    post = say(party, "The butler did it.", party.gm)
    party.undo(post)
    assert "/edit/dialog/" in party.gm.browser().get(f"/{party.campaign}log/").text
    party.gm.post(party.event(post) + "edit/", text="Wrong window.")
    assert party.ben.get(party.event(post))["undone"] is True
    assert "butler" not in repr(party.log(party.ben)) + drawn(party, post, party.ben)


def test_the_table_screens_code_is_pushed_to_no_player_with_a_portrait(party):
    party.anna.post(party.hero + "portrait/", file=picture())
    code = party.gm.post(party.campaign + "table-screen/")["code"]
    before = say(party, "Who goes there?", character=party.hero_id)["seq"] - 1
    screens = (Subscription(table_code=code), subscription_of(party.ben))
    orders = [Order(screen, before, is_first=False) for screen in screens]
    deliveries = prepare(party.row.pk, orders, UpdateRenderer)
    assert [code in delivery.messages[0] for delivery in deliveries] == [True, False]


@pytest.mark.parametrize("command", ["", "/me ", "/w Ben "])
def test_an_undone_post_keeps_its_words_and_its_speaker_only_for_its_writer_and_gms(party, command):
    post = party.anna.post(
        party.campaign + "chat/", text=f"{command}Voss lied", character=party.hero_id
    )
    party.anna.post(party.event(post) + "edit/", text="Voss poisoned it")
    party.undo(post)
    for person, knows in ((party.anna, True), (party.gm, True), (party.ben, False)):
        assert ("speaker" in person.get(party.event(post))["data"]) is knows
        assert ("Voss" in str(party.log(person))) is knows
        assert ("Voss" in person.browser().get(f"/{party.campaign}", follow=True).text) is knows
        assert bool(person.list(party.campaign + "search/?q=Voss")) is knows
        by_speaker = f"/{party.campaign}log/?subject=character:{party.hero_id}"
        is_listed = f'id="entry-{post["seq"]}"' in person.browser().get(by_speaker).text
        assert is_listed is (person is party.gm)
