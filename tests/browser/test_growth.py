from playwright.sync_api import expect

from tests.browser.audit import Audit
from tests.browser.gestures import button, card, editing, enter, expect_saved, field, prompt, steps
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
    expect(player.find("#identity h2")).to_have_text(name)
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
            expect(player.find("#spread h2")).to_have_text("Toughness 9")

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

    armour = field(editing(pia, "stress"), "armour")
    armour.fill("7")
    expect_saved(armour)
    gm.press(card(gm, sheet["id"]).get_by_title("Changed by the player"))
    expect(gm.dialog).to_contain_text("Now: 7")
    audit(gm, "changes", "#dialog")
    gm.press(button(gm.dialog, "Mark as seen"))
    expect(gm.page.get_by_title("Changed by the player")).to_have_count(0)
    audit.expect_nothing()


def test_a_german_player_has_a_character_with_its_toughness_after_nine_taps(table):
    table.api("POST", "library/starter/", language="de")

    def look(player, step):
        if step == "result":
            expect(player.find("#spread h2")).to_have_text("Zähigkeit 9")

    _pia, taps = make_character(table, "Pia", 1, look, locale="de-DE")
    assert taps == 9
    assert table.api("GET", "characters/")["results"][-1]["max_toughness"] == 9


def at_the_last_step(table):
    """As a Priest, where a Thief would have other points."""
    for name, points in (("Priest", {"strength": 1, "willpower": 4}), ("Thief", {"endurance": 6})):
        table.api("POST", "library/", kind="class", name=name, grants={"abilities": points})
    player = table.seat("Mira").open(f"{table.path}new-character/?name=Pia")
    player.follow(button(player.page, "Choose").first)
    return player


def expect_spread(player, toughness, *numbers):
    expect(player.find("#spread h2")).to_have_text(f"Toughness {toughness}")
    fields = player.find("#spread :is(input, select)").all()
    assert tuple(int(each.input_value()) for each in fields) == numbers


def test_a_changed_spread_lasts_through_the_guide_and_a_refusal(table):
    table.api("PATCH", "", settings={"base_toughness": 3})
    player = at_the_last_step(table)
    expect_spread(player, 5, 0, 1, 0, 4, 4, 6, 8)
    player.press(button(player.page, "Strength: one point more"))
    player.press(button(player.page, "Endurance: one point less"))
    field(player.page, "abilities.resilience").fill("5")
    field(player.page, "dice.middle").select_option("10")
    changed = (8, 0, 2, 5, 4, 4, 10, 10)
    expect_spread(player, *changed)
    expect(player.find("#spread")).to_contain_text("Points in all: 11")

    # The step comes back as it was, and then again with the new numbers.
    with player.moving_on(), player.moving_on():
        player.page.evaluate("history.back()")
        expect(player.find("[name=points-resilience]")).to_have_value("5")
    with player.moving_on():
        player.page.evaluate("history.forward()")
    expect_spread(player, *changed)
    player.follow(player.find(".trail a"))
    player.follow(button(player.page, "Choose").last)
    expect_spread(player, *changed)

    endurance = field(player.page, "abilities.endurance")
    endurance.fill("100")
    player.press(player.find(".finish"))
    expect(player.find(".stepper .problem")).to_contain_text("from 0 to 99")
    expect(endurance).to_be_focused()
    endurance.fill("0")
    expect_spread(player, *changed)
    player.follow(player.find(".finish"))
    made = table.api("GET", "characters/")["results"][-1]
    assert (made["max_toughness"], *made["abilities"].values(), *made["dice"].values()) == changed


def test_a_spread_that_is_as_suggested_follows_the_class(table):
    player = at_the_last_step(table)
    suggestion = player.find("[data-suggests]")
    expect(suggestion).to_be_hidden()
    player.press(button(player.page, "Willpower: one point less"))
    player.reload()
    expect_spread(player, 6, 0, 1, 0, 3, 4, 6, 8)
    player.press(suggestion)
    expect_spread(player, 7, 0, 1, 0, 4, 4, 6, 8)
    player.follow(player.find(".trail a"))
    player.follow(button(player.page, "Choose").last)
    expect_spread(player, 8, 6, 0, 0, 0, 4, 6, 8)

    field(player.page, "abilities.endurance").fill("")
    expect(player.find("#spread h2")).to_have_text("Toughness 8")
    player.follow(player.find(".finish"))
    assert table.api("GET", "characters/")["results"][-1]["max_toughness"] == 8


def test_a_typed_name_survives_a_reload_and_an_empty_sheet_is_one_tap_away(table):
    table.api("POST", "library/", kind="class", name="Thief")
    player = table.seat("Mira").open(table.path)
    field(player.find("main"), "name").fill("Pia")
    player.reload()
    player.follow(button(player.page, "Empty sheet"))
    expect(player.find("#identity h2")).to_have_text("Pia")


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
