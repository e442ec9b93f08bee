import io
import zipfile
from unittest import mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from campaigns import limits
from campaigns.errors import Invalid
from sheets.journal.models import Page, PagePicture, Picture
from sheets.vault.reading import read_vault
from tests.sheets.transfer.calls import assert_round_trip, refusal, row_counts
from tests.sheets.vault.examples import zipped


def png(width):
    file = io.BytesIO()
    Image.new("RGB", (width, 10), "red").save(file, "PNG")
    return file.getvalue()


def links(page):
    return sorted(link["id"] for link in page["links"])


JOERG = """\
---
aliases: [The Eel]
tags:
  - npc
created: {{date}}
---
![[face.png|200]]
Drinks at [[Orte/Inn#Cellar|the cellar]] and [[Old/Inn]]. [[]] See [[#Past]].
%%He is the [[Map|traitor]].%%

> [!warning]- Careful
> He bites.

> [!secret]
> Owes money.

| Who | What |
|---|---|
| [[Map\\|a map]] | [[Map#North]] |

![second](../img/second%20one.png) ![[deed.pdf]] ![](https://example.com/a.png)
`[[Code]] %%kept%%` <b>bold</b>
"""
VAULT = {
    "My vault/.obsidian/app.json": "{}",
    "__MACOSX/My vault/._Map.md": b"\0\5\x16\7",
    "My vault/.trash/Gone.md": "Gone",
    "My vault/02 NPCs/🐟 Jo\u0308rg.md": JOERG,
    "My vault/Orte/Inn.md": "Run by [[the eel]]. [A map](../Map.md) ![[Map]] [[Nowhere/Yet]]",
    "My vault/Old/Inn.md": "",
    "My vault/Map.md": "---\ntype: handout\n---\nNorth <!-- a trap --> is up.",
    "My vault/img/face.png": png(30),
    "My vault/img/second one.png": png(40),
    "My vault/deed.pdf": b"%PDF-1.7",
}


def test_a_vault_becomes_hidden_pages_with_their_links(gm, player):
    (joerg, map_, old_inn, inn), warnings = gm.take(VAULT)
    assert [(page["title"], page["kind"]) for page in (joerg, map_, old_inn, inn)] == [
        ("🐟 Jörg", "person"),
        ("Map", "handout"),
        ("Inn", "note"),
        ("Inn", "place"),
    ]
    (second,) = Picture.objects.filter(page=joerg["id"], field="text", in_text=True)
    assert joerg["text"].split("\n") == [
        "Drinks at [[Inn|the cellar]] and [[Old/Inn|Inn]]. [[]] See Past.",
        *["", "> [!warning]- Careful", "> He bites.", "", "| Who | What |", "|---|---|"],
        "| [[Map\\|a map]] | [[Map\\|Map › North]] |",
        "",
        f"![[{second.key}.webp|second]]  [Picture](https://example.com/a.png)",
        "`[[Code]] %%kept%%` <b>bold</b>",
    ]
    for secret in ("He is the [[Map|traitor]].", "Owes money.", "created: {{date}}"):
        assert secret in joerg["gm_text"]
    assert inn["text"] == "Run by [[🐟 Jörg|the eel]]. [[Map|A map]] ![[Map]] [[Yet]]"
    assert (map_["text"], map_["gm_text"]) == ("North  is up.", "a trap\n\ntype: handout")
    assert links(joerg) == [map_["id"], old_inn["id"], inn["id"]]
    assert links(inn) == [joerg["id"], map_["id"]]
    (picture,) = PagePicture.objects.all()
    assert (picture.pk, Image.open(io.BytesIO(picture.image)).width) == (joerg["id"], 30)
    assert all(name in warnings for name in ("deed.pdf", "on the web"))
    assert not any(name in warnings for name in ("face.png", "MACOSX", "obsidian", "Gone"))
    assert player.client.get(player.address).json()["results"] == []
    assert_round_trip(gm.member.campaign)


def test_links_between_a_vault_and_older_pages(gm, player):
    older = gm.write("Weir", text="[[Ferryman]]")
    gm.call("post", older, "share/", everybody=True)
    (ferryman,), _ = gm.take(b"[[Weir]] and [[Later]]", name="Ferryman.txt")
    later = gm.write("Later")
    assert links(gm.page(older)) == [ferryman["id"]]
    assert links(gm.page(ferryman["id"])) == [older, later]
    assert links(player.page(older)) == []


