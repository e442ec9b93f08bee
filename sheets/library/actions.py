"""Adding, changing and deleting entries."""

from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from campaigns.access import CAMPAIGN, gm
from campaigns.actions.editing import save_fields
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.inputs import Input, Name
from campaigns.log.events import (
    Added,
    changes_of,
    ref,
)
from campaigns.models import EVERYTHING, Audience, Campaign, Event
from campaigns.stored import ensure_room_for
from sheets.library.events import LibraryThinned, PackMoved
from sheets.library.inputs import LibraryEntryInput, NewLibraryEntryInput, columns_for
from sheets.library.models import ENTRY, ENTRY_OR_DELETED, LibraryEntry, entries_in
from sheets.library.packs import PackEntry, as_pack_entry

_BATCH = 500


class PackNameInput(Input):
    pack = Name(help_text="The `pack` of its entries.")


def add_entry(play: Play, entry: LibraryEntry) -> Event:
    if entry.pk is None:
        ensure_room_for(LibraryEntry, play.campaign)
    entry.save()
    play.touch(entry.subject)
    return play.record(Added(ref(entry)), audience=Audience.GM)


@action(on=CAMPAIGN, by=gm, takes=NewLibraryEntryInput)
def create_library_entry(play: Play, campaign: Campaign, *, kind: str, **values: Any) -> Event:
    """Add an entry to the library. A field that its kind does not have is refused."""
    entry = LibraryEntry(campaign=campaign, kind=kind)
    for column, value in columns_for(entry, values).items():
        setattr(entry, column, value)
    return add_entry(play, entry)


@action(on=ENTRY, by=gm, takes=LibraryEntryInput)
def edit_library_entry(
    play: Play, entry: LibraryEntry, *, versions: dict[str, str] | None = None, **values: Any
) -> Event:
    """Change an entry. No sheet changes with it."""
    before = as_pack_entry(entry)
    edited = save_fields(play, entry, columns_for(entry, values), versions)
    stop_granting_if_moved(play, before, as_pack_entry(entry))
    return play.record(edited, audience=Audience.GM)


def stop_granting_if_moved(play: Play, before: PackEntry, after: PackEntry) -> None:
    """An ability that is no longer one of its core abilities must not come with a class."""
    if (
        before.tier
        or not before.class_key
        or (after.tier, after.class_key) == ("", before.class_key)
    ):
        return
    for former in LibraryEntry.objects.filter(campaign=play.campaign, key=before.class_key):
        if before.key in former.grants.get("entries", ()):
            former.grants["entries"].remove(before.key)
            former.save(update_fields=["grants"])
            play.touch(former.subject)


def _with_abilities(entry: LibraryEntry) -> QuerySet[LibraryEntry]:
    alike = LibraryEntry.objects.filter(campaign=entry.campaign_id, removed=entry.removed)
    return alike.filter(Q(pk=entry.pk) | Q(class_key=entry.key))


def _last_deletions(campaign: Campaign) -> dict[int, tuple[str, int]]:
    """For each entry's id, the kind and the number of the event that last deleted it."""
    events = campaign.events.filter(kind__in=(LibraryThinned.kind, PackMoved.kind)).order_by("seq")
    return {
        change.id: (event.kind, event.seq)
        for event in events
        for change in changes_of(event)
        if change.after
    }


@action(on=ENTRY, by=gm)
def delete_library_entry(play: Play, entry: LibraryEntry) -> Event:
    """Delete an entry, and with a class its abilities. They can be restored."""
    going = list(_with_abilities(entry))
    for each in going:
        play.save_undoable(each, removed=True)
    return play.record(LibraryThinned(entry.name, len(going)), audience=Audience.GM)


@action(on=ENTRY_OR_DELETED, by=gm)
def restore_library_entry(play: Play, entry: LibraryEntry) -> Event:
    """Restore a deleted entry, and with a class the abilities that went with it."""
    if not entry.removed:
        raise Conflict(_("That has already been dealt with."))
    went = _last_deletions(play.campaign)
    coming = [each for each in _with_abilities(entry) if went.get(each.pk) == went.get(entry.pk)]
    ensure_room_for(LibraryEntry, play.campaign, adding=len(coming))
    for each in coming:
        play.save_undoable(each, removed=False)
    return play.record(Added(ref(entry)), audience=Audience.GM)


def note_removed(play: Play, entries: list[LibraryEntry], *, removed: bool) -> None:
    """For entries that are saved in bulk. The log says when each one went or returned."""
    for entry in entries:
        play.note(entry, removed=removed)
        play.touch(entry.subject)


def _move_pack(play: Play, pack: str, entries: list[LibraryEntry], *, removed: bool) -> Event:
    if not entries:
        raise Conflict(_("That has already been dealt with."))
    note_removed(play, entries, removed=removed)
    ids = [entry.pk for entry in entries]
    for start in range(0, len(ids), _BATCH):
        LibraryEntry.objects.filter(pk__in=ids[start : start + _BATCH]).update(removed=removed)
    play.touch(EVERYTHING)
    return play.record(PackMoved(pack, len(entries), removed), audience=Audience.GM)


@action(on=CAMPAIGN, by=gm, takes=PackNameInput)
def remove_pack(play: Play, campaign: Campaign, *, pack: str) -> Event:
    """Delete all that a pack or a pasted list has added. Sheets keep what they have."""
    return _move_pack(play, pack, list(entries_in(campaign).filter(pack=pack)), removed=True)


@action(on=CAMPAIGN, by=gm, takes=PackNameInput)
def restore_pack(play: Play, campaign: Campaign, *, pack: str) -> Event:
    """Restore the entries that were removed with a pack, or else all its deleted ones."""
    deleted = list(LibraryEntry.objects.filter(campaign=campaign, pack=pack, removed=True))
    with_pack = {
        pk for pk, (kind, _seq) in _last_deletions(campaign).items() if kind == PackMoved.kind
    }
    coming = [entry for entry in deleted if entry.pk in with_pack] or deleted
    ensure_room_for(LibraryEntry, campaign, adding=len(coming))
    return _move_pack(play, pack, coming, removed=False)
