"""A campaign, its seats and its lists as stored things, with their rows in the export."""

from typing import Annotated

from django.utils.translation import gettext_lazy as _
from msgspec import Meta, field

from campaigns.models import Member, Role, Trait, TraitKind
from campaigns.stored import Limit, stores
from campaigns.stored.values import Id, LookedUpName, OptionalName, Record
from rules.settings import (
    BASE_TOUGHNESS_RANGE,
    DEFAULTS,
    FalloutOn,
    FalloutTotal,
    MalusWeight,
    OutAt,
    ShiftFrom,
    WoundAt,
)
from rules.stress import Track

_LOWEST_BASE, _HIGHEST_BASE = BASE_TOUGHNESS_RANGE


class CampaignRow(Record, kw_only=True):
    name: LookedUpName
    toughness: bool = DEFAULTS.toughness
    base_toughness: Annotated[int, Meta(ge=_LOWEST_BASE, le=_HIGHEST_BASE)] = (
        DEFAULTS.base_toughness
    )
    fallout_on: FalloutOn = DEFAULTS.fallout_on
    wound_at: WoundAt = DEFAULTS.wound_at
    out_at: OutAt = DEFAULTS.out_at
    malus: MalusWeight = DEFAULTS.malus
    fallout_total: FalloutTotal = DEFAULTS.fallout_total
    shift_from: ShiftFrom = DEFAULTS.shift_from
    own_harm: bool = DEFAULTS.own_harm
    track_names: dict[Track, OptionalName] = field(default_factory=dict)
    paused: bool = False


@stores(
    Member,
    "members",
    limit=Limit("MEMBERS", _("This campaign is full: the limit is %(limit)s members.")),
)
class MemberRow(Record, kw_only=True):
    id: Id
    name: LookedUpName
    role: Role = Role.PLAYER
    removed: bool = False


@stores(
    Trait,
    "traits",
    limit=Limit("TRAITS", _("The limit is %(limit)s skills and domains.")),
    deleted_for_good=True,
)
class TraitRow(Record, kw_only=True):
    id: Id
    kind: TraitKind
    name: LookedUpName
