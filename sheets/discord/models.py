"""A campaign's connection to Discord. None of it is exported: it belongs to this server."""

from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Member, User

ID_DIGITS = 20


class DiscordConnection(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    webhook_id = models.CharField(max_length=ID_DIGITS)
    # Emptied once Discord no longer knows the webhook.
    token = models.CharField(max_length=200, blank=True)
    thread_id = models.CharField(max_length=ID_DIGITS, blank=True)
    language = models.CharField(max_length=8)
    # The topics that are not sent, so that a new topic is.
    left_out = models.JSONField(default=list)

    # The log's last number when it was connected, and the last that has been dealt with.
    since = models.PositiveIntegerField()
    cursor = models.PositiveIntegerField()
    # Nobody sends before `due_at`. With a `worker` that is its lease, and otherwise a pause.
    due_at = models.DateTimeField(default=timezone.now)
    worker = models.CharField(max_length=32, blank=True)
    failures = models.PositiveIntegerField(default=0)
    rejected = models.PositiveIntegerField(default=0)
    # It has come back with a backup, and may have been ended since.
    unconfirmed = models.BooleanField(default=False)

    @property
    def is_stopped(self) -> bool:
        return not self.token


class DiscordMessage(models.Model):
    """What stands in the channel for an entry. Only a summary has more than one part."""

    connection = models.ForeignKey(DiscordConnection, models.CASCADE, related_name="+")
    entry = models.PositiveIntegerField()
    part = models.PositiveSmallIntegerField(default=0)
    # Empty while Discord has accepted no version of it.
    message_id = models.CharField(max_length=32, blank=True)
    version = models.CharField(max_length=32)
    deleted_in_discord = models.BooleanField(default=False)
    # While Discord refuses to edit or delete it: the next try, the tries so far, and its reason.
    retry_at = models.DateTimeField(null=True)
    refusals = models.PositiveIntegerField(default=0)
    refusal_code = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(
                fields=["connection", "retry_at"],
                condition=models.Q(retry_at__isnull=False),
                name="outdated_messages",
            )
        ]
        constraints = [
            models.UniqueConstraint(fields=["connection", "entry", "part"], name="one_message")
        ]


class DiscordMention(models.Model):
    """A seat's Discord id. It moves with the seat, and goes with the account that gave it."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    given_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    discord_id = models.CharField(max_length=ID_DIGITS)


def connection_of(campaign: Campaign) -> DiscordConnection | None:
    return DiscordConnection.objects.filter(campaign=campaign).first()


def working_connections() -> models.QuerySet[DiscordConnection]:
    return DiscordConnection.objects.exclude(token="").filter(unconfirmed=False)


def hold_connections() -> int:
    """Until a GM confirms each. Returns their number."""
    return working_connections().update(unconfirmed=True, worker="")


def outdated_messages() -> models.QuerySet[DiscordMessage]:
    return DiscordMessage.objects.filter(retry_at__isnull=False)