def test_importing_again_updates_what_was_not_edited_here(gm, player):
    names = ["Deleted.md", "Edited.md", "Same.md", "Shared.md"]
    (deleted, edited, same, shared), _ = gm.take(dict.fromkeys(names, "[[Same]]"))
    gm.call("delete", deleted["id"])
    gm.call("patch", edited["id"], text="Mine")
    gm.call("post", shared["id"], "share/", members=[player.member.pk])

    again = dict.fromkeys([*names, "Z/Same.md"], "[[Edited]]") | {"Same.md": "[[Same]]"}
    pages, warnings = gm.take(again)
    assert [page["text"] for page in pages] == ["Mine", "[[Same]]", "[[Edited]]", "[[Edited]]"]
    assert [page["id"] for page in pages[:3]] == [edited["id"], same["id"], shared["id"]]
    assert links(pages[2]) == [edited["id"]]
    assert warnings.split("\n") == [
        "Deleted.md: Its page was deleted here, and stays deleted.",
        "Edited.md: Its page was edited here, and is kept as it is.",
    ]
    assert [page["id"] for page in player.client.get(player.address).json()["results"]] == [
        shared["id"]
    ]
    assert_round_trip(gm.member.campaign)


def test_a_repeated_request_gets_the_same_answer(gm):
    first, second = (gm.send(VAULT, headers={"Idempotency-Key": "once"}).json() for _ in "12")
    assert first == second and first["created"] == 4


def test_several_files_in_any_encoding(gm):
    encodings = ["utf-8-sig", "utf-16", "cp1252"]
    files = [SimpleUploadedFile(f"{e}.md", "Größe\r\nzwei".encode(e)) for e in encodings]
    answer = gm.client.post(gm.address + "import/", {"file": files}).json()
    assert [gm.page(page["id"])["text"] for page in answer["pages"]] == ["Größe\nzwei"] * 3


def test_names_from_macos_windows_and_nowhere(gm):
    packed = zipped({"JXXrg.md": "", "Orte\\MYhle.md": "", "../../etc/x.md": "", "/a.md": ""})
    packed = packed.replace(b"JXXrg", "Jörg".encode()).replace(b"MYhle", "Mühle".encode("cp850"))
    assert {page["title"] for page in gm.take(packed)[0]} == {"Jörg", "Mühle", "x", "a"}


def test_what_is_too_large_or_no_text_is_named(gm):
    files = {"Short.md": "![[x.png]]", "Huge.md": "a" * 2_000_001, "Scan.md": png(5), "x.png": "x"}
    (page,), warnings = gm.take(files)
    assert page["title"] == "Short"
    assert all(name in warnings for name in files)


def test_a_picture_in_a_comment_is_not_shown(gm):
    (page,), _ = gm.take({"A.md": "%%![[x.png]]%%", "x.png": png(5)})
    assert (page["text"], page["picture_version"]) == ("", "")
    assert Picture.objects.get(field="gm_text").markdown == page["gm_text"]


@pytest.mark.parametrize(
    "secret",
    [
        "> [!secret]\n> Poison",
        "> [!secret|wide] Poison",
        " >  [!GM]-\n > Poison",
        "> [!secret]\n> It is\nPoison",
        "- Wine\n\t> [!secret]\n\t> Poison",
        "- > [!secret]\n  > Poison",
        "-\t> [!secret ]\n\t> Poison",
        "> [!secret]\n> It is\n%%check%%\n> Poison",
        "> [!info] Wine\n> > [!secret]\n> > It is\n> >\n> > Poison\n>",
    ],
)
@pytest.mark.parametrize("after", ["\n> Red", "# Red", "- Red"])
def test_a_secret_callout_is_for_gms_wherever_it_stands(gm, secret, after):
    (page,), _ = gm.take({"A.md": f"A glass.\n\n{secret}\n{after}"})
    assert "Poison" in page["gm_text"]
    assert "Poison" not in page["text"]
    assert all(word in page["text"] for word in ("glass", "Red"))
    assert "Wine" not in page["gm_text"]


