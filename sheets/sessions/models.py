"""What waits for the next session, and how far each member has followed the log."""

from django.db import models

from campaigns.models import Campaign, Member
from campaigns.stored import stores
from campaigns.stored.field_rules import ForGms
from campaigns.stored.values import Id, Notes, Record


class NextSession(models.Model):
    """Its prep moves to the session that starts next."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    prep = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign"], name="one_next_session")]

    @property
    def subject(self) -> str:
        return f"nextsession:{self.pk}"


@stores(NextSession, "next_session")
class NextSessionRow(Record, kw_only=True):
    id: Id
    prep: ForGms[Notes] = ""


def waiting_prep(campaign: Campaign) -> str:
    waiting = NextSession.objects.filter(campaign=campaign).first()
    return waiting.prep if waiting else ""


class ReadMark(models.Model):
    """The last event that a member had on screen. Reading is no play, so it is not exported."""

    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="+")
    seq = models.PositiveIntegerField(default=0)
