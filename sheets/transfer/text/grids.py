"""Finds the tables in a text, and takes apart those that stand side by side."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from sheets.transfer.text import words
from sheets.transfer.text.lines import Outline, SheetLine, is_rule

_BARS = "|│┃║"
_CELL_EDGE = re.compile(r"(?<!\\)[|│┃║]")
_FRAME = re.compile(r"[║┃╟╢╠╣╫╬]")
_MOST_CELLS = 20
_TWO_TOPS = re.compile(r"[┐╗╮┓+] +(?=[┌╔╭┏+])")


@dataclass
class Row:
    """`sources` keep their indent. `is_head` says that a rule sets it off from the rest."""

    sources: list[str]
    is_head: bool = False

    @property
    def raw(self) -> str:
        return " | ".join(filter(None, map(str.strip, self.sources)))


def parts_of(text: str) -> Iterator[SheetLine | list[Row]]:
    """The lines and the tables of a text, in the order in which one would read them."""
    outline = Outline(text)
    sources, after_gap = outline.sources, False
    in_table = _table_lines(sources)
    for is_table, numbers in groupby(range(len(sources)), in_table.__getitem__):
        if is_table:
            for box in _boxes([sources[number] for number in numbers]):
                yield from filter(None, map(_rows, _panels(box)))
            after_gap = True
            continue
        for number in numbers:
            if not sources[number].strip() or is_rule(sources[number]):
                after_gap = True
            else:
                line = outline.line(number)
                line.after_gap, after_gap = after_gap, False
                yield line


def _table_lines(sources: list[str]) -> list[bool]:
    found: list[bool] = []
    for source, below in zip(sources, [*sources[1:], ""], strict=True):
        start = source.lstrip()[:1]
        is_drawn = is_rule(source) and bool(re.search(r"[|+\u2502-\u254f\u2551-\u257f]", source))
        goes_on = found[-1:] == [True] or (is_rule(below) and "|" in below)
        has_bar = bool(_CELL_EDGE.search(source))
        found.append(is_drawn or (has_bar and (start in _BARS + "╟╠├└╚" or goes_on)))
    # Cells that were copied from a spreadsheet.
    tabbed = ["\t" in source.strip(" ") and ":" not in source for source in sources]
    start_of_run = 0
    for is_tabbed, run in groupby(tabbed):
        numbers = range(start_of_run, start_of_run + len(list(run)))
        start_of_run = numbers.stop
        if is_tabbed and len(numbers) > 1 and any("\t" in sources[n].strip() for n in numbers):
            for number in (n for n in numbers if not found[n] and sources[n].strip()[:2] != "- "):
                sources[number], found[number] = "|" + sources[number].replace("\t", "|"), True
    return found


def _boxes(sources: list[str]) -> list[list[str]]:
    """Boxes with a gap between them are cut where their tops begin."""
    cuts = [gap.end() - 1 for gap in _TWO_TOPS.finditer(sources[0])][:3]
    spans = zip([0, *cuts], [*cuts, None], strict=True)
    return [[source[start:end].strip() for source in sources] for start, end in spans]


def _panels(sources: list[str]) -> Iterator[list[str]]:
    """Within a frame, a heavy bar divides two tables, and a light one two cells."""
    has_both = all(any(re.search(bars, each) for each in sources) for bars in ("[║┃]", "[│|]"))
    if not has_both:
        yield sources
        return
    panels: list[list[str]] = []
    for source in sources:
        if is_rule(source):
            for panel in panels:
                panel.append("--")
            continue
        pieces = _FRAME.split(source.strip("║┃╟╢╠╣"), maxsplit=3)
        if len(pieces) != len(panels):
            yield from panels
            panels = [[] for _piece in pieces]
        for panel, piece in zip(panels, pieces, strict=True):
            panel.append(f"|{piece}|")
    yield from panels


def _rows(sources: list[str]) -> list[Row]:
    rows: list[Row] = []
    since_rule = 0
    for source in filter(None, sources):
        if is_rule(source) and not _is_row_of_dashes(source):
            if since_rule == 1:
                rows[-1].is_head = True
            since_rule = 0
            continue
        cells = _CELL_EDGE.split(source, maxsplit=_MOST_CELLS)
        start, end = int(source[0] in _BARS), len(cells) - int(not cells[-1].strip())
        rows.append(Row(cells[start:end] or [""]))
        since_rule += 1
    return rows


def _is_row_of_dashes(source: str) -> bool:
    return "|" in source and all(words.mark(cell) is False for cell in source.split("|"))
