"""The index: its order, its first lines and its pictures."""

import io
import re
from html import unescape

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from PIL import Image

from sheets.journal.first_lines import READ
from tests.party import picture
from tests.sheets.journal.examples import add_picture, id_of, new_page


def index(party, person, **query):
    return person.browser().get(f"/{party.campaign}journal/part/", query).text


def lines(party, person, **query):
    """The HTML of each line, by its title."""
    items = re.findall(r'<li id="line-.*?</li>', index(party, person, **query), re.DOTALL)
    return {re.search(r'"clip">([^<]*)', item)[1]: item for item in items}


def first_line(party, person, title):
    return unescape(re.search(r"<bdi>(.*)</bdi>", lines(party, person)[title])[1])


def test_boards_come_first(party):
    for title, kind in (("Ada", "person"), ("Notes", "note"), ("Web", "board")):
        new_page(party, title, kind=kind)
    assert list(lines(party, party.gm)) == ["Web", "Ada", "Notes"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Title\n\nA **bold** and ==bright== `word`. ^block", "A bold and bright word."),
        ("![[0123456789ab.webp]] ![[Map]] ![alt](http://x.test/a.png)\n\nAfter", "After"),
        ("- [ ] one\n- two\n  - three", "one · two · three"),
        ("> [!note] Beware\n> of [dogs](http://x.test)[^1]\n\n[^1]: Big", "Beware · of dogs"),
        ("| a | b |\n|---|---|\n| c | d |\n\n```\ncode\n```", "c · d"),
        ("Ask [[Ada]] or [[Bo|him]].\nSoon.\n\nOr not.", "Ask Ada or him. Soon. Or not."),
        ("<script>alert(1)</script> & co", "<script>alert(1)</script> & co"),
        ("word " * 9_000, "word " * 29 + "word…"),
        ("x" * 9_000, "x" * 75 + "…"),
    ],
    ids=lambda value: value[:12],
)
def test_a_first_line_is_plain_words(party, text, expected):
    new_page(party, "Page", text=text, gm_text="Secret")
    assert first_line(party, party.gm, "Page") == expected
    assert "<script>" not in index(party, party.gm)


def test_no_cut_and_no_code_shows_a_masked_title(party):
    link = "[[Traitor Voss|the captain]]"
    page = new_page(party, "Page", everybody=True)
    cut = ("\n" * (end - into) + link for end in (800, READ) for into in range(0, 30, 3))
    for text in (f"`{link}`", f"\\{link}", f"!{link}", *(f"Ask{rest}" for rest in cut)):
        party.gm.patch(page, text=text)
        assert not re.search(r"Tr|Voss|\[", first_line(party, party.anna, "Page"))
    party.gm.patch(page, text=f"Ask {link}.")
    assert first_line(party, party.anna, "Page") == "Ask the captain."


def test_a_link_follows_a_rename_for_those_who_see_its_page(party):
    hidden = new_page(party, "Stranger")
    new_page(party, "Page", everybody=True, text="Ask [[Stranger]].")
    party.gm.patch(hidden, title="Voss")
    assert first_line(party, party.gm, "Page") == "Ask Voss."
    assert first_line(party, party.anna, "Page") == "Ask Stranger."


def test_a_line_has_the_cover_or_a_picture_of_the_text_but_none_of_the_gms(party):
    covered, within, secret = (new_page(party, title, everybody=True) for title in "ABC")
    party.gm.post(covered + "picture/", file=picture())
    add_picture(party.gm, within, "blue")
    add_picture(party.gm, secret, "blue", field="gm_text")
    found = lines(party, party.anna)
    assert "<img" not in found["C"]
    for title in "AB":
        address = unescape(
            re.search(r'src="([^"]*small=1)" alt="" loading="lazy"', found[title])[1]
        )
        assert party.anna.send("GET", address)["Content-Type"] == "image/webp"


def test_more_pages_take_no_more_queries(party):
    def queries():
        browser = party.anna.browser()
        with CaptureQueriesContext(connection) as captured:
            browser.get(f"/{party.campaign}journal/part/")
        return len(captured)

    def add(numbers):
        for number in numbers:
            page = new_page(party, f"P{number}", everybody=True, text="[[P0]] [[P1|he]] [[Hero]]")
            add_picture(party.gm, page, "red")

    add(range(2))
    few = queries()
    add(range(2, 12))
    assert queries() == few


def test_a_small_picture_has_its_own_tag_and_is_as_secret(party):
    gm, page = party.gm, new_page(party, "Map", everybody=True)
    small = f"/api/v1/{page}picture/?v=1&small=1"
    gm.post(party.campaign + "table-screen/")
    party.row.refresh_from_db()
    on_table = f"/table/{party.row.table_code}/pictures/{id_of(page)}/?small=1"
    for size, fitted in (((1600, 800), (160, 80)), ((40, 60), (40, 60))):
        gm.post(page + "picture/", file=picture(Image.new("RGB", size)))
        answer = party.anna.client.get(small)
        assert Image.open(io.BytesIO(answer.content)).size == fitted
        assert Client().get(on_table).content == answer.content
    known = {"If-None-Match": answer["ETag"]}
    assert party.anna.client.get(small, headers=known).status_code == 304
    assert party.anna.client.get(f"/api/v1/{page}picture/", headers=known).status_code == 200
    assert party.anna.client.get(f"/api/v1/{page}picture/?small=very").status_code == 400

    key = add_picture(gm, page, "blue", field="gm_text")
    assert gm.send("GET", f"{page}pictures/{key}/?small=1").status_code == 200
    assert party.anna.send("GET", f"{page}pictures/{key}/?small=1").status_code == 404
    gm.post(page + "share/")
    assert party.anna.client.get(small, headers=known).status_code == 404
    assert Client().get(on_table).status_code == 404
