"""Every page, pane and dialog, in both themes and at both widths, in the thick of an evening."""

import re

import pytest
from playwright.sync_api import expect

from sheets.web import dialogs
from tests.browser.audit import Audit
from tests.browser.gestures import (
    button,
    card,
    chat_box,
    editing,
    enter,
    field,
    problem,
    steps,
    upload,
)
from tests.browser.people import LAPTOP, PHONE
from tests.features import call_each

ON_THE_DASHBOARD = ("characters/", "clocks/", "npcs/", "resolution/", "setup/")
NOTES = """# Plans
[A map](/) and `code`, ==marked==.[^1]

###### Jobs
- [ ] Pay Piet

> [!warning]- Careful
> He bites.

> [!tip]
> Bring eels.

[^1]: By the ferryman."""
LONG_NAME = "Großmeisterin Änne-Walburga von Überlingen-Drachenfels"


@pytest.fixture(params=[LAPTOP, PHONE], ids=["laptop", "phone"])
def device(request):
    return request.param


@pytest.fixture
def audit():
    return Audit()


@pytest.fixture
def host(crowd, table, device):
    return crowd.person(device, table.gm.http.cookies)


@pytest.fixture
def player(table, device):
    """Plays Ysolde, at a table where every kind of prompt waits."""
    jonas, ysolde = table.seat("Jonas", table.ysolde, device), table.ysolde
    table.edit(ysolde, name=LONG_NAME, armour=2, notes=NOTES)
    table.api("POST", "sessions/")
    call_each("set_the_table", table)
    table.api("POST", "lay-low/")
    table.reveal(table.captain)
    table.reveal(table.watchman)
    table.act(ysolde, "stress", track="mind", amount=6, faces=[1])
    table.act(ysolde, "stress", track="silver", amount=3, faces=[10])
    table.act(ysolde, "damage", amount=20)
    table.act(ysolde, "companions", name="Moth")
    table.act(ysolde, "checks", npc=table.watchman, weapon="unarmed", faces=[6])
    table.act(table.corvin, "checks", faces=[1], secret=True)
    undone = table.act(table.odile, "checks", faces=[10])["seq"]
    table.api("POST", f"events/{undone}/undo/")
    for npc in (table.watchman, table.captain):
        table.gm.api("POST", f"npcs/{npc}/damage/", amount=8, attacker=ysolde)
    table.api("POST", "roll-requests/", characters=[ysolde], skill="Sneak")
    table.act(table.odile, "by-hand", out=True)
    table.say("/r 3d6kh2+1")
    jonas.api("POST", f"characters/{ysolde}/asks/", way="relief", track="silver", amount="d3")
    return jonas


def audit_panes(audit, person, name):
    audit(person, name)
    for tab in person.find(".tabs [aria-pressed=false]:visible").element_handles():
        pane = tab.get_attribute("data-tab")
        person.show(pane)
        audit(person, f"{name}, {pane}", f"[data-pane={pane}]")


def audit_dialogs(audit, person):
    """Opens one of each kind that the page or another dialog offers, and returns the kinds."""
    openers = person.find("[aria-haspopup=dialog][hx-get]")
    found, seen = {}, set()
    while True:
        for address in openers.evaluate_all("all => all.map((b) => b.getAttribute('hx-get'))"):
            found.setdefault(re.sub(r"\d+/", "", address), address)
        # axe would walk the whole screen behind each dialog.
        person.find("main").evaluate("main => main.replaceChildren()")
        if not (left := found.keys() - seen):
            return seen
        seen.add(kind := min(left))
        person.dialog.evaluate("dialog => dialog.close()")
        expect(person.dialog).to_be_empty()
        person.page.evaluate(
            "address => htmx.ajax('GET', address, { target: '#dialog', swap: 'innerHTML' })",
            found[kind],
        )
        expect(person.dialog).to_be_visible()
        audit(person, kind, "#dialog")


def test_the_audit_finds_what_it_looks_for(crowd, audit):
    visitor = crowd.person(PHONE).open("/login/")
    visitor.find("main").evaluate("""(main) => {
      main.innerHTML = "<p>Faint</p><button></button><button></button>";
      main.style.cssText = "width: 500px; gap: 0; color: #777; background: #888";
      for (const button of main.querySelectorAll("button")) {
        button.style.cssText = "min-height: 0; height: 9px";
      }
    }""")
    audit(visitor, "spoilt")
    findings = "\n".join(audit.findings)
    for flaw in ("button-name", "target-size", "light: color-contrast", "sideways", "target of"):
        assert flaw in findings


def test_the_way_in_is_accessible(crowd, table, device, audit):
    table.seat("Jonas")
    visitor = crowd.person(device)
    for path in ("/", "/login/", "/no-such-page/", table.invite):
        audit(visitor.open(path), path)
    field(visitor.page, "name").fill("Jonas")
    visitor.follow(button(visitor.page, "Join"))
    audit(visitor, "a name that is taken")
    visitor.follow(button(visitor.page, "That’s me"))
    audit(visitor, "waiting for the GM")
    audit.expect_nothing()


