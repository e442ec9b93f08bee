"""What a note marks for the GM reaches no player. POISON is secret, and Bread and Wine are not."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st

from sheets.journal.models import Picture
from sheets.vault.reading import read_vault
from tests.sheets.vault.test_import import png

TITLES = [
    *["GM only", "GM-only", "DM Wissen", "DM-Notes", "GM’s notes", "For the GM", "SL-Infos"],
    *["Spielleiterwissen", "Nur für die Spielleitung", "Meisterinformationen", "Meister"],
    *["Geheimnis", "Geheimnisse", "Secrets", "SPOILERS", "Keeper’s notes", "Hidden", "The truth"],
    *["What the players don't know", "Was die Spieler nicht wissen", "Nicht für Spieler"],
    *["Secrets & plans", "Geheime Pläne", "🔒 Plans", "Plans (GM)", "Game Master Notes"],
    *["G.M. notes", "Hidden goals", "Geheimziel", "Hintergrund (nur SL)", "Infos für den Meister"],
]
FRAMES = [
    "## {}\n\nPOISON\n\n### More\n- POISON",
    "{}\n---\nPOISON",
    "## **{}:** {{#anchor}}\nPOISON",
    "**{}**\n\nPOISON\n\n- POISON",
    "**{}:** POISON\nPOISON",
    "- **{}**: it is\n  - POISON",
    "- ## {}\n\t- POISON\n\t\t- POISON",
    "> [!note]- {}\n> POISON\n>\n> POISON",
    "```ad-note\ntitle: {}\nPOISON\n```",
    "<details><summary>{}</summary>\n\nPOISON\n\n## POISON\n</details>",
    "<aside>\n💡\n\n**{}**\n\nPOISON\n\n</aside>",
]
SECRETS = [
    "<%* // POISON %>",
    "He is {{cloze POISON}}.",
    "> [!secrets]\n> POISON",
    "> [!spoiler]-\n> POISON",
    "> [!dm-note] POISON",
    "> [!info|gm]\n> POISON",
    "> [!info] Open\n> > [!geheim]\n> > POISON",
    "> **GM:** POISON\n>\n> POISON",
    "```ad-secret\nPOISON\n```",
    "~~~gm-only\nPOISON\n~~~",
    "````ad-note\nOpen %%POISON%%\n```ad-gm\nPOISON\n```\n````",
    "```dataview\nlist from #POISON\n```",
    ":::secret\nPOISON\n\n## POISON\n:::",
    '!!! note "GM only"\n    POISON',
    "- #+BEGIN_COMMENT\n  POISON\n  #+END_COMMENT",
    '<section id="a1" class="secret">\n<section>POISON</section>\n\nPOISON\n</section>',
    "<DIV class='box gmOnly'>POISON</DIV>",
    "<p hidden>POISON</p>",
    '<div style="display: none">POISON</div>',
    'Open <span data-visibility="gm">POISON</span> open',
    "<h2>Secrets</h2><p>POISON</p><h3>POISON</h3><h2>Open</h2>",
    "<p><strong>SL:</strong> POISON</p>",
    "<secret>POISON</secret>",
    "[spoiler]POISON\n\nPOISON[/spoiler]",
    "Open ||POISON|| open",
    "Open (GM: POISON (really) POISON) open",
    "Open \\[SL: POISON\\] open",
    "Open [secret:: POISON] open",
    "Open. GM note: POISON. POISON.",
    "Open **Geheim:** POISON",
    "**Secret.** POISON",
    "GM – POISON",
    "POISON (GM only)",
    "POISON #secret",
    "POISON %%GM only%%",
    "The players don’t know that POISON.",
    "Die Spieler wissen noch nicht, dass POISON.",
    "Only for the GM, he has:\n\n- POISON\n- POISON",
    "<!-- GM only -->\nPOISON\n## POISON\n<!-- /GM only -->",
    "%% secret start %%\nPOISON\n%% secret end %%",
    "- Open\n- POISON #gm\n\t- POISON\n- Open",
    "- POISON\n  visibility:: gm\n\t- POISON",
    "- [[GM only]]\n\t- POISON",
    "- ## DM Wissen\n- POISON\n- POISON\n- ## Open",
    "- GM only\n- POISON",
    "secret:: POISON",
    "| Who | Secret |\n|---|---|\n| Ilse | POISON |",
    "| Who | Ilse |\n|---|---|\n| **Geheimnis** | POISON |\n| Age | 40 |",
    "[//]: # (POISON)",
    "Open %%see[^a]%%\n\n[^a]: POISON",
    "> [!gm]\n> See[^a] and [this][b].\n\n[^a]: POISON\n\n[b]: https://example.com/POISON",
    "    ## GM only\n    POISON",
    "#DM Wissen\nPOISON",
    "## `GM only`\nPOISON",
    "- Open\n**DM Wissen**\n- POISON\n\nPOISON",
    "- Open\n**GM:** POISON\n- POISON",
    "> Open\nGM only:\n\nPOISON",
    "| Open |\n|---|\n| Open |\n**Secrets**\nPOISON\n\nPOISON",
    "## Open\n**Secrets**\n\nPOISON\n### POISON",
    "**Secret (act 2):** he has POISON",
    "Notes (for use by the GM): he has POISON",
    "[[Voss]]'s secret: he has POISON",
    "Secret no. 2: he has POISON",
    "**What the party doesn't know:** he has POISON",
    "- [ ] Open\n- [ ] GM: he has POISON",
    "🔒 He has POISON",
    "<aside>\n🤫 He has POISON\n\nAnd more POISON\n</aside>",
    "Geheim! Er hat POISON",
    "SL → er hat POISON",
    "**GM:** he says:\n\n> I have POISON",
    "> [!danger] Spoilers ahead\n\nHe has POISON",
    "- [[DM Wissen]]\n\t- he has POISON",
    "1. ## **DM Wissen**\n\nHe has POISON\n\n2. ## Open",
    "🔒 x\n\n1. ## **DM Wissen**\n\nHe has POISON\n\n2. ## Open",
    "## DM Wissen\n\nHe has POISON\n---\nAnd more POISON",
    "<h2>F&uuml;r&nbsp;den Meister</h2><p>He has POISON</p><h2>Open</h2>",
    "<p>Open</p><p><b>GM notes</b></p><p>He has POISON</p><h2>Open</h2>",
    "<table><tr><td>Open</td></tr><tr><td>Secret</td><td>He has POISON</td></tr></table>",
    "<table><tr><th>Who</th><th>Secret</th></tr><tr><td>Ilse</td><td>POISON</td></tr></table>",
]


def texts_of(note, name="A.md"):
    vault = read_vault([SimpleUploadedFile(name, note.encode())])
    return vault.texts[vault.notes[0].place]


def assert_hidden(secret):
    text, gm_text = texts_of(f"# Ilse\n\nBread\n\n{secret}\n\n## Looks\n\nWine")
    assert "POISON" not in text
    assert gm_text.count("POISON") == secret.count("POISON")
    assert "Bread" in text and "Wine" in text
    assert text.count("pen") == secret.count("pen")


@pytest.mark.parametrize("frame", FRAMES)
def test_any_title_marks_any_frame(frame):
    for title in TITLES:
        assert_hidden(frame.format(title))


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_is_hidden_and_its_neighbours_are_not(secret):
    assert_hidden(secret)


@pytest.mark.parametrize(
    "note",
    [
        "---\ngm-only: true\n---\nPOISON",
        "---\ntags: [npc, secret]\n---\nPOISON",
        "---\nSichtbarkeit: SL\n---\nPOISON",
        "#npc #dm-only\n\nPOISON\n\n# POISON",
        "POISON\n\n# POISON\n\n#geheim",
        "tags:: place, [[GM only]]\n\n- POISON",
        "# Ilse\n\nRole: Guard\nVisibility: GM\n\n## POISON",
        "--- GM ONLY BELOW ---\n\nPOISON\n\n# POISON",
        "<section class='secret'>\n\n# POISON",
        ">" * 100 + "\n\n## DM Wissen\n\nPOISON",
    ],
)
def test_some_marks_hide_all_that_is_left_of_a_note(note):
    text, gm_text = texts_of(note)
    assert ("POISON" in text, gm_text.count("POISON")) == (False, note.count("POISON"))


@pytest.mark.parametrize(
    "note",
    [
        "## The secretary\n\n## Admiral\n\n## Slums\n\n## Meister Eder\n\n## Meisterdieb",
        "## Hidden Valley\n\n## Truth serum\n\n## The Keeper\n\n## Spoiler-free summary",
        "## Die geheimnisvolle Fremde\n\n## Geheimrat Goll\n\n## Background\n\n## Plans",
        "# The Secret of the Mill\n\nIt grinds.",
        "He keeps a secret, and the GM laughed.\n\n- Secret passage\n- [[Secrets]]\n- Well",
        "The party doesn't know the way. See [this](https://example.com/gm-only#secret).",
        "`## GM only` and `<p hidden>`\n\n```\n## GM only\n> [!secret]\n```",
        "> [!tip] Locks\n> Oil them.\n\n<details><summary>Prices</summary>5 marks</details>",
        "A lamp.[^1] [See][a]\n\n[^1]: Brass\n\n[a]: https://example.com",
    ],
)
def test_ordinary_words_stay_as_they_are(note):
    assert texts_of(note, "The Secret of the Mill.md") == (note, "")


def test_in_a_list_of_fields_only_the_marked_one_goes():
    note = "**Age:** 40\n**Secret:** POISON,\nand more\n**Trade:** Smith"
    assert texts_of(note) == ("**Age:** 40\n**Trade:** Smith", "**Secret:** POISON,\nand more")


def test_the_footnotes_below_a_last_secret_go_by_what_refers_to_them():
    note = "Open[^1]\n\n## Secrets\nShut[^2]\n\n[^1]: Wine\n[^2]: POISON\n[^3]: VENOM"
    text, gm_text = texts_of(note)
    assert text == "Open[^1]\n\n[^1]: Wine"
    assert "POISON" in gm_text and "VENOM" in gm_text


def test_a_secret_leaves_no_trace_through_an_embed_a_link_or_a_picture(gm, player):
    voss = "Kind.\n\n## DM Wissen\nPOISON ^plan\n\n![[x.png]] at the [[Inn]]"
    files = {"Voss.md": voss, "Inn.md": "![[Voss#DM Wissen]] ![[Voss#^plan]] ![[Voss]]"}
    (inn, voss), warnings = gm.take(files | {"x.png": png(5)})
    assert warnings == "Voss.md: For GMs only: DM Wissen"
    for page in (inn, voss):
        gm.share(page)
    player.client.force_login(player.member.user)
    drawn = player.client.get(f"/pages/{inn['id']}/").content.decode()
    assert "Kind." in drawn and "POISON" not in drawn
    assert player.page(inn["id"])["backlinks"] == []
    address = f"/api/v1/pages/{voss['id']}/pictures/{Picture.objects.get().key}/"
    assert [each.client.get(address).status_code for each in (gm, player)] == [200, 404]


def test_a_picture_is_marked_by_its_name_or_its_words(gm):
    names = ["Map (DM version).png", "map_gm.png", "a.png", "x7dm2.png", "map.png"]
    note = "![[{}|300]]\n\n![]({})\n\n![GM map]({})\n\nBread ![[{}]] ![[{}]]".format(*names)
    page = gm.note(note, **{name: png(width) for width, name in enumerate(names, 1)})
    assert (page["text"].count(".webp"), page["gm_text"].count(".webp")) == (2, 3)


PIECES = [*SECRETS, *(frame.format("GM only") for frame in FRAMES), "Wine", "- Wine", "# Wine"]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=5))
def test_secrets_in_any_order_are_hidden_and_no_word_is_lost(pieces):
    note = "\n\n***\n\n".join(["Bread", *pieces])
    text, gm_text = texts_of(note)
    assert "POISON" not in text
    assert [(text + gm_text).count(word) for word in ("POISON", "Wine", "Bread")] == [
        note.count(word) for word in ("POISON", "Wine", "Bread")
    ]
