"""Typed text stays with its box: through a reload, a refusal and a lost connection."""

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import (
    chat_box,
    editing,
    enter,
    expect_saved,
    field,
    filter_log,
    problem,
    prompt,
    steps,
    unfold,
)
from tests.browser.network import SlowAnswers, SlowRequests


def test_unsent_words_survive_a_reload_and_sent_ones_do_not_come_back(table, jonas):
    table.act(table.ysolde, "damage", amount=20)
    wound = prompt(jonas, "wound").get_by_role("textbox")
    equipment, bond = (field(jonas.find(f"#add-{kind}"), "name") for kind in ("equipment", "bond"))
    expect(wound).to_be_visible()
    with jonas.offline():
        wound.fill("A burnt hand")
        editing(jonas, "equipment")
        equipment.fill("Rope")
        chat_box(jonas).fill("Half a thought")
    jonas.reload()
    expect(equipment).to_have_value("Rope")
    expect(bond).to_have_value("")
    expect(chat_box(jonas)).to_have_value("Half a thought")

    chat_box(jonas).press("Enter")
    expect(chat_box(jonas)).to_have_value("")
    jonas.reload()
    expect(chat_box(jonas)).to_have_value("")
    jonas.show("play")
    expect(wound).to_have_value("A burnt hand")


def test_a_line_that_arrived_just_before_a_reload_is_not_offered_again(table, jonas):
    box = field(editing(jonas, "bonds").locator("#add-bond"), "name")
    answers = SlowAnswers(jonas, "**/items/")
    enter(box, "A priest")
    answers.wait()
    jonas.reload()
    expect(field(jonas.find("#bonds .item"), "name").last).to_have_value("A priest")
    expect(box).to_have_value("")


def test_a_refusal_leaves_the_focus_in_the_box_that_one_has_gone_on_to(table, gm):
    gm.open(table.path + "settings/")
    skill, domain = (gm.page.get_by_role("textbox", name=f"Add a {k}") for k in ("skill", "domain"))
    requests = SlowRequests(gm, "**/traits/")
    skill.fill("Fight")
    gm.press(domain)
    gm.page.keyboard.type("Wild")
    requests.deliver()
    expect(problem(gm.find("#main"))).to_contain_text("already on the list")
    gm.page.keyboard.type("nis")
    expect(domain).to_have_value("Wildnis")
    expect(skill).to_have_value("Fight")


def test_fields_that_depend_on_each_other_are_saved_together(table, jonas):
    table.edit(table.ysolde, dice={"smallest": 4, "middle": 6, "largest": 8})
    moth = table.act(table.ysolde, "companions", name="Moth", max_toughness=3)["id"]
    table.gm.api("POST", f"companions/{moth}/states/", name="Glow", maximum=3)
    state = editing(jonas, "bonds").locator(f"#edit-companion-{moth} .state")
    field(state, "value").fill("5")
    expect(problem(state)).to_be_visible()
    enter(field(state, "maximum"), "6")
    expect_saved(field(state, "value"))
    expect(problem(state)).to_have_count(0)

    dice = {"smallest": 8, "middle": 10, "largest": 12}
    abilities = editing(jonas, "toughness")
    for step, sides in dice.items():
        field(abilities, f"dice.{step}").select_option(str(sides))
        expect(problem(abilities)).to_have_count(0 if step == "largest" else 1)
    for step in dice:
        expect_saved(field(abilities, f"dice.{step}"))
    sheet = table.sheet(table.ysolde)
    glow = sheet["companions"][-1]["states"][0]
    assert (sheet["dice"], glow["value"], glow["maximum"]) == (dice, 5, 6)


def test_going_offline_leaves_the_line_being_typed_where_it_is(jonas):
    notes = unfold(jonas, field(jonas.show("details"), "notes"))
    notes.fill("A line\n" * 15)
    expect_saved(notes)
    notes.evaluate("""(area) => {
      area.setSelectionRange(0, 0);
      scrollBy(0, area.getBoundingClientRect().top - 450);
    }""")
    before = notes.bounding_box()["y"]
    with jonas.offline():
        jonas.page.keyboard.type("First: ")
        expect(jonas.find("#offline")).to_be_visible()
        expect(problem(jonas.find("#notes"))).to_contain_text("No connection")
        assert notes.bounding_box()["y"] == pytest.approx(before, abs=2)


def test_ones_own_line_shows_whatever_the_filter(table, gm):
    with gm.page.expect_response("**/log/?*"):
        filter_log(gm, "topic", "Rolls")
    answers = SlowAnswers(gm, "**/chat/")
    enter(chat_box(gm), "Pushed before its answer")
    answers.wait()
    table.redraw(gm)
    answers.end()
    expect(chat_box(gm)).to_have_value("")
    enter(chat_box(gm), "Another")
    expect(steps(gm, "chat")).to_have_text(["Marit: Another", "Marit: Pushed before its answer"])
