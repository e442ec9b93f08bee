"""A sheet in text is pasted, its lines are moved, and it is imported."""

from playwright.sync_api import expect

from tests.browser.audit import Audit
from tests.browser.gestures import button, field, move_line

SHEET = "Name: Ada\nGear: Sabre (D6)\nBlood: 2\nMind: 1\n\nOld Tamsin\nKnife (D3)"


def test_a_pasted_sheet_is_corrected_before_it_is_stored(table):
    jonas, audit = table.seat("Jonas").open(table.path), Audit()
    dialog = jonas.dialog
    jonas.press(button(jonas.page, "Import a file"))
    field(dialog, "text").fill(SHEET)
    expect(dialog.locator(".question")).to_contain_text("stress or free slots")
    # The preview is so long that axe would find some line under the sticky button.
    dialog.locator("footer").evaluate("footer => footer.style.position = 'static'")
    audit(jonas, "lines", "#dialog")

    # On a slow line, the second move is made before the first has been answered.
    held = []
    jonas.page.route("**/import-preview/", lambda route: held.append(route), times=1)
    move_line(dialog, "Old Tamsin", "bond")
    expect(button(dialog, "Import")).to_be_disabled()
    jonas.page.wait_for_function("document.querySelector('[data-reads][data-js-busy]')")
    move_line(dialog, "Knife", "equipment")
    held[0].continue_()
    expect(dialog.locator(".moved .place")).to_have_text(["Bonds", "Weapon"])

    jonas.press(dialog.get_by_label("Free slots", exact=True))
    move_line(dialog, "Mind: 1", "stress")
    expect(dialog.locator(".accounts")).to_contain_text("Stress: Mind 1")
    # The moves outlast an edit of the text.
    field(dialog, "text").fill(f"Class: Cook\n{SHEET}")
    dialog.locator("#import-name").fill("Ada Quill")
    expect(dialog.locator("h3")).to_contain_text("Ada Quill")
    jonas.follow(button(dialog, "Import"))

    sheet = table.sheet(int(jonas.page.url.split("/")[-2]))
    assert (sheet["name"], sheet["character_class"]) == ("Ada Quill", "Cook")
    assert (sheet["free_slots"]["blood"], sheet["stress"]["mind"]) == (2, 1)
    items = {item["name"]: item["kind"] for item in sheet["items"]}
    assert (items, sheet["private_notes"]) == (
        {"Sabre": "weapon", "Old Tamsin": "bond", "Knife": "weapon"},
        "",
    )
    audit.expect_nothing()
