"""Lines that are no part of what stands around them: a GM's secrets, and what a page prints."""

import re
from dataclasses import replace
from itertools import zip_longest

from campaigns import limits
from sheets.core.gm_marks import is_only_a_mark
from sheets.transfer.text.grids import Row
from sheets.transfer.text.labels import label_of, rank_of
from sheets.transfer.text.lines import Line, inline, is_shouted, listed, name_and_rest
from sheets.transfer.text.words import Words

_PAGE_NUMBER = re.compile(r"(?:[-–] ?)?(?:(?:page|seite|[sp]\.) )?[0-9]{1,3}(?: ?[-–])?", re.I)
_NUMBER_AT_AN_END = re.compile(r"^[0-9]{1,3} | [0-9]{1,3}$")
_BREAK = re.compile(r"\n|<br ?/?>", re.IGNORECASE)
# At the start of a line or a cell, it is a label, and hides what follows too.
_LABELLED_BRACKET = re.compile(
    r"(?:(?<=[\w.!?:)\]*]) ?|(?<=,) )"
    r"[(\[]([^()\[\]:\n]{1,40}):(?:[^()\[\]\n]|[(\[][^()\[\]\n]*[)\]])*[)\]]"
)
_LONGEST_MARK = 100


def mark_secrets(words: Words, lines: list[Line]) -> None:
    """A heading hides its section, a label its paragraph, and a column's head its cells.

    In a table, a mark hides the row that it names, and alone in its row all those below.
    """
    opener: Line | None = None
    has_cells = False
    for line, below in zip_longest(lines, lines[1:]):
        if opener and _names_a_row(opener):
            goes_on = line.to or (_names_a_row(line) and not has_cells)
            opener = opener if goes_on else None
        elif opener and _ends_secret(words, opener, line):
            opener = None
        is_mark = _is_mark(line)
        if is_mark and not opener and not line.to:
            opener, has_cells = line, bool(below and below.to)
        if line.raw and (opener or is_mark or is_only_a_mark(line.head)):
            line.to = "secret"


def cut_brackets(text: str) -> tuple[str, list[Line]]:
    """A bracket such as "(GM: he lies)" may stand in the middle of any line or cell."""
    secrets: list[Line] = []

    def cut(found: re.Match[str]) -> str:
        if not is_only_a_mark(found[1]):
            return found[0]
        secrets.append(Line(found[0].strip(), found[0].strip(), to="secret"))
        return ""

    return _LABELLED_BRACKET.sub(cut, text), secrets


def cut_secrets(rows: list[Row]) -> tuple[list[Row], list[Line]]:
    """A label within a cell hides the rest of that cell. The row's first cell heads that."""
    kept, secrets = [], []
    for row in rows:
        cells, name = [], ""
        for cell in row.cells:
            starts = [0] * bool(name) + [gap.end() for gap in _BREAK.finditer(cell)]
            at = next((at for at in starts if _begins_secret(cell, at)), len(cell))
            cells.append(cell[:at].removesuffix("\n") if cell[at:] else cell)
            name = name or inline(cell[: min(at, limits.NAME)]).text
            if secret := cell[at:].strip():
                secrets.append(Line(secret, secret, head=name, to="secret"))
        kept.append(replace(row, cells=cells))
    return kept, secrets


def _begins_secret(cell: str, at: int) -> bool:
    """A mark with nothing after it may head a column."""
    rest = cell[at : at + _LONGEST_MARK]
    first = _BREAK.split(rest)[0].strip()
    return bool(first) and _is_mark(listed(first)) and not is_only_a_mark(rest)


def _names_a_row(line: Line) -> bool:
    return "in_table" in line.said


def _is_mark(line: Line) -> bool:
    label = line.text.partition(":")[0]
    is_bare = (line.is_plain or _names_a_row(line)) and label[-1:].isalpha()
    is_label = label != line.text or bool(line.level) or is_bare
    return is_label and not label[:1].islower() and is_only_a_mark(label)


def _ends_secret(words: Words, opener: Line, line: Line) -> bool:
    if line.level or opener.level:
        return 0 < line.level <= (opener.level or line.level)
    found = label_of(words, line)
    if (found and found.is_marked) or rank_of(words, line.text, ""):
        return True
    is_inline = bool(opener.text.partition(":")[2])
    is_next_entry = bool(line.style) or (0 < line.depth <= max(opener.depth, 1) and is_inline)
    return line.indent <= opener.indent and (is_next_entry or (is_inline and line.after_gap))


def drop_what_pages_print(words: Words, lines: list[Line]) -> None:
    """Page numbers and running heads, in a text that sets names in capitals as books do."""
    if sum(line.after_gap for line in lines) > 0.8 * len(lines) > 8 and not any(
        x.level for x in lines
    ):
        # Some PDFs give an empty line after each.
        for line in lines:
            line.after_gap = False
    if not any(line.style == "capitals" and not line.level for line in lines):
        return
    labels = [label_of(words, line) or rank_of(words, line.text, "") for line in lines]
    rest = [at for at in range(len(lines)) if not _is_page_number(words, lines, at)]
    dropped, titles = set(range(len(lines))) - set(rest), set()
    for at, below in zip(rest, [*rest[1:], None], strict=True):
        line, following = lines[at], lines[below] if below else Line("", "")
        if labels[at] or not line.is_plain or not is_shouted(line.text) or "." in line.text:
            continue
        is_numbered = bool({at - 1, at + 1} & dropped or _NUMBER_AT_AN_END.search(line.text))
        has_no_text = (
            bool(following.style and name_and_rest(following.text)[1]) and not labels[below or 0]
        )
        if is_numbered and (has_no_text or following.text[:1].islower() or line.text in titles):
            dropped.add(at)
        titles.add(line.text)
    for at, line in enumerate(lines):
        if at in dropped and line.to != "secret":
            line.to, line.dropped = "dropped", line.raw
        elif at - 1 in dropped and line.text[:1].islower():
            line.after_gap = False


def _is_page_number(words: Words, lines: list[Line], at: int) -> bool:
    """Not the value of a label beside it, nor the end of "up to 10"."""
    line = lines[at]
    if line.to or line.level or not _PAGE_NUMBER.fullmatch(line.raw.strip()):
        return False
    above, below = (
        lines[at + step].text if 0 <= at + step < len(lines) else "" for step in (-1, 1)
    )
    is_small = line.raw.strip().isdigit() and int(line.raw) <= 10 and not line.after_gap
    is_value = (
        (words.meaning(above) and above[-1] != ".")
        or above.endswith(":")
        or (is_small and words.meaning(below))
    )
    return not is_value and not (is_small and above[-1:].isalpha() and below[:1].islower())
