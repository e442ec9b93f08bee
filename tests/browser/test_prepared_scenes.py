"""Preparing a scene in its editor, and beginning it from the dashboard."""

from playwright.sync_api import expect

from tests.browser.audit import Audit
from tests.browser.gestures import button, expect_closed, field, problem, steps
from tests.browser.people import LAPTOP
from tests.browser.test_scene import expect_loaded, new_page
from tests.party import picture


def group(gm, kind):
    return gm.dialog.locator(f".group[data-kind={kind}]")


def lines(gm, kind):
    return group(gm, kind).locator("li .what bdi")


def enter(gm, kind, words):
    field(group(gm, kind), "name").fill(words)
    gm.page.keyboard.press("Enter")


def open_editor(gm, name):
    gm.press(button(gm.find("#prepared-scenes"), f"Edit: {name}"))
    expect(gm.find("#scene-editor")).to_be_visible()


def test_a_scene_is_prepared_in_one_dialog_and_begins_in_one_click(table, gm, jonas):
    table.api("POST", "library/", kind="opponent", name="Guard")
    new_page(table, "The mole", everybody=False)
    field(gm.find("#prepare-scene"), "name").fill("The heist")
    gm.page.keyboard.press("Enter")
    enter(gm, "place", "The bank")
    image = {"name": "bank.png", "mimeType": "image/png", "buffer": picture().getvalue()}
    gm.dialog.get_by_label("Choose a picture").set_input_files(image)
    expect_loaded(gm, group(gm, "place").locator("img"))
    enter(gm, "person", "MOLE")
    enter(gm, "opponent", "gua")
    gm.dialog.get_by_label("How many: Guard").select_option("3")
    enter(gm, "opponent", "Sniper")
    gm.dialog.get_by_label("Stays hidden: Sniper").check()
    field(group(gm, "clock"), "name").fill("The alarm")
    gm.press(button(group(gm, "clock"), "6"))
    gm.dialog.get_by_label("GM notes").fill("The clerk lies.")
    outlook = gm.dialog.locator(".outlook p").first
    expect(outlook).to_have_text("The heist · The bank · 3 × Guard · The alarm")
    audit = Audit()
    audit(gm, "editor")
    audit.expect_nothing()
    gm.press(button(gm.dialog, "Done"))
    assert "The heist" not in jonas.page.content()

    with gm.pressing(1):
        gm.press(button(gm.find("#prepared-scenes"), "Begin"))
    scene = jonas.show("scene").locator("#scene")
    expect_loaded(jonas, scene.locator(".vista img"))
    expect(jonas.find("#opponents")).to_contain_text("Guard × 3")
    expect(jonas.find("#clocks")).to_contain_text("The alarm")
    assert not any(secret in jonas.page.content() for secret in ("The mole", "Sniper", "lies"))
    expect(gm.find("#prepared-scenes .present")).to_contain_text("The heist")
    assert table.api("GET", "scenes/")["results"][0]["gm_text"] == "The clerk lies."


def test_the_editor_follows_another_gm_and_gives_back_what_was_removed(table, gm):
    guard = table.api("POST", "library/", kind="opponent", name="Guard")["id"]
    path = f"scenes/{table.api('POST', 'scenes/', name='The heist')['id']}/"
    open_editor(gm, "The heist")
    field(group(gm, "person"), "name").fill("Half a na")
    gm.api("POST", path + "add/", kind="opponent", entry=guard, count=3, hidden=True)
    expect(lines(gm, "opponent")).to_have_text(["Guard"])
    expect(field(group(gm, "person"), "name")).to_have_value("Half a na")
    gm.api("PATCH", path, name="The big heist")
    expect(gm.dialog.get_by_label("Name", exact=True)).to_have_value("The big heist")
    gm.page.keyboard.press("Escape")

    gm.press(button(group(gm, "opponent"), "Out of the scene"))
    expect(lines(gm, "opponent")).to_have_count(0)
    gm.press(button(group(gm, "opponent"), "Undo"))
    expect(gm.dialog.get_by_label("How many: Guard")).to_have_value("3")
    expect(gm.dialog.get_by_label("Stays hidden: Guard")).to_be_checked()

    enter(gm, "clock", "x" * 101)
    expect(problem(group(gm, "clock"))).to_contain_text("too long")
    gm.press(button(gm.dialog, "Delete"))
    expect_closed(gm)
    expect(gm.find("#prepared-scenes li")).to_have_count(0)
    gm.press(button(gm.find("#toast"), "Undo"))
    expect(gm.find("#prepared-scenes li")).to_contain_text("3 × Guard")


def test_a_box_offers_few_of_many_pages_and_none_that_is_there_already(table, gm):
    guests = [new_page(table, f"Gäst {number}") for number in range(12)]
    table.api("POST", "scenes/", name="The ball", people=[guests[11]])
    open_editor(gm, "The ball")
    box, found = (
        field(group(gm, "person"), "name"),
        group(gm, "person").locator(".found button:visible"),
    )
    gm.press(box)
    expect(found).to_have_count(6)
    box.fill("gast 1")
    expect(found).to_have_text(["Gäst 1", "Gäst 10"])
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        gm.page.keyboard.press(key)
    expect(lines(gm, "person")).to_have_text(["Gäst 11", "Gäst 10"])
    expect(box).to_be_focused()
    expect(box).to_have_value("")


def test_new_scene_begins_a_prepared_one_unless_another_gm_was_first(table, gm):
    table.api("POST", "scenes/", name="The heist")
    gm.press(button(gm.page, "New scene"))
    choice = button(gm.dialog, "The heist")
    expect(choice).to_be_visible()
    table.api("POST", "new-scene/")
    gm.press(choice)
    expect(problem(gm.dialog)).to_contain_text("already dealt with that")
    gm.press(button(gm.dialog, "Close"))
    gm.press(button(gm.page, "New scene"))
    gm.press(choice)
    expect_closed(gm)
    expect(steps(gm, "new_scene").first).to_contain_text("The heist")


def test_a_search_hit_opens_the_editor_on_any_page(crowd, table, gm):
    table.api("POST", "scenes/", name="The heist", gm_text="A tunnel")
    reader = crowd.person(LAPTOP, cookies=gm.http.cookies).open(table.path + "library/")
    reader.press(reader.find("#search-open"))
    reader.page.keyboard.type("tunnel\n")
    expect(reader.dialog.get_by_label("GM notes")).to_have_value("A tunnel")
    enter(reader, "clock", "Dawn")
    expect(lines(reader, "clock")).to_have_text(["Dawn"])
