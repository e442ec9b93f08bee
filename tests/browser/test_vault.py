"""Notes come in through the journal, and pages go out."""

import zipfile

from playwright.sync_api import expect

from tests.browser.audit import Audit
from tests.browser.gestures import button, expect_closed, link, problem, upload
from tests.sheets.vault.examples import canvas, card, edge, zipped


def test_a_vault_is_imported_and_downloaded(table, gm):
    gm.press(link(gm.page, "Journal").first)
    gm.press(button(gm.page, "Import notes"))
    upload(gm.dialog, "vault.zip", b"PK\x03\x04 and no more")
    gm.press(button(gm.dialog, "Import"))
    expect(problem(gm.dialog)).to_contain_text("damaged")
    upload(gm.dialog, "vault.zip", zipped({"Places/The Weir.md": "Loud.", "song.mp3": ""}))
    gm.press(button(gm.dialog, "Import"))
    expect(gm.dialog).to_contain_text("song.mp3: Left out")
    audit = Audit()
    audit(gm, "import of notes", "#dialog")
    gm.press(button(gm.dialog, "Close"))
    expect(link(gm.page, "The Weir")).to_be_visible()

    with gm.page.expect_download() as started:
        gm.press(link(gm.page, "Download the pages"))
    assert "Places/The Weir.md" in zipfile.ZipFile(started.value.path()).namelist()
    audit.expect_nothing()


def test_a_gm_reviews_an_imported_page_before_it_is_shown(table, gm, jonas):
    note = b"A kind man.\n\n## His plan\n\nHe sells them out.\n\n## DM Wissen\n\nHe is a spy."
    gm.press(link(gm.page, "Journal").first)
    gm.press(button(gm.page, "Import notes"))
    upload(gm.dialog, "Tessel.md", note)
    gm.press(button(gm.dialog, "Import"))
    expect(gm.dialog).to_contain_text("For GMs only: DM Wissen")
    gm.press(button(gm.dialog, "Close"))
    gm.press(link(gm.page, "Tessel"))
    gm.press(button(gm.page, "Show to everybody"))
    review = gm.dialog.locator(".review")
    expect(review).to_contain_text("He sells them out.")
    audit = Audit()
    audit(gm, "review of a page", "#dialog")
    gm.press(button(gm.dialog, "Move to the text for GMs: His plan"))
    expect(review).not_to_contain_text("sells")
    gm.press(button(gm.dialog, "Show to everybody"))
    expect_closed(gm)
    expect(jonas.find("#shown .prose")).to_have_text("A kind man.")
    audit.expect_nothing()


def test_a_canvas_is_imported_as_a_board(table, gm):
    gm.press(link(gm.page, "Journal").first)
    gm.press(button(gm.page, "Import notes"))
    cards = card("a", text="Cook"), card("b", 600, text="Baron")
    upload(gm.dialog, "Web.canvas", canvas(*cards, edge("a", "b", label="poisons")))
    gm.press(button(gm.dialog, "Import"))
    expect(gm.dialog.get_by_role("definition")).to_have_text(["3", "2", "1"])
    gm.press(button(gm.dialog, "Close"))
    gm.press(link(gm.page, "Web"))
    expect(gm.find("#journal .board-card")).to_have_count(2)
    expect(gm.find("#journal")).to_contain_text("poisons")
