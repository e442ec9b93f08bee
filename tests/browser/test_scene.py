"""Setting the scene from the dashboard and the journal, and a page that is shown in it."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import Audit
from tests.browser.gestures import button, chat_box, expect_closed, field, link, problem, steps
from tests.browser.people import LAPTOP
from tests.browser.test_journal import open_journal
from tests.party import picture


def new_page(table, title, kind="person", *, everybody=True, **values):
    return table.api("POST", "pages/", title=title, kind=kind, everybody=everybody, **values)["id"]


def give_picture(table, page):
    http = table.gm.http
    headers = {"X-CSRFToken": http.cookies["csrftoken"]}
    files = {"file": ("place.png", picture().getvalue())}
    assert http.post(f"/api/v1/pages/{page}/picture/", files=files, headers=headers).is_success


def expect_loaded(person, image):
    person.until(lambda: image.evaluate("image => image.naturalWidth") > 0)


def test_the_gm_sets_the_scene_and_shares_its_hidden_place_from_there(crowd, table, gm, jonas):
    give_picture(table, new_page(table, "The vault", "place", everybody=False))
    give_picture(table, new_page(table, "Mother Grell"))
    screen = crowd.person().open(f"/table/{table.api('POST', 'table-screen/')['code']}/")
    audit, scene = Audit(), jonas.show("scene").locator("#scene")
    expect(scene).to_contain_text("The city waits")

    gm.press(button(gm.page, "Set the scene"))
    field(gm.dialog, "name").fill("The break-in")
    field(gm.dialog, "page").select_option(label="The vault (not shared with everybody)")
    gm.dialog.get_by_label("Mother Grell").check()
    gm.press(button(gm.dialog, "Save"))
    expect(scene.locator("h2")).to_have_text("The break-in")
    expect_loaded(jonas, link(scene, "Mother Grell").locator("img"))
    assert "The vault" not in jonas.page.content() + screen.page.content()
    expect(gm.find("#scene .place")).to_contain_text("Hidden from the players")

    gm.press(gm.find("#scene .place button"))
    gm.press(button(gm.dialog, "Share with everybody"))
    expect(gm.find("#scene")).not_to_contain_text("Hidden from the players")
    for person in (jonas, screen):
        expect_loaded(person, person.find(".vista img"))
        audit(person, "scene")
    jonas.press(link(scene, "The vault"))
    expect(jonas.find("#journal-page h2")).to_have_text("The vault")
    audit.expect_nothing()


def test_a_new_scene_keeps_a_newcomer_and_explains_a_mistake(table, gm):
    people = [new_page(table, f"Guest {letter}") for letter in "ABCDEFGHIJKLM"]
    table.api("PATCH", "scene/", enter=people[:1])
    gm.press(button(gm.page, "New scene"))
    gm.press(gm.dialog.get_by_text("Change the place and the people"))
    gm.dialog.get_by_label("Guest A").uncheck()
    table.api("PATCH", "scene/", enter=people[1:2])
    gm.dialog.get_by_label("Find a person").fill("st m")
    gm.page.keyboard.press("Enter")
    expect(gm.dialog.locator(".chip:visible")).to_have_text(["Guest M"])
    gm.dialog.get_by_label("Guest M").check()
    field(gm.dialog, "name").fill("x" * 101)
    gm.press(button(gm.dialog, "Begin the scene"))
    expect(problem(gm.dialog)).to_contain_text("too long")
    field(gm.dialog, "name").fill("The ball")
    gm.press(button(gm.dialog, "Begin the scene"))
    expect_closed(gm)
    expect(gm.find("#scene .person a")).to_have_text(["Guest B", "Guest M"])
    expect(steps(gm, "new_scene")).to_contain_text("The ball")


def test_a_page_joins_and_leaves_the_scene_in_one_click(table, gm):
    new_page(table, "Mother Grell")
    for title, enter, leave in (
        ("Mother Grell", "Into the scene", "Out of the scene"),
        ("The Ashen Lock", "Make it the place", "Leave this place"),
    ):
        gm.press(link(open_journal(gm).locator("#journal-lines"), title))
        gm.press(button(gm.find("#page-tools"), enter))
        expect(gm.find("#scene")).to_contain_text(title)
        expect(gm.find("#page-tools [data-js-held]")).to_have_count(0)
        gm.press(button(gm.find("#page-tools"), leave))
        expect(gm.find("#scene")).not_to_contain_text(title)


def test_a_shown_page_comes_up_stays_and_can_be_folded_until_the_next(table, gm, jonas):
    kai = table.seat("Kai", table.corvin, LAPTOP).open(table.path)
    letter, note = (new_page(table, each, "handout", text=f"Read the {each}") for each in "AB")
    gm.api("POST", f"pages/{letter}/show/")
    for person in (jonas, kai):
        expect(person.find("#shown .prose")).to_be_in_viewport()
    expect(steps(kai, "page_shown")).to_be_in_viewport()

    text = jonas.find("#shown .prose")
    jonas.reload()
    expect(text).to_be_visible()
    jonas.press(jonas.find("#shown summary"))
    jonas.until(lambda: jonas.page.evaluate("Object.keys(localStorage).join().includes('folded')"))
    jonas.reload()
    table.redraw(jonas)
    expect(jonas.find("#shown summary")).to_be_visible()
    expect(text).to_be_hidden()
    expect(kai.find("#shown .prose")).to_be_visible()

    gm.api("POST", f"pages/{note}/show/")
    expect(jonas.page.get_by_text("Read the B")).to_be_in_viewport()
    gm.press(gm.find("#pinned button"))
    expect(jonas.find("#shown")).to_be_hidden()


def test_a_player_who_is_typing_gets_a_notice_that_leads_to_the_scene(table, gm, jonas):
    page, box = new_page(table, "The map", "handout", text="North"), chat_box(jonas)
    box.fill("I think")
    gm.api("POST", f"pages/{page}/show/")
    expect(jonas.find("#toast")).to_contain_text("The GM shows you a page.")
    expect(box).to_be_focused()
    jonas.press(link(jonas.find("#toast"), "Open it"))
    expect(jonas.find("#shown .prose")).to_be_in_viewport()
    expect(jonas.find("#journal")).to_be_hidden()


def test_the_table_screen_gives_each_card_of_the_party_its_whole_column(table):
    screen = table.crowd.person().open(f"/table/{table.api('POST', 'table-screen/')['code']}/")
    widths = [screen.find(each).first.bounding_box()["width"] for each in (".card", "#party")]
    assert widths[0] == pytest.approx(widths[1])


def test_the_logs_undo_takes_a_shown_page_and_a_post_off_a_players_screen(table, gm, jonas):
    page = table.api("POST", "pages/", title="The bishop", text="He lies.")["id"]
    table.say("The butler did it")
    gm.api("POST", f"pages/{page}/show/", everybody=True)
    for kind, words in (("page_shown", "The bishop"), ("chat", "butler")):
        expect(jonas.find("body")).to_contain_text(words)
        gm.press(button(steps(gm, kind).filter(has_text=words), "Undo"))
        expect(jonas.find("body")).not_to_contain_text(words)
