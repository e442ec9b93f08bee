"""Writes one character to its file."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from campaigns.access import Viewer
from campaigns.actions.play import playing
from campaigns.hook import Hook
from campaigns.models import Campaign
from campaigns.stored.values import Record, values_of
from sheets.core.queries import with_sheet
from sheets.core.rows import (
    CharacterValues,
    CompanionValues,
    FalloutLine,
    FalloutValues,
    ItemLine,
    StateLine,
    WoundLine,
)
from sheets.core.visibility import see_character
from sheets.models import Character, Portrait
from sheets.transfer.character.file import (
    CHARACTER_FORMAT,
    BondFalloutLine,
    CharacterFile,
    CompanionLine,
    Sheet,
)
from sheets.transfer.envelope import FORMAT_VERSION, encoded

R = TypeVar("R", bound=Record)

# What the features above this one write into the file. Each gets a character with its sheet loaded.
exporters: Hook[Callable[[Character, Sheet], None]] = Hook()


def export_character(viewer: Viewer, character_id: int) -> bytes:
    with playing(Campaign.objects.filter(pk=viewer.campaign.pk)) as play:
        character = with_sheet(play.campaign.characters.all()).get(pk=character_id)
        portrait = Portrait.objects.filter(character=character).first()
    seen = see_character(viewer, character)
    notes = {field: getattr(seen, field) or "" for field in ("notes", "private_notes", "gm_notes")}
    items, fallout = _lines(character.items.all(), ItemLine), character.fallout.all()
    if not seen.may_edit:
        for line in items:
            line.used, line.active, line.has_attacked, line.spent = 0, False, False, False
    places = {item.pk: place for place, item in enumerate(character.items.all())}
    sheet = Sheet(
        **values_of(character, CharacterValues)
        | notes
        | {"acted_for_bond": bool(seen.acted_for_bond)},
        skills=seen.skills,
        domains=seen.domains,
        stress=seen.stress,
        free_slots=seen.free_slots,
        items=items,
        fallout=_lines((row for row in fallout if not row.bond_id), FalloutLine),
        bond_fallout=[
            BondFalloutLine(**values_of(row, FalloutValues), bond=places[row.bond_id])
            for row in fallout
            if row.bond_id in places
        ],
        wounds=_lines(character.wounds.all(), WoundLine),
        companions=[
            CompanionLine(
                **values_of(each, CompanionValues), states=_lines(each.states.all(), StateLine)
            )
            for each in character.companions.all()
        ],
        portrait=bytes(portrait.image) if portrait else None,
    )
    for exporter in exporters:
        exporter(character, sheet)
    return encoded(CharacterFile(CHARACTER_FORMAT, FORMAT_VERSION, sheet))


def _lines(rows: Iterable[Any], line: type[R]) -> list[R]:
    return [line(**values_of(row, line)) for row in rows]
