"""Writes gains onto a sheet, and takes them back when an advance is undone or a line removed."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from campaigns.actions.play import Play
from campaigns.log.access import ChainedEvent
from campaigns.log.events import (
    changes_of,
    data_of,
    ref,
)
from campaigns.models import Campaign
from campaigns.stored import ensure_room_for
from rules.stress import Track
from rules.toughness import ABILITIES, max_toughness
from sheets.core.toughness import lost_after_resize
from sheets.growth.events import AdvanceSpent, CharacterEquipped, EntriesImported, Granted
from sheets.growth.gains import Gains, with_refresh
from sheets.growth.models import GainedEntry
from sheets.library.models import AbilityPoints, Kind
from sheets.models import Character, Item, ItemKind


def grant(play: Play, character: Character, gains: Gains) -> Granted:
    lines = [*gains.items, *gains.masteries]
    ensure_room_for(Item, character, adding=len(lines))
    for item in lines:
        item.character = character
        play.add(item)
    for key in gains.keys:
        play.add(GainedEntry(character=character, key=key))
    character.traits.add(*gains.traits)
    for row in character.tracks.filter(track__in=gains.free_slots):
        play.save_final(row, free_slots=row.free_slots + gains.free_slots[Track(row.track)])
    play.save_final(
        character,
        armour=character.armour + gains.armour,
        refresh_action=with_refresh(character.refresh_action, gains.refresh),
    )
    _add_points(play, character, gains.abilities)
    return Granted(
        traits=[ref(trait) for trait in gains.traits],
        masteries=[ref(item) for item in gains.masteries],
        items=[ref(item) for item in gains.items],
        free_slots=gains.free_slots,
        armour=gains.armour,
        refresh=gains.refresh,
        skipped=gains.skipped,
        abilities=gains.abilities,
    )


def _add_points(play: Play, character: Character, more: AbilityPoints) -> None:
    """The maximum of toughness follows as it does after an edit, so this never causes a wound."""
    if not more:
        return
    points = {name: getattr(character, name) for name in ABILITIES}
    points |= {name: max(0, points[name] + number) for name, number in more.items()}
    maximum = max_toughness(play.campaign.base_toughness, points.values())
    play.save_final(character, **points, toughness_lost=lost_after_resize(play, character, maximum))


def warnings_for(skipped: list[str]) -> list[str]:
    return [_("“%(name)s” is not on this campaign’s list.") % {"name": name} for name in skipped]


@contextmanager
def subtract_when_undone(play: Play, target: ChainedEvent) -> Iterator[None]:
    """Undo removes the new lines by itself. Writing the old numbers back would lose later edits."""
    # This goes first, so that the undo's event records what it does to toughness.
    if target.event.kind == AdvanceSpent.kind:
        spent = data_of(target.event, AdvanceSpent)
        _subtract(play, play.campaign.characters.get(pk=spent.character.id), spent.granted)
    yield


def _subtract(play: Play, character: Character, granted: Granted) -> None:
    character.traits.remove(*(trait.id for trait in granted.traits))
    for row in character.tracks.filter(track__in=granted.free_slots):
        fewer = row.free_slots - granted.free_slots[Track(row.track)]
        play.save_final(row, free_slots=max(0, fewer))
    armour, refresh = max(0, character.armour - granted.armour), character.refresh_action
    for text in granted.refresh:
        # Whole lines only: one that the player has added to is theirs now.
        refresh = f"\n{refresh}\n".replace(f"\n{text}\n", "\n", 1)[1:-1]
    marked = min(character.armour_marked, armour)
    play.save_final(character, armour=armour, armour_marked=marked, refresh_action=refresh)
    _add_points(play, character, {name: -points for name, points in granted.abilities.items()})


@contextmanager
def forget_when_removed(play: Play, item: Item) -> Iterator[None]:
    """An ability that leaves the sheet can be taken again."""
    if item.kind == ItemKind.CLASS_ABILITY and (gained := gained_as(play.campaign, item)):
        play.save_undoable(gained, removed=True)
    yield


@contextmanager
def remember_when_restored(play: Play, item: Item) -> Iterator[None]:
    if item.kind == ItemKind.CLASS_ABILITY and (gained := gained_as(play.campaign, item)):
        play.save_undoable(gained, removed=False)
    yield


def gained_as(campaign: Campaign, item: Item) -> GainedEntry | None:
    """Names can change, but `grant` adds the lines and the keys of abilities in the same order."""
    kinds = (AdvanceSpent.kind, CharacterEquipped.kind, EntriesImported.kind)
    event = campaign.events.filter(kind__in=kinds, about__contains=f" item:{item.pk} ").first()
    if event is None:
        return None
    added = [(change.object, change.id) for change in changes_of(event)]
    if event.kind == EntriesImported.kind:
        places = zip(data_of(event, EntriesImported).abilities, added, strict=False)
        ids = [pk for ability, (_name, pk) in places if ability.id == item.pk]
        return GainedEntry.objects.filter(pk__in=ids).first()
    lines = Item.objects.filter(pk__in=[pk for name, pk in added if name == "item"], kind=item.kind)
    gained = GainedEntry.objects.filter(
        pk__in=[pk for name, pk in added if name == "gainedentry"],
        key__in=campaign.library.filter(kind=Kind.ABILITY).values("key"),
    )
    # An ability in the player's own words has a line and no key.
    return dict(zip(lines.order_by("pk"), gained.order_by("pk"), strict=False)).get(item)
