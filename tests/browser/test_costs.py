"""One cost is open at a time, and stakes settle one in a click."""

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import (
    button,
    centre,
    choice,
    expect_closed,
    field,
    problem,
    prompt,
    roll,
    steps,
    type_dice,
    unfold,
)
from tests.browser.people import LAPTOP, PHONE


def fail(table, character, **choices):
    return table.act(character, "checks", faces=[3], **choices)["data"]["cost"]["id"]


def ask(table, *characters, **terms):
    """The requests to them, whose stakes are 1 stress on silver."""
    stakes = {"track": "silver", "amount": 1}
    table.api("POST", "roll-requests/", characters=characters, stakes=stakes, **terms)
    waiting = table.api("GET", "prompts/")["results"]
    return [each["id"] for each in waiting if each["kind"] == "roll_request"]


def fail_as_asked(table, request):
    return table.gm.api("POST", f"prompts/{request}/roll/", faces=[3])["data"]["cost"]["id"]


def expect_open(gm, cost):
    expect(gm.find(f"#prompt-{cost} .settle")).to_be_visible()
    expect(gm.find(".settle:visible")).to_have_count(1)


def test_the_oldest_cost_opens_and_a_line_opens_another_in_its_place(table, gm):
    first, second, third = (fail(table, who) for who in (table.odile, table.corvin, table.tam))
    expect(prompt(gm, "cost")).to_have_count(3)
    expect_open(gm, first)
    gm.press(choice(gm.find(f"#prompt-{first}"), "amount", "d3"))
    expect(problem(gm.find(f"#prompt-{first}"))).to_contain_text("Choose a track")
    button(gm.find(f"#prompt-{third}"), "Open this cost").press("Enter")
    expect(gm.find(f"#prompt-{third}")).to_be_focused()
    table.redraw(gm)
    expect_open(gm, third)
    gm.press(button(gm.find(f"#prompt-{third}"), "Waive"))
    expect_open(gm, first)
    gm.api("POST", f"prompts/{first}/dismiss/")
    expect_open(gm, second)


def test_a_cost_that_arrives_neither_moves_nor_folds_the_open_one(table, gm):
    waived = gm.api("POST", f"prompts/{fail(table, table.odile)}/dismiss/")
    used = fail(table, table.tam)
    expect_open(gm, used)
    waive = button(gm.find(f"#prompt-{used}"), "Waive")
    spot = centre(waive)

    table.api("POST", f"events/{waived['seq']}/undo/")
    fail(table, table.ysolde)
    expect(prompt(gm, "cost")).to_have_count(3)
    table.redraw(gm)
    expect_open(gm, used)
    assert centre(waive) == spot


def test_a_double_click_on_the_stakes_settles_one_cost(table, gm):
    fail(table, table.tam)
    first, second = (fail_as_asked(table, each) for each in ask(table, table.odile, table.corvin))
    expect(prompt(gm, "cost")).to_have_count(3)
    spot = centre(button(gm.find(f"#prompt-{first}"), "Stakes"))
    with gm.in_no_time():
        gm.press_at(spot)
        expect(gm.find(f"#prompt-{first}")).to_have_count(0)
        gm.press_at(spot)
    table.redraw(gm)
    expect(gm.find(f"#prompt-{second}")).to_be_visible()
    assert [hit["track"] for hit in table.events("stress")] == ["silver"]


def test_the_stakes_come_into_view_when_their_fold_opens(gm):
    gm.page.set_viewport_size({"width": 1366, "height": 600})
    gm.press(button(gm.page, "Ask for a check"))
    gm.press(gm.dialog.locator("[data-stakes] summary"))
    dice = gm.dialog.locator("[data-stakes] .danger-dice")
    expect(dice).to_be_in_viewport(ratio=0.99)
    send, box = gm.dialog.get_by_role("button", name="Ask", exact=True), dice.bounding_box()
    assert box["y"] + box["height"] <= send.bounding_box()["y"]


