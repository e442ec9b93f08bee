"""The prep on the dashboard: writing it, ticking it, and acting from its links."""

from playwright.sync_api import expect

from tests.browser.audit import Audit
from tests.browser.gestures import button, expect_saved, field, link


def write(table, prep):
    table.api("PATCH", "next-session/", prep=prep)


def test_the_prep_is_written_in_place_with_links_to_clocks(table, gm):
    table.api("POST", "clocks/", name="The raid", segments=4)
    prep = gm.find("#prep")
    gm.press(prep.locator("summary"))
    box = field(prep, "prep")
    box.press_sequentially("- [ ] Then [[rai")
    expect(gm.find("#suggestions")).to_contain_text("The raid")
    box.press("Enter")
    table.redraw(gm)
    gm.page.keyboard.type(" begins")
    expect_saved(box)
    gm.press(prep.locator("summary"))
    expect(link(prep, "The raid")).to_be_visible()
    expect(gm.find("#party")).to_be_visible()
    assert table.api("GET", "next-session/")["prep"] == "- [ ] Then [[The raid]] begins"


def test_writing_goes_on_while_another_gm_starts_and_ends_the_session(table, gm):
    gm.press(gm.find("#prep summary"))
    box = field(gm.find("#prep"), "prep")
    box.press_sequentially("The ferry")
    expect_saved(box)
    session = f"sessions/{table.api('POST', 'sessions/')['id']}/"
    expect(gm.find("#session-end")).to_be_visible()
    gm.page.keyboard.type(" sinks")
    expect_saved(box)
    gm.api("POST", session + "end/")
    expect(gm.find("#session-start")).to_be_visible()
    gm.page.keyboard.type(" at dawn.")
    gm.press(gm.find("#prep summary"))
    expect(gm.find("#prep .empty")).to_be_visible()
    expect(gm.find("#party")).to_be_visible()
    gm.until(lambda: gm.api("GET", session)["prep"] == "The ferry sinks at dawn.")
    assert table.api("GET", "next-session/")["prep"] == ""

    gm.press(gm.find("#prep summary"))
    box.fill("The tower burns.")
    gm.press(gm.find("#session-start"))
    expect(gm.find("#session-end")).to_be_visible()
    gm.press(gm.find("#prep summary"))
    expect(gm.find("#prep .prose")).to_have_text("The tower burns.")
    assert table.api("GET", "next-session/")["prep"] == ""


def test_beats_are_ticked_one_after_another_by_keyboard(table, gm):
    write(table, "- [ ] The bridge\n- [ ] The tower")
    gm.page.get_by_label("The bridge").press("Space")
    gm.until(lambda: table.api("GET", "next-session/")["prep"].startswith("- [x]"))
    expect(gm.find("#prep input[checked]")).to_be_focused()
    gm.page.keyboard.press("Tab")
    gm.page.keyboard.press("Space")
    both = "- [x] The bridge\n- [x] The tower"
    gm.until(lambda: table.api("GET", "next-session/")["prep"] == both)


def test_a_scenes_notes_are_ticked_in_the_scene(table, gm):
    scene = table.api("POST", "scenes/", name="The vault", gm_text="- [ ] The bell rings")["id"]
    gm.api("POST", f"scenes/{scene}/begin/")
    gm.press(gm.find("#scene-notes").get_by_label("The bell rings"))
    gm.until(lambda: gm.api("GET", f"scenes/{scene}/")["gm_text"] == "- [x] The bell rings")


def test_a_preview_follows_its_clock_and_gives_the_focus_back(table, gm):
    write(table, "Noise drives [[The raid]].")
    expect(gm.find("#prep .prose")).to_contain_text("Noise")
    clock = table.api("POST", "clocks/", name="The raid", segments=4)["id"]
    audit, preview, raid = Audit(), gm.find("#preview"), link(gm.find("#prep"), "The raid")
    gm.press(raid)
    gm.press(button(preview, "The raid: one step on"))
    expect(preview).to_contain_text("1/4")
    gm.api("POST", f"clocks/{clock}/tick/")
    expect(preview).to_contain_text("2/4")
    audit(gm, "a preview", "#preview")
    gm.page.keyboard.press("Escape")
    expect(preview).to_be_hidden()
    expect(raid).to_be_focused()
    gm.press(raid)
    expect(preview).to_be_visible()
    gm.press(gm.find("#scene-name"))
    expect(preview).to_be_hidden()
    audit.expect_nothing()


def test_a_page_opens_from_its_preview_in_the_place_of_the_prep(table, gm):
    table.api("POST", "pages/", title="The letter", text="Come alone.")
    write(table, "[[The letter]]")
    scene = gm.find("#pane-scene").bounding_box()
    gm.press(link(gm.find("#prep"), "The letter"))
    gm.press(link(gm.find("#preview"), "The letter"))
    expect(gm.find("#journal")).to_contain_text("Come alone.")
    assert gm.find("#pane-scene").bounding_box() == scene
    expect(gm.find("#pane-log")).to_be_visible()
    gm.page.keyboard.press("Escape")
    expect(gm.find("#prep")).to_be_visible()


def test_a_click_on_edit_is_enough_to_type_a_list(table, gm):
    gm.press(gm.find("#prep summary"))
    box = field(gm.find("#prep"), "prep")
    expect(box).to_be_focused()
    gm.page.keyboard.type("- [x] Gate\nAlarm\n\nThe end")
    expect(box).to_have_value("- [x] Gate\n- [ ] Alarm\n\nThe end")


def test_a_link_to_nothing_shows_and_an_ended_sessions_prep_is_one_click_away(table, gm):
    write(table, "Show [[The leter]]")
    expect(gm.find("#prep .unlinked")).to_have_text("The leter")
    gm.api("POST", f"sessions/{table.api('POST', 'sessions/')['id']}/end/")
    gm.follow(link(gm.find("#prep"), "The last session’s prep"))
    expect(gm.find("#prep .prose")).to_contain_text("The leter")


def test_a_page_that_was_shown_to_everybody_by_mistake_goes_back_to_its_readers(table, gm, jonas):
    table.seat("Kai"), table.seat("Mira")
    readers = [member["id"] for member in table.api("GET", "members/")["results"][-2:]]
    page = f"pages/{table.api('POST', 'pages/', title='The bishop')['id']}/"
    gm.api("POST", page + "share/", members=readers)
    write(table, "[[The bishop]]")
    gm.press(link(gm.find("#prep"), "The bishop"))
    gm.press(button(gm.find("#preview"), "Show to everybody"))
    expect(jonas.find("#shown")).to_contain_text("The bishop")
    gm.press(button(gm.find("#toast"), "Undo"))
    expect(jonas.find("body")).not_to_contain_text("The bishop")
    stored = gm.api("GET", page)
    assert (stored["everybody"], sorted(stored["members"])) == (False, readers)
