"""What waits for the next session."""

from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.stored import stores
from campaigns.stored.field_rules import ForGms
from campaigns.stored.values import Id, Moment, Notes, Record

# A session that starts this close to the date is the one that was meant.
SAME_EVENING = timedelta(hours=12)


class NextSession(models.Model):
    """Its prep moves to the session that starts next."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    prep = models.TextField(blank=True)
    starts_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign"], name="one_next_session")]

    @property
    def upcoming(self) -> datetime | None:
        """Its date, until that evening is over."""
        is_over = self.starts_at and self.starts_at < timezone.now() - SAME_EVENING
        return None if is_over else self.starts_at

    @property
    def subject(self) -> str:
        return f"nextsession:{self.pk}"


@stores(NextSession, "next_session")
class NextSessionRow(Record, kw_only=True):
    id: Id
    prep: ForGms[Notes] = ""
    starts_at: Moment | None = None


def next_session_of(campaign: Campaign) -> NextSession:
    return NextSession.objects.filter(campaign=campaign).first() or NextSession(campaign=campaign)
