import random
from collections import Counter
from unittest import mock

import pytest
from django.db import connection

from campaigns import limits
from campaigns.actions.editing import version_of
from campaigns.live.delivery import Order, prepare
from campaigns.texts import markdown
from sheets.models import Character
from sheets.web.updates import UpdateRenderer
from tests.campaigns.texts.hard_texts import REFUSED
from tests.campaigns.texts.test_merging import edited
from tests.factories import MemberFactory
from tests.party import Party, Person
from tests.pushes import pushed, subscription_of
from tests.sheets.journal.examples import new_page
from tests.sheets.journal.test_links import html


def write(person, path, base, text, field="text", **options):
    return person.succeed("PATCH", path, {field: text, "base": {field: base}}, **options)


def test_two_players_take_turns_without_ever_reading_each_other(party):
    case = new_page(party, "Case", party.anna, text="Notes")
    texts = {party.anna: "Notes", party.ben: "Notes"}
    lines = [f"Line {turn} by {who.member.name}" for turn in range(6) for who in texts]
    for line, who in zip(lines, [*texts] * 6, strict=True):
        answer = write(who, case, texts[who], f"{texts[who]}\n{line}")
        texts[who] += f"\n{line}"
        assert "clashed" not in answer["data"]
    assert sorted(party.gm.get(case)["text"].split("\n")) == sorted(["Notes", *lines])


def test_every_long_text_merges(party):
    co_gm = Person(MemberFactory(campaign=party.row, gm=True))
    session = f"sessions/{party.gm.post(party.campaign + 'sessions/')['id']}/"
    places = {
        new_page(party, "Plot"): ("text", "gm_text"),
        party.hero: ("notes", "private_notes", "gm_notes"),
        party.npc()[1]: ("gm_notes",),
        session: ("summary", "prep"),
        party.campaign + "next-session/": ("prep",),
    }
    for path, fields in places.items():
        for field in fields:
            write(party.gm, path, "", "First", field)
            write(co_gm, path, "", "Second", field)
            assert co_gm.get(path)[field] == "First\nSecond"
            history = co_gm.list(f"{path}history/?field={field}")
            assert [each["text"] for each in history] == ["First\nSecond", "First"]


def test_a_name_is_not_merged_and_versions_work_as_before(party):
    case = new_page(party, "Case", party.anna, text="Old")
    party.gm.patch(case, title="Files", text="New")
    party.anna.refused(409, case, "PATCH", title="Mine", base={"title": "Case"})
    party.anna.refused(409, case, "PATCH", text="Mine", versions={"text": version_of("Old")})
    party.anna.patch(case, text="Old!", versions={"text": "stale"}, base={"text": "Old"})
    assert party.gm.get(case)["text"] == "New!"


@pytest.mark.parametrize("key", [None, "once"])
def test_a_retry_doubles_nothing_and_brings_back_nothing(party, key):
    case = new_page(party, "Case", party.anna, text="A b.")
    write(party.anna, case, "A b.", "A b. One two", key=key)
    write(party.ben, case, "A b. One two", "A b. One three")
    write(party.anna, case, "A b.", "A b. One two", key=key)
    assert party.gm.get(case)["text"] == "A b. One three"


def test_typing_on_after_a_lost_answer_doubles_nothing(party):
    case = new_page(party, "Case", party.anna, text="Notes")
    write(party.anna, case, "Notes", "Notes\nVoss li")
    write(party.ben, case, "Notes", "Notes\nBen was here")
    write(party.anna, case, "Notes", "Notes\nVoss lied twice")
    write(party.anna, case, "Notes", "Notes\nVoss li")
    assert party.gm.get(case)["text"] == "Notes\nVoss lied twice\nBen was here"


def test_one_member_on_two_devices_loses_nothing(party):
    case = new_page(party, "Case", party.anna, text="Notes")
    for line in ("- Voss lied", "- Voss paid"):
        write(party.anna, case, "Notes", f"Notes\n{line}")
    assert party.gm.get(case)["text"] == "Notes\n- Voss lied\n- Voss paid"


def test_nor_does_one_whose_second_draft_begins_like_the_first(party):
    case = new_page(party, "Case", party.anna, text="Notes")
    for line, draft in (("Ann", "phone"), ("Annette", "laptop"), ("Annette Meyer", "laptop")):
        party.anna.patch(case, text=f"Notes\n{line}", base={"text": "Notes"}, draft=draft)
    assert party.gm.get(case)["text"] == "Notes\nAnn\nAnnette Meyer"


def test_words_that_are_deleted_and_typed_again_are_no_retry(party):
    case = new_page(party, "Case", party.anna, text="Notes")
    write(party.anna, case, "Notes", "Notes again")
    write(party.anna, case, "Notes again", "Notes")
    write(party.ben, case, "Notes", "Ben\nNotes")
    write(party.anna, case, "Notes", "Notes again")
    assert party.gm.get(case)["text"] == "Ben\nNotes again"


def test_nor_are_they_if_somebody_else_had_deleted_them_first(party):
    case = new_page(party, "Case", party.anna, text="Notes")
    write(party.anna, case, "Notes", "Notes\nRope")
    write(party.gm, case, "Notes\nRope", "Notes\nLamp")
    write(party.anna, case, "Notes\nRope", "Notes")
    write(party.anna, case, "Notes", "Notes\nRope")
    assert party.gm.get(case)["text"].split() == ["Notes", "Lamp", "Rope"]


