"""Every control that rolls a pool rolls the one that stands beside it."""

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import button, field, prompt, unfold

WEAPONS = {
    "Plain": {},
    "Sudden": {"tags": ["Surprising"]},
    "Clumsy": {"effects": [{"kind": "harder"}]},
    "Quiet": {"effects": [{"kind": "mastery", "skill": "Sneak"}]},
}


def shown(frame, dice):
    expect(frame).not_to_have_attribute("data-js-odds", "loading")
    expect(frame.locator(".pool:visible")).to_have_text(f"{dice}d10")


def rolled(table, person, kind, count):
    person.until(lambda: len(table.events(kind)) == count)
    return len(table.events(kind)[-1]["dice"])


@pytest.mark.parametrize("way", ["own", "own, by Enter", "asked", "asked, in a dialog"])
def test_an_attack_rolls_the_pool_that_is_shown(table, gm, jonas, way):
    table.reveal(table.watchman)
    for name, rules in WEAPONS.items():
        table.act(table.ysolde, "items", kind="weapon", name=name, **rules)
    for count, (weapon, dice) in enumerate(zip(WEAPONS, (2, 3, 1, 3), strict=True), start=1):
        person, frame = (
            (gm, gm.find("#answer")) if "dialog" in way else (jonas, jonas.find(".check"))
        )
        expect(jonas.find("#builder:not([data-js-busy], [data-js-held])")).to_be_attached()
        if "asked" in way:
            terms = {"characters": [table.ysolde], "skill": "Sneak", "npc": table.watchman}
            table.api("POST", "roll-requests/", **terms)
            expect(jonas.find("#roll")).to_have_accessible_name("Roll as asked")
        else:
            frame.get_by_label("Night watchman").check()
            frame.locator("[name=skill][value=Sneak]").check()
        if "dialog" in way:
            gm.press(button(prompt(gm, "roll_request"), "Roll"))
        frame.locator("label", has=person.find("[name=weapon]"), has_text=weapon).click()
        shown(frame, dice)
        expect(frame.locator("button:not([type=button]):visible")).to_have_count(1)
        if "Enter" in way:
            unfold(person, field(frame, "faces")).fill("9 " * dice)
            field(frame, "faces").press("Enter")
        else:
            person.press(frame.locator(".primary.big"))
        assert rolled(table, person, "check", count) == dice
        expect(prompt(jonas, "roll_request")).to_have_count(0)


def test_a_favour_rolls_the_pool_that_is_shown(table, jonas):
    jonas.press(button(jonas.show("details"), "Favour"))
    for label in ("Its expertise", "Its own ground", "Difficult"):
        jonas.dialog.get_by_label(label).check()
    shown(jonas.find("#favour"), 2)
    jonas.press(button(jonas.dialog, "Roll"))
    assert rolled(table, jonas, "favour", 1) == 2


def test_a_used_thing_is_shown_and_spent_only_where_it_fits(table, jonas):
    rules = {"uses": 2, "effects": [{"kind": "mastery", "skill": "Sneak"}]}
    charm = table.act(table.ysolde, "items", kind="equipment", name="Charm", **rules)["id"]
    use, frame = jonas.find(f"#use-{charm}"), jonas.find(".check")
    jonas.press(use)
    for count, (trait, dice) in enumerate((("Crime", 2), ("Sneak", 3)), start=1):
        expect(use).to_be_disabled()
        expect(jonas.find("#builder:not([data-js-busy], [data-js-held])")).to_be_attached()
        frame.locator(f"[value={trait}]").check()
        shown(frame, dice)
        jonas.press(jonas.find("#roll"))
        assert rolled(table, jonas, "check", count) == dice
    expect(use).to_be_enabled()
