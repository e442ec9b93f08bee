"""Enter in a field must not send a form that is only half filled in."""

from playwright.sync_api import expect

from tests.browser.gestures import button, enter, expect_closed, field

COUNT_SUBMITS = "window.submits = 0; addEventListener('submit', () => window.submits++, true)"


def test_enter_sends_none_of_the_librarys_long_forms(table):
    gm = table.gm.open(table.path + "library/")
    gm.press(button(gm.page, "New entry"))
    gm.page.evaluate(COUNT_SUBMITS)
    enter(field(gm.dialog, "name"), "The traitor's knife")
    expect(field(gm.dialog, "kind")).to_be_focused()
    field(gm.dialog, "hidden").press("Enter")
    assert gm.page.evaluate("submits") == 0
    gm.press(button(gm.dialog, "Close"))

    gm.press(button(gm.page, "Paste a list"))
    field(gm.dialog, "text").fill("Cok\nThief")
    enter(gm.dialog.get_by_label("Name: Cok"), "Cook")
    enter(field(gm.dialog, "pack"), "My book")
    assert gm.page.evaluate("submits") == 0
    gm.press(button(gm.dialog, "Add to the library"))
    expect_closed(gm)
    entries = table.api("GET", "library/")["results"]
    assert [(e["name"], e["pack"]) for e in entries] == [("Cook", "My book"), ("Thief", "My book")]


def test_enter_starts_no_campaign(table):
    gm = table.gm.open(table.path + "settings/")
    gm.press(gm.find("#copy-campaign"))
    gm.page.evaluate(COUNT_SUBMITS)
    enter(field(gm.dialog, "name"), "The next one")
    expect(field(gm.dialog, "journal")).to_be_focused()
    gm.page.keyboard.press("Enter")
    assert gm.page.evaluate("submits") == 0


def test_enter_imports_no_sheet(table):
    player = table.seat("Mira").open(table.path)
    player.press(button(player.page, "Import a file"))
    field(player.dialog, "text").fill("Name: Ilak\nClass: Cook")
    player.page.evaluate(COUNT_SUBMITS)
    enter(player.dialog.locator("#import-name"), "Ilka")
    assert player.page.evaluate("submits") == 0
    player.follow(button(player.dialog, "Import"))
    expect(player.find("#identity h2")).to_have_text("Ilka")


def test_enter_awards_no_advance(gm):
    gm.press(button(gm.page, "More for the party"))
    gm.page.evaluate(COUNT_SUBMITS)
    enter(field(gm.dialog, "reason"), "The bridge")
    field(gm.dialog, "characters").first.press("Enter")
    assert gm.page.evaluate("submits") == 0
