from playwright.sync_api import expect

from tests.browser.gestures import button, chat_box, enter, problem, roll, steps


def test_the_language_follows_the_browser_until_it_is_switched(table, gm):
    jonas = table.seat("Jonas", table.ysolde, locale="de-DE").open(table.path)
    expect(jonas.find("html")).to_have_attribute("lang", "de")
    expect(jonas.find("#odds-brief")).to_contain_text("1W10")
    roll(jonas, "10")
    expect(steps(jonas, "check")).to_contain_text("Kritischer Erfolg")
    expect(steps(gm, "check")).to_contain_text("Critical success")
    enter(chat_box(jonas), "/r zwei")
    expect(problem(jonas.find("#chat"))).to_contain_text("Wurf")

    jonas.follow(button(jonas.menu(), "English"))
    expect(steps(jonas, "check")).to_contain_text("Critical success")
    roll(jonas, "1")
    expect(steps(jonas, "check").first).to_contain_text("Critical failure")
