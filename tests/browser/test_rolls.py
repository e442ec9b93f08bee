"""Secret rolls, extra dice, real dice and the odds."""

from playwright.sync_api import expect

from tests.browser.gestures import (
    button,
    card,
    choice,
    enter,
    field,
    harm,
    marks,
    problem,
    prompt,
    roll,
    steps,
    unfold,
)
from tests.browser.network import SlowRequests


def test_others_see_only_the_stress_of_a_secret_roll_until_it_is_revealed(table, gm, jonas, kai):
    unfold(jonas, jonas.find("#builder-secret")).check()
    expect(jonas.find("#roll")).to_have_accessible_name("Roll in secret")
    roll(jonas, "1")
    harm(gm, prompt(gm, "cost"), "silver", "d3", "2 9")
    expect(marks(card(kai, table.ysolde), "silver")).to_have_text("4")
    expect(steps(kai, "stress")).not_to_contain_text("× 2")
    expect(steps(kai, "check")).to_have_count(0)
    expect(steps(jonas, "check")).to_contain_text("Critical failure")

    gm.press(steps(gm, "check").locator(".outcome"))
    gm.press(button(steps(gm, "check"), "Reveal"))
    expect(steps(kai, "check")).to_contain_text("Critical failure")
    expect(steps(kai, "stress")).to_contain_text("× 2")


def test_extra_dice_count_in_the_odds_and_enter_rolls_only_real_dice(gm, jonas):
    reasons = field(jonas.find("#builder"), "extra_dice")
    unfold(jonas, reasons.first).fill("Corvin Hale")
    reasons.first.press("Enter")
    enter(reasons.nth(1), "Night sight")
    expect(jonas.find("#odds")).to_contain_text("3d10")
    enter(jonas.find("#builder-advantage"), "High ground")
    jonas.find("#builder").get_by_label("Sneak").press("Enter")
    enter(field(jonas.find("#builder"), "faces"), "")
    expect(jonas.find("#odds")).to_contain_text("5d10")
    enter(field(jonas.find("#builder"), "faces"), "2 3 8 1 1")
    expect(steps(gm, "check")).to_contain_text("Sneak + High ground + Corvin Hale + Night sight")
    expect(reasons.first).to_have_value("")


def test_odds_that_could_not_be_fetched_say_so_until_they_are(jonas):
    jonas.page.route("**/odds/*", lambda route: route.abort())
    jonas.press(jonas.find("#builder").get_by_label("Sneak"))
    expect(jonas.find(".no-odds")).to_be_visible()
    expect(jonas.find(".pool:visible, .odds:visible")).to_have_count(0)
    jonas.page.unroute("**/odds/*")
    expect(jonas.find(".pool:visible")).to_have_text("2d10")
    expect(jonas.find(".no-odds")).to_be_hidden()


def test_a_regeneration_lists_its_real_dice_and_two_gms_confirm_it_once(table, gm):
    table.edit(table.corvin, dice={"smallest": 6})
    table.act(table.corvin, "companions", name="Soot")
    gm.press(button(gm.page, "Regeneration"))
    unfold(gm, field(gm.dialog, "faces"))
    for other in (table.ysolde, table.odile, table.tam):
        gm.press(choice(gm.dialog, "characters", other))
    wanted = gm.dialog.get_by_role("listitem")
    expect(wanted).to_have_text(["d6 Corvin Hale", "d6 Soot"])
    enter(field(gm.dialog, "companion_amount"), "2")
    expect(wanted).to_have_text(["d6 Corvin Hale"])

    table.api("POST", "regeneration/")
    enter(field(gm.dialog, "faces"), "6")
    expect(problem(gm.dialog)).to_contain_text("Nothing was done a second time.")
    assert len(table.events("regeneration")) == 1


def test_a_gm_who_loses_the_race_for_a_cost_is_told_by_whom(table, gm):
    olga = table.seat("Olga")
    seat = next(each for each in table.api("GET", "members/")["results"] if each["name"] == "Olga")
    gm.api("POST", f"members/{seat['id']}/role/", role="gm")
    cost = table.act(table.ysolde, "checks", faces=[3])["data"]["cost"]["id"]
    slow = SlowRequests(gm, "**/dismiss/")
    gm.press(button(prompt(gm, "cost"), "Waive"))
    olga.api("POST", f"prompts/{cost}/settle/", track="mind", amount=1, faces=[10])
    expect(prompt(gm, "cost")).to_have_count(0)
    with gm.page.expect_response("**/dismiss/"):
        slow.deliver()
    expect(problem(gm.find("#toast"))).to_have_text("Olga has already dealt with that.")

    # Also before the last click.
    gm.press(problem(gm.find("#toast")))
    cost = table.act(table.ysolde, "checks", faces=[3])["data"]["cost"]["id"]
    gm.press(choice(prompt(gm, "cost"), "track", "mind"))
    olga.api("POST", f"prompts/{cost}/dismiss/")
    expect(problem(gm.find("#toast"))).to_have_text("Olga has already dealt with that.")
