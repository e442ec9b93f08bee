"""Taking things back: undo, corrections with the same dice, and restoring."""

from playwright.sync_api import expect

from tests.browser.gestures import (
    button,
    card,
    expect_closed,
    field,
    harm,
    link,
    marks,
    problem,
    prompt,
    roll,
    steps,
)


def correct(gm, step):
    fold = step.locator("xpath=preceding-sibling::details")
    if fold.get_attribute("open") is None:
        gm.press(fold.locator("summary"))
    gm.press(button(step, "Correct"))


def test_one_click_undoes_stress_and_fallout_and_reopens_the_cost(table, gm, jonas):
    roll(jonas, "3")
    harm(gm, prompt(gm, "cost"), "mind", "d6", "4 1")
    expect(jonas.find("#fallout")).to_contain_text("Minor fallout")
    with gm.pressing(1):
        gm.press(button(steps(gm, "stress"), "Undo"))
    expect(jonas.find("#details")).not_to_contain_text("Minor fallout")
    expect(marks(jonas.find("#stress"), "mind")).to_have_text("0")
    expect(prompt(gm, "cost")).to_be_visible()
    expect(prompt(gm, "fallout")).to_have_count(0)
    jonas.show("log")
    for person in (gm, jonas):
        expect(steps(person, "stress")).to_contain_text("Undone:")
        expect(steps(person, "check")).not_to_contain_text("Undone:")
    expect(button(jonas.find("#log"), "Undo")).to_have_count(0)


def test_a_refused_undo_links_to_the_later_entry_and_offers_a_correction_by_hand(table, gm):
    first = table.act(table.odile, "stress", track="silver", amount=2, faces=[9])["seq"]
    later = table.act(table.odile, "stress", track="silver", amount=3, faces=[9])["seq"]
    entry = gm.find(f"#entry-{first}")
    gm.press(button(entry, "Undo"))
    gm.press(link(problem(entry), "Show that entry"))
    expect(gm.find(f"#entry-{later}")).to_be_focused()
    expect(marks(card(gm, table.odile), "silver")).to_have_text("5")

    gm.press(button(problem(entry), "Correct by hand"))
    expect(field(gm.dialog, "stress.silver")).to_have_value("5")
    table.act(table.odile, "stress", track="shadow", amount=1, faces=[9])
    field(gm.dialog, "stress.silver").fill("3")
    gm.press(button(gm.dialog, "Correct"))
    expect(marks(card(gm, table.odile), "silver")).to_have_text("3")
    expect(marks(card(gm, table.odile), "shadow")).to_have_text("1")
    expect(steps(gm, "by_hand")).to_contain_text("Silver 5 → 3")


def test_a_correction_that_later_play_blocks_says_so_before_its_dialog(table, gm):
    first = table.act(table.odile, "stress", track="silver", amount=2, faces=[9])["seq"]
    later = table.act(table.odile, "stress", track="silver", amount=3, faces=[9])["seq"]
    entry = gm.find(f"#entry-{first}")
    correct(gm, entry.locator(".step"))
    expect(link(problem(entry), "Show that entry")).to_have_attribute("href", f"#entry-{later}")
    expect_closed(gm)

    gm.press(button(gm.find(f"#entry-{later}"), "Undo"))
    expect(problem(entry)).to_have_count(0)
    correct(gm, entry.locator(".step"))
    expect(field(gm.dialog, "amount")).to_have_value("2")


def test_the_dialog_keeps_a_wound_ticked_that_has_healed_since(table, gm):
    wound = table.act(table.ysolde, "damage", amount=20)["data"]["wound"]["id"]
    table.act(table.ysolde, "checks", wounds=[wound], faces=[4, 5])
    gm.api("POST", f"wounds/{wound}/by-hand/", malus="none")
    expect(steps(gm, "check")).to_contain_text("= -1 → 1")
    correct(gm, steps(gm, "check"))
    expect(gm.dialog.get_by_label("−d8")).to_be_checked()


def test_an_untouched_dialog_keeps_a_fallen_opponent_and_a_changed_weapon(table, gm):
    table.reveal(table.watchman)
    knife = table.act(table.ysolde, "items", kind="weapon", name="Awl", damage="d3")["id"]
    roll = table.act(table.ysolde, "checks", npc=table.watchman, weapon="Awl", faces=[9])
    gm.api("POST", f"prompts/{roll['data']['attack']['id']}/attack/", faces=[3])
    gm.api("PATCH", f"items/{knife}/", damage="d8")
    correct(gm, steps(gm, "check"))
    expect(gm.dialog.locator(f"#correct-npc-{table.watchman}")).to_be_checked()
    gm.press(button(gm.dialog, "Correct"))
    expect(steps(gm, "npc_damage")).to_have_count(2)
    assert gm.api("GET", f"npcs/{table.watchman}/")["out"]


