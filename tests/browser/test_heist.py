"""A heist of four scenes, prepared and run on the dashboard, in German."""

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import (
    button,
    choice,
    expect_closed,
    expect_saved,
    field,
    link,
    prompt,
    steps,
    type_dice,
    unfold,
)
from tests.browser.people import LAPTOP, PHONE, TABLET
from tests.browser.test_prepared_scenes import enter, lines
from tests.browser.test_scene import expect_loaded
from tests.party import picture

CLOCKS = ["Alarm im Haus", "Das Schloss gibt nach", "Die Ablösung naht", "Der Küster wacht auf"]
SCENES = {
    "Der Auftrag": {"place": ["Zum krummen Docht"], "person": ["Mutter Grell"]},
    "Am Kanaltor": {"place": ["Die Pforte"], "clock": CLOCKS[:1]},
    "Im Gewölbe": {
        "place": ["Die Schatzkammer"],
        "person": ["Küster Ambros"],
        "opponent": ["Torwache", "Hauptmann Drossel"],
        "clock": CLOCKS,
    },
    "Über die Dächer": {"clock": CLOCKS[:1]},
}
PREP = """- [ ] [[Der Auftrag]]: sie zeigt den [[Brief des Küsters]]
- [ ] [[Am Kanaltor]] döst ein [[Wachhund]]. Jeder Lärm treibt [[Alarm im Haus]] voran.
- [ ] [[Im Gewölbe]] wartet [[Hauptmann Drossel]].
- [ ] Flucht [[Über die Dächer]]"""
# A start that follows another sooner counts as a slip of the finger, or as a second GM's.
SHORTEST_SCENE_MS = 2500
CROWDED = {".card": 5, "#prompts > .cost": 3, "#opponents .npc": 4, "#clocks > ul > .clock": 4}


@pytest.fixture
def heist(german_table):
    table = german_table
    table.pia = table.api("POST", "characters/", name="Pia Morgentau")["id"]
    table.api("POST", "library/", kind="opponent", name="Torwache")
    table.api("POST", "library/", kind="fallout", name="Erkannt", track="silver", severity="minor")
    table.api("POST", "npcs/", name="Wachhund", toughness=3)
    table.api("POST", "pages/", title="Brief des Küsters", kind="handout", text="Kommt allein.")
    table.player = table.seat("Jonas", table.ysolde, locale="de-DE").open(table.path)
    return table


def at_the_dashboard(table, device):
    gm = table.crowd.person(device, cookies=table.gm.http.cookies, locale="de-DE")
    return gm.open(table.path)


def prepare(gm):
    for name, parts in SCENES.items():
        field(gm.find("#prepare-scene"), "name").fill(name)
        gm.page.keyboard.press("Enter")
        for kind, names in parts.items():
            for count, each in enumerate(names, start=1):
                enter(gm, kind, each)
                expect(lines(gm, kind)).to_have_count(count)
        if "opponent" in parts:
            gm.dialog.get_by_label("Anzahl: Torwache").select_option("3")
            image = {"name": "a.png", "mimeType": "image/png", "buffer": picture().getvalue()}
            gm.dialog.get_by_label("Bild wählen").set_input_files(image)
            expect_loaded(gm, gm.dialog.locator(".cover img"))
        gm.press(button(gm.dialog, "Fertig"))
        expect_closed(gm)
    gm.press(gm.find("#prep summary"))
    field(gm.find("#prep"), "prep").fill(PREP)
    expect_saved(field(gm.find("#prep"), "prep"))
    gm.press(gm.find("#prep summary"))


def from_the_prep(gm, name, action):
    gm.press(link(gm.find("#prep"), name))
    gm.press(button(gm.find("#preview"), action))


def begin(gm, name):
    gm.page.wait_for_timeout(SHORTEST_SCENE_MS)
    with gm.pressing(1):
        gm.press(button(gm.find("#prepared-scenes"), f"Beginnen: {name}"))
    expect(gm.find("#scene-name")).to_have_text(name)


def fail(table, character):
    return table.act(character, "checks", faces=[3])["data"]["cost"]["id"]


