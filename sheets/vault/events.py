"""An import of notes."""

from campaigns.log.events import EventData
from sheets.journal.events import PageRef


class NotesImported(EventData):
    """Keeps an import's answer. `pages` are those of all its notes, changed or not.

    `hidden` names what went to the texts for GMs.
    """

    kind = "notes_imported"
    revealable = False
    pages: list[PageRef]
    created: int
    updated: int
    warnings: list[str]
    hidden: list[str] = []


class NotesImportUndone(EventData):
    """`kept` counts the pages that stay as they are, because they were edited or shared since."""

    kind = "notes_import_undone"
    revealable = False
    removed: int
    restored: int
    kept: int
