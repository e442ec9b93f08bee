"""Nothing that somebody types is lost, moved or overwritten."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import (
    button,
    card,
    chat_box,
    choice,
    editing,
    enter,
    expect_saved,
    field,
    link,
    problem,
    prompt,
    steps,
    type_dice,
    unfold,
)
from tests.browser.network import SlowAnswers, lose_receipts
from tests.browser.people import PASSWORD


def notes_of(person):
    return unfold(person, field(person.show("details"), "notes"))


def type_around_a_gap(box):
    box.fill("The  is lit")
    box.evaluate("box => box.setSelectionRange(4, 4)")


def fill_the_gap(person, box):
    """Comes out right only if the text, the focus and the caret are where they were."""
    person.page.keyboard.type("lamp")
    expect(box).to_have_value("The lamp is lit")


def test_text_and_caret_survive_pushes_and_an_edit_of_another_field(table, gm, jonas):
    gm.open(f"/characters/{table.ysolde}/")
    notes = notes_of(jonas)
    type_around_a_gap(notes)
    field(editing(gm, "who"), "character_class").fill("Arsonist")
    table.act(table.ysolde, "stress", track="mind", amount=2, faces=[9])
    table.act(table.ysolde, "items", kind="bond", name="A priest")
    expect(field(jonas.page, "character_class")).to_have_value("Arsonist")
    table.redraw(jonas)
    fill_the_gap(jonas, notes)
    expect_saved(notes)
    expect(jonas.find("#save-status")).to_have_text("Saved")
    expect(field(gm.page, "notes")).to_have_value("The lamp is lit")
    assert table.sheet(table.ysolde)["character_class"] == "Arsonist"


def test_on_a_slow_connection_the_echo_of_older_text_changes_nothing(table, jonas):
    answers = SlowAnswers(jonas, f"**/api/v1/characters/{table.ysolde}/")
    notes = notes_of(jonas)
    type_around_a_gap(notes)
    answers.wait()
    jonas.page.keyboard.type("old ")
    table.redraw(jonas)
    expect(jonas.find("#save-status")).to_have_text("Saving…")
    answers.end()
    jonas.page.keyboard.type("lamp")
    expect_saved(notes)
    expect(notes).to_have_value("The old lamp is lit")
    assert table.sheet(table.ysolde)["notes"] == "The old lamp is lit"


def test_a_save_whose_answer_was_lost_is_no_conflict_with_oneself(table, jonas):
    answers = SlowAnswers(jonas, f"**/api/v1/characters/{table.ysolde}/")
    notes = notes_of(jonas)
    notes.fill("One")
    answers.lose()
    answers.end()
    jonas.page.keyboard.type(", two")
    expect_saved(notes)
    assert table.sheet(table.ysolde)["notes"] == "One, two"


@pytest.mark.parametrize(
    ("answer", "text"),
    [("Keep both", "Hers\n\nHis"), ("Keep mine", "His"), ("Take theirs", "Hers")],
)
def test_the_second_to_change_a_short_text_is_shown_both(table, jonas, answer, text):
    table.edit(table.ysolde, refresh_action="")
    table.redraw(jonas)
    notes = field(editing(jonas, "stress"), "refresh_action")
    notes.focus()
    table.edit(table.ysolde, refresh_action="Hers")
    jonas.page.keyboard.type("His")
    conflict = problem(jonas.find("#details"))
    expect(conflict).to_contain_text("Hers")
    expect(notes).to_have_value("His")

    button(conflict, answer).focus()
    table.redraw(jonas)
    jonas.page.keyboard.press("Enter")
    expect(conflict).to_have_count(0)
    expect_saved(notes)
    expect(notes).to_have_value(text)
    assert table.sheet(table.ysolde)["refresh_action"] == text


def test_what_is_typed_offline_is_saved_once_the_connection_is_back(table, jonas):
    notes = notes_of(jonas)
    with jonas.offline():
        notes.fill("Written in the cellar")
        expect(problem(jonas.find("#notes"))).to_contain_text("No connection")
        expect(jonas.find("#save-status")).to_have_text("Not saved")
    expect_saved(notes)
    expect(problem(jonas.find("#notes"))).to_have_count(0)
    assert table.sheet(table.ysolde)["notes"] == "Written in the cellar"


def test_what_is_typed_without_a_server_survives_leaving_the_page(fragile_table):
    table, server = fragile_table, fragile_table.crowd.server
    jonas = table.seat("Jonas", table.ysolde).open(table.path)
    notes, armour = notes_of(jonas), field(editing(jonas, "stress"), "armour")
    server.kill()
    notes.fill("Written in the cellar")
    armour.fill("2")
    expect(problem(jonas.find("#details"))).to_have_count(2)
    jonas.open("about:blank")

    server.start()
    assert table.sheet(table.ysolde)["notes"] == ""
    jonas.open(table.path)
    expect_saved(notes)
    expect_saved(armour)
    expect(notes).to_have_value("Written in the cellar")
    sheet = table.sheet(table.ysolde)
    assert (sheet["notes"], sheet["armour"]) == ("Written in the cellar", 2)


def test_an_expired_log_in_loses_nothing(table, jonas):
    jonas.api("POST", "account/password/", username="expired", password=PASSWORD)
    jonas.page.context.add_cookies(
        [{"name": "sessionid", "value": jonas.http.cookies["sessionid"], "url": jonas.url}]
    )
    jonas.reload()
    jonas.http.post("/logout/", data={"csrfmiddlewaretoken": jonas.http.cookies["csrftoken"]})

    enter(chat_box(jonas), "Still here?")
    expect(problem(jonas.find("#chat"))).to_contain_text("no longer logged in")
    notes = notes_of(jonas)
    notes.fill("Typed too late")
    expect(problem(jonas.find("#notes"))).to_contain_text("no longer logged in")
    expect(link(jonas.find("#offline"), "Log in")).to_be_visible()

    with jonas.page.expect_popup() as opened:
        jonas.press(link(jonas.find("#notes"), "Log in"))
    field(opened.value, "username").fill("expired")
    enter(field(opened.value, "password"), PASSWORD)
    expect_saved(notes)
    expect(jonas.find("#offline")).to_be_hidden()
    chat_box(jonas).press("Enter")
    expect(steps(jonas, "chat")).to_contain_text("Still here?")
    assert table.sheet(table.ysolde)["notes"] == "Typed too late"


def test_an_add_box_keeps_its_text_through_pushes_and_adds_it_once(table, jonas):
    box = field(editing(jonas, "equipment").locator("#add-equipment"), "name")
    type_around_a_gap(box)
    table.act(table.ysolde, "items", kind="equipment", name="Rope")
    table.redraw(jonas)
    fill_the_gap(jonas, box)
    box.press("Enter")
    lines = jonas.find("#equipment [data-field=name]")
    expect(lines).to_have_count(4)
    expect(box).to_be_focused()
    expect(box).to_have_value("")

    jonas.page.keyboard.type("Chalk")
    jonas.press(lines.first)
    expect(lines).to_have_count(5)
    items = table.sheet(table.ysolde)["items"]
    names = [item["name"] for item in items if item["kind"] == "equipment"]
    assert names[1:] == ["Rope", "The lamp is lit", "Chalk"]


def test_a_prompt_keeps_its_choices_and_text_while_others_come_and_go(table, gm):
    first = table.act(table.odile, "checks", faces=[2])["data"]["cost"]["id"]
    second = table.act(table.corvin, "checks", faces=[3])["data"]["cost"]["id"]
    cost = gm.find(f"#prompt-{second}")
    gm.press(button(cost, "Open this cost"))
    gm.press(choice(cost, "track", "shadow"))
    type_dice(gm, cost, "2 10")
    table.act(table.ysolde, "stress", track="mind", amount=3, faces=[1])
    name = prompt(gm, "fallout").filter(has_text="Ysolde").get_by_role("textbox")
    type_around_a_gap(name)

    gm.api("POST", f"prompts/{first}/settle/", track="mind", amount=2, faces=[1])
    table.act(table.tam, "damage", amount=20)
    table.redraw(gm)
    fill_the_gap(gm, name)
    expect(choice(cost, "track", "shadow")).to_be_checked()
    expect(field(cost, "faces")).to_be_visible()
    expect(field(cost, "faces")).to_have_value("2 10")


def test_a_prompt_that_another_answers_first_keeps_the_text_until_it_is_discarded(table, gm):
    wound = table.act(table.tam, "damage", amount=20)["data"]["wound"]["id"]
    waiting = prompt(gm, "wound")
    waiting.get_by_role("textbox").fill("A burnt hand")

    gm.api("PATCH", f"wounds/{wound}/", description="A cut")
    expect(waiting).to_contain_text("answered elsewhere")
    table.redraw(gm)
    expect(waiting.get_by_role("textbox")).to_have_value("A burnt hand")
    gm.press(button(waiting, "Discard it"))
    expect(waiting).to_have_count(0)


def test_a_dialog_keeps_its_text_through_pushes(table, gm):
    gm.press(gm.find(f"#npc-{table.captain}-more"))
    notes = field(gm.dialog, "gm_notes")
    type_around_a_gap(notes)
    table.reveal(table.captain)
    table.redraw(gm)
    fill_the_gap(gm, notes)
    gm.page.keyboard.press("Escape")
    gm.until(lambda: gm.api("GET", f"npcs/{table.captain}/")["gm_notes"] == "The lamp is lit")


def test_a_conflict_found_after_its_dialog_has_closed_waits_in_that_dialog(table, gm):
    address = f"npcs/{table.captain}/"
    gm.press(gm.find(f"#npc-{table.captain}-more"))
    name = field(gm.dialog, "name").first
    name.focus()
    gm.api("PATCH", address, name="Hers")
    answers = SlowAnswers(gm, f"**/api/v1/{address}")
    name.fill("His")
    gm.page.keyboard.press("Escape")
    expect(name).to_have_count(0)
    answers.wait()
    answers.end()
    expect(problem(gm.find("#toast"))).to_contain_text("Somebody else has changed")
    expect(gm.find("#toast button")).to_have_count(0)

    gm.press(gm.find(f"#npc-{table.captain}-more"))
    gm.press(button(gm.dialog, "Keep both"))
    expect_saved(name)
    assert gm.api("GET", address)["name"] == "Hers His"
    expect(gm.find("#save-status")).to_have_text("Saved")


def test_the_roll_builder_keeps_its_choices_through_pushes(table, jonas):
    builder = jonas.find("#builder")
    for label in ("Sneak", "Difficult"):
        builder.get_by_label(label).check()
    reason = unfold(jonas, field(builder, "extra_dice").first)
    type_around_a_gap(reason)
    table.reveal(table.watchman)
    table.act(table.ysolde, "damage", amount=20)
    table.redraw(jonas)
    fill_the_gap(jonas, reason)
    for label in ("Sneak", "Difficult"):
        expect(builder.get_by_label(label)).to_be_checked()


def test_the_next_chat_line_can_be_typed_while_the_last_is_under_way(jonas):
    answers = SlowAnswers(jonas, "**/chat/")
    enter(chat_box(jonas), "First")
    answers.wait()
    jonas.page.keyboard.type("Second")
    answers.end()
    expect(field(jonas.find("#chat"), "text")).to_have_value("Second")
    jonas.page.keyboard.press("Enter")
    expect(steps(jonas, "chat")).to_contain_text(["Second", "First"])


def test_lists_and_numbers_reach_the_other_screens(table, gm, jonas, kai):
    kai.open(f"/characters/{table.ysolde}/")
    details = editing(jonas, "equipment")
    enter(field(details.locator("#add-weapon"), "name"), "Crossbow")
    expect(field(details, "damage")).to_have_count(2)
    field(details, "damage").last.select_option("d8")
    expect(kai.find("#equipment")).to_contain_text("Crossbow d8")
    jonas.press(button(details, "Remove Wick knife"))
    expect(kai.find("#equipment")).not_to_contain_text("Wick knife")

    field(editing(jonas, "toughness"), "abilities.strength").fill("6")
    expect(card(gm, table.ysolde)).to_contain_text("11/11")
    field(editing(jonas, "private_notes"), "private_notes").fill("I serve the captain")
    notes_of(jonas).fill("A **bold** plan <img src=x>")
    expect(kai.find("#notes strong")).to_have_text("bold")
    expect(kai.find("#notes")).to_contain_text("<img src=x>")
    assert "I serve the captain" not in kai.page.content()
    expect(kai.find("[data-save], #roll")).to_have_count(0)

    enter(field(editing(jonas, "bonds").locator("#add-companion"), "name"), "Moth")
    expect(kai.find("#companions")).to_contain_text("Moth")


def test_lines_entered_while_the_last_is_under_way_follow_it_one_by_one(table, jonas):
    answers = SlowAnswers(jonas, "**/chat/")
    enter(chat_box(jonas), "First")
    answers.wait()
    jonas.page.keyboard.type("\nSecond\n\n/r d6\nHalf a")
    answers.end()
    expect(steps(jonas, "free_roll")).to_have_count(1)
    expect(field(jonas.find("#chat"), "text")).to_have_value("Half a")
    assert [line["text"] for line in table.events("chat")] == ["First", "Second"]


def test_lines_behind_one_that_failed_wait_and_stay_apart_for_the_next_try(table, jonas):
    lose_receipts(jonas)
    answers = SlowAnswers(jonas, "**/chat/")
    enter(chat_box(jonas), "First")
    answers.wait()
    jonas.page.keyboard.type("/r d6\n")
    answers.lose()
    answers.end()
    expect(problem(jonas.find("#chat"))).to_be_visible()
    expect(field(jonas.find("#chat"), "text")).to_have_value("First/r d6")
    table.redraw(jonas)
    assert table.events("free_roll") == []
    field(jonas.find("#chat"), "text").press("Enter")
    expect(steps(jonas, "free_roll")).to_have_count(1)
    assert [line["text"] for line in table.events("chat")] == ["First", "Meanwhile…"]


_WITHOUT_FIELD_SIZING = """
CSS.supports = () => false;
const sheet = new CSSStyleSheet();
sheet.replaceSync("textarea { field-sizing: fixed !important }");
document.adoptedStyleSheets = [sheet];
"""


def test_a_text_area_shows_all_its_text_where_css_cannot_size_it(table):
    def expect_whole(area):
        expect(area).to_be_visible()
        jonas.until(lambda: area.evaluate("area => area.scrollHeight <= area.clientHeight"))

    table.edit(table.ysolde, refresh_action="Put out a lamp. " * 12)
    jonas = table.seat("Jonas", table.ysolde)
    jonas.page.add_init_script(_WITHOUT_FIELD_SIZING)
    jonas.open(table.path)
    table.act(table.ysolde, "damage", amount=20, description="A long and ragged cut. " * 5)
    expect_whole(field(editing(jonas, "toughness"), "description"))
    area = field(editing(jonas, "stress"), "refresh_action")
    expect_whole(area)
    table.edit(table.ysolde, refresh_action="Light a lamp. " * 24)
    expect(area).to_have_value(re.compile("^Light"))
    expect_whole(area)
    area.press_sequentially("More\nlines\n")
    expect_whole(area)


def test_the_first_digit_of_a_number_heals_nobody(table, gm):
    table.api("PATCH", "", settings={"base_toughness": 10})
    table.act(table.ysolde, "damage", amount=7)
    gm.open(table.path + "settings/")
    gm.page.clock.install()
    box = field(gm.page, "settings.base_toughness")
    box.fill("1")
    gm.page.clock.run_for(2000)
    box.press_sequentially("2")
    expect_saved(box)
    sheet = table.sheet(table.ysolde)
    assert (sheet["toughness"], sheet["max_toughness"]) == (8, 15)