def expect_everything_at_hand(gm, device):
    """On a laptop all is in view. Elsewhere one tab or one scroll reaches each thing."""
    for selector, count in CROWDED.items():
        things = gm.find(selector)
        expect(things).to_have_count(count)
        gm.show(things.first.evaluate("(thing) => thing.closest('.pane').dataset.pane"))
        for thing in things.all():
            if device is not LAPTOP:
                thing.evaluate("(thing) => thing.scrollIntoView({ block: 'center' })")
            expect(thing).to_be_in_viewport(ratio=0.99)
    expect(gm.find(".settle:visible")).to_have_count(0 if device is PHONE else 1)
    for pane in ("party", "prep", "scene", "waiting", "log"):
        assert gm.show(pane).bounding_box()["height"] > (100 if device is PHONE else 200)


@pytest.mark.parametrize("device", [LAPTOP, TABLET], ids=["laptop", "tablet"])
def test_a_heist_is_prepared_and_run_without_leaving_the_dashboard(heist, device):
    gm, player = at_the_dashboard(heist, device), heist.player
    prepare(gm)
    assert not any(word in player.page.content() for word in ("Auftrag", "Grell", "Drossel"))
    gm.press(gm.find("#session-start"))
    expect(gm.find("#session-end")).to_be_visible()

    from_the_prep(gm, "Der Auftrag", "Beginnen")
    expect(player.find("#scene")).to_contain_text("Mutter Grell")
    from_the_prep(gm, "Brief des Küsters", "Allen zeigen")
    expect(player.find("#shown")).to_contain_text("Kommt allein.")
    gm.press(gm.find("#prep .task").first)
    expect(gm.find("#prep input[checked]")).to_have_count(1)

    begin(gm, "Am Kanaltor")
    from_the_prep(gm, "Wachhund", "In die Szene")
    expect(player.find("#opponents")).to_contain_text("Wachhund")
    from_the_prep(gm, "Alarm im Haus", "Alarm im Haus: einen Schritt vor")
    expect(player.find("#clocks")).to_contain_text("1/4")
    gm.press(button(gm.find("#pane-party"), "Probe fordern"))
    gm.press(unfold(gm, choice(gm.dialog, "stakes.track", "silver")))
    gm.dialog.locator("[data-stakes] [type=text]").fill("3")
    gm.press(button(gm.dialog, "Fordern"))
    request = prompt(player, "roll_request")
    expect(request).to_contain_text("3 Belastung")
    player.api("POST", f"prompts/{request.get_attribute('id')[7:]}/roll/", faces=[3])
    type_dice(gm, prompt(gm, "cost"), "2")
    with gm.pressing(1):
        gm.press(button(prompt(gm, "cost"), "Einsatz"))
    with gm.pressing(1):
        gm.press(button(gm.find(".waiting"), "Erkannt"))
    expect(gm.find(f"#card-{heist.ysolde}")).to_contain_text("Erkannt")

    begin(gm, "Im Gewölbe")
    expect_loaded(player, player.show("scene").locator(".vista img"))
    expect(player.find("#opponents")).to_contain_text("Torwache × 3")
    heist.act(heist.tam, "wounds", description="Säbelhieb über den Rippen")
    first, *_others = (fail(heist, who) for who in (heist.corvin, heist.odile, heist.pia))
    expect_everything_at_hand(gm, device)
    if device is TABLET:
        expect_everything_at_hand(at_the_dashboard(heist, PHONE), PHONE)
    cost = gm.find(f"#prompt-{first}")
    with gm.pressing(2):
        gm.press(choice(cost, "track", "mind"))
        gm.press(choice(cost, "amount", "d3"))
    expect(prompt(gm, "cost")).to_have_count(2)
    with gm.pressing(1):
        gm.press(button(gm.find("#clocks"), "Das Schloss gibt nach: einen Schritt vor"))
    expect(steps(gm, "clock_ticked")).to_have_count(2)

    begin(gm, "Über die Dächer")
    with gm.pressing(1):
        gm.press(button(steps(gm, "new_scene").first, "Rückgängig"))
    expect(player.find("#opponents")).to_contain_text("Torwache × 3")
    begin(gm, "Über die Dächer")
    expect(player.find("#opponents")).to_be_hidden()

    gm.press(gm.find("#session-end"))
    gm.dialog.locator("textarea").fill("Die Glocke ist unser.")
    gm.press(button(gm.dialog, "Spielabend beenden"))
    expect(gm.find("#session-start")).to_be_visible()
    (chapter,) = player.api("GET", heist.path[1:] + "story/")["chapters"]
    assert chapter["summary"] == "Die Glocke ist unser."
    assert [line["text"] for line in chapter["story"] if line["text"] in SCENES] == [*SCENES]
