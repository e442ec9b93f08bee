"""Secret rolls, requested rolls and extra dice."""

from playwright.sync_api import expect

from tests.browser.gestures import (
    button,
    card,
    choice,
    field,
    harm,
    marks,
    prompt,
    roll,
    steps,
    type_dice,
    unfold,
)


def test_others_see_only_the_stress_of_a_secret_roll_until_it_is_revealed(table, gm, jonas, kai):
    unfold(jonas, jonas.find("#builder-secret")).check()
    expect(jonas.find("#roll")).to_have_accessible_name("Roll in secret")
    roll(jonas, "1")
    harm(gm, prompt(gm, "cost"), "silver", "d3", "2 9")
    expect(marks(card(kai, table.ysolde), "silver")).to_have_text("4")
    expect(steps(kai, "stress")).not_to_contain_text("× 2")
    expect(steps(kai, "check")).to_have_count(0)
    expect(steps(jonas, "check")).to_contain_text("Critical failure")

    gm.press(button(steps(gm, "check"), "Reveal"))
    expect(steps(kai, "check")).to_contain_text("Critical failure")
    expect(steps(kai, "stress")).to_contain_text("× 2")


def test_a_requested_roll_is_answered_in_one_tap(table, gm, jonas, kai):
    gm.press(button(gm.page, "Ask for a check"))
    gm.press(choice(gm.dialog, "skill", "Sneak"))
    gm.press(choice(gm.dialog, "domain", "Crime"))
    gm.dialog.get_by_label("Difficult").check()
    field(gm.dialog, "note").fill("Past the guard")
    gm.press(button(gm.dialog, "Ask"))

    request = prompt(jonas, "roll_request")
    expect(request).to_contain_text("Past the guard")
    expect(request).to_contain_text("2d10")
    expect(jonas.find(".tabs [data-counts]")).to_have_text("1")
    expect(button(request, "Roll as asked")).to_be_in_viewport()
    with jonas.pressing(1):
        jonas.press(button(request, "Roll as asked"))
    expect(steps(gm, "check")).to_contain_text("1 + Sneak + Crime − 1")
    expect(request).to_have_count(0)

    kai.press(button(prompt(kai, "roll_request"), "Add to it"))
    kai.press(kai.dialog.get_by_label("One against one"))
    expect(kai.dialog.locator(".pool")).to_have_text("1d10")
    type_dice(kai, kai.dialog, "10")
    kai.press(button(kai.dialog, "Roll"))
    expect(steps(gm, "check").filter(has_text="Corvin")).to_contain_text("Critical success")
    # Characters that nobody plays were not asked.
    expect(prompt(gm, "roll_request")).to_have_count(0)


def test_a_request_reaches_a_player_who_is_far_down_the_sheet(table, jonas):
    companions = jonas.find("#companions")
    companions.scroll_into_view_if_needed()
    table.api("POST", "roll-requests/", skill="Sneak", domain="Crime", note="Past the guard")
    request = prompt(jonas, "roll_request")
    expect(request).to_contain_text("3d10")
    expect(button(request, "Roll as asked")).to_be_in_viewport(ratio=0.99)
    expect(companions).to_be_in_viewport()


def test_a_request_reminds_the_wounded_and_the_usual_button_is_not_its_answer(table, jonas):
    table.act(table.ysolde, "damage", amount=20, description="A limp")
    table.api("POST", "roll-requests/", skill="Sneak")
    request = prompt(jonas, "roll_request")
    expect(request).to_contain_text("Does a wound hinder this?")
    expect(jonas.find("#roll")).to_have_accessible_name("Another check")
    jonas.press(button(request, "Roll as asked"))
    expect(jonas.find("#roll")).to_have_accessible_name("Roll")


def test_a_request_against_an_opponent_is_answered_as_an_attack_in_one_tap(table, gm, jonas):
    table.reveal(table.watchman)
    table.api("POST", "roll-requests/", skill="Sneak", npc=table.watchman)
    with jonas.pressing(1):
        jonas.press(button(prompt(jonas, "roll_request"), "Attack with Wick knife"))
    expect(steps(gm, "check")).to_contain_text("Wick knife")


def test_extra_dice_count_in_the_odds_and_show_their_reasons(gm, jonas):
    reasons = field(jonas.find("#builder"), "extra_dice")
    unfold(jonas, reasons.first).fill("Corvin Hale")
    reasons.nth(1).fill("Night sight")
    expect(jonas.find("#odds-brief")).to_contain_text("3d10")
    roll(jonas, "2 3 8")
    expect(steps(gm, "check")).to_contain_text("1 + Corvin Hale + Night sight")
    expect(reasons.first).to_have_value("")
