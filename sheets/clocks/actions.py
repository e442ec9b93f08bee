"""Making a clock, moving it on, and showing it or putting it away."""

from typing import Any

from django.db.models import Model
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.access import CAMPAIGN, gm
from campaigns.actions.editing import save_fields
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict, Invalid
from campaigns.inputs import EditInput, Flag, Input, Name, Number, OptionalId
from campaigns.log.events import Added, Ref, ref
from campaigns.models import Audience, Campaign, Event
from campaigns.stored import ensure_room_for
from sheets.clocks.events import ClockMoved, ClockPlace, ClockPlaced, ClockTicked
from sheets.clocks.models import CLOCK, FEWEST_SEGMENTS, MOST_SEGMENTS, Clock
from sheets.core.events import Hit
from sheets.core.toughness import marked_after_resize

_WHOSE = "The page whose plan it is."


class NewClockInput(Input):
    name = Name()
    segments = Number(FEWEST_SEGMENTS, MOST_SEGMENTS)
    hidden = Flag(default=True)
    page = OptionalId(help_text=_WHOSE)


class ClockInput(EditInput):
    name = Name(required=False)
    segments = Number(FEWEST_SEGMENTS, MOST_SEGMENTS, required=False)
    page = OptionalId(help_text=_WHOSE)


class TickInput(Input):
    by = Number(-limits.MARKS, limits.MARKS, default=1, help_text="Below 0, it goes back.")


class MoveInput(Input):
    elsewhere = Flag(default=False, help_text="With true, it leaves the scene and runs on.")


def _audience_for(clock: Clock) -> Audience:
    return Audience.ALL if clock.is_shown else Audience.GM


def _placed(clock: Clock, place: ClockPlace) -> ClockPlaced:
    return ClockPlaced(ref(clock), clock.is_shown, place, clock.filled, clock.segments)


def _page(play: Play, page_id: int | None) -> Model | None:
    if page_id is None:
        return None
    page = play.campaign.pages.filter(pk=page_id, removed=False).defer("text", "gm_text").first()
    if page is None:
        raise Invalid("page", _("That page does not exist any more. Please choose again."))
    return page


@action(on=CAMPAIGN, by=gm, takes=NewClockInput)
def create_clock(play: Play, campaign: Campaign, **values: Any) -> Event:
    """Make an empty clock. It is hidden unless you say otherwise. A page's runs `elsewhere`."""
    ensure_room_for(Clock, campaign)
    if page := _page(play, values.pop("page", None)):
        values |= {"page": page, "elsewhere": True}
    clock = play.add(Clock(campaign=campaign, **values))
    happened = Added(ref(clock)) if clock.hidden else _placed(clock, ClockPlace.SHOWN)
    return play.record(happened, audience=_audience_for(clock))


@action(on=CLOCK, by=gm, takes=ClockInput)
def edit_clock(
    play: Play, clock: Clock, *, versions: dict[str, str] | None = None, **values: Any
) -> Event:
    """Rename a clock, or change its number of segments or its page."""
    if "page" in values:
        values["page"] = _page(play, values["page"])
    if "segments" in values:
        values["filled"] = marked_after_resize(
            play, clock, "filled", of=clock.segments, to=values["segments"]
        )
    edited = save_fields(play, clock, values, versions)
    # Not everybody who sees the clock may know of its page.
    edited.withhold("page")
    return play.record(edited, audience=_audience_for(clock) if edited.versions else Audience.GM)


def move_on(
    play: Play,
    clock: Clock,
    by: int,
    *,
    follows: Event | None = None,
    character: Ref | None = None,
    hit: Hit | None = None,
) -> Event:
    if clock.put_away:
        raise Conflict(_("That clock is put away. Fetch it back first."))
    before = clock.filled
    play.save_undoable(clock, filled=max(0, min(before + by, clock.segments)))
    # A cost that finds the clock full still builds on the earlier ones.
    play.touch(clock.subject)
    ticked = ClockTicked(
        ref(clock), clock.filled - before, clock.filled, clock.segments, character, hit
    )
    return play.record(ticked, audience=_audience_for(clock), follows=follows)


@action(on=CLOCK, by=gm, takes=TickInput)
def tick_clock(play: Play, clock: Clock, *, by: int) -> Event:
    """Move a clock forward or back. It stops when it is empty or full."""
    if not by:
        raise Invalid("by", _("Please enter a number other than 0."))
    if by > 0 and clock.filled == clock.segments:
        raise Conflict(_("That clock is full already."))
    if by < 0 and not clock.filled:
        raise Conflict(_("That clock is empty already."))
    return move_on(play, clock, by)


def place_clock(
    play: Play, clock: Clock, place: ClockPlace, *, new_scene: Event | None = None
) -> Event:
    """A page's clock runs on elsewhere, unless a `new_scene` begins with it."""
    was_shown = clock.is_shown
    values = {
        "hidden": place is not ClockPlace.SHOWN,
        "put_away": place is ClockPlace.AWAY,
        "removed": place is ClockPlace.DELETED,
    }
    if all(getattr(clock, field) == value for field, value in values.items()):
        raise Conflict(_("That has already been dealt with."))
    if new_scene:
        values["elsewhere"] = False
    elif clock.put_away:
        values["elsewhere"] = clock.is_a_plan
    elif place is ClockPlace.SHOWN and not clock.is_a_plan:
        values["elsewhere"] = False
    play.save_undoable(clock, **values)
    audience = Audience.ALL if was_shown else _audience_for(clock)
    return play.record(_placed(clock, place), audience=audience, follows=new_scene)


@action(on=CLOCK, by=gm)
def reveal_clock(play: Play, clock: Clock) -> Event:
    """Show a clock to everybody, as it stands. Its earlier ticks stay hidden."""
    return place_clock(play, clock, ClockPlace.SHOWN)


@action(on=CLOCK, by=gm)
def hide_clock(play: Play, clock: Clock) -> Event:
    """Hide a clock from the players. One that was put away comes back."""
    return place_clock(play, clock, ClockPlace.HIDDEN)


@action(on=CLOCK, by=gm, takes=MoveInput)
def move_clock(play: Play, clock: Clock, *, elsewhere: bool) -> Event:
    """Make a clock part of the present scene, or take it out. Who sees it stays the same."""
    if clock.put_away:
        raise Conflict(_("That clock is put away. Fetch it back first."))
    if clock.elsewhere == elsewhere:
        raise Conflict(_("That has already been dealt with."))
    play.save_undoable(clock, elsewhere=elsewhere)
    return play.record(ClockMoved(ref(clock), elsewhere), audience=_audience_for(clock))


@action(on=CLOCK, by=gm)
def put_clock_away(play: Play, clock: Clock) -> Event:
    """Take a clock off every screen, and keep it for later."""
    return place_clock(play, clock, ClockPlace.AWAY)


@action(on=CLOCK, by=gm)
def delete_clock(play: Play, clock: Clock) -> Event:
    """Delete a clock. Undo brings it back."""
    return place_clock(play, clock, ClockPlace.DELETED)
