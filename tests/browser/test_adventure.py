"""From the front page through the adventure's four scenes, with the buttons that its texts name."""

from playwright.sync_api import expect

from tests.browser.audit import Audit
from tests.browser.gestures import (
    button,
    choice,
    enter,
    expect_closed,
    field,
    harm,
    link,
    prompt,
    roll,
    steps,
    type_dice,
    unfold,
)
from tests.browser.people import PASSWORD, PHONE


def join(crowd, invite, name, character):
    player = crowd.person(PHONE).open(invite)
    field(player.page, "name").fill(name)
    player.follow(button(player.page, "Join"))
    player.follow(button(player.find("#choice li").filter(has_text=character), "Claim"))
    return player


def begin(gm, scene):
    """By its link in the prep."""
    gm.press(link(gm.find("#pane-prep .prose"), scene))
    gm.press(button(gm.page.get_by_role("dialog"), "Begin"))
    expect(steps(gm, "new_scene").first).to_contain_text(scene)
    # Until the page's own timer has run out, it takes another start for a slip.
    gm.page.evaluate("new Promise((noticed) => setTimeout(() => setTimeout(noticed, 2000)))")


def from_the_notes(gm, words, action):
    gm.press(link(gm.find("#pane-scene .prose"), words).first)
    gm.press(button(gm.page.get_by_role("dialog"), action))


def reveal(gm, players, *labels):
    gm.press(link(gm.find("#pinned"), "Who pulls the strings"))
    for label in labels:
        thread = gm.find("#journal .board-label").filter(has=gm.page.get_by_text(label, exact=True))
        thread.hover()
        gm.press(thread.locator("[data-does=reveal]"))
        for player in players:
            expect(steps(player, "board_revealed").first).to_contain_text(f"– {label} →")
    gm.press(gm.find("#journal-close"))


def attack(gm, player, faces, damage):
    roll(player, faces, "Fight", "Order", "Captain Aurel Voss", "Borrowed sabre")
    type_dice(gm, prompt(gm, "attack"), damage)
    gm.press(button(prompt(gm, "attack"), "Deal damage"))
    expect(prompt(gm, "attack")).to_have_count(0)


def test_a_visitor_runs_the_first_session_for_two_players_and_keeps_the_campaign(crowd):
    gm = crowd.person().open("/")
    gm.follow(button(gm.page, "Look around first"))
    expect(link(gm.find("#pinned"), "Start here")).to_be_visible()
    gm.press(button(gm.find("#party"), "Invite players"))
    invite = gm.find("#shared-link").input_value()
    gm.press(button(gm.dialog, "Close"))
    jonas, kai = join(crowd, invite, "Jonas", "Odile"), join(crowd, invite, "Kai", "Corvin")
    players = (jonas, kai)
    gm.press(link(gm.find("#pane-prep .prose"), "Tallowside"))
    gm.press(button(gm.page.get_by_role("dialog"), "Show to everybody"))
    expect(jonas.find("#shown .leaflet-image-layer")).to_be_visible()
    expect(kai.find("#shown .board-card").filter(has_text="The Dry Boot")).to_be_visible()
    gm.press(button(gm.page, "Start a session"))
    expect(button(gm.page, "End the session")).to_be_visible()

    begin(gm, "A guest on a handcart")
    expect(jonas.show("scene")).to_contain_text("Emmerich Pell")
    from_the_notes(gm, "The torn page", "Show to everybody")
    expect(jonas.find("#shown")).to_contain_text("Venn, Odile, archivist")
    reveal(gm, players, "wrote", "paid")
    gm.find("#pane-scene").evaluate("(pane) => pane.scrollTo(0, 600)")

    begin(gm, "After office hours")
    expect(gm.find("#scene-name")).to_be_in_viewport()
    from_the_notes(gm, "A bill of sale", "Show to everybody")
    expect(kai.find("#shown")).to_contain_text("as sole heir")
    reveal(gm, players, "buys", "sells", "in debt to")
    from_the_notes(gm, "debt collector", "Into the scene")
    expect(kai.find("#in-scene")).to_contain_text("Debt collector")

    begin(gm, "The vigil")
    gm.press(button(gm.page, "Ask for a check"))
    for label in ("Resist", "Religion"):
        gm.dialog.get_by_label(label).check()
    unfold(gm, choice(gm.dialog, "stakes.track", "mind")).check()
    choice(gm.dialog, "stakes.amount", "d6").check()
    gm.press(button(gm.dialog, "Ask"))
    for player, faces in ((jonas, "9 4"), (kai, "3 2")):
        player.show("play")
        expect(prompt(player, "roll_request")).to_contain_text("d6 stress on Mind")
        roll(player, faces)
    harm(gm, prompt(gm, "cost"), "mind", "d6", "4 2")
    enter(prompt(gm, "fallout").get_by_role("textbox"), "Dreads deep water")
    expect(kai.find("#fallout")).to_contain_text("Dreads deep water")

    reveal(gm, players, "dictated", "blackmails", "will open")

    begin(gm, "The turn of the tide")
    reveal(gm, players, "drowned")
    attack(gm, kai, "8 2", "6")
    attack(gm, kai, "9 2", "2")
    gm.press(button(prompt(gm, "npc_wound"), "Wound it"))
    expect(kai.find("#odds")).to_contain_text("+")
    expect(prompt(gm, "npc_wound")).to_have_count(0)
    roll(jonas, "1 1", "Normal", "Fix")
    harm(gm, prompt(gm, "cost"), "toughness", "d8", "5")
    expect(prompt(jonas, "wound")).to_be_visible()
    for player in players:
        assert "Lucan" not in player.page.content()
    jonas.press(link(jonas.menu(), "Journal"))
    jonas.press(link(jonas.find("#journal"), "Who pulls the strings").first)
    jonas.press(button(jonas.find("#journal"), "As a list"))
    expect(jonas.find(".board-list")).to_contain_text("blackmails")
    expect(jonas.find("#journal")).not_to_contain_text("Grave 114")

    gm.press(button(gm.page, "End the session"))
    gm.press(button(gm.dialog, "End the session"))
    expect_closed(gm)
    gm.follow(link(gm.page, "Keep this campaign"))
    field(gm.page, "username").fill("Visitor")
    field(gm.page, "password").fill(PASSWORD)
    gm.follow(button(gm.page, "Set the password"))
    gm.follow(link(gm.page, "To your campaigns"))
    gm.follow(link(gm.page, "Tomorrow’s Dead"))
    expect(link(gm.page, "Keep this campaign")).to_have_count(0)


def test_a_visitors_first_screen_is_accessible_on_a_phone(crowd):
    visitor, audit = crowd.person(PHONE, locale="de-DE").open("/"), Audit()
    visitor.follow(button(visitor.page, "Erst mal umsehen"))
    for pane in ("party", "prep", "scene"):
        visitor.show(pane)
        audit(visitor, pane)
    audit.expect_nothing()
