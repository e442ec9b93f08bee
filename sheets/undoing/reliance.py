"""Matches what an event wrote with what later play declares in `relies_on`."""

from typing import Any

from campaigns.log.events import Redone, UndoableEvent, Value, changes_of, data_of
from campaigns.models import Campaign, Event
from sheets.core.events import ARMOUR_CLEARED, LAPSED, REFILLED, STANDING, having_bonus
from sheets.models import CompanionState, StressTrack, Wound
from sheets.resolution.earlier_scenes import is_lapse, is_refill

# Some play looks at these fields in all the rows of one owner, and names them as the owner's.
_OWNED: dict[tuple[str, str], tuple[Any, str]] = {
    ("stresstrack", "marks"): (StressTrack, "character"),
    ("wound", "regenerated_since_treatment"): (Wound, "character"),
    ("companionstate", "value"): (CompanionState, "companion"),
}


def written_by(event: Event) -> set[Value]:
    values: set[Value] = set()
    for change in changes_of(event):
        name, pk, field = change.object, change.id, change.field
        values.add((name, pk, field))
        # Undoing a lapse or a refill would carry something of an old scene into a new one.
        if is_lapse(event, change):
            values.add(LAPSED)
        elif is_refill(change):
            values.add(REFILLED)
        elif field == "wound_bonus":
            values.add((name, pk, having_bonus(change.after)))
        elif field == "armour_marked" and not change.after:
            values.add((name, None, ARMOUR_CLEARED))
        elif field == "toughness_lost" and change.before == change.most:
            values.add((name, pk, STANDING))
    for (name, field), (model, owner) in _OWNED.items():
        if ids := [pk for each, pk, written in values if (each, written) == (name, field)]:
            owners = model.objects.filter(pk__in=ids).values_list(owner, flat=True)
            values |= {(owner, pk, field) for pk in owners}
    return values


def relies_on(campaign: Campaign, later: Event, written: set[Value], at: int) -> bool:
    """Whether an event relied on any of the values that event number `at` had written."""
    shared = written & read_by(later)
    # A correction takes over what an earlier version had read before those values were written.
    while shared and (corrects := data_of(later, Redone).corrects):
        later = campaign.events.get(seq=corrects)
        if later.seq < at:
            shared -= read_by(later)
    return bool(shared)


def read_by(event: Event) -> set[Value]:
    data = data_of(event)
    return set(data.relies_on()) if isinstance(data, UndoableEvent) else set()
