"""Stars on log entries, which put them into their session's story."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from campaigns.access import anyone
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.inputs import Flag, Input
from campaigns.log.access import EVENT, ChainedEvent
from campaigns.log.events import (
    Redone,
    data_of,
    of_kind,
)
from campaigns.log.visibility import SeenEvent, see_entry, seen_of_kind
from campaigns.models import Audience, Event
from rules.dice import TypedDice
from sheets.sessions.events import Starred


class StarInput(Input):
    starred = Flag(default=True, help_text="False takes the star off.")


def starred_entries(events: list[SeenEvent]) -> set[int]:
    """`events` are in the order of their numbers."""
    last_word = {event.entry: star.starred for event, star in seen_of_kind(events, Starred)}
    return {entry for entry, starred in last_word.items() if starred}


@action(on=EVENT, by=anyone, takes=StarInput)
def star_entry(play: Play, target: ChainedEvent, *, starred: bool) -> Event:
    """Star the log entry of this event, for all who can see it."""
    seen = {event.seq for event in see_entry(play.viewer, target.chain)}
    shown = [event for event in target.chain if event.topic and event.seq in seen]
    if not shown:
        raise Conflict(_("Only an entry of the log can be starred."))
    widest = min(shown, key=lambda e: (e.audience != Audience.ALL, e.audience == Audience.GM))
    return play.record(Starred(starred), follows=widest, audience=Audience(widest.audience))


@contextmanager
def keep_star(play: Play, target: ChainedEvent) -> Iterator[None]:
    """A correction that makes a new entry takes the old one's star along."""
    yield
    stars = [star.starred for _event, star in of_kind(target.chain, Starred)]
    redone = next(event for event in play.events if data_of(event, Redone).corrects)
    if stars and stars[-1] and redone.entry != target.event.entry:
        play.dice = TypedDice([])
        play.record(Starred(True), follows=redone, audience=Audience(redone.audience))
