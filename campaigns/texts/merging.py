"""Merges two edits of one text: what either has deleted is gone, and what either added stays."""

import re
from bisect import bisect_left
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from campaigns.texts.changes import Change, Span, changes, moved_lines
from campaigns.texts.markdown import rewritten

# Up to so many characters, a change that holds the other's words is the same correction.
_A_PHRASE = 200
_LETTERS = re.compile(r"\w\w")


@dataclass(frozen=True)
class Merged:
    """`clashes` has their words for each place that both have changed."""

    text: str
    clashes: Sequence[str] = ()


def edit_of(base: str, text: str) -> list[Change]:
    """Its places count in `base` with a line break added, so that the last line is like any."""
    return list(_lines_apart(base + "\n", changes(base + "\n", text + "\n")))


def applied(base: str, edit: Sequence[tuple[int, int, str]]) -> str:
    return rewritten(base + "\n", edit).removesuffix("\n")


def continues(base: str, earlier: Sequence[Change], later: Sequence[Change]) -> bool:
    """Whether the later edit holds all of the earlier one, as when somebody has typed on."""

    def holds(big: Change, small: Change) -> bool:
        outside = base[small.start : big.start] + base[big.end : small.end]
        return not outside.strip() and small.words.strip() in big.words

    candidates = iter(later)
    big = next(candidates, None)
    for small in earlier:
        while big and not holds(big, small):
            big = next(candidates, None)
    return big is not None


# An edit is merged before the lock is taken, and again under it.
@lru_cache(maxsize=4)
def merge(base: str, mine: str, theirs: str) -> Merged:
    if base in (mine, theirs) or mine == theirs:
        return Merged(theirs if base == mine else mine)
    my_moves, their_moves = (moved_lines(base + "\n", text + "\n") for text in (mine, theirs))
    twice = my_moves.keys() & their_moves
    moves = _Moves(base)
    # A line that both have moved stands where they have put it, with what I have done to it.
    kept = [moves.line(at, theirs, their_moves[at], mine[slice(*my_moves[at])]) for at in twice]
    theirs = applied(theirs, sorted(kept))
    mine = applied(mine, sorted((*my_moves[at], "") for at in twice))
    mine, theirs = moves.follow(mine, theirs, leaving=twice)
    theirs, mine = moves.follow(theirs, mine, leaving=twice)
    merged = _merged(base + "\n", edit_of(base, mine), edit_of(base, theirs))
    return Merged(merged.text, [*moves.clashes, *merged.clashes])


class _Moves:
    """Merges lines that have moved, each by itself."""

    def __init__(self, base: str) -> None:
        self._base = base
        self.clashes: list[str] = []

    def line(self, line: Span, mover: str, place: Span, others: str) -> tuple[int, int, str]:
        """A line of the base at its new place, merged with the other's version of it."""
        versions = self._base[slice(*line)], others, mover[slice(*place)]
        old, *both = (each.removesuffix("\n") for each in versions)
        merged = _merged(old + "\n", *(edit_of(old, each) for each in both))
        self.clashes += merged.clashes
        return *place, merged.text + "\n"

    def follow(self, mover: str, other: str, leaving: Container[Span]) -> tuple[str, str]:
        """Gives both texts. What the other did to a line is done where the mover has put it."""
        base = self._base
        edit, lines, followed = edit_of(base, other), [], set()
        for (start, end), place in moved_lines(base + "\n", mover + "\n").items():
            first = bisect_left(edit, start, key=lambda change: change.end)
            near = edit[first : bisect_left(edit, end, key=lambda change: change.start)]
            # Whole lines that come or go just above it are not its own.
            near = [c for c in near if c.end > start or (c.start == start and c.words[-1] != "\n")]
            if not near or (start, end) in leaving:
                continue
            if near[0].start <= start and near[0].end >= end - 1:
                is_as_it_was = mover[slice(*place)].strip() == base[start:end].strip()
                lines += [(*place, "")] if is_as_it_was else []
            elif near[0].start >= start and near[-1].end < end:
                within = ((c.start - start, c.end - start, c.words) for c in near)
                lines.append(
                    self.line((start, end), mover, place, rewritten(base[start:end], within))
                )
                followed |= set(near)
        rest = [change for change in edit if change not in followed]
        return applied(mover, sorted(lines)), applied(base, rest)


