"""A campaign with a small party, three opponents, four pages and a clock, made by an import."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.people import PHONE


class Table:
    def __init__(self, crowd, gm, language="en"):
        self.crowd, self.gm = crowd, gm
        export = Path(__file__).with_name(f"lanterns.{language}.json").read_bytes()
        campaign = gm.api("POST", "campaigns/import/", **json.loads(export))
        self.path = f"/campaigns/{campaign['id']}/"
        self.invite = f"/join/{campaign['invite_code']}/"
        self.ysolde, self.corvin, self.odile, self.tam = self._ids("characters/")
        self.watchman, self.collector, self.captain = self._ids("npcs/")

    def _ids(self, path):
        return sorted(row["id"] for row in self.api("GET", path)["results"])

    def api(self, method, path, **body):
        """As the GM, below the campaign's address."""
        return self.gm.api(method, self.path[1:] + path, **body)

    def seat(self, name, character=None, device=PHONE, **options):
        player = self.crowd.person(device, **options)
        player.submit(self.invite, name=name)
        if character:
            player.api("POST", f"characters/{character}/claim/")
        return player

    def act(self, character, action, /, **body):
        return self.gm.api("POST", f"characters/{character}/{action}/", **body)

    def edit(self, character, **fields):
        return self.gm.api("PATCH", f"characters/{character}/", **fields)

    def sheet(self, character):
        return self.gm.api("GET", f"characters/{character}/")

    def reveal(self, npc):
        self.gm.api("POST", f"npcs/{npc}/place/", place="scene")

    def say(self, text):
        return self.api("POST", "chat/", text=text)

    def events(self, kind):
        found = self.api("GET", "events/")["results"]
        return [event["data"] for event in found if event["kind"] == kind]

    def redraw(self, *people):
        """Push every panel anew, and wait until these people have it."""
        name = f"The Lanterns {self.say('Meanwhile…')['seq']}"
        self.api("PATCH", "", name=name)
        for person in people:
            expect(person.find("#title")).to_contain_text(name)
