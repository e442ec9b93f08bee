from playwright.sync_api import expect

from tests.browser.audit import Audit
from tests.browser.gestures import button, expect_saved, field, move_line, prompt


def test_fallout_takes_one_click_and_an_opponent_two(table, gm):
    table.api("POST", "library/starter/", language="en")
    table.act(table.ysolde, "stress", track="blood", amount=3, faces=[1])
    ankle = button(prompt(gm, "fallout"), "A turned ankle")
    expect(ankle).to_contain_text("Pursue")
    with gm.pressing(1):
        gm.press(ankle)
    expect(prompt(gm, "fallout")).to_have_count(0)
    assert table.sheet(table.ysolde)["fallout"][0]["effects"][0]["skill"] == "Pursue"
    with gm.pressing(2):
        gm.press(gm.find("#npcs-new"))
        expect(button(gm.dialog, "Hired blade")).to_be_visible()
        expect(gm.dialog.get_by_text("From the library into the scene")).to_be_focused()
        assert gm.dialog.evaluate("dialog => dialog.scrollTop") == 0
        gm.press(button(gm.dialog, "Hired blade"))
    expect(gm.find("#in-scene")).to_contain_text("Hired blade")


def test_a_list_is_pasted_corrected_and_made_into_a_class(table, gm, jonas):
    audit = Audit()
    gm.open(table.path + "library/")
    gm.press(button(gm.page, "Paste a list"))
    table.api("POST", "library/", kind="weapon", name="Ladle", text="Light.")
    field(gm.dialog, "text").fill("Weapons\nLadel (D3, Brutal): Heavy.\nPage 12")
    counts = gm.dialog.locator("footer [role=status]")
    expect(counts).to_have_text("New: 2. Replaced: 0. Already there: 0.")
    move_line(gm.dialog, "Page 12", "dropped")
    gm.dialog.get_by_label("Name: Ladel").fill("Ladle")
    expect(counts).to_have_text("New: 0. Replaced: 0. Already there: 1.")
    expect(gm.dialog.locator(".stored")).to_contain_text("Light.")
    gm.dialog.get_by_label("Replace it with this").check()
    expect(counts).to_have_text("New: 0. Replaced: 1. Already there: 0.")
    audit(gm, "preview", "#dialog")
    gm.press(button(gm.dialog, "Add to the library"))
    expect(gm.find(".shelf h2")).to_have_text(["Ladle"])
    expect(gm.find(".shelf")).to_contain_text("Heavy.")

    gm.press(button(gm.page, "New entry"))
    field(gm.dialog, "name").fill("Cook")
    field(gm.dialog, "kind").select_option("class")
    gm.press(button(gm.dialog, "Add it"))
    gm.dialog.get_by_label("Fix", exact=True).check()
    for place in (0, 1):
        gm.dialog.locator("summary").last.evaluate("fold => fold.parentElement.open = true")
        gm.dialog.locator("[data-givable]").nth(place).select_option(label="Ladle")
        gm.press(gm.dialog.locator("[data-gives]").nth(place))
    expect_saved(gm.dialog.locator("[data-field=choices]"))
    audit(gm, "editor", "#dialog")
    gm.press(button(gm.dialog, "Done"))
    gm.press(gm.find("#shelf-class"))
    expect(gm.find(".shelf")).to_contain_text("Your kit: Ladle")

    jonas.open(table.path + "library/")
    for text in ("+ Fix", "Comes with: Ladle"):
        expect(jonas.find(".shelf")).to_contain_text(text)
    audit(jonas, "library")
    audit.expect_nothing()


def test_a_class_gets_its_points_in_the_editor(table, gm):
    table.api("POST", "library/", kind="class", name="Cook")
    gm.open(table.path + "library/")
    gm.press(button(gm.page, "More for Cook"))
    for name, points in (("Willpower", "4"), ("Endurance", "3")):
        gm.dialog.get_by_label(name).fill(points)
        expect_saved(gm.dialog.get_by_label(name))
    gm.press(button(gm.dialog, "Done"))
    expect(gm.find(".shelf .points")).to_have_text("Endurance +3 Willpower +4")
