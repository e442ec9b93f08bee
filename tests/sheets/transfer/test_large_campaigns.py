"""What lets a large campaign through a small host, tried on a small one."""

import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import QuerySet
from django.test import Client

from campaigns.actions import transactions, unfinished
from campaigns.actions.deleting import delete_campaign
from campaigns.actions.transactions import snapshot, writing
from campaigns.actions.unfinished import clear_up_unfinished, working_on
from campaigns.errors import Conflict, Invalid, NotFound
from campaigns.files import large_json, progress, textfiles
from campaigns.models import Campaign, Event, Member, Unfinished
from campaigns.stored import STORED
from campaigns.stored.field_rules import Rechecked, fields_that, rules_of
from sheets.transfer.campaign import bulk, storing
from sheets.transfer.campaign.actions import import_campaign
from sheets.transfer.campaign.checking import read_file
from sheets.transfer.campaign.export import export_campaign
from tests.factories import UserFactory
from tests.sheets.transfer.calls import client_of, row_counts, upload


@pytest.fixture
def after_each_batch(monkeypatch):
    """Makes the batches as small as they can be."""

    def watch(look):
        def in_batches(groups):
            for batch in bulk.in_batches(groups):
                yield batch
                look()

        monkeypatch.setattr(bulk, "BATCH_ROWS", 1)
        monkeypatch.setattr(storing, "in_batches", in_batches)

    return watch


@pytest.mark.exhaustive
def test_every_batch_of_an_import_could_be_committed(story, document, after_each_batch):
    document["items"][0]["page"] = document["pages"][-1]["id"]
    linking = [table.model._meta.db_table for table in STORED if table.links]

    def look():
        if Event.objects.count() == story.campaign.last_seq:
            connection.check_constraints(linking)

    after_each_batch(look)
    seat = import_campaign(story.gm, document)
    assert json.loads(export_campaign(seat.campaign_id)) == document


@pytest.mark.exhaustive
def test_nobody_sees_an_import_until_it_is_whole(story, document, after_each_batch):
    def look():
        half_made = Campaign.objects.get(unfinished=Unfinished.IMPORT)
        assert not half_made.members.exclude(user=None).exists()
        assert call_command("appoint_gm", stdout=io.StringIO()) == "Every campaign has a GM."
        clear_up_unfinished()

    after_each_batch(look)
    assert import_campaign(story.gm, document).campaign.unfinished == ""


@pytest.mark.exhaustive
def test_what_a_killed_import_leaves_is_cleared_up(story, document, after_each_batch, monkeypatch):
    def die_in_the_log():
        if Event.objects.count() > story.campaign.last_seq + 5:
            raise SystemExit

    before = row_counts()
    after_each_batch(die_in_the_log)
    monkeypatch.setattr(storing, "discard", lambda campaign_id: None)
    with pytest.raises(SystemExit):
        import_campaign(story.gm, document)
    left = Campaign.objects.get(unfinished=Unfinished.IMPORT).pk
    with pytest.raises(NotFound):
        export_campaign(left)
    with pytest.raises(CommandError, match="no campaign"):
        call_command("appoint_gm", left, story.gm.username)
    clear_up_unfinished()
    assert row_counts() == before


@pytest.mark.exhaustive
def test_an_import_that_another_server_clears_up_fails(story, document, after_each_batch):
    before = row_counts()
    after_each_batch(lambda: unfinished.discard(Campaign.objects.exclude(pk=story.id).get().pk))
    with pytest.raises(Conflict, match="interrupted"):
        import_campaign(story.gm, document)
    assert row_counts() == before


@pytest.mark.exhaustive
def test_a_repeated_import_leaves_one_campaign(story, document):
    first = import_campaign(story.gm, document, key="once")
    before = row_counts()
    assert import_campaign(story.gm, document, key="once") == first
    assert row_counts() == before


def test_a_deletion_takes_every_row_in_batches_and_spares_the_others(story, document, monkeypatch):
    user, deleted, delete = UserFactory(), [], QuerySet.delete
    before = row_counts()
    copy = import_campaign(user, document).campaign
    monkeypatch.setattr(transactions, "_MOST_ROWS", 10)
    monkeypatch.setattr(QuerySet, "delete", lambda rows: deleted.append(delete(rows)[0]))
    delete_campaign(user, copy.pk, {"name": copy.name, "at_once": True})
    assert row_counts() == before
    assert max(deleted) == 10
    assert json.loads(export_campaign(story.id)) == document


