"""Starting a campaign, and changing its settings."""

from collections.abc import Mapping
from typing import Any

from django.utils import translation

from campaigns.access import CAMPAIGN, gm
from campaigns.actions.accounts import admit_visitor
from campaigns.actions.editing import save_fields
from campaigns.actions.founding import (
    CampaignInput,
    SettingsInput,
    ensure_may_host,
    found_campaign,
    found_once,
    founded_before,
)
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play, playing
from campaigns.inputs import EditInput, Flag, Name, validated
from campaigns.models import Campaign, Event, Member, User
from sheets.core.toughness import lost_after_resize
from sheets.library.starter import add_starter
from sheets.setup.adventure import found_adventure


class NewCampaignInput(CampaignInput):
    sample = Flag(default=False, help_text="Start with the first adventure and its party.")
    starter = Flag(default=False, help_text="Fill the library with the starter pack.")


class CampaignEditInput(EditInput):
    name = Name(required=False)
    settings = SettingsInput(required=False)


def start_campaign(user: User, data: object, *, key: str | None = None) -> Member:
    """A repeat with the same `key` gets the same seat."""
    if seat := founded_before(user, key):
        return seat
    values = validated(NewCampaignInput, data)
    ensure_may_host(user)
    return _start(user, values, key)


def look_around(code: str, language: str, *, key: str | None) -> Member:
    """A new guest's seat as the adventure's GM. `key` must be a secret: a repeat is that guest."""
    guest = admit_visitor(code, key=key)
    values = {"language": language, "sample": True, "starter": True}
    return founded_before(guest, key) or _start(guest, values, key)


def _start(user: User, values: Mapping[str, Any], key: str | None) -> Member:
    def fill_library(seat: Member) -> None:
        if values["starter"]:
            campaign = Campaign.objects.filter(pk=seat.campaign_id)
            with playing(campaign) as play, translation.override(values["language"]):
                play.member = seat
                add_starter(play, values["language"])

    def found_empty() -> Member:
        fill_library(seat := found_campaign(user, values))
        return seat

    if values["sample"]:
        return found_adventure(user, values, key, finish=fill_library)
    return found_once(user, key, found_empty)


@action(on=CAMPAIGN, by=gm, takes=CampaignEditInput)
def edit_campaign(
    play: Play,
    campaign: Campaign,
    *,
    settings: dict[str, Any] | None = None,
    versions: dict[str, str] | None = None,
    **values: Any,
) -> Event:
    """Change the name or settings. Only `base_toughness` reaches back, into every maximum."""
    values |= settings or {}
    if "track_names" in values:
        names = campaign.track_names | values["track_names"]
        values["track_names"] = {track: name for track, name in names.items() if name}
    if step := values.get("base_toughness", campaign.base_toughness) - campaign.base_toughness:
        for character in campaign.characters.all():
            lost = lost_after_resize(play, character, character.toughness.maximum + step)
            play.save_final(character, toughness_lost=lost)
    return play.record(save_fields(play, campaign, values, versions))
