"""Checks an imported event's changes. Undo writes them back, so they must be those of play."""

from typing import Any

import msgspec

from campaigns.facts import KINDS
from sheets.transfer.campaign_file import ChangeRow, EventRow
from sheets.transfer.flaws import converted, dangling, impossible
from sheets.transfer.row_checks import Rows
from sheets.transfer.tables import LAST_ATTACKER, TABLES

PLAY_CHANGES = {
    "character": ("armour_marked", "toughness_lost", "out", "removed"),
    "stresstrack": ("marks",),
    "fallout": ("severity", "resolved", "removed"),
    "wound": ("malus", "regenerated_since_treatment", "removed"),
    "companion": ("toughness_lost", "removed"),
    "companionstate": ("value", "removed"),
    "npc": (
        *("toughness_lost", "armour_marked", LAST_ATTACKER, "fate", "fate_words"),
        *("wound_bonus", "wound_description", "wound_put_off", "hidden", "put_away", "removed"),
    ),
    "prompt": ("removed",),
}
_TYPES: dict[tuple[str, str], Any] = {
    (table.name, name): field.type
    for table in TABLES
    for name in PLAY_CHANGES.get(table.name, ())
    for field in msgspec.structs.fields(table.row)
    if field.name == name.removesuffix("_id")
}


def check_change(change: ChangeRow, event: EventRow, rows: Rows, place: str) -> None:
    shape = _TYPES.get((change.object, change.field))
    if shape is None:
        raise impossible(f"{place}.field")
    if change.id not in rows[change.object]:
        raise dangling(f"{place}.id")
    change.before = converted(change.before, shape, f"{place}.before")
    change.after = converted(change.after, shape, f"{place}.after")
    if change.field == LAST_ATTACKER:
        for attacker in (change.before, change.after):
            if attacker and attacker not in rows["character"]:
                raise dangling(place)
    # By its subjects, an event blocks the undo of earlier ones.
    if _subject_of(change.object, change.id, rows) not in event.touched:
        raise impossible(place)


def _subject_of(name: str, row_id: int, rows: Rows) -> str:
    if name in ("character", "npc", "prompt"):
        return f"{name}:{row_id}"
    if name == "companionstate":
        return _subject_of("companion", rows[name][row_id].companion, rows)
    return f"character:{rows[name][row_id].character}"


def check_wounds_can_return(events: list[EventRow], undone: set[int], rows: Rows) -> None:
    """Undoes all play on paper: a wound that was struck off must find its place free."""
    wounds = rows["wound"]
    holders = {(w.character, w.place): w.id for w in wounds.values() if not w.removed}
    standing = [event for event in events if KINDS[event.kind].is_play and event.seq not in undone]
    followed = {event.follows for event in events if KINDS[event.kind].is_play}
    for event in reversed(standing):
        for change in event.changes:
            if (change.object, change.field) != ("wound", "removed"):
                continue
            place = (wounds[change.id].character, wounds[change.id].place)
            if not change.before:
                # Play strikes a wound off in an event of its own, so that no order matters.
                strikes = sum(other.field == "removed" for other in event.changes)
                is_alone = strikes == 1 and not (event.follows or event.seq in followed)
                if not is_alone or holders.setdefault(place, change.id) != change.id:
                    raise impossible(f"events[{event.seq - 1}].changes")
            elif holders.get(place) == change.id:
                del holders[place]
