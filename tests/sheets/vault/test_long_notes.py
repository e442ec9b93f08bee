"""A note that is too much for one page goes on in the next."""

import re

import pytest

from campaigns import limits
from sheets.journal.models import Page, Picture
from tests.sheets.transfer.calls import assert_round_trip
from tests.sheets.vault.test_import import links, png


def lines(count, form="Line w{} of the chronicle, which goes on and on.\n\n"):
    return "".join(form.format(number) for number in range(count))


def numbers_in(*texts):
    return [int(number) for text in texts for number in re.findall(r"\bw(\d+)\b", text)]


@pytest.mark.parametrize(
    ("before", "form"),
    [
        ("", "Line w{} of the chronicle, which goes on and on.\n\n"),
        ("", "## Day w{}\n\nThe chronicle goes on and on.\n\n"),
        ("", "w{} and [[The other note|some more words of it]] "),
        ("```\n", "code w{} of the chronicle, which goes on and on\n"),
        ("| a | b |\n|---|---|\n", "| w{} | of the chronicle, which goes on and on |\n"),
    ],
)
def test_no_word_is_lost_and_no_markup_is_torn(gm, before, form):
    pages, warnings = gm.take({"Log.md": before + lines(2_500, form)})
    assert [page["title"] for page in pages] == ["Log", "Log (2)", "Log (3)"]
    assert numbers_in(*(page["text"] for page in pages)) == list(range(2_500))
    for page in pages:
        assert len(page["text"]) <= limits.NOTES
        assert page["text"].startswith(before + form.partition("{")[0][:3] * ("[[" not in form))
        assert page["text"].count("[[") == page["text"].count("]]")
    assert [links(page) for page in pages] == [[pages[1]["id"]], [pages[2]["id"]], []]
    assert "Log (2)" in warnings


def test_a_long_secret_stays_one_and_a_section_keeps_its_heading(gm):
    note = f"## The plan\n\n{lines(1_200)}## DM Wissen\n\n" + "POISON and more of it.\n\n" * 5_000
    pages, _ = gm.take({"Log.md": note})
    assert not any("POISON" in page["text"] for page in pages)
    assert sum(page["gm_text"].count("POISON") for page in pages) == 5_000
    assert pages[1]["text"].startswith("## The plan\n\nLine")
    assert_round_trip(gm.member.campaign)


def test_every_picture_is_kept_once_and_undone(gm, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_PICTURES", 3)
    note = {"Art.md": lines(7, "![[{0}.png]]\nw{0}\n\n") + "%%![[7.png]]%%"}
    pictures = {f"{number}.png": png(number + 1) for number in range(8)}
    pages, _ = gm.take(note | pictures)
    assert [numbers_in(page["text"]) for page in pages] == [[0, 1, 2], [3, 4, 5], [6]]
    stored = list(Picture.objects.filter(in_text=True).values_list("page", "field", "key"))
    assert len(stored) == 7
    assert all(key in gm.page(page)[field] for page, field, key in stored)
    for files in (note | pictures, note):
        answer = gm.send(files).json()
        assert (answer["created"], answer["updated"], Picture.objects.count()) == (0, 0, 7)
    assert gm.client.post(gm.address + "undo-import/").json()["data"]["removed"] == 3


def drawn(reader, page):
    reader.client.force_login(reader.member.user)
    return reader.client.get(f"/pages/{page['id']}/part/").content.decode()


def test_an_embed_finds_its_part_on_a_later_page_that_its_reader_sees(gm, player):
    log = lines(1_500) + "## Late\n\nAt dusk.\n\n## Later\n\nAt night. ^last"
    pages, _ = gm.take({"A.md": "![[Log#Late]]\n\n![[Log#^last]]", "Log.md": log})
    for page in pages[:-1]:
        gm.share(page)
    assert "At dusk." not in drawn(player, pages[0])
    gm.share(pages[-1])
    assert all(words in drawn(player, pages[0]) for words in ("At dusk.", "At night."))


def test_a_footnote_and_a_links_address_stay_on_the_page_that_needs_them(gm):
    definitions = "[^1]: Brass\n[^2]: Eels\n\n[a]: https://example.com/lamp"
    note = f"A [lamp][a].[^1]\n\n{lines(1_500)}Paid.[^2]\n\n{definitions}"
    first, second = (drawn(gm, page) for page in gm.take({"Log.md": note})[0])
    assert 'href="https://example.com/lamp"' in first
    assert [("Brass" in html, "Eels" in html) for html in (first, second)] == [
        (True, False),
        (False, True),
    ]


def test_its_pages_follow_the_note_as_it_grows_and_shrinks(gm):
    first, _ = gm.take({"V/Log.md": lines(1_500)})
    grown, _ = gm.take({"W/Log.md": lines(2_500)})
    assert [page["id"] for page in grown[:2]] == [page["id"] for page in first]
    assert numbers_in(*(page["text"] for page in grown)) == list(range(2_500))
    shrunk, warnings = gm.take({"V/Log.md": "Short."})
    assert ([page["text"] for page in shrunk], Page.objects.count()) == (["Short.", "", ""], 3)
    assert "“Log (3)” is empty" in warnings
    gm.client.post(gm.address + "undo-import/")
    assert [gm.page(page["id"]) for page in grown] == grown


def test_an_edit_of_one_of_its_pages_keeps_them_all(gm):
    (first, second), _ = gm.take({"Log.md": lines(1_500)})
    gm.call("patch", second["id"], text="Mine. " + second["text"])
    pages, warnings = gm.take({"Log.md": "A new start. " * 300 + lines(2_500)})
    assert (len(pages), pages[0]["text"], "edited here" in warnings) == (2, first["text"], True)
