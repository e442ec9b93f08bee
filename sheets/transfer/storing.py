"""Writes what has been read and checked. The caller holds the lock."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.db import connection
from django.db.models import Model

from campaigns.actions.editing import version_of
from campaigns.facts import KINDS
from campaigns.models import Campaign, Event, Member, User
from rules.stress import Track
from sheets.models import Character, CompanionState, Fallout, Item, Portrait, StressTrack, Wound
from sheets.transfer.campaign_file import CampaignRow
from sheets.transfer.campaign_reading import CheckedCampaign
from sheets.transfer.character_file import CharacterValues, CompanionValues
from sheets.transfer.fitting import Fitted
from sheets.transfer.log_checks import Logged
from sheets.transfer.renumbering import renumber
from sheets.transfer.tables import TABLES, Ids, Table
from sheets.transfer.values import values_of

_ROWS_PER_QUERY = 500
_EVENT_COLUMNS = (
    *("campaign_id", "seq", "kind", "topic", "actor_id", "audience", "insider_id", "follows"),
    *("entry", "data", "rolled", "changes", "about", "touched", "created_at"),
)


def store_character(campaign: Campaign, owner: Member | None, fitted: Fitted) -> Character:
    sheet = fitted.sheet
    character = campaign.characters.create(
        owner=owner,
        portrait_version=version_of(sheet.portrait) if sheet.portrait else "",
        **values_of(sheet, CharacterValues),
    )
    character.traits.add(*fitted.traits)
    StressTrack.objects.bulk_create(
        StressTrack(
            character=character,
            track=track,
            marks=sheet.stress.get(track, 0),
            free_slots=sheet.free_slots.get(track, 0),
        )
        for track in Track
    )
    _store_lines(Item, sheet.items, character=character)
    _store_lines(Fallout, sheet.fallout, character=character)
    _store_lines(Wound, sheet.wounds, character=character)
    for line in sheet.companions:
        companion = character.companions.create(**values_of(line, CompanionValues))
        _store_lines(CompanionState, line.states, companion=companion)
    if sheet.portrait:
        Portrait.objects.create(character=character, image=sheet.portrait)
    return character


def _store_lines(model: type[Model], lines: list[Any], **parent: Model) -> None:
    rows = (model(**parent, **msgspec.structs.asdict(line)) for line in lines)
    model._default_manager.bulk_create(rows, _ROWS_PER_QUERY)


def store_campaign(user: User, checked: CheckedCampaign) -> Member:
    """Returns the importer's seat. Uses up `checked`."""
    file = checked.file
    campaign = Campaign.objects.create(
        last_seq=len(file.events), **values_of(file.campaign, CampaignRow)
    )
    ids: Ids = {"campaign": {1: campaign.pk}}
    for table in TABLES:
        _store_table(table, table.rows_in(file), campaign, ids)
    for portrait in file.portraits:
        character = campaign.characters.filter(pk=ids["character"][portrait.character])
        character.update(portrait_version=version_of(portrait.image))
    _store_log(checked.log, campaign, ids)
    seat = campaign.members.get(pk=ids["member"][checked.seat])
    seat.user = user
    seat.save(update_fields=["user"])
    return seat


def _store_table(table: Table, listed: list[Any], campaign: Campaign, ids: Ids) -> None:
    parent = {"campaign_id": campaign.pk} if table.to_campaign == "campaign" else {}
    rows = []
    for row in listed:
        values = msgspec.structs.asdict(row)
        values.pop("id", None)
        for field, target in table.links.items():
            values[f"{field}_id"] = ids[target].get(values.pop(field))
        rows.append(table.model(**parent, **values))
    table.model._default_manager.bulk_create(rows, _ROWS_PER_QUERY)
    if "id" in table.fields:
        ids[table.name] = {row.id: stored.pk for row, stored in zip(listed, rows, strict=True)}


def _store_log(log: list[Logged], campaign: Campaign, ids: Ids) -> None:
    """Past the ORM, which would hold SQLite's one write lock several times as long."""
    columns = ", ".join(map(connection.ops.quote_name, _EVENT_COLUMNS))
    blanks = ", ".join(["%s"] * len(_EVENT_COLUMNS))
    statement = f"INSERT INTO {Event._meta.db_table} ({columns}) VALUES ({blanks})"
    with connection.cursor() as cursor:
        cursor.executemany(statement, _event_values(log, campaign.pk, ids))


def _event_values(log: list[Logged], campaign_id: int, ids: Ids) -> Iterator[tuple[Any, ...]]:
    encode, adapt_time = msgspec.json.Encoder().encode, connection.ops.adapt_datetimefield_value
    for logged in log:
        event = logged.event
        renumber(event, logged.refs, ids)
        about = {f"{ref['object']}:{ref['id']}" for ref in logged.refs}.union(event.touched)
        yield (
            campaign_id,
            event.seq,
            event.kind,
            str(KINDS[event.kind].topic or ""),
            event.actor,
            str(event.audience),
            event.insider,
            event.follows,
            logged.entry,
            encode(event.data).decode(),
            encode(event.rolled).decode(),
            encode(event.changes).decode(),
            f" {' '.join(sorted(about))} ",
            f" {' '.join(event.touched)} ",
            adapt_time(event.at),
        )
