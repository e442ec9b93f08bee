from django.db import models

from campaigns.models import Member


class UnreadPost(models.Model):
    """One that a member has yet to see. Reading is no play, so no export holds this."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    seq = models.PositiveIntegerField()
    # Only if it is meant for this member. To a GM, a whisper among players is one more post.
    is_whisper = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "seq"], name="one_unread_post")]
