"""Plays the adventure's first scene on a real server, and saves pictures of it: the manual's in
docs/images/, and the front page's in static/images/.

Run it from the project's root, with Chromium installed: .venv/bin/python -m docs.screenshots
"""

import shutil
import tempfile
from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from tests.servers import Server

IMAGES = Path(__file__).parent / "images"
FRONT = IMAGES.parent.parent / "static" / "images"
LAPTOP: dict[str, Any] = {"viewport": {"width": 1366, "height": 768}}
DESKTOP = {**LAPTOP, "color_scheme": "dark"}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
LOCALES = {"en": "en-GB", "de": "de-DE"}
WORDS = {
    "en": {
        "campaign": "Tomorrow’s Dead",
        "player": "Player",
        "wound": "A sabre cut across the ribs",
        "chat": "I take the way over the roofs.",
        "fallout": "No sleep tonight",
    },
    "de": {
        "campaign": "Die Toten von morgen",
        "player": "Gast",
        "wound": "Ein Hieb über die Rippen",
        "chat": "Ich nehme den Weg über die Dächer.",
        "fallout": "Eine schlaflose Nacht",
    },
}
WATCHMAN = 1


def open_page(browser: Browser, address: str, options: dict[str, Any]) -> Page:
    page = browser.new_context(reduced_motion="reduce", **options).new_page()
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


def set_the_scene(gm: Page) -> None:
    call(gm, "campaigns/1/sessions/", {})
    call(gm, "scenes/1/begin/", {})
    call(gm, f"npcs/{WATCHMAN}/place/", {"place": "scene"})
    prep = call(gm, "sessions/1/")["prep"]
    call(gm, "sessions/1/", {"prep": prep.replace("[ ]", "[x]", 5)}, method="PATCH")
    call(gm, "clocks/1/tick/", {"by": 2})


def seat_everybody(browser: Browser, url: str, language: str) -> tuple[Page, list[Page]]:
    words, locale = WORDS[language], {"locale": LOCALES[language]}
    gm = open_page(browser, url, DESKTOP | locale)
    gm.fill("#username", "GM")
    gm.fill("#password", "only for pictures")
    gm.fill("#name", words["campaign"])
    gm.press("[name=sample]", "Space")
    gm.press("#name", "Enter")
    gm.wait_for_selector("body[data-live]")
    invite = f"{url}/join/{call(gm, 'campaigns/1/')['invite_code']}/"
    players = []
    for number in (1, 2, 3, 4):
        player = open_page(browser, invite, PHONE | locale)
        player.fill("#name", f"{words['player']} {number}")
        # By keyboard, because a page that has only just appeared takes no click.
        player.press("#name", "Enter")
        player.press(f"#prepared-{number} button", "Enter")
        player.wait_for_selector("body[data-live] #builder")
        players.append(player)
    return gm, players


def play(gm: Page, players: list[Page], words: dict[str, str]) -> int:
    """Returns the number of the last event."""
    corvin, odile = (call(gm, f"characters/{number}/") for number in (2, 3))
    call(gm, "characters/2/damage/", {"amount": 9, "description": words["wound"]})
    call(gm, "characters/2/damage/", {"amount": 3})
    for character, track, amount in ((2, "blood", 6), (1, "shadow", 5), (4, "silver", 7)):
        stress = {"track": track, "amount": amount, "faces": [10]}
        call(gm, f"characters/{character}/stress/", stress)
    call(players[0], "campaigns/1/chat/", {"text": words["chat"]})
    check = {"skill": odile["skills"][-1], "domain": odile["domains"][0], "faces": [3, 5, 2]}
    cost = call(players[2], "characters/3/checks/", check)["data"]["cost"]["id"]
    stress = {"track": "mind", "amount": "d8", "faces": [8, 2], "description": words["fallout"]}
    call(gm, f"prompts/{cost}/settle/", stress)
    check = {"skill": corvin["skills"][1], "domain": corvin["domains"][1], "npc": WATCHMAN}
    sabre = next(item["name"] for item in corvin["items"] if item["kind"] == "weapon")
    attack = {**check, "weapon": sabre, "faces": [4, 7, 2]}
    call(players[3], "characters/4/help/", {"character": 1})
    return int(call(players[1], "characters/2/checks/", attack)["seq"])


def show_tab(phone: Page, tab: str) -> None:
    phone.touchscreen.tap(180, 24)
    phone.wait_for_selector("#stage .throw", state="detached")
    phone.tap(f".tabs [data-tab={tab}]")


def shoot_for_the_front_page(gm: Page, phone: Page, language: str) -> None:
    show_tab(phone, "scene")
    for name, page in (("dashboard", gm), ("phone", phone)):
        picture = Image.open(BytesIO(page.screenshot()))
        picture.save(FRONT / f"{name}.{language}.webp", quality=50, method=6)


def shoot_for_the_manual(browser: Browser, url: str, gm: Page, phone: Page) -> None:
    gm.screenshot(path=IMAGES / "dashboard.png")

    show_tab(phone, "play")
    for choice in ("Night watchman", "Fight", "Order"):
        phone.locator("#builder").get_by_label(choice).press("Space")
    phone.evaluate("document.activeElement.blur()")
    phone.wait_for_selector("#odds :text('3d10')")
    for tab in ("Play", "Scene", "Sheet", "Log"):
        phone.locator(".tabs").get_by_role("button", name=tab).tap()
        phone.screenshot(path=IMAGES / f"phone-{tab.lower()}.png")

    logged_in = {**LAPTOP, "locale": LOCALES["en"], "storage_state": phone.context.storage_state()}
    laptop = open_page(browser, f"{url}/characters/2/#pane-details", logged_in)
    laptop.locator("#missed").get_by_role("button", name="I have caught up").press("Enter")
    laptop.wait_for_selector("body[data-live] #missed", state="hidden")
    laptop.screenshot(path=IMAGES / "sheet.png")

    gm.get_by_role("link", name="Journal", exact=True).press("Enter")
    gm.locator("#journal").get_by_role("link", name="The Dry Boot").first.press("Enter")
    gm.wait_for_selector("#journal-page .backlinks")
    gm.screenshot(path=IMAGES / "journal.png")

    gm.locator("#pinned").get_by_role("link", name="Who pulls the strings").press("Enter")
    gm.wait_for_selector(".board-label")
    gm.locator(".board img").evaluate_all("(all) => Promise.all(all.map((one) => one.decode()))")
    gm.screenshot(path=IMAGES / "board.png")


def shoot(browser: Browser, url: str, language: str) -> None:
    gm, players = seat_everybody(browser, url, language)
    set_the_scene(gm)
    last = play(gm, players, WORDS[language])
    for page in (gm, *players):
        page.wait_for_selector(f"#entry-{last}", state="attached")
    gm.wait_for_selector("#stage .throw", state="detached")
    shoot_for_the_front_page(gm, players[1], language)
    if language == "en":
        shoot_for_the_manual(browser, url, gm, players[1])


def main() -> None:
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    for language in LOCALES:
        with (
            tempfile.TemporaryDirectory() as folder,
            Server(folder) as server,
            sync_playwright() as pw,
        ):
            browser = pw.chromium.launch(
                executable_path=chromium, args=["--disable-background-networking"]
            )
            shoot(browser, server.url, language)


if __name__ == "__main__":
    main()
