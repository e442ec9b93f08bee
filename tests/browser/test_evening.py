"""From sign-up to laying low, within the clicks that each job may take."""

import re

from playwright.sync_api import expect

from tests.browser.gestures import (
    button,
    card,
    chat_box,
    choice,
    editing,
    enter,
    expect_closed,
    field,
    harm,
    marks,
    prompt,
    roll,
    steps,
    type_dice,
)
from tests.browser.people import LAN_HOST, PASSWORD, PHONE


def start_campaign(gm, address, username):
    """Returns the invite link."""
    gm.open(address)
    field(gm.page, "username").fill(username)
    field(gm.page, "password").fill(PASSWORD)
    field(gm.page, "name").fill("Nights in Karmesin")
    field(gm.page, "sample").check()
    field(gm.page, "starter").uncheck()
    gm.follow(button(gm.page, "Start the campaign"))
    gm.press(button(gm.find("#party"), "Invite players"))
    return gm.find("#shared-link").input_value()


def join(crowd, invite, name):
    player = crowd.person(PHONE).open(invite)
    field(player.page, "name").fill(name)
    player.follow(button(player.page, "Join"))
    return player


def claim(player, name):
    player.follow(button(player.find("#choice li").filter(has_text=name), "Claim"))


def test_a_gm_and_two_players_play_an_evening_without_a_reload(crowd):
    gm = crowd.person()
    invite = start_campaign(gm, "/", "Evening")
    gm.press(button(gm.dialog, "Close"))

    jonas = join(crowd, invite, "Jonas")
    claim(jonas, "Ysolde")
    ysolde = gm.find("#party article").filter(has_text="Ysolde")
    expect(ysolde.locator("[data-js-online]")).to_contain_text("Jonas")

    ozlem = join(crowd, invite, "Özlem")
    field(ozlem.page, "name").fill("Änne Rauch")
    ozlem.follow(button(ozlem.page, "Make the character"))
    details = ozlem.show("details")
    ozlem.press(button(details, "Fight"))
    field(details, "character_class").fill("Bell ringer")
    for other in (gm, jonas):
        expect(other.find("#party article").filter(has_text="Änne")).to_contain_text("Bell ringer")
    ozlem.show("play")
    roll(ozlem, "9 2", "Fight")
    everybody = (gm, jonas, ozlem)
    for person in everybody:
        expect(steps(person, "check").locator(".outcome")).to_have_text(["Success"])
    expect(ozlem.find("#last-result")).to_contain_text("Success")

    roll(jonas, "6 3 1", "Sneak", "Crime")
    assert (jonas.screens, ozlem.screens) == (3, 3)
    for person in everybody:
        expect(steps(person, "check").first).to_contain_text("Success at a cost")
        expect(steps(person, "check").first).to_contain_text("real dice")
    expect(jonas.page.get_by_text("The GM is about to").filter(visible=True)).to_have_count(1)

    harm(gm, prompt(gm, "cost"), "mind", "d6", "4 2")
    for person in everybody:
        entry = person.find("#log > li").first
        expect(entry).to_contain_text("Success at a cost")
        expect(entry).to_contain_text("takes 4 stress on Mind")
        expect(entry).to_contain_text("Minor fallout")
        expect(prompt(person, "cost")).to_have_count(0)
        seen = person.find("#party article").filter(has_text="Ysolde")
        expect(marks(seen, "mind")).to_have_text("1")
    expect(marks(jonas.find("#stress"), "mind")).to_have_text("1")

    enter(prompt(gm, "fallout").get_by_role("textbox"), "Hears the lamps whisper")
    expect(prompt(gm, "fallout")).to_have_count(0)
    expect(jonas.find("#fallout")).to_contain_text("Hears the lamps whisper")
    for person in everybody:
        expect(steps(person, "stress")).to_contain_text("Hears the lamps whisper")

    gm.press(button(gm.show("party"), "Lay low"))
    gm.press(button(gm.dialog, "Lay low"))
    expect_closed(gm)
    expect(marks(jonas.find("#stress"), "mind")).to_have_text("0")
    expect(jonas.find("#fallout")).to_contain_text("Hears the lamps whisper")
    note = prompt(gm, "world_note")
    field(note, "text").fill("The watch has a new captain.")
    field(note, "share").check()
    gm.press(button(note, "Note it"))
    for person in everybody:
        expect(steps(person, "laid_low")).to_have_count(1)
        expect(steps(person, "world_noted")).to_contain_text("The watch has a new captain.")


