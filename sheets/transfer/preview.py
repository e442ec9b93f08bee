"""What an import would make of a file. Nothing is stored."""

import msgspec

from campaigns.access import Viewer
from rules.stress import Track
from sheets.models import ItemKind
from sheets.transfer.character_reading import read_characters
from sheets.transfer.fitting import Fitted, fit, warnings_of


class PreviewedCharacter(msgspec.Struct):
    """`in_notes` has the labels of what goes into the private notes. `gm_notes` is for GMs."""

    name: str
    character_class: str
    skills: list[str]
    domains: list[str]
    masteries: list[str]
    stress: dict[Track, int]
    free_slots: dict[Track, int]
    armour: int
    fallout: list[str]
    items: list[str]
    in_notes: list[str]
    gm_notes: str


class Preview(msgspec.Struct):
    source: str
    warnings: list[str]
    characters: list[PreviewedCharacter]


def preview(viewer: Viewer, content: bytes, filename: str) -> Preview:
    reading = read_characters(content, filename)
    characters = fit(viewer, reading)
    return Preview(reading.source, warnings_of(characters), list(map(_previewed, characters)))


def _previewed(character: Fitted) -> PreviewedCharacter:
    sheet = character.sheet
    return PreviewedCharacter(
        name=sheet.name,
        character_class=sheet.character_class,
        skills=sheet.skills,
        domains=sheet.domains,
        masteries=[item.name for item in sheet.items if item.kind == ItemKind.MASTERY],
        stress={track: sheet.stress.get(track, 0) for track in Track},
        free_slots={track: sheet.free_slots.get(track, 0) for track in Track},
        armour=sheet.armour,
        fallout=[line.description for line in sheet.fallout if not line.resolved],
        items=[item.name for item in sheet.items if item.kind != ItemKind.MASTERY],
        in_notes=character.in_notes,
        gm_notes=sheet.gm_notes,
    )
