"""What happens out of sight is shown where people look."""

from playwright.sync_api import expect

from tests.browser.gestures import button, harm, prompt, roll, steps
from tests.browser.people import TABLET


def chatter(table, lines=25):
    for number in range(lines):
        last = table.say(f"Line {number}")
    return f"#entry-{last['seq']}"


def test_a_tap_on_the_news_only_puts_it_away(table, jonas):
    table.say("A line that is long enough to fill some of the screen. " * 6)
    news = jonas.find("#latest")
    expect(news).to_be_visible()
    jonas.page.evaluate("addEventListener('click', (event) => (window.tapped = event.target))")
    jonas.press(news)
    expect(news).to_be_hidden()
    assert jonas.page.evaluate("window.tapped.closest('#latest') !== null")


def test_the_settlement_of_an_old_cost_shows_although_its_entry_is_far_down(table, gm):
    table.act(table.ysolde, "checks", faces=[3])
    code = table.api("POST", "table-screen/")["code"]
    screen = table.crowd.person().open(f"/table/{code}/")
    expect(gm.find(chatter(table))).to_be_visible()
    expect(gm.find("#latest")).to_be_hidden()
    harm(gm, prompt(gm, "cost"), "mind", "d6", "4 9")
    for person in (gm, screen):
        expect(person.find("#latest")).to_contain_text("Ysolde Marrow takes 4 stress on Mind")
        expect(person.find("#latest")).to_be_in_viewport(ratio=0.99)


def test_a_step_of_an_entry_that_is_not_loaded_shows_too(table):
    table.act(table.ysolde, "checks", faces=[3])
    chatter(table, 35)
    gm = table.gm.open(table.path)
    gm.press(button(prompt(gm, "cost"), "Waive"))
    expect(gm.find("#latest")).to_contain_text("waives the cost for Ysolde Marrow")


def test_ones_own_result_stays_while_other_news_comes_and_no_notice_repeats_it(table, jonas):
    check = table.act(table.ysolde, "checks", faces=[3])
    table.gm.api("POST", f"prompts/{check['data']['cost']['id']}/dismiss/")
    result = jonas.find("#last-result")
    expect(result).to_contain_text("The cost is waived")
    expect(jonas.find("#latest")).to_be_hidden()
    table.act(table.corvin, "checks", faces=[9])
    expect(jonas.find("#latest .step")).to_contain_text(["Corvin Hale"])
    expect(result.locator(".outcome")).to_have_text("Failure")
    assert result.bounding_box()["height"] <= 60
    jonas.press(result)
    expect(jonas.find(f"#entry-{check['seq']}").get_by_text("Base 1")).to_be_in_viewport()


def test_ones_own_result_comes_as_a_notice_on_another_tab(table, jonas):
    jonas.show("details")
    table.act(table.ysolde, "checks", faces=[3])
    expect(jonas.find("#latest")).to_contain_text("Failure")


def test_a_fallout_is_announced_once_to_the_eye_and_once_to_the_ear(table, jonas):
    jonas.page.clock.pause_at(jonas.page.evaluate("Date.now()") / 1000 + 5)
    stress = table.act(table.odile, "stress", track="mind", amount=3, faces=[1])
    expect(jonas.find("#stage")).to_contain_text("Minor fallout")
    table.gm.api("PATCH", f"fallout/{stress['data']['fallout']['id']}/", description="Shaken")
    expect(steps(jonas, "stress")).to_contain_text("Shaken")
    expect(jonas.find("#stage .throw")).to_have_count(1)
    expect(jonas.find("#latest")).to_be_hidden()
    assert jonas.find("#announcer").text_content().lower().count("fallout") == 1


def test_the_gm_is_told_of_what_waits_below_the_edge(table, gm):
    for character in (table.ysolde, table.corvin, table.odile, table.tam) * 2:
        table.act(character, "checks", faces=[3])
    table.seat("Jonas")
    table.crowd.person().submit(table.invite, name="Jonas", claim="true")
    expect(prompt(gm, "claim")).to_be_in_viewport(ratio=0.99)
    edge = gm.find(".waiting").evaluate("list => list.getBoundingClientRect().bottom")
    boxes = [cost.bounding_box() for cost in prompt(gm, "cost").all()]
    below = sum(box["y"] + box["height"] / 2 > edge for box in boxes)
    expect(gm.find("#waits-below b")).to_have_text(str(below))
    gm.press(gm.find("#waits-below"))
    expect(prompt(gm, "cost").last).to_be_in_viewport()
    expect(gm.find("#waits-below")).to_be_hidden()


def test_an_undo_is_told_with_what_it_took_back(table, gm, jonas, kai):
    roll(jonas, "9")
    gm.press(button(gm.find("#log"), "Undo").first)
    expect(kai.find("#latest")).to_contain_text("Undone by Marit")
    expect(kai.find("#latest .undone")).to_contain_text("Ysolde Marrow")


def test_whoever_reads_back_is_told_of_new_entries_and_led_to_them(table, gm, jonas):
    newest = chatter(table)
    for reader in (gm, jonas):
        expect(reader.show("log").locator(newest)).to_be_visible()
        reader.page.get_by_text("Line 0", exact=False).first.scroll_into_view_if_needed()
        expect(reader.find("#unread")).to_be_hidden()
    newest = chatter(table, 3)
    for reader in (gm, jonas):
        expect(reader.find("#unread b")).to_have_text("3")
        reader.press(reader.find("#unread"))
        expect(reader.find(newest)).to_be_in_viewport()
        expect(reader.find("#unread")).to_be_hidden()


