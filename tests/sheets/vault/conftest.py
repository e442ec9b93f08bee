import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.access import Viewer
from sheets.boards.visibility import see_board
from sheets.journal.models import Page
from tests.factories import MemberFactory
from tests.sheets.transfer.calls import client_of
from tests.sheets.vault.examples import canvas, zipped


class Journal:
    """One member's calls."""

    def __init__(self, member):
        self.member, self.client = member, client_of(member.user)
        self.address = f"/api/v1/campaigns/{member.campaign_id}/pages/"

    def send(self, files, name="vault.zip", hold_back=False, **options):
        content = zipped(files) if isinstance(files, dict) else files
        data = {"file": SimpleUploadedFile(name, content), "hold_back": hold_back}
        return self.client.post(self.address + "import/", data, **options)

    def take(self, files, **options):
        """The pages of an import, and its warnings as one text."""
        answer = self.send(files, **options)
        assert answer.status_code == 201, answer.content
        pages = [self.page(page["id"]) for page in answer.json()["pages"]]
        return pages, "\n".join(answer.json()["warnings"])

    def page(self, page_id):
        return self.client.get(f"/api/v1/pages/{page_id}/").json()

    def call(self, method, page_id, path="", **data):
        answer = getattr(self.client, method)(f"/api/v1/pages/{page_id}/{path}", data, "json")
        assert answer.status_code < 300, answer.content

    def note(self, text, name="A.md", **files):
        """The page of one note."""
        return self.take({name: text, **files})[0][0]

    def share(self, page):
        self.call("post", page["id"], "share/", everybody=True)

    def review(self, page):
        return self.client.get(f"/api/v1/pages/{page['id']}/review/").json()

    def move(self, page, words, listed="sections", route="hide"):
        """Hides the section with these words, or gives it back."""
        key = next(each["key"] for each in self.review(page)[listed] if words in each["text"])
        self.call("post", page["id"], f"review/{route}/", key=key)
        return self.page(page["id"])

    def give_back(self, page, words):
        return self.move(page, words, "hidden", "give-back")

    def approve(self, page, **then):
        self.call("post", page["id"], "review/", version=self.review(page)["version"], **then)

    def write(self, title, **values):
        return self.client.post(self.address, {"title": title, **values}, "json").json()["id"]

    def draw(self, *parts, name="Web.canvas"):
        """The board of one canvas, and the warnings."""
        pages, warnings = self.take(canvas(*parts), name=name)
        return next(page for page in pages if page["kind"] == "board"), warnings

    def seen(self, board):
        """Its pins' places by their titles, and its relations in words."""
        seen = see_board(
            Viewer(self.member.campaign, self.member), Page.objects.get(pk=board["id"])
        )
        titles = {pin.thing: pin.title for pin in seen.pins}
        assert len(titles) == len(seen.pins)
        relations = (f"{titles[r.from_]} {r.label} {titles[r.to]}" for r in seen.relations)
        return {pin.title: (pin.x, pin.y) for pin in seen.pins}, sorted(relations)

    def undo(self):
        answer = self.client.post(self.address + "undo-import/")
        assert answer.status_code < 300, answer.content

    def canvas(self, board):
        return self.client.get(f"/api/v1/pages/{board['id']}/canvas/")

    def export(self):
        return self.client.get(self.address + "export/").getvalue()

    def exported(self):
        archive = zipfile.ZipFile(io.BytesIO(self.export()))
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def gm(db):
    return Journal(MemberFactory(gm=True))


@pytest.fixture
def other_gm(db):
    return Journal(MemberFactory(gm=True))


@pytest.fixture
def player(gm):
    return Journal(MemberFactory(campaign=gm.member.campaign))
