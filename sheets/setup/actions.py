"""Starting a campaign, and changing its settings."""

from typing import Any

from django.utils import translation

from campaigns.access import CAMPAIGN, gm
from campaigns.actions.editing import save_fields
from campaigns.actions.founding import CampaignInput, SettingsInput, found_campaign
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play, playing
from campaigns.actions.transactions import writing
from campaigns.inputs import EditInput, Flag, Name, validated
from campaigns.models import Campaign, Event, Member, User
from sheets.core.toughness import lost_after_resize
from sheets.library.starter import add_starter
from sheets.setup.sample import add_sample


class NewCampaignInput(CampaignInput):
    sample = Flag(default=False, help_text="Start with a sample party and hidden opponents.")
    starter = Flag(default=False, help_text="Fill the library with the starter pack.")


class CampaignEditInput(EditInput):
    name = Name(required=False)
    settings = SettingsInput(required=False)


def start_campaign(user: User, data: object) -> Member:
    values = validated(NewCampaignInput, data)
    with writing():
        seat = found_campaign(user, values)
        if values["sample"] or values["starter"]:
            campaign = Campaign.objects.filter(pk=seat.campaign_id)
            with playing(campaign) as play, translation.override(values["language"]):
                play.member = seat
                if values["starter"]:
                    add_starter(play, values["language"])
                if values["sample"]:
                    add_sample(play)
    return seat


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
