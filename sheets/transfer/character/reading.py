"""Takes a text, or the fields of another tool's file, through the reader and onto a sheet."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.hook import Hook
from campaigns.models import Campaign
from sheets.core.rows import ItemLine
from sheets.transfer.character.building import SheetBuilder
from sheets.transfer.character.draft import Draft, shortened
from sheets.transfer.character.names import is_only_a_caption
from sheets.transfer.character.sorting import SheetSorter
from sheets.transfer.text.cutting import lines_of, plain_lines_of, with_ids
from sheets.transfer.text.labels import label_of
from sheets.transfer.text.ledger import Ledger, as_written
from sheets.transfer.text.places import open_questions
from sheets.transfer.text.words import Words

_FEWEST_VALUES = 2

# What the features above this one know of the lines that a sheet only names.
completers: Hook[Callable[[Campaign, list[ItemLine]], None]] = Hook()


def read_text(campaign: Campaign, words: Words, text: str, decided: Ledger) -> Draft:
    """A text that is no sheet of this game stays as it is, but for the lines that are moved."""
    lines = lines_of(words, text)
    labels = (label_of(words, line) for line in lines if not line.to)
    foreign = {found.label.casefold() for found in labels if found and found.term == "foreign"}
    draft = _read(campaign, words, Draft(ledger=Ledger(lines=lines)))
    values = sum(len(thing.result) for thing in draft.ledger.things)
    values += sum(len(lines) // 2 for lines in draft.ledger.asked.values())
    if len(foreign) < 2 and values >= _FEWEST_VALUES:
        if decided.moves or decided.answers:
            return _read(
                campaign, words, Draft(ledger=replace(decided, lines=lines_of(words, text)))
            )
        return draft
    draft = Draft(ledger=replace(decided, lines=plain_lines_of(words, text)))
    title = next(iter(draft.ledger.lines), None)
    if title and title.raw.startswith("# ") and not is_only_a_caption(title.text):
        title.to = "name"
    if not decided.moves:
        draft.keep_as_notes()
    return _read(campaign, words, draft, "notes")


def read_fields(campaign: Campaign, words: Words, draft: Draft, decided: Ledger) -> None:
    draft.ledger = Ledger(decided.moves, decided.answers, with_ids(draft.ledger.lines))
    _read(campaign, words, draft)


def _read(campaign: Campaign, words: Words, draft: Draft, around: str = "") -> Draft:
    ledger = draft.ledger
    SheetSorter(words, ledger, around).sort()
    SheetBuilder(campaign, words, ledger, draft).build()
    named = (item for thing in ledger.things for item in thing.made)
    if bare := [item for item in named if item == ItemLine(kind=item.kind, name=item.name)]:
        for complete in completers:
            complete(campaign, bare)
    titles = [
        shortened(thing.title, limits.NAME)
        for thing in ledger.things
        if thing.is_noted and thing.to != "secret"
    ]
    noted = ledger.settle(words, [draft.sheet, draft.leftovers, titles])
    draft.secrets = as_written(thing for thing in noted if thing.to == "secret")
    for title, things in groupby((t for t in noted if t.to != "secret"), lambda thing: thing.title):
        draft.note(title or _("Imported sheet"), as_written(things))
    if any("is_another" in thing.said for thing in noted):
        draft.warn(_("The text also describes somebody else. That part is in the notes."))
    for warning in open_questions(ledger):
        draft.warn(warning)
    return draft
