"""Taking back a pack or a pasted list."""

import msgspec
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy

from campaigns.access import CAMPAIGN, gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.log.events import Edited, data_of, of_kind
from campaigns.models import EVERYTHING, Audience, Campaign, Event
from campaigns.stored.values import values_of
from sheets.deleted.imports import UndoImportInput, import_to_undo, imports_kind
from sheets.library.actions import note_removed
from sheets.library.events import LibraryFilled, LibraryImportUndone
from sheets.library.merging import Merge
from sheets.library.models import EarlierEntry, EarlierValues, LibraryEntry
from sheets.library.starter import fill

_BATCH = 500


def _earlier_in(campaign: Campaign) -> QuerySet[EarlierEntry]:
    return EarlierEntry.objects.filter(entry__campaign=campaign)


def _values(entry: LibraryEntry) -> object:
    return msgspec.to_builtins(msgspec.convert(values_of(entry, EarlierValues), EarlierValues))


def fill_undoably(play: Play, merge: Merge) -> Event:
    steps = [step for step in merge.steps if step.outcome != "unchanged"]
    before = {step.entry.key: step.row and _values(step.row) for step in steps}
    event = fill(play, merge)
    ids = dict(LibraryEntry.objects.filter(campaign=play.campaign).values_list("key", "pk"))
    rows = (EarlierEntry(entry_id=ids[key], seq=event.seq, values=before[key]) for key in before)
    EarlierEntry.objects.bulk_create(rows, batch_size=_BATCH)
    return event


@action(on=CAMPAIGN, by=gm, takes=UndoImportInput)
def undo_library_import(play: Play, campaign: Campaign, *, seq: int | None = None) -> Event:
    """Take back the latest pack or pasted list. An entry that was changed since stays as it is."""
    earlier = _earlier_in(campaign)
    seq = import_to_undo(campaign, earlier, seq, LibraryImportUndone)
    edits = of_kind(
        campaign.events.filter(seq__gt=seq, kind=Edited.kind, audience=Audience.GM), Edited
    )
    changed = {edit.target.id for _event, edit in edits if edit.target.object == "libraryentry"}
    changed |= set(earlier.filter(seq__gt=seq).values_list("entry", flat=True))
    rows = list(earlier.filter(seq=seq).select_related("entry"))
    going, restored = [], []
    for row in (row for row in rows if row.entry_id not in changed and not row.entry.removed):
        if row.values is None or row.values.get("removed"):
            going.append(row.entry)
        if row.values is not None:
            values = values_of(msgspec.convert(row.values, EarlierValues), EarlierValues)
            vars(row.entry).update(msgspec.to_builtins(values) | {"removed": False})
            restored.append(row.entry)
    note_removed(play, going, removed=True)
    for entry in going:
        entry.removed = True
    LibraryEntry.objects.bulk_create(
        {*going, *restored},
        batch_size=_BATCH,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=EarlierValues.__struct_fields__,
    )
    earlier.filter(seq=seq).delete()
    play.touch(EVERYTHING)
    kept = sum(row.entry_id in changed for row in rows)
    happened = LibraryImportUndone(len(going), len(set(restored) - set(going)), kept)
    return play.record(happened, audience=Audience.GM)


LIBRARY_IMPORTS = imports_kind(
    "libraryimport",
    gettext_lazy("Packs and pasted lists"),
    _earlier_in,
    "undo_library_import",
    lambda event: data_of(event, LibraryFilled).pack,
)
