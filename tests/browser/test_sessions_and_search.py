from playwright.sync_api import expect

from tests.browser.audit import Audit
from tests.browser.gestures import button, expect_saved, field, filter_log, link, steps


def test_an_evening_is_prepared_played_and_told_to_who_missed_it(table, gm, jonas):
    audit = Audit()
    gm.follow(link(gm.find(".wide-links"), "Sessions"))
    gm.find("#prep textarea").fill("The **ferry** sinks.")
    expect_saved(gm.find("#prep textarea"))
    gm.open(table.path).press(button(gm.page, "Start a session"))
    expect(gm.find("#prep strong")).to_have_text("ferry")

    gm.press(button(gm.page, "New scene"))
    field(gm.dialog, "name").fill("At the lock")
    gm.press(button(gm.dialog, "Begin the scene"))
    entry = f"#entry-{table.say('Nobody leaves.')['seq']}"
    jonas.show("log")
    with jonas.pressing(2):
        jonas.press(jonas.find(entry))
        jonas.press(button(jonas.find(entry), "Star"))
    expect(gm.find(f"{entry} .starred summary .icon")).to_be_visible()
    expect(gm.find(f"{entry} .star")).to_have_attribute("aria-pressed", "true")

    jonas.open("/")
    table.reveal(table.collector)
    gm.press(gm.find("#session-end"))
    gm.press(button(gm.dialog, "End the session"))
    gm.follow(link(gm.find("#toast"), "Read the recap"))
    gm.find("[data-field=summary]").fill("We *fled*.")
    gm.press(gm.page.get_by_text("Done").first)
    expect(gm.find("#session-summary em")).to_have_text("fled")
    told = ["At the lock", "Marit: Nobody leaves.", "Debt collector enters the scene."]
    expect(gm.find(".story .written")).to_have_text(told)
    audit(gm, "session")
    gm.follow(link(gm.page, "Nobody leaves."))
    expect(gm.find(entry)).to_be_focused()

    jonas.open(table.path)
    expect(jonas.find(".missed :is(.summary, .written)")).to_have_text(["We fled.", told[-1]])
    audit(jonas, "missed")

    filter_log(gm, "session", "Session 1")
    expect(gm.find("#log > li")).to_have_count(5)
    table.say("After the end")
    table.redraw(gm)
    expect(steps(gm, "chat")).to_have_count(1)
    audit.expect_nothing()


def test_one_box_finds_an_old_name_and_leads_to_it(table, gm, jonas):
    audit, seq = Audit(), table.say("Ask the Schleusenwächter.")["seq"]
    table.gm.api("POST", f"characters/{table.ysolde}/items/", kind="bond", name="Old Wachtel")
    for number in range(95):
        table.say(f"Line {number}.")
    gm.reload()
    with gm.pressing(0):
        gm.page.keyboard.type("/WACHTER")
        expect(gm.find("#search mark")).to_have_text(["wächter"])
        gm.page.keyboard.press("Enter")
    expect(gm.find(f"#entry-{seq}")).to_be_in_viewport()
    neighbour = steps(gm, "chat").filter(has_text="Line 28.")
    for _page in range(2):
        shown = steps(gm, "chat").count()
        gm.press(button(gm.page, "Newer entries"))
        expect(steps(gm, "chat")).not_to_have_count(shown)
        if shown == 60:
            expect(neighbour).to_be_in_viewport()
    expect(steps(gm, "chat")).to_have_count(96)

    gm.page.keyboard.press("Control+k")
    gm.page.keyboard.type("debt coll\n")
    expect(gm.find("#journal-page")).to_contain_text("Debt collector")

    with jonas.pressing(2):
        jonas.press(button(jonas.page, "Search"))
        jonas.page.keyboard.type("wachte")
        expect(jonas.find("#search .hits a")).to_have_count(2)
        audit(jonas, "search", "#search")
        jonas.press(link(jonas.find("#search"), "Old Wachtel"))
    expect(jonas.find(".thing[data-js-found]")).to_be_in_viewport()
    audit.expect_nothing()
