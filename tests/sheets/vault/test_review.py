"""A GM sees what the players get of an imported page, and moves what they should not."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns import limits
from campaigns.models import Member
from campaigns.texts.markdown import read
from sheets.journal.models import Page, PagePicture, Picture
from sheets.transfer.campaign.actions import import_campaign
from sheets.transfer.campaign.export import export_campaign
from sheets.vault.hiding.cutting import places_in, put_back, take_out
from sheets.vault.hiding.sections import sections_of
from sheets.vault.models import PageOrigin
from tests.sheets.transfer.calls import assert_round_trip
from tests.sheets.vault.conftest import Journal
from tests.sheets.vault.test_import import links, png

VOSS = """\
A kind man.[^1]

## His plan

POISON in the [[well-file]].[^2] ![[x.png]]

### When
At dawn.

## Looks

- Tall
\t- Very
- Grey

> Quoted

[^1]: So they say.

[^2]: VENOM"""
FILES = {"x.png": png(5), "well-file.md": "---\ntitle: The well\n---\n"}


@pytest.fixture
def voss(gm):
    return gm.note(VOSS, "Voss.md", **FILES)


def screen(journal, path):
    journal.client.force_login(journal.member.user)
    return journal.client.get(path).content.decode()


def asks_for_review(gm, page):
    """Whether no control on the screens shares or shows it at once."""
    html = "".join(screen(gm, f"/pages/{page['id']}/{part}") for part in ("", "dialogs/share/"))
    assert ("/show/" in html) != ("dialogs/review/" in html)
    return "/show/" not in html


def test_a_page_is_reviewed_once_before_the_screens_share_it(gm, player, voss):
    assert asks_for_review(gm, voss)
    assert not asks_for_review(gm, {"id": gm.write("Written here")})
    gm.approve(voss, everybody=True, show=True)
    assert (player.page(voss["id"])["text"], gm.page(voss["id"])["on_table"]) == (
        voss["text"],
        True,
    )
    assert not asks_for_review(gm, voss)
    gm.note(VOSS + "\n\nMore.", "Voss.md", **FILES)
    assert asks_for_review(gm, voss)


def test_a_page_of_an_earlier_release_a_copy_or_an_undone_import_is_reviewed_too(gm, voss):
    old = json.loads(export_campaign(gm.member.campaign_id))
    for origin in old["page_origins"]:
        for added in ("steps", "reviewed", "hidden"):
            del origin[added]
    copies = [import_campaign(gm.member.user, old).campaign_id]
    gm.approve(voss)
    copy = {"name": "Copy", "journal": True}
    address = f"/api/v1/campaigns/{gm.member.campaign_id}/copy/"
    copies.append(gm.client.post(address, copy, "json").json()["id"])
    for campaign in copies:
        page = Page.objects.get(campaign=campaign, title="Voss")
        assert asks_for_review(Journal(Member.objects.get(campaign=campaign)), {"id": page.pk})
    page = gm.note("Undone")
    gm.client.post(gm.address + "undo-import/")
    gm.call("post", page["id"], "restore/")
    assert asks_for_review(gm, page)


def test_the_review_draws_a_players_view_and_points_at_marks(gm):
    (page, _hidden), _ = gm.take({"A.md": "![[B]] [[B|him]]", "B.md": "POISON"})
    Page.objects.filter(pk=page["id"]).update(text=page["text"] + "\n\n## DM Wissen\n\nOld")
    html = screen(gm, f"/pages/{page['id']}/dialogs/review/")
    assert "POISON" not in html and "B him" in html
    assert [each["marked"] for each in gm.review(page)["sections"]] == [False, True, True]


def test_a_moved_section_leaves_nothing_for_those_who_could_read_it(gm, player, voss):
    gm.share(voss)
    gm.call("patch", voss["id"], text=voss["text"].replace("kind", "good"))
    moved = gm.move(voss, "His plan")
    assert moved["text"].startswith("A good man.[^1]\n\n## Looks")
    assert all(word in moved["gm_text"] for word in ("POISON", "At dawn.", "VENOM"))
    assert links(moved) == links(voss)
    picture = Picture.objects.get()
    assert (picture.field, picture.in_text) == ("gm_text", True)
    page, campaign = f"/api/v1/pages/{voss['id']}/", gm.address.removesuffix("pages/")
    for address in (page, page + "history/", campaign + "events/", campaign + "search/?q=dawn"):
        answer = player.client.get(address)
        assert answer.status_code == 200
        assert not any(word in answer.content for word in (b"POISON", b"VENOM", b"At "))
    for address in (page + "picture/", f"{page}pictures/{picture.key}/"):
        assert player.client.get(address).status_code == 404
    assert b"POISON" in gm.client.get(page + "history/").content
    assert_round_trip(gm.member.campaign)


@pytest.mark.parametrize("words", ["A kind", "His plan", "When", "Tall", "Very", "Grey", "Quoted"])
def test_a_moved_section_can_be_given_back_to_its_place(gm, voss, words):
    assert words not in gm.move(voss, words)["text"]
    back = gm.give_back(voss, words)

    def without_footnotes(page):
        return [block for block in page["text"].split("\n\n") if not block.startswith("[^")]

    assert without_footnotes(back) == without_footnotes(voss)
    assert (back["gm_text"], links(back), back["text"].count("[^")) == ("", links(voss), 4)
    assert Picture.objects.get().field == "text"


def test_a_section_that_was_moved_before_the_first_share_is_in_no_history(gm, player, voss):
    gm.move(voss, "His plan")
    gm.approve(voss, members=[player.member.pk])
    history = player.client.get(f"/api/v1/pages/{voss['id']}/history/").json()["results"]
    assert [version["text"] for version in history] == [gm.page(voss["id"])["text"]]


def test_what_an_import_hid_in_doubt_can_be_given_back(gm):
    note = "A map.\n\n## The secret garden\n\nRoses.\n\n## The gate"
    assert gm.give_back(gm.note(note), "Roses")["text"] == note


def test_the_picture_above_the_text_moves_and_returns(gm, player):
    files = {"x.png": png(5)}
    page = gm.note("![[x.png]]\nA face.", **files)
    gm.share(page)
    gm.call("post", page["id"], "review/hide/", key=gm.review(page)["picture"])
    gm.note("![[x.png]]\nA face!", **files)
    assert player.client.get(f"/api/v1/pages/{page['id']}/picture/").status_code == 404
    back = gm.give_back(page, ".webp")
    assert (back["picture_version"], back["gm_text"]) == (page["picture_version"], "")
    assert (PagePicture.objects.count(), Picture.objects.count()) == (1, 0)


def test_a_second_tap_or_an_outdated_one_changes_nothing(gm):
    page = gm.note("Twin\n\nTwin\n\nOther\n\nLast")
    seen, address = gm.review(page), f"/api/v1/pages/{page['id']}/review/"
    twin, _twin, other, last = ({"key": each["key"]} for each in seen["sections"])
    assert [gm.client.post(address + "hide/", twin).status_code for _ in "12"] == [200, 409]
    gm.call("patch", page["id"], text="Twin\n\nOther, edited\n\nLast")
    assert [gm.client.post(address + "hide/", n).status_code for n in (other, last)] == [409, 200]
    approval = {"version": seen["version"], "everybody": True}
    assert gm.client.post(address, approval).status_code == 409
    now = gm.page(page["id"])
    assert (now["text"], now["gm_text"]) == ("Twin\n\nOther, edited", "Twin\n\nLast")
    assert not now["everybody"]


def test_an_edit_that_began_before_a_move_does_not_bring_it_back(gm, voss):
    gm.move(voss, "His plan")
    gm.call("patch", voss["id"], text="Hello. " + voss["text"], base={"text": voss["text"]})
    text = gm.page(voss["id"])["text"]
    assert text.startswith("Hello.") and "POISON" not in text


def test_a_full_text_takes_no_section(gm, voss):
    gm.call("patch", voss["id"], gm_text="a" * limits.NOTES)
    key = gm.review(voss)["sections"][0]["key"]
    answer = gm.client.post(f"/api/v1/pages/{voss['id']}/review/hide/", {"key": key})
    assert (answer.status_code, gm.page(voss["id"])["text"]) == (409, voss["text"])


def test_a_moved_section_stays_hidden_when_its_note_comes_again(gm, voss):
    gm.move(voss, "His plan")
    assert gm.send({"Voss.md": VOSS, **FILES}).json()["updated"] == 0
    for word in ("dusk", "noon"):
        page = gm.note(VOSS.replace("dawn", word).replace("Grey", word.upper()), "Voss.md", **FILES)
        assert word.upper() in page["text"] and "POISON" not in page["text"]
        assert (page["gm_text"].count("POISON"), word in page["gm_text"]) == (1, True)


@pytest.mark.parametrize(
    ("old", "new"),
    [("poisened", "poisoned"), ("He has", "Since May:\nHe has"), ("## Plan", "## Intent")],
)
def test_a_moved_part_stays_hidden_when_its_first_line_is_reworded(gm, old, new):
    note = "He has poisened the WELL.\n\n## Plan\n\nHe burns the MILL.\n\n## Looks\n\nTall."
    page = gm.note(note)
    for words in ("WELL", "Plan"):
        gm.move(page, words)
    for added in ("He has a plan of the town on his wall.", "Grey."):
        again = gm.note(f"{note.replace(old, new)}\n\n{added}")
        assert again["text"].removeprefix("## Intent\n\n") == f"## Looks\n\nTall.\n\n{added}"
        assert (again["gm_text"].count("WELL"), again["gm_text"].count("MILL")) == (1, 1)


OLD = "He keeps the old toll bridges.\n\n- Tall\n- Grey\n\nHe rows.\n\nGone soon."
NEW = (
    "![[x.png]]\nHe keeps the toll bridges.\n\n- Tall\n- POISON one\n- Grey\n\n"
    "He rows. At night he carries POISON.\n\n## Later\n\nPOISON\n\n- Tall"
)


@pytest.mark.parametrize("is_reviewed", [True, False])
def test_what_is_new_on_a_shared_page_waits_for_the_gm(gm, player, is_reviewed):
    page = gm.note(OLD)
    gm.approve(page, everybody=True) if is_reviewed else gm.share(page)
    answer = gm.send({"A.md": NEW, "x.png": png(5)}, hold_back=not is_reviewed).json()
    assert "what is new waits" in answer["warnings"][0]
    seen = player.page(page["id"])
    assert seen["text"] == "He keeps the toll bridges.\n\n- Tall\n- Grey\n\nHe rows."
    assert seen["picture_version"] == ""
    assert "nobody has reviewed it" in screen(gm, f"/pages/{page['id']}/")
    for words in ("Later", "POISON one", "At night", ".webp"):
        gm.give_back(page, words)
    seen = player.page(page["id"])
    assert (seen["text"], bool(seen["picture_version"])) == (NEW.partition("\n")[2], True)
    assert gm.send({"A.md": NEW, "x.png": png(5)}, hold_back=True).json()["updated"] == 0


@pytest.mark.parametrize(
    "line", ["He serves the POISON at dawn.", "He serves the VENOM soup.", "He serves the cult."]
)
def test_a_secret_does_not_pass_for_a_correction(gm, player, line):
    page = gm.note(
        "He serves the POISON at dusk.\n\nHe serves the soup.\n\nHe serves at the old mill."
    )
    gm.move(page, "POISON")
    gm.approve(page, everybody=True)
    assert line in gm.note(f"{line}\n\nHe serves at the mill.")["gm_text"]
    assert player.page(page["id"])["text"] == "He serves at the mill."


@pytest.mark.parametrize(
    ("new", "read"),
    [("Voss died to Ada.", ""), ("Ada lied to Voss.", ""), ("*Voss* lied.", "*Voss* lied.")],
)
def test_a_changed_line_reaches_players_at_once_only_if_it_has_lost_words(gm, player, new, read):
    gm.approve(page := gm.note("Voss lied to Ada."), everybody=True)
    changed = gm.note(new)
    assert (player.page(page["id"])["text"], changed["gm_text"]) == (read, "" if read else new)


def test_a_new_title_of_a_shared_page_waits_too(gm, player):
    def vault(title):
        return {"A.md": f"---\ntitle: {title}\n---\nKind.", "B.md": "Here drinks [[A|him]] daily."}

    pages, _ = gm.take(vault("Old Voss"))
    for page in pages:
        gm.approve(page, everybody=True)
    assert "what is new waits" in gm.take(vault("Old POISON"))[1]
    assert "POISON" not in str([player.page(page["id"]) for page in pages])
    assert_round_trip(gm.member.campaign)
    back = gm.give_back(pages[0], "POISON")
    assert (back["title"], back["text"], back["gm_text"]) == ("Old POISON", "Kind.", "")
    answer = gm.send(vault("Old POISON")).json()
    assert (answer["updated"], answer["warnings"]) == (0, [])


def test_what_was_given_back_stays_open_until_its_words_change(gm, player):
    note = "A map.\n\n## The secret garden\n\nRoses.\n\n## The gate\n\nIt is of iron."
    page = gm.give_back(gm.note(note), "Roses")
    gm.approve(page, everybody=True)
    assert gm.send({"A.md": note}).json()["updated"] == 0
    for shorter in (note.replace("of iron", "iron"), note.replace("It is of iron", "Iron")):
        assert gm.note(shorter)["text"] == shorter
    assert gm.review(page)["hidden"] == []
    gm.move(page, "garden")
    assert "Roses" not in gm.note(note)["text"]
    gm.give_back(page, "Roses")
    assert "POISON" not in gm.note(note.replace("Roses.", "POISON."))["text"]


def test_a_secret_that_an_import_takes_back_leaves_the_players_history(gm, player):
    page = gm.note("Kind.\n\n## Plan\nPOISON")
    gm.share(page)
    gm.note("Kind.\n\n## Plan (GM only)\nPOISON")
    history = f"/api/v1/pages/{page['id']}/history/"
    assert [b"POISON" in each.client.get(history).content for each in (gm, player)] == [True, False]


def test_a_page_that_was_not_imported_has_no_review(gm):
    page = gm.write("Mine", text="Words")
    assert gm.client.get(f"/api/v1/pages/{page}/review/").status_code == 409
    assert not PageOrigin.objects.exists()


LINES = ["w", "# w", "## w", "- w", "\t- w", "1. w", "> w", ">", "-", "```", "---", "", "", "\xa0"]
LINES += ["| w |\n|---|", "w[^1]", "[^1]: w", "[a]: w", "[w][a]", "    w", "> [!tip]- w", "<b>w"]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(LINES), max_size=10))
def test_any_section_moves_and_returns_with_every_word(lines):
    text = "\n".join(line.replace("w", f"w{number}") for number, line in enumerate(lines))

    def words(*texts):
        return sorted(re.findall(r"w\d", " ".join(texts)))

    root = read(text)
    sections = sections_of(text, root)
    assert set(words(*(text[each.block.start : each.end] for each in sections))) == set(words(text))
    for section in sections:
        rest, (cut,) = take_out(text, root, [section.stretch])
        assert words(rest, cut.text) == words(put_back(rest, cut.text, cut.part)) == words(text)
        assert not set(words(rest)) & set(words(text[slice(*section.stretch)]))
        assert places_in(f"Before\n\n{cut.text}", [cut.part]) == [(8, cut.part)]
