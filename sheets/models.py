"""Rows of play are never deleted, only marked `removed`, so that undo can bring them back."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from campaigns import limits
from campaigns.models import EVERYTHING, Campaign, Member, Trait
from rules.bonds import Level
from rules.checks import MAX_DIFFICULTY
from rules.effects import Lasts
from rules.gear import Per
from rules.npcs import WEAPON_DAMAGE
from rules.stress import Severity, Stress, Track
from rules.toughness import ABILITIES, WOUND_PLACES, CharacterDice, Malus, Toughness, max_toughness


def _check(name: str, condition: Q) -> models.CheckConstraint:
    return models.CheckConstraint(name=name, condition=condition)


class HasToughness:
    @property
    def toughness(self) -> Toughness:
        raise NotImplementedError

    @property
    def most_toughness_lost(self) -> int:
        """Noted with each change, so that undo can tell whether anything was left."""
        return self.toughness.maximum


class Fate(models.TextChoices):
    DEAD = "dead"
    UNCONSCIOUS = "unconscious"
    OTHER = "other"


class Character(HasToughness, models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    # Without an owner, any player may claim it.
    owner = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="characters")
    name = models.CharField(max_length=limits.NAME)
    character_class = models.CharField(max_length=limits.NAME, blank=True)
    background = models.CharField(max_length=limits.NAME, blank=True)
    traits = models.ManyToManyField(Trait, related_name="+")
    armour = models.PositiveSmallIntegerField(default=0)
    armour_marked = models.PositiveSmallIntegerField(default=0)

    endurance = models.PositiveSmallIntegerField(default=0)
    strength = models.PositiveSmallIntegerField(default=0)
    resilience = models.PositiveSmallIntegerField(default=0)
    willpower = models.PositiveSmallIntegerField(default=0)
    smallest_die = models.PositiveSmallIntegerField(default=CharacterDice.smallest)
    middle_die = models.PositiveSmallIntegerField(default=CharacterDice.middle)
    largest_die = models.PositiveSmallIntegerField(default=CharacterDice.largest)
    toughness_lost = models.PositiveSmallIntegerField(default=0)

    refresh_action = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    private_notes = models.TextField(blank=True)
    gm_notes = models.TextField(blank=True)
    portrait_version = models.CharField(max_length=32, blank=True)

    out = models.BooleanField(default=False)
    # Out for the story's sake, and not by a blow.
    retired = models.BooleanField(default=False)
    fate = models.CharField(max_length=16, choices=Fate, blank=True)
    fate_words = models.TextField(blank=True)
    absent = models.BooleanField(default=False)
    # Acting for a bond gives mastery once in a scene.
    acted_for_bond = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    # Its texts and pictures are gone for good. The row stays, because the log names it.
    purged = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            _check("character_armour_fits", Q(armour_marked__lte=F("armour"))),
            _check(
                "character_dice_in_order",
                Q(smallest_die__lte=F("middle_die"), middle_die__lte=F("largest_die")),
            ),
        ]

    @property
    def subject(self) -> str:
        return f"character:{self.pk}"

    @property
    def stress(self) -> Stress:
        rows = self.tracks.all()
        return Stress(
            {Track(row.track): row.marks for row in rows},
            {Track(row.track): row.free_slots for row in rows},
            self.armour,
            self.armour_marked,
        )

    @property
    def toughness(self) -> Toughness:
        abilities = (getattr(self, name) for name in ABILITIES)
        maximum = max_toughness(self.campaign.base_toughness, abilities)
        return Toughness(maximum, self.toughness_lost)

    @property
    def dice(self) -> CharacterDice:
        return CharacterDice(self.smallest_die, self.middle_die, self.largest_die)

    @property
    def is_out(self) -> bool:
        """While a campaign plays without toughness, `out` is kept but counts only if retired."""
        return self.out and (self.retired or self.campaign.toughness)


class SheetRow(models.Model):
    character_id: int

    class Meta:
        abstract = True
        ordering = ["id"]

    @property
    def subject(self) -> str:
        return f"character:{self.character_id}"


class StressTrack(SheetRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="tracks")
    track = models.CharField(max_length=16)
    marks = models.PositiveIntegerField(default=0)
    free_slots = models.PositiveSmallIntegerField(default=0)

    class Meta(SheetRow.Meta):
        constraints = [
            models.UniqueConstraint(fields=["character", "track"], name="one_row_for_a_track"),
            _check("track_known", Q(track__in=[track.value for track in Track])),
        ]


class Fallout(SheetRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="fallout")
    severity = models.CharField(max_length=16)
    # A bond's fallout has no track.
    track = models.CharField(max_length=16, blank=True)
    bond = models.ForeignKey("Item", models.CASCADE, null=True, related_name="+")
    description = models.TextField(blank=True)
    effects = models.JSONField(default=list)
    lasts = models.CharField(max_length=16, default=Lasts.RESOLVED.value)
    resolved = models.BooleanField(default=False)
    # The number of the event that brought it, here and below.
    origin = models.PositiveIntegerField(null=True)
    removed = models.BooleanField(default=False)

    class Meta(SheetRow.Meta):
        constraints = [
            _check("severity_known", Q(severity__in=[severity.value for severity in Severity])),
            _check(
                "fallout_track_known",
                Q(track__in=[track.value for track in Track], bond=None)
                | Q(track="", bond__isnull=False),
            ),
        ]


class Wound(SheetRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="wounds")
    place = models.PositiveSmallIntegerField()
    description = models.TextField(blank=True)
    malus = models.CharField(max_length=16, default=Malus.LARGEST.value)
    regenerated_since_treatment = models.BooleanField(default=False)
    origin = models.PositiveIntegerField(null=True)
    removed = models.BooleanField(default=False)

    class Meta(SheetRow.Meta):
        constraints = [
            _check("wound_place_exists", Q(place__range=(1, WOUND_PLACES))),
            _check("malus_known", Q(malus__in=[malus.value for malus in Malus])),
            models.UniqueConstraint(
                fields=["character", "place"], condition=Q(removed=False), name="one_wound_a_place"
            ),
        ]


class ItemKind(models.TextChoices):
    MASTERY = "mastery"
    WEAPON = "weapon"
    EQUIPMENT = "equipment"
    CLASS_ABILITY = "class_ability"
    BOND = "bond"


class ItemRules(models.Model):
    """What a thing does in play. `rows.ItemRuleValues` has the shapes of these columns."""

    effects = models.JSONField(default=list)
    tags = models.JSONField(default=list)
    uses = models.PositiveSmallIntegerField(null=True)
    per = models.CharField(max_length=16, default=Per.SCENE.value)
    price = models.JSONField(null=True)
    level = models.CharField(max_length=16, default=Level.INDIVIDUAL.value)

    class Meta:
        abstract = True


class Item(ItemRules, SheetRow):
    """A line in one of the sheet's lists. `damage` counts for weapons only."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="items")
    kind = models.CharField(max_length=16, choices=ItemKind)
    name = models.CharField(max_length=limits.NAME)
    description = models.TextField(blank=True)
    damage = models.CharField(max_length=2, default="1")
    used = models.PositiveSmallIntegerField(default=0)
    # It has been used, and its effects wait for the next check.
    active = models.BooleanField(default=False)
    # A weapon in this scene.
    has_attacked = models.BooleanField(default=False)
    spent = models.BooleanField(default=False)
    # A bond's stress, and whether any of it came since its last test.
    stress = models.PositiveIntegerField(default=0)
    test_due = models.BooleanField(default=False)
    page = models.ForeignKey("sheets.Page", models.SET_NULL, null=True, related_name="+")
    removed = models.BooleanField(default=False)
    purged = models.BooleanField(default=False)

    class Meta(SheetRow.Meta):
        constraints = [
            _check("item_kind_known", Q(kind__in=ItemKind.values)),
            _check("weapon_damage_known", Q(damage__in=WEAPON_DAMAGE)),
        ]

    @property
    def uses_left(self) -> int | None:
        return None if self.uses is None else max(0, self.uses - self.used)

    @property
    def can_be_used(self) -> bool:
        return self.kind in (ItemKind.CLASS_ABILITY, ItemKind.EQUIPMENT)

    @property
    def needs_using(self) -> bool:
        """Whether its effects wait until it is used."""
        return bool(self.uses or self.price)


