from playwright.sync_api import expect

from tests.browser.gestures import button, choice, field, problem, prompt, roll


def test_a_new_gm_is_led_to_a_first_roll_and_a_first_handout(table, gm, jonas):
    offered = gm.find(".waiting > .empty:visible")
    gm.press(button(offered, "Try a first check"))
    gm.press(button(gm.dialog, "Ask"))
    expect(prompt(jonas, "roll_request")).to_be_visible()
    roll(jonas, "9")

    gm.press(button(offered, "Make a first handout"))
    expect(choice(gm.dialog, "kind", "handout")).to_be_checked()
    field(gm.dialog, "title").fill("A letter")
    gm.press(button(gm.dialog, "Begin it"))
    gm.press(button(gm.find("#journal"), "Show to everybody"))
    expect(jonas.find("#shown")).to_contain_text("A letter")
    expect(offered).to_have_text(["Nothing is waiting. The cost of a check will appear here."])


def test_the_odds_count_a_waiting_helper_and_forget_them_without_an_error(table):
    jonas = table.seat("Jonas", table.ysolde)
    table.gm.api("POST", f"characters/{table.corvin}/help/", character=table.ysolde)
    jonas.page.add_init_script("""{
      const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
      Object.defineProperty(WebSocket.prototype, "onmessage", {
        set(hear) { set.call(this, hear && ((message) => window.isDeaf || hear(message))); },
      });
    }""")
    jonas.open(table.path)
    expect(jonas.find("#odds")).to_contain_text("2d10")
    jonas.page.evaluate("window.isDeaf = true")
    jonas.press(jonas.find("#roll"))
    expect(jonas.find("#odds")).to_contain_text("1d10")
    expect(problem(jonas.page)).to_have_count(0)


def test_controls_and_marks_follow_what_the_table_has(table, gm):
    check = table.act(table.ysolde, "checks", faces=[3])
    for place in ("html", ".waiting"):
        expect(gm.find(place)).to_have_attribute("data-js-waits", "cost")
    to_clock, regeneration = gm.find(".needs-clock"), gm.find(".needs-toughness")
    (clock,) = table.api("GET", "clocks/")["results"]
    expect(to_clock).to_be_visible()
    table.gm.api("POST", f"clocks/{clock['id']}/tick/", by=clock["segments"])
    expect(to_clock).to_be_hidden()
    table.gm.api("POST", f"prompts/{check['data']['cost']['id']}/dismiss/")
    expect(gm.find("[data-js-waits]")).to_have_count(0)
    expect(regeneration).to_be_visible()
    table.api("PATCH", "", settings={"toughness": False})
    expect(regeneration).to_be_hidden()
