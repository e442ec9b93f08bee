"""While the GM waits for a check, there is one pool on the screen, and it is the one rolled."""

from playwright.sync_api import expect

from tests.browser.gestures import button, choice, field, prompt, roll, steps, type_dice, unfold
from tests.browser.people import LAPTOP


def pool(person):
    return person.find(".pool:visible")


def test_a_requested_roll_is_answered_in_one_tap(table, gm, jonas):
    gm.press(button(gm.page, "Ask for a check"))
    gm.press(choice(gm.dialog, "skill", "Sneak"))
    gm.press(choice(gm.dialog, "domain", "Crime"))
    gm.dialog.get_by_label("Difficult").check()
    field(gm.dialog, "note").fill("Past the guard")
    jonas.page.set_viewport_size({"width": 360, "height": 600})
    last = jonas.find("#help")
    last.scroll_into_view_if_needed()
    gm.press(button(gm.dialog, "Ask"))

    request = prompt(jonas, "roll_request")
    expect(request.get_by_text("Past the guard")).to_be_in_viewport()
    expect(pool(jonas)).to_have_text("2d10")
    expect(jonas.find(".tabs [data-counts]")).to_have_text("1")
    expect(button(jonas.page, "Roll as asked")).to_be_in_viewport(ratio=0.99)
    with jonas.pressing(1):
        jonas.press(button(jonas.page, "Roll as asked"))
    expect(steps(gm, "check")).to_contain_text("1 + Sneak + Crime − 1")
    expect(jonas.find("#roll")).to_have_accessible_name("Roll")
    expect(pool(jonas)).to_have_text("1d10")
    # Characters that nobody plays were not asked.
    expect(prompt(gm, "roll_request")).to_have_count(0)


def test_what_is_ticked_is_rolled_and_what_the_gm_has_set_is_not_offered(table, jonas):
    table.act(table.ysolde, "damage", amount=20, description="A limp")
    builder = jonas.find("#builder")
    table.api("POST", "roll-requests/", domain="Crime")
    jonas.reload()
    expect(builder.get_by_text("Does a wound hinder this?")).to_be_visible()
    expect(pool(jonas)).to_have_text("2d10")
    jonas.press(button(prompt(jonas, "roll_request"), "Not now"))
    unfold(jonas, jonas.find("#builder-secret")).check()
    jonas.find("#builder-difficulty-1").check()
    for label in ("Sneak", "A limp"):
        builder.get_by_label(label).check()
    expect(pool(jonas)).to_have_text("1d10 −d8")

    jonas.press(button(prompt(jonas, "roll_request"), "Answer this request"))
    expect(pool(jonas)).to_have_text("3d10 −d8")
    for settled in ("#builder-secret", "#builder-levels", "#builder-domains"):
        expect(jonas.find(settled)).to_be_hidden()
    roll(jonas, "9 9 9 1")
    (check,) = table.events("check")
    assert (check["pool"], len(check["maluses"]), bool(check["request"])) == (3, 1, True)
    expect(steps(jonas, "check")).to_be_attached()
    expect(jonas.find("#log .veiled")).to_have_count(0)
    expect(jonas.find("#roll")).to_have_accessible_name("Roll in secret")


def test_a_request_waits_for_another_check_and_for_an_older_request(table, jonas):
    for difficulty in (0, 1):
        table.api("POST", "roll-requests/", skill="Sneak", domain="Crime", difficulty=difficulty)
    expect(prompt(jonas, "roll_request")).to_have_count(2)
    jonas.press(button(jonas.page, "Not now"))
    for faces in ("9", "9 9 9", "9 9"):
        expect(pool(jonas)).to_have_text(f"{len(faces.split())}d10")
        roll(jonas, faces)
    assert [bool(check["request"]) for check in table.events("check")] == [False, True, True]


def test_the_odds_of_a_request_follow_the_opponent_and_the_sheet(table, gm, jonas):
    table.reveal(table.watchman)
    table.api(
        "POST", "roll-requests/", characters=[table.ysolde], skill="Sneak", npc=table.watchman
    )
    gm.press(button(prompt(gm, "roll_request"), "Roll"))
    changes = {
        "2d10": lambda: None,
        "2d10 +4": lambda: gm.api("POST", f"npcs/{table.watchman}/by-hand/", wound_bonus=4),
        "1d10 +4": lambda: table.edit(table.ysolde, skills=[]),
    }
    for shown, change in changes.items():
        change()
        for person in (jonas, gm):
            expect(pool(person)).to_have_text(shown)
    type_dice(gm, gm.dialog, "5")
    gm.press(button(gm.dialog, "Roll"))
    expect(steps(gm, "check")).to_contain_text("Success")
    expect(jonas.find("#roll")).to_have_accessible_name("Roll")


def test_a_request_against_an_opponent_is_an_attack_only_with_a_weapon_chosen_for_it(table, jonas):
    table.reveal(table.watchman)
    builder = jonas.find("#builder")
    for label in ("Night watchman", "Wick knife"):
        builder.get_by_label(label).check()
    for weapon in (None, "Unarmed", "Wick knife"):
        table.api("POST", "roll-requests/", skill="Sneak", npc=table.watchman)
        expect(jonas.find("#roll")).to_have_accessible_name("Roll as asked")
        expect(jonas.find("#builder:not([data-js-busy], [data-js-held])")).to_be_attached()
        if weapon:
            builder.get_by_label(weapon).check()
        jonas.press(jonas.find("#roll"))
        expect(prompt(jonas, "roll_request")).to_have_count(0)
    weapons = [check["weapon"] and check["weapon"]["name"] for check in table.events("check")]
    assert weapons == [None, "", "Wick knife"]


def test_a_follower_can_roll_only_after_the_leader(table, jonas, kai):
    table.api("POST", "roll-requests/", leader=table.ysolde)
    expect(kai.page.get_by_text("Ysolde Marrow leads, and rolls first.")).to_be_in_viewport()
    expect(kai.find("#roll")).to_be_disabled()
    kai.press(button(kai.page, "Not now"))
    expect(kai.find("#roll")).to_be_enabled()
    kai.press(button(kai.page, "Answer this request"))
    expect(kai.find("#roll")).to_be_disabled()
    roll(jonas, "9")
    expect(kai.find("#roll")).to_be_enabled()


def test_what_is_asked_stays_in_sight_on_a_laptop(table):
    jonas = table.seat("Jonas", table.ysolde, LAPTOP).open(table.path)
    for number in range(9):
        table.act(table.ysolde, "items", kind="equipment", name=f"Flask {number}", uses=1)
    expect(jonas.find("#gear li")).to_have_count(9)
    jonas.find("#help").scroll_into_view_if_needed()
    table.api("POST", "roll-requests/", note="Past the guard")
    expect(prompt(jonas, "roll_request")).to_be_in_viewport(ratio=0.99)
