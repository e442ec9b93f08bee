"""What each viewer may see of the log."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import cache
from typing import Any, TypeVar, overload

import msgspec
from django.db.models import Q

from campaigns.access import Viewer
from campaigns.log.events import (
    KINDS,
    Change,
    EventData,
    PostEdited,
    Ref,
    Revealed,
    Topic,
    Undone,
    Words,
    changes_of,
    data_of,
    of_kind,
    ref,
)
from campaigns.masks import masked, may_have_masks
from campaigns.models import Audience, Event
from rules.dice import Die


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


S = TypeVar("S", bound=msgspec.Struct)
F = TypeVar("F", bound=EventData)


@cache
def _as_seen(shape: type[msgspec.Struct]) -> type[msgspec.Struct]:
    if not issubclass(shape, EventData):
        return shape
    withheld = shape.withheld(from_outsider=True)
    fields = (each for each in msgspec.structs.fields(shape) if each.name in withheld)
    optional = [(each.name, each.type | None, None) for each in fields if each.required]
    return msgspec.defstruct(shape.__name__, optional, bases=(shape,), kw_only=True)


@overload
def seen_data(event: SeenEvent) -> EventData: ...
@overload
def seen_data(event: SeenEvent, shape: type[S]) -> S: ...
def seen_data(event: SeenEvent, shape: type[msgspec.Struct] | None = None) -> msgspec.Struct:
    """Like `data_of`. A field that its viewer does not get has its default, or is None."""
    return msgspec.convert(event.data, _as_seen(shape or KINDS[event.kind]))


def seen_of_kind(events: Iterable[SeenEvent], kind: type[F]) -> Iterator[tuple[SeenEvent, F]]:
    return ((event, seen_data(event, kind)) for event in events if event.kind == kind.kind)


def undone_in(chain: Iterable[Event]) -> set[int]:
    return {seq for _event, undo in of_kind(chain, Undone) for seq in undo.events}


def is_revealed(chain: Iterable[Event]) -> bool:
    return any(event.kind == Revealed.kind for event in chain)


def _is_insider(viewer: Viewer, secret: Event) -> bool:
    """Besides its insider, a secret is known to the members whom it names."""
    return viewer.is_member(secret.insider_id) or f" member:{viewer.member_id} " in secret.about


def wordings_of(chain: Sequence[Event]) -> list[str]:
    """The texts that a post has had, the present one last."""
    edits = (edit.text for _event, edit in of_kind(chain, PostEdited))
    return [data_of(chain[0], Words).text, *edits]


def _wrote_the_post(viewer: Viewer, chain: Sequence[Event]) -> bool:
    return chain[0].topic == Topic.CHAT and viewer.is_member(chain[0].actor_id)


def _as_it_reads(viewer: Viewer, chain: Sequence[Event]) -> dict[str, Any]:
    """What an edit or an undo has taken out of a post stays with its writer and the GMs."""
    *earlier, text = wordings_of(chain)
    is_trusted = viewer.is_gm or _wrote_the_post(viewer, chain)
    if chain[0].seq in undone_in(chain) and not is_trusted:
        return {"text": ""}
    words: dict[str, Any] = {"text": masked(viewer, chain[0], "text", text).text}
    if earlier:
        words["edited"] = True
        if is_trusted:
            words["earlier"] = earlier
    return words


def see_entry(viewer: Viewer, chain: Sequence[Event]) -> list[SeenEvent]:
    """The one filter for events: what a viewer may see of all the events of one entry."""
    kept_secret = chain[0].audience == Audience.SECRET and not is_revealed(chain)
    outsider = kept_secret and not (viewer.is_gm or _is_insider(viewer, chain[0]))
    audiences = {Audience.ALL} if outsider else {Audience.ALL, Audience.SECRET}
    visible = {event.seq: event for event in chain if viewer.is_gm or event.audience in audiences}
    undone = undone_in(chain)

    def see(event: Event) -> SeenEvent:
        kind = KINDS[event.kind]
        withheld = () if viewer.is_gm else kind.withheld(from_outsider=outsider)
        data = {name: value for name, value in event.data.items() if name not in withheld}
        if kind is Undone:
            data["events"] = [seq for seq in data_of(event, Undone).events if seq in visible]
        if kind.topic == Topic.CHAT:
            data |= _as_it_reads(viewer, chain)
            if not data["text"]:
                data.pop("speaker", None)
        elif kind is PostEdited:
            data["text"] = _as_it_reads(viewer, chain)["text"]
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
            changes=changes_of(event) if viewer.is_gm else None,
        )

    return [see(event) for event in visible.values()]


def audience_key(viewer: Viewer, chain: Sequence[Event]) -> str:
    """Viewers with the same key get the same from see_entry, and can share its HTML."""
    if _wrote_the_post(viewer, chain):
        return "writer"
    if viewer.is_gm:
        return "gm"
    if may_have_masks(wordings_of(chain)[-1]):
        return f"member:{viewer.member_id}"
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
