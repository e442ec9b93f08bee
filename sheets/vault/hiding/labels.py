"""What a label or a phrase within a paragraph marks for GMs."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from sheets.core.gm_marks import (
    has_a_mark,
    has_a_phrase,
    is_a_flag,
    is_only_a_mark,
    words_in,
)
from sheets.vault.hiding.sections import Stretch

_TAG = re.compile(r"(?<![\w/&\]])#(\[\[[^\]\n]{1,60}]]|[^\W\d][\w/-]*)")
_PROPERTY = re.compile(r"([^:\n]{1,40}):[*_]*\s(.*)")
_IN_BRACKETS = re.compile(r"(?<!\[)[(\[]([^()\[\]\n]{1,60})[)\]]")
_EMPHASISED = re.compile(r"\W{0,8}?([*_=]{1,3})(?P<label>[^*_=\n]{1,100})\1")
_BEFORE_A_PAUSE = re.compile(r"(?P<label>[^\n]{1,60}?)(?:\s\\?(?:[-–—→]|[-=]\\?>)|[.!])\s")
_SIGNS = re.compile(r"(?P<label>\W{1,8})")
_ASIDE = re.compile(r"\([^()\n]*\)|\[\[?[^\[\]\n]*]]?")
# Where a label can begin in the middle of a line.
_BORDER = re.compile(r"[.!?;:|(\[{]|\s(?=[*_]+\w)")
_LETTER = re.compile(r"[^\W\d_]")
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_SPOILER = re.compile(r"\|\|[^|]+\|\||>![^\n<]+!<")
_LONGEST_LABEL, _WORDS_OF_A_LABEL, _WORDS_OF_A_TITLE = 80, 4, 8


class Reach(Enum):
    """How much a whole line marks."""

    # All that it belongs to: an item, a callout or the note.
    OWNER = auto()
    # What follows it, as a heading does.
    SECTION = auto()
    PARAGRAPH = auto()


def reach_of(line: str) -> Reach | None:
    is_tagged = any(is_a_flag("tags", [tag]) for tag in _TAG.findall(line))
    named = _PROPERTY.fullmatch(line)
    if named and is_a_flag(named[1], [named[2]]):
        return Reach.OWNER
    if is_tagged:
        rest = _TAG.sub("", line)
        if not words_in(rest):
            return Reach.OWNER
        return Reach.SECTION if is_only_a_mark(line) else Reach.PARAGRAPH
    if is_a_title(line):
        return Reach.SECTION
    return Reach.PARAGRAPH if any(map(is_only_a_mark, _IN_BRACKETS.findall(line))) else None


def is_a_title(line: str) -> bool:
    """Whether it is a marked heading in all but its signs."""
    line = line.strip("> \t")
    if "[[" in line or _is_labelled(line):
        return False
    emphasised = _EMPHASISED.fullmatch(line.rstrip(": "))
    looks_like_one = emphasised or line.endswith(":") or line.isupper() or line.startswith("#")
    if looks_like_one and len(words_in(line)) <= _WORDS_OF_A_TITLE:
        return has_a_mark(line)
    return is_only_a_mark(line)


def is_a_marked_name(name: str) -> bool:
    """Of a file. Letters among digits, as in a random name, are no word."""
    return has_a_mark(" ".join(filter(str.isalpha, re.split(r"[\W_]+", name))))


def _is_labelled(line: str) -> bool:
    named = _PROPERTY.match(line)
    return bool(named and named[2].strip())


def marked_within(lines: list[re.Match[str]]) -> Iterator[Stretch]:
    """In a paragraph of these lines. A label hides the rest of it."""
    text, end = lines[0].string, lines[-1].end()
    yield from (spoiler.span() for spoiler in _SPOILER.finditer(text, lines[0].start(), end))
    closed_at = 0
    for at, line in enumerate(lines):
        starts = list(_labels_in(line[0]))
        for place in (line.start() + start for start in starts):
            if text[place] in _CLOSING and place >= closed_at:
                yield place, (closed_at := _end_of_bracket(text, place, end))
        starts = [start for start in starts if not _opens_a_bracket(line[0], start)]
        if has_a_phrase(line[0][: starts[0]] if starts else line[0]):
            starts = [0]
        if starts:
            # In a list of fields, such as "Age: 40", the next field is open again.
            is_a_field = at > 0 and _is_labelled(lines[at - 1][0]) and _is_labelled(line[0])
            later = range(at + 1, len(lines)) if is_a_field else ()
            last = next((n - 1 for n in later if _is_labelled(lines[n][0])), len(lines) - 1)
            yield line.start() + starts[0], lines[last].end()
            if last == len(lines) - 1:
                return


def _opens_a_bracket(line: str, start: int) -> bool:
    """As "(GM: …)" does. In "[[Voss]]'s secret: …" it is closed before the label ends."""
    aside = _ASIDE.match(line, start)
    return line[start] in _CLOSING and not (aside and ":" not in aside[0])


def _labels_in(line: str) -> Iterator[int]:
    """Where each marked one begins, with the bracket before it."""
    openings = (each.match(line) for each in (_EMPHASISED, _BEFORE_A_PAUSE, _SIGNS))
    if line[0] not in _CLOSING and any(n and is_only_a_mark(n["label"]) for n in openings):
        yield 0
    for colon in re.finditer(":(?!//)", line):
        first = max(0, colon.start() - _LONGEST_LABEL)
        # Neither "(act 2)" nor the stop in "no. 2" begins another label.
        before = _ASIDE.sub(lambda aside: " " * len(aside[0]), line[first : colon.start()])
        borders = (border.end() for border in _BORDER.finditer(before))
        start = first + max((n for n in borders if _LETTER.search(before, n)), default=0)
        label = line[start : colon.start()]
        most = _WORDS_OF_A_TITLE if label.lstrip()[:1] in ("*", "_") else _WORDS_OF_A_LABEL
        if is_only_a_mark(label) or (
            len(words_in(before[start - first :])) <= most and has_a_mark(label)
        ):
            is_in_brackets = start and line[start - 1] in _CLOSING
            yield start - 1 if is_in_brackets else start


def _end_of_bracket(text: str, start: int, end: int) -> int:
    depth, closing = 0, _CLOSING[text[start]]
    for sign in re.compile(f"[\\{text[start]}\\{closing}]").finditer(text, start, end):
        depth += -1 if sign[0] == closing else 1
        if not depth:
            return sign.end()
    return end
