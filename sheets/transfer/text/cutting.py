"""Cuts a text into lines, so that each of its words stands in exactly one."""

import hashlib
import re
import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, groupby, pairwise

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.errors import Invalid
from campaigns.texts.markdown import Node, read
from sheets.core.gm_marks import has_a_mark
from sheets.transfer.text.asides import cut_brackets, drop_what_pages_print, mark_secrets
from sheets.transfer.text.grids import drawn_tables, is_rule, spreadsheet, table_lines
from sheets.transfer.text.labels import labelled_parts
from sheets.transfer.text.lines import LONGEST_LINE, Line, inline, listed
from sheets.transfer.text.tables import lines_of_table
from sheets.transfer.text.words import SECTIONS, Words

# Far beyond any real sheet or list. What follows goes into the notes unread.
MOST_LINES = 5_000

_PLAIN: dict[int, str | None] = {
    **dict.fromkeys([*range(9), *range(14, 32), *map(ord, "\u200b\u200e\u200f\u2060\ufeff\xad")]),
    **dict.fromkeys(map(ord, "\xa0\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "\u2028\u2029\f\v\x85"), "\n"),
    **{ord(sign): unicodedata.normalize("NFKC", sign) for sign in "ﬀﬁﬂﬃﬄ"},
    0x2010: "-",
}
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|%%.*?%%|^[ ]*//[^\n]*", re.DOTALL | re.MULTILINE)
_CALLOUT = re.compile(r"^ {0,3}> ?\[!(.*)(?:\n {0,3}>.*)*", re.MULTILINE)
_QUOTE = re.compile(r"^(?: {0,3}> ?)+", re.MULTILINE)
_WRAPPED_BOLD = re.compile(r"^(\*\*[^*\n]{1,100})\n(?=[^*\n]{1,100}\*\*)", re.MULTILINE)
_FENCE = re.compile(r"(?:```|~~~)\w*")
_DECORATED = re.compile(r"[=~═─-]{2,}+ ?([^=~═─|]{1,60}?) ?[=~═─-]{2,}+")
_NEXT_RUN_IN = re.compile(r"(?<=[a-zäöüß)][.!?]) (?=[A-ZÄÖÜ][A-ZÄÖÜ'’ -]{4,60}[.:] )")
_UNDERLINED = 7


def lines_of(words: Words, text: str, *, is_list: bool = False) -> list[Line]:
    *sources, rest = _tidied(text)
    text, secrets = cut_brackets("\n".join(sources))
    if rows := spreadsheet(words, text):
        lines = [*lines_of_table(words, rows, is_list=is_list), *secrets]
    else:
        # A bracket may be what marks a comment or a callout, so those go first.
        text, asides = _without_asides("\n".join(sources))
        text, secrets = cut_brackets(text)
        lines = [*_lines(words, text, is_list), *asides, *secrets]
    lines = [replace(line, to="notes") if len(line.text) > LONGEST_LINE else line for line in lines]
    mark_secrets(words, lines)
    drop_what_pages_print(words, lines)
    return with_ids(
        [*lines[:MOST_LINES], *_unread([line.raw for line in lines[MOST_LINES:]], rest)]
    )


def plain_lines_of(words: Words, text: str) -> list[Line]:
    """For a text that stays as it is, unless its lines are moved."""
    *sources, rest = _tidied(text)
    lines = [listed(source) for source in sources]
    for above, line in pairwise([Line("", "-"), *lines]):
        line.after_gap, line.level = not above.raw, len(line.text) - len(line.text.lstrip("#"))
        line.text = line.text.lstrip("# ")
    mark_secrets(words, lines := [line for line in lines if line.raw])
    return with_ids([*lines, *_unread([], rest)])


def with_ids(lines: list[Line]) -> list[Line]:
    """An id comes from the line's words, so a correction survives an edit of the lines around."""
    seen: Counter[str] = Counter()
    for line in lines:
        seen[words := f"{line.head}\n{line.raw.strip()}"] += 1
        line.id = hashlib.sha256(f"{seen[words]}\n{words}".encode()).hexdigest()[:10]
    return lines


def _tidied(text: str) -> list[str]:
    """Its lines, and as the last of them all that is not read."""
    if len(text) > limits.IMPORTED_TEXT:
        message = _("A sheet or a list can have at most %(limit)s characters. Divide it.")
        raise Invalid("text", message % {"limit": limits.IMPORTED_TEXT})
    text = re.sub(
        r"(?:\r\n?|\n)\f?", "\n", unicodedata.normalize("NFC", _COLOUR_CODE.sub("", text))
    ).replace("\xad\n", "-\n")
    return (text.translate(_PLAIN) + "\n").split("\n", MOST_LINES)


def _without_asides(text: str) -> tuple[str, list[Line]]:
    """Comments, and callouts for the GM, may stand in the middle of anything."""
    asides: list[Line] = []

    def set_aside(found: re.Match[str]) -> str:
        is_secret = has_a_mark(found[found.lastindex or 0])
        if found.lastindex and not is_secret:
            return found[0]
        asides.append(Line(found[0], found[0], to="secret" if is_secret else "notes"))
        return ""

    return _CALLOUT.sub(set_aside, _COMMENT.sub(set_aside, text)), asides


def _unread(sources: list[str], rest: str) -> list[Line]:
    text = "\n".join([*sources, rest]).strip()
    to = "secret" if has_a_mark(text) else "notes"
    return [Line(text, text, to=to, after_gap=True)] if text else []


def _lines(words: Words, text: str, is_list: bool) -> Iterator[Line]:
    outline, after_gap = _Outline(words, text), False
    sources = outline.sources
    for is_table, numbers in groupby(range(len(sources)), table_lines(sources).__getitem__):
        if is_table:
            for rows in drawn_tables([sources[number] for number in numbers]):
                yield from lines_of_table(words, rows, is_list=is_list)
            after_gap = True
            continue
        for number in numbers:
            if not sources[number].strip() or is_rule(sources[number]):
                after_gap = True
            else:
                line = outline.line(number)
                line.after_gap, after_gap = after_gap, False
                yield from _parts(words, line)


def _parts(words: Words, line: Line) -> list[Line]:
    """A line may hold several labels, or all the abilities of a column that was copied as one."""
    if line.text.startswith("~~") or _is_legend(words, line):
        return [replace(line, to="notes")]
    parts = labelled_parts(words, line)
    if len(parts) == 1 and line.style == "capitals":
        parts = _NEXT_RUN_IN.split(line.text)
    if len(parts) == 1:
        return [line]
    return [replace(line, text=part, raw=part) for part in parts]


def _is_legend(words: Words, line: Line) -> bool:
    """As "(* = knack)" is, below a list of skills."""
    found = re.fullmatch(r"\(?[*†‡★°¹] ?(=?) ?([^*]{1,40})", line.raw.strip())
    return bool(
        found and (found[1] or (found[2][0].islower() and words.meaning(found[2]) == "mastery"))
    )


class _Outline:
    """What the Markdown parser makes of each line of a text."""

    def __init__(self, words: Words, text: str) -> None:
        text = _WRAPPED_BOLD.sub(r"\1 ", _QUOTE.sub("", text))
        self.sources = ["" if _FENCE.fullmatch(s.strip()) else s for s in text.split("\n")]
        self._words = words
        self._headings: dict[int, tuple[int, str]] = {}
        self._depths: dict[int, int] = {}
        self._starts = list(accumulate((len(s) + 1 for s in self.sources), initial=0))
        # A sheet's tables need not be Markdown's, and are read later.
        self._read(read("\n".join(self.sources).replace("|", "/")), depth=0)

    def _read(self, parent: Node, depth: int) -> None:
        for node in parent.children:
            first, last = (bisect_right(self._starts, at) - 1 for at in (node.start, node.end - 1))
            if node.kind == "Item":
                self._depths[first] = depth + 1
            elif node.kind == "Heading" and first == last and node.children:
                start = self._starts[first]
                title = self.sources[first][
                    node.children[0].start - start : node.children[-1].end - start
                ]
                self._headings[first] = int(node.value["level"][1]), title
            elif node.kind == "Heading" and first < last and ": " not in self.sources[last - 1]:
                # Of several lines above a row of dashes, only a known word is a heading.
                title = self.sources[last - 1]
                if last - first == 1 or self._words.meaning(title) in SECTIONS:
                    self._headings[last - 1] = int(node.value["level"][1]), title
            if node.kind in ("List", "Item"):
                self._read(node, depth + (node.kind == "Item"))

    def line(self, number: int) -> Line:
        source = self.sources[number]
        if heading := self._headings.get(number):
            level, title = heading
        elif tight := re.match(r"(#{1,6})([A-ZÄÖÜ].*)", source):
            level, title = len(tight[1]), tight[2]
        elif decorated := _DECORATED.fullmatch(source.strip()):
            level, title = _UNDERLINED, decorated[1]
        else:
            return listed(source, self._depths.get(number, 0))
        return replace(inline(title, source.strip()), level=level)
