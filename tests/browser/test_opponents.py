"""Gangs, and the prompt for an NPC's wound."""

from playwright.sync_api import expect

from tests.browser.gestures import button, choice, field, prompt, steps, unfold


def test_a_gang_is_revealed_in_one_click_and_takes_little_room_on_a_phone(table, gm, jonas):
    gm.api("PATCH", f"npcs/{table.watchman}/", name="Thug")
    gm.api("POST", f"npcs/{table.watchman}/copies/", copies=7)
    with gm.pressing(1):
        gm.press(button(gm.page, "Reveal the gang"))
    expect(steps(gm, "npcs_placed")).to_have_text("Thug × 8 enter the scene.")
    expect(jonas.find("#in-scene .npc b")).to_have_text(["Thug × 8"])

    chips = jonas.find("#builder [data-sends=npc]")
    expect(chips).to_have_count(8)
    assert len({chip.bounding_box()["y"] for chip in chips.all()}) <= 3
    jonas.find("#builder").get_by_label("Thug 5").check()
    jonas.find("#builder").get_by_label("Unarmed").check()
    expect(jonas.find("#odds")).to_contain_text("Unarmed · Thug 5")


def test_the_wounds_prompt_keeps_its_text_while_the_gm_picks_another_die(table, gm):
    gm.api("POST", f"npcs/{table.captain}/damage/", amount=8, attacker=table.corvin)
    asking = prompt(gm, "npc_wound")
    field(asking, "description").fill("A split lip")
    unfold(gm, choice(asking, "die", 12)).check()
    field(asking, "faces").fill("11")
    gm.press(button(asking, "Wound it"))
    expect(gm.find(f"#npc-{table.captain}")).to_contain_text("+11 A split lip")
    expect(asking).to_have_count(0)
