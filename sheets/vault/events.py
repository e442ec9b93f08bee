"""An import of notes."""

from typing import Annotated

from campaigns.log.events import EarlierEvent, EventData, Ref
from campaigns.stored.field_rules import To
from sheets.journal.events import PageRef


class NotesImported(EventData):
    """Keeps an import's answer. `pages` are those of all its notes, changed or not.

    `hidden` names what went to the texts for GMs. `pins` and `relations` are the new ones.
    `drawn_on` has each of those relations' board, and `replaced` those that gave way to them.
    """

    kind = "notes_imported"
    revealable = False
    pages: list[PageRef]
    created: int
    updated: int
    warnings: list[str]
    hidden: list[str] = []
    pins: list[Annotated[Ref, To("pin")]] = []
    relations: list[Annotated[Ref, To("relation")]] = []
    drawn_on: list[PageRef] = []
    replaced: list[Annotated[Ref, To("relation")]] = []


class NotesImportUndone(EventData, omit_defaults=True):
    """`kept` counts the pages that stay as they are, because they were edited or shared since.

    `unpinned` is the import's event, if it had pins or relations.
    """

    kind = "notes_import_undone"
    revealable = False
    removed: int
    restored: int
    kept: int
    unpinned: EarlierEvent | None = None
