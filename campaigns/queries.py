"""Reads of a campaign's own lists."""

from collections.abc import Iterable

from django.db.models import QuerySet

from campaigns.compiled import compiled_once
from campaigns.models import Campaign, Member, Trait
from campaigns.names import find_named


def trait_named(traits: Iterable[Trait], kind: str, name: str) -> Trait | None:
    return find_named((t for t in traits if t.kind == kind), name, lambda trait: trait.name)


@compiled_once
def _seats(campaign_id: int) -> QuerySet[Member]:
    return Member.objects.filter(campaign=campaign_id)


def seats_of(campaign: Campaign) -> dict[int, Member]:
    """Removed ones too, because the log still names them."""
    seats = {seat.pk: seat for seat in _seats(campaign.pk)}
    for seat in seats.values():
        seat.campaign = campaign
    return seats
