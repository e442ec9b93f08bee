from playwright.sync_api import expect

from tests.browser.audit import Audit
from tests.browser.gestures import button, card, enter, expect_saved, field, prompt, steps
from tests.browser.people import PHONE


def make_character(table, name, pick, look=lambda player, step: None, **options):
    """From the invite link to the sheet. Gives the player and the taps, those into fields too."""
    player, taps = table.crowd.person(PHONE, **options).open(table.invite), 0

    def fill_in(text):
        player.press(field(player.find("main"), "name"))
        player.page.keyboard.type(text)
        return player.find("main form .primary").first

    def go_on(control):
        nonlocal taps
        taps += player.page.evaluate("window.presses") - pressed[0] + 1
        player.follow(control)
        pressed[0] = player.page.evaluate("window.presses")

    pressed = [player.page.evaluate("window.presses")]
    go_on(fill_in(f"Player of {name}"))
    look(player, "lobby")
    go_on(fill_in(name))
    while choices := player.find(".options .primary").all():
        look(player, f"step {taps}")
        go_on(choices[pick % len(choices)])
    look(player, "result")
    go_on(player.find(".finish"))
    expect(player.find("#identity h1")).to_have_text(name)
    return player, taps


def test_a_new_player_makes_a_character_advances_and_edits_it(table, gm):
    table.api("POST", "library/starter/")
    audit = Audit()

    def look(player, step):
        if step in ("step 4", "result"):
            heading = player.find("h1").inner_text()
            player.reload()
            expect(player.find("h1")).to_have_text(heading)
            audit(player, step)
        if step == "result":
            expect(player.find("main")).to_contain_text("enter your four abilities")

    pia, taps = make_character(table, "Pia", 0, look)
    assert taps <= 12
    sheet = table.api("GET", "characters/")["results"][-1]
    assert all(sheet[part] for part in ("character_class", "background", "skills", "items"))

    with gm.pressing(2):
        gm.press(button(gm.page, "More for the party"))
        gm.press(button(gm.dialog, "Medium advance"))
    with pia.pressing(2):
        pia.press(button(prompt(pia, "advance"), "Choose"))
        expect(pia.dialog).to_contain_text("Medium advance")
        audit(pia, "advance", "#dialog")
        pia.press(pia.dialog.locator("[name=entry]").first)
    expect(prompt(pia, "advance")).to_have_count(0)
    gm.press(button(steps(gm, "advance_spent"), "Undo"))
    expect(prompt(pia, "advance")).to_be_visible()

    pia.press(pia.find("#no-abilities a"))
    expect(field(pia.page, "abilities.endurance")).to_be_in_viewport()
    field(pia.page, "abilities.endurance").fill("2")
    expect(pia.find("#no-abilities")).to_have_count(0)

    armour = pia.show("details").locator("[data-field=armour]")
    armour.fill("7")
    expect_saved(armour)
    gm.press(card(gm, sheet["id"]).get_by_title("Changed by the player"))
    expect(gm.dialog).to_contain_text("Now: 7")
    audit(gm, "changes", "#dialog")
    gm.press(button(gm.dialog, "Mark as seen"))
    expect(gm.page.get_by_title("Changed by the player")).to_have_count(0)
    audit.expect_nothing()


def test_a_typed_name_survives_a_reload_and_an_empty_sheet_is_one_tap_away(table):
    table.api("POST", "library/", kind="class", name="Thief")
    player = table.seat("Mira").open(table.path)
    field(player.find("main"), "name").fill("Pia")
    player.reload()
    player.follow(button(player.page, "Empty sheet"))
    expect(player.find("#identity h1")).to_have_text("Pia")


def test_enter_in_the_name_of_an_own_ability_spends_nothing(table, jonas):
    table.api("POST", "advances/", tier="low", characters=[table.ysolde])
    jonas.press(button(prompt(jonas, "advance"), "Choose"))
    enter(field(jonas.dialog, "name"), "Roof paths")
    expect(field(jonas.dialog, "text")).to_be_focused()
    jonas.page.keyboard.type("Nobody follows.")
    jonas.press(button(jonas.dialog, "Take it"))
    expect(prompt(jonas, "advance")).to_have_count(0)
    line = table.sheet(table.ysolde)["items"][-1]
    assert (line["name"], line["description"]) == ("Roof paths", "Nobody follows.")


def test_a_name_corrected_on_the_last_step_stays(table):
    for name in ("Priest", "Thief"):
        table.api("POST", "library/", kind="class", name=name)
    player = table.seat("Mira").open(f"{table.path}new-character/?name=Pai")
    name = field(player.find("main"), "name")
    player.follow(button(player.page, "Choose").first)
    enter(name, "Pia")
    player.follow(player.find(".trail a"))
    player.follow(button(player.page, "Choose").last)
    expect(name).to_have_value("Pia")

    name.fill("Pia Voss")
    # The step comes back as it was, and then again with the new name.
    with player.moving_on(), player.moving_on():
        player.page.evaluate("history.back()")
        expect(player.find(".eyebrow")).to_have_text("Pia Voss")
    player.follow(button(player.page, "Choose").last)
    player.follow(player.find(".finish"))
    made = table.api("GET", "characters/")["results"][4:]
    assert [(each["name"], each["character_class"]) for each in made] == [("Pia Voss", "Thief")]
