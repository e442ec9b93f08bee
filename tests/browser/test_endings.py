from playwright.sync_api import expect

from tests.browser.audit import Audit
from tests.browser.gestures import button, choice, expect_closed, field, link, prompt, steps


def open_ending(gm):
    gm.press(gm.find("#session-end"))
    expect(gm.find("#ending")).to_be_visible()
    return gm.dialog


def test_one_dialog_ends_the_session_with_all_that_was_chosen(table, gm):
    audit = Audit()
    session = table.api("POST", "sessions/")["id"]
    clock = table.api("POST", "clocks/", name="Flood", segments=2)["id"]
    for npc in (table.watchman, table.captain):
        table.reveal(npc)
    dialog = open_ending(gm)
    expect(field(dialog, "reason")).to_be_hidden()
    gm.press(choice(dialog, "advance", "medium"))
    field(dialog, "reason").fill("The vault")
    field(dialog, "reason").press("Enter")
    onwards = button(dialog, "Flood: one step on")
    gm.press(onwards)
    gm.press(onwards)
    expect(onwards).to_be_disabled()
    gm.press(button(dialog, "Flood: one step back"))
    expect(dialog).to_contain_text("0 → 1/2")
    gm.press(button(dialog, "Everybody"))
    gm.press(choice(dialog, "npcs", table.captain))
    audit(gm, "ending")
    dialog.locator("textarea").fill("We fled.")
    button(dialog, "End the session").dblclick()

    expect(link(gm.find("#toast"), "Read the recap")).to_be_visible()
    expect_closed(gm)
    assert gm.api("GET", f"sessions/{session}/")["summary"] == "We fled."
    assert gm.api("GET", f"clocks/{clock}/")["filled"] == 1
    assert [npc["id"] for npc in table.api("GET", "scene/")["npcs"]] == [table.captain]
    awarded = [(each["tier"], each["reason"]) for each in table.events("advance_awarded")]
    assert awarded == [("medium", "The vault")]
    audit.expect_nothing()


def test_closing_the_dialog_keeps_the_summary_and_nothing_else(table):
    session = table.api("POST", "sessions/")["id"]
    gm = table.gm.open(table.path + "sessions/")
    gm.press(button(gm.page, "End the session"))
    gm.press(choice(gm.dialog, "advance", "low"))
    gm.dialog.locator("textarea").press_sequentially("So far")
    gm.page.keyboard.press("Escape")
    gm.until(lambda: gm.api("GET", f"sessions/{session}/")["summary"] == "So far")

    gm.press(button(gm.page, "End the session"))
    expect(gm.dialog.locator("textarea")).to_have_value("So far")
    gm.follow(button(gm.dialog, "End the session"))
    assert gm.page.url.endswith(f"/sessions/{session}/")
    assert table.events("advance_awarded") == []


def test_the_dialog_fits_a_laptop_in_german(german_table):
    table = german_table
    table.api("POST", "sessions/")
    table.api("POST", "characters/", name="Pia Morgentau")
    table.api("POST", "npcs/", name="Hafenwache", toughness=3, hidden=False)
    for npc in (table.watchman, table.collector, table.captain):
        table.reveal(npc)
    for name in ("Flut", "Voss findet das Versteck", "Der Rat zieht die Schlinge zu"):
        table.api("POST", "clocks/", name=name, segments=8)
    bond = table.act(table.corvin, "items", kind="bond", name="Die Laternenzunft")["id"]
    cost = table.gm.api("POST", f"items/{bond}/favour/", faces=[3])["data"]["cost"]["id"]
    table.gm.api("POST", f"prompts/{cost}/settle/", amount=3)
    dialog = open_ending(table.gm.open(table.path))
    table.gm.press(choice(dialog, "advance", "low"))
    expect(dialog.locator(".clock")).to_have_count(4)
    assert dialog.evaluate("(dialog) => dialog.scrollHeight - dialog.clientHeight") == 0


def test_a_player_names_the_fate_and_the_table_sees_it(crowd, table, gm, jonas):
    audit = Audit()
    screen = crowd.person().open(f"/table/{table.api('POST', 'table-screen/')['code']}/")
    gm.press(gm.find(f"#card-{table.ysolde}-more"))
    gm.press(button(gm.dialog, "Retire"))
    gm.press(button(gm.dialog, "Retire the character"))
    expect(prompt(gm, "character_fate")).to_contain_text("Their player names the fate.")

    words = field(prompt(jonas, "character_fate"), "words")
    words.fill("Sails suoth")
    table.redraw(jonas)
    audit(jonas, "fate")
    words.press("Enter")
    expect(screen.find("#stage")).to_contain_text("Sails suoth")
    expect(prompt(gm, "character_fate")).to_have_count(0)

    jonas.press(button(jonas.page, "Change the fate"))
    field(jonas.dialog, "words").fill("Sails south")
    jonas.press(button(jonas.dialog, "Change the fate"))
    for place in (screen.find("#fallen"), gm.find(f"#card-{table.ysolde}"), jonas.find("#who")):
        expect(place).to_contain_text("Sails south")
    expect(steps(gm, "character_fate")).to_have_count(2)
    table.api("POST", "new-scene/")
    expect(screen.find("#fallen")).to_be_hidden()
    jonas.follow(link(jonas.page, "Choose a new character"))
    expect(jonas.find("#choice")).to_be_visible()
    audit.expect_nothing()
