"""Every address that can be read, and every message of every socket, for one viewer."""

import re
from itertools import product
from urllib.parse import parse_qsl

from campaigns.stored import STORED, long_texts_of
from sheets.boards.models import BOARD
from sheets.web.dialogs import DIALOGS
from tests.scene import routes

LONG_TEXTS = {stored.key: long_texts_of(stored.model) for stored in STORED}
_PARAMETER = re.compile(r"<\w+:(\w+)>")
_ONE_TIME_VALUE = re.compile(
    r'\b[A-Za-z0-9]{64}\b|name="form_key" value="[^"]*"|a copy to read, .*'
)


def dialog_names(collection, *, of_a_board=False):
    model = collection.removesuffix("s")
    named = [key for key in DIALOGS if key[0].model._meta.model_name == model]
    return [name for target, name in named if (target is BOARD) == of_a_board]


def _long_texts_at(path):
    collection, _id, part, *_rest = path.removeprefix("/api/v1/").split("/")
    return LONG_TEXTS[{"next-session": "next_session", "epilogue": "story"}.get(part, collection)]


def _values(scene, route, parameter):
    collection = route.removeprefix("api/v1/").split("/")[0]
    campaign = scene.row
    if parameter == "name":
        return dialog_names(collection, of_a_board="/board/" in route)
    if parameter == "field":
        return _long_texts_at(route)
    if parameter == "picture":
        return scene.crawled_pictures
    if parameter == "key":
        return ["some-key"]
    if parameter == "code":
        return [campaign.table_code if collection == "table" else campaign.invite_code]
    if parameter == "seq":
        telling = ("check", "stress", "damage", "free_roll", "npc_damage", "world_noted")
        kinds = ("chat", "whisper") if "/edit/" in route else telling
        return campaign.events.filter(kind__in=kinds).values_list("seq", flat=True)
    if "/board" in route:
        return scene.crawled_boards
    if collection in ("pins", "relations"):
        return getattr(scene, f"crawled_{collection}")
    if collection == "pages" or "/pictures/" in route:
        return scene.crawled_pages
    if collection == "library":
        return scene.crawled_entries
    hero = campaign.characters.get(pk=scene.hero_id)
    rows = {
        "campaigns": [campaign],
        "characters": [hero],
        "table": [hero],
        "npcs": campaign.npcs.filter(pk__in=[scene.foe_id, scene.lurker_id]),
        "prompts": campaign.prompts.filter(removed=False),
        "sessions": campaign.game_sessions.all(),
        "wounds": hero.wounds.all(),
        "fallout": hero.fallout.all(),
        "companions": hero.companions.all(),
    }
    if collection not in rows:
        stored = next(each for each in STORED if each.key == collection.replace("-", "_"))
        rows[collection] = stored.rows_of(campaign)
    return [row.pk for row in rows[collection]]


def addresses(scene):
    """Each (route's name, address). A route with an unknown kind of parameter raises."""
    scene.row.refresh_from_db()
    found = {}
    for route, pattern in routes():
        handlers = getattr(getattr(pattern.callback, "cls", None), "handlers", ["get"])
        if "get" in handlers and pattern.name != "schema":
            names = _PARAMETER.findall(route)
            for values in product(*(_values(scene, route, name) for name in names)):
                found.setdefault("/" + _PARAMETER.sub("{}", route).format(*values), pattern.name)
    for address, name in list(found.items()):
        if name.startswith("get_") and name.endswith("_history"):
            found |= {f"{address}?field={each}": name for each in _long_texts_at(address)}
        elif name == "list_deleted":
            found[f"{address}?own=true"] = name
        elif address.endswith("/relate/"):
            found[f"{address}?from=character:{scene.hero_id}"] = found.pop(address)
    return [(name, address) for address, name in found.items()]


def crawl(scene, sockets, person, **query):
    """The text at each address. `query` makes it a table screen's or a chosen player's view."""
    browser, texts = person.browser(), {}
    # Opening a page takes its mark off the index, which a second crawl would find changed.
    for page in scene.crawled_pages + scene.crawled_boards:
        browser.get(f"/pages/{page}/part/", query)
    for _name, address in addresses(scene):
        if not ("as" in query and address.startswith("/api/")):
            path, _mark, own = address.partition("?")
            response = browser.get(path, dict(parse_qsl(own)) | query)
            texts[address] = _ONE_TIME_VALUE.sub("", response.content.decode(errors="replace"))
    screens = ["dashboard", "party", "settings", "table", "journal", f"sheet:{scene.hero_id}"]
    last, member = scene.row.last_seq, person if person.user else None
    for screen in screens:
        socket = sockets.open(scene, member, screen=screen, **query)
        texts[f"socket for {screen}"] = "".join(socket.until(f'data-seq="{last}"'))
        socket.close()
    if "as" not in query:
        socket = sockets.open(scene, member, format="json", **query)
        texts["/api/ socket"] = "\n".join(socket.until(f'{{"seq":{last},'))
        socket.close()
    return texts
