"""An evening with friends who are not in the room."""

from playwright.sync_api import expect

from tests.browser.audit import Audit
from tests.browser.gestures import (
    button,
    card,
    chat_box,
    enter,
    harm,
    problem,
    prompt,
    roll,
    steps,
)
from tests.browser.network import SLOW_LINE, SlowAnswers
from tests.browser.people import LAN_HOST, LAPTOP

# Each way takes 150 ms, for requests and for the socket's messages.
# The server refuses a socket at this address, as a proxy would.
BLOCKED_SOCKET = """{
  window.isBlocked = true;
  window.WebSocket = class extends WebSocket {
    constructor(address) {
      super(isBlocked ? address.replace("/ws/", "/blocked/") : address);
      this.addEventListener("message", () => (window.hasSocket = true));
    }
  };
}"""
# A headless browser has no background, no speaker and no notifications, so these are noted.
DEVICE = """{
  window.signals = [];
  window.hide = (hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  navigator.vibrate = () => signals.push("vibration");
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (at) { signals.push("tone"); start.call(this, at); };
  if (isSecureContext) {
    Object.defineProperty(Notification, "permission", { value: "granted" });
    Notification.requestPermission = async () => "granted";
    ServiceWorkerRegistration.prototype.showNotification = (_title, { body, data }) => {
      signals.push(body);
      window.tapNotification = () => navigator.serviceWorker.dispatchEvent(
        new MessageEvent("message", { data: { show: data.id } }));
    };
  }
}"""


def arrive(table, name, character, script, **options):
    player = table.seat(name, character, **options)
    player.page.add_init_script(script)
    return player.open(table.path)


def opt_in(player, *labels):
    player.press(button(player.menu(), "Sound and notifications"))
    for label in labels:
        player.dialog.get_by_label(label).check()
    player.press(button(player.dialog, "Close"))


def test_everybody_keeps_up_on_a_slow_line_without_a_socket_or_in_the_background(table, gm):
    slow = arrive(table, "Jonas", table.ysolde, SLOW_LINE)
    blocked = arrive(table, "Kai", table.corvin, BLOCKED_SOCKET)
    absent = arrive(table, "Lea", table.odile, DEVICE, service_workers="allow")
    # A sound is dropped if it is late or has just been heard, so time moves only by hand.
    absent.page.clock.set_fixed_time(1)
    opt_in(absent, "chime", "Vibrate", "notification")
    absent.show("scene")
    absent.until(lambda: set(absent.page.evaluate("signals")) == {"tone", "vibration"})
    absent.page.clock.set_fixed_time(2)
    absent.page.evaluate("hide(true); signals.length = 0")
    expect(card(gm, table.odile).locator("[data-js-away]")).to_contain_text("Lea, away")
    expect(card(gm, table.corvin).locator(".presence")).to_have_attribute("title", "connected")

    calm = absent.page.title()
    table.api("POST", "roll-requests/", characters=[table.ysolde, table.corvin, table.odile])
    expect(absent.page).to_have_title(f"(1) {calm}")
    assert "waiting" in absent.find("link[rel=icon]").get_attribute("href")
    expected = {"tone", "vibration", "The GM asks Odile Venn for a check."}
    absent.until(lambda: set(absent.page.evaluate("signals")) == expected)
    absent.page.evaluate("hide(false); tapNotification()")
    expect(prompt(absent, "roll_request")).to_be_focused()
    for player, faces in ((slow, "9"), (blocked, "3"), (absent, "8")):
        expect(prompt(player, "roll_request")).to_be_visible()
        roll(player, faces)
    expect(absent.page).to_have_title(calm)
    expect(gm.page).to_have_title("(1) The Lanterns · Zwielicht")
    harm(gm, prompt(gm, "cost"), "mind", "d6", "4 9")

    lines = [f"Line {number}" for number in range(8)]
    for line in lines:
        table.say(line)
        if line == lines[3]:
            expect(steps(blocked, "chat")).to_have_count(4)
            expect(blocked.find("#offline")).to_be_hidden()
            blocked.page.evaluate("isBlocked = false; dispatchEvent(new Event('online'))")
    blocked.until(lambda: blocked.page.evaluate("window.hasSocket"))
    for person in (gm, slow, blocked, absent):
        expect(steps(person, "chat")).to_have_text([f"Marit: {line}" for line in lines[::-1]])
        expect(steps(person, "check")).to_have_count(3)
        expect(steps(person, "stress")).to_have_count(1)
    absent.page.close()
    expect(card(gm, table.odile).locator(".presence")).to_have_attribute("title", "not connected")


