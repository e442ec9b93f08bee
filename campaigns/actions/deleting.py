"""Deleting a campaign, and restoring it. Meanwhile nobody has a seat in it, and no link works."""

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access import CAMPAIGN, gm
from campaigns.actions.transactions import writing
from campaigns.actions.unfinished import (
    clear_up_unfinished,
    discard,
    restorable_since,
    working_on,
)
from campaigns.errors import Invalid
from campaigns.inputs import Flag, Input, Name, validated
from campaigns.models import Campaign, Member, Role, SeatClaim, Unfinished, User
from campaigns.names import plain_spelling


class DeleteCampaignInput(Input):
    name = Name(help_text="The campaign's name, to confirm.")
    at_once = Flag(default=False, help_text="For good. Otherwise a GM can restore it for 30 days.")


def restorable_by(user: User) -> QuerySet[Campaign]:
    seats = user.former_seats.filter(role=Role.GM)
    kept = Campaign.objects.filter(unfinished=Unfinished.KEPT, deleted_at__gt=restorable_since())
    return kept.filter(pk__in=seats.values("campaign"))


def _run_by(user: User, campaign_id: int) -> Campaign:
    viewer = CAMPAIGN.viewer(user, {"id": campaign_id})
    gm(viewer)
    return viewer.campaign


def delete_campaign(user: User, campaign_id: int, data: object) -> None:
    campaign = restorable_by(user).filter(pk=campaign_id).first() or _run_by(user, campaign_id)
    values = validated(DeleteCampaignInput, data)
    if plain_spelling(values["name"]) != plain_spelling(campaign.name):
        raise Invalid("name", _("To confirm, type the campaign’s name exactly."))
    if values["at_once"]:
        with working_on(campaign_id):
            discard(campaign_id)
    else:
        with writing():
            present = Campaign.objects.filter(pk=campaign_id, unfinished="")
            if present.update(unfinished=Unfinished.KEPT, deleted_at=timezone.now()):
                SeatClaim.objects.filter(member__campaign=campaign).delete()
                campaign.members.update(former_user=F("user"), user=None)
    clear_up_unfinished()


def restore_campaign(user: User, campaign_id: int) -> None:
    """Everybody gets their seat back. One that is not deleted stays as it is."""
    with writing():
        if restorable_by(user).filter(pk=campaign_id).update(unfinished="", deleted_at=None):
            seats = Member.objects.filter(campaign=campaign_id)
            seats.update(user=F("former_user"), former_user=None)
        _run_by(user, campaign_id)
