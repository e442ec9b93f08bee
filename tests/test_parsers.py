"""Any jumble of their own signs is read or refused by the parsers, and never breaks them."""

import json
from contextlib import suppress
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.access import Viewer
from campaigns.errors import Invalid
from campaigns.texts.drawing import Drawing
from rules.gear import parse_weapon
from sheets.chat.drawing import draw_post
from sheets.journal.markup import keys_in
from sheets.library.merging import Merge
from sheets.library.packs import read_pack
from tests.party import party, rolled_back  # noqa: F401
from tests.sheets.transfer.calls import places

LINK_SIGNS = [
    *("[[", "]]", "|", "\\|", "Mill", " ", "\n", "`", "```", "*", "[", "](", ")", "![", "<", ">"),
    *("<script>", '"', "&#", "http://a.b/", "www.", "javascript:", "| a |\n|-|\n", "> ", "- "),
    *(
        "[^1]",
        "[^1]: ",
        "==",
        "[!tip]- ",
        "[ ] ",
        "# ",
        " ^id",
        "\ue000",
        "0\ue001",
        "ü",
        "\r",
        "\t",
    ),
]
HARMLESS = {"href", "target", "rel", "title", "start", "class", "id", "tabindex", "data-callout"}
ODD_VALUES = [
    None,
    True,
    -1,
    10**30,
    1.5,
    "",
    " ",
    "x" * 3000,
    "\0",
    "d6",
    [],
    [[]],
    {},
    ["\ud800"],
]


def jumbles(signs):
    return st.lists(st.sampled_from(signs) | st.text(max_size=2), max_size=30).map("".join)


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, name, attributes):
        self.found.append((name, dict(attributes)))


class Linking(Drawing):
    def wiki_link(self, link):
        return "<page-link>" if link["title"].strip() else ""


@settings(max_examples=300, deadline=None)
@given(jumbles(LINK_SIGNS))
def test_a_text_with_links_runs_nothing_and_draws_the_links_that_are_indexed(text):
    post = draw_post(Viewer(None), text, {})
    for html in (Linking(text).html(), post.lead + post.rest):
        tags = Tags(html).found
        assert any(name == "page-link" for name, _attributes in tags) <= bool(keys_in(text))
        for name, attributes in tags:
            assert name not in ("script", "img")
            assert attributes.keys() <= HARMLESS
            assert not attributes.get("href", "").lower().startswith("javascript:")


@settings(max_examples=200, deadline=None)
@given(jumbles(["Sabre", " ", "(", ")", "[", "]", ",", "D6", "W8", "d99", "Brutal", "²", "1"]))
def test_any_weapon_has_a_known_damage(text):
    assert parse_weapon(text).damage in (None, "1", "d3", "d6", "d8")


@pytest.mark.exhaustive
def test_a_pack_with_any_value_in_any_place_is_stored_or_refused(party):  # noqa: F811
    party.gm.post(party.campaign + "library/starter/")
    whole = party.gm.get(party.campaign + "library/export/")
    by_shape = {(entry["kind"], *entry): entry for entry in whole["entries"]}
    tried = set()
    for entry in by_shape.values():
        pack = whole | {"entries": [entry]}
        for holder, key in places(pack):
            if (entry["kind"], key) not in tried:
                tried.add((entry["kind"], key))
                was = holder[key]
                for holder[key] in ODD_VALUES:
                    with suppress(Invalid), rolled_back():
                        Merge(party.row, read_pack(json.dumps(pack).encode())).store()
                holder[key] = was
    assert len(tried) > 60
