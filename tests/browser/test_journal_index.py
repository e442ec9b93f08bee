from playwright.sync_api import expect

from tests.browser.audit import Audit
from tests.browser.gestures import button, field, link
from tests.browser.people import LAPTOP
from tests.browser.test_journal import journal, open_journal


def test_the_index_follows_what_is_new_and_what_has_been_read(table, gm):
    reader = table.seat("Ida", device=LAPTOP).open(table.path + "journal/")
    lines = reader.find("#journal-lines")
    mill, well = (
        table.api("POST", "pages/", title=title, text="Old words", everybody=True)["id"]
        for title in ("The mill", "The well")
    )
    expect(link(lines, "The mill")).to_contain_text("new")
    reader.press(link(lines, "The mill"))
    expect(link(lines, "The mill")).not_to_contain_text("new")
    reader.press(link(lines, "The well"))
    expect(lines.locator("[data-unread]")).to_have_count(0)

    for page in (well, mill):
        gm.api("PATCH", f"pages/{page}/", text="Fresh words")
    expect(link(lines, "The mill")).to_contain_text("changed Fresh words")
    expect(link(lines, "The well")).to_have_text("The well Fresh words")
    reader.press(field(lines, "unread"))
    expect(lines.locator("li")).to_have_count(1)
    audit = Audit()
    audit(reader, "what has changed")
    audit.expect_nothing()
    reader.press(button(lines, "Mark all as read"))
    expect(lines).to_contain_text("You have read everything.")


def test_a_factions_plans_are_run_from_its_page(table, gm, jonas):
    guild = table.api("POST", "pages/", title="The guild", kind="faction", everybody=True)["id"]
    jonas.press(link(open_journal(jonas), "The guild"))
    plans = gm.open(f"/pages/{guild}/").find("#page-plans")
    gm.press(button(plans, "Clock"))
    field(gm.dialog, "name").fill("Arson")
    gm.press(button(gm.dialog, "Prepare it, hidden"))
    gm.press(button(plans, "Arson: one step on"))
    expect(plans).to_contain_text("1/6")
    assert "Arson" not in jonas.page.content()
    gm.page.evaluate("scrollTo(0, 0)")
    audit = Audit()
    audit(gm, "a faction's plans")
    audit.expect_nothing()

    gm.press(button(plans, "Reveal: Arson"))
    expect(journal(jonas).locator("#page-plans")).to_contain_text("1/6")
    gm.press(button(plans, "More for Arson"))
    gm.dialog.get_by_label("Whose plan is it?").select_option(label="Nobody’s")
    expect(jonas.find("#page-plans")).to_have_count(0)
    expect(plans).not_to_contain_text("Arson")
