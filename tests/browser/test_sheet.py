"""The sheet as it is read and played on, Play, and their budgets in German."""

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import button, editing, expect_saved, field, problem, prompt, roll
from tests.browser.people import LAPTOP

LARGE_PHONE = {"width": 390, "height": 844}
FIELDS = "#details :is(input, textarea, select):visible"


def ticked(person, name):
    return person.find(f"#builder [name={name}]:checked + span")


def test_a_sheet_is_read_until_a_part_is_opened(table, gm, jonas, kai):
    sheet = jonas.show("details")
    expect(jonas.find(FIELDS)).to_have_count(0)
    expect(sheet.get_by_text("Fight", exact=True)).to_be_hidden()

    jonas.press(button(editing(jonas, "traits"), "Fight"))
    expect(field(sheet, "name").first).to_be_hidden()
    jonas.press(sheet.locator("#traits-editor > summary"))
    expect(sheet.locator(".trait", has_text="Fight")).to_be_visible()

    for reader in (kai, gm):
        reader.open(f"/characters/{table.ysolde}/#pane-details")
        expect(reader.find("#details .trait").filter(has_text="Fight")).to_be_visible()
        expect(reader.find(FIELDS)).to_have_count(0)
    expect(kai.find("#details :is(button, summary), #pane-play")).to_have_count(0)


def test_a_part_with_an_unsaved_field_stays_open(jonas):
    who = editing(jonas, "who")
    field(who, "name").fill("")
    jonas.press(who.locator("summary"))
    expect(problem(who)).to_be_visible()
    field(who, "name").fill("Isa")
    expect_saved(field(who, "name"))
    jonas.press(who.locator("summary"))
    expect(jonas.find(FIELDS)).to_have_count(0)
    expect(who.get_by_role("heading")).to_have_text("Isa")


def test_an_empty_sheet_opens_ready_to_edit_and_stays_so_while_it_is_filled(table):
    pia = table.seat("Pia").open(table.path)
    field(pia.page, "name").fill("Pia")
    pia.follow(button(pia.page, "Make the character"))
    pia.press(button(pia.find("#traits"), "Fight"))
    expect(pia.find("#builder [name=skill]")).to_have_count(1)
    expect(field(pia.find("#add-weapon"), "name")).to_be_visible()
    pia.reload()
    expect(pia.find("#details")).to_be_visible()
    expect(pia.find(FIELDS)).to_have_count(0)


def test_a_tap_on_the_sheet_puts_a_skill_or_a_weapon_into_the_roll(table, kai):
    kai.press(button(kai.show("details"), "Attack with Borrowed sabre"))
    expect(problem(kai.find("#toast"))).to_have_text("No opponent is in the scene.")
    kai.press(button(kai.find("#traits"), "Order"))
    expect(kai.find("#roll")).to_be_in_viewport()
    expect(ticked(kai, "domain")).to_have_text("Order")

    table.reveal(table.watchman)
    expect(kai.find("#builder-opponents")).to_be_attached()
    kai.press(button(kai.show("details"), "Attack with Borrowed sabre"))
    expect(kai.find("#odds")).to_contain_text("Borrowed sabre · Night watchman")
    expect(kai.find("#odds .pool")).to_have_text("3d10")


def test_the_fighting_skill_ticks_the_usual_weapon_and_another_skill_drops_it(table, kai):
    table.act(table.corvin, "items", kind="weapon", name="Pistol", damage="d8", tags=["One-shot"])
    table.act(table.corvin, "items", kind="weapon", name="Dirk", damage="d3")
    table.reveal(table.watchman)
    builder = kai.find("#builder")
    builder.get_by_label("Fight").check()
    expect(ticked(kai, "weapon")).to_have_count(0)
    builder.get_by_label("Night watchman").check()
    expect(ticked(kai, "weapon")).to_have_text("Borrowed sabre")
    expect(kai.find("#odds")).to_contain_text("Borrowed sabre")

    builder.get_by_label("Compel").check()
    expect(kai.find("#odds")).to_contain_text("No attack")
    builder.get_by_label("Fight").check()
    builder.get_by_label("Borrowed sabre").uncheck()
    builder.get_by_label("Order").check()
    expect(kai.find("#odds")).to_contain_text("3d10")
    expect(ticked(kai, "weapon")).to_have_count(0)

    roll(kai, "2 2 2", "Dirk")
    kai.reload()
    roll(kai, "2 2", "Night watchman", "Fight")
    assert [check["weapon"]["name"] for check in table.events("check")] == ["Dirk", "Dirk"]