def test_a_players_screens_and_dialogs_are_accessible(table, player, audit):
    audit_panes(audit, player.open(table.path), "own sheet")
    assert audit_dialogs(audit, player) >= {"/prompts/dialog/", "/characters/dialogs/regeneration/"}
    audit_panes(audit, player.open(f"/characters/{table.tam}/"), "another's sheet")
    audit_panes(audit, player.open(f"{table.path}party/"), "choice of a character")
    player.show("play")
    player.press(button(player.page, "Import a file"))
    upload(
        player.dialog,
        "tam.json",
        table.gm.http.get(f"/api/v1/characters/{table.tam}/export/").content,
    )
    expect(player.find("#import-preview")).to_contain_text("Tam")
    audit(player, "import preview", "#dialog")
    audit.expect_nothing()


@pytest.mark.usefixtures("player")
def test_the_gms_screens_and_dialogs_are_accessible(crowd, table, host, audit):
    crowd.person().submit(table.invite, name="Jonas", claim="true")
    table.api("POST", "table-screen/")
    bond = table.act(table.tam, "items", kind="bond", name="The baker")["id"]
    cost = table.gm.api("POST", f"items/{bond}/favour/", faces=[3])["data"]["cost"]["id"]
    table.gm.api("POST", f"prompts/{cost}/settle/", amount=2)
    fallen = table.seat("Kai").api("POST", table.path[1:] + "characters/", name="Ilka")["id"]
    table.act(fallen, "retire")
    audit_panes(audit, host.open(table.path), "dashboard")
    host.press(host.show("scene").locator(f"#npc-{table.captain}-more"))
    expect(button(host.dialog, "Wound it now")).to_be_visible()
    kinds = audit_dialogs(audit, host)
    host.open(table.path).menu()
    audit(host, "menu", ".top")
    table.act(table.corvin, "stress", track="silver", amount=1, faces=[10])
    host.open(table.path).show("log")
    host.press(steps(host, "stress").first)
    host.press(button(steps(host, "stress").first, "Correct"))
    expect(host.dialog).to_be_visible()
    audit(host, "correction of stress", "#dialog")
    audit(host.open(f"{table.path}settings/"), "settings")
    host.press(button(host.page, "Delete the campaign"))
    expect(host.dialog).to_be_visible()
    audit(host, "deletion", "#dialog")
    audit.expect_nothing()

    assert kinds >= {
        f"/{target.model._meta.model_name}s/dialogs/{name}/"
        for (target, name), dialog in dialogs.DIALOGS.items()
        if dialog.template.startswith(ON_THE_DASHBOARD) and name not in ("delete", "regeneration")
    }


def test_the_pages_for_reading_are_accessible(table, player, host, audit):
    session = table.api("GET", "sessions/")["results"][0]["id"]
    table.api("POST", "table-screen/")
    for path in (
        f"{table.path}rules/",
        f"{table.path}sessions/",
        f"/sessions/{session}/",
        f"{table.path}story/",
        f"/characters/{table.ysolde}/print/",
        f"/table/{table.api('GET', '')['table_code']}/",
    ):
        audit(host.open(path), path)
    player.api("POST", "tokens/", name="Dice bot")
    for path in ("/", "/account/"):
        audit(player.open(path), path)
    audit.expect_nothing()


def test_messages_and_banners_are_accessible(table, device, audit):
    jonas = table.seat("Jonas", table.ysolde, device).open(table.path)
    background = field(editing(jonas, "who"), "background")
    background.focus()
    table.edit(table.ysolde, background="Hers")
    background.fill("His")
    expect(problem(jonas.find("#who"))).to_be_visible()
    audit(jonas, "conflict", "#who")
    with jonas.offline():
        enter(chat_box(jonas), "Hello?")
        expect(problem(jonas.find("#chat"))).to_be_visible()
        expect(jonas.find("#offline")).to_be_visible()
        audit(jonas, "offline")
    audit.expect_nothing()


def test_five_battered_characters_fit_the_dashboard_without_scrolling(table):
    table.seat("Jonas", table.ysolde)
    fifth = table.api("POST", "characters/", name=LONG_NAME, armour=4)["id"]
    party = (table.ysolde, table.corvin, table.odile, table.tam, fifth)
    for character in party:
        table.act(character, "stress", track="mind", amount=7, faces=[1], description="Terrors")
        table.act(character, "stress", track="silver", amount=4, faces=[10])
        table.act(character, "damage", amount=20, description="A pierced shoulder")
    gm = table.gm.open(table.path)
    for character in party:
        expect(card(gm, character)).to_be_in_viewport(ratio=0.99)
    for scroller in ("html", "[data-pane=party]"):
        assert gm.find(scroller).evaluate("box => box.scrollHeight - box.clientHeight") == 0
