"""Two people do the same thing at once. The second is refused, and told who was first."""

from collections.abc import Callable, Iterable

from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.inputs import Number
from campaigns.log.events import EventData, Undone
from campaigns.log.queries import chain_of
from campaigns.log.visibility import see_entry, undone_in
from campaigns.models import Event
from sheets.models import Character, Prompt


def since_field() -> Number:
    return Number(
        0,
        2**31,
        required=False,
        help_text="The `seq` of the last event that you know. "
        "If the same has been done since, the answer is 409.",
    )


def ensure_not_done_since(
    play: Play,
    since: int | None,
    kind: type[EventData],
    characters: Iterable[Character] = (),
    is_same: Callable[[Event], bool] = lambda event: True,
) -> None:
    """Refuses if an event of this kind stands after `since`, for any of these characters."""
    if since is None:
        return
    later = play.campaign.events.filter(seq__gt=since, kind__in=(kind.kind, Undone.kind))
    events = list(later.select_related("actor").order_by("seq"))
    undone, subjects = undone_in(events), {character.subject for character in characters}
    for event in events:
        overlaps = not subjects or subjects & set(event.about.split())
        if event.kind == kind.kind and event.seq not in undone and overlaps and is_same(event):
            raise too_late(play.viewer, event, _("Nothing was done a second time."))


def already_answered(viewer: Viewer, prompt: Prompt) -> Conflict:
    """The refusal for a closed prompt. It names nobody whose action the viewer may not see."""
    later = viewer.campaign.events.filter(
        seq__gt=prompt.origin, touched__contains=f" {prompt.subject} "
    )
    closing = later.select_related("actor").order_by("-seq").first()
    chain = chain_of(viewer.campaign, closing.seq) if closing else []
    if closing and closing.seq in {seen.seq for seen in see_entry(viewer, chain)}:
        return too_late(viewer, closing)
    return Conflict(_("That has already been dealt with."))


def dealt_with_by(viewer: Viewer, event: Event) -> str:
    if event.actor is None:
        return _("That has already been dealt with.")
    if viewer.is_member(event.actor_id):
        return _("You have already dealt with that.")
    return _("%(name)s has already dealt with that.") % {"name": event.actor.name}


def too_late(viewer: Viewer, first: Event, *remarks: str) -> Conflict:
    return Conflict(" ".join((dealt_with_by(viewer, first), *remarks)), done_in=first.seq)
