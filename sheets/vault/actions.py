"""Importing notes, and taking that back."""

from collections import defaultdict
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from campaigns.access import CAMPAIGN, gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.inputs import Flag, Input
from campaigns.log.events import Ref, data_of
from campaigns.models import EVERYTHING, Audience, Campaign, Event
from campaigns.stored import ensure_room_for
from sheets.deleted.imports import UndoImportInput, import_to_undo, imports_kind
from sheets.journal.audience import readers_of, record_for_readers
from sheets.journal.events import PagePlaced
from sheets.journal.links import bind_waiting
from sheets.journal.models import Binding, Page, pages_of
from sheets.journal.unread import marking_rewritten_pages
from sheets.transfer.character.inputs import FILE_ERRORS
from sheets.vault.canvas.storing import store_boards, take_back_boards
from sheets.vault.events import NotesImported, NotesImportUndone
from sheets.vault.matching import plan_import
from sheets.vault.models import PageOrigin
from sheets.vault.notes import Vault
from sheets.vault.reading import read_vault
from sheets.vault.storing import store_vault
from sheets.vault.undoing import (
    earlier_pages_in,
    keep_what_changes,
    note_new_pages,
    put_back,
    still_as_imported,
)


class Files(serializers.FileField):
    """One file, or several under the same name."""

    def get_value(self, dictionary: Any) -> Any:
        if hasattr(dictionary, "getlist"):
            return dictionary.getlist(self.field_name) or serializers.empty
        return dictionary.get(self.field_name, serializers.empty)

    def to_internal_value(self, data: Any) -> Any:
        one = super().to_internal_value
        return [one(each) for each in (data if isinstance(data, list) else [data])]


class NotesInput(Input):
    is_slow = True

    file = Files(
        allow_empty_file=True,
        error_messages=FILE_ERRORS,
        help_text="A ZIP, or a Markdown, text or `.canvas` file. Repeat the field for several.",
    )

    hold_back = Flag(
        default=False,
        help_text="What is new on a page that players read waits in its `gm_text`. "
        "On a page that a GM has reviewed, it always does.",
    )

    def validate_file(self, files: list[Any]) -> Vault:
        return read_vault(files)


@action(on=CAMPAIGN, by=gm, takes=NotesInput)
def import_pages(play: Play, campaign: Campaign, *, file: Vault, hold_back: bool) -> Event:
    """Make a hidden page of each note. One that was imported before updates its page.

    A canvas becomes a hidden board, with hidden pins and relations.
    """
    plan = plan_import(campaign, file, hold_back=hold_back)
    ensure_room_for(Page, campaign, adding=len(plan.new))
    keep_what_changes(play, file, plan)
    with marking_rewritten_pages(play, (plan.pages[number] for number in plan.changed)):
        store_vault(campaign, file, plan)
    note_new_pages(play, file, plan)
    pinned = store_boards(play, file.boards, plan)
    play.touch(EVERYTHING)
    ids = [*(plan.pages[number] for number in sorted(plan.pages)), *plan.empty]
    pages, created = [Ref("page", pk, "") for pk in ids], len(plan.new) + len(plan.empty)
    warnings = plan.warnings.listed() + file.warnings.listed()
    hidden = plan.hidden(file)
    happened = NotesImported(pages, created, len(plan.changed), warnings, hidden, **vars(pinned))
    event = play.record(happened, audience=Audience.GM)
    _tell_readers(play, {plan.pages[number] for number in plan.changed})
    return event


@action(on=CAMPAIGN, by=gm, takes=UndoImportInput)
def undo_notes_import(play: Play, campaign: Campaign, *, seq: int | None = None) -> Event:
    """Take back the latest import of notes. Its new pages are deleted, and can be restored.

    The pages that it updated return to what they were. Any that was edited since stays as it is.
    Its pins and relations are deleted.
    """
    every = earlier_pages_in(campaign)
    seq = import_to_undo(campaign, every, seq, NotesImportUndone)
    earlier = every.filter(seq=seq).exclude(imported="")
    unpinned = seq if take_back_boards(play, seq) else None
    restored, unedited = put_back(play, earlier), still_as_imported(earlier.filter(title=""))
    kept = earlier.filter(page__removed=False).count() - len(restored) - len(unedited)
    _tell_readers(play, {*restored, *unedited})
    new = Page.objects.filter(pk__in=unedited)
    removed = new.update(removed=True, on_table=False)
    bound = Binding.objects.filter(page__in=new, link__in_text=True).exclude(link__page__in=new)
    bind_waiting(campaign, bound.values_list("link__key", flat=True))
    # So that the same notes can be imported again.
    PageOrigin.objects.filter(page__in=new).update(path="", steps="")
    every.filter(seq=seq).delete()
    play.touch(EVERYTHING)
    happened = NotesImportUndone(removed, len(restored), kept, unpinned)
    return play.record(happened, audience=Audience.GM)


def _label(event: Event) -> str:
    imported = data_of(event, NotesImported)
    return _("New pages: %(created)s, updated: %(updated)s") % {
        "created": imported.created,
        "updated": imported.updated,
    }


NOTES_IMPORTS = imports_kind(
    "notesimport", gettext_lazy("Imports of notes"), earlier_pages_in, "undo_notes_import", _label
)


def _tell_readers(play: Play, changed: set[int]) -> None:
    """One event for each circle of players, so that none learns of another's pages."""
    circles: dict[frozenset[int] | None, list[Page]] = defaultdict(list)
    pages = pages_of(play.viewer).without_texts().prefetch_related("readers") if changed else ()
    for page in (page for page in pages if page.pk in changed):
        readers = readers_of(page)
        if readers != set():
            circles[None if readers is None else frozenset(readers)].append(page)
    for first, *others in circles.values():
        for page in others:
            play.touch(page.subject)
        record_for_readers(play, first, PagePlaced(Ref("page", first.pk, "")))