def test_a_requested_fight_is_an_attack_on_the_sheet_and_in_the_dialog(table, gm, jonas):
    table.reveal(table.watchman)
    asked = [table.ysolde, table.corvin]
    table.api("POST", "roll-requests/", characters=asked, skill="Fight", npc=table.watchman)
    expect(jonas.find("#odds")).to_contain_text("Wick knife")
    gm.press(button(prompt(gm, "roll_request").filter(has_text="Corvin"), "Roll"))
    expect(gm.dialog.locator(".brief")).to_contain_text("Borrowed sabre")


def test_a_request_lends_ones_own_check_no_weapon_and_takes_no_other_skill(table, kai):
    table.reveal(table.watchman)
    for label in ("Night watchman", "Compel"):
        kai.find("#builder").get_by_label(label).check()
    table.api("POST", "roll-requests/", skill="Fight", npc=table.watchman)
    expect(kai.find("#odds")).to_contain_text("Borrowed sabre")
    kai.press(button(kai.show("details"), "Resist"))
    expect(problem(kai.find("#toast"))).to_contain_text("has set that already")
    kai.press(problem(kai.find("#toast")))
    kai.press(button(kai.show("play"), "Not now"))
    expect(kai.find("#odds")).to_contain_text("No attack")

    kai.find("#builder").get_by_label("Words and will").check()
    kai.find("#builder").get_by_label("Fight").check()
    expect(ticked(kai, "weapon")).to_have_text("Borrowed sabre")


@pytest.mark.parametrize("size", [(320, 640), (820, 1180), (1024, 768)])
def test_long_words_widen_nothing_and_the_dice_stay_in_reach(table, size):
    table.act(table.ysolde, "items", kind="mastery", name="Dach" * 20)
    for _ in range(4):
        table.act(table.ysolde, "wounds", description="A long and ragged cut. " * 4)
    width, height = size
    jonas = table.seat("Jonas", table.ysolde, viewport={"width": width, "height": height})
    expect(jonas.open(table.path).find("#roll")).to_be_in_viewport(ratio=0.99)
    expect(jonas.find("#details")).to_be_visible(visible=width > 320)
    for part in ("html", "#pane-play"):
        assert jonas.find(part).evaluate("part => part.scrollWidth <= part.clientWidth")


def test_an_effect_shows_when_it_applies_or_can_be_ticked(table, jonas):
    effects = {"Limp": ("blocks", "Sneak"), "Cough": ("harder", "Steal"), "Fear": ("harder", "")}
    effects["Sprain"] = ("harder", "Fight")
    for name, (kind, skill) in effects.items():
        rules = {"severity": "minor", "effects": [{"kind": kind, "skill": skill}]}
        table.act(table.ysolde, "fallout", track="mind", description=name, **rules)
    check = jonas.find(".check")

    def expect_shown(*names):
        for name in effects:
            expect(check.get_by_text(name).filter(visible=True)).to_have_count(int(name in names))

    expect_shown("Fear", "Sprain")
    check.get_by_label("Sneak", exact=True).check()
    expect_shown("Fear", "Sprain", "Limp")
    check.get_by_label("Steal", exact=True).check()
    expect_shown("Fear", "Sprain", "Cough")
    check.get_by_label("Steal", exact=True).uncheck()
    jonas.press(check.locator("#builder-more > summary"))
    check.get_by_label("Cough").check()
    expect(check.locator(".pool")).to_contain_text("one step worse")
    expect(jonas.find("#odds")).to_contain_text("Cough")


def test_a_companions_state_is_counted_down_on_the_sheet(table):
    tam = table.seat("Tam", table.tam).open(table.path)
    tam.press(button(tam.show("details"), "Patience: one less"))
    expect(tam.find("#companions")).to_contain_text("Patience 2/3")


def test_the_scene_takes_a_laptops_centre_when_the_session_starts(table):
    jonas = table.seat("Jonas", table.ysolde, LAPTOP).open(table.path)
    expect(jonas.find("#details")).to_be_visible()
    table.api("POST", "sessions/")
    expect(jonas.find("#pane-scene")).to_be_visible()
    expect(jonas.open(table.path).find("#pane-scene")).to_be_visible()
    jonas.show("details")
    jonas.reload()
    for part in ("#details", "#roll", "#log"):
        expect(jonas.find(part)).to_be_in_viewport()
    expect(jonas.find(".tabs [aria-pressed=true]")).to_have_attribute("data-tab", "details")


