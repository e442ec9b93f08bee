"""The few words around a match, and where in them it is."""

import re
from bisect import bisect_right

from campaigns.texts.drawing import as_words
from sheets.search.folding import fold

LEAD, LENGTH = 40, 160
# Only so much is parsed on each side of a match, as a search shows many.
_CONTEXT = 1_000

Span = tuple[int, int]


def excerpt_of(texts: list[str], words: list[str]) -> str:
    """Around the first of the words that the texts hold, or else their beginning."""
    texts = list(filter(None, map(str.strip, texts)))
    typed = " · ".join(texts)
    plain = " · ".join(as_words(_near(text, _place_in(text, words) or 0)) for text in texts)
    # Markup is left out, unless it is what was looked for.
    for text in (plain, typed):
        if (place := _place_in(text, words)) is not None:
            return _around(text, place)
    return _around(plain, 0)


def _place_in(text: str, words: list[str]) -> int | None:
    folded = fold(text)
    return next((_unfolded(text, at) for word in words if (at := folded.find(word)) >= 0), None)


def _near(text: str, place: int) -> str:
    return text[max(0, place - _CONTEXT) : place + _CONTEXT]


def _unfolded(text: str, place: int) -> int:
    if text.isascii():
        return place
    return bisect_right(range(len(text)), place, key=lambda end: len(fold(text[:end]))) - 1


def _around(text: str, place: int) -> str:
    start = 0 if len(text) <= LENGTH else max(0, place - LEAD)
    if start:
        start = text.find(" ", start, place) + 1 or start
    end = start + LENGTH
    if end < len(text):
        end = max(text.rfind(" ", start, end), end - LEAD)
    shown = " ".join(text[start:end].split())
    return f"{'…' if start else ''}{shown}{'…' if end < len(text) else ''}"


def marks_in(text: str, words: list[str]) -> list[Span]:
    """For a short text: where each match starts and ends. Matches that touch are one."""
    origins = [at for at, character in enumerate(text) for _letter in fold(character)]
    origins.append(len(text))
    folded = fold(text)
    found = (match for word in words for match in re.finditer(re.escape(word), folded))
    marks: list[Span] = []
    for match in sorted(found, key=re.Match.start):
        start = origins[match.start()]
        end = max(origins[match.end()], origins[match.end() - 1] + 1)
        if marks and start <= marks[-1][1]:
            marks[-1] = (marks[-1][0], max(end, marks[-1][1]))
        else:
            marks.append((start, end))
    return marks
