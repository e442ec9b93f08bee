"""A note finds its page by whatever path it comes."""

import pytest

from sheets.journal.models import Page
from sheets.vault.models import PageOrigin
from tests.sheets.vault.test_import import links

NOTES = {
    "NPCs/Voss.md": "Voss keeps the toll bridge and drinks at the [[Inn]].",
    "Orte/Inn.md": "A warm room above the weir, with eel pie.",
    "Old/Inn.md": "Burnt down years ago; only cellars remain.",
}


def within(folder, notes=NOTES):
    return {folder + path: text for path, text in notes.items()}


@pytest.fixture(params=["today", "by an earlier release"])
def imported(request, gm):
    def take(files):
        pages, _ = gm.take(files)
        if request.param != "today":
            PageOrigin.objects.update(steps="")
        return pages

    return take


@pytest.mark.parametrize("before", ["", "Vault/"])
@pytest.mark.parametrize("after", ["", "Backup/", "Games/Vault/"])
def test_a_vault_that_is_zipped_from_another_folder(gm, imported, before, after):
    first = imported(within(before))
    again, warnings = gm.take(within(after, NOTES | {"NPCs/Voss.md": "Dead."}))
    assert [page["id"] for page in again] == [page["id"] for page in first]
    assert (again[0]["text"], warnings) == ("Dead.", "")


def test_one_changed_note_alone(gm, imported):
    voss, _old, inn = imported(within("Vault/"))
    (again,), _ = gm.take(b"Now dead, at the [[Inn]].", name="Voss.md")
    assert (again["id"], again["kind"], again["links"]) == (voss["id"], "person", voss["links"])
    (again,), _ = gm.take(NOTES["Orte/Inn.md"].encode() + b" Closed.", name="Inn.md")
    assert (again["id"], Page.objects.count()) == (inn["id"], 3)


def test_a_note_alone_keeps_its_links_to_an_alias(gm):
    (_inn, voss), _ = gm.take({"Inn.md": "[[The Eel]]", "Voss.md": "---\nalias: The Eel\n---\n"})
    assert links(gm.note("[[The Eel]] drinks.", "Inn.md")) == [voss["id"]]


def test_a_note_that_could_be_either_of_two_overwrites_neither(gm, imported):
    first = imported(NOTES)
    (page,), warnings = gm.take(b"Something else.", name="Inn.md")
    assert page["id"] not in [each["id"] for each in first]
    assert "Several pages" in warnings


def test_other_notes_of_the_same_names_get_their_own_pages(gm, imported):
    imported({"Spring/Day 1.md": "We met the smith.", "Spring/Day 2.md": "Rain all night."})
    answer = gm.send({"Autumn/Day 1.md": "A dragon came.", "Autumn/Day 2.md": "It left."}).json()
    assert (answer["created"], answer["updated"]) == (2, 0)


def test_a_note_that_has_moved_within_its_vault(gm, imported):
    voss = imported(NOTES)[0]
    moved = {path.replace("NPCs", "Dead"): text for path, text in NOTES.items()}
    assert (gm.take(moved)[0][0]["id"], Page.objects.count()) == (voss["id"], 3)


def test_an_edited_or_deleted_page_is_not_doubled_either(gm, imported):
    voss, old, _inn = imported(NOTES)
    gm.call("patch", voss["id"], text="Mine")
    gm.call("delete", old["id"])
    answer = gm.send(within("Vault/")).json()
    assert (answer["created"], answer["updated"], len(answer["warnings"])) == (0, 0, 2)
