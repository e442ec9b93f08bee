"""HTML, script and Markdown, typed into every text field, come out as text on every screen."""

import re
from html.parser import HTMLParser

import pytest

from campaigns.inputs import Many, Text
from tests.party import Person
from tests.routes.crawl import crawl
from tests.scene import ACTIONS, HANDLERS, Scene

pytestmark = pytest.mark.django_db(transaction=True)

TRICK = """" ontrick=1 ' ontrick=1 ></textarea></title><x-trick><script>trick()</script>**trick**"""
# Notes are Markdown, but without HTML, scripts or pictures from elsewhere.
NOTES_TRICK = TRICK.replace("*", "") + "\n\n[a](javascript:trick()) ![b](//example.org/trick.png)"

# Names come first, so that later entries of the log show them.
FIRST = ["rename_trait", "add_trait", "edit_item", "edit_character", "edit_npc", "rename_member"]
# These would take away what the others need, or what the screens should show.
LEFT_OUT = {
    *("remove_member", "shut_out_member", "set_role", "answer_claim"),
    *("close_table_screen", "remove_trait"),
    *("delete_character", "give_character", "set_character_by_hand", "set_fallout_by_hand"),
    *("remove_item", "remove_companion", "remove_state"),
    *("undo_library_import", "undo_notes_import", "delete_session", "reopen_session"),
    *("delete_scene", "remove_scene_part", "remove_pin", "remove_relation"),
    *("hide_pin", "hide_relation"),
    *("delete_npc", "put_npcs_away", "damage_npc", "set_npc_by_hand"),
}
NO_HTML = re.compile(r"^/api/|/typed/$|/board/data/$|^/table/.*/boards/")
MARKDOWN = ("notes", "summary", "prep", "gm_text", "epilogue")
# These take one of a few known values, or are never shown.
NO_FREE_TEXT = {"effects", "discord_id", "draft", "version", "key", "replace"}
NO_FREE_TEXT |= {"thing", "from", "to"}
# What an action needs beside its example, to take all its texts.
NEEDS = {
    "add_trait": {"kind": "domain"},
    "create_library_entry": {"kind": "weapon"},
    "import_characters": {"file": None, "text": "Name: Ilka\nClass: Knight"},
}


def tricks_for(name):
    body = dict(NEEDS.get(name, {}))
    for field, kind in ACTIONS[name].takes().fields.items():
        if field in NO_FREE_TEXT or (name, field) == ("import_characters", "text"):
            continue
        if isinstance(kind, Text):
            is_markdown = field.endswith(MARKDOWN) or name in ("say", "edit_post")
            body[field] = NOTES_TRICK if is_markdown else TRICK
        elif isinstance(kind, Many) and isinstance(kind.child, Text):
            body[field] = [TRICK]
    return body


def type_tricks_everywhere(scene):
    urgent = [*FIRST, "correct_harm", "apply_attack", "answer_roll_request"]
    names = dict.fromkeys([*urgent, *ACTIONS, "start_session"])
    del names["start_session"]
    for name in [name for name in names if name not in LEFT_OUT] + ["start_session"]:
        example, tricks = scene.examples[name], tricks_for(name)
        body = {key: value for key, value in (example.body | tricks).items() if value is not None}
        if name == "roll_check":
            body |= {"faces": None, "npc": scene.foe_id}
        if name == "correct_check":
            example.path = scene.event(scene.check(3)) + "correct-check/"
        if name == "settle_costs_alike":
            scene.check(3)
            example.path = scene.prompt("cost") + example.path.split("/", 2)[2]
        response = scene.gm.send(HANDLERS[name][0], example.path, body)
        assert response.status_code < 300 or not tricks, (name, response.content)
    scene.gm.post(scene.hero + "damage/", amount=99, description=TRICK)
    scene.gm.post("tokens/", name=TRICK)
    scene.gm.post(scene.campaign + "chat/", text=f"/r d6 # {TRICK}")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.markup, self._tag = "", [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self._tag = tag
        for name, value in [(tag, ""), *attributes]:
            if "trick" in name or re.match(r"href=javascript:|src=.*trick", f"{name}={value}"):
                self.markup.append(self.get_starttag_text())

    def handle_endtag(self, tag):
        self._tag = ""

    def handle_data(self, data):
        self.text += data
        if (self._tag, data) in (("script", "trick()"), ("strong", "trick")):
            self.markup.append(data)


def test_the_check_notices_each_trick():
    for html in (f'<p title="{TRICK}">', f"<p title='{TRICK}'>", f"<textarea>{TRICK}"):
        assert Page(html).markup
    assert Page("<strong>trick</strong>").markup and Page("<a href='javascript:trick()'>").markup


@pytest.mark.slow
def test_tricks_are_text_on_every_screen(sockets):
    assert not any(map(tricks_for, LEFT_OUT))
    scene = Scene()
    type_tricks_everywhere(scene)
    scene.row.refresh_from_db()
    table = {"table": scene.row.table_code}
    for person, query in ((scene.gm, {}), (scene.anna, {}), (scene.ben, {}), (Person(), table)):
        texts = crawl(scene, sockets, person, **query)
        html = (at for at in texts if not NO_HTML.search(at))
        pages = {at: Page(texts[at]) for at in html}
        assert {at: page.markup for at, page in pages.items() if page.markup} == {}
        assert TRICK in pages["socket for party"].text
        assert TRICK in pages[f"/table/{scene.row.table_code}/"].text
