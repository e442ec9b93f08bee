import secrets

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from campaigns import limits
from campaigns.names import find_named
from rules.settings import (
    BASE_TOUGHNESS_RANGE,
    DEFAULTS,
    FalloutOn,
    FalloutTotal,
    MalusWeight,
    OutAt,
    Settings,
    ShiftFrom,
    WoundAt,
)

# What an event touches when it concerns every screen: settings, seats, the roster.
EVERYTHING = "campaign"


def secret_code() -> str:
    return secrets.token_urlsafe(16)


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=self.stored_name(username or "") or username)

    def guests(self) -> models.QuerySet["User"]:
        return self.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX)

    def stored_name(self, typed: str) -> str | None:
        """How the account of this name spells it, if there is one."""
        if self.filter(username=typed.lower()).exists():
            return typed.lower()
        accounts = self.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)
        return find_named(accounts.values_list("username", flat=True), typed, str)


class User(AbstractBaseUser):
    """A guest is a user without a password. User names are stored in lower case."""

    username = models.CharField(max_length=limits.NAME, unique=True)
    may_host = models.BooleanField(default=False)

    USERNAME_FIELD = "username"
    objects = UserManager()

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=limits.NAME)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)


class SignupLink(models.Model):
    """Lets one GM sign up while sign-up is closed."""

    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()


class SecretKey(models.Model):
    """The server's key, in one row, so that a backup brings it along to a new computer."""

    value = models.TextField()


class Unfinished(models.TextChoices):
    """Work on a whole campaign that takes many transactions. Meanwhile nobody has a seat in it."""

    IMPORT = "import"
    DELETION = "deletion"
    # Deleted, and kept for some days in which a GM can restore it.
    KEPT = "kept"


class Campaign(models.Model):
    name = models.CharField(max_length=limits.NAME)
    invite_code = models.CharField(max_length=32, unique=True, default=secret_code)
    table_code = models.CharField(max_length=32, unique=True, null=True)  # noqa: DJ001
    last_seq = models.PositiveIntegerField(default=0)
    unfinished = models.CharField(max_length=8, choices=Unfinished, blank=True, default="")
    deleted_at = models.DateTimeField(null=True)
    paused = models.BooleanField(default=False)

    toughness = models.BooleanField(default=DEFAULTS.toughness)
    base_toughness = models.PositiveSmallIntegerField(default=DEFAULTS.base_toughness)
    fallout_on = models.CharField(max_length=16, default=DEFAULTS.fallout_on.value)
    wound_at = models.CharField(max_length=16, default=DEFAULTS.wound_at.value)
    out_at = models.CharField(max_length=16, default=DEFAULTS.out_at.value)
    malus = models.CharField(max_length=16, default=DEFAULTS.malus.value)
    fallout_total = models.CharField(max_length=16, default=DEFAULTS.fallout_total.value)
    shift_from = models.CharField(max_length=16, default=DEFAULTS.shift_from.value)
    own_harm = models.BooleanField(default=DEFAULTS.own_harm)
    track_names = models.JSONField(default=dict)

    subject = EVERYTHING

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="campaign_settings_known",
                condition=Q(
                    base_toughness__range=BASE_TOUGHNESS_RANGE,
                    fallout_on__in=[value.value for value in FalloutOn],
                    wound_at__in=[value.value for value in WoundAt],
                    out_at__in=[value.value for value in OutAt],
                    malus__in=[value.value for value in MalusWeight],
                ),
            )
        ]

    @property
    def waiting_claims(self) -> models.QuerySet["SeatClaim"]:
        return SeatClaim.objects.filter(member__campaign=self).select_related("member")

    @property
    def has_only_guests_as_gms(self) -> bool:
        gms = User.objects.filter(seats__campaign=self, seats__role=Role.GM)
        return all(gm.is_guest for gm in gms)

    @property
    def settings(self) -> Settings:
        return Settings(
            self.toughness,
            self.base_toughness,
            FalloutOn(self.fallout_on),
            WoundAt(self.wound_at),
            OutAt(self.out_at),
            MalusWeight(self.malus),
            FalloutTotal(self.fallout_total),
            ShiftFrom(self.shift_from),
            self.own_harm,
            {track: name for track, name in self.track_names.items() if name},
        )


class Role(models.TextChoices):
    GM = "gm"
    PLAYER = "player"


class Member(models.Model):
    """A seat at the table. One without a user is free to claim."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats")
    # While its campaign is deleted: who gets it back.
    former_user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="former_seats")
    name = models.CharField(max_length=limits.NAME)
    role = models.CharField(max_length=8, choices=Role, default=Role.PLAYER)
    removed = models.BooleanField(default=False)

    subject = EVERYTHING

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_for_a_user"),
            models.CheckConstraint(
                name="removed_seat_has_no_user", condition=Q(removed=False) | Q(user=None)
            ),
        ]

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM


class MergedEdit(models.Model):
    """One of a member's last edits, so that it counts once if it comes again without its key."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    # A digest of which text it was, and of what that read when the edit began.
    base = models.CharField(max_length=32, db_index=True)
    draft = models.CharField(max_length=64, blank=True)
    changes = models.JSONField()


class SeatClaim(models.Model):
    """Somebody on a new device says that a seat is theirs, and waits for a GM."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="claims")
    user = models.ForeignKey(User, models.CASCADE, related_name="claims")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["member", "user"], name="one_claim")]


class TraitKind(models.TextChoices):
    SKILL = "skill"
    DOMAIN = "domain"


class Trait(models.Model):
    """A skill or domain that this campaign's characters can have."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="traits")
    kind = models.CharField(max_length=8, choices=TraitKind)
    name = models.CharField(max_length=limits.NAME)

    subject = EVERYTHING

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "kind", "name"], name="trait_name_unique")
        ]


class Audience(models.TextChoices):
    ALL = "all"
    GM = "gm"
    # The GMs, the event's insider and members that it names, until a GM reveals its entry.
    SECRET = "secret"


class Event(models.Model):
    """One action, never edited. An entry of the log is an event and all that follows from it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    kind = models.CharField(max_length=32)
    # The log's filter. Empty for an event that stays out of the visible log.
    topic = models.CharField(max_length=16, blank=True)
    actor = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    audience = models.CharField(max_length=8, choices=Audience, default=Audience.ALL)
    insider = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    follows = models.PositiveIntegerField(null=True)
    entry = models.PositiveIntegerField()
    data = models.JSONField()
    rolled = models.JSONField(default=list)
    changes = models.JSONField(default=list)
    # Subjects such as "character:3", each between spaces, so that LIKE finds them anywhere.
    about = models.TextField(blank=True)
    touched = models.TextField(blank=True)
    request_key = models.CharField(max_length=32, null=True)  # noqa: DJ001 - unique where set
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["campaign", "entry"], name="event_by_entry")]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "seq"], name="event_seq_unique"),
            models.UniqueConstraint(fields=["campaign", "request_key"], name="event_key_unique"),
            models.CheckConstraint(name="entry_comes_first", condition=Q(entry__lte=F("seq"))),
        ]
