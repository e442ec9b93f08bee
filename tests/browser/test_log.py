import pytest
from playwright.sync_api import expect

from tests.browser.gestures import (
    button,
    chat_box,
    enter,
    field,
    filter_log,
    link,
    problem,
    prompt,
    steps,
)
from tests.browser.network import SlowAnswers
from tests.browser.people import LAPTOP, PHONE


def talk(table, lines):
    for number in range(lines):
        table.say(f"Line {number}.")


def test_one_box_takes_chat_and_free_rolls(gm, jonas, kai):
    box = chat_box(jonas)
    for line in ("<b>Over</b> the roofs", "/GMroll W8 = 7", "/r 2d6+1 = 3 5"):
        enter(box, line)
        expect(box).to_have_value("")
    expect(box).to_be_focused()
    for person in (gm, jonas):
        expect(steps(person, "free_roll").locator(".total")).to_have_text(["9", "7"])
    expect(steps(kai, "free_roll").locator(".total")).to_have_text(["9"])
    expect(steps(kai, "chat")).to_have_text("Jonas: <b>Over</b> the roofs")


def test_a_screen_reader_hears_each_new_step_once(table, jonas):
    jonas.page.evaluate("""() => {
      window.heard = [];
      new MutationObserver((changes) => {
        for (const { addedNodes } of changes) addedNodes.forEach((n) => heard.push(n.textContent));
      }).observe(document.querySelector("#announcer[aria-live]"), { childList: true });
    }""")
    cost = table.act(table.odile, "checks", faces=[3])["data"]["cost"]["id"]
    expect(steps(jonas, "check")).to_have_count(1)
    table.gm.api("POST", f"prompts/{cost}/dismiss/")
    expect(steps(jonas, "dismissed")).to_have_count(1)
    check, waiver = jonas.page.evaluate("heard")
    assert "Failure" in check
    assert "waives" in waiver


def test_a_roll_that_cannot_be_read_gets_an_example_and_stays_in_the_box(table, jonas):
    box = chat_box(jonas)
    enter(box, "/r two dice")
    expect(problem(jonas.find("#chat"))).to_contain_text("/r 2d6+1")
    expect(box).to_have_value("/r two dice")
    enter(box, "/roll 3W10")
    expect(steps(jonas, "free_roll")).to_have_count(1)
    expect(problem(jonas.find("#chat"))).to_have_count(0)


def test_filters_hold_for_old_and_new_entries(table, gm):
    table.act(table.ysolde, "checks", faces=[9])
    table.act(table.ysolde, "damage", amount=1)
    table.act(table.corvin, "checks", faces=[9])
    entries = gm.find("#log > li")
    filter_log(gm, "subject", "Ysolde Marrow")
    expect(entries).to_have_count(2)
    filter_log(gm, "topic", "Rolls")
    expect(entries).to_have_count(1)

    table.act(table.corvin, "checks", faces=[9])
    table.redraw(gm)
    table.act(table.ysolde, "checks", faces=[10])
    expect(entries.locator(".outcome")).to_have_text(["Critical success", "Success"])
    expect(field(gm.page, "subject")).to_have_value(f"character:{table.ysolde}")
    filter_log(gm, "subject", "Everybody")
    expect(entries).to_have_count(4)

    gm.find("#log-filtering").uncheck()
    expect(gm.find("#log-filters")).to_be_hidden()
    expect(steps(gm, "damage")).to_have_count(1)


def test_an_entry_that_comes_while_a_filter_loads_is_not_lost(table, gm):
    table.act(table.ysolde, "checks", faces=[9])
    answers = SlowAnswers(gm, "**/log/?*")
    filter_log(gm, "topic", "Chat")
    answers.wait()
    table.say("Just now")
    expect(steps(gm, "chat")).to_have_count(1)
    answers.end()
    expect(steps(gm, "check")).to_have_count(0)
    expect(steps(gm, "chat")).to_have_count(1)


def test_older_entries_load_on_demand_and_the_focus_stays_in_the_log(table, gm):
    talk(table, 65)
    gm.reload()
    for shown in (30, 60):
        expect(steps(gm, "chat")).to_have_count(shown)
        button(gm.page, "Older entries").press("Enter")
    expect(steps(gm, "chat")).to_have_text([f"Marit: Line {n}." for n in reversed(range(65))])
    expect(button(gm.page, "Older entries")).to_have_count(0)
    expect(gm.find("#log > li:focus")).to_contain_text("Line 4.")