def _merged(base: str, own: Sequence[Change], others: Sequence[Change]) -> Merged:
    # Both have made the same correction. Two new empty lines are for two people to write on.
    same = {each for each in set(own) & set(others) if not _begins_a_line(each)}
    steps = [(each, False) for each in others] + [(each, True) for each in own if each not in same]
    parts, clashes, position = ["\n"], [], 0
    last: tuple[Change, bool] | None = None
    is_seam = False
    for step in sorted(steps, key=lambda step: _order(*step)):
        change, is_mine = step
        if change.start > position:
            _append(parts, base[position : change.start], " " if is_seam else "", gently=True)
            is_seam = False
        elif last and last[1] != is_mine:
            is_seam = True
        words, other = change.words, last[0] if last and is_seam else None
        overlaps = change.start < position
        if other and overlaps and _differ(base, other, change):
            if change.end > change.start and words.strip() and _holds(other.words, words):
                words = ""
            elif other.words.strip() and _holds(words, other.words) and parts[-1] == other.words:
                parts.pop()
            else:
                clashes.append(other.words if is_mine else words)
        is_same_place = other is not None and other.start == other.end == change.end
        is_new_line = is_same_place and base[change.start - 1] == base[change.end :][:1] == "\n"
        between = "\n" if is_new_line else " " * is_seam
        _append(parts, words, between, gently=not (overlaps or is_same_place))
        if change.end >= position:
            position, last = change.end, step
    _append(parts, base[position:], " " * is_seam, gently=True)
    return Merged("".join(parts[1:]).removesuffix("\n"), clashes)


def _begins_a_line(change: Change) -> bool:
    return (
        change.start == change.end and "\n" in change.words and not re.search(r"\w", change.words)
    )


def _order(change: Change, is_mine: bool) -> tuple[int, bool, bool, bool]:
    """At one place, whole lines come first, and theirs before mine. Within a line I type on."""
    is_addition, has_lines = change.start == change.end, change.words.endswith("\n")
    is_inline = is_addition and change.words.startswith(" ")
    return change.start, not is_addition, not has_lines, is_mine != (is_inline and not has_lines)


def _differ(base: str, one: Change, other: Change) -> bool:
    """Not if both only delete, or share no more than a space."""
    shared = base[other.start : min(one.end, other.end)] or base[one.start : one.end]
    return bool(shared.strip() and (one.words.strip() or other.words.strip()))


def _holds(words: str, others: str) -> bool:
    if max(len(words), len(others)) > _A_PHRASE:
        return False
    return f" {' '.join(others.split())} " in f" {' '.join(words.split())} "


def _append(parts: list[str], words: str, between: str, *, gently: bool) -> None:
    """`between` keeps two people's words apart. Gently, it stands only between two letters."""
    if words:
        seam = parts[-1][-1] + words[0]
        touches = _LETTERS.match(seam) if gently else seam.strip() == seam
        ends_line = between == "\n" and parts[1:] and "\n" not in seam
        parts += [between, words] if between and (touches or ends_line) else [words]


def _lines_apart(base: str, found: Sequence[Change]) -> Iterator[Change]:
    """What goes on in a line, and the lines that are added below it, are two changes."""
    for change, following in zip(found, [*found[1:], None], strict=False):
        first, is_broken, lines = change.words.partition("\n")
        ends_line = base[change.end : change.end + 1] == "\n" and not change.words.endswith("\n\n")
        is_whole = base[change.start - 1] == "\n" and change.words.endswith("\n")
        is_free = following is None or following.start > change.end
        if is_broken and ends_line and is_free and not is_whole:
            if first or change.end > change.start:
                yield change._replace(words=first)
            yield Change(change.end + 1, change.end + 1, lines + "\n")
        else:
            yield change
