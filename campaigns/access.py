"""Who is looking, what they may see of the log, and what they may act on."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, TypeVar

import msgspec
from django.db.models import Model, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from campaigns.errors import Forbidden, NotFound
from campaigns.facts import KINDS, Change, Ref, Revealed, Undone, ref
from campaigns.models import Audience, Campaign, Event, Member, SeatClaim, Trait, User
from rules.dice import Die

T = TypeVar("T")


@dataclass(frozen=True)
class Viewer:
    """A member, or without one the table screen."""

    campaign: Campaign
    member: Member | None = None

    @property
    def is_gm(self) -> bool:
        return self.member is not None and self.member.is_gm

    @property
    def member_id(self) -> int | None:
        return self.member.pk if self.member else None

    def is_member(self, member_id: int | None) -> bool:
        return member_id is not None and member_id == self.member_id


class SeenEvent(msgspec.Struct, omit_defaults=True):
    """An event, less what its viewer may not see. `entry` numbers the chain that it is part of."""

    seq: int
    kind: str
    at: datetime
    actor: Ref | None
    entry: int
    follows: int | None
    data: dict[str, Any]
    rolled: list[Die]
    secret: bool
    gm_only: bool
    undone: bool
    changes: list[Change] | None = None


def undone_in(chain: Iterable[Event]) -> set[int]:
    return {seq for event in chain if event.kind == Undone.kind for seq in event.data["events"]}


def is_revealed(chain: Iterable[Event]) -> bool:
    return any(event.kind == Revealed.kind for event in chain)


def _is_insider(viewer: Viewer, secret: Event) -> bool:
    """Besides its insider, a secret is known to the members whom it names."""
    return viewer.is_member(secret.insider_id) or f" member:{viewer.member_id} " in secret.about


def see_entry(viewer: Viewer, chain: Sequence[Event]) -> list[SeenEvent]:
    """The one filter for events: what a viewer may see of all the events of one entry."""
    kept_secret = chain[0].audience == Audience.SECRET and not is_revealed(chain)
    outsider = kept_secret and not (viewer.is_gm or _is_insider(viewer, chain[0]))
    audiences = {Audience.ALL} if outsider else {Audience.ALL, Audience.SECRET}
    visible = {event.seq: event for event in chain if viewer.is_gm or event.audience in audiences}
    undone = undone_in(chain)

    def see(event: Event) -> SeenEvent:
        facts = KINDS[event.kind]
        withheld = (() if viewer.is_gm else facts.gm_only) + (facts.telltale if outsider else ())
        data = {name: value for name, value in event.data.items() if name not in withheld}
        if facts is Undone:
            data["events"] = [seq for seq in data["events"] if seq in visible]
        return SeenEvent(
            seq=event.seq,
            kind=event.kind,
            at=event.created_at,
            actor=ref(event.actor) if event.actor else None,
            entry=event.entry,
            follows=event.follows if event.follows in visible else None,
            data=data,
            rolled=[] if outsider else msgspec.convert(event.rolled, list[Die]),
            secret=kept_secret and event.audience == Audience.SECRET,
            gm_only=event.audience == Audience.GM,
            undone=event.seq in undone,
            changes=msgspec.convert(event.changes, list[Change]) if viewer.is_gm else None,
        )

    return [see(event) for event in visible.values()]


def sight_of(viewer: Viewer, chain: Sequence[Event]) -> str:
    """Viewers with the same sight get the same from see_entry, and can share its HTML."""
    if viewer.is_gm:
        return "gm"
    return "insider" if _is_insider(viewer, chain[0]) else "public"


def addressed_to(viewer: Viewer) -> Q:
    """Narrows a search of the log, so that its paging says nothing of hidden entries."""
    if viewer.is_gm:
        return Q()
    public = Q(audience=Audience.ALL)
    if viewer.member is None:
        return public
    insider = Q(insider=viewer.member) | Q(about__contains=f" member:{viewer.member_id} ")
    return public | (Q(audience=Audience.SECRET) & insider)


def chain_of(campaign: Campaign, seq: int) -> list[Event]:
    """Every event of the entry that this event is part of."""
    entry = Subquery(campaign.events.filter(seq=seq).values("entry"))
    return list(campaign.events.filter(entry=entry).select_related("actor").order_by("seq"))


Path = Mapping[str, int]


@dataclass(frozen=True)
class Target(Generic[T]):
    """A kind of thing that a URL names by its `id`."""

    model: type[Model]
    to_campaign: str
    find: Callable[[Viewer, Path], T | None]

    def seat_of(self, user: User | int, path: Path) -> QuerySet[Member]:
        campaign = self.model._default_manager.filter(pk=path["id"]).values(self.to_campaign)
        return Member.objects.filter(user=user, campaign=Subquery(campaign.order_by()))

    def get(self, viewer: Viewer, path: Path) -> T:
        found = self.find(viewer, path)
        if found is None:
            raise NotFound
        return found

    def viewer(self, user: User, path: Path) -> Viewer:
        member = self.seat_of(user, path).select_related("campaign").first()
        if member is None:
            raise NotFound
        return Viewer(member.campaign, member)


@dataclass(frozen=True)
class ChainedEvent:
    event: Event
    chain: list[Event]

    @property
    def stands(self) -> bool:
        return self.event.seq not in undone_in(self.chain)


def _find_event(viewer: Viewer, path: Path) -> ChainedEvent | None:
    chain = chain_of(viewer.campaign, path["seq"])
    if not chain or path["seq"] not in {seen.seq for seen in see_entry(viewer, chain)}:
        return None
    return ChainedEvent(next(event for event in chain if event.seq == path["seq"]), chain)


def _find_claim(viewer: Viewer, path: Path) -> SeatClaim | None:
    claims = SeatClaim.objects.filter(member__campaign=viewer.campaign, pk=path["id"])
    return claims.select_related("member").first() if viewer.is_gm else None


CAMPAIGN = Target[Campaign](Campaign, "id", lambda viewer, path: viewer.campaign)
EVENT = Target[ChainedEvent](Campaign, "id", _find_event)
CLAIM = Target[SeatClaim](SeatClaim, "member__campaign", _find_claim)
MEMBER = Target[Member](
    Member,
    "campaign",
    lambda viewer, path: viewer.campaign.members.filter(pk=path["id"], removed=False).first(),
)
TRAIT = Target[Trait](
    Trait, "campaign", lambda viewer, path: viewer.campaign.traits.filter(pk=path["id"]).first()
)

# A right raises Forbidden unless the viewer may act on the target.
Right = Callable[[Viewer, Any], None]


def anyone(viewer: Viewer, target: object) -> None:
    """Whoever can see the target."""


def gm(viewer: Viewer, target: object = None) -> None:
    if not viewer.is_gm:
        raise Forbidden(_("Only the GM can do that."))


def gm_or_self(viewer: Viewer, member: Member) -> None:
    if not viewer.is_member(member.pk):
        gm(viewer)
