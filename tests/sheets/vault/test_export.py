import pytest

from sheets.journal.models import Page, PagePicture
from tests.sheets.vault.examples import zipped
from tests.sheets.vault.test_import import VAULT, png

AWKWARD = {
    "Who? What/Why: <all>": "---\nnot: front matter\n---\n100%% and %%%, ![[x.png]] [[]]\n\n",
    "CON": "> [!note] As typed\n\n[[who? what/why: <all>]] [[a/b#c]]\n```\nopen",
    "...": "![[CON#^id]] [[yes#Heading|words]]",
    "yes": "  [[CON|words]] `[[CON]]` <!-- shown -->",
}


def contents(journal):
    pages = list(Page.objects.filter(campaign=journal.member.campaign))
    named = {page.pk: (page.title, page.kind) for page in pages}
    return sorted(
        (
            *named[page.pk],
            page.text,
            page.gm_text,
            [bytes(each.image) for each in PagePicture.objects.filter(page=page)],
            sorted((p.field, p.key, bytes(p.image)) for p in page.pictures.filter(in_text=True)),
            sorted(named[link["id"]] for link in journal.page(page.pk)["links"]),
        )
        for page in pages
    )


def edited(files, old, new):
    return {name: content.replace(old, new) for name, content in files.items()}


def test_an_export_imports_again_without_loss(gm, other_gm):
    gm.take(VAULT)
    for title, text in AWKWARD.items():
        gm.write(title, text=text, kind="clue")
        gm.write(f"{title}!", text=text, gm_text=text)
    assert other_gm.take(gm.export())[1] == ""
    assert contents(other_gm) == contents(gm)


def test_an_export_comes_back_to_the_pages_that_it_was_made_of(gm):
    gm.take(VAULT)
    page = gm.write("Weir", text="```\nLoud", gm_text="Rigged")
    files, before = gm.exported(), contents(gm)
    assert gm.take(zipped(files))[1] == ""
    assert contents(gm) == before

    files["Notes/Weir.md"] = files["Notes/Weir.md"].replace(b"```", b"%% new %%\n```")
    assert gm.take(files)[1] == ""
    assert (gm.page(page)["text"], gm.page(page)["gm_text"]) == ("```\nLoud", "new\n\nRigged")


def test_a_link_follows_a_renamed_page_into_the_export(gm, other_gm):
    page = gm.write("Old name", everybody=True)
    gm.write("Source", text="[[Old name]] [[Old name|her]]")
    gm.call("patch", page, title="New name")
    (renamed, source), _ = other_gm.take(gm.export())
    assert source["text"] == "[[New name]] [[New name|her]]"
    assert [link["id"] for link in source["links"]] == [renamed["id"]]


@pytest.mark.parametrize("title", ["Vane the traitor", "Vane: the traitor?"])
@pytest.mark.parametrize("word", ["meet", "greet"])
@pytest.mark.parametrize("is_alone", [False, True])
def test_an_export_brings_no_hidden_title_back_into_a_text(gm, player, title, word, is_alone):
    villain, text = gm.write("The mask"), "You {} [[The mask]], and [[The mask|he]] bows."
    ball = gm.write("Ball", text=text.format("meet"), gm_text="[[The mask]]", everybody=True)
    gm.call("patch", villain, title=title)
    files = edited(gm.exported(), b"meet", word.encode())
    gm.take({"Notes/Ball.md": files["Notes/Ball.md"]} if is_alone else files)
    assert gm.page(ball)["text"] == text.format(word)
    assert player.page(ball)["text"] == f"You {word} [[The mask]], and he bows."
    gm.call("post", villain, "share/", everybody=True)
    assert [link["id"] for link in player.page(ball)["links"]] == [villain]


def test_an_export_brings_none_of_many_hidden_titles_back(gm, player):
    villains = [gm.write(f"Mask {number}") for number in range(12)]
    text = " ".join(f"[[Mask {number}]]" for number in range(12))
    ball = gm.write("Ball", text=f"You meet {text}", everybody=True)
    for villain in villains:
        gm.call("patch", villain, title=f"Traitor {villain}, {'who sold the town, ' * 4}twice")
    gm.take(edited(gm.exported(), b"meet", b"greet"))
    assert player.page(ball)["text"] == f"You greet {text}"


