"""Notes from Notion, Google Docs, Logseq and Obsidian's plugins, and the ZIPs that they come in."""

from base64 import b64encode

import pytest

from campaigns import limits
from sheets.journal.models import Picture
from tests.sheets.transfer.calls import refusal, row_counts
from tests.sheets.vault.examples import zipped
from tests.sheets.vault.test_import import links, png

WARD, INN = "0123456789abcdef" * 2, "fedcba9876543210" * 2
NOTION = {
    f"Export/Salt Ward {WARD}.md": (
        "# Salt Ward: east\n\n<aside>\n💡 Tolls at dusk\n\nPay in eels.\n\n</aside>\n\nAfter. "
        f"[The Inn](Salt%20Ward%20{WARD}/The%20Inn%20{INN}.md)\n\n"
        f"![image.png](Salt%20Ward%20{WARD}/image.png)"
    ),
    f"Export/Salt Ward {WARD}/The Inn {INN}.md": (
        '# The Inn\n\n<aside>\n<img src="https://www.notion.so/icons/a.svg" width="40px" /> Warm\n'
        "\n</aside>"
    ),
    f"Export/Salt Ward {WARD}/image.png": png(5),
}


def drawn(journal, page):
    journal.client.force_login(journal.member.user)
    return journal.client.get(f"/pages/{page['id']}/texts/text/drawn/").content.decode()


@pytest.mark.parametrize("files", [NOTION, {"Export-Part-1.zip": zipped(NOTION)}])
def test_an_export_from_notion(gm, files):
    (ward, inn), warnings = gm.take(files)
    assert (ward["title"], inn["title"], warnings) == ("Salt Ward: east", "The Inn", "")
    assert ward["text"] == (
        "> [!note]\n> 💡 Tolls at dusk\n>\n> Pay in eels.\n\n\nAfter. [[The Inn]]\n\n"
        f"![[{Picture.objects.get().key}.webp|image.png]]"
    )
    assert (inn["text"], links(ward)) == ("> [!note]\n> Warm", [inn["id"]])
    (renamed,), _ = gm.take({f"Other/The Eel {INN}.md": "# The Eel\n\nCold"})
    assert (renamed["id"], renamed["title"], renamed["text"]) == (inn["id"], "The Eel", "Cold")


def test_a_zip_within_a_vault_or_deeper_is_only_named(gm):
    (page,), warnings = gm.take({"A.md": "New", "backup.zip": zipped({"A.md": "Old"})})
    assert (page["text"], "backup.zip" in warnings) == ("New", True)
    assert "no notes" in refusal(gm.send({"a.zip": zipped({"b.zip": zipped({"A.md": ""})})}))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.zip": zipped({"A.md": "a" * 5_000})}, "unpack to at most"),
        ({f"{n}.zip": zipped({f"{n}.md": "", f"{n}.txt": ""}) for n in "ab"}, "at most 3 files"),
        ({"a.zip": b"no ZIP"}, "damaged"),
    ],
)
def test_the_limits_hold_within_an_inner_zip(gm, monkeypatch, files, cause):
    monkeypatch.setattr(limits, "VAULT_UNPACKED", 1_000)
    monkeypatch.setattr(limits, "VAULT_FILES", 3)
    assert cause in refusal(gm.send(files))


def test_skipped_folders_count_towards_no_limit(gm, monkeypatch):
    monkeypatch.setattr(limits, "VAULT_UNPACKED", 100)
    monkeypatch.setattr(limits, "VAULT_FILES", 2)
    folders = (".git/objects", ".obsidian", "logseq/bak", "node_modules")
    skipped = {f"V/{folder}/{n}.md": "a" * 200 for folder in folders for n in range(3)}
    (page,), warnings = gm.take(skipped | {"V/A.md": "Here"})
    assert (page["text"], warnings) == ("Here", "")


def named(name, encoding):
    encoded = name.encode(encoding)
    files = {"A.md": f"[[{name}]]", "X" * len(encoded) + ".md": ""}
    return zipped(files).replace(b"X" * len(encoded), encoded)


def test_names_from_windows_in_western_europe(gm):
    (source, page), warnings = gm.take(named("Bjørn Álvarez", "cp850"))
    assert (page["title"], links(source)) == ("Bjørn Álvarez", [page["id"]])
    assert "Check its letters" in warnings


