"""Joining, moving a seat to a new device, roles, and the campaign's secret links."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaigns import limits
from campaigns.access import CAMPAIGN, CLAIM, MEMBER, gm, gm_or_self
from campaigns.actions.accounts import create_guest
from campaigns.actions.editing import ensure_room, save_fields
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play, playing
from campaigns.actions.repeats import make_once
from campaigns.errors import Conflict, Invalid
from campaigns.inputs import EditInput, Flag, Input, Name, validated
from campaigns.log.events import (
    ClaimAnswered,
    Joined,
    Left,
    LinkChanged,
    RoleChanged,
    SeatClaimed,
    ref,
)
from campaigns.models import (
    EVERYTHING,
    Audience,
    Campaign,
    Event,
    Member,
    Role,
    SeatClaim,
    User,
    secret_code,
)
from campaigns.names import find_named, name_key
from campaigns.stored import ensure_room_for


class JoinInput(Input):
    name = Name()
    claim = Flag(default=False, help_text="Ask the GM for the existing seat of this name.")


class SeatInput(EditInput):
    name = Name()


class RoleInput(Input):
    role = serializers.ChoiceField(Role.values)


class ClaimInput(Input):
    grant = Flag()


class SeatExists(Invalid):
    """The name belongs to a seat that its owner could claim from a new device."""


@dataclass(frozen=True)
class Arrival:
    user: User
    campaign: Campaign
    waits_for_gm: bool = False


def _seat_named(campaign: Campaign, name: str) -> Member | None:
    seats = campaign.members.filter(removed=False).select_related("user")
    return find_named(seats, name, lambda seat: seat.name)


def join(user: User | None, code: str, data: object, *, key: str | None = None) -> Arrival:
    """Take a new seat or claim an existing one, as `user` or else as a new guest.

    Whoever repeats the `key` and the name is that guest again, so the key must be a secret.
    """
    with playing(Campaign.objects.filter(invite_code=code, unfinished="")) as play:
        campaign = play.campaign
        values = validated(JoinInput, data)
        scope = (campaign.pk, name_key(values["name"]))
        user = user or make_once(create_guest, among=User.objects.guests(), key=key, scope=scope)
        if campaign.members.filter(user=user).exists():
            return Arrival(user, campaign)
        if seat := _seat_named(campaign, values["name"]):
            return _claim(play, seat, user, confirmed=values["claim"])
        ensure_room_for(Member, campaign)
        campaign.waiting_claims.filter(user=user).delete()
        play.member = campaign.members.create(user=user, name=values["name"])
        play.touch(EVERYTHING)
        play.record(Joined(ref(play.member)))
        return Arrival(user, campaign)


def _claim(play: Play, seat: Member, user: User, *, confirmed: bool) -> Arrival:
    if seat.user and not seat.user.is_guest:
        raise Invalid("name", _("That name is taken. If it is you, log in with your password."))
    if seat.claims.filter(user=user).exists():
        return Arrival(user, play.campaign, waits_for_gm=True)
    if not confirmed:
        raise SeatExists("name", _("Somebody of that name already has a seat here."))
    claims = play.campaign.waiting_claims
    claims.filter(user=user).delete()
    ensure_room(claims, limits.MEMBERS, _("%(limit)s requests are already waiting for the GM."))
    seat.claims.create(user=user)
    play.touch(EVERYTHING)
    play.record(SeatClaimed(ref(seat)), audience=Audience.GM)
    return Arrival(user, play.campaign, waits_for_gm=True)


@action(on=CLAIM, by=gm, takes=ClaimInput)
def answer_claim(play: Play, claim: SeatClaim, *, grant: bool) -> Event:
    """Move a seat to the device that asked for it, or refuse. The old account stays apart."""
    seat = claim.member
    if grant:
        if seat.user and not seat.user.is_guest:
            raise Conflict(_("That seat now belongs to an account with a password."))
        play.save_final(seat, user=claim.user)
        seat.claims.all().delete()
    else:
        claim.delete()
    play.touch(EVERYTHING)
    audience = Audience.ALL if grant else Audience.GM
    return play.record(ClaimAnswered(ref(seat), grant), audience=audience)


def _ensure_another_gm(play: Play, leaving: Member) -> None:
    gms = play.campaign.members.filter(role=Role.GM, user__isnull=False)
    if leaving.is_gm and not gms.exclude(pk=leaving.pk).exists():
        raise Conflict(_("A campaign needs a GM. Make somebody else a GM first."))


@action(on=MEMBER, by=gm_or_self, takes=SeatInput)
def rename_member(
    play: Play, member: Member, *, name: str, versions: dict[str, str] | None = None
) -> Event:
    """Rename a seat."""
    if _seat_named(play.campaign, name) not in (None, member):
        raise Invalid("name", _("Somebody of that name already has a seat here."))
    return play.record(save_fields(play, member, {"name": name}, versions))


@action(on=MEMBER, by=gm, takes=RoleInput)
def set_role(play: Play, member: Member, *, role: str) -> Event:
    """Make a member a GM or a player."""
    if role != Role.GM:
        _ensure_another_gm(play, member)
    play.save_final(member, role=role)
    return play.record(RoleChanged(ref(member), role))


@action(on=MEMBER, by=gm_or_self)
def remove_member(play: Play, member: Member) -> Event:
    """Remove a member, or leave. Their characters stay, for the GM to give away."""
    _ensure_another_gm(play, member)
    member.claims.all().delete()
    play.save_final(member, user=None, removed=True, role=Role.PLAYER)
    return play.record(Left(ref(member)))


@action(on=MEMBER, by=gm)
def shut_out_member(play: Play, member: Member) -> Event:
    """Remove a member, and replace the invite link through which they could come back."""
    renew_invite.perform(play, play.campaign)
    return remove_member.perform(play, member)


@action(on=CAMPAIGN, by=gm)
def renew_invite(play: Play, campaign: Campaign) -> Event:
    """Make a new invite link. The old one stops working."""
    play.save_final(campaign, invite_code=secret_code())
    return play.record(LinkChanged("invite"), audience=Audience.GM)


@action(on=CAMPAIGN, by=gm)
def open_table_screen(play: Play, campaign: Campaign) -> Event:
    """Make a new read-only link for a TV or a stream. An older one stops working."""
    play.save_final(campaign, table_code=secret_code())
    return play.record(LinkChanged("table"), audience=Audience.GM)


@action(on=CAMPAIGN, by=gm)
def close_table_screen(play: Play, campaign: Campaign) -> Event:
    """Revoke the table screen's link."""
    play.save_final(campaign, table_code=None)
    return play.record(LinkChanged("table"), audience=Audience.GM)