def test_a_half_deleted_campaign_has_no_way_in(story, monkeypatch):
    with monkeypatch.context() as killed, working_on(story.id):
        killed.setattr(unfinished, "_delete_with_dependents", lambda *arguments: None)
        codes = story.campaign.invite_code, story.campaign.table_code
        unfinished.discard(story.id)
    visitor = client_of(story.gm)
    for address in (f"/api/v1/campaigns/{story.id}/", f"/join/{codes[0]}/", f"/table/{codes[1]}/"):
        assert visitor.get(address).status_code == 404
    clear_up_unfinished()
    assert not Member.objects.filter(campaign=story.id).exists()


@pytest.mark.django_db(transaction=True)
def test_a_snapshot_lets_others_write_and_does_not_see_it(gm):
    def rename():
        with writing():
            Campaign.objects.update(name="Renamed")
        connection.close()

    with snapshot(), ThreadPoolExecutor() as other_thread:
        before = Campaign.objects.get().name
        other_thread.submit(rename).result()
        assert Campaign.objects.get().name == before
    assert Campaign.objects.get().name == "Renamed"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("plain", [*range(120, 130), 500])
def test_a_file_is_decoded_in_pieces_as_it_would_be_whole(encoding, plain, monkeypatch):
    monkeypatch.setattr(textfiles, "_PIECE", 128)
    text = "x" * plain + "🕯Größe" + " of it" * 50
    assert textfiles.as_utf8(io.BytesIO(text.encode(encoding)), field="file").decode() == text


def test_windows_1252_is_read_if_it_shows_in_the_first_piece_and_else_refused(monkeypatch):
    monkeypatch.setattr(textfiles, "_PIECE", 128)
    early, late = "„Größe“" + "x" * 500 + "ä", "x" * 500 + "ä"
    assert textfiles.as_utf8(io.BytesIO(early.encode("cp1252")), field="file").decode() == early
    with pytest.raises(Invalid, match="Save it as UTF-8"):
        textfiles.as_utf8(io.BytesIO(late.encode("cp1252")), field="file")


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b'Here:\n```json\n{"a": 1,\n "b": ?}\n```', "line 4, column 7"),
        (b'{"format": "zwielicht-campaign",\n"events": [', "line 2, column 12"),
    ],
)
@pytest.mark.parametrize("small", [0, 1_000])
def test_damage_is_named_by_its_place_at_any_size(content, named, small, monkeypatch):
    monkeypatch.setattr(large_json, "_SMALL", small)
    with pytest.raises(Invalid) as refused:
        read_file(io.BytesIO(content))
    assert named in refused.value.message


def test_a_json_body_survives_the_csrf_check_of_a_session(story, document):
    browser, token = Client(enforce_csrf_checks=True), "a" * 32
    browser.force_login(story.gm, "django.contrib.auth.backends.ModelBackend")
    browser.cookies["csrftoken"] = token
    answer = browser.post(
        "/api/v1/campaigns/import/", document, "application/json", headers={"X-CSRFToken": token}
    )
    assert json.loads(export_campaign(answer.json()["id"])) == document


def test_nothing_but_the_format_is_read_of_an_unrelated_file():
    atlas = io.BytesIO(b'{"places": [1, 2], "format": "atlas"}')
    assert read_file(atlas) == {"format": "atlas"}


@pytest.mark.parametrize("table", STORED, ids=lambda table: table.key)
def test_an_import_checks_all_bytes_again(table):
    assert set(fields_that(table.row, bytes)) == set(rules_of(table.row, Rechecked))


def test_only_the_importer_learns_how_far_an_import_is(story, document, monkeypatch):
    def ask(user):
        return client_of(user).get("/api/v1/progress/my-key/").json()

    def ask_then_store(*arguments):
        answers.extend([ask(story.gm), ask(story.ada.user)])
        return found_once(*arguments)

    answers, found_once, nothing = [], storing.found_once, {"step": "", "done": 0, "total": 0}
    monkeypatch.setattr(progress, "REPORT_SECONDS", 0)
    monkeypatch.setattr(storing, "found_once", ask_then_store)
    upload(story.gm, "import_campaign", document, headers={"Idempotency-Key": "my-key"})
    total = sum(len(rows) for rows in document.values() if isinstance(rows, list))
    # A prepared scene is stored in one step with the link in its notes, which comes earlier.
    assert answers == [{"step": "Saving the campaign…", "done": total - 2, "total": total}, nothing]
    assert ask(story.gm) == nothing
