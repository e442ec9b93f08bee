from playwright.sync_api import expect

from tests.browser.gestures import (
    button,
    choice,
    editing,
    enter,
    field,
    prompt,
    roll,
    steps,
    type_dice,
    unfold,
)


def test_a_led_break_in_a_fight_an_ability_and_a_favour_are_played_and_undone(
    table, gm, jonas, kai
):
    hero, waiting = table.ysolde, gm.find(".waiting")
    enter(field(editing(jonas, "equipment").locator("#add-weapon"), "name"), "Sabre (D6, Brutal)")
    rules = {"uses": 1, "price": {"track": "mind", "amount": 1}, "effects": [{"kind": "mastery"}]}
    table.act(
        hero, "items", kind="class_ability", name="Cold blood", description="No fear.", **rules
    )
    gm.api("PATCH", f"npcs/{table.captain}/", weapon="Sword (D8, Brutal)", skill=0)
    table.reveal(table.captain)
    session = table.api("POST", "sessions/")
    expect(jonas.show("play").locator("#gear")).to_contain_text("Cold blood")
    began = table.api("GET", "")["last_seq"]
    before = table.sheet(hero), table.sheet(table.corvin)

    # A break-in that Ysolde leads and Corvin helps with.
    with kai.pressing(2):
        kai.press(kai.find("#help summary"))
        kai.press(button(kai.find("#help"), "Ysolde"))
    expect(jonas.find("#odds")).to_contain_text("2d10")
    table.api(
        "POST", "roll-requests/", characters=[hero, table.corvin], leader=hero, note="The vault"
    )
    expect(kai.find("#odds")).to_contain_text("leads, and rolls first")
    roll(jonas, "6 2")
    expect(kai.find("#odds")).to_contain_text("has led the way")
    roll(kai, "9 1")
    first = prompt(gm, "cost").first
    expect(first).to_contain_text("The vault")
    type_dice(gm, first, "1 10 2 10")
    with gm.pressing(2):
        gm.press(choice(first, "track", "shadow"))
        expect(first.locator("[data-risk=d3]")).to_contain_text("%")
        gm.press(choice(first, "alike", "d3"))
    expect(prompt(gm, "cost")).to_have_count(0)

    # A fight, whose fallout hinders until the scene ends.
    choice(jonas.find("#builder"), "against", table.captain).check()
    roll(jonas, "7", "Sabre")
    type_dice(jonas, prompt(jonas, "attack"), "2 5")
    jonas.press(button(prompt(jonas, "attack"), "Deal damage"))
    expect(steps(gm, "npc_damage")).to_contain_text("takes 5 damage")
    type_dice(gm, prompt(gm, "cost"), "3 6 1")
    gm.press(button(prompt(gm, "cost"), "Sword"))
    naming = prompt(gm, "fallout")
    unfold(gm, field(naming, "effects[0]kind")).select_option("harder")
    field(naming, "lasts").select_option("scene")
    skill = table.sheet(hero)["skills"][0]
    field(naming, "effects[0]skill").select_option(skill)
    enter(naming.locator("input[name=description][type=text]"), "Broken arm")
    expect(jonas.find("#builder-effects")).to_contain_text("Broken arm")
    expect(jonas.find("#odds")).not_to_contain_text("Broken arm")
    choice(jonas.find("#builder"), "skill", skill).check()
    expect(jonas.find("#odds").get_by_text("Broken arm")).to_be_visible()
    roll(jonas, "5")
    expect(steps(gm, "check").first).to_contain_text("Broken arm")
    gm.press(button(waiting, "Waive"))
    table.api("POST", "new-scene/")
    expect(jonas.find("#builder-effects")).to_have_count(0)

    with jonas.pressing(1):
        jonas.press(button(jonas.find("#gear"), "Use Cold blood"))
    expect(steps(gm, "item_used")).to_contain_text("No fear.")
    expect(jonas.find("#gear")).to_contain_text("0 left")

    # A favour, which comes home as the session ends.
    with jonas.pressing(4):
        jonas.press(button(jonas.show("details").locator("#bonds"), "Favour"))
        jonas.press(choice(jonas.dialog, "expertise", "true"))
        jonas.press(choice(jonas.dialog, "home", "true"))
    expect(jonas.dialog).to_contain_text("3d10")
    type_dice(jonas, jonas.dialog, "2 3 4")
    jonas.press(button(jonas.dialog, "Roll"))
    enter(prompt(gm, "cost").locator("input[name=amount]"), "4")
    expect(jonas.find("#bonds")).to_contain_text("Stress 4")
    gm.api("POST", f"sessions/{session['id']}/end/", faces=[2])
    expect(jonas.find("#bonds")).to_contain_text("Minor fallout")

    for event in reversed(table.api("GET", f"events/?after={began}")["results"]):
        undo = gm.find(f"#step-{event['seq']} > .step-tools [aria-label=Undo]")
        if undo.count():
            gm.press(undo)
            expect(undo).to_have_count(0)
    assert (table.sheet(hero), table.sheet(table.corvin)) == before