def test_nothing_hidden_makes_a_difference_to_a_players_export(gm, player):
    namesake = gm.write("Inn", text="Hidden")
    shared = gm.write("Inn", text="[[Villain]] [[Inn]]")
    gm.call("post", shared, "share/", everybody=True)
    before = player.export()

    villain = gm.write("Villain", text="[[Inn]]")
    gm.call("patch", villain, title="The Mayor")
    gm.call("patch", shared, gm_text="A secret about [[The Mayor]]")
    gm.call("delete", namesake)
    gm.take(VAULT)
    assert player.export() == before
    assert list(player.exported()) == ["Notes/Inn.md"]


@pytest.mark.parametrize("path", ["People/Vex.md", "Leute/Vex.md"])
@pytest.mark.parametrize("was_out", [False, True])
def test_a_players_export_does_not_wipe_the_gm_text(gm, player, path, was_out):
    (vex,), _ = gm.take({path: "---\nkind: person\n---\nA captain.\n\n%%The traitor.%%"})
    gm.call("post", vex["id"], "share/", everybody=True)
    if was_out:
        gm.take(edited(gm.exported(), b"captain", b"major"))
    before = contents(gm)
    assert "player" in gm.take(player.export())[1]
    assert contents(gm) == before


@pytest.mark.parametrize("path", ["Places/Harbour.md", "Orte/Harbour.md"])
def test_another_campaigns_namesake_becomes_a_hidden_page_of_its_own(gm, other_gm, player, path):
    (ours,), _ = gm.take({path: "Ships and fog."})
    gm.call("post", ours["id"], "share/", everybody=True)
    original = other_gm.write("Harbour", kind="place", text="The cult meets here.")
    (theirs,), _ = gm.take(other_gm.export())
    assert (theirs["text"], theirs["everybody"]) == ("The cult meets here.", False)

    other_gm.call("patch", original, text="The cult has moved.")
    gm.take(other_gm.export())
    assert gm.page(theirs["id"])["text"] == "The cult has moved."
    assert player.page(ours["id"])["text"] == "Ships and fog."


def test_a_downloaded_note_updates_its_page_until_that_is_edited_here(gm):
    (page,), _ = gm.take({"Old/Weir.md": "Loud."})
    files = gm.exported()
    for word in ("Quiet", "Dry"):
        gm.take(edited(files, b"Loud", word.encode()))
        assert gm.page(page["id"])["text"] == f"{word}."
    gm.call("patch", page["id"], text="Mine.")
    (kept,), warnings = gm.take(files)
    assert (kept["id"], kept["text"]) == (page["id"], "Mine.")
    assert "edited here" in warnings


def test_a_vault_still_updates_its_pages_after_their_export_came_back(gm):
    (page,), _ = gm.take({"Weir.md": "Loud."})
    gm.take(gm.export())
    gm.take({"Weir.md": "Quiet."})
    assert gm.page(page["id"])["text"] == "Quiet."


@pytest.mark.parametrize("is_downloaded", [False, True])
def test_a_note_that_comes_without_its_picture_leaves_the_pages_picture(gm, is_downloaded):
    path = "Notes/Weir.md"
    note = {path: b"![[Weir.png]]\n\nLoud."}
    (page,), _ = gm.take(note | {"Weir.png": png(5)})
    note = {path: gm.exported()[path]} if is_downloaded else note
    picture = list(PagePicture.objects.values_list())
    version = Page.objects.get().picture_version
    for word in ("Loud", "Quiet", "Dry"):
        gm.take(edited(note, b"Loud", word.encode()))
        assert Page.objects.values_list("text", "picture_version").get() == (f"{word}.", version)
        assert list(PagePicture.objects.values_list()) == picture

    gm.take(edited(note, b"![[", b"see [["))
    assert (Page.objects.get(pk=page["id"]).picture_version, PagePicture.objects.count()) == ("", 0)
