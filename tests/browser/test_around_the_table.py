"""Sessions, the table screen, a player's view, portraits and paper."""

import io
import re

from PIL import Image
from playwright.sync_api import expect

from tests.browser.gestures import (
    button,
    card,
    editing,
    expect_closed,
    field,
    link,
    marks,
    problem,
    steps,
    upload,
)


def picture():
    file = io.BytesIO()
    Image.new("RGB", (900, 1200), "crimson").save(file, "JPEG")
    return file.getvalue()


def test_a_session_ends_in_a_recap_with_charts_and_a_download(table, gm, jonas):
    gm.press(gm.find("#session-start"))
    expect(steps(jonas, "session_started")).to_have_count(1)
    table.act(
        table.ysolde, "stress", track="mind", amount=4, faces=[1], description="Night terrors"
    )
    table.edit(table.ysolde, gm_notes="She is the traitor")
    gm.press(gm.find("#session-end"))
    gm.press(button(gm.dialog, "End the session"))
    expect(gm.find("#session-start")).to_be_visible()

    jonas.follow(link(jonas.show("log"), "Read the recap"))
    chart = jonas.find("section").filter(has=jonas.page.get_by_role("heading", name="Ysolde"))
    expect(chart.get_by_role("img", name="at most 4")).to_be_visible()
    expect(chart).to_contain_text("Night terrors")
    with jonas.page.expect_download() as started:
        jonas.press(link(jonas.page, "Download as Markdown"))
    assert started.value.suggested_filename.endswith(".md")
    recap = started.value.path().read_text()
    assert "Night terrors" in recap
    assert "traitor" not in recap


def test_the_table_screen_shows_what_is_public_until_it_is_revoked(crowd, table, gm):
    gm.press(button(gm.menu(), "Table screen"))
    gm.press(button(gm.dialog, "Make a link"))
    screen = crowd.person().open(gm.find("#shared-link").input_value())
    table.reveal(table.collector)
    table.act(table.ysolde, "checks", faces=[1], secret=True)
    table.act(table.corvin, "checks", faces=[10])
    expect(steps(screen, "check").locator(".outcome")).to_have_text(["Critical success"])
    expect(screen.find("#opponents")).to_contain_text("Debt collector")
    expect(marks(screen.find("#opponents"), "toughness")).to_have_count(0)
    expect(screen.page.get_by_role("button")).to_have_count(0)
    assert "Aurel Voss" not in screen.page.content()

    with screen.moving_on():
        gm.press(button(gm.dialog, "Revoke the link"))
    expect(screen.find("main")).to_contain_text("revoked")
    expect(button(gm.dialog, "Make a link")).to_be_visible()


def test_the_gm_sees_what_a_player_sees_and_can_only_look(table, gm):
    table.seat("Jonas", table.ysolde)
    table.edit(table.ysolde, gm_notes="She is the traitor")
    gm.press(button(gm.menu(), "View as a player"))
    gm.follow(link(gm.dialog, "Jonas"))
    expect(gm.page.get_by_text("You see what Jonas sees")).to_be_visible()
    table.say("/gmroll d6")
    table.redraw(gm)
    expect(steps(gm, "free_roll")).to_have_count(0)
    assert not re.search("traitor|Aurel Voss", gm.page.content())

    gm.press(gm.find("#roll"))
    expect(problem(gm.page)).to_contain_text("only looking")
    field(editing(gm, "who"), "character_class").fill("Spy")
    expect(field(gm.page, "character_class")).to_have_value("Lamplighter")
    gm.press(problem(gm.page))
    gm.follow(link(gm.show("scene"), "Corvin Hale"))
    expect(gm.page.get_by_text("You see what Jonas sees")).to_be_visible()
    gm.follow(link(gm.page, "Back to the dashboard"))
    expect(steps(gm, "free_roll")).to_have_count(1)
    assert table.events("check") == []


def test_a_portrait_reaches_every_screen_and_another_file_is_refused(table, gm, jonas):
    jonas.press(button(editing(jonas, "who"), "Portrait"))
    upload(jonas.dialog, "me.jpg", b"no picture")
    expect(problem(jonas.dialog)).to_be_in_viewport()
    upload(jonas.dialog, "me.jpg", picture())
    expect_closed(jonas)
    portrait = card(gm, table.ysolde).locator("img")
    gm.until(lambda: 0 < portrait.evaluate("image => image.naturalWidth") < 900)

    jonas.press(button(editing(jonas, "who"), "Portrait"))
    jonas.press(button(jonas.dialog, "Remove the portrait"))
    expect(portrait).to_have_count(0)
