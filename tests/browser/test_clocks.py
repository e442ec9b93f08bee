from playwright.sync_api import expect

from tests.browser.gestures import button, centre, field, prompt
from tests.browser.network import SlowAnswers


def test_a_clock_is_made_revealed_filled_and_put_away(table, gm, jonas):
    (sample,) = table.api("GET", "clocks/")["results"]
    gm.api("DELETE", f"clocks/{sample['id']}/")
    expect(gm.find("#clocks .clock")).to_have_count(0)
    gm.press(gm.find("#clocks-new"))
    field(gm.dialog, "name").fill("The raid")
    field(gm.dialog, "segments").fill("4")
    gm.press(button(gm.dialog, "Prepare it, hidden"))
    with gm.pressing(1):
        gm.press(button(gm.find("#clocks"), "The raid: one step on"))
    expect(gm.find("#clocks")).to_contain_text("1/4")
    assert "The raid" not in jonas.page.content()

    gm.press(button(gm.find("#clocks"), "More for The raid"))
    gm.press(button(gm.dialog, "Reveal"))
    expect(jonas.show("scene").locator("#clocks")).to_contain_text("1/4")

    table.api("POST", "lay-low/")
    gm.press(button(prompt(gm, "world_note"), "The raid: one step on"))
    expect(prompt(gm, "world_note")).to_contain_text("2/4")
    table.act(table.ysolde, "checks", faces=[1])
    gm.press(button(prompt(gm, "cost"), "Clock…"))
    gm.press(button(gm.dialog, "d3"))
    expect(jonas.find("#latest")).to_contain_text("The clock “The raid” is full.")
    expect(button(gm.find("#clocks"), "The raid: one step on")).to_be_disabled()

    gm.press(button(gm.find("#clocks"), "More for The raid"))
    gm.press(button(gm.dialog, "Put away"))
    expect(jonas.find("#clocks")).to_be_hidden()
    gm.press(gm.find("#clocks-new"))
    gm.press(button(gm.dialog, "Fetch, hidden"))
    expect(gm.find("#clocks")).to_contain_text("4/4")


def test_every_quick_press_moves_a_clock_also_on_a_slow_line(table, gm):
    clock = table.api("POST", "clocks/", name="The raid", segments=4)["id"]
    face, on = gm.find(f"#clock-{clock}"), button(gm.find("#clocks"), "The raid: one step on")
    slow, spot = SlowAnswers(gm, "**/tick/"), centre(on)
    for _press in range(3):
        gm.press_at(spot)
    slow.wait(), slow.end()
    expect(face).to_contain_text("3/4")
    button(face, "The raid: one step back").dblclick()
    expect(face).to_contain_text("1/4")
    assert [tick["by"] for tick in table.events("clock_ticked")][-5:] == [1, 1, 1, -1, -1]
