"""A character's waiting advances, and what it has from the library, in that character's file."""

from campaigns.actions.play import Play
from campaigns.log.events import ref
from campaigns.models import Audience
from campaigns.stored import ensure_room_for
from campaigns.stored.values import values_of
from sheets.growth.advances import rank
from sheets.growth.events import AdvancesImported, EntriesImported
from sheets.growth.granting import gained_as
from sheets.growth.models import Advance, GainedEntry, waiting_in
from sheets.models import Character, ItemKind
from sheets.transfer.character.file import MOST_GAINED, AdvanceLine, GainedLine, Sheet


def export_growth(character: Character, sheet: Sheet) -> None:
    campaign = character.campaign
    waiting = waiting_in(campaign).filter(character=character)
    sheet.advances = [AdvanceLine(**values_of(advance, AdvanceLine)) for advance in waiting]
    places = {
        gained_as(campaign, item): place
        for place, item in enumerate(character.items.all())
        if item.kind == ItemKind.CLASS_ABILITY
    }
    gained = GainedEntry.objects.filter(character=character, removed=False)[:MOST_GAINED]
    lines = (GainedLine(key=each.key, item=places.get(each)) for each in gained)
    sheet.gained_entries = sorted(lines, key=_abilities_first)


def _abilities_first(line: GainedLine) -> bool:
    return line.item is None


def import_gained_entries(play: Play, character: Character, sheet: Sheet) -> None:
    if not sheet.gained_entries:
        return
    items = list(character.items.all())
    lines = sorted(sheet.gained_entries, key=_abilities_first)
    for line in lines:
        play.add(GainedEntry(character=character, key=line.key))
    abilities = [ref(items[line.item]) for line in lines if line.item is not None]
    play.record(EntriesImported(ref(character), abilities), audience=Audience.GM)


def import_advances(play: Play, character: Character, sheet: Sheet) -> None:
    if not sheet.advances:
        return
    ensure_room_for(Advance, play.campaign, adding=len(sheet.advances))
    for line in sheet.advances:
        values = values_of(line, AdvanceLine)
        play.add(Advance(campaign=play.campaign, character=character, **values))
    tiers: list[str] = [line.tier for line in sheet.advances]
    play.record(AdvancesImported(ref(character), sorted(tiers, key=rank)))