def with_password(packed):
    at = packed.index(b"PK\x01\x02") + 8
    return packed[:at] + b"\x01" + packed[at + 1 :]


TWO = {"A.md": "first", "B.md": "second"}


@pytest.mark.parametrize(
    ("content", "limit", "cause"),
    [
        (zipped(TWO)[:-30], {}, "damaged"),
        (zipped(TWO, zipfile.ZIP_STORED).replace(b"second", b"sekond"), {}, "damaged"),
        (b"", {}, "damaged"),
        (with_password(zipped(TWO)), {}, "password"),
        (zipped(TWO, zipfile.ZIP_BZIP2), {}, "compression"),
        (zipped({"word/document.xml": ""}), {}, "no notes"),
        (zipped(TWO), {"VAULT_FILES": 1}, "at most 1 files"),
        (zipped(TWO), {"VAULT_UNPACKED": 10}, "unpack to at most"),
        (zipped(TWO), {"VAULT_FILE": 10}, "MB in all"),
        (zipped(TWO), {"PAGES": 1}, "at most 1 pages"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause_and_changes_nothing(gm, monkeypatch, content, limit, cause):
    for name, value in limit.items():
        monkeypatch.setattr(limits, name, value)
    before = row_counts()
    assert cause in refusal(gm.send(content))
    assert row_counts() == before


def test_a_full_campaign_takes_no_part_of_a_vault(gm, monkeypatch):
    gm.write("Older")
    monkeypatch.setattr(limits, "PAGES", 2)
    assert gm.send(TWO).status_code == 409
    assert Page.objects.count() == 1


def test_a_failure_while_storing_leaves_nothing(gm):
    before = row_counts()
    with mock.patch("sheets.vault.storing._store_links", side_effect=Invalid("file", "No.")):
        assert gm.send(VAULT).status_code == 400
    assert row_counts() == before


SIGNS = ["[[", "]]", "!", "|", "\\|", "#", "%%", "`", "```", "\n", "---\n", "> [!", "](", ")"]
SIGNS += ["A", "B/", ".md", ".png", " ", "title: ", "zwielicht: ", "<!--", "%00", '"\\ud800"', "&"]


@settings(max_examples=100, deadline=None)
@given(st.lists(st.sampled_from(SIGNS), max_size=40).map("".join))
def test_any_markup_gives_a_text_that_can_be_stored(text):
    vault = read_vault([SimpleUploadedFile("v.zip", zipped({"A.md": text, "B/A.md": "x" + text}))])
    assert len(vault.notes) == 2
    assert b"\0" not in "".join([vault.notes[0].title, *vault.texts[0]]).encode()


@settings(max_examples=100, deadline=None)
@given(st.integers(0, len(zipped(TWO)) - 1), st.binary(min_size=1, max_size=4))
def test_any_damage_is_refused_or_harmless(at, noise):
    packed = zipped(TWO)
    try:
        vault = read_vault([SimpleUploadedFile("v.zip", packed[:at] + noise + packed[at + 1 :])])
    except Invalid:
        return
    assert {text for text, _gm_text in vault.texts} <= {*TWO.values(), ""}


@pytest.mark.parametrize(
    "code",
    [
        "- ```\n  code\n  ```",
        "1. ~~~\n   code\n   ~~~",
        "> ```\n> code",
        "- a\n\n  ```\n  code\n- b",
        "````\n```\n````",
        "```\ncode\n    ```\n```",
        "    ```\n    indented",
        "\\`",
        "`one\ntwo`",
        "%%\n```\n%%",
        "%% a ` tick %%",
        "%%`%% " * 30,
        "%%todo\n- item%%\n\n  ```\n  code\n```",
    ],
)
@pytest.mark.parametrize("secret", ["%%Poison%%", "<!-- Poison -->", "\n> [!secret]\n> Poison"])
def test_a_secret_after_any_code_is_for_gms(gm, code, secret):
    (page,), _ = gm.take({"A.md": f"{code}\n\nOpen. {secret}\n\nA tick: `"})
    assert ("Poison" in page["text"], "Poison" in page["gm_text"]) == (False, True)
    assert "Open." in page["text"]


def test_a_secret_in_a_note_that_is_too_hard_to_parse_is_for_gms(gm):
    (page,), _ = gm.take({"A.md": ">" * 100 + "\n\n%%Poison%%\n\n> [!gm]\n> Poison\n\nOpen"})
    assert ("Poison" in page["text"], page["gm_text"].count("Poison")) == (False, 2)


def test_embeds_and_pictures_stay_in_their_places(gm):
    crew = "#### [[Piet]]\n![[People/Piet#^4a7c1e]]\n\nA ![[a.png|100]] B ![b](b.png)"
    notes = {"Crew.md": crew, "People/Piet.md": "Runs the ferry. ^4a7c1e"}
    (page, piet), _ = gm.take(notes | {"a.png": png(5), "b.png": png(6)})
    first, second = (each.key for each in sorted(Picture.objects.all(), key=lambda p: len(p.image)))
    keys = sorted([first, second], key=page["text"].index)
    assert page["text"] == (
        "#### [[Piet]]\n![[Piet#^4a7c1e]]\n\nA ![[{}.webp|100]] B ![[{}.webp|b]]".format(*keys)
    )
    assert links(page) == [piet["id"]]
    (again,), warnings = gm.take({"Crew.md": crew + "!"})
    assert again["text"] == page["text"] + "!" and "a.png" in warnings
    assert Picture.objects.filter(in_text=True).count() == 2


def test_a_whole_import_is_taken_back(gm, player):
    first = {"Old.md": "![[a.png]]\nOne ![[b.png]]", "Edited.md": "One", "a.png": png(5)}
    (edited, old), _ = gm.take(first | {"b.png": png(6)})
    second = {"Old.md": "---\ntitle: Older\n---\n![[a.png]]\nTwo", "Edited.md": "Two", "New.md": ""}
    gm.take(second | {"a.png": png(7)})
    gm.call("patch", edited["id"], text="Mine")
    answer = gm.client.post(gm.address + "undo-import/").json()
    assert answer["data"] == {"removed": 1, "restored": 1, "kept": 1}
    assert (gm.page(old["id"]), gm.page(edited["id"])["text"]) == (old, "Mine")
    assert Image.open(io.BytesIO(PagePicture.objects.get().image)).width == 5
    assert Picture.objects.get().in_text
    assert gm.client.post(gm.address + "undo-import/").status_code == 409
    assert_round_trip(gm.member.campaign)
    pages, _ = gm.take(second | {"a.png": png(7)})
    assert [page["title"] for page in pages] == ["Edited", "New", "Older"]


def test_taking_an_import_back_shows_no_draft_and_deletes_no_edit(gm, player):
    gm.take({"Mayor.md": "The mayor. He is the killer."})
    (mayor, new), _ = gm.take({"Mayor.md": "The mayor. %%He is the killer.%%", "New.md": ""})
    gm.call("post", mayor["id"], "share/", everybody=True)
    gm.call("patch", new["id"], text="Mine")
    answer = gm.client.post(gm.address + "undo-import/").json()
    assert answer["data"] == {"removed": 0, "restored": 0, "kept": 2}
    assert (player.page(mayor["id"])["text"], gm.page(new["id"])["text"]) == ("The mayor.", "Mine")


def test_a_stray_sign_uncovers_no_comment(gm):
    (page,), _ = gm.take({"A.md": "Open, 100%% sure. %%Poison%% The end."})
    assert (page["text"], page["gm_text"]) == ("Open, 100", "sure. %%Poison%% The end.")


@pytest.mark.parametrize(
    ("embed", "kept"),
    [
        ("![Voss as a boy](a.png)", "Voss as a boy"),
        ("![[a.png|Voss as a boy|300]]", "Voss as a boy"),
        ("![[a.png|300x200]]", ""),
        ("![a.png](a.png)", ""),
    ],
)
def test_the_words_of_the_picture_above_a_text_are_kept_for_gms(gm, embed, kept):
    (page,), _ = gm.take({"Voss.md": f"{embed}\nKind.", "a.png": png(5)})
    assert (page["text"], page["gm_text"], bool(page["picture_version"])) == ("Kind.", kept, True)
