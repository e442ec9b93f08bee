"""Writes a whole campaign to its file."""

import io
from collections.abc import Iterable, Iterator

import msgspec
from django.utils.translation import gettext as _

from campaigns.actions.transactions import snapshot
from campaigns.errors import NotFound
from campaigns.files.progress import counted
from campaigns.log.events import refs_in
from campaigns.models import Campaign, Role
from campaigns.stored import STORED, Stored
from campaigns.stored.rows import CampaignRow
from campaigns.stored.values import values_of
from sheets.transfer.campaign.file import CAMPAIGN_FORMAT, ChangeRow, EventRow, Ids
from sheets.transfer.campaign.renumbering import renumber
from sheets.transfer.envelope import FORMAT_VERSION, encoded

_EVENTS_PER_QUERY = 200
_ROWS_PER_QUERY = 100
_EVENT_COLUMNS = [name for name in EventRow.__struct_fields__ if name != "at"]


def export_campaign(campaign_id: int, gm_id: int | None = None) -> bytes:
    """All that a GM may see. `gm_id` is the seat that an importer will take."""
    file, step = io.BytesIO(), _("Writing the file…")
    # Only the tables need the snapshot. Events are never edited, so `last_seq` fixes the log.
    with snapshot():
        campaign = Campaign.objects.filter(pk=campaign_id, unfinished="").first()
        if campaign is None:
            raise NotFound
        ids = _numbers(campaign)
        gm_id = gm_id or campaign.members.filter(role=Role.GM).values_list("pk", flat=True).first()
        head = {
            "format": CAMPAIGN_FORMAT,
            "format_version": FORMAT_VERSION,
            "campaign": CampaignRow(**values_of(campaign, CampaignRow)),
            "exported_by": ids["member"][gm_id] if gm_id else None,
        }
        file.write(b"{" + b",".join(encoded(key) + b":" + encoded(head[key]) for key in head))
        for table in STORED:
            count = table.rows_of(campaign).count()
            _write_list(file, table.key, counted(_rows(table, campaign, ids), step, count))
    events = counted(_events(campaign, ids), step, campaign.last_seq)
    if _write_list(file, "events", events) != campaign.last_seq:
        raise NotFound  # It was deleted meanwhile.
    file.write(b"}")
    return file.getvalue()


def _write_list(file: io.BytesIO, key: str, rows: Iterable[object]) -> int:
    """Row by row, so that only the file itself takes up memory. Returns their number."""
    file.write(b"," + encoded(key) + b":[")
    count = 0
    for count, row in enumerate(rows, 1):
        file.write(b"," * (count > 1) + encoded(row))
    file.write(b"]")
    return count


def _numbers(campaign: Campaign) -> Ids:
    ids: Ids = {"campaign": {campaign.pk: 1}}
    for table in STORED:
        if "id" in table.fields:
            keys = table.rows_of(campaign).order_by("pk").values_list("pk", flat=True)
            ids[table.name] = {key: number for number, key in enumerate(keys, 1)}
    return ids


def _rows(table: Stored, campaign: Campaign, ids: Ids) -> Iterator[msgspec.Struct]:
    keys = list(table.rows_of(campaign).order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(keys), _ROWS_PER_QUERY):
        rows = table.model._default_manager.filter(pk__in=keys[start : start + _ROWS_PER_QUERY])
        for values in rows.order_by("pk").values(*table.fields):
            if "id" in values:
                values["id"] = ids[table.name][values["id"]]
            for field, target in table.links.items():
                values[field] = values[field] and ids[target][values[field]]
            yield table.row(**values)


def _events(campaign: Campaign, ids: Ids) -> Iterator[EventRow]:
    for after in range(0, campaign.last_seq, _EVENTS_PER_QUERY):
        last = min(after + _EVENTS_PER_QUERY, campaign.last_seq)
        events = campaign.events.filter(seq__gt=after, seq__lte=last).order_by("seq")
        for values in events.values("created_at", *_EVENT_COLUMNS):
            values["at"] = values.pop("created_at")
            values["changes"] = msgspec.convert(values["changes"], list[ChangeRow])
            values["touched"] = values["touched"].split()
            event = EventRow(**values)
            renumber(event, refs_in(event.data), ids)
            yield event
