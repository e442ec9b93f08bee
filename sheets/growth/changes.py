"""Notes for the GM what a player changes of the values that decide dice and stress.

No note and no description is ever looked at.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from campaigns import limits
from campaigns.actions.play import Play
from campaigns.log.events import KINDS
from campaigns.stored.values import values_of
from rules.toughness import ABILITIES
from sheets.growth.models import LineRules, SheetChange
from sheets.models import Character, Item, ItemKind

# By what it is and by its name or id: its name, and its value.
Snapshot = dict[tuple[str, str | int], tuple[str, Any]]


def _counts(what: str, value: Any) -> bool:
    """Equipment and class abilities count only with an effect, uses or a price."""
    if what in (ItemKind.EQUIPMENT, ItemKind.CLASS_ABILITY):
        return bool(value and (value["effects"] or value["uses"] or value["price"]))
    return True


def _snapshot(character_id: int) -> Snapshot:
    character = Character.objects.get(pk=character_id)
    values: list[tuple[str, str, Any]] = [
        ("armour", "", character.armour),
        ("refresh", "", character.refresh_action),
        *((trait.kind, trait.name, 1) for trait in character.traits.all()),
        *(("free_slots", row.track, row.free_slots) for row in character.tracks.all()),
        *(("ability", name, getattr(character, name)) for name in ABILITIES),
        *(("die", step, sides) for step, sides in msgspec.to_builtins(character.dice).items()),
    ]
    found: Snapshot = {(what, name): (name, value) for what, name, value in values}
    for item in character.items.filter(removed=False):
        # A mastery's name is all that it does.
        value = item.name if item.kind == ItemKind.MASTERY else values_of(item, LineRules)
        found[item.kind, item.pk] = ("" if item.kind == ItemKind.MASTERY else item.name, value)
    return found


@contextmanager
def note_changes(play: Play, target: Character | Item) -> Iterator[None]:
    if play.viewer.is_gm:
        yield
        return
    character = target if isinstance(target, Character) else target.character
    before = _snapshot(character.pk)
    yield
    after = _snapshot(character.pk)
    for key, (name, _value) in (before | after).items():
        old, new = (values[key][1] if key in values else None for values in (before, after))
        what, origin = key[0], play.events[-1].seq
        if old != new and (_counts(what, old) or _counts(what, new)):
            change = SheetChange(character=character, what=what, name=name, origin=origin)
            change.before, change.after = old, new
            _note(play, change)


def _note(play: Play, change: SheetChange) -> None:
    """Edits in a row count as one, unless the character has played in between."""
    changes = SheetChange.objects.filter(character=change.character_id).order_by("-id")
    alike = changes.filter(what=change.what, name=change.name, seen=False)
    earlier = next((each for each in alike if each.after == change.before), None)
    if earlier and not _has_played_since(play, earlier):
        change.before = earlier.before
        earlier.delete()
    if change.before != change.after:
        change.save()
        kept = list(changes.values_list("pk", flat=True)[: limits.SHEET_CHANGES])
        changes.exclude(pk__in=kept).delete()


def _has_played_since(play: Play, change: SheetChange) -> bool:
    kinds = [kind for kind, shape in KINDS.items() if shape.is_play]
    later = play.campaign.events.filter(seq__gt=change.origin, kind__in=kinds)
    return later.filter(about__contains=f" {change.subject} ").exists()
