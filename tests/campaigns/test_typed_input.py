"""Rolls, names and texts as people type and paste them."""

import pytest
from rest_framework.exceptions import ValidationError
from rest_framework.serializers import CharField

from campaigns.inputs import Name, OptionalName, Text
from tests.scene import ACTIONS


def say(party, text, **body):
    return party.anna.post(party.campaign + "chat/", text=text, **body)


def test_a_d10_that_shows_0_is_a_10_and_no_other_die_is(party):
    assert party.check(0, 7, skill="Fight")["data"]["dice"] == [10, 7]
    typed = party.anna.post(party.hero + "checks/", skill="Fight", faces="０　７")
    assert typed["data"]["dice"] == [10, 7]
    assert say(party, "/r d10 = 0")["data"]["total"] == 10
    for sides in (6, 20, 100):
        refusal = party.anna.refused(400, party.campaign + "chat/", text=f"/r d{sides} = 0")
        assert refusal == {"faces": [f"A d{sides} cannot show 0."]}


@pytest.mark.parametrize(
    ("text", "expression", "comment"),
    [
        ("/r 2W6 + 3 Schaden", "2d6+3", "Schaden"),
        ("/roll 1D8+2 climbing", "1d8+2", "climbing"),
        ("/r 1d8 klettern, mit Seil", "1d8", "klettern, mit Seil"),
        ("/r 3d10 kh 2 half-asleep at Guard 2", "3d10kh2", "half-asleep at Guard 2"),
        ("/r 2d6 Schaden = 3 5 # Säbel", "2d6", "Schaden Säbel"),
        ("/r 2d6 = 3 5 Schaden", "2d6", "Schaden"),
        ("/r d6 # 1d20 + 2", "1d6", "1d20 + 2"),
        ("/r 1d8–2", "1d8-2", ""),
        ("/r 1d8 + -2", "1d8-2", ""),
        ("/r 1d8 - -2", "1d8+2", ""),
        ("/r ２ｄ６", "2d6", ""),
        ("／ｒ　２ｄ６＋１　ダメージ！", "2d6+1", "ダメージ！"),
        ("!roll 2d6", "2d6", ""),
        ("!r2d6", "2d6", ""),
    ],
)
def test_a_free_roll_is_read_with_its_comment(party, text, expression, comment):
    event = say(party, text)
    assert (event["data"]["expression"], event["data"]["comment"]) == (expression, comment)
    assert not event["secret"]


def test_every_spelling_of_a_secret_roll_stays_secret(party):
    for text in (
        "!gmroll d8",
        "／ｇｍｒｏｌｌ　ｄ８",
        "\u200f/gmroll d8",
        "\\gmroll d8",
        "! GM roll W8",
    ):
        assert say(party, text)["data"]["expression"] == "1d8"
    assert not {event["kind"] for event in party.log(party.ben)} & {"chat", "free_roll"}


def test_what_may_be_part_of_the_roll_is_not_passed_over_as_a_comment(party):
    for text in (
        *("/r 1d6 1d20", "/r 1d6 and d20", "/r 2d6 3", "/r 2d6 + Stärke", "/r 2d6 Schaden +3"),
        *("/r 2d6 * 2", "/r 2d6 x2", "/r 4d6 dl1", "/r 2d6²", "/r 1d8 + - -2", "/r climbing"),
        *("!gmrol d8", "!roll", "／ｇｍ　ｄ８"),
    ):
        assert "2d6+1" in party.anna.refused(400, party.campaign + "chat/", text=text)["text"][0]


def test_other_lines_with_an_exclamation_mark_are_chat(party):
    for text in ("!!!", "!run", "! really?", "!gmail", "\\o/", "！ｗｏｗ"):
        assert say(party, text)["data"] == {"text": text}


def test_nul_is_dropped_and_the_rest_is_saved(party):
    party.anna.patch(party.hero, name="He\0ro\0", notes="Of\0fice\n\0", private_notes="\0")
    assert party.sheet("name", "notes", "private_notes") == ("Hero", "Office\n", "")
    form = party.anna.client.post(f"/api/v1/{party.campaign}chat/", {"text": "From\0 a form"})
    assert form.json()["data"]["text"] == "From a form"
    assert say(party, "a\0b")["data"]["text"] == "ab"
    party.anna.refused(400, party.campaign + "chat/", text="\0")


def test_every_text_of_every_action_is_of_the_kind_that_drops_nul():
    fields = [field for action in ACTIONS.values() for field in action.takes().fields.values()]
    texts = [field for field in fields if isinstance(field, CharField)]
    assert texts and all(isinstance(field, Text) for field in texts)


@pytest.mark.parametrize("name", ["\u200b", "\u3164", " \u200d\ufe0f ", "\u2800\uffa0", "\xad\0"])
def test_a_name_with_nothing_visible_is_blank(name):
    with pytest.raises(ValidationError, match="fill this in"):
        Name().run_validation(name)
    assert OptionalName().run_validation(name) == ""


@pytest.mark.parametrize("name", ["👩\u200d🚀", "❤\ufe0f", "علی\u200cرضا", "क्\u200dष", "한", "?"])
def test_emoji_and_scripts_keep_their_joiners(name):
    assert Name().run_validation(name) == name
