"""After an edit's push, every screen must be what loading it again would give."""

import re

import pytest

from campaigns.live.delivery import Order, Subscription, prepare
from campaigns.queries import seats_of
from sheets.models import Item
from sheets.web.panels import PANELS
from sheets.web.pieces import fields_of
from sheets.web.updates import UpdateRenderer
from tests.party import rolled_back
from tests.pushes import subscription_of
from tests.scene import Scene

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

# They belong to no panel.
_NEWS = re.compile(r'<i id="text-news".*?</i></i>|<i id="board-news".*?</i>')
_TAG = re.compile(r"<(/?)([a-z0-9]+)\b[^>]*?(/?)>")
_EFFECT = [{"kind": "easier"}]
ITEMS = {
    "mastery": {},
    "weapon": {"damage": "d6", "effects": _EFFECT},
    "equipment": {},
    "class_ability": {"effects": _EFFECT},
    "bond": {},
}
EDITS = [
    ("sheet", {"character_class": "Fence"}),
    ("sheet", {"background": "Orphan", "refresh_action": "Sings"}),
    ("sheet", {"notes": "New"}),
    ("sheet", {"notes": "", "private_notes": "Mine", "gm_notes": "Theirs"}),
    ("sheet", {"gm_notes": "Only theirs"}),
    ("sheet", {"armour": 4}),
    ("sheet", {"armour": 0}),
    ("sheet", {"free_slots": {"mind": 2}}),
    ("sheet", {"abilities": {"strength": 6}}),
    ("sheet", {"dice": {"largest": 12}}),
    *((kind, {"name": f"Another {kind}"}) for kind in ITEMS),
    ("weapon", {"damage": "d8"}),
    ("equipment", {"description": "Now worth showing"}),
    ("equipment", {"description": ""}),
    ("class_ability", {"description": "Hits first"}),
]


def end_of(html, start):
    depth = 0
    for tag in _TAG.finditer(html, start):
        if not (tag[3] or tag[2] in ("input", "img", "br", "hr")):
            depth += -1 if tag[1] else 1
        if not depth:
            return tag.end()
    raise AssertionError(f"Never closed: {html[start:][:80]}")


def applied(push, screen):
    """Each part replaces the element of its id, as in static/js/live/updates.js."""
    position = push.index(">") + 1
    while not (tag := _TAG.search(push, position))[1]:
        position = end_of(push, tag.start())
        own_id = re.search(r' id="[^"]+"', tag[0])[0]
        assert screen.count(own_id) == 1, own_id
        start = screen.rindex("<", 0, screen.index(own_id))
        screen = screen[:start] + push[tag.start() : position] + screen[end_of(screen, start) :]
    return screen


class Screens:
    def __init__(self):
        self.scene = scene = Scene()
        self.routes = {"sheet": scene.hero}
        for kind, values in ITEMS.items():
            made = scene.gm.post(scene.hero + "items/", kind=kind, name=f"My {kind}", **values)
            self.routes[kind] = f"items/{made['id']}/"
        bond = Item.objects.get(name="My bond")
        bond.character.fallout.create(severity="minor", bond=bond)
        bond.character.tracks.filter(track="mind").update(marks=3)
        sheets = [f"sheet:{scene.hero_id}", f"sheet:{scene.friend_id}", "party"]
        self.subscriptions = [
            Subscription(table_code=scene.row.table_code),
            *(subscription_of(who, each) for who in (scene.anna, scene.ben) for each in sheets),
            *(subscription_of(scene.gm, each) for each in ("dashboard", "settings", sheets[0])),
        ]

    def loaded(self):
        campaign = self.scene.row
        campaign.refresh_from_db()
        renderer, seats = UpdateRenderer(campaign), seats_of(campaign)
        return [
            "".join(renderer.panels(each.viewer(campaign, seats), each.screen).values())
            for each in self.subscriptions
        ]

    def edit(self, row, values):
        editor = self.scene.gm if "gm_notes" in values else self.scene.anna
        seq = editor.patch(self.routes[row], **values)["seq"]
        orders = [Order(each, seq - 1, is_first=False) for each in self.subscriptions]
        deliveries = prepare(self.scene.row.pk, orders, UpdateRenderer)
        return [_NEWS.sub("", "".join(each.messages)) for each in deliveries]

    def assert_kept_fresh(self, edits):
        """Returns all pushes."""
        before, sent = self.loaded(), []
        for row, values in edits:
            pushes, after = self.edit(row, values), self.loaded()
            assert before != after
            for push, old, new in zip(pushes, before, after, strict=True):
                assert (applied(push, old) if push else old).split() == new.split(), values
            before, sent = after, sent + pushes
        return sent


@pytest.fixture(scope="module")
def screens(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), rolled_back():
        yield Screens()


def test_every_field_in_pieces_keeps_every_screen_fresh(screens):
    pushes = screens.assert_kept_fresh(EDITS)
    assert not any('id="details"' in push for push in pushes)
    edits = screens.scene.row.events.order_by("-seq")[: len(EDITS)]
    tried = {name for edit in edits for name in fields_of(edit)}
    assert tried >= {name for panel in PANELS.values() for name in panel.pieces or ()}


def test_an_edit_that_also_changes_other_fields_redraws_whole_panels(screens):
    edits = [("sheet", {"notes": "New", "skills": []}), ("equipment", {"name": "Oil", "uses": 2})]
    screens.assert_kept_fresh(edits)


def test_a_large_sheet_adds_nothing_to_the_push(screens):
    usual = screens.edit("sheet", {"character_class": "Fence"})
    hero = screens.scene.hero_id
    Item.objects.bulk_create(Item(character_id=hero, kind="weapon", name="Pin") for _ in range(99))
    screens.edit("sheet", dict.fromkeys(("notes", "private_notes", "gm_notes"), "word " * 999))
    large = screens.edit("sheet", {"character_class": "Fence"})
    assert max(map(len, large)) <= max(map(len, usual)) + 1 < 5000


def test_a_secret_field_in_a_public_edit_leaves_no_trace_for_others(screens):
    alone = screens.edit("sheet", {"notes": "Same"})
    mixed = screens.edit("sheet", {"notes": "Same", "gm_notes": "Secret"})
    for subscription, *pushes in zip(screens.subscriptions, alone, mixed, strict=True):
        if subscription.role != "gm":
            assert len({push.partition(">")[2] for push in pushes}) == 1
