import json

import pytest
from django.apps import apps
from django.urls import reverse

from campaigns.access import Viewer
from campaigns.actions import seats
from campaigns.log.events import KINDS, refs_in
from campaigns.log.queries import events_after
from campaigns.models import Campaign, Event
from campaigns.stored import STORED
from campaigns.stored.rows import CampaignRow
from sheets.chat import actions as chat
from sheets.models import Portrait, PromptKind
from sheets.resolution.actions import asks, checks, costs, fights, harm, recovery, revealing
from sheets.setup.actions import start_campaign
from sheets.transfer.campaign import export as campaign_export
from sheets.transfer.campaign import storing as campaign_storing
from sheets.transfer.campaign.actions import import_campaign
from sheets.transfer.campaign.bulk import Insert
from sheets.transfer.campaign.export import export_campaign
from sheets.undoing import corrections
from tests.factories import UserFactory
from tests.features import call_each
from tests.fixtures.story import Story
from tests.sheets.transfer.calls import assert_round_trip, client_of, get, row_counts, upload


@pytest.fixture
def seat(document):
    return import_campaign(UserFactory(), document)


def test_the_story_uses_every_kind_of_event_and_fills_every_list(story, document):
    assert {event["kind"] for event in document["events"]} == set(KINDS)
    assert all(document[table.key] for table in STORED)
    assert {p["kind"] for p in document["prompts"] if not p["removed"]} == set(PromptKind)


def test_every_column_of_a_campaign_is_exported_or_left_out_on_purpose():
    exported = {table.model: set(table.fields) for table in STORED}
    exported[Campaign] = set(CampaignRow.__struct_fields__)
    by_features = set().union(*call_each("not_exported"))
    left_out = {
        field.name
        for model in {*exported, *apps.get_app_config("sheets").get_models()}
        for field in model._meta.concrete_fields
        if not {model.__name__, f"{model.__name__}.{field.name}"} & by_features
        and field.name not in exported[model]
    }
    secret = {"user", "invite_code", "table_code"}
    while_deleted = {"former_user", "deleted_at"}
    assert left_out == secret | while_deleted | {
        "id",
        "campaign",
        "last_seq",
        "unfinished",
        "portrait_version",
    }


def test_export_import_and_export_again_give_the_same_bytes(story):
    first, user = get(story.gm, "export_campaign", story.id), UserFactory()
    answer = upload(user, "import_campaign", first.content)
    assert answer.status_code == 201
    assert answer.json()["id"] != story.id
    assert get(user, "export_campaign", answer.json()["id"]).content == first.content
    assert first["Content-Disposition"].startswith("attachment")


@pytest.mark.exhaustive
def test_an_export_of_over_a_megabyte_is_taken_as_a_json_body(story, document):
    line = {"kind": "chat", "at": document["events"][0]["at"], "audience": "all"}
    for seq in range(len(document["events"]) + 1, 1_000):
        document["events"].append(line | {"seq": seq, "data": {"text": "x" * 2_000}})
    answer = client_of(story.gm).post(reverse("api:import_campaign"), document, format="json")
    assert json.loads(export_campaign(answer.json()["id"])) == document


def test_a_campaign_without_any_event_makes_the_round_trip(gm):
    assert_round_trip(gm.campaign)


def test_the_sample_party_makes_the_round_trip(gm):
    assert_round_trip(start_campaign(gm.user, {"name": "Sample", "sample": True}).campaign)


def test_what_is_derived_on_import_equals_what_play_stored(story, seat):
    def derived(campaign):
        events = campaign.events.order_by("seq")
        return (
            [(e.topic, e.entry, len(e.about.split()), list(map(set, e.changes))) for e in events],
            list(campaign.characters.values_list("portrait_version")),
            bytes(Portrait.objects.get(character__campaign=campaign).image),
        )

    assert derived(seat.campaign) == derived(story.campaign)


def test_the_imported_log_names_only_rows_of_the_new_campaign(seat):
    own = {
        "campaign",
        f"campaign:{seat.campaign_id}",
        "item:0",
        "trait:0",
        "page:0",
        "gamesession:0",
    }
    for table in STORED:
        rows = table.rows_of(seat.campaign)
        own |= {f"{table.name}:{row.pk}" for row in rows}
    for event in seat.campaign.events.all():
        named = {f"{r['object']}:{r['id']}" for r in [*refs_in(event.data), *event.changes]}
        named |= {f"member:{pk}" for pk in (event.actor_id, event.insider_id) if pk}
        assert named | {*event.about.split(), *event.touched.split()} <= own


def test_an_export_holds_no_secret_link_key_or_account(story):
    content = export_campaign(story.id).decode()
    users = [member.user for member in story.campaign.members.exclude(user=None)]
    secrets = [
        story.campaign.invite_code,
        story.campaign.table_code,
        *story.campaign.events.exclude(request_key=None).values_list("request_key", flat=True),
        *(text for user in users for text in (user.username, user.password)),
    ]
    assert [secret for secret in secrets if secret in content] == []


