"""Making a campaign."""

from collections.abc import Callable, Mapping
from typing import Any

from django.conf import settings as site
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy
from rest_framework import serializers

from campaigns.actions.accounts import may_host
from campaigns.actions.repeats import made_before, make_once
from campaigns.actions.transactions import writing
from campaigns.errors import Forbidden
from campaigns.inputs import Choice, Flag, Input, Name, Number, OptionalName
from campaigns.models import Campaign, Member, Role, Trait, TraitKind, User
from rules.settings import (
    BASE_TOUGHNESS_RANGE,
    FalloutOn,
    FalloutTotal,
    MalusWeight,
    OutAt,
    ShiftFrom,
    WoundAt,
)
from rules.stress import Track

# By their English names, which other tools' files use.
STARTING_TRAITS = {
    TraitKind.SKILL: {
        "Compel": pgettext_lazy("skill", "Compel"),
        "Deceive": pgettext_lazy("skill", "Deceive"),
        "Fight": pgettext_lazy("skill", "Fight"),
        "Fix": pgettext_lazy("skill", "Fix"),
        "Investigate": pgettext_lazy("skill", "Investigate"),
        "Pursue": pgettext_lazy("skill", "Pursue"),
        "Resist": pgettext_lazy("skill", "Resist"),
        "Sneak": pgettext_lazy("skill", "Sneak"),
        "Steal": pgettext_lazy("skill", "Steal"),
    },
    TraitKind.DOMAIN: {
        "Academia": pgettext_lazy("domain", "Academia"),
        "Crime": pgettext_lazy("domain", "Crime"),
        "Commerce": pgettext_lazy("domain", "Commerce"),
        "High Society": pgettext_lazy("domain", "High Society"),
        "Low Society": pgettext_lazy("domain", "Low Society"),
        "Occult": pgettext_lazy("domain", "Occult"),
        "Order": pgettext_lazy("domain", "Order"),
        "Religion": pgettext_lazy("domain", "Religion"),
        "Technology": pgettext_lazy("domain", "Technology"),
    },
}


TrackNamesInput: Any = type(
    "TrackNamesInput", (Input,), {track.value: OptionalName() for track in Track}
)


class SettingsInput(Input):
    toughness = Flag(required=False)
    base_toughness = Number(*BASE_TOUGHNESS_RANGE, required=False)
    fallout_on = Choice(FalloutOn, required=False)
    wound_at = Choice(WoundAt, required=False)
    out_at = Choice(OutAt, required=False)
    malus = Choice(MalusWeight, required=False)
    fallout_total = Choice(FalloutTotal, required=False)
    shift_from = Choice(ShiftFrom, required=False)
    own_harm = Flag(
        required=False, help_text="Players may give their own character stress and damage."
    )
    track_names = TrackNamesInput(
        required=False, help_text="A blank one returns to the usual name."
    )


class CampaignInput(Input):
    name = Name()
    gm_name = OptionalName()
    language = serializers.ChoiceField([code for code, _name in site.LANGUAGES], default="en")
    settings = SettingsInput(required=False)


def ensure_may_host(user: User) -> None:
    if not may_host(user):
        raise Forbidden(_("On this server only GMs with a sign-up link can start a campaign."))


def gm_name_of(user: User, values: Mapping[str, Any]) -> str:
    with translation.override(values["language"]):
        return values.get("gm_name") or (_("GM") if user.is_guest else user.username)


def found_campaign(user: User, values: Mapping[str, Any]) -> Member:
    """Takes a validated CampaignInput, and gives the new campaign's first seat, a GM's."""
    with writing(), translation.override(values["language"]):
        campaign = Campaign.objects.create(name=values["name"], **values.get("settings", {}))
        Trait.objects.bulk_create(
            Trait(campaign=campaign, kind=kind, name=str(name))
            for kind, names in STARTING_TRAITS.items()
            for name in names.values()
        )
        return campaign.members.create(user=user, name=gm_name_of(user, values), role=Role.GM)


def founded_before(user: User, key: str | None) -> Member | None:
    return made_before(among=user.seats.all(), key=key, scope=user.pk)


def found_once(user: User, key: str | None, found: Callable[[], Member]) -> Member:
    """A repeat with the same `key` gets the seat in the campaign that `found` made first."""
    return make_once(found, among=user.seats.all(), key=key, scope=user.pk)
