"""What an import would make of a file. Nothing is stored."""

import msgspec

from campaigns.access import Viewer
from rules.stress import Track
from rules.toughness import CharacterDice
from sheets.core import labels
from sheets.core.rows import FalloutLine, ItemLine
from sheets.models import ItemKind
from sheets.transfer.character.fitting import Fitted, fit, warnings_of
from sheets.transfer.character.recognising import Reading
from sheets.transfer.sheet_checks import most_toughness
from sheets.transfer.text.places import Question, SourceLine, questions_of, source_lines


class PreviewedCharacter(msgspec.Struct):
    """`in_notes` has the labels of what goes into the private notes. `gm_notes` is for GMs.

    `dice` is empty where the character has the usual ones. `lines` and `fallout_lines` are the
    masteries, items and fallout in full. `advances` has the tier of each that waits.
    """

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
    armour_marked: int = 0
    refresh_action: str = ""
    abilities: dict[str, int] = {}
    dice: list[int] = []
    toughness: int = 0
    max_toughness: int = 0
    wounds: list[str] = []
    companions: list[str] = []
    resolved_fallout: list[str] = []
    out: bool = False
    retired: bool = False
    fate: str = ""
    fate_words: str = ""
    absent: bool = False
    notes: str = ""
    private_notes: str = ""
    has_portrait: bool = False
    background: str = ""
    lines: list[ItemLine] = []
    fallout_lines: list[FalloutLine] = []
    bond_fallout: list[str] = []
    acted_for_bond: bool = False
    advances: list[str] = []


class Preview(msgspec.Struct):
    """`correctable` says that the import takes corrections, and moves of the `source_lines`."""

    source: str
    warnings: list[str]
    characters: list[PreviewedCharacter]
    correctable: bool
    source_lines: list[SourceLine]
    questions: list[Question]


def preview_of(viewer: Viewer, reading: Reading) -> Preview:
    characters, ledgers = fit(viewer, reading), [draft.ledger for draft in reading.drafts]
    return Preview(
        reading.source,
        reading.warnings + warnings_of(characters),
        [_previewed(each, viewer.campaign.base_toughness) for each in characters],
        reading.has_lines,
        source_lines(ledgers[0]) if reading.has_lines else [],
        questions_of(*ledgers),
    )


def _previewed(character: Fitted, base_toughness: int) -> PreviewedCharacter:
    sheet = character.sheet
    dice = [sheet.smallest_die, sheet.middle_die, sheet.largest_die]
    usual_dice = [CharacterDice.smallest, CharacterDice.middle, CharacterDice.largest]
    max_toughness = most_toughness(sheet, base_toughness)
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
        armour_marked=sheet.armour_marked,
        refresh_action=sheet.refresh_action,
        abilities={name: getattr(sheet, name) for name in labels.ABILITY},
        dice=[] if dice == usual_dice else dice,
        toughness=max_toughness - sheet.toughness_lost,
        max_toughness=max_toughness,
        wounds=[wound.description for wound in sheet.wounds],
        companions=[companion.name for companion in sheet.companions],
        resolved_fallout=[line.description for line in sheet.fallout if line.resolved],
        out=sheet.out,
        retired=sheet.retired,
        fate=sheet.fate,
        fate_words=sheet.fate_words,
        absent=sheet.absent,
        notes=sheet.notes,
        private_notes=sheet.private_notes,
        has_portrait=bool(sheet.portrait),
        background=sheet.background,
        lines=sheet.items,
        fallout_lines=sheet.fallout,
        bond_fallout=[line.description for line in sheet.bond_fallout],
        acted_for_bond=sheet.acted_for_bond,
        advances=[line.tier for line in sheet.advances],
    )
