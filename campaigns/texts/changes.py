"""What differs between two texts, word by word."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import LCSseq, Levenshtein, Prefix

# Chinese and Japanese have no spaces, so each of their signs counts as a word.
_SIGN = "\u3040-\u30ff\u3400-\u9fff"
# A link is one word too: a part of one would show its title, or embed nothing.
_WORD = re.compile(
    rf"!?\[\[[^\[\]\n]{{1,700}}\]\]|[{_SIGN}]|[^\W{_SIGN}]+(?:[-'’.:][^\W{_SIGN}]+)*"
)
# Lines are matched first, so that the words of one that stays are not found again elsewhere.
_LINE = re.compile(r"^[^\w\n]*+\w[^\n]*+\n", re.MULTILINE)
# Not possessive: early releases of Python 3.11 then run past the lookahead.
_NO_WORDS = re.compile(r"(?:(?!!?\[\[|\]\])\W)*")
# LCS finds the most that stays, and needs a bit for each pair. Levenshtein needs no such room.
_MOST_PAIRS = 100_000_000
_MOST_LINE_PAIRS = 100_000


Span = tuple[int, int]


class Change(NamedTuple):
    """The old text has `words` in place of its stretch from `start` to `end`."""

    start: int
    end: int
    words: str


# An edit is worked out before the lock is taken, and again under it.
@lru_cache(maxsize=16)
def changes(old: str, new: str) -> Sequence[Change]:
    """In order. Added lines are whole, as long as both texts end with a line break."""
    return list(_within(old, new, 0, (_LINE, _WORD)))


def lost_between(old: str, new: str) -> int:
    """How many characters of the old text are gone."""
    found = changes(old + "\n", new + "\n")
    gone = ((old[start:end], words) for start, end, words in found if old[start:end] not in words)
    return sum(len(was) - Prefix.similarity(was, words) for was, words in gone)


def moved_lines(old: str, new: str) -> dict[Span, Span]:
    """For each line that is gone from its place, and most of whose words stand in a new one."""
    gone = [line for c in changes(old, new) for line in _LINE.finditer(old, c.start, c.end + 1)]
    staying = {other for _one, other in _pairs(old, new, _LINE)} if gone else set()
    lines = (line for line in _LINE.finditer(new) if gone and line.span() not in staying)
    come, moved = {line.span(): set(_WORD.findall(line[0])) for line in lines}, {}
    for line in gone if len(gone) * len(come) <= _MOST_LINE_PAIRS else ():
        words = set(_WORD.findall(line[0]))
        if alike := [
            place for place, others in come.items() if 2 * len(words & others) > len(words)
        ]:
            moved[line.span()] = min(alike, key=lambda place: len(words ^ come[place]))
            del come[moved[line.span()]]
    return moved


def _within(old: str, new: str, at: int, units: Sequence[re.Pattern[str]]) -> Iterator[Change]:
    if not (units and old and new):
        yield from _trimmed(old, new, at)
        return
    here, there = 0, 0
    for one, other in [*_pairs(old, new, units[0]), ((len(old), len(old)), (len(new), len(new)))]:
        if (before := old[here : one[0]]) != (after := new[there : other[0]]):
            yield from _within(before, after, at + here, units[1:])
        here, there = one[1], other[1]


def _pairs(old: str, new: str, unit: re.Pattern[str]) -> Iterator[tuple[Span, Span]]:
    """The places, in both texts, of each line or word that stays."""
    ones, others = list(unit.finditer(old)), list(unit.finditer(new))
    measure = LCSseq if len(ones) * len(others) <= _MOST_PAIRS else Levenshtein
    numbers: dict[str, int] = {}
    numbered = ([numbers.setdefault(m[0], len(numbers)) for m in each] for each in (ones, others))
    for block in measure.editops(*numbered).as_matching_blocks():
        for step in range(block.size):
            yield ones[block.a + step].span(), others[block.b + step].span()


def _trimmed(old: str, new: str, at: int) -> Iterator[Change]:
    """Less the signs and spaces that both have at their ends."""
    alike = _signs_alike(old, new)
    # So that a new item of a list keeps its own dash, and a new word the space before it.
    head = alike.rfind("\n") + 1 or (
        0 if " " in alike and "\n" in old + new else len(alike.rstrip())
    )
    tail = len(_signs_alike(old[head:][::-1], new[head:][::-1]))
    old, new = old[: len(old) - tail], new[: len(new) - tail]
    head += len(_signs_alike(old[head:], new[head:]))
    if old != new:
        yield Change(at + head, at + len(old), new[head:])


def _signs_alike(one: str, other: str) -> str:
    signs = [found[0] for text in (one, other) if (found := _NO_WORDS.match(text))]
    return one[: Prefix.similarity(*signs)]
