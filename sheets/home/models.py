"""How far each member has read. Reading is no play, so no export holds this."""

from django.db import models

from campaigns.models import Member
from sheets.models import GameSession


class ReadMark(models.Model):
    """The last event that a member had on screen."""

    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="+")
    seq = models.PositiveIntegerField(default=0)


class UnreadSummary(models.Model):
    """One that was written in the event `seq`. The log does not show it, so it has its own mark."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="+")
    seq = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "session"], name="one_unread_summary")
        ]
