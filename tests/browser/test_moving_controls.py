"""A click goes to the control that it was aimed at, or to none."""

from playwright.sync_api import expect

from tests.browser.gestures import button, centre, choice, expect_closed, field, prompt, steps


def expect_refused(person):
    expect(person.find(".moved-hint")).to_contain_text("only just moved here")


def open_costs(table, gm):
    checks = [table.act(who, "checks", faces=[3]) for who in (table.odile, table.corvin)]
    expect(prompt(gm, "cost")).to_have_count(2)
    return [check["data"]["cost"]["id"] for check in checks]


def test_a_cost_that_moves_up_takes_only_a_click_that_is_aimed_anew(table, gm):
    first, second = open_costs(table, gm)
    spot = centre(button(gm.find(f"#prompt-{first}"), "Waive"))
    with gm.in_no_time():
        table.gm.api("POST", f"prompts/{first}/dismiss/")
        expect(prompt(gm, "cost")).to_have_count(1)
        gm.press_at(spot)
        expect_refused(gm)
    assert [cost["id"] for cost in table.api("GET", "prompts/")["results"]] == [second]
    gm.press_at(spot)
    expect(prompt(gm, "cost")).to_have_count(0)
    expect(gm.find(".moved-hint")).to_have_count(0)


def test_the_keyboard_and_controls_that_stayed_work_at_once(table, gm):
    first, second = open_costs(table, gm)
    with gm.in_no_time():
        table.gm.api("POST", f"prompts/{first}/dismiss/")
        expect(prompt(gm, "cost")).to_have_count(1)
        button(gm.find(f"#prompt-{second}"), "Waive").press("Enter")
        expect(prompt(gm, "cost")).to_have_count(0)
        gm.press(button(gm.page, "New scene"))
        field(gm.dialog, "name").press("Enter")
        expect(steps(gm, "new_scene")).to_have_count(1)


def test_a_double_click_reveals_one_opponent(table, gm):
    hidden = gm.find("#lurking .npc")
    table.reveal(table.captain)
    expect(hidden).to_have_count(2)
    spot = centre(button(hidden.last, "Reveal"))
    with gm.in_no_time():
        gm.press_at(spot)
        expect(hidden).to_have_count(1)
        gm.press_at(spot)
        assert gm.find(".moved-hint").count() == 0
    table.redraw(gm)
    expect(hidden).to_have_count(1)


def test_a_dialog_that_opens_or_closes_passes_no_tap_on(table, jonas):
    table.act(table.ysolde, "stress", track="mind", amount=1, faces=[10])
    relief = centre(jonas.show("details").locator("#ask-relief"))
    with jonas.in_no_time():
        jonas.press_at(relief)
        track = choice(jonas.dialog, "track", "mind")
        jonas.press_at(centre(track))
        expect_refused(jonas)
        expect(track).not_to_be_checked()
    with jonas.in_no_time():
        jonas.page.keyboard.press("Escape")
        expect_closed(jonas)
        jonas.press(jonas.find(".tabs [data-tab=log]"))
        expect_refused(jonas)
    expect(jonas.find("#log")).to_be_hidden()


def test_quick_taps_through_tabs_and_a_menu_all_count(jonas):
    with jonas.in_no_time():
        jonas.show("log")
        jonas.show("play")
        sneak = jonas.find("#builder").get_by_label("Sneak")
        jonas.press(sneak)
        expect(sneak).to_be_checked()