def test_conditions_and_an_attack_fit_a_phone_and_the_next_attack_takes_three_taps(german_table):
    table, hero = german_table, german_table.corvin
    table.edit(hero, domains=["Oberschicht", "Obrigkeit", "Unterwelt"])
    table.act(hero, "fallout", track="mind", severity="moderate", description="Schreckhaft")
    table.act(hero, "wounds", description="Säbelhieb über den Rippen")
    for npc in (table.watchman, table.collector, table.captain):
        table.reveal(npc)
    kai = table.seat("Kai", hero, locale="de-DE", viewport=LARGE_PHONE)
    check = kai.api("POST", f"characters/{hero}/checks/", faces=[2])
    table.gm.api(
        "POST", f"prompts/{check['data']['cost']['id']}/settle/", track="mind", amount=1, faces=[10]
    )
    builder = kai.open(table.path).find("#builder")
    for label in ("Hauptmann", "Kämpfen"):
        kai.press(builder.get_by_label(label))
    expect(kai.find("#odds")).to_contain_text("Geliehener Säbel")
    weapons, bar = (kai.find(part).bounding_box() for part in ("#builder-weapons", ".roll-bar"))
    assert kai.page.evaluate("scrollY") == 0
    assert weapons["y"] + weapons["height"] <= bar["y"]
    expect(kai.find("#conditions li")).to_contain_text(["Schreckhaft", "Säbelhieb"])

    roll(kai, "2")
    with kai.pressing(3):
        kai.press(builder.get_by_label("Kämpfen"))
        kai.press(builder.get_by_label("Obrigkeit"))
        expect(kai.find("#builder:not([data-js-busy], [data-js-held])")).to_be_attached()
        kai.press(kai.find("#roll"))
    kai.until(lambda: len(table.events("check")) == 3)
    last = table.events("check")[-1]
    assert (last["npc"]["id"], last["weapon"]["name"]) == (table.captain, "Geliehener Säbel")


@pytest.mark.parametrize("place", range(6))
def test_a_new_characters_sheet_fits_two_phone_screens_and_one_laptop(german_table, place):
    table = german_table
    table.api("POST", "library/starter/", language="de")
    entries = table.api("GET", "library/?limit=200")["results"]
    calling, background = (
        [entry for entry in entries if entry["kind"] == kind][place]
        for kind in ("class", "background")
    )
    chosen = [calling["id"], background["id"], *(each["entries"][0] for each in calling["choices"])]
    pia = table.seat("Pia", device=LAPTOP, locale="de-DE")
    pia.api("POST", f"{table.path[1:]}characters/", name="Pia Morgentau", from_library=chosen)
    pia.open(table.path).page.evaluate("document.fonts.ready")
    assert pia.find("#notes").bounding_box()["y"] <= 768

    pia.page.set_viewport_size(LARGE_PHONE)
    pia.show("details")
    assert pia.page.evaluate("document.documentElement.scrollHeight") <= 2 * 844


def test_a_weapons_effect_can_be_ticked_in_a_correction_while_that_weapon_is_chosen(table, gm):
    effects = [{"kind": "easier", "skill": "Fight"}]
    table.act(table.ysolde, "items", kind="weapon", name="Hook", damage="d3", effects=effects)
    table.reveal(table.watchman)
    entry = table.act(table.ysolde, "checks", npc=table.watchman, faces=[2])["entry"]
    gm.press(gm.find(f"#fold-{entry} > summary"))
    gm.press(button(gm.find(f"#entry-{entry}"), "Correct"))
    effect = gm.dialog.locator("[data-of-weapon]")
    expect(effect).to_be_attached()
    expect(effect).to_be_hidden()
    gm.dialog.locator("#correct-weapons").get_by_label("Hook").check()
    expect(effect).to_be_visible()


def test_the_editors_of_an_empty_sheet_close_once_it_is_played(table):
    mira = table.seat("Mira")
    character = mira.api("POST", f"{table.path[1:]}characters/", name="Pia")["id"]
    mira.open(table.path).show("details")
    expect(mira.find("#stress-editor")).to_have_attribute("open", "")
    table.act(character, "stress", track="mind", amount=1, faces=[10])
    expect(button(mira.find("#stress"), "Relief scene")).to_be_visible()
    expect(mira.find(".part > .editor[open]")).to_have_count(0)
