"""Double taps, lost answers, dead spots and a server that crashes."""

from playwright.sync_api import expect

from tests.browser.gestures import (
    button,
    card,
    chat_box,
    enter,
    marks,
    problem,
    prompt,
    roll,
    steps,
)
from tests.browser.network import SlowAnswers, lose_receipts


def rolls_once_all_has_arrived(table, player):
    enter(chat_box(player), "Done")
    expect(steps(player, "chat")).to_have_count(1)
    return len(table.events("check"))


def test_a_second_tap_before_the_answer_rolls_nothing(table, jonas):
    answers = SlowAnswers(jonas, "**/checks/")
    jonas.press(jonas.find("#roll"))
    answers.wait()
    jonas.press(jonas.find("#roll"))
    answers.end()
    expect(jonas.find("#builder[data-js-busy]")).to_have_count(0)
    assert rolls_once_all_has_arrived(table, jonas) == 1


def test_a_second_tap_just_after_the_answer_rolls_nothing_but_a_later_one_does(table, jonas):
    jonas.page.clock.install(time=0)
    jonas.page.clock.pause_at(3600)
    jonas.press(jonas.find("#roll"))
    expect(jonas.find("#builder[data-js-held]")).to_have_count(1)
    jonas.press(jonas.find("#roll"))
    jonas.page.clock.resume()
    assert rolls_once_all_has_arrived(table, jonas) == 1

    expect(jonas.find("#builder[data-js-held]")).to_have_count(0)
    jonas.show("play")
    jonas.press(jonas.find("#roll"))
    expect(steps(jonas, "check")).to_have_count(2)


def test_trying_again_after_a_lost_answer_rolls_once(table, jonas):
    lose_receipts(jonas)
    answers = SlowAnswers(jonas, "**/checks/")
    jonas.press(jonas.find("#roll"))
    answers.lose()
    answers.end()
    expect(problem(jonas.find("#toast"))).to_be_visible()
    expect(steps(jonas, "check")).to_have_count(1)
    jonas.press(jonas.find("#roll"))
    expect(jonas.find("#toast")).to_contain_text("not done a second time")
    expect(problem(jonas.find("#toast"))).to_have_count(0)
    assert rolls_once_all_has_arrived(table, jonas) == 1


def test_once_a_roll_without_an_answer_has_shown_up_the_same_roll_rolls_again(table, jonas):
    answers = SlowAnswers(jonas, "**/checks/")
    jonas.press(jonas.find("#roll"))
    answers.lose()
    answers.end()
    expect(steps(jonas, "check")).to_have_count(1)
    expect(jonas.find("#builder[data-js-busy]")).to_have_count(0)
    expect(problem(jonas.find("#toast"))).to_have_count(0)
    expect(jonas.find("#builder[data-js-held]")).to_have_count(0)
    jonas.press(jonas.find("#roll"))
    expect(steps(jonas, "check")).to_have_count(2)


def test_a_socket_is_never_closed_while_it_is_connecting(table):
    jonas = table.seat("Jonas", table.ysolde)
    jonas.page.add_init_script("""
      const close = WebSocket.prototype.close;
      window.closedIn = [];
      WebSocket.prototype.close = function () {
        closedIn.push(this.readyState);
        close.call(this);
      };
    """)
    jonas.open(table.path)
    events = ["online", "online", "offline", "online"]
    jonas.page.evaluate("types => types.forEach((type) => dispatchEvent(new Event(type)))", events)
    table.redraw(jonas)
    jonas.until(lambda: len(jonas.page.evaluate("closedIn")) == 2)
    assert jonas.page.evaluate("closedIn.map((state) => state === WebSocket.OPEN)") == [True, True]


def test_a_roll_while_offline_fails_visibly_and_is_never_sent(table, jonas):
    sneak = jonas.find("#builder").get_by_label("Sneak")
    with jonas.offline():
        jonas.press(sneak)
        jonas.press(jonas.find("#roll"))
        expect(problem(jonas.find("#toast"))).to_contain_text("nothing will be sent later")
        expect(problem(jonas.find("#toast"))).to_be_in_viewport()
    expect(sneak).to_be_checked()
    expect(jonas.find("#odds")).to_contain_text("2d10")
    assert rolls_once_all_has_arrived(table, jonas) == 0


def test_a_player_who_was_offline_gets_every_missed_entry_once_and_in_order(table, jonas):
    roll(jonas, "3")
    expect(jonas.find("#last-result")).to_contain_text("about to name the cost")
    cost = table.events("check")[0]["cost"]["id"]
    lines = [f"Line {number}." for number in range(40)]
    banner = jonas.find("#offline")
    with jonas.offline():
        expect(banner).to_contain_text("The connection is lost", use_inner_text=True)
        expect(banner).to_be_visible()
        for line in lines:
            table.say(line)
            if line == lines[20]:
                table.say("/gmroll d6")
        table.gm.api("POST", f"prompts/{cost}/settle/", track="mind", amount=2, faces=[9])
        expect(steps(jonas, "chat")).to_have_count(0)
    expect(banner).to_be_hidden()
    table.say("Welcome back.")
    newest_first = ["Welcome back.", *reversed(lines)]
    expect(steps(jonas, "chat")).to_have_text([f"Marit: {line}" for line in newest_first])
    expect(steps(jonas, "stress")).to_have_count(1)
    expect(steps(jonas, "free_roll")).to_have_count(0)
    expect(marks(jonas.find("#stress"), "mind")).to_have_text("2")
    expect(prompt(jonas, "cost")).to_have_count(0)


def test_open_pages_catch_up_after_the_server_is_killed_and_started_again(fragile_table):
    table, server = fragile_table, fragile_table.crowd.server
    gm = table.gm.open(table.path)
    jonas = table.seat("Jonas", table.ysolde).open(table.path)
    roll(jonas, "3")
    expect(prompt(gm, "cost")).to_be_visible()
    chat_box(jonas).fill("Half a thought")

    server.kill()
    for person in (gm, jonas):
        expect(person.find("#offline")).to_be_visible()
    server.start()
    table.act(table.ysolde, "stress", track="mind", amount=2, faces=[9])
    for person in (gm, jonas):
        expect(marks(card(person, table.ysolde), "mind")).to_have_text("2")
        expect(steps(person, "check")).to_have_count(1)
        expect(person.find("#offline")).to_be_hidden()
    expect(card(gm, table.ysolde).locator("[data-js-online]")).to_have_count(1)
    expect(chat_box(jonas)).to_have_value("Half a thought")
    gm.press(button(prompt(gm, "cost"), "Waive"))
    expect(steps(jonas, "dismissed")).to_have_count(1)
