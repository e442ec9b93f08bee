"""Finds the page of a note that comes by another path: alone, or zipped from another folder."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaigns.names import name_key
from sheets.journal.links import in_parts
from sheets.journal.models import Page
from sheets.vault.converting import without_suffix
from sheets.vault.dialects import notion
from sheets.vault.models import MOST_STEPS, STEP, PageOrigin, digest_of
from sheets.vault.notes import Note, Vault
from sheets.vault.warnings import Warnings

# The share of their words that two texts have in common.
_ALIKE = 0.5
# In its place for a page without words, such as a board or one that was made for a card.
_EMPTY = -1.0
_MOST_COMPARED = 25
_UNKNOWN_FOLDER = "?" * STEP


def steps_of(path: str) -> str:
    """Notion's id stays the same when a page is renamed or moved."""
    names = without_suffix(path).split("/")[::-1][:MOST_STEPS]
    if found := notion.id_in(names[0]):
        return digest_of(found)
    return "".join(digest_of(name_key(name)) for name in names)


@dataclass(frozen=True)
class _Pair:
    number: int
    page: int
    is_alike: bool
    # One path is the end of the other.
    is_nested: bool


def recognised(
    vault: Vault, origins: list[PageOrigin], matched: dict[int, int], warnings: Warnings
) -> dict[int, int]:
    """The pages of notes that are not `matched` yet, by their numbers.

    The name must be the same. Another folder may hold another note of that name, so it then takes
    a like text too, or a vault of which at least half is alike.
    """
    taken = set(matched.values())
    notes = {
        number: note
        for number, note in enumerate(vault.notes[: vault.files])
        if number not in matched and not note.source
    }
    free = [origin for origin in origins if origin.pk not in taken] if notes else []
    pages = {origin.pk: origin.steps for origin in free if origin.steps}
    pages |= _older_steps([origin for origin in free if not origin.steps], list(notes.values()))
    pairs = list(_pairs(vault, notes, pages))
    is_moved = len(pairs) > len(matched)
    is_one_vault = is_moved and 2 * sum(pair.is_alike for pair in pairs) >= len(pairs)
    found = {}
    for pair in pairs:
        note = vault.notes[pair.number]
        is_loose = "/" not in note.path or notion.id_in(without_suffix(note.path))
        if pair.is_alike or is_one_vault or (pair.is_nested and (is_moved or is_loose)):
            found[pair.number] = pair.page
            if not (pair.is_alike or is_one_vault):
                message = _("It was taken for the note of this name that came from another folder.")
                warnings.add(note.path, message)
    names = {steps[:STEP] for steps in pages.values()}
    for note in (n for n in notes.values() if len(n.steps) == STEP and n.steps in names):
        message = _("Several pages came from notes of this name, so it became a page of its own.")
        warnings.add(note.path, message)
    return found


def _older_steps(origins: list[PageOrigin], notes: list[Note]) -> dict[int, str]:
    """An earlier release kept only a digest of the whole path. The title gives the name."""
    if not origins:
        return {}
    endings = {
        digest_of(ending): steps_of(ending)
        for note in notes
        for ending in (note.path.split("/", cut)[-1] for cut in range(MOST_STEPS))
    }
    names = {name_key(note.title): note.steps[:STEP] for note in notes}
    titles: dict[int, str] = {}
    for some in in_parts(origin.pk for origin in origins):
        titles |= Page.objects.filter(pk__in=some).values_list("pk", "title")
    steps = {}
    for origin in origins:
        name = names.get(name_key(title := titles[origin.pk])) or steps_of(title)[:STEP]
        steps[origin.pk] = endings.get(origin.path) or name + _UNKNOWN_FOLDER
    return steps


def _pairs(vault: Vault, notes: dict[int, Note], pages: dict[int, str]) -> Iterator[_Pair]:
    """The longest common end of their paths comes first. Takes those that it pairs out."""
    for length in range(MOST_STEPS * STEP, 0, -STEP):
        numbers, ids = defaultdict(list), defaultdict(list)
        for number, note in notes.items():
            numbers[note.steps[:length] if len(note.steps) >= length else ""].append(number)
        for page, steps in pages.items():
            ids[steps[:length]].append(page)
        for ending, group in numbers.items():
            if 0 < len(group) * len(ids[ending]) <= _MOST_COMPARED:
                for likeness, number, page in _likest(vault, group, ids[ending]):
                    short, long = sorted([notes.pop(number).steps, pages.pop(page)], key=len)
                    is_nested = long.startswith(short)
                    is_alike = likeness >= _ALIKE or (is_nested and likeness == _EMPTY)
                    yield _Pair(number, page, is_alike, is_nested)


def _likest(vault: Vault, numbers: list[int], pages: list[int]) -> list[tuple[float, int, int]]:
    """Among namesakes, only pairs that are alike, and more so than either is to any other."""
    rows = Page.objects.filter(pk__in=pages).values_list("pk", "text", "gm_text")
    stored = {pk: _words(*texts) for pk, *texts in rows}
    coming = {number: _words(*vault.texts[vault.notes[number].place]) for number in numbers}
    pairs = [
        (len(ours & theirs) / len(ours | theirs) if theirs else _EMPTY, number, page)
        for number, ours in coming.items()
        for page, theirs in stored.items()
    ]

    def is_clear(likeness: float, number: int, page: int) -> bool:
        rivals = (other for other, n, p in pairs if (n == number) != (p == page))
        return likeness >= _ALIKE and likeness > max(rivals)

    return pairs if len(pairs) == 1 else [pair for pair in pairs if is_clear(*pair)]


def _words(*texts: str) -> set[str]:
    return set(re.findall(r"\w+", " ".join(texts).casefold()))
