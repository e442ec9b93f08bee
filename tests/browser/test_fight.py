from playwright.sync_api import expect

from tests.browser.gestures import (
    button,
    card,
    choice,
    enter,
    expect_closed,
    field,
    harm,
    link,
    marks,
    prompt,
    roll,
    steps,
    type_dice,
)


def npc(person, name):
    return person.find(".opponents li").filter(has=person.page.get_by_text(name, exact=True))


def deal_damage(gm, face):
    attack = prompt(gm, "attack")
    type_dice(gm, attack, face)
    with gm.pressing(1):
        gm.press(button(attack, "Deal damage"))
    expect(attack).to_have_count(0)


def prepare(gm, name, toughness):
    gm.press(gm.find("#npcs-new"))
    field(gm.dialog, "name").fill(name)
    field(gm.dialog, "toughness").fill(toughness)


def regenerate(gm):
    gm.press(button(gm.page, "Regeneration"))
    gm.press(button(gm.dialog, "Regenerate"))
    expect_closed(gm)


def test_a_fight_leaves_a_wound_on_each_side_and_one_heals_in_three_steps(table, gm, jonas, kai):
    prepare(gm, "The Magistrate", "10")
    field(gm.dialog, "relevant").check()
    gm.press(button(gm.dialog, "Prepare it"))
    prepare(gm, "Bailiff", "3")
    gm.press(button(gm.dialog, "Straight into the scene"))
    gm.press(button(npc(gm, "Night watchman"), "Reveal"))
    expect(kai.find("#in-scene li")).to_have_count(2)
    assert "Magistrate" not in kai.page.content()
    gm.press(button(npc(gm, "The Magistrate"), "Reveal"))

    roll(jonas, "8", "Bailiff", "Wick knife")
    deal_damage(gm, "3")
    roll(kai, "9 4", "Fight", "Night watchman", "Borrowed sabre")
    deal_damage(gm, "6")
    for name in ("Bailiff", "Night watchman"):
        expect(npc(jonas, name)).to_contain_text("out")
    expect(jonas.find("#builder-difficulty-0")).to_be_checked()

    roll(kai, "8 2", "Fight", "The Magistrate", "Borrowed sabre")
    deal_damage(gm, "5")
    expect(marks(npc(gm, "The Magistrate"), "toughness")).to_have_text("5/10")
    expect(marks(npc(kai, "The Magistrate"), "toughness")).to_have_count(0)
    field(prompt(gm, "npc_wound"), "description").fill("A cut above the eye")
    type_dice(gm, prompt(gm, "npc_wound"), "2")
    gm.press(button(prompt(gm, "npc_wound"), "Wound it"))
    expect(npc(jonas, "The Magistrate")).to_contain_text("A cut above the eye")
    expect(kai.find("#odds")).to_contain_text("+2")

    roll(jonas, "1", "The Magistrate", "Wick knife")
    harm(gm, prompt(gm, "cost"), "toughness", "d8", "8")
    enter(prompt(jonas, "wound").get_by_role("textbox"), "A pierced shoulder")
    expect(card(gm, table.ysolde)).to_contain_text("A pierced shoulder")
    expect(prompt(gm, "wound")).to_have_count(0)
    jonas.find("#builder").get_by_label("A pierced shoulder").check()
    expect(jonas.find("#odds")).to_contain_text("−d8")
    roll(jonas, "9 5")
    expect(steps(kai, "check").first).to_contain_text("Malus −5: A pierced shoulder")
    gm.press(button(prompt(gm, "cost"), "Waive"))
    gm.press(button(prompt(gm, "attack"), "No damage"))
    expect(prompt(gm, "attack")).to_have_count(0)

    roll(kai, "7 2", "Fight")
    deal_damage(gm, "5")
    fate = prompt(kai, "fate").filter(has_text="The Magistrate")
    expect(fate).to_be_visible()
    expect(prompt(jonas, "fate").filter(has_text="The Magistrate")).to_have_count(0)
    kai.press(button(fate, "Unconscious"))
    for person in (gm, jonas, kai):
        expect(npc(person, "The Magistrate")).to_contain_text("unconscious")

    wound = jonas.show("details").locator("#toughness li[id^=wound]")
    step = wound.locator("p b")
    expect(step).to_have_text("−d8")
    jonas.press(button(wound, "Treat"))
    jonas.press(button(jonas.dialog, "Ask the GM"))
    gm.press(button(prompt(gm, "ask"), "Allow"))
    expect(step).to_have_text("−d6")
    expect(wound).to_contain_text("must wait for a regeneration")
    expect(button(wound, "Treat")).to_have_count(0)

    regenerate(gm)
    jonas.press(button(wound, "Treat"))
    jonas.press(choice(jonas.dialog, "healer", table.corvin))
    jonas.press(button(jonas.dialog, "Ask the GM"))
    gm.press(button(prompt(gm, "ask"), "Allow"))
    expect(prompt(kai, "roll_request")).to_contain_text("Treatment of Ysolde")
    roll(kai, "2 9", "Fight")
    expect(step).to_have_text("−d4")

    regenerate(gm)
    gm.press(button(card(gm, table.ysolde), "Severe wound"))
    gm.press(button(gm.dialog, "Treat"))
    expect(wound).to_contain_text("It no longer hinders")
    expect(jonas.find("#builder").get_by_label("A pierced shoulder")).to_have_count(0)