def test_an_open_cost_leads_to_its_entry_however_far_back(table, gm):
    seq = table.act(table.odile, "checks", faces=[3])["seq"]
    talk(table, 35)
    gm.reload()
    expect(gm.find(f"#entry-{seq}")).to_have_count(0)
    gm.press(link(prompt(gm, "cost"), "Failure"))
    expect(gm.find(f"#entry-{seq}")).to_be_in_viewport()


@pytest.mark.parametrize("who", ["gm", "jonas"])
def test_the_log_holds_still_while_somebody_reads_back(table, who, request):
    talk(table, 28)
    reader = request.getfixturevalue(who)
    reader.show("log")
    line = steps(reader, "chat").filter(has_text="Line 5.")
    line.evaluate("line => line.scrollIntoView({ block: 'center' })")
    before = line.bounding_box()["y"]
    table.act(table.odile, "checks", faces=[3])
    table.redraw(reader)
    expect(steps(reader, "check")).not_to_be_in_viewport()
    assert line.bounding_box()["y"] == pytest.approx(before, abs=2)


def settled_check(table, **cost):
    check = table.act(table.ysolde, "checks", skill="Sneak", domain="Crime", faces=[6, 2, 3])
    table.gm.api("POST", f"prompts/{check['data']['cost']['id']}/settle/", **cost)
    return f"#entry-{check['seq']}"


def test_an_entry_unfolds_by_a_tap_or_a_key_and_stays_so_through_a_push(table, jonas):
    check = table.act(table.ysolde, "checks", skill="Sneak", faces=[3, 2])
    entry = jonas.show("log").locator(f"#entry-{check['seq']}")
    formula, number = entry.get_by_text("1 + Sneak"), entry.get_by_text(f"#{check['seq']}")
    expect(entry).to_contain_text("Ysolde Marrow · Sneak", use_inner_text=True)
    expect(formula).to_be_hidden()
    expect(number).to_be_hidden()
    jonas.press(entry.locator(".outcome"))
    table.gm.api("POST", f"prompts/{check['data']['cost']['id']}/dismiss/")
    expect(steps(jonas, "dismissed")).to_be_visible()
    for part in (formula, number, entry.locator("time")):
        expect(part).to_be_visible()
    entry.get_by_label(f"Details of entry {check['seq']}").press("Enter")
    expect(formula).to_be_hidden()


@pytest.mark.parametrize("device", [PHONE | {"viewport": {"width": 390, "height": 844}}, LAPTOP])
def test_a_settled_check_with_its_fallout_is_at_most_125_px_high_in_german(table, device):
    entry = settled_check(table, track="mind", amount="d6", faces=[4, 1])
    jonas = table.seat("Jonas", table.ysolde, device, locale="de-DE").open(table.path)
    expect(jonas.show("log").locator(entry)).to_contain_text("Geringere Konsequenz")
    assert jonas.find(entry).bounding_box()["height"] <= 125


def test_a_log_that_grows_drops_its_old_entries_and_loads_them_again_with_its_filter(table, gm):
    table.act(table.ysolde, "checks", faces=[9])
    filter_log(gm, "topic", "Chat")
    expect(gm.find(".log-pane > .empty:visible")).to_have_text("Nothing matches these filters.")
    talk(table, 46)
    expect(steps(gm, "chat").first).to_contain_text("Line 45.")
    expect(steps(gm, "chat")).to_have_count(30)
    gm.press(button(gm.page, "Older entries"))
    expect(gm.find("#log .step")).to_have_text([f"Marit: Line {n}." for n in reversed(range(46))])


@pytest.mark.parametrize("who", ["gm", "jonas"])
def test_nothing_is_dropped_while_somebody_reads_back(table, who, request):
    talk(table, 28)
    reader = request.getfixturevalue(who)
    reader.show("log")
    line = steps(reader, "chat").filter(has_text="Line 5.").last
    line.evaluate("line => line.scrollIntoView({ block: 'center' })")
    before = line.bounding_box()["y"]
    talk(table, 25)
    expect(steps(reader, "chat")).to_have_count(53)
    assert line.bounding_box()["y"] == pytest.approx(before, abs=2)


def test_a_log_that_is_scrolled_by_a_hair_shows_a_new_entry_whole(table, gm):
    for number in range(20):
        last = table.say(f"Line {number}")
    expect(gm.find(f"#entry-{last['seq']}")).to_be_visible()
    assert gm.find("#log").evaluate("log => (log.scrollTop = 15, log.scrollTop)") == 15
    expect(gm.find(f"#entry-{table.say('One more')['seq']}")).to_be_in_viewport(ratio=0.99)
