"""Entries of the log as HTML. An event is drawn by the partial of its kind in its feature's log."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar, cast

from django.utils.safestring import SafeString, mark_safe

from campaigns.access import Viewer
from campaigns.log.events import (
    KINDS,
    Redone,
    Topic,
    Undone,
    Words,
    data_of,
    refs_in,
)
from campaigns.log.queries import LogPage
from campaigns.log.visibility import SeenEvent, seen_data
from campaigns.models import Campaign, Event
from sheets.core.queries import descriptions_in
from sheets.web.drawing import draw

Texts = Mapping[tuple[str, int], str]
T = TypeVar("T")

_CORRECTABLE = ("check", "stress", "damage")


class Drawn:
    """The events that are drawn together, so that a tag reads what they name once for them all."""

    def __init__(self, campaign: Campaign, events: Sequence[Event | SeenEvent]) -> None:
        self.campaign, self.events = campaign, events
        self._read: dict[object, object] = {}
        # For `{% alike %}`.
        self.fragments: dict[object, str] = {}

    def once(self, read: Callable[["Drawn"], T]) -> T:
        if read not in self._read:
            self._read[read] = read(self)
        return cast(T, self._read[read])


def reads_differently(chain: Sequence[Event]) -> bool:
    """Whether it names a page or a relation, or has a link, which not every player may see.

    So does a speaker's picture, whose address on the table screen holds that screen's code.
    """
    return "speaker" in chain[0].data or any(
        " page:" in event.about or " relation:" in event.about or "[[" in data_of(event, Words).text
        for event in chain
    )


@cache
def template_of(kind: str) -> str:
    """In `<feature>/log.html`, unless the kind names another template."""
    app, folder, *_rest = KINDS[kind].__module__.split(".")
    feature = folder if app == "sheets" else app
    template = KINDS[kind].template or f"{feature}/log.html"
    return f"{template}#{kind}"


def _step(event: SeenEvent, entry: list[SeenEvent]) -> dict[str, Any]:
    kind, redone = KINDS[event.kind], seen_data(event, Redone)
    # A cost that followed a corrected check again goes back together with that check.
    is_correction = redone.corrects and (event is entry[0] or redone.corrects > event.entry)
    may_correct = event.kind in _CORRECTABLE
    # The entry's fold names its first actor, and an undo names its own.
    is_named = kind is Undone or event.actor == entry[0].actor
    return {
        "event": event,
        "template": template_of(event.kind),
        "may_undo": kind.is_play and not event.undone,
        "may_correct": may_correct,
        "may_reveal": kind.revealable and event.secret and not event.follows,
        "may_go_back": may_correct and is_correction and not (event.undone or redone.as_original),
        "by": None if is_named else event.actor,
        # A whisper says by itself who reads it.
        "says_secret": event.secret and event is entry[0] and kind.topic != Topic.CHAT,
        "is_roll": kind.topic == Topic.ROLLS,
        "typed": any(die.typed for die in event.rolled),
    }


def render_entry(viewer: Viewer, events: list[SeenEvent], texts: Texts, drawn: Drawn) -> SafeString:
    """Empty where the viewer sees nothing of the entry, or it stays out of the visible log."""
    shown = [event for event in events if KINDS[event.kind].topic]
    if not shown:
        return mark_safe("")
    refs = refs_in([event.data for event in shown])
    tags = {str(KINDS[event.kind].topic) for event in shown}
    tags |= {f"character:{found['id']}" for found in refs if found["object"] == "character"}
    first = shown[0]
    is_own = first.actor is not None and viewer.is_member(first.actor.id)
    context = {
        "first": first,
        "may_mend": is_own and KINDS[first.kind].topic == Topic.CHAT,
        "steps": [_step(event, shown) for event in shown],
        "tags": " ".join(sorted(tags)),
        "texts": texts,
        "events": events,
        "drawn": drawn,
        "viewer": viewer,
        "is_gm": viewer.is_gm,
        "campaign_id": viewer.campaign.pk,
    }
    return draw("web/entry.html", context)


def render_entries(viewer: Viewer, page: LogPage) -> SafeString:
    texts = descriptions_in(event.data for events in page.entries for event in events)
    drawn = Drawn(viewer.campaign, [event for events in page.entries for event in events])
    return mark_safe("".join(render_entry(viewer, each, texts, drawn) for each in page.entries))
