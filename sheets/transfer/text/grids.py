"""Finds the rows and cells of a spreadsheet, or of the tables that are drawn in a text."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import dropwhile, groupby

from sheets.transfer.text.words import Words, mark

_BARS = "|│┃║"
_CELL_EDGE = re.compile(r"(?<!\\)[|│┃║]")
_FRAME = re.compile(r"[║┃╟╢╠╣╫╬]")
_TWO_TOPS = re.compile(r"[┐╗╮┓+] +(?=[┌╔╭┏+])")
_TAB_AFTER_BULLET = re.compile(r"^[ \t]*([-*+•·▪◦●‣\uf0b7]|[0-9]{1,3}[.)])\t", re.MULTILINE)
_AROUND_CELLS = re.compile(r"\Asep=.\n|^```\w*$", re.MULTILINE)
# As in "# Exported: 2020-10-05", above the heads.
_ABOUT_THE_FILE = re.compile(r"# ?\w+: ")
_MOST_CELLS, _WIDEST = 20, 80


@dataclass
class Row:
    """`cells` keep their indent. `is_ruled` says that a rule sets it off from the rest."""

    cells: list[str]
    is_ruled: bool = False


def spreadsheet(words: Words, text: str) -> list[Row]:
    """The cells of a text that is nothing but a table, as CSV or as it is pasted."""
    text = _TAB_AFTER_BULLET.sub(r"\1 ", _AROUND_CELLS.sub("", text))
    found: list[tuple[int, list[list[str]]]] = []
    for delimiter in "\t;,":
        with suppress(csv.Error):
            cells = list(csv.reader(io.StringIO(text), delimiter=delimiter, strict=True))
            filled = (row for row in cells if any(map(str.strip, row)))
            rows = list(dropwhile(lambda row: _ABOUT_THE_FILE.match(row[0]), filled))
            wide = [row for row in rows if len(row) > 1 and (delimiter != "\t" or _has_tab(row))]
            # Any list has commas. Only in a table does a cell hold a label and nothing else.
            labels = sum(bool(words.meaning(cell)) for row in wide[:50] for cell in row)
            if 2 * len(wide) > len(rows) > (labels < 3) and (labels > 1 or delimiter == "\t"):
                found.append((labels, cells))
    best = max(found, key=lambda each: each[0], default=(0, []))[1]
    # What lies further right than any sheet reaches is one cell.
    return [Row([*row[:_WIDEST], " ".join(row[_WIDEST:])]) for row in best]


def _has_tab(cells: list[str]) -> bool:
    """Tabs at the start of a line only indent it."""
    return bool(cells[-2].strip()) or not cells[-1].strip() or any(map(str.strip, cells[:-2]))


def is_rule(source: str) -> bool:
    return bool(re.fullmatch(r"[-=_*+:|\s\u2500-\u257f]*", source)) and bool(
        re.search(r"[-=]{2}|[_*]{3}|[─━═]|\|:?-:?\|:?-", source)
    )


def table_lines(sources: list[str]) -> list[bool]:
    """Which lines belong to a table. Cells that were pasted among them get bars for their tabs."""
    found: list[bool] = []
    for source, below in zip(sources, [*sources[1:], ""], strict=True):
        start = source.lstrip()[:1]
        is_drawn = is_rule(source) and bool(re.search(r"[|+\u2502-\u254f\u2551-\u257f]", source))
        goes_on = found[-1:] == [True] or (is_rule(below) and "|" in below)
        has_bar = bool(_CELL_EDGE.search(source))
        found.append(is_drawn or (has_bar and (start in _BARS + "╟╠├└╚" or goes_on)))
    bare = [_TAB_AFTER_BULLET.sub("", source) for source in sources]
    tabbed = [
        "\t" in source and ":\t" not in source and _has_tab(source.split("\t")) for source in bare
    ]
    for is_tabbed, run in groupby(range(len(sources)), tabbed.__getitem__):
        numbers = [number for number in run if not found[number]]
        if is_tabbed and len(numbers) > 1 and any("\t" in bare[n].strip() for n in numbers):
            for number in numbers:
                sources[number], found[number] = "|" + sources[number].replace("\t", "|"), True
    return found


def drawn_tables(sources: list[str]) -> Iterator[list[Row]]:
    """Boxes with a gap between them are cut where their tops begin."""
    cuts = [gap.end() - 1 for gap in _TWO_TOPS.finditer(sources[0])][:3]
    boxes: list[list[str]] = [[] for _box in range(len(cuts) + 1)]
    for source in sources:
        # A line that is too long for its box must not be cut within a word.
        ends = [cut + len(re.split(r"\W", source[cut:], maxsplit=1)[0]) for cut in cuts]
        for box, start, end in zip(boxes, [0, *ends], [*ends, None], strict=True):
            box.append(source[start:end].strip())
    for box in boxes:
        yield from filter(None, map(_rows, _panels(box)))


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
        is_dashes = "|" in source and all(mark(cell) is False for cell in source.split("|"))
        if is_rule(source) and not is_dashes:
            if since_rule == 1:
                rows[-1].is_ruled = True
            since_rule = 0
            continue
        cells = _CELL_EDGE.split(source, maxsplit=_MOST_CELLS)
        start, end = int(source[0] in _BARS), len(cells) - int(not cells[-1].strip())
        rows.append(Row(cells[start:end] or [""]))
        since_rule += 1
    if len(rows) > 2 and all(row.is_ruled for row in rows[:-1]):
        # With a rule below every row, only the first stands out.
        rows[1:] = [Row(row.cells) for row in rows[1:]]
    return rows