class Offer(models.Model):
    """One character's offer to help another with their next check."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="offers")
    helper = models.ForeignKey(Character, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    origin = models.PositiveIntegerField()
    # A secret check has passed it over. It still seems to stand to those who did not see that.
    passed_over = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    @property
    def subject(self) -> str:
        return f"offer:{self.pk}"


class Companion(HasToughness, SheetRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="companions")
    name = models.CharField(max_length=limits.NAME)
    max_toughness = models.PositiveSmallIntegerField(default=3)
    toughness_lost = models.PositiveSmallIntegerField(default=0)
    removed = models.BooleanField(default=False)
    purged = models.BooleanField(default=False)

    class Meta(SheetRow.Meta):
        constraints = [
            _check(
                "companion_toughness_fits",
                Q(max_toughness__gte=1, toughness_lost__lte=F("max_toughness")),
            )
        ]

    @property
    def toughness(self) -> Toughness:
        return Toughness(self.max_toughness, self.toughness_lost)

    @property
    def is_out(self) -> bool:
        return self.toughness.left == 0


class CompanionState(models.Model):
    companion = models.ForeignKey(Companion, models.CASCADE, related_name="states")
    name = models.CharField(max_length=limits.NAME)
    value = models.PositiveSmallIntegerField()
    maximum = models.PositiveSmallIntegerField()
    removed = models.BooleanField(default=False)
    purged = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [_check("state_value_fits", Q(value__lte=F("maximum")))]

    @property
    def subject(self) -> str:
        return self.companion.subject


class Portrait(models.Model):
    """WebP, in the database so that several servers share no folder."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    image = models.BinaryField()


