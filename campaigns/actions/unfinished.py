"""Campaigns that are being imported or deleted, which takes many short transactions.

Nobody has a seat in such a campaign or knows a link to it, so nobody sees it. What a killed
process leaves behind is deleted at the next start, import or deletion, or within the hour.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db.models import CASCADE, ForeignObjectRel, Model, Q
from django.utils import timezone
from filelock import FileLock, Timeout

from campaigns import limits
from campaigns.actions.disk import give_back_free_room
from campaigns.actions.transactions import in_short_writes, writing
from campaigns.models import Campaign, Member, SeatClaim, Unfinished, secret_code


@contextmanager
def working_on(campaign_id: int, *, timeout: float = -1) -> Iterator[None]:
    """Keeps `clear_up_unfinished` away. The system lets go of the lock when the process dies."""
    file = Path(settings.DATA_DIR, f"campaign-{campaign_id}.lock")
    with FileLock(file, timeout=timeout):
        try:
            yield
        finally:
            with suppress(OSError):
                file.unlink()


def restorable_since() -> datetime:
    return timezone.now() - timedelta(days=limits.DAYS_TO_RESTORE)


def clear_up_unfinished() -> None:
    """Also deleted campaigns that nobody has restored in time."""
    kept = Q(unfinished=Unfinished.KEPT, deleted_at__gt=restorable_since())
    unfinished = Campaign.objects.exclude(Q(unfinished="") | kept).values_list("pk", flat=True)
    for campaign_id in list(unfinished):
        with suppress(Timeout), working_on(campaign_id, timeout=0):
            if unfinished.filter(pk=campaign_id).exists():
                discard(campaign_id)


def discard(campaign_id: int) -> None:
    """The first transaction closes every way into the campaign, and the others delete it."""
    with writing():
        Campaign.objects.filter(pk=campaign_id).update(
            unfinished=Unfinished.DELETION, invite_code=secret_code(), table_code=None
        )
        SeatClaim.objects.filter(member__campaign=campaign_id).delete()
        Member.objects.filter(campaign=campaign_id).update(user=None, former_user=None)
    _delete_with_dependents(Campaign, "pk", campaign_id, ())
    give_back_free_room()


def _delete_with_dependents(
    model: type[Model], to_campaign: str, campaign_id: int, above: tuple[type[Model], ...]
) -> None:
    """Whatever Django would delete along with these rows goes first, so that no batch grows."""
    for relation in model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and relation.on_delete is CASCADE:
            dependent, path = relation.field.model, (*above, model)
            if dependent not in path:
                lookup = f"{relation.field.name}__{to_campaign}"
                _delete_with_dependents(dependent, lookup, campaign_id, path)
    rows = model._default_manager
    keys = list(rows.filter(**{to_campaign: campaign_id}).order_by().values_list("pk", flat=True))
    in_short_writes(keys, lambda some: rows.filter(pk__in=some).delete())
