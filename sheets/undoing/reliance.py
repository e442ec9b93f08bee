"""What later play relied on, even where it wrote nothing. All of it is read from stored events."""

from collections.abc import Iterator
from typing import Any

from campaigns.models import Campaign, Event
from sheets.models import CompanionState, StressTrack, Wound
from sheets.npcs.events import NpcsPlaced
from sheets.resolution.earlier_scenes import is_lapse, is_refill
from sheets.resolution.events import (
    Asked,
    CheckRolled,
    LaidLow,
    NewScene,
    NpcDamaged,
    NpcsRested,
    NpcWoundPutOff,
    Regenerated,
    RollRequested,
    StressRemoved,
)
from sheets.resolution.item_events import BondTested, FavourReturned

# A row's model name, its id (None for any row), and a field or a state of it.
Value = tuple[str, int | None, str]

# Some play looks at these fields in all the rows of one owner.
_OWNED: dict[tuple[str, str], tuple[Any, str]] = {
    ("stresstrack", "marks"): (StressTrack, "character"),
    ("wound", "regenerated_since_treatment"): (Wound, "character"),
    ("companionstate", "value"): (CompanionState, "companion"),
}
_PLACE = ("hidden", "put_away")
_TREATABLE = ("removed", "malus", "regenerated_since_treatment")
_RESTED = ("toughness_lost", "regenerated_since_treatment", "value")


# Undoing a lapse or a refill would carry something of an old scene into a new one.
_LAPSED: Value = ("campaign", None, "lapsed")
_READY: Value = ("campaign", None, "refilled")


def written_by(event: Event) -> set[Value]:
    values: set[Value] = set()
    for change in event.changes:
        name, pk, field = change["object"], change["id"], change["field"]
        values.add((name, pk, field))
        if is_lapse(event, change):
            values.add(_LAPSED)
        elif is_refill(change):
            values.add(_READY)
        elif field == "wound_bonus":
            values.add((name, pk, f"wound_bonus {change['after']}"))
        elif field == "armour_marked" and not change["after"]:
            values.add((name, None, "armour cleared"))
        elif field == "toughness_lost" and change["before"] == change.get("most"):
            values.add((name, pk, "standing"))
    for (name, field), (model, owner) in _OWNED.items():
        if ids := [pk for each, pk, written in values if (each, written) == (name, field)]:
            owners = model.objects.filter(pk__in=ids).values_list(owner, flat=True)
            values |= {(owner, pk, field) for pk in owners}
    return values


def relies_on(campaign: Campaign, later: Event, written: set[Value], at: int) -> bool:
    """Whether an event relied on any of the values that event number `at` had written."""
    shared = written.intersection(_read_by(later))
    # A correction takes over what an earlier version had read before those values were written.
    while shared and (corrects := later.data.get("corrects")):
        later = campaign.events.get(seq=corrects)
        if later.seq < at:
            shared.difference_update(_read_by(later))
    return bool(shared)


def _read_by(event: Event) -> Iterator[Value]:
    data = event.data
    if treatment := data.get("treatment"):
        yield from _of(treatment["wound"], *_TREATABLE)
    yield from _of(data.get("bond"), "removed")
    match event.kind:
        case CheckRolled.kind:
            yield from _of(data["npc"], *_PLACE, "standing", f"wound_bonus {data['wound_bonus']}")
            for malus in data["maluses"]:
                yield from _of(malus["wound"], "removed", "malus")
            yield from _of(data.get("after"), "removed")
            yield from _of((data["weapon"] or {}).get("item"), "has_attacked", "spent")
            for effect in data.get("effects", ()):
                yield from _of(effect["source"], "removed")
        case RollRequested.kind:
            yield from _of(data["npc"], *_PLACE, "standing")
        case Asked.kind:
            yield from _of(data["wound"], *_TREATABLE)
        case StressRemoved.kind:
            yield from _of(data["character"], "marks")
        case LaidLow.kind:
            for character in data["characters"]:
                yield from _of(character, "marks", "armour_marked")
        case NewScene.kind:
            yield from ((name, None, "armour cleared") for name in ("character", "npc"))
            yield from (_LAPSED, _READY)
        case FavourReturned.kind | BondTested.kind:
            yield from _of(data["bond"], "stress")
        case NpcsRested.kind:
            for npc in data["npcs"]:
                yield from _of(npc, "toughness_lost", "armour_marked")
        case Regenerated.kind:
            for line in data["regained"]:
                yield from _of(line["who"], *_RESTED)
        case NpcDamaged.kind:
            yield from _of(data["companion"], "standing")
        case NpcWoundPutOff.kind:
            yield from _of(data["npc"], "wound_put_off")
        case NpcsPlaced.kind:
            for npc in data["npcs"]:
                yield from _of(npc, *_PLACE)


def _of(row: dict[str, Any] | None, *fields: str) -> list[Value]:
    return [(row["object"], row["id"], field) for field in fields] if row else []
