"""An edit redraws only the pieces of a panel that show its fields.

The panel's own template is run with its own context, so a piece can never differ from the page.
Other pieces are skipped, and what stands outside a piece is thrown away.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import Q

from campaigns.log.events import (
    Edited,
    data_of,
)
from campaigns.models import EVERYTHING, Event
from rules.stress import Track
from rules.toughness import ABILITIES
from sheets.core.queries import Table, with_sheet
from sheets.models import Character, ItemKind
from sheets.web.panels import PANELS

# Fields that are shown together, under the name by which panels and pieces know them all.
_GROUPS = {
    f"character.{name}": f"character.{group}"
    for group, names in {
        "abilities": (*ABILITIES, "toughness_lost"),
        "armour": ("armour_marked",),
        "dice": ("smallest_die", "middle_die", "largest_die"),
        "free_slots": [f"free_slots.{track}" for track in Track],
    }.items()
    for name in names
}


def fields_of(edit: Event) -> set[str]:
    """Such as `character.notes`, and their groups."""
    edited = data_of(edit, Edited)
    fields = {f"{edited.target.object}.{name}" for name in (*edited.versions, *edited.unversioned)}
    return fields | {_GROUPS[name] for name in fields & _GROUPS.keys()}


def has_pieces(event: Event) -> bool:
    """Whether it is an edit, and all that it changed stands in pieces."""
    if event.kind != Edited.kind or EVERYTHING in event.touched.split():
        return False
    fields = fields_of(event) - _GROUPS.keys()
    known = {name for panel in PANELS.values() for name in panel.pieces or ()}
    return bool(fields) and fields <= known


@dataclass
class Wanted:
    """In a template's context, it collects the pieces that show these fields."""

    fields: set[str]
    found: list[str] = field(default_factory=list)


class EditedRows(Table):
    """A table with only the edited sheets, and on them only their bonds and the edited items."""

    def __init__(self, whole: Table, edits: Iterable[Event]) -> None:
        super().__init__(whole.campaign, {seat.pk: seat for seat in whole.members})
        self._edits = list(edits)

    @cached_property
    def characters(self) -> dict[int, Character]:
        subjects = (subject for edit in self._edits for subject in edit.touched.split())
        sheets = [s.partition(":")[2] for s in subjects if s.startswith("character:")]
        targets = (data_of(edit, Edited).target for edit in self._edits)
        items = Q(pk__in=[target.id for target in targets if target.object == "item"])
        edited = self.campaign.characters.filter(pk__in=sheets, removed=False)
        return {c.pk: c for c in with_sheet(edited, items | Q(kind=ItemKind.BOND))}
