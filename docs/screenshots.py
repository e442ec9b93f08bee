"""Plays a short scene on a real server and saves the pictures in docs/images/.

Run it from the project's root, with Chromium installed: .venv/bin/python -m docs.screenshots
"""

import shutil
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from tests.servers import Server

IMAGES = Path(__file__).parent / "images"
LAPTOP: dict[str, Any] = {"viewport": {"width": 1366, "height": 768}}
DESKTOP = {**LAPTOP, "color_scheme": "dark"}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
SKYLINE = IMAGES.parent.parent / "static" / "skyline.svg"
DUSK = """<body style="margin: 0; height: 100vh; display: grid; align-items: end; background:
  radial-gradient(circle at 74% 26%, #fbeec8 34px, #fbeec844 36px, transparent 170px),
  linear-gradient(#241a45, #7a3355 55%, #e8964f)"><div style="fill: #150f1d; display: flex">"""
PREP = """- [x] [[Mother Sluice]] names her price
- [x] The watch arrives at [[The Ashen Lock]]
- [ ] The [[Debt collector]] wants a word
- [ ] The ledger lies in [[The customs house]]
- [ ] Away [[Over the roofs]]"""
PLAYERS = ("Player 1", "Player 2", "Player 3", "Player 4")


def open_page(browser: Browser, address: str, options: dict[str, Any]) -> Page:
    page = browser.new_context(locale="en-GB", reduced_motion="reduce", **options).new_page()
    page.goto(address)
    return page


def call(page: Page, route: str, body: dict[str, Any] | None = None, **options: Any) -> Any:
    """A request to the API with this page's log-in: by default a POST if there is a body."""
    token = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")
    origin = page.evaluate("location.origin")
    response = page.request.fetch(
        f"{origin}/api/v1/{route}",
        **{"method": "GET" if body is None else "POST", "data": body, **options},
        headers={"X-CSRFToken": token},
    )
    assert response.ok, response.text()
    return response.json()


def paint_the_place(browser: Browser) -> bytes:
    canvas = browser.new_page(viewport={"width": 1200, "height": 640})
    canvas.set_content(DUSK + SKYLINE.read_text())
    return canvas.screenshot()


def set_the_scene(gm: Page, picture: bytes) -> None:
    file = {"name": "lock.png", "mimeType": "image/png", "buffer": picture}
    call(gm, "pages/1/picture/", method="POST", multipart={"file": file})
    people = [
        call(gm, "campaigns/1/pages/", {"title": name, "kind": "person", "everybody": True})["id"]
        for name in ("Mother Sluice", "Piet the ferryman")
    ]
    scene = {"name": "Midnight at the lock", "page": 1, "enter": people}
    call(gm, "campaigns/1/scene/", scene, method="PATCH")
    for name in ("The customs house", "Over the roofs"):
        call(gm, "campaigns/1/scenes/", {"name": name})
    call(gm, "sessions/1/", {"prep": PREP}, method="PATCH")
    text = "Put all your weight behind one thrust. Your next attack has mastery."
    ability = {"name": "Last lunge", "uses": 1, "effects": [{"kind": "mastery"}]}
    call(gm, "characters/2/items/", {"kind": "class_ability", "description": text, **ability})


def seat_everybody(browser: Browser, url: str) -> tuple[Page, list[Page]]:
    gm = open_page(browser, url, DESKTOP)
    gm.fill("#username", "GM")
    gm.fill("#password", "only for pictures")
    gm.fill("#name", "The Lamps Go Out")
    gm.press("[name=sample]", "Space")
    gm.get_by_role("button", name="Start the campaign").press("Enter")
    gm.wait_for_selector("body[data-live]")
    invite = f"{url}/join/{call(gm, 'campaigns/1/')['invite_code']}/"
    players = []
    for number, name in enumerate(PLAYERS, start=1):
        player = open_page(browser, invite, PHONE)
        player.fill("#name", name)
        # By keyboard, because a page that has only just appeared takes no click.
        player.press("#name", "Enter")
        player.press(f"#prepared-{number} button", "Enter")
        player.wait_for_selector("body[data-live] #builder")
        players.append(player)
    return gm, players


def play(gm: Page, players: list[Page]) -> int:
    """Returns the number of the last event."""
    for npc in (1, 3):
        call(gm, f"npcs/{npc}/place/", {"place": "scene"})
    call(gm, "clocks/1/reveal/", {})
    call(gm, "clocks/1/tick/", {"by": 4})
    call(gm, "characters/2/damage/", {"amount": 9, "description": "A sabre cut across the ribs"})
    call(gm, "characters/2/damage/", {"amount": 3})
    for character, track, amount in ((2, "blood", 6), (1, "shadow", 5), (4, "silver", 7)):
        stress = {"track": track, "amount": amount, "faces": [10]}
        call(gm, f"characters/{character}/stress/", stress)
    call(players[0], "campaigns/1/chat/", {"text": "I take the way over the roofs."})
    check: dict[str, Any] = {"skill": "Investigate", "domain": "Occult", "faces": [3, 5, 2]}
    cost = call(players[2], "characters/3/checks/", check)["data"]["cost"]["id"]
    stress = {"track": "mind", "amount": "d8", "faces": [8, 2], "description": "No sleep tonight"}
    call(gm, f"prompts/{cost}/settle/", stress)
    check = {"skill": "Fight", "domain": "Order", "mastery": "One against one", "npc": 3}
    attack = {**check, "weapon": "Borrowed sabre", "faces": [4, 5]}
    call(players[3], "characters/4/help/", {"character": 1})
    return int(call(players[1], "characters/2/checks/", attack)["seq"])


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as pw:
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = pw.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )
        gm, players = seat_everybody(browser, server.url)
        call(gm, "campaigns/1/sessions/", {})
        set_the_scene(gm, paint_the_place(browser))
        last = play(gm, players)
        for page in (gm, *players):
            page.wait_for_selector(f"#entry-{last}", state="attached")
        gm.wait_for_selector("#stage .throw", state="detached")
        gm.screenshot(path=IMAGES / "dashboard.png")

        phone = players[1]
        phone.touchscreen.tap(180, 24)
        for choice in ("Night watchman", "Fight", "Order"):
            phone.locator("#builder").get_by_label(choice).press("Space")
        phone.evaluate("document.activeElement.blur()")
        phone.wait_for_selector("#odds :text('3d10')")
        phone.wait_for_selector("#stage .throw", state="detached")
        for tab in ("Play", "Scene", "Sheet", "Log"):
            phone.locator(".tabs").get_by_role("button", name=tab).tap()
            phone.screenshot(path=IMAGES / f"phone-{tab.lower()}.png")

        logged_in = {**LAPTOP, "storage_state": phone.context.storage_state()}
        laptop = open_page(browser, f"{server.url}/characters/2/#pane-details", logged_in)
        laptop.locator("#missed").get_by_role("button", name="Close").press("Enter")
        laptop.wait_for_selector("body[data-live] #missed", state="hidden")
        laptop.screenshot(path=IMAGES / "sheet.png")

        gm.get_by_role("link", name="Journal", exact=True).press("Enter")
        gm.locator("#journal").get_by_role("link", name="The Ashen Lock").press("Enter")
        gm.wait_for_selector("#journal-page .backlinks")
        gm.screenshot(path=IMAGES / "journal.png")


if __name__ == "__main__":
    main()
