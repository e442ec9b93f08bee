"""A page gets the result of long work, however long one answer may take."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import button, link
from tests.browser.people import Crowd
from tests.browser.table import Table
from tests.servers import Server
from tests.zwielicht.gate import gated, held_up


@pytest.fixture(scope="module")
def table(chromium, tmp_path_factory):
    with gated(Server(tmp_path_factory.mktemp("slow"))) as server, Crowd(chromium, server) as crowd:
        yield Table(crowd, crowd.sign_up("Marit"))


@contextmanager
def taking_long(person):
    """It ends once the page has asked for the answer, in spite of a proxy's error at first."""
    person.page.route("**/answers/*/", lambda route: route.fulfill(status=524), times=1)
    with (
        held_up(person.crowd.server),
        person.page.expect_response(lambda got: "/answers/" in got.url and got.status == 202),
    ):
        yield


def test_a_campaign_is_exported_and_imported_once(table):
    gm = table.gm.open(f"{table.path}settings/")
    with gm.page.expect_download() as saved, taking_long(gm):
        gm.press(link(gm.page, "Export the campaign"))
    assert saved.value.suggested_filename == "the-lanterns.campaign.json"
    assert json.loads(saved.value.path().read_bytes())["campaign"]["name"] == "The Lanterns"

    before = len(gm.api("GET", "campaigns/")["results"])
    gm.open("/").page.locator("#import [type=file]").set_input_files(saved.value.path())
    with gm.moving_on(), taking_long(gm):
        gm.page.get_by_role("button", name="Import").click()
    expect(gm.find("#party")).to_be_attached()
    assert len(gm.api("GET", "campaigns/")["results"]) == before + 1


def test_notes_are_imported(table):
    gm = table.gm.open(table.path)
    gm.press(link(gm.page, "Journal").first)
    gm.press(button(gm.page, "Import notes"))
    note = {"name": "Docks.md", "mimeType": "text/markdown", "buffer": b"Fog."}
    gm.dialog.locator("[type=file]").set_input_files(note)
    with taking_long(gm):
        gm.press(button(gm.dialog, "Import"))
    expect(gm.dialog.get_by_role("definition")).to_have_text("1")