def test_a_request_puts_older_news_away(table, jonas):
    jonas.page.clock.pause_at(jonas.page.evaluate("Date.now()") / 1000 + 5)
    table.api("POST", "regeneration/")
    expect(jonas.find("#latest")).to_be_visible()
    table.api("POST", "roll-requests/", skill="Sneak")
    expect(prompt(jonas, "roll_request")).to_be_visible()
    expect(jonas.find("#latest")).to_be_hidden()


def test_a_step_whose_end_is_below_the_edge_shows_as_news(table, gm):
    table.act(table.ysolde, "checks", faces=[3])
    expect(steps(gm, "check")).to_be_visible()
    waiting = table.api("GET", "prompts/")["results"][0]["id"]
    room = steps(gm, "check").bounding_box()["height"] + 30
    gm.find("#log").evaluate(f"(log) => (log.style.maxHeight = '{room}px')")
    table.gm.api("POST", f"prompts/{waiting}/settle/", track="mind", amount=4, faces=[9])
    expect(steps(gm, "stress")).to_be_in_viewport(ratio=0.3)
    expect(steps(gm, "stress")).not_to_be_in_viewport(ratio=0.99)
    expect(gm.find("#latest")).to_contain_text("takes 4 stress on Mind")


def test_what_the_gm_turns_down_is_told_with_the_characters_name(table, gm, jonas, kai):
    table.reveal(table.watchman)
    table.act(table.ysolde, "checks", npc=table.watchman, weapon="unarmed", faces=[9])
    gm.press(button(prompt(gm, "attack"), "No damage"))
    expect(kai.find("#latest")).to_contain_text("Ysolde Marrow deals no damage")
    jonas.api("POST", f"characters/{table.ysolde}/asks/", way="lay_low")
    gm.press(button(prompt(gm, "ask"), "Decline"))
    expect(kai.find("#latest")).to_contain_text("Marit declines what Ysolde Marrow asked for")


def test_undos_do_not_pile_up_on_a_phone(table, jonas):
    checks = [table.act(who, "checks", faces=[9])["seq"] for who in (table.ysolde, table.corvin)]
    for seq in checks:
        table.api("POST", f"events/{seq}/undo/")
    expect(jonas.find("#latest .undone")).to_contain_text(["Corvin Hale"])
    expect(jonas.find("#latest")).not_to_contain_text("Ysolde")
    assert jonas.find("#latest").bounding_box()["height"] < 100


def test_the_damage_that_pops_up_shows_which_die_counts_and_what_is_added(table):
    table.reveal(table.watchman)
    weapon = table.act(
        table.ysolde, "items", kind="weapon", name="Axe", damage="d6", tags=["Brutal"]
    )
    table.act(table.ysolde, "checks", npc=table.watchman, weapon=weapon["id"], faces=[10])
    attack = table.api("GET", "prompts/")["results"][0]["id"]
    code = table.api("POST", "table-screen/")["code"]
    screen = table.crowd.person().open(f"/table/{code}/")
    table.gm.api("POST", f"prompts/{attack}/attack/", faces=[1, 3])
    expect(screen.find("#stage .roll > *")).to_have_text(["d6: 1", "d6: 3", "+ 1"])
    expect(screen.find("#stage .dropped")).to_have_text("d6: 1")


def test_ones_own_harm_is_not_replaced_by_that_of_the_group(table, jonas):
    jonas.show("details")
    jonas.page.evaluate("performance.now = () => 1")
    for character in (table.ysolde, table.corvin):
        hit = table.act(character, "stress", track="mind", amount=1, faces=[10])
    expect(jonas.find(f"#entry-{hit['seq']}")).to_be_attached()
    expect(jonas.find("#latest")).to_contain_text("Ysolde Marrow takes 1 stress")


def test_a_fallout_says_which_die_was_its_test(table, jonas):
    table.act(table.ysolde, "stress", track="mind", amount="d6", faces=[5, 2])
    expect(jonas.find("#stage .roll")).to_have_text("d6: 5Fallout test against 5:d10: 2")


def test_a_shown_page_is_read_by_its_player_and_leaves_another_gms_dashboard_alone(table, gm):
    rita = table.seat("Rita", device=TABLET)
    seat = table.api("GET", "members/")["results"][-1]["id"]
    gm.api("POST", f"members/{seat}/role/", role="gm")
    rita.open(table.path)
    expect(rita.find(".keeping")).to_have_count(0)
    jonas = table.seat("Jonas", table.ysolde).open(table.path)
    page = table.api("POST", "pages/", title="The letter", text="Come alone.")["id"]
    with jonas.page.expect_response(f"**/pages/{page}/part/"):
        gm.api("POST", f"pages/{page}/show/", everybody=True)
    expect(jonas.find("#shown")).to_contain_text("Come alone.")
    expect(jonas.find("#news .count")).to_have_text("")
    expect(jonas.find("#latest")).to_be_hidden()
    expect(rita.find("#pinned")).to_contain_text("The letter")
    table.redraw(rita)
    expect(rita.find("#journal")).to_be_hidden()
