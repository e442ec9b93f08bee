from playwright.sync_api import expect

from tests.browser.gestures import button, card, chat_box, enter, problem, roll, steps


def test_the_language_follows_the_browser_until_it_is_switched(table, gm):
    jonas = table.seat("Jonas", table.ysolde, locale="de-DE").open(table.path)
    expect(jonas.find("html")).to_have_attribute("lang", "de")
    expect(jonas.find("#odds")).to_contain_text("1W10")
    roll(jonas, "10")
    expect(steps(jonas, "check")).to_contain_text("Kritischer Erfolg")
    expect(steps(gm, "check")).to_contain_text("Critical success")
    enter(chat_box(jonas), "/r zwei")
    expect(problem(jonas.find("#chat"))).to_contain_text("Wurf")

    jonas.follow(button(jonas.menu(), "English"))
    expect(steps(jonas, "check")).to_contain_text("Critical success")
    roll(jonas, "1")
    expect(steps(jonas, "check").first).to_contain_text("Critical failure")


def test_capital_umlauts_keep_their_dots_in_texts_that_may_be_cut_short(table):
    table.edit(table.ysolde, name="ÄÖÜ", character_class="ÄÖÜ")
    table.act(table.ysolde, "fallout", severity="minor", track="mind", description="ÄÖÜ")
    table.act(table.ysolde, "wounds", description="ÄÖÜ")
    ysolde = card(table.gm.open(table.path), table.ysolde)
    table.gm.page.evaluate("document.fonts.ready")
    shown = ysolde.screenshot()
    ysolde.locator("*").evaluate_all("(all) => all.forEach((e) => (e.style.overflow = 'visible'))")
    assert ysolde.screenshot() == shown


def test_the_last_of_several_names_follows_an_and(table):
    jonas = table.seat("Jonas", table.ysolde, locale="de-DE").open(table.path)
    table.api("POST", "lay-low/", characters=[table.ysolde, table.corvin, table.tam])
    expect(steps(jonas, "laid_low")).to_contain_text("Ysolde Marrow, Corvin Hale und Tam Brasse")
