"""Each mistake gets its message where the person is looking, and nothing is lost."""

from playwright.sync_api import expect

from tests.browser.gestures import (
    button,
    card,
    chat_box,
    choice,
    editing,
    enter,
    expect_closed,
    expect_saved,
    field,
    marks,
    problem,
    prompt,
    steps,
    type_dice,
)
from tests.browser.people import PHONE


def expect_refusal(box, typed, words=""):
    expect(box).to_have_attribute("aria-invalid", "true")
    expect(box).to_have_value(typed)
    message = box.page.locator(f"#{box.get_attribute('aria-describedby')}")
    expect(message).to_be_in_viewport()
    expect(message).not_to_be_empty()
    expect(message).to_contain_text(words)


def test_signing_up_with_a_short_password_keeps_the_other_fields(crowd):
    gm = crowd.person().open("/")
    field(gm.page, "username").fill("Hasty")
    field(gm.page, "password").fill("short")
    field(gm.page, "name").fill("Nights in Karmesin")
    gm.follow(button(gm.page, "Start the campaign"))
    expect(problem(gm.page)).to_contain_text("8")
    expect(field(gm.page, "name")).to_have_value("Nights in Karmesin")
    expect(field(gm.page, "username")).to_have_value("Hasty")


def test_an_empty_name_is_refused_for_a_player_and_for_a_character(crowd, table):
    jonas = crowd.person(PHONE).open(table.invite)
    jonas.follow(button(jonas.page, "Join"))
    expect_refusal(field(jonas.page, "name"), "")
    field(jonas.page, "name").fill("Jonas")
    jonas.follow(button(jonas.page, "Join"))

    field(jonas.page, "character_class").fill("Bell ringer")
    jonas.press(button(jonas.page, "Make the character"))
    expect_refusal(field(jonas.page, "name"), "")
    expect(field(jonas.page, "name")).to_be_focused()
    expect(field(jonas.page, "character_class")).to_have_value("Bell ringer")


def test_an_emptied_name_is_not_saved_and_its_message_outlasts_a_push(table, jonas):
    name = field(editing(jonas, "who"), "name")
    name.fill("")
    name.press("Tab")
    expect_refusal(name, "")
    table.redraw(jonas)
    expect_refusal(name, "")
    expect(jonas.find("#save-status")).to_have_text("Not saved")
    assert table.sheet(table.ysolde)["name"] == "Ysolde Marrow"

    name.fill("Isa")
    expect_saved(name)
    expect(problem(jonas.find("#who"))).to_have_count(0)
    name.fill("")
    jonas.reload()
    expect(name).to_have_value("Isa")


def test_a_negative_amount_is_refused_in_its_prompt_and_can_be_put_right(table, gm):
    table.act(table.ysolde, "checks", faces=[3])
    cost = prompt(gm, "cost")
    amount = cost.get_by_label("Amount as a number")
    gm.press(choice(cost, "track", "toughness"))
    enter(amount, "-3")
    expect_refusal(amount, "-3", "99")
    table.redraw(gm)
    expect_refusal(amount, "-3", "99")
    enter(amount, "3")
    expect(marks(card(gm, table.ysolde), "toughness")).to_have_text("5/8")


def test_a_die_without_a_track_is_refused_in_its_dialog(table, gm):
    gm.press(gm.find(f"#card-{table.odile}-harm"))
    gm.press(choice(gm.dialog, "amount", "d3"))
    expect(problem(gm.dialog)).to_be_in_viewport()
    gm.press(choice(gm.dialog, "track", "silver"))
    expect(problem(gm.dialog)).to_have_count(0)
    gm.press(choice(gm.dialog, "amount", "d3"))
    expect_closed(gm)
    expect(steps(gm, "stress")).to_have_count(1)


def test_a_die_showing_eleven_is_refused_and_the_choices_stay(table, jonas):
    builder = jonas.find("#builder")
    jonas.press(builder.get_by_label("Sneak"))
    type_dice(jonas, builder, "11 4")
    jonas.press(jonas.find("#roll"))
    expect_refusal(field(builder, "faces"), "11 4", "10")
    expect(builder.get_by_label("Sneak")).to_be_checked()
    assert table.events("check") == []

    enter(field(builder, "faces"), "10 4")
    expect(steps(jonas, "check")).to_contain_text("Critical success")
    expect(problem(builder)).to_have_count(0)


def test_over_long_texts_are_refused_with_their_limit_and_stay(table, jonas):
    text = "word " * 500
    enter(chat_box(jonas), 5 * text)
    expect_refusal(field(jonas.find("#chat"), "text"), 5 * text, "000")

    details = editing(jonas, "who")
    field(details, "character_class").fill(text)
    expect_refusal(field(details, "character_class"), text, "100")
    assert table.sheet(table.ysolde)["character_class"] == "Lamplighter"

    add = field(editing(jonas, "bonds").locator("#add-bond"), "name")
    enter(add, text)
    expect_refusal(add, text, "100")


def test_an_error_of_the_server_is_told_and_never_swapped_into_the_page(table, gm):
    broken = {"status": 502, "content_type": "text/html", "body": "<h1>Bad Gateway</h1>"}
    gm.page.route("**/dialogs/**", lambda route: route.fulfill(**broken))
    gm.press(button(gm.page, "Regeneration"))
    expect(problem(gm.page)).to_contain_text("Something went wrong")
    expect(gm.page.get_by_text("Bad Gateway")).to_have_count(0)
    expect_closed(gm)
