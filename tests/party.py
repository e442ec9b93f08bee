"""People at a table, who reach the server through the API alone."""

import io
import json
from contextlib import contextmanager

import pytest
from django.apps import apps
from django.db import transaction
from django.test import Client
from PIL import Image

from campaigns.actions.accounts import issue_token
from tests.factories import CampaignFactory, MemberFactory


def rows(*labels):
    models = [model for label in labels for model in apps.get_app_config(label).get_models(True)]
    return {m._meta.model_name: list(m.objects.order_by("pk").values()) for m in models}


def everything():
    return rows("campaigns", "sheets")


def state_of_play():
    """Every row of the game. One that is marked as removed counts as gone."""
    tables = rows("sheets").items()
    return {name: [row for row in table if not row.get("removed")] for name, table in tables}


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def picture(image=None, format="PNG", **options):
    file = io.BytesIO()
    (image or Image.new("RGB", (8, 8), "red")).save(file, format, **options)
    return upload(file.getvalue())


def upload(content, name="upload"):
    file = io.BytesIO(content)
    file.name = name
    return file


class Person:
    """Paths are relative to /api/v1/. The verbs insist on success, and give the answer's JSON."""

    def __init__(self, member=None, *, user=None, token=None):
        self.member, self.user = member, member.user if member else user
        self.token = token or (self.user and issue_token(self.user, {"name": "Test"})[1])
        self.client = Client(headers={"Authorization": f"Token {self.token}"} if self.token else {})

    def browser(self, **options):
        """A client with this person's session instead of their token."""
        client = Client(**options)
        if self.user:
            client.force_login(self.user, "django.contrib.auth.backends.ModelBackend")
        return client

    def send(self, method, path, body=None, *, key=None, **options):
        url = path if path.startswith(("/", "http")) else f"/api/v1/{path}"
        options["headers"] = {"Idempotency-Key": key} if key else {}
        if isinstance(body, dict) and isinstance(body.get("file"), io.BytesIO):
            body["file"].seek(0)
            return self.client.post(url, body, **options)
        content = body if isinstance(body, str | bytes) else json.dumps(body) if body else ""
        options.setdefault("content_type", "application/json")
        return self.client.generic(method, url, content, **options)

    def succeed(self, method, path, body=None, **options):
        response = self.send(method, path, body, **options)
        assert response.status_code < 300, (method, path, response.status_code, response.content)
        return response.json() if response.content else None

    def get(self, path):
        return self.succeed("GET", path)

    def list(self, path):
        page = self.get(path)
        return page["results"] + (self.list(page["next"]) if page["next"] else [])

    def post(self, path, **body):
        return self.succeed("POST", path, body)

    def patch(self, path, **body):
        return self.succeed("PATCH", path, body)

    def delete(self, path):
        return self.succeed("DELETE", path)

    def refused(self, status, path, method="POST", **body):
        before = everything()
        response = self.send(method, path, body)
        assert response.status_code == status, (method, path, response.content)
        assert everything() == before
        return response.json()


class Party:
    """A GM and two players. Anna plays the hero and Ben the friend."""

    def __init__(self, **settings):
        self.row = CampaignFactory(**settings)
        self.campaign = f"campaigns/{self.row.pk}/"
        self.gm = Person(MemberFactory(campaign=self.row, gm=True, name="Greta"))
        self.anna = Person(MemberFactory(campaign=self.row, name="Anna"))
        self.ben = Person(MemberFactory(campaign=self.row, name="Ben", user__guest=True))
        self.hero_id = self.anna.post(
            self.campaign + "characters/", name="Hero", skills=["Fight"], domains=["Crime"]
        )["id"]
        self.friend_id = self.ben.post(self.campaign + "characters/", name="Friend")["id"]
        self.hero, self.friend = f"characters/{self.hero_id}/", f"characters/{self.friend_id}/"

    def sheet(self, *fields):
        """One field of the hero's sheet, or a tuple of several."""
        sheet = self.gm.get(self.hero)
        return tuple(sheet[field] for field in fields) if fields[1:] else sheet[fields[0]]

    def marks(self):
        return {track: marks for track, marks in self.sheet("stress").items() if marks}

    def npc(self, name="Guard", **values):
        """The id and the path of a new NPC in the scene."""
        values = {"name": name, "toughness": 6, "hidden": False, **values}
        npc_id = self.gm.post(self.campaign + "npcs/", **values)["id"]
        return npc_id, f"npcs/{npc_id}/"

    def check(self, *faces, **choices):
        return self.anna.post(self.hero + "checks/", faces=faces, **choices)

    def wound(self):
        """The id and the path of a new wound of the hero's."""
        wound_id = self.gm.post(self.hero + "damage/", amount=99)["data"]["wound"]["id"]
        return wound_id, f"wounds/{wound_id}/"

    def waiting(self, person=None):
        return [prompt["kind"] for prompt in (person or self.gm).list(self.campaign + "prompts/")]

    def prompt(self, kind):
        """The path of the newest open prompt of this kind."""
        prompts = self.gm.list(self.campaign + "prompts/")
        return f"prompts/{max(p['id'] for p in prompts if p['kind'] == kind)}/"

    def event(self, answer):
        return f"{self.campaign}events/{answer['seq']}/"

    def log(self, person):
        return person.list(self.campaign + "events/")

    def undo(self, answer):
        return self.gm.post(self.event(answer) + "undo/")

    def configure(self, **settings):
        return self.gm.patch(self.campaign, settings=settings)


@pytest.fixture
def party(db):
    return Party()
