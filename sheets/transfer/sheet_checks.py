"""What must hold between the values of a sheet, in either kind of file."""

from collections.abc import Hashable, Iterable

from campaigns.stored.field_rules import AtMost, rules_of
from rules.toughness import ABILITIES, CharacterDice, max_toughness
from sheets.core.rows import CharacterValues
from sheets.models import ItemKind
from sheets.transfer.character.file import Sheet
from sheets.transfer.errors import impossible, repeated


def check_ceilings(record: object, place: str) -> None:
    for name, ceiling in rules_of(type(record), AtMost).items():
        if getattr(record, name) > getattr(record, ceiling.field):
            raise impossible(f"{place}.{name}")


def check_dice(character: CharacterValues, place: str) -> None:
    dice = CharacterDice(character.smallest_die, character.middle_die, character.largest_die)
    if not dice.in_order:
        raise impossible(f"{place}.middle_die")


def check_unique(keys: Iterable[Hashable | None], place: str) -> None:
    """A key of None may be there any number of times."""
    seen = set()
    for index, key in enumerate(keys):
        if key is not None and key in seen:
            raise repeated(f"{place}[{index}]")
        seen.add(key)


def most_toughness(character: CharacterValues, base: int) -> int:
    return max_toughness(base, (getattr(character, name) for name in ABILITIES))


def check_sheet(sheet: Sheet, place: str) -> None:
    check_ceilings(sheet, place)
    check_dice(sheet, place)
    check_unique((wound.place for wound in sheet.wounds), f"{place}.wounds")
    bonds = {at for at, item in enumerate(sheet.items) if item.kind == ItemKind.BOND}
    for index, fallout in enumerate(sheet.bond_fallout):
        if fallout.bond not in bonds:
            raise impossible(f"{place}.bond_fallout[{index}].bond")
    abilities = {at for at, item in enumerate(sheet.items) if item.kind == ItemKind.CLASS_ABILITY}
    for index, gained in enumerate(sheet.gained_entries):
        if gained.item is not None and gained.item not in abilities:
            raise impossible(f"{place}.gained_entries[{index}].item")
    check_unique((gained.item for gained in sheet.gained_entries), f"{place}.gained_entries")
    for index, companion in enumerate(sheet.companions):
        check_ceilings(companion, f"{place}.companions[{index}]")
        for number, state in enumerate(companion.states):
            check_ceilings(state, f"{place}.companions[{index}].states[{number}]")
