"""A text that somebody may read can hold parts that they may not: the titles in its links."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Model

from campaigns.access import Viewer
from campaigns.hook import Hook
from campaigns.names import name_key
from campaigns.stored.secrecy import may_read
from campaigns.texts.markdown import LINK, rewritten

# How many characters beside a mask tell it from the same words elsewhere.
_CONTEXT_WIDTHS = (16, 4)
_BRACKETED = re.compile(r"\[\[[^\[\]\n]*\]\]")


class Mask(NamedTuple):
    """The reader gets `shown` in place of this stretch of a text."""

    start: int
    end: int
    shown: str


@dataclass(frozen=True)
class Masked:
    stored: str
    masks: Sequence[Mask] = ()

    @cached_property
    def text(self) -> str:
        return rewritten(self.stored, self.masks)

    def unmask(self, edited: str) -> str:
        """What to store for an edit of `text`. A mask whose words are changed or gone is lost."""
        moved = _Moves(self.text, edited)
        # Words that the writer has put into a link of their own are no longer the masked one's.
        starts = {start for start, _mask in self._places()}
        links = _BRACKETED.finditer(self.text)
        around = {link[0] for link in links if not starts.isdisjoint(range(*link.span())[1:])}
        own = (link for link in _BRACKETED.finditer(edited) if link[0] not in around)
        in_links = {at for link in own for at in range(*link.span())[1:]}
        guesses = _titles_in(edited) - _titles_in(self.text)
        kept = []
        for start, mask in self._places():
            hidden = self.stored[mask.start : mask.end]
            # Whoever types the very same must not learn from the result that it stood there.
            is_guessed = hidden in edited or ("[[" in mask.shown and _titles_in(hidden) & guesses)
            place = None if is_guessed else moved.place_of(mask.shown, start)
            if place is not None and place not in in_links:
                kept.append(Mask(place, place + len(mask.shown), hidden))
        return rewritten(edited, sorted(kept))

    def _places(self) -> Iterator[tuple[int, Mask]]:
        """Where each mask begins in `text`."""
        shift = 0
        for mask in self.masks:
            yield mask.start + shift, mask
            shift += len(mask.shown) - (mask.end - mask.start)


def _titles_in(text: str) -> set[str]:
    return {name_key(link["title"].partition("#")[0]) for link in LINK.finditer(text)}


class _Moves:
    """Finds words again after an edit. A full diff would take too long under the write lock."""

    def __init__(self, before: str, after: str) -> None:
        self._before, self._after = before, after
        self._head = _alike_for(before, after)
        self._tail = _alike_for(before[self._head :][::-1], after[self._head :][::-1])
        self._found: dict[str, dict[tuple[int, str], list[int]]] = {}
        self._taken: set[int] = set()

    def place_of(self, words: str, start: int) -> int | None:
        if start + len(words) <= self._head:
            return start
        if start >= len(self._before) - self._tail:
            return start + len(self._after) - len(self._before)
        for context in _contexts(self._before, start, words):
            places = self._places_in_the_edit(words)[context]
            while places:
                if (place := places.pop()) not in self._taken:
                    self._taken.add(place)
                    return place
        return None

    def _places_in_the_edit(self, words: str) -> dict[tuple[int, str], list[int]]:
        """By their contexts, and the first one last."""
        if words not in self._found:
            found = self._found[words] = defaultdict(list)
            first = max(0, self._head - len(words) + 1)
            end = len(self._after) - self._tail + len(words) - 1
            while (place := self._after.rfind(words, first, end)) >= 0:
                is_alone = _stands_alone(self._after, place, place + len(words))
                for context in _contexts(self._after, place, words):
                    # As a part of a longer word, they need the same neighbours on both sides.
                    if is_alone or "\0" in context[1]:
                        found[context].append(place)
                end = place
        return self._found[words]


def _stands_alone(text: str, start: int, end: int) -> bool:
    return not (text[max(0, start - 1) : start].isalnum() or text[end : end + 1].isalnum())


def _alike_for(one: str, other: str) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _contexts(text: str, start: int, words: str) -> list[tuple[int, str]]:
    """What stands beside these words, from the most telling to nothing at all."""
    end, contexts = start + len(words), []
    for width in _CONTEXT_WIDTHS:
        left, right = text[max(0, start - width) : start], text[end : end + width]
        contexts += [f"{left}\0{right}", left, right]
    return list(enumerate([*contexts, ""]))


# The journal adds those that know links. Each takes a row, a field's name and its text.
maskers: Hook[Callable[[Viewer, Model, str, str], Iterable[Mask]]] = Hook()


def may_have_masks(text: str) -> bool:
    """Of a link with words of its own. Only in a page's text is one without them ever masked."""
    return "[[" in text and "|" in text


def masked(viewer: Viewer, row: Model, field: str, text: str) -> Masked:
    """The one filter within texts. A GM gets every text as it is stored."""
    if viewer.is_gm or "[[" not in text:
        return Masked(text)
    return Masked(text, sorted(mask for find in maskers for mask in find(viewer, row, field, text)))


def as_read(viewer: Viewer, row: Model, field: str) -> str:
    """Empty where the whole field is for GMs."""
    text = getattr(row, field) if may_read(viewer, row, field) else ""
    return masked(viewer, row, field, text).text
