"""An import that can be taken back keeps what it overwrote, in rows with its event's `seq`."""

from collections.abc import Callable, Iterator
from typing import Any

from django.db.models import Max, QuerySet
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.errors import Conflict
from campaigns.inputs import Id, Input
from campaigns.log.events import EventData
from campaigns.models import Campaign, Event
from sheets.deleted.listing import DeletedThing, Kind


class UndoImportInput(Input):
    seq = Id(required=False, help_text="The event of an earlier import, in place of the latest.")


def import_to_undo(
    campaign: Campaign, earlier: QuerySet[Any], seq: int | None, undone: type[EventData]
) -> int:
    """Without a number it is the very latest, so that a second press takes no other back."""
    latest: int = earlier.aggregate(seq=Max("seq"))["seq"] or 0
    if seq is None and not campaign.events.filter(seq__gt=latest, kind=undone.kind).exists():
        seq = latest
    if not (seq and earlier.filter(seq=seq).exists()):
        raise Conflict(_("There is no import to take back."))
    return seq


def imports_kind(
    name: str,
    title: str | Promise,
    earlier_in: Callable[[Campaign], QuerySet[Any]],
    undo: str,
    label: Callable[[Event], str],
) -> Kind:
    def things(viewer: Viewer) -> Iterator[DeletedThing]:
        campaign = viewer.campaign
        events = campaign.events.filter(seq__in=earlier_in(campaign).values("seq"))
        for event in events.order_by("-seq") if viewer.is_gm else ():
            restore = reverse(f"api:{undo}", args=[campaign.pk])
            yield DeletedThing(name, event.seq, label(event), restore, imported_at=event.created_at)

    return Kind(
        name, title, things, lambda gm, seqs: earlier_in(gm.campaign).filter(seq__in=seqs).delete()
    )
