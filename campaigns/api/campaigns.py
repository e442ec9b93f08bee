"""Reading campaigns, their seats and their logs."""

import msgspec
from rest_framework.request import Request

from campaigns.access import CAMPAIGN, Viewer, gm
from campaigns.actions import deleting
from campaigns.api.endpoints import AfterInput, Page, after_of, handler, page, user_of
from campaigns.inputs import Flag, Input, validated
from campaigns.log.access import EVENT
from campaigns.log.events import Ref, ref
from campaigns.log.queries import events_after
from campaigns.log.visibility import SeenEvent, see_entry
from campaigns.models import Role, SeatClaim, TraitKind
from rules.settings import Settings


class CampaignSummary(msgspec.Struct):
    id: int
    name: str
    role: str


class SeenCampaign(msgspec.Struct, omit_defaults=True):
    """`member` is the viewer's own seat. Only GMs get the codes."""

    id: int
    name: str
    member: int
    role: str
    last_seq: int
    settings: Settings
    skills: list[Ref]
    domains: list[Ref]
    paused: bool
    invite_code: str | None = None
    table_code: str | None = None


class Seat(msgspec.Struct):
    id: int
    name: str
    role: str
    free: bool


class Claim(msgspec.Struct):
    id: int
    member: Ref


def see_campaign(viewer: Viewer) -> SeenCampaign:
    assert viewer.member
    campaign, traits = viewer.campaign, list(viewer.campaign.traits.all())
    return SeenCampaign(
        id=campaign.pk,
        name=campaign.name,
        member=viewer.member.pk,
        role=viewer.member.role,
        last_seq=campaign.last_seq,
        settings=campaign.settings,
        skills=[ref(trait) for trait in traits if trait.kind == TraitKind.SKILL],
        domains=[ref(trait) for trait in traits if trait.kind == TraitKind.DOMAIN],
        invite_code=campaign.invite_code if viewer.is_gm else None,
        table_code=campaign.table_code if viewer.is_gm else None,
        paused=campaign.paused,
    )


class CampaignsInput(Input):
    deleted = Flag(default=False, help_text="The deleted ones that you may restore, instead.")


@handler(parameters=[CampaignsInput])
def list_campaigns(request: Request) -> Page[CampaignSummary]:
    """The campaigns in which this user has a seat."""
    if validated(CampaignsInput, request.query_params)["deleted"]:
        deleted = deleting.restorable_by(user_of(request))
        return Page([CampaignSummary(each.pk, each.name, Role.GM) for each in deleted], None)
    seats = user_of(request).seats.select_related("campaign")
    return Page([CampaignSummary(s.campaign_id, s.campaign.name, s.role) for s in seats], None)


@handler()
def get_campaign(request: Request, **path: int) -> SeenCampaign:
    """A campaign's settings, skills and domains."""
    return see_campaign(CAMPAIGN.viewer(user_of(request), path))


@handler(takes=deleting.DeleteCampaignInput, status=204)
def delete_campaign(request: Request, id: int) -> None:
    """Delete a campaign and all in it. A GM can restore it for 30 days, unless it is `at_once`."""
    deleting.delete_campaign(user_of(request), id, request.data)


@handler()
def restore_campaign(request: Request, id: int) -> SeenCampaign:
    """Restore a deleted campaign of which you were a GM, with all its seats and links."""
    deleting.restore_campaign(user_of(request), id)
    return see_campaign(CAMPAIGN.viewer(user_of(request), {"id": id}))


@handler()
def list_members(request: Request, **path: int) -> Page[Seat]:
    """A campaign's seats."""
    seats = CAMPAIGN.viewer(user_of(request), path).campaign.members.filter(removed=False)
    return Page([Seat(s.pk, s.name, s.role, free=s.user_id is None) for s in seats], None)


@handler()
def list_claims(request: Request, **path: int) -> Page[Claim]:
    """Who asks to take a seat over on a new device."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    gm(viewer)
    claims = SeatClaim.objects.filter(member__campaign=viewer.campaign).select_related("member")
    return Page([Claim(claim.pk, ref(claim.member)) for claim in claims], None)


@handler(parameters=[AfterInput])
def list_events(request: Request, **path: int) -> Page[SeenEvent]:
    """The log, oldest first. Hidden events leave gaps, so follow `next` until it is null."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    batch = events_after(viewer.campaign, after_of(request))
    next_after = batch.last_seq if batch.has_more else None
    return page(request, batch.seen_by(viewer), next_after=next_after)


@handler()
def get_event(request: Request, **path: int) -> SeenEvent:
    """One event, such as a secret roll that has since been revealed."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    chain = EVENT.get(viewer, path).chain
    return next(seen for seen in see_entry(viewer, chain) if seen.seq == path["seq"])
