"""The German is complete, says "du", and no template goes around it."""

import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import polib
import pytest
from django.template.base import Lexer, TokenType
from django.utils import translation
from rest_framework import exceptions, serializers
from rest_framework.validators import ProhibitSurrogateCharactersValidator

from campaigns.api.drf_messages import MESSAGES

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = Path("locale/de/LC_MESSAGES/django.po")

PLACEHOLDER_OR_TAG = re.compile(r"%\(\w+\)\w|%.?|\{[^{}]*\}|<[^<>]+>")
# At the start of a sentence these words also mean "she" and "her".
FORMAL = re.compile(r"[^.!?:\s]\s+(Sie|Ihnen|Ihr(e[mnrs]?)?)\b")
# One word for each thing: die Runde, eine Probe fordern, verdeckt, Chronik, Spielabend, Belastung.
SECOND_WORD = re.compile(r"Spieler|verlang|[Vv]erborgen|Journal|Sitzung|Stress")
# German has low quotes, and a space that does not break before an ellipsis.
FOREIGN_MARK = re.compile(r'["”]|\.\.\.|[^\xa0]…')
WORD = re.compile(r"[^\W\d_]{2,}")
SAME_IN_EVERY_LANGUAGE = {"OpenAPI", "Zwielicht"}
READ_ATTRIBUTES = {"alt", "aria-label", "hx-confirm", "label", "placeholder", "title"}
# A bare string that a tag hands on as text. With a filter behind it, it is a key.
TEXT_ARGUMENT = re.compile(r"""\b(?:(?:about|hint|label|title)=|default:)(["'])([^"']*)\1(?!\|)""")


def forms(entry):
    """Pairs of English and German: one, or the singular and the plural."""
    if not entry.msgid_plural:
        return [(entry.msgid, entry.msgstr)]
    sources = (entry.msgid, entry.msgid_plural)
    return [(source, entry.msgstr_plural.get(n, "")) for n, source in enumerate(sources)]


def flaws(entry):
    found = {"fuzzy"} if "fuzzy" in entry.flags else set()
    if entry.obsolete:
        found.add("obsolete")
    for english, german in forms(entry):
        if not german.strip():
            found.add("empty")
        elif marks(english) != marks(german):
            found.add("placeholders or tags")
        if FORMAL.search(re.sub(r"<[^<>]+>", "", german)):
            found.add("formal")
        if SECOND_WORD.search(german):
            found.add("second word")
        if FOREIGN_MARK.search(german):
            found.add("punctuation")
    return found


def marks(text):
    """Placeholders may change places. Tags keep their order, so that they still nest."""
    found = PLACEHOLDER_OR_TAG.findall(text)
    return sorted(found), [mark for mark in found if mark.startswith("<")]


def keys(catalogue):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in catalogue}


class VisibleWords(HTMLParser):
    def __init__(self):
        super().__init__()
        self.words = []
        self._in_code = False

    def handle_starttag(self, tag, attrs):
        self._in_code |= tag in {"code", "script", "style"}
        for name, value in attrs:
            if name in READ_ATTRIBUTES:
                self.words += WORD.findall(value or "")

    def handle_endtag(self, tag):
        self._in_code &= tag not in {"code", "script", "style"}

    def handle_data(self, data):
        if not self._in_code:
            self.words += WORD.findall(data)


def untranslated_words(template):
    html, arguments, skip_until = [], [], None
    for token in Lexer(template).tokenize():
        tag = token.contents.split()[0] if token.token_type is TokenType.BLOCK else None
        if skip_until:
            skip_until = None if tag == skip_until else skip_until
        elif tag in {"blocktranslate", "comment"}:
            skip_until = f"end{tag}"
        elif token.contents == "block class":
            skip_until = "endblock"
        elif token.token_type is TokenType.TEXT:
            html.append(token.contents)
        elif token.token_type is not TokenType.COMMENT:
            arguments += [text for _, text in TEXT_ARGUMENT.findall(token.contents)]
    parser = VisibleWords()
    parser.feed(" ".join(html))
    parser.close()
    # A lower-case word on its own is a key, such as default:"off".
    passed = [text for text in arguments if not re.fullmatch(r"[a-z_-]+", text)]
    words = parser.words + WORD.findall(" ".join(passed))
    return [word for word in words if word not in SAME_IN_EVERY_LANGUAGE]


@pytest.fixture(scope="module")
def german():
    return polib.pofile(ROOT / CATALOGUE)


