"""Writes a checked campaign, in short transactions. Only the last gives anybody a seat in it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from enum import Enum
from itertools import chain
from typing import Any

import msgspec
from django.db import DatabaseError, connection
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns.actions.editing import version_of
from campaigns.actions.founding import found_once
from campaigns.actions.transactions import writing, writing_in_turn
from campaigns.actions.unfinished import clear_up_unfinished, discard, working_on
from campaigns.errors import Conflict
from campaigns.files.progress import counted
from campaigns.log.events import KINDS, refs_in
from campaigns.models import Campaign, Event, Member, Unfinished, User
from campaigns.stored import STORED, Stored, stored_as
from campaigns.stored.rows import CampaignRow
from campaigns.stored.values import values_of
from sheets.journal.older_notes import bind_older_notes, note_who_typed
from sheets.models import Character
from sheets.transfer.campaign.bulk import NewRow, in_batches, reserve_ids
from sheets.transfer.campaign.checking import CheckedCampaign
from sheets.transfer.campaign.file import CampaignFile, Ids
from sheets.transfer.campaign.log_checks import Logged
from sheets.transfer.campaign.renumbering import renumber

_encode = msgspec.json.Encoder().encode


def store_campaign(
    user: User,
    checked: CheckedCampaign,
    *,
    key: str | None = None,
    finish: Callable[[Member], None] = lambda seat: None,
) -> Member:
    """Returns the importer's seat. `finish` gets it in the last transaction."""
    clear_up_unfinished()
    file = checked.file
    ids = _new_ids(file)
    campaign_id = ids["campaign"][1]
    importing = Campaign.objects.filter(pk=campaign_id, unfinished=Unfinished.IMPORT)

    def take_seat() -> Member:
        _lock(importing)
        importing.update(unfinished="")
        if file.format_version < 3:
            bind_older_notes(campaign=campaign_id)
            note_who_typed(campaign=campaign_id)
        seats = Member.objects.filter(pk=ids["member"][checked.seat])
        seats.update(user=user)
        finish(seat := seats.get())
        return seat

    with working_on(campaign_id):
        try:
            with writing():
                Campaign.objects.create(
                    pk=campaign_id,
                    last_seq=len(checked.log),
                    unfinished=Unfinished.IMPORT,
                    **msgspec.to_builtins(values_of(file.campaign, CampaignRow)),
                )
            for batch in in_batches(_groups(checked, ids)):
                with writing_in_turn():
                    _lock(importing)
                    for insert in batch:
                        insert.run()
            return found_once(user, key, take_seat)
        finally:
            # It has failed, or it was a repeat. What cannot be deleted now is cleared up later.
            with suppress(DatabaseError):
                if importing.exists():
                    discard(campaign_id)


def _lock(importing: QuerySet[Campaign]) -> None:
    """A server with another data folder cannot tell that this import runs, and may clear it up."""
    if not importing.select_for_update().exists():
        raise Conflict(_("The import was interrupted, and nothing was kept. Please try again."))


def _new_ids(file: CampaignFile) -> Ids:
    with writing():
        ids: Ids = {"campaign": {1: reserve_ids(Campaign, 1)[0]}}
        for table in STORED:
            if "id" in table.fields:
                local = [row.id for row in table.rows_in(file)]
                ids[table.name] = dict(
                    zip(local, reserve_ids(table.model, len(local)), strict=True)
                )
    return ids


def _groups(checked: CheckedCampaign, ids: Ids) -> Iterator[list[NewRow]]:
    """Every row of the campaign, in groups that can be committed one after the other."""
    file, step = checked.file, _("Saving the campaign…")
    versions = {portrait.character: version_of(portrait.image) for portrait in file.portraits}
    total = len(checked.log) + sum(len(table.rows_in(file)) for table in STORED)
    tables = (
        [(table.model, _table_values(table, row, ids, versions)) for table, row in group]
        for group in _with_what_they_link_to(file)
    )
    events: Iterator[list[NewRow]] = ([(Event, _event_values(each, ids))] for each in checked.log)
    return counted(chain(tables, events), step, total)


def _with_what_they_link_to(file: CampaignFile) -> Iterator[list[tuple[Stored, Any]]]:
    """Each row once. One that is linked to before its own turn comes along with that link."""
    waiting = {
        table.name: {row.id: row for row in table.rows_in(file)}
        for table in STORED
        if "id" in table.fields
    }
    for table in STORED:
        for row in table.rows_in(file):
            if table.name in waiting and waiting[table.name].pop(row.id, None) is None:
                continue
            group = [(table, row)]
            for its_table, its_row in group:  # It grows meanwhile.
                for field, target in its_table.links.items():
                    if linked := waiting[target].pop(getattr(its_row, field), None):
                        group.append((stored_as(target), linked))
            yield group


def _table_values(table: Stored, row: Any, ids: Ids, versions: dict[int, str]) -> dict[str, Any]:
    values = {name: _adapted(getattr(row, name)) for name in table.fields}
    for name in table.json_fields:
        if (value := getattr(row, name)) is not None:
            values[name] = _encode(value).decode()
    if "id" in values:
        values["id"] = ids[table.name][row.id]
    for field, target in table.links.items():
        values[f"{field}_id"] = ids[target].get(values.pop(field))
    if table.to_campaign == "campaign":
        values["campaign_id"] = ids["campaign"][1]
    if table.model is Character:
        values["portrait_version"] = versions.get(row.id, "")
    return values


def _adapted(value: object) -> Any:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return value.value if isinstance(value, Enum) else value


def _event_values(logged: Logged, ids: Ids) -> dict[str, Any]:
    event = logged.event
    refs = list(refs_in(event.data))
    renumber(event, refs, ids)
    about = {f"{ref['object']}:{ref['id']}" for ref in refs}.union(event.touched)
    return {
        "campaign_id": ids["campaign"][1],
        "seq": event.seq,
        "kind": event.kind,
        "topic": _adapted(KINDS[event.kind].topic or ""),
        "actor_id": event.actor,
        "audience": _adapted(event.audience),
        "insider_id": event.insider,
        "follows": event.follows,
        "entry": logged.entry,
        "data": _encode(event.data).decode(),
        "rolled": _encode(event.rolled).decode(),
        "changes": _encode(event.changes).decode(),
        "about": f" {' '.join(sorted(about))} ",
        "touched": f" {' '.join(event.touched)} ",
        "created_at": _adapted(event.at),
    }
