"""Who sits at the table, and how they get back in."""

import httpx
from playwright.sync_api import expect

from tests.browser.gestures import button, card, enter, field, link, prompt, roll, steps
from tests.browser.people import PASSWORD, PHONE


def ask_for_seat(crowd, table, name):
    phone = crowd.person(PHONE).open(table.invite)
    field(phone.page, "name").fill(name)
    phone.follow(button(phone.page, "Join"))
    phone.follow(button(phone.page, "That’s me"))
    expect(phone.page.get_by_role("heading")).to_have_text("Waiting for the GM")
    return phone


def seat(gm, name):
    return gm.find("#seats li").filter(has_text=name)


def test_a_seat_moves_to_a_new_phone_in_one_click(crowd, table, gm, jonas):
    phone = ask_for_seat(crowd, table, "Jonas")
    with phone.moving_on(), jonas.moving_on(), gm.pressing(1):
        gm.press(button(prompt(gm, "claim"), "Move the seat"))
    roll(phone, "9")
    expect(steps(gm, "check")).to_contain_text("Ysolde")
    assert "Ysolde" not in jonas.page.content()


def test_a_declined_claim_says_so(crowd, table, gm):
    table.seat("Jonas", table.ysolde)
    phone = ask_for_seat(crowd, table, "Jonas")
    gm.press(button(prompt(gm, "claim"), "Decline"))
    expect(phone.find("main")).to_contain_text("has not given you that seat")


def test_a_renewed_invite_voids_the_old_link(crowd, table, gm):
    gm.press(button(gm.menu(), "Invite players"))
    shared = gm.find("#shared-link")
    expect(gm.dialog).to_contain_text("--lan")
    old = shared.input_value()
    gm.press(button(gm.dialog, "Make a new link"))
    expect(shared).not_to_have_value(old)
    guest = crowd.person(PHONE).open(old)
    expect(guest.find("main")).to_contain_text("no longer works")
    guest.open(shared.input_value())
    expect(button(guest.page, "Join")).to_be_visible()


def test_a_player_becomes_a_gm_and_a_player_again(table, gm, jonas):
    gm.follow(link(gm.page, "Settings"))
    with jonas.moving_on():
        gm.press(button(seat(gm, "Jonas"), "Make a GM"))
    jonas.open(table.path)
    expect(jonas.show("scene")).to_contain_text("Aurel Voss")
    expect(gm.find("[data-js-busy], [data-js-held]")).to_have_count(0)
    with jonas.moving_on():
        gm.press(button(seat(gm, "Jonas"), "Make a player"))
    expect(jonas.find("#roll")).to_be_visible()
    assert "Aurel Voss" not in jonas.page.content()


def test_a_removed_player_loses_the_page_and_their_invite_at_once(table, gm, jonas):
    invite = table.api("GET", "")["invite_code"]
    gm.follow(link(gm.page, "Settings"))
    with jonas.moving_on():
        gm.press(button(gm.page, "Remove Jonas"))
    assert "Ysolde" not in jonas.page.content()
    expect(seat(gm, "Jonas")).to_have_count(0)
    assert table.api("GET", "")["invite_code"] != invite


def test_a_character_that_changes_hands_takes_its_dice_and_notes_along(table, gm, jonas, kai):
    table.edit(table.ysolde, private_notes="I serve the captain")
    kai.open(f"/characters/{table.ysolde}/")
    gm.press(gm.find(f"#card-{table.ysolde}-more"))
    field(gm.dialog, "owner").select_option(label="Kai")
    with jonas.moving_on(), kai.moving_on():
        gm.press(button(gm.dialog, "Hand over"))
    expect(card(gm, table.ysolde)).to_contain_text("Kai")
    expect(jonas.find("#roll")).to_have_count(0)
    assert "I serve the captain" not in jonas.page.content()
    expect(field(kai.page, "private_notes")).to_have_value("I serve the captain")
    expect(jonas.find("#details")).to_be_visible()
    kai.show("play")
    roll(kai, "9")
    expect(steps(gm, "check")).to_contain_text("Ysolde")


def test_a_guest_adds_a_password_and_logs_in_elsewhere(crowd, jonas):
    jonas.follow(link(jonas.menu(), "Account"))
    field(jonas.page, "username").fill("jonas")
    field(jonas.page, "password").fill(PASSWORD)
    jonas.follow(button(jonas.page, "Set the password"))
    expect(jonas.find("main")).to_contain_text("Your password is saved.")

    laptop = crowd.person().open("/login/")
    field(laptop.page, "username").fill("jonas")
    field(laptop.page, "password").fill(PASSWORD)
    laptop.follow(button(laptop.page, "Log in"))
    laptop.follow(link(laptop.page, "The Lanterns"))
    expect(laptop.page.get_by_role("heading", level=1)).to_have_text("Ysolde Marrow")


def test_a_token_is_shown_once_and_works_until_it_is_revoked(table):
    jonas = table.seat("Jonas").open("/account/")
    enter(jonas.page.get_by_label("What is it for?"), "Dice bot")
    expect(jonas.find("#tokens")).to_contain_text("Dice bot")
    token = jonas.find("#new-token").input_value()

    def status():
        headers = {"Authorization": f"Token {token}"}
        address = f"{jonas.url}/api/v1{table.path}"
        return httpx.get(address, headers=headers, trust_env=False, timeout=60).status_code

    assert status() == 200
    jonas.reload()
    expect(jonas.find("#new-token")).to_have_value("")
    jonas.press(button(jonas.page, "Revoke"))
    expect(jonas.find("#tokens li")).to_have_count(0)
    assert status() == 401


def test_of_two_claims_for_one_seat_the_earlier_is_marked(crowd, table, gm):
    table.seat("Jonas", table.ysolde)
    ask_for_seat(crowd, table, "Jonas")
    phone = ask_for_seat(crowd, table, "Jonas")
    expect(prompt(gm, "claim")).to_have_count(2)
    with phone.moving_on():
        gm.press(button(prompt(gm, "claim").filter(has_not_text="Another device"), "Move the seat"))
    expect(phone.find("h1")).to_have_text("Ysolde Marrow")


def test_a_co_gm_who_steps_down_lands_on_their_sheet(table):
    jonas = table.seat("Jonas", table.ysolde)
    own_seat = jonas.api("GET", table.path[1:])["member"]
    table.gm.api("POST", f"members/{own_seat}/role/", role="gm")
    jonas.open(table.path + "settings/")
    jonas.follow(button(seat(jonas, "Jonas"), "Make a player"))
    expect(jonas.find("h1")).to_have_text("Ysolde Marrow")


def test_a_member_who_is_made_a_gm_while_choosing_lands_on_the_dashboard(table):
    mira = table.seat("Mira").open(table.path)
    own_seat = mira.api("GET", table.path[1:])["member"]
    with mira.moving_on():
        table.gm.api("POST", f"members/{own_seat}/role/", role="gm")
    expect(mira.find("h1")).to_have_text("Dashboard")