def test_only_a_gm_exports_a_campaign(story):
    assert get(story.ada.user, "export_campaign", story.id).status_code == 403
    assert get(UserFactory(), "export_campaign", story.id).status_code == 404


def test_only_somebody_who_may_host_imports_a_campaign(document, settings):
    settings.SIGNUP_OPEN = False
    assert upload(UserFactory(), "import_campaign", document).status_code == 403


def test_the_importer_takes_the_seat_of_the_gm_who_exported(story):
    story.do(seats.set_role, story.ben.seat.pk, role="gm")
    seat = import_campaign(UserFactory(), get(story.ben.user, "export_campaign", story.id).json())
    assert (seat.name, seat.is_gm) == ("Benno", True)
    assert list(seat.campaign.members.exclude(user=None)) == [seat]
    assert seat.campaign.invite_code != story.campaign.invite_code
    assert seat.campaign.table_code is None


def test_a_player_claims_their_seat_and_finds_their_character(seat):
    ada = seats.join(None, seat.campaign.invite_code, {"name": "Ada", "claim": True}).user
    seats.answer_claim(seat.user, {"grant": True}, id=ada.claims.get().pk)
    vesna = get(ada, "get_character", seat.campaign.characters.get(name="Vesna").pk).json()
    assert (vesna["private_notes"], vesna.get("gm_notes")) == ("Owes Ben", None)


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", ["Greta", "Ada", "Benno", None])
def test_every_seat_sees_the_same_events_as_before(story, seat, name, monkeypatch):
    monkeypatch.setattr("campaigns.log.queries.EVENTS_PER_PAGE", 10**6)

    def seen(campaign):
        viewer = Viewer(campaign, campaign.members.filter(name=name).first())
        events = events_after(campaign, 0).seen_by(viewer)
        return [(event.seq, event.secret, event.undone, set(event.data)) for event in events]

    assert seen(seat.campaign) == seen(story.campaign)
    assert (seen(seat.campaign)[-1][0] == story.campaign.last_seq) == (name in ("Greta", "Ada"))


def without_times(campaign):
    document = json.loads(export_campaign(campaign.pk))
    for event in document["events"]:
        del event["at"]
    return document


@pytest.mark.exhaustive
def test_undoing_all_play_goes_as_in_the_original(story, seat):
    def undo_all(user, campaign):
        url = f"/api/v1/campaigns/{campaign.pk}/events/%s/undo/"
        return [client_of(user).post(url % seq).status_code for seq in range(last, 0, -1)]

    last, before = story.campaign.last_seq, export_campaign(story.id)
    answers = undo_all(seat.user, seat.campaign)
    assert export_campaign(story.id) == before
    assert answers == undo_all(story.gm, story.campaign)
    assert answers.count(200) > 40
    assert without_times(seat.campaign) == without_times(story.campaign)


@pytest.mark.exhaustive
def test_open_prompts_and_corrections_go_as_in_the_original(story, seat):
    def play_on(user, campaign):
        def answer(action, kind, **data):
            action(user, data, id=campaign.prompts.filter(kind=kind, removed=False).get().pk)

        last = campaign.last_seq
        corrections.correct_check(user, {"difficulty": 0}, id=campaign.pk, seq=last)
        revealing.reveal(user, id=campaign.pk, seq=last + 2)
        answer(costs.settle_cost, "cost", track="mind", amount=1, faces=[10])
        answer(fights.apply_attack, "attack")
        answer(checks.answer_roll_request, "roll_request", faces=[8])
        answer(asks.allow, "ask")
        answer(fights.choose_fate, "fate", fate="dead")
        answer(recovery.note_world, "world_note", text="Quiet")
        return without_times(campaign)

    assert play_on(seat.user, seat.campaign) == play_on(story.gm, story.campaign)


def test_play_during_an_export_stays_out_of_it(story, monkeypatch):
    before, read_events = export_campaign(story.id), campaign_export._events

    def play_then_read(*arguments):
        story.do(chat.say, story.id, text="Too late")
        story.do(harm.give_damage, story.orrin, amount=20)
        return read_events(*arguments)

    monkeypatch.setattr(campaign_export, "_events", play_then_read)
    assert export_campaign(story.id) == before


def test_an_import_that_fails_while_storing_leaves_nothing(story, document, monkeypatch):
    def run_until_the_log(insert):
        if insert.model is Event:
            raise OSError("The disk is full")
        run(insert)

    before, run = row_counts(), Insert.run
    monkeypatch.setattr(Insert, "run", run_until_the_log)
    with pytest.raises(OSError):
        import_campaign(story.gm, document)
    assert row_counts() == before


@pytest.mark.exhaustive
def test_rows_made_while_an_import_is_prepared_take_none_of_its_ids(story, document, monkeypatch):
    def reserve_then_play(file):
        ids = reserve(file)
        Story(UserFactory())
        return ids

    reserve, content = campaign_storing._new_ids, export_campaign(story.id)
    monkeypatch.setattr(campaign_storing, "_new_ids", reserve_then_play)
    assert export_campaign(import_campaign(story.gm, document).campaign_id) == content
