"""Pushed HTML is drawn once for viewers with the same key. It must be what each would get alone."""

import re
from collections import defaultdict
from unittest import mock

import pytest
from django.utils.translation import get_language

from campaigns.live.delivery import Order, Subscription, prepare
from sheets.models import PromptKind
from sheets.resolution import panels as resolution_panels
from sheets.web import updates
from sheets.web.panels import PANELS
from tests.factories import MemberFactory
from tests.party import Person, rolled_back
from tests.pushes import subscription_of
from tests.routes.test_markers import plant
from tests.scene import Scene
from tests.sheets.journal.examples import new_page

pytestmark = pytest.mark.django_db

# These show everybody the same, so no key is too coarse for them.
ALIKE_FOR_ALL = {
    "pause",
    "identity",
    "log_characters",
    "log_sessions",
    "addressees",
    "pinned",
    "prepared",
    "prep",
    "scene_notes",
    "lurking",
    "discord_warning",
    "backup_warning",
}


class Audience:
    """Every kind of viewer on every screen that they can have, and what each is sent alone."""

    def __init__(self):
        self.scene = scene = Scene()
        plant(scene)
        self.co_gm = Person(MemberFactory(campaign=scene.row, gm=True, name="Olga"))
        scene.gm.post(scene.friend + "damage/", amount=99)
        fate = scene.gm.post(scene.prompt("fate") + "dismiss/")
        self.start = fate["seq"]
        scene.undo(fate)
        self._open_prompts()
        self._name_a_page()
        self.orders = self._orders()
        self.versions, draw = defaultdict(set), updates.UpdateRenderer.draw

        def noting(renderer, panel, view):
            html = draw(renderer, panel, view)
            self.versions[panel.name, view.character_id, get_language()].add(html)
            return html

        with mock.patch.object(updates.UpdateRenderer, "draw", noting):
            self.alone = [self.send([order])[0] for order in self.orders]

    def _open_prompts(self):
        """Changes no NPC and no wound, so that prompts are pushed one by one."""
        scene, gm = self.scene, self.scene.gm
        gm.post(scene.campaign + "lay-low/")
        for person, sheet in ((scene.anna, scene.hero), (scene.ben, scene.friend)):
            person.patch(sheet, private_notes=f"Only for {person.member.name}")
            person.post(sheet + "asks/", way="lay_low")
            person.post(sheet + "checks/", npc=scene.foe_id, weapon="unarmed", faces=[6])
            person.post(sheet + "checks/", secret=True, faces=[3])
            self.co_gm.post(scene.prompt("cost") + "settle/", track="mind", amount=1)
        gm.post(scene.campaign + "roll-requests/", characters=[scene.hero_id], secret=True)
        gm.post(scene.campaign + "roll-requests/", npc=scene.foe_id)

    def _name_a_page(self):
        """One that Anna sees and Ben does not, in all the places where a link can stand."""
        scene, gm = self.scene, self.scene.gm
        page = new_page(scene, "The cellar")
        gm.post(page + "share/", everybody=True)
        gm.post(page + "show/")
        gm.post(page + "share/", members=[scene.anna.member.pk])
        gm.post(scene.campaign + "chat/", text="Off to [[the cellar]]")
        gm.patch(scene.prepared, notes="Hides in [[the cellar]]")

    def _orders(self):
        scene = self.scene
        scene.row.refresh_from_db()
        screens = ["party", f"sheet:{scene.hero_id}", f"sheet:{scene.friend_id}", "journal"]
        screens.append(f"sheet:{scene.prepared.split('/')[1]}")
        subscriptions = [
            Subscription(table_code=scene.row.table_code),
            *(
                subscription_of(who, screen)
                for who in (scene.anna, scene.ben)
                for screen in screens
            ),
            *(subscription_of(scene.gm, screen) for screen in ("dashboard", "settings", *screens)),
            *(subscription_of(self.co_gm, screen) for screen in ("dashboard", "settings")),
            subscription_of(scene.gm, screens[1], shown_member_id=scene.ben.member.pk),
            subscription_of(scene.gm, "dashboard", language="de"),
        ]
        # A socket that reconnects gets whole panels, and a live one single cards and prompts.
        return [
            Order(each, self.start, is_first)
            for each in subscriptions
            for is_first in (True, False)
        ]

    def send(self, orders):
        return [
            "".join(each.messages)
            for each in prepare(self.scene.row.pk, orders, updates.UpdateRenderer)
        ]

    def misdrawn(self, orders=None):
        """The orders that get something else together with the others than alone."""
        alone, orders = dict(zip(self.orders, self.alone, strict=True)), orders or self.orders
        together = zip(orders, self.send(orders), strict=True)
        return [order for order, html in together if html != alone[order]]


@pytest.fixture(scope="module")
def audience(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), rolled_back():
        yield Audience()


def test_drawing_for_all_together_equals_drawing_for_each_alone(audience):
    assert audience.misdrawn() == []
    assert audience.misdrawn(audience.orders[::-1]) == []


def test_that_covers_every_kind_of_prompt(audience):
    live = (html for o, html in zip(audience.orders, audience.alone, strict=True) if not o.is_first)
    kinds = re.findall(r'data-into="prompts"[^>]* data-kind="(\w+)"', "".join(live))
    assert set(kinds) == set(PromptKind.values)


def test_every_panel_differs_between_some_of_them_so_too_coarse_a_key_would_show(audience):
    differing = {name for (name, *_where), drawn in audience.versions.items() if len(drawn) > 1}
    assert differing == PANELS.keys() - ALIKE_FOR_ALL


def test_it_notices_one_players_private_notes_on_anothers_screen(audience, monkeypatch):
    def coarse(view):
        return view.character_id, view.viewer.is_gm

    monkeypatch.setitem(vars(PANELS["details"]), "shared_by", coarse)
    assert audience.scene.ben.member.pk in {o.subscription.member_id for o in audience.misdrawn()}


def test_it_notices_an_entry_that_is_shared_by_all_players(audience, monkeypatch):
    monkeypatch.setattr(updates, "audience_key", lambda viewer, chain: viewer.is_gm)
    assert audience.misdrawn()


def test_it_notices_links_in_the_log_that_are_shared_by_all_players(audience, monkeypatch):
    monkeypatch.setattr(updates, "reads_differently", lambda chain: False)
    assert audience.misdrawn()


def test_it_notices_a_prompt_that_a_player_shares_with_the_gm(audience, monkeypatch):
    monkeypatch.setattr(resolution_panels, "_prompt_shared_by", lambda viewer: None)
    assert audience.misdrawn()
