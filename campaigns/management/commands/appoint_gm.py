from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db.models import QuerySet

from campaigns.actions.play import playing
from campaigns.errors import NotFound
from campaigns.log.events import RoleChanged, ref
from campaigns.models import Campaign, Member, Role, SeatClaim, User


def _active_gms() -> QuerySet[Member]:
    return Member.objects.filter(role=Role.GM, user__isnull=False)


class Command(BaseCommand):
    help = (
        "Make an account the GM of a campaign that has none, as earlier versions allowed. "
        "Without arguments, list those campaigns."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", type=int, nargs="?", help="the campaign's number")
        parser.add_argument("username", nargs="?")

    def handle(self, *, campaign: int | None, username: str | None, **options: Any) -> str:
        if campaign is None:
            campaigns = Campaign.objects.filter(unfinished="")
            orphans = campaigns.exclude(pk__in=_active_gms().values("campaign"))
            lines = [f"{orphan.pk}  {orphan.name}" for orphan in orphans.order_by("pk")]
            return "\n".join(lines) or "Every campaign has a GM."
        if username is None:
            raise CommandError("Name the account too: appoint_gm CAMPAIGN USERNAME")
        try:
            seat = _appoint(campaign, User.objects.get_by_natural_key(username))
        except User.DoesNotExist:
            raise CommandError(f"There is no account named {username}.") from None
        except NotFound:
            raise CommandError(f"There is no campaign {campaign}.") from None
        return f"{username} is now the GM of {seat.campaign.name}, as {seat.name}."


def _appoint(campaign_id: int, user: User) -> Member:
    """A player keeps their own seat. Anybody else takes the one that the GM has left."""
    with playing(Campaign.objects.filter(pk=campaign_id, unfinished="")) as play:
        if _active_gms().filter(campaign=play.campaign).exists():
            raise CommandError(f"{play.campaign.name} has a GM, who can appoint another.")
        seats = play.campaign.members.filter(removed=False)
        seat = seats.filter(user=user).first() or seats.filter(role=Role.GM).first()
        if seat is None:
            raise CommandError(f"{play.campaign.name} has no GM's seat. Name one of its players.")
        seat.claims.all().delete()
        SeatClaim.objects.filter(user=user, member__campaign=play.campaign).delete()
        play.member = seat
        play.save_final(seat, user=user, role=Role.GM)
        play.record(RoleChanged(ref(seat), Role.GM.value))
        return seat