def test_a_table_plays_over_plain_http_under_a_name_on_the_lan(crowd, server):
    gm = crowd.person()
    link = re.search(r"/signup/\S+", server.run("signup-link").stdout)[0]
    invite = start_campaign(gm, f"http://{LAN_HOST}:{server.port}{link}", "Cellar")
    assert gm.page.evaluate("isSecureContext") is False
    assert invite.startswith(f"http://{LAN_HOST}:{server.port}/join/")
    expect(gm.dialog.get_by_role("img", name="QR code")).to_be_visible()
    gm.press(button(gm.dialog, "Copy"))
    gm.press(button(gm.dialog, "Close"))
    chat_box(gm).press("ControlOrMeta+v")
    expect(chat_box(gm)).to_have_value(invite)

    jonas = join(crowd, invite, "Jonas")
    claim(jonas, "Ysolde")
    roll(jonas, "3")
    harm(gm, prompt(gm, "cost"), "silver", "d3", "2 9")
    expect(marks(jonas.find("#stress"), "silver")).to_have_text("2")
    field(editing(jonas, "who"), "name").fill("Ysolde the Quiet")
    expect(gm.find("#party")).to_contain_text("Ysolde the Quiet")


def test_a_usual_check_takes_three_taps_and_shows_its_odds_first(table, jonas):
    builder = jonas.find("#builder")
    with jonas.pressing(3):
        jonas.press(builder.get_by_label("Sneak"))
        jonas.press(builder.get_by_label("Crime"))
        expect(jonas.find("#odds")).to_contain_text("3d10")
        expect(jonas.find("#odds tr.critical_success")).to_contain_text("27")
        expect(jonas.find("#roll")).to_be_in_viewport()
        jonas.press(jonas.find("#roll"))
    expect(steps(jonas, "check")).to_contain_text("1 + Sneak + Crime")
    expect(builder.get_by_label("Sneak")).not_to_be_checked()
    expect(jonas.find("#odds")).to_contain_text("1d10")
    assert [len(check["dice"]) for check in table.events("check")] == [3]


def test_a_second_skill_replaces_the_first(jonas):
    builder = jonas.find("#builder")
    jonas.press(builder.get_by_label("Sneak"))
    jonas.press(builder.get_by_label("Steal"))
    expect(builder.locator("[name=skill]:checked")).to_have_value("Steal")
    expect(jonas.find("#odds")).to_contain_text("2d10")


def test_the_whole_party_regenerates_in_two_clicks(table, gm):
    for character in (table.ysolde, table.corvin):
        table.act(character, "damage", amount=1)
    expect(marks(card(gm, table.corvin), "toughness")).to_have_text("8/9")
    with gm.pressing(2):
        gm.press(button(gm.page, "Regeneration"))
        gm.press(button(gm.dialog, "Regenerate"))
    expect(marks(card(gm, table.ysolde), "toughness")).to_have_text("8/8")
    expect(marks(card(gm, table.corvin), "toughness")).to_have_text("9/9")


def test_a_player_asks_for_relief_and_refresh_and_the_gm_allows_it(table, gm, jonas):
    table.act(table.ysolde, "stress", track="silver", amount=6, faces=[10])
    silver = marks(jonas.find("#stress"), "silver")

    jonas.press(jonas.show("details").locator("#ask-relief"))
    jonas.press(choice(jonas.dialog, "track", "silver"))
    jonas.press(choice(jonas.dialog, "amount", "d3"))
    type_dice(gm, prompt(gm, "ask"), "2")
    gm.press(button(prompt(gm, "ask"), "Allow"))
    expect(silver).to_have_text("4")

    jonas.press(jonas.find("#ask-refresh"))
    enter(jonas.dialog.get_by_label("Amount as a number"), "3")
    expect(prompt(gm, "ask")).to_contain_text("Put out a light")
    gm.press(button(prompt(gm, "ask"), "Allow"))
    expect(silver).to_have_text("1")


def test_the_gm_sees_who_is_connected(table, gm, jonas):
    online = card(gm, table.ysolde).locator("[data-js-online]")
    expect(online).to_have_count(1)
    table.redraw(gm)
    expect(online).to_have_count(1)
    jonas.page.close()
    expect(online).to_have_count(0)
