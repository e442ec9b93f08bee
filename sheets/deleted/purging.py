"""Deleting for good. It takes many short writes, so that play goes on meanwhile."""

from collections.abc import Collection
from functools import partial

from campaigns.access import Viewer
from campaigns.actions.disk import give_back_free_room
from campaigns.actions.merged_edits import forget_all
from campaigns.actions.play import playing
from campaigns.actions.transactions import in_short_writes
from campaigns.models import Audience, Campaign
from sheets.deleted.events import Purged
from sheets.deleted.listing import kinds
from sheets.texts.models import TextVersion


def purge(gm: Viewer, chosen: Collection[str] | None) -> None:
    """`chosen` are such as "page:7", or "histories". None stands for all that is listed."""
    for kind in kinds:
        listed = (thing.id for thing in kind.things(gm))
        ids = [pk for pk in listed if chosen is None or f"{kind.name}:{pk}" in chosen]
        in_short_writes(ids, partial(kind.purge, gm))
    if "histories" in (chosen or ()):
        versions = TextVersion.objects.filter(campaign=gm.campaign)
        ids = list(versions.values_list("pk", flat=True))
        in_short_writes(ids, lambda some: versions.filter(pk__in=some).delete())
    with playing(Campaign.objects.filter(pk=gm.campaign.pk)) as play:
        play.member = gm.member
        forget_all(play.campaign)
        play.record(Purged(), audience=Audience.GM)
    give_back_free_room()