def test_stakes_are_named_seen_and_settled_in_one_click(table, gm, jonas):
    gm.press(button(gm.page, "Ask for a check"))
    gm.press(unfold(gm, choice(gm.dialog, "stakes.track", "mind")))
    gm.press(gm.dialog.get_by_role("button", name="Ask", exact=True))
    expect(problem(gm.dialog)).to_contain_text("Choose a die")
    number = gm.dialog.get_by_label("Amount as a number")
    number.fill("4")
    gm.press(gm.dialog.get_by_label("serious"))
    expect(number).to_have_value("")
    gm.press(gm.dialog.get_by_role("button", name="Ask", exact=True))
    expect_closed(gm)
    for place in (prompt(jonas, "roll_request"), steps(gm, "roll_requested")):
        expect(place.get_by_text("Stakes: d6 stress on Mind (serious)")).to_be_visible()

    roll(jonas, "3")
    cost = prompt(gm, "cost")
    gm.press(choice(cost, "track", "blood"))
    type_dice(gm, cost, "7 10")
    gm.press(button(cost, "Stakes"))
    expect(field(cost, "faces")).to_have_attribute("aria-invalid", "true")
    type_dice(gm, cost, "4 10")
    with gm.pressing(1):
        gm.press(button(cost, "Stakes"))
    expect(steps(gm, "stress")).to_contain_text("4 stress on Mind")


def test_one_click_settles_a_whole_group_by_its_stakes(table, gm):
    costs = [fail_as_asked(table, each) for each in ask(table, table.odile, table.corvin)]
    cost = gm.find(f"#prompt-{costs[1]}")
    gm.press(button(cost, "Open this cost"))
    gm.press(choice(cost, "track", "blood"))
    gm.press(choice(cost, "alike", "stakes"))
    expect(prompt(gm, "cost")).to_have_count(0)
    assert [hit["track"] for hit in table.events("stress")] == ["silver", "silver"]


@pytest.mark.parametrize(
    ("device", "width", "most_open", "most_folded"), [(LAPTOP, 370, 310, 40), (PHONE, 304, 420, 48)]
)
def test_costs_keep_to_their_room_in_german(german_table, device, width, most_open, most_folded):
    table = german_table
    for request in ask(table, table.odile, table.corvin, note="Über die Dächer zum Tresor"):
        fail_as_asked(table, request)
    gm = table.crowd.person(device, cookies=table.gm.http.cookies, locale="de-DE").open(table.path)
    gm.show(gm.find(".waiting").evaluate("list => list.closest('[data-pane]').dataset.pane"))
    gm.find("#prompts").evaluate("(list, width) => (list.style.width = `${width}px`)", width)
    opened, folded = prompt(gm, "cost").all()
    gm.press(choice(opened, "track", "mind"))
    expect(opened.locator("[data-risk=d8]")).to_contain_text("%")
    assert opened.bounding_box()["height"] <= most_open
    assert folded.bounding_box()["height"] <= most_folded
    assert opened.evaluate("cost => cost.scrollWidth <= cost.clientWidth")


def test_starting_a_campaign_asks_about_toughness(table):
    gm = table.gm.open("/")
    expect(choice(gm.page, "settings.toughness", "true")).to_be_checked()
    gm.press(gm.page.get_by_label("No, only with stress"))
    gm.follow(button(gm.page, "Start the campaign"))
    expect(choice(gm.page, "settings.toughness", "false")).to_be_checked()
    gm.page.get_by_label("Name of the campaign").fill("Only stress")
    gm.follow(button(gm.page, "Start the campaign"))
    campaign = gm.api("GET", gm.page.url.removeprefix(gm.url + "/"))
    assert (campaign["name"], campaign["settings"]["toughness"]) == ("Only stress", False)


def test_fallout_is_split_from_its_reminder(table, gm):
    table.act(table.tam, "stress", track="mind", amount=6, faces=[1])
    gm.press(unfold(gm, prompt(gm, "fallout").get_by_text("Two of the next lower")))
    expect(prompt(gm, "fallout").filter(has_text="Minor fallout")).to_have_count(2)