def test_the_opponent_and_weapon_stay_chosen_until_it_leaves_the_scene(table, gm, jonas):
    table.reveal(table.collector)
    roll(jonas, "2", "Debt collector", "Wick knife")
    table.redraw(jonas)
    expect(jonas.find("#builder").get_by_label("Debt collector")).to_be_checked()
    expect(jonas.find("#odds")).to_contain_text("one step worse")

    gm.press(gm.find("#npcs-away"))
    gm.press(button(gm.dialog, "Put all opponents"))
    expect(jonas.find("#builder-difficulty-0")).to_be_checked()
    expect(jonas.find("#odds")).not_to_contain_text("worse")
    table.reveal(table.watchman)
    roll(jonas, "9", "Night watchman")
    expect(steps(gm, "check")).to_have_count(2)
    expect(steps(gm, "check").first).not_to_contain_text("Wick knife")


def test_a_gang_is_copied_from_what_was_just_typed(table, gm):
    gm.press(gm.find(f"#npc-{table.watchman}-more"))
    field(gm.dialog, "max_toughness").fill("7")
    gm.press(button(gm.dialog, "Make a gang, hidden"))
    gang = gm.find(".opponents li").filter(has_text="Night watchman")
    expect(marks(gang, "toughness")).to_have_text(["7/7"] * 3)


def test_a_player_whose_character_is_out_is_offered_another_until_it_is_back(table, gm, jonas):
    table.act(table.ysolde, "by-hand", out=True)
    expect(link(prompt(jonas, "new_character"), "Choose a new character")).to_be_visible()
    gm.press(gm.find("#folded > summary"))
    gm.press(button(card(gm, table.ysolde), "Bring back"))
    expect(prompt(jonas, "new_character")).to_have_count(0)
    expect(gm.find("#folded")).to_have_count(0)


def test_a_double_tap_on_one_prompt_does_not_answer_the_next(table, gm):
    table.reveal(table.watchman)
    for _attack in range(2):
        table.act(table.ysolde, "checks", npc=table.watchman, weapon="unarmed", faces=[9])
    attacks = prompt(gm, "attack")
    expect(attacks).to_have_count(2)
    deal = attacks.first.locator("button.primary")
    deal.hover()

    # The page's timers stand still, so the second click comes "at once" however slow the machine.
    gm.page.clock.pause_at(gm.page.evaluate("Date.now()") / 1000 + 5)
    gm.page.mouse.down()
    gm.page.mouse.up()
    expect(attacks).to_have_count(1)
    gm.page.mouse.down()
    gm.page.mouse.up()
    table.redraw(gm)
    assert len(table.events("npc_damage")) == 1


def test_nobody_is_asked_to_describe_the_wounds_of_a_character_who_is_out(table, gm, jonas):
    table.act(table.ysolde, "damage", amount=20)
    for person in (gm, jonas):
        expect(prompt(person, "wound")).to_have_count(1)
    table.act(table.ysolde, "by-hand", out=True)
    for person in (gm, jonas):
        expect(prompt(person, "wound")).to_have_count(0)


def test_a_card_says_that_a_companion_is_out(table, gm):
    table.act(table.ysolde, "companions", name="Soot", max_toughness=3)
    soot = table.sheet(table.ysolde)["companions"][-1]["id"]
    chip = gm.find(f"#card-companion-{soot} b")
    expect(chip).to_have_text("3/3")
    table.gm.api("POST", f"companions/{soot}/damage/", amount=3)
    expect(chip).to_have_text("out")


def test_the_gm_is_not_asked_to_name_the_fallout_of_a_character_who_is_out(table, gm):
    table.act(table.ysolde, "stress", track="mind", amount=3, faces=[1])
    expect(prompt(gm, "fallout")).to_have_count(1)
    table.act(table.ysolde, "by-hand", out=True)
    expect(prompt(gm, "fallout")).to_have_count(0)