def test_both_writers_of_the_same_words_are_told_and_nobody_else(party):
    cleo = Person(MemberFactory(campaign=party.row, name="Cleo"))
    case, base = new_page(party, "Case", party.anna, text="We owe five."), "We owe five."
    write(party.anna, case, base, "We owe six.")
    write(cleo, case, "We owe six.", "Debts\nWe owe six.")
    answer = write(party.ben, case, base, "We owe nine.")
    assert answer["data"]["clashed"] == ["text"]
    assert party.gm.get(case)["text"] == "Debts\nWe owe six nine."
    for person, is_told in ((party.anna, True), (party.ben, True), (cleo, False)):
        assert ("same words as <b>Anna</b>" in pushed(party, person, answer)) == is_told
    assert party.anna.list(case + "history/")[0]["clashed_with"]["name"] == "Anna"


def test_a_merge_keeps_a_link_that_its_writer_cannot_see(party):
    case = new_page(party, "Case", party.anna)
    party.gm.patch(case, text="Ask [[Voss|the captain]].")
    party.gm.patch(case, text="First. Ask [[Voss|the captain]].")
    write(party.anna, case, "Ask the captain.", "Ask the captain. Soon.")
    assert party.gm.get(case)["text"] == "First. Ask [[Voss|the captain]]. Soon."


def test_a_merge_past_the_limit_is_refused(party):
    case = new_page(party, "Case", party.anna, text="a" * (limits.NOTES - 3))
    refusal = party.ben.refused(400, case, "PATCH", text="Mine too", base={"text": ""})
    assert str(limits.NOTES) in refusal["text"][0]


def test_a_gm_lets_readers_add_to_a_page(party):
    rules = new_page(party, "Agreements", text="No spiders.", gm_text="Spiders.")
    party.gm.post(rules + "share/", members=[party.anna.member.pk])
    party.anna.refused(403, rules, "PATCH", text="Mine")
    party.gm.post(rules + "share/", writable=True)
    write(party.anna, rules, "No spiders.", "No spiders.\nNo heights.")
    assert party.anna.get(rules)["may_write"] and party.gm.get(rules)["writable"]
    party.ben.refused(404, rules, "PATCH", text="Mine")
    for field in ("title", "gm_text"):
        party.anna.refused(403, rules, "PATCH", **{field: "Mine"})
    party.anna.refused(403, rules + "share/", everybody=True)
    party.gm.post(rules + "share/", everybody=True, writable=False)
    party.anna.refused(403, rules, "PATCH", text="Mine")


@pytest.mark.parametrize("seed", range(3))
def test_every_acknowledged_word_that_nobody_deleted_is_there_exactly_once(party, seed):
    dice, numbers = random.Random(seed), iter(range(1000, 9999))
    case = new_page(party, "Case", party.anna)
    bases = {party.gm: "", party.anna: "", party.ben: ""}
    written, deleted, last = set(), set(), {}
    for _ in range(50):
        who = dice.choice(list(bases))
        if who in last and dice.random() < 0.2:
            write(who, case, *last[who])
        else:
            text, added, gone = edited(bases[who], dice, lambda: f"w{next(numbers)}")
            write(who, case, bases[who], text)
            written, deleted, last[who] = written | added, deleted | gone, (bases[who], text)
            bases[who] = dice.choice([text, who.get(case)["text"]])
        words = Counter(party.gm.get(case)["text"].split())
        assert all(words[word] == 1 for word in written - deleted)
        assert words.keys() <= written


def test_a_screen_that_does_not_show_a_text_gets_a_few_bytes(party):
    case = new_page(party, "Case", party.anna)
    party.ben.patch(party.friend, notes="See [[Case]]")
    edit = party.anna.patch(case, text="A long story. " * 2_000)
    for person, screen in ((party.ben, f"sheet:{party.friend_id}"), (party.gm, "dashboard")):
        order = Order(subscription_of(person, screen), edit["seq"] - 1, is_first=False)
        (push,) = prepare(party.row.pk, [order], UpdateRenderer)[0].messages
        assert len(push) < 400 and ">Anna</i>" in push


def test_nobody_learns_who_writes_a_text_that_they_cannot_read(party):
    first = party.gm.patch(new_page(party, "Open", everybody=True), gm_text="Secret")
    party.anna.patch(party.hero, private_notes="Secret", background="Docks")
    assert "gm_text" in pushed(party, party.gm, first)
    assert "data-text" not in pushed(party, party.ben, first).partition("text-news")[2]


@pytest.mark.parametrize("name", REFUSED)
def test_a_text_that_is_too_hard_is_refused_and_a_stored_one_is_plain(party, name):
    text = REFUSED[name]
    assert "at most" in party.anna.refused(400, party.hero, "PATCH", notes=text)["notes"][0]
    party.anna.refused(400, party.campaign + "pages/", title="Hard", text=text)
    Character.objects.filter(pk=party.hero_id).update(notes=text)
    assert '<p class="written">' in html(party.anna, party.hero)


@pytest.mark.django_db(transaction=True)
def test_a_text_is_parsed_before_the_lock_is_taken():
    party, locked, parse = Party(), [], markdown.parse
    case = new_page(party, "Case", party.anna)
    party.gm.patch(case, text="Ask [[Voss|him]].")

    def noting(text):
        locked.append(connection.in_atomic_block)
        return parse(text)

    with mock.patch.object(markdown, "parse", noting):
        write(party.anna, case, "", "See [[the weir]].")
        new_page(party, "Other", text="[[Case]] is closed")
    assert locked and not any(locked)
