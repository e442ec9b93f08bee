"""Tabs on a phone, and what has to fit where there is little room."""

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import marks, steps
from tests.browser.people import PHONE


def expect_showing(person, pane):
    expect(person.find(f"[data-pane={pane}]")).to_be_visible()
    expect(person.find(".tabs [aria-pressed=true]")).to_have_attribute("data-tab", pane)


def test_back_and_reload_keep_to_the_tabs(jonas):
    jonas.show("details")
    jonas.show("log")
    jonas.reload()
    expect_showing(jonas, "log")
    for pane in ("details", "play"):
        jonas.page.evaluate("history.back()")
        expect_showing(jonas, pane)


def test_the_log_keeps_its_place_behind_another_tab_and_through_a_reload(table, jonas):
    for number in range(30):
        table.say(f"Line {number}.")
    jonas.show("log")
    line = steps(jonas, "chat").filter(has_text="Line 8.")
    line.evaluate("line => line.scrollIntoView({ block: 'center' })")
    place = pytest.approx(line.bounding_box()["y"], abs=2)
    jonas.show("play")
    for _more in range(15):
        table.say("Meanwhile")
    expect(steps(jonas, "chat")).to_have_count(45)
    expect(jonas.find("[data-tab=log] .count")).not_to_be_empty()
    jonas.show("log")
    assert line.bounding_box()["y"] == place
    expect(jonas.find("#unread b")).to_have_text("15")
    jonas.reload()
    expect(line).to_be_in_viewport()
    assert line.bounding_box()["y"] == place


def test_five_tracks_of_five_boxes_stand_in_one_line_at_320_px(table, jonas):
    jonas.page.set_viewport_size({"width": 320, "height": 640})
    table.act(table.ysolde, "stress", track="mind", amount=1, faces=[9])
    expect(marks(jonas.find("#identity"), "mind")).to_have_text("1")
    boxes = jonas.find("#identity .boxes i:nth-child(-n+5)")
    tops = boxes.evaluate_all("boxes => boxes.map((box) => box.getBoundingClientRect().top)")
    assert len(tops) == 25
    assert max(tops) - min(tops) < 2


def test_more_below_leaves_the_heading_free(table, gm):
    for _cost in range(9):
        table.act(table.odile, "checks", faces=[3])
    for width in (1024, 1366):
        gm.page.set_viewport_size({"width": width, "height": 768})
        expect(gm.find("#waits-below")).to_be_visible()
        count = gm.find("#waiting-title .count").bounding_box()
        assert count["x"] + count["width"] <= gm.find("#waits-below").bounding_box()["x"]


def test_a_notice_of_saving_leaves_the_session_button_its_room_on_a_phone(german_table):
    table = german_table
    # A phone shows the bell only while something is unread.
    table.seat("Jonas").api("POST", f"{table.path[1:]}chat/", text="/w gm Psst.")
    gm = table.crowd.person(PHONE, table.gm.http.cookies, locale="de-DE").open(table.path)
    expect(gm.find("#news")).to_be_visible()
    start = gm.find("#session-start")
    room = start.bounding_box()
    gm.press(gm.show("prep").locator("#prep summary"))
    with gm.offline():
        gm.find("#prep textarea").fill("Die Fähre sinkt.")
        notice = gm.find("#save-status")
        expect(notice).to_have_text("Nicht gespeichert")
        assert start.bounding_box() == room
        assert notice.bounding_box()["y"] > room["y"] + room["height"] / 2
