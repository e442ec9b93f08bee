"""Playing without a pointer. The focus never falls back to the top of the page."""

from playwright.sync_api import expect

from tests.browser.gestures import (
    button,
    card,
    choice,
    expect_closed,
    field,
    link,
    marks,
    prompt,
    steps,
)
from tests.browser.people import LAPTOP

MOST_TABS = 120


def tab_to(control):
    expect(control).to_be_visible()
    for _ in range(MOST_TABS):
        if control.evaluate("control => control === document.activeElement"):
            return control.page.keyboard
        control.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def expect_focus_in(person, selector):
    expect(person.find(f"{selector}:focus-within")).to_have_count(1)


def test_a_check_and_its_settlement_need_no_pointer(table, gm):
    jonas = table.seat("Jonas", table.ysolde, LAPTOP).open(table.path)
    builder, cost = jonas.find("#builder"), prompt(gm, "cost")
    with jonas.pressing(0), gm.pressing(0):
        tab_to(builder.get_by_label("Sneak")).press("Space")
        expect(jonas.find("#odds")).to_contain_text("2d10")
        table.redraw(jonas)
        expect(builder.get_by_label("Sneak")).to_be_focused()
        tab_to(builder.locator("summary")).press("Enter")
        tab_to(field(builder, "faces")).type("4 3")
        tab_to(jonas.find("#roll")).press("Enter")
        expect(jonas.find("#last-result")).to_contain_text("about to name the cost")
        expect(jonas.find("#roll")).to_be_focused()

        tab_to(choice(cost, "track", "blood")).press("ArrowRight")
        table.redraw(gm)
        expect(choice(cost, "track", "mind")).to_be_focused()
        tab_to(cost.locator("summary")).press("Enter")
        tab_to(field(cost, "faces")).type("4 1")
        tab_to(choice(cost, "amount", "d6")).press("Enter")
        expect(cost).to_have_count(0)
        expect_focus_in(gm, ".waiting")

        tab_to(prompt(gm, "fallout").get_by_role("textbox")).type("Night terrors\n")
        expect(prompt(gm, "fallout")).to_have_count(0)
        expect_focus_in(gm, ".waiting")
        expect(marks(jonas.find("#stress"), "mind")).to_have_text("1")
        expect(jonas.find("#roll")).to_be_focused()

        tab_to(button(steps(gm, "stress"), "Undo")).press("Enter")
        expect(cost).to_be_visible()
        expect_focus_in(gm, "#log")


def test_a_dialog_takes_the_focus_and_gives_it_back(table, gm):
    opener = gm.find(f"#card-{table.odile}-more")
    opener.press("Enter")
    tab_to(button(gm.dialog, "Correct by hand")).press("Enter")
    expect(field(gm.dialog, "stress.mind")).to_be_visible()
    expect_focus_in(gm, "#dialog")
    table.redraw(gm)
    gm.page.keyboard.press("Escape")
    expect_closed(gm)
    expect(opener).to_be_focused()


def test_the_focus_stays_near_when_the_opener_of_a_dialog_has_gone(table, gm):
    table.act(table.odile, "fallout", track="mind", severity="minor", description="Night terrors")
    button(card(gm, table.odile), "Minor fallout").press("Enter")
    expect_focus_in(gm, "#dialog")
    fallout = table.sheet(table.odile)["fallout"][0]["id"]
    gm.api("POST", f"fallout/{fallout}/resolve/")
    expect(card(gm, table.odile)).not_to_contain_text("Night terrors")
    gm.page.keyboard.press("Escape")
    expect_focus_in(gm, f"#card-{table.odile}")


def test_a_dialog_from_the_menu_gives_the_focus_back_to_the_menu(gm):
    gm.find(".menu > summary").press("Enter")
    tab_to(button(gm.find(".menu"), "Invite players")).press("Enter")
    expect_focus_in(gm, "#dialog")
    gm.page.keyboard.press("Escape")
    expect(gm.find(".menu > summary")).to_be_focused()


def test_skip_links_lead_to_each_pane(table, gm, jonas):
    panes = {"Scene": "scene", "Log": "log"}
    dashboard = {"Prep": "prep", "Waiting for you": "waiting"}
    for person, own in ((gm, dashboard), (jonas, {"Sheet": "details", "Play": "play"})):
        for label, pane in (panes | own).items():
            link(person.page, f"Skip to: {label}").first.press("Enter")
            expect(person.find(f"[data-pane={pane}]")).to_be_focused()
    jonas.find("#roll").press("Tab")
    jonas.page.keyboard.press("Enter")
    expect_focus_in(jonas, ".log-pane")


def test_a_shown_page_takes_the_focus_unless_somebody_is_in_a_field(table):
    jonas = table.seat("Jonas", table.ysolde, LAPTOP).open(table.path)
    letter = table.api("POST", "pages/", title="The letter", text="Come at dusk")["id"]
    text, roll, chat = (
        jonas.find(each) for each in ("#shown .prose", "#roll", "#chat [name=text]")
    )
    roll.focus()
    table.gm.api("POST", f"pages/{letter}/show/", everybody=True)
    expect(jonas.find("#shown summary")).to_be_focused()
    jonas.page.keyboard.press("Escape")
    expect(text).to_be_hidden()
    expect(roll).to_be_focused()

    chat.focus()
    table.gm.api("POST", f"pages/{letter}/show/")
    expect(text).to_be_visible()
    expect(chat).to_be_focused()


def test_escape_closes_the_journal_and_gives_the_focus_back(table):
    jonas = table.seat("Jonas", table.ysolde, LAPTOP).open(table.path)
    opener = jonas.find(".wide-links [data-journal]")
    opener.press("Enter")
    expect(jonas.find("#journal h2")).to_be_focused()
    jonas.page.keyboard.press("Escape")
    expect(jonas.find("#journal")).to_be_hidden()
    expect(opener).to_be_focused()
    jonas.until(lambda: not jonas.page.evaluate("history.state.journal"))


IS_UNCOVERED = """() => {
  const focused = document.activeElement.closest("label") ?? document.activeElement;
  const { x, y, width, height } = document.activeElement.getBoundingClientRect();
  return focused.contains(document.elementFromPoint(x + width / 2, y + height / 2))
    || focused.outerHTML;
}"""


def test_no_bar_covers_the_focus_on_a_laptop(table):
    jonas = table.seat("Jonas", table.ysolde, LAPTOP).open(table.path)
    table.reveal(table.watchman)
    jonas.find("#builder summary").press("Enter")
    for key in ["Tab"] * 60 + ["Shift+Tab"] * 60:
        jonas.page.keyboard.press(key)
        assert jonas.page.evaluate(IS_UNCOVERED) is True