@pytest.mark.parametrize(("name", "encoding"), [("老酒馆", "gbk"), ("Трактир у реки", "cp1251")])
def test_names_in_another_script_are_refused(gm, name, encoding):
    before = row_counts()
    assert "not Unicode" in refusal(gm.send(named(name, encoding)))
    assert row_counts() == before


def test_a_document_from_google_docs(gm):
    first, second, third = (
        f"data:image/png;base64,{b64encode(png(n)).decode()}" for n in (5, 6, 7)
    )
    padded = f"data:image/png;base64,{b64encode(png(8) + bytes(2_000_000)).decode()}"
    note = (
        f"# **Docks**\n\nNorth ![][image1] south ![b]({third}) ![][image3]\n\n"
        f"## **GM notes**\n\n![][image2]\n\n"
        f"[image1]: <{first}>\n\n[image2]: <{second}>\n\n[image3]: <{padded}>"
    )
    (page,), _ = gm.take(note.encode(), name="Docks.md")
    keys = {each.key: each.field for each in Picture.objects.all()}
    shown = sorted((key for key in keys if keys[key] == "text"), key=page["text"].index)
    (secret,) = keys.keys() - shown
    assert page["text"] == (
        "# **Docks**\n\nNorth ![[{}.webp]] south ![[{}.webp|b]] ![[{}.webp]]".format(*shown)
    )
    assert page["gm_text"] == f"## **GM notes**\n\n![[{secret}.webp]]"
    assert gm.send(note.encode(), name="Docks.md").json()["updated"] == 0


def test_pictures_in_html_and_behind_links_are_kept(gm):
    note = 'A <img alt="x" src="img/a b.png"> B [[c.png|the map]]'
    page = gm.note(note, **{"img/a b.png": png(5), "c.png": png(6)})
    keys = sorted(Picture.objects.values_list("key", flat=True), key=page["text"].index)
    assert page["text"] == "A ![[{}.webp|x]] B the map ![[{}.webp]]".format(*keys)


OPEN, SECRET = (f"6{n}ab7486-8119-4c9a-888c-1e6213fd28e0" for n in "01")
GRAPH = {
    "G/journals/2025_05_01.md": (
        f"- At [[Town/Old Mill]], [her]([[The Mill]]) and [[Why?]]\n- (({OPEN}))\n"
        f"- {{{{embed (({SECRET}))}}}}"
    ),
    "G/pages/Town___Old Mill.md": (
        "alias:: The Mill, [[Mühle]]\ntype:: [[place]]\n\n"
        f"## Looks\n\t- ^^Damp^^\n\t  id:: {OPEN}\n\t  collapsed:: true\n\t\t- owner:: Piet\n"
        f"- GM only\n\t- POISON\n\t  id:: {SECRET}\n- Since [[May 1st, 2025]]"
    ),
    "G/pages/Why%3F.md": "- {{embed [[Mühle]]}}",
    "G/logseq/bak/pages/Old.md": "- Old",
    "G/logseq/config.edn": "{}",
}


def test_a_graph_from_logseq(gm):
    (day, mill, why), warnings = gm.take(GRAPH)
    assert [page["title"] for page in (day, mill, why)] == ["2025-05-01", "Town/Old Mill", "Why?"]
    assert (mill["kind"], "Left out" in warnings) == ("place", False)
    assert mill["text"] == (
        f"- ## Looks\n\t- ==Damp== ^{OPEN}\n\t\t- owner: Piet\n- Since [[2025-05-01|May 1st, 2025]]"
    )
    assert day["text"].startswith("- At [[Town/Old Mill]], [[Town/Old Mill|her]] and [[Why?]]")
    assert [links(page) for page in (day, mill, why)] == [
        [mill["id"], why["id"]],
        [day["id"], mill["id"]],
        [mill["id"]],
    ]
    html = drawn(gm, day)
    assert "<mark>Damp</mark>" in html and "POISON" not in html


def test_dataview_reads_as_its_values(gm):
    page = gm.note("---\nRank: Major\nsecret: POISON\n---\n`= this.rank`, `=this.secret`\nAge:: 40")
    assert page["text"] == "Major, `=this.secret`\nAge: 40"


def test_an_admonition_is_a_callout(gm):
    page = gm.note("- ```ad-tip\n  title: Locks\n  Oil [[them]].\n  ```\n- Next")
    assert page["text"] == "- > [!tip] Locks\n  > Oil [[them]].\n\n- Next"