def test_dice_tumble_blank_from_the_tap_and_land_on_what_was_rolled(table):
    screen = table.crowd.person(reduced_motion="no-preference")
    screen.page.add_init_script(BLOCKED_SOCKET)
    screen.open(f"/table/{table.api('POST', 'table-screen/')['code']}/")
    jonas = table.seat("Jonas", table.ysolde).open(table.path)
    jonas.press(jonas.find("#builder").get_by_label("Sneak"))
    expect(jonas.find("#odds")).to_contain_text("2d10")
    for person in (jonas, screen):
        person.page.clock.pause_at(person.page.evaluate("Date.now()") / 1000 + 2)
    answers = SlowAnswers(jonas, "**/checks/")
    jonas.press(jonas.find("#roll"))
    dice = jonas.find("#stage .throw:not([data-moment]) .die")
    expect(dice).to_have_text(["", ""])
    answers.wait()
    answers.end()
    faces = [f"d10: {face}" for face in table.events("check")[0]["dice"]]
    for person in (jonas, screen):
        expect(person.find("#stage .die")).to_have_text(faces)

    for moment, action, body in [
        ("critical_success", "checks", {"faces": [10]}),
        ("critical_failure", "checks", {"faces": [1]}),
        ("fallout", "stress", {"track": "mind", "amount": 9, "faces": [1]}),
        ("wound", "damage", {"amount": 99}),
    ]:
        seq = table.act(table.tam, action, **body)["seq"]
        for person in (jonas, screen):
            shown = person.find(f"#stage [data-seq='{seq}']")
            expect(shown).to_have_attribute("data-moment", moment)
    assert jonas.page.evaluate("document.getAnimations().length") == 0
    expect(jonas.find("#stage .throw").last).to_have_css("pointer-events", "none")


def test_a_whisper_takes_two_taps_says_who_reads_it_and_waits_until_it_is_seen(table, jonas, kai):
    audit, box = Audit(), chat_box(jonas)
    enter(box, "/w Kay the key")
    expect(problem(jonas.find("#chat"))).to_contain_text("Nobody at this table has that name")
    expect(box).to_have_value("/w Kay the key")
    box.fill("the key")
    with jonas.pressing(2):
        jonas.press(jonas.find("#whisper"))
        expect(button(jonas.dialog, "Kai")).to_be_visible()
        audit(jonas, "whisper", "#dialog")
        jonas.press(button(jonas.dialog, "Kai"))
    expect(box).to_be_focused()
    expect(jonas.find("#readers")).to_have_text("Only you, Kai and the GM can read this.")
    box.press("Enter")
    expect(steps(kai, "whisper")).to_contain_text("Jonas whispers to Kai: the key")
    expect(jonas.find("#readers")).to_be_empty()
    unread = kai.find(".tabs [data-tab=log] .count")
    expect(unread).to_have_text("1")
    kai.show("log")
    expect(unread).to_be_empty()
    kai.press(button(kai.menu(), "Sound and notifications"))
    expect(kai.dialog).to_be_visible()
    audit(kai, "signals")
    audit.expect_nothing()


def test_choosing_whom_to_whisper_to_keeps_every_word(table, jonas, kai):
    chat_box(jonas).fill("/w Kay meet me at 10:30")
    jonas.press(jonas.find("#whisper"))
    jonas.press(button(jonas.dialog, "Kai"))
    expect(chat_box(jonas)).to_have_value("/w Kai: Kay meet me at 10:30")


def test_over_plain_http_only_notifications_are_missing(table):
    jonas = table.seat("Jonas", table.ysolde, LAPTOP)
    address = jonas.url.replace("127.0.0.1", LAN_HOST).replace("localhost", LAN_HOST)
    cookies = jonas.http.cookies.items()
    jonas.page.context.add_cookies([{"name": n, "value": v, "url": address} for n, v in cookies])
    jonas.page.add_init_script(DEVICE + BLOCKED_SOCKET)
    jonas.open(address + table.path)
    jonas.press(button(jonas.menu(), "Sound and notifications"))
    expect(jonas.dialog.get_by_label("Show a notification")).to_be_disabled()
    expect(jonas.dialog.get_by_text("starts with https")).to_be_visible()
    jonas.page.clock.set_fixed_time(1)
    jonas.dialog.get_by_label("sounds of dice").check()
    jonas.until(lambda: "tone" in jonas.page.evaluate("signals"))


def test_a_page_far_behind_keeps_what_is_typed_and_gets_the_newest_entries(table, jonas):
    chat_box(jonas).fill("Half a thought")
    with jonas.offline():
        for number in range(201):
            table.say(f"Line {number}")
    expect(jonas.find("#older-entries")).to_be_attached()
    expect(steps(jonas, "chat")).to_have_count(30)
    expect(steps(jonas, "chat").first).to_contain_text("Line 200")
    expect(jonas.find("#chat [name=text]")).to_have_value("Half a thought")