def test_a_check_is_corrected_with_the_same_dice(gm, jonas):
    roll(jonas, "4 9", "Sneak")
    correct(gm, steps(gm, "check"))
    gm.dialog.get_by_label("Difficult").check()
    gm.press(button(gm.dialog, "Correct"))
    expect_closed(gm)
    corrected = steps(jonas, "check").filter(has_text="corrected")
    expect(corrected).to_contain_text("1 + Sneak − 1")
    expect(corrected.locator(".outcome")).to_have_text("Failure")
    expect(prompt(gm, "cost")).to_be_visible()


def test_forgotten_armour_counts_once_confirmed_and_one_click_leads_back(table, gm, jonas):
    table.act(table.ysolde, "stress", track="blood", amount=2, faces=[1], description="Bleeding")
    sheet = f"characters/{table.ysolde}/"
    armour = gm.api("GET", sheet)["armour"]
    correct(gm, steps(gm, "stress"))
    field(gm.dialog, "armour").fill("7")
    gm.press(button(gm.dialog, "Close"))
    correct(gm, steps(gm, "stress"))
    expect(field(gm.dialog, "armour")).to_have_value(str(armour))
    assert gm.api("GET", sheet)["armour"] == armour

    field(gm.dialog, "armour").fill("3")
    gm.press(button(gm.dialog, "Correct"))
    expect(marks(jonas.find("#stress"), "armour")).to_have_text("2/3")
    expect(jonas.find("#details")).not_to_contain_text("Bleeding")
    gm.find("#log .unfold").first.evaluate("fold => fold.open = true")
    with gm.pressing(1):
        gm.press(button(gm.find("#log"), "Back to the original"))
    expect(jonas.find("#fallout")).to_contain_text("Bleeding")
    expect(button(gm.find("#log"), "Back to the original")).to_have_count(0)


def test_unticking_the_waiver_and_emptying_the_spread_both_count(table, gm):
    options = {"waive_fallout": True, "spread": {"mind": 1}, "faces": [1]}
    table.act(table.odile, "stress", track="silver", amount=1, **options)
    correct(gm, steps(gm, "stress"))
    gm.dialog.get_by_label("Waive the fallout").uncheck()
    gm.press(gm.dialog.locator("summary"))
    field(gm.dialog, "spread.mind").fill("")
    gm.press(button(gm.dialog, "Correct"))
    expect(prompt(gm, "fallout")).to_be_visible()
    assert table.events("stress")[-1]["spread"] == {}


def test_no_correction_is_made_while_its_armour_is_refused(table, gm):
    table.act(table.ysolde, "stress", track="blood", amount=2, faces=[9])
    correct(gm, steps(gm, "stress"))
    field(gm.dialog, "armour").fill("300")
    gm.press(button(gm.dialog, "Correct"))
    expect(problem(gm.dialog)).to_contain_text("20")
    expect(field(gm.dialog, "armour")).to_be_focused()
    assert table.events("undo") == []


def test_deleted_characters_and_npcs_are_restored(table, gm, jonas, kai):
    jonas.press(jonas.find("#sheet-more"))
    jonas.follow(button(jonas.dialog, "Delete"))
    expect(card(kai, table.ysolde)).to_have_count(0)
    table.reveal(table.watchman)
    expect(kai.find("#opponents")).to_contain_text("Night watchman")
    gm.press(gm.find(f"#npc-{table.watchman}-more"))
    gm.press(button(gm.dialog, "Delete"))
    expect(kai.find("#opponents")).not_to_contain_text("Night watchman")

    gm.follow(link(gm.page, "Settings"))
    gm.press(button(gm.find("#keeping"), "Deleted things"))
    gm.press(button(gm.find(f"#deleted-character-{table.ysolde}"), "Restore"))
    gm.press(button(gm.find(f"#deleted-npc-{table.watchman}"), "Restore"))
    expect(button(gm.page, "Restore")).to_have_count(0)
    gm.page.keyboard.press("Escape")
    expect(card(kai, table.ysolde)).to_have_count(1)
    expect(jonas.find(f"#own-{table.ysolde}")).to_be_visible()
    gm.follow(link(gm.find(".wide-links"), "Dashboard"))
    expect(gm.find("#lurking")).to_contain_text("Night watchman")


def test_a_refusal_leads_to_the_one_step_in_the_way_and_goes_with_the_scene(table, gm):
    table.act(table.odile, "checks", faces=[3])
    cost = table.api("GET", "prompts/")["results"][0]["id"]
    first = table.act(table.odile, "stress", track="silver", amount=2, faces=[9])["seq"]
    late = gm.api("POST", f"prompts/{cost}/settle/", track="silver", amount=1, faces=[9])["seq"]
    entry = gm.find(f"#entry-{first}")
    expect(gm.find(f"#step-{late}")).to_be_visible()
    gm.press(button(entry, "Undo"))
    gm.press(link(problem(entry), "Show that step"))
    expect(gm.find(f"#step-{late}")).to_be_focused()
    table.api("POST", "new-scene/")
    expect(problem(entry)).to_have_count(0)