class Npc(HasToughness, models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="npcs")
    name = models.CharField(max_length=limits.NAME)
    max_toughness = models.PositiveSmallIntegerField()
    toughness_lost = models.PositiveSmallIntegerField(default=0)
    skill = models.PositiveSmallIntegerField(default=0)
    armour = models.PositiveSmallIntegerField(default=0)
    armour_marked = models.PositiveSmallIntegerField(default=0)
    relevant = models.BooleanField(default=False)
    # Its name, damage and tags, as in `rows.NpcWeapon`.
    weapon = models.JSONField(null=True)
    gm_notes = models.TextField(blank=True)

    # 0 while it has no wound.
    wound_bonus = models.PositiveSmallIntegerField(default=0)
    wound_description = models.TextField(blank=True)
    wound_put_off = models.BooleanField(default=False)
    last_attacker = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    fate = models.CharField(max_length=16, choices=Fate, blank=True)
    fate_words = models.TextField(blank=True)

    hidden = models.BooleanField(default=True)
    # A hidden one waits on the dashboard.
    ready = models.BooleanField(default=False)
    put_away = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    purged = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            _check(
                "npc_toughness_fits",
                Q(max_toughness__gte=1, toughness_lost__lte=F("max_toughness")),
            ),
            _check("npc_armour_fits", Q(armour_marked__lte=F("armour"))),
            _check("npc_skill_known", Q(skill__lte=MAX_DIFFICULTY)),
        ]

    @property
    def subject(self) -> str:
        return f"npc:{self.pk}"

    @property
    def toughness(self) -> Toughness:
        return Toughness(self.max_toughness, self.toughness_lost)

    @property
    def is_out(self) -> bool:
        return self.toughness.left == 0

    @property
    def in_scene(self) -> bool:
        return not (self.hidden or self.put_away or self.removed)


class PromptKind(models.TextChoices):
    COST = "cost"
    ATTACK = "attack"
    ROLL_REQUEST = "roll_request"
    ASK = "ask"
    FATE = "fate"
    WORLD_NOTE = "world_note"


class Prompt(models.Model):
    """Something that waits for a player or the GM. Its details are the data of its origin."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="prompts", db_index=False)
    kind = models.CharField(max_length=16, choices=PromptKind)
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="prompts")
    npc = models.ForeignKey(Npc, models.CASCADE, null=True, related_name="prompts")
    origin = models.PositiveIntegerField()
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["campaign"], condition=Q(removed=False), name="open_prompts")
        ]
        constraints = [_check("prompt_kind_known", Q(kind__in=PromptKind.values))]

    @property
    def subject(self) -> str:
        return f"prompt:{self.pk}"


class GameSession(models.Model):
    """An evening of play: the events from `first_seq` to `last_seq`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="game_sessions")
    name = models.CharField(max_length=limits.NAME)
    first_seq = models.PositiveIntegerField()
    last_seq = models.PositiveIntegerField(null=True)
    started_at = models.DateTimeField(default=timezone.now)
    summary = models.TextField(blank=True)
    prep = models.TextField(blank=True)

    subject = EVERYTHING

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=Q(last_seq=None), name="one_running_session"
            )
        ]