@pytest.fixture(scope="module")
def extracted(tmp_path_factory):
    if not shutil.which("xgettext"):
        pytest.skip("Collecting the texts needs xgettext, from GNU gettext.")
    copy = tmp_path_factory.mktemp("messages") / "project"
    ignored = shutil.ignore_patterns(".*", "__pycache__", "dist", "locale", "static", "fixtures")
    shutil.copytree(ROOT, copy, ignore=ignored)
    (copy / "locale").mkdir()
    command = "manage.py makemessages --settings tests.settings --locale de --ignore tests"
    subprocess.run([sys.executable, *command.split()], cwd=copy, check=True, timeout=120)
    return polib.pofile(copy / CATALOGUE)


def test_every_text_is_in_the_german_catalogue(german, extracted):
    assert keys(extracted) - keys(german) == set(), "Run `make messages`, and translate."


def test_the_catalogue_holds_no_text_that_is_gone(german, extracted):
    assert keys(german) - keys(extracted) == set(), "Run `make messages`."


def test_every_german_text_is_finished_and_informal(german):
    assert {entry.msgid: flaws(entry) for entry in german if flaws(entry)} == {}


def test_templates_show_no_text_without_gettext():
    found = {
        str(path.relative_to(ROOT)): untranslated_words(path.read_text(encoding="utf-8"))
        for path in (ROOT / "templates").rglob("*.html")
    }
    assert "templates/base.html" in found
    assert {path: words for path, words in found.items() if words} == {}


def test_the_overridden_messages_are_still_those_of_the_library():
    fields = (
        serializers.Field,
        serializers.Serializer,
        serializers.BooleanField,
        serializers.DictField,
        serializers.CharField,
        serializers.ChoiceField,
        serializers.FileField,
        serializers.IntegerField,
        serializers.ListField,
    )
    messages = [text for field in fields for text in field.default_error_messages.values()]
    errors = ("NotAuthenticated", "PermissionDenied", "MethodNotAllowed", "UnsupportedMediaType")
    messages += [getattr(exceptions, name).default_detail for name in errors]
    messages += [ProhibitSurrogateCharactersValidator.message]
    with translation.override("en"):
        assert set(MESSAGES) - {str(message) for message in messages} == set()


def test_our_german_comes_before_the_librarys():
    with translation.override("de"), pytest.raises(exceptions.ValidationError) as refusal:
        serializers.ChoiceField(["blood"]).run_validation("gold")
    assert refusal.value.detail == ["„gold“ steht nicht zur Wahl."]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ({"msgstr": ""}, {"empty"}),
        ({"msgid_plural": "Dice", "msgstr_plural": {0: "Würfel"}}, {"empty"}),
        ({"msgstr": "Würfel", "flags": ["fuzzy"]}, {"fuzzy"}),
        ({"msgstr": "Würfel", "obsolete": True}, {"obsolete"}),
        ({"msgid": "%(name)s", "msgstr": "%(Name)s"}, {"placeholders or tags"}),
        ({"msgid": "{most} dice", "msgstr": "Würfel"}, {"placeholders or tags"}),
        ({"msgid": "%(odds)s%%", "msgstr": "%(odds)s %"}, {"placeholders or tags"}),
        ({"msgid": "<b>Die</b>", "msgstr": "</b>Würfel<b>"}, {"placeholders or tags"}),
        ({"msgstr": "Würfeln Sie."}, {"formal"}),
        ({"msgstr": "Das ist <b>Ihr</b> Würfel.", "msgid": "<b>Die</b>"}, {"formal"}),
        ({"msgstr": "Die Spieler würfeln."}, {"second word"}),
        ({"msgstr": "Würfeln…"}, {"punctuation"}),
        ({"msgstr": "Ihr Bruder würfelt. Sie nicht."}, set()),
    ],
)
def test_a_flawed_translation_is_noticed(entry, expected):
    assert flaws(polib.POEntry(**{"msgid": "Die", **entry})) == expected


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("<p>Roll {{ name }}</p>", ["Roll"]),
        ('<input placeholder="Number" name="amount">', ["Number"]),
        ('<button {% if open %}aria-label="Close"{% endif %}></button>', ["Close"]),
        ('{% include "field.html" with label="Your name" %}', ["Your", "name"]),
        ('{% include "head.html" with title="relief"|word:"WAY" %}', []),
        ('{{ weapon|default:"Unarmed" }}', ["Unarmed"]),
        ("{% blocktranslate %}Roll{% endblocktranslate %} again", ["again"]),
        ('<p title="{% translate "Roll" %}">{# why #}<code>/gmroll</code></p>', []),
    ],
)
def test_untranslated_text_in_a_template_is_noticed(template, expected):
    assert untranslated_words(template) == expected
