"""Turns a table into the headings and lines that would say the same.

A head cell rules the cells below it. So one grid may hold many lists, beside and above each other,
and between them labels with their values.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from operator import itemgetter

from sheets.transfer.text.grids import Row
from sheets.transfer.text.lines import TABLE_HEAD, Line, inline, listed
from sheets.transfer.text.words import (
    LISTS,
    MEASURES,
    NUMBERS,
    SECTIONS,
    SINGLE,
    TRAITS,
    Words,
    mark,
    says_nothing,
)

_SUBJECTS = LISTS | {"resistances"}
_ACROSS = NUMBERS | SINGLE
_COLUMNS = SECTIONS | NUMBERS | {"tags", "kind", "source", "description", "detail", "difficulty"}
# In a list, the first of these that heads a column says what the rows are.
_NAMING = ("name", "ability", "opponent", "fallout", "class", "durance", "background", *LISTS)
_MERGED_CELLS = 4


@dataclass
class _Cell:
    column: int
    line: Line
    term: str

    @property
    def text(self) -> str:
        return self.line.text

    @property
    def is_mark(self) -> bool:
        return mark(self.text) is not None and not self.text.isdigit()


@dataclass
class _Block:
    """A list within the grid. One without heads holds what stands outside of all lists."""

    heads: list[_Cell] = field(default_factory=list)
    rows: list[list[_Cell]] = field(default_factory=list)
    has_pairs: bool = False


def lines_of_table(words: Words, rows: list[Row], *, is_list: bool) -> Iterator[Line]:
    boxed: list[bool] = []
    for at, row in enumerate(rows):
        begins_box = not at or boxed[-1] or (row.is_ruled and not rows[at - 1].is_ruled)
        boxed.append(len(row.cells) == 1 and begins_box)
    for is_boxed, run in groupby(zip(boxed, rows, strict=True), itemgetter(0)):
        part = [row for _is_boxed, row in run]
        if is_boxed:
            yield from _boxed(words, part)
            continue
        blocks = _Grid(words, part, is_list).blocks
        for block in blocks:
            # In a list, what stands above the columns is a title.
            is_title = is_list and block is blocks[0] and not block.heads and len(blocks) > 1
            for line in _lines(words, block, is_list):
                yield replace(line, to="notes") if is_title and not block.has_pairs else line
    yield Line("", "", level=TABLE_HEAD)


def _boxed(words: Words, rows: list[Row]) -> Iterator[Line]:
    """In a drawn box, the lines are those of a plain text."""
    is_head = False
    for row in rows:
        line = listed(row.cells[0].removeprefix(" "))
        is_value = not words.heading(line.text) and any(s in line.text for s in (": ", ", ", " - "))
        is_head = row.is_ruled and not is_head and not is_value
        yield replace(line, is_boxed=True, level=TABLE_HEAD * is_head)


class _Grid:
    def __init__(self, words: Words, rows: list[Row], is_list: bool) -> None:
        self.blocks: list[_Block] = []
        self._words, self._is_list = words, is_list
        self._rows = [self._cells(row) for row in rows]
        self._used = {cell.column for row in self._rows for cell in row}
        self._owners: dict[int, _Block] = {}
        is_bare = False
        for at, (row, cells) in enumerate(zip(rows, self._rows, strict=True)):
            self._at, count = at, len(self.blocks)
            self._read(cells, is_ruled=row.is_ruled and not is_bare)
            is_bare = any(block.heads for block in self.blocks[count:])

    def _cells(self, row: Row) -> list[_Cell]:
        cells = []
        for column, source in enumerate(row.cells):
            if source.strip():
                line = (
                    inline(source) if "\n" not in source else Line(source.strip(), source.strip())
                )
                term = self._words.heading(line.text) or self._words.meaning(
                    line.text.split(" (")[0]
                )
                is_word = term in _COLUMNS and (row.is_ruled or ": " not in line.text)
                cells.append(_Cell(column, line, term if is_word else ""))
        return cells

    def _read(self, cells: list[_Cell], *, is_ruled: bool) -> None:
        while cells:
            owner = self._owners.get(cells[0].column)
            own = [cell for cell in cells if self._owners.get(cell.column) is owner]
            is_free = not (owner and len(owner.heads) > 1)
            ends = (at for at in range(1, len(own)) if is_free and self._is_pair(own[at:], _ACROSS))
            taken = own[: next(ends, None)]
            if is_free and self._is_pair(own, _ACROSS if is_ruled else SECTIONS | NUMBERS):
                taken = self._pair(own)
            elif self._is_head(taken, is_ruled=is_ruled, is_free=is_free):
                self._open([cell for cell in taken if not cell.is_mark])
            else:
                (owner or self._loose()).rows.append(taken)
            cells = (
                cells[len(taken) :]
                if len(own) == len(cells)
                else [c for c in cells if c not in taken]
            )

    def _is_pair(self, cells: list[_Cell], terms: frozenset[str]) -> bool:
        """A label with its value to the right of it."""
        label, *values = cells[:3]
        if not values or label.term not in terms or (self._is_list and label.term == "name"):
            return False
        is_near = values[0].column - label.column <= _MERGED_CELLS
        return is_near and not any(cell.term for cell in values[: 1 + self._is_list])

    def _pair(self, cells: list[_Cell]) -> list[_Cell]:
        label, taken = cells[0], cells[:2]
        for cell in cells[2:] if label.term not in SINGLE else ():
            if cell.term or cell.column > taken[-1].column + 1:
                break
            taken.append(cell)
        value = (" | " if label.term in NUMBERS else ", ").join(cell.text for cell in taken[1:])
        raw = " | ".join(cell.line.raw for cell in taken)
        self._loose().has_pairs = True
        self._loose().rows.append([_Cell(0, Line(f"{label.text.rstrip(':')}: {value}", raw), "")])
        return taken

    def _is_head(self, cells: list[_Cell], *, is_ruled: bool, is_free: bool) -> bool:
        named = [cell for cell in cells if not cell.is_mark]
        terms = [cell.term for cell in named if cell.term]
        if not named or any(self._words.trait_kind(cell.text) for cell in named):
            return False
        if len(terms) == len(named):
            return len(terms) > 1 or terms[0] in _SUBJECTS or (is_ruled and terms[0] not in _ACROSS)
        if is_ruled:
            return named[0].term not in _ACROSS or len(terms) > 1 or self._is_list
        return is_free and (len(terms) > 1 or (self._is_list and named[0].term == "name"))

    def _loose(self) -> _Block:
        if not self.blocks or self.blocks[-1].heads:
            self.blocks.append(_Block())
        return self.blocks[-1]

    def _below(self, column: int) -> list[_Cell]:
        rows = self._rows[self._at + 1 : self._at + 12]
        return [cell for row in rows for cell in row if cell.column == column]

    def _open(self, heads: list[_Cell]) -> None:
        """A second subject begins a second list, unless its column only describes the first."""
        blocks, is_across = [_Block()], self._is_across(heads)
        for head in heads:
            subjects = {cell.term for cell in blocks[-1].heads} & _SUBJECTS
            below = self._below(head.column)
            only_marks = head.term == "mastery" and all(cell.is_mark for cell in below)
            describes = only_marks or "fallout" in subjects or self._is_list or is_across
            if head.term in _SUBJECTS and subjects and not describes:
                blocks.append(_Block())
            blocks[-1].heads.append(head)
        # The boxes to tick may stand to the left of a list's head.
        lead = any(cell.is_mark for cell in self._below(heads[0].column - 1))
        for block in blocks:
            column = block.heads[0].column - lead
            if len(blocks) == 1 and not any(self._owners.get(left) for left in range(column)):
                column = next((c + 1 for c in range(column, -1, -1) if c not in self._used), 0)
            stays = self._owners.get(column)
            while column <= block.heads[-1].column or (
                column in self._used and self._owners.get(column) in (None, stays)
            ):
                self._owners[column] = block
                column += 1
        self.blocks += blocks

    def _is_across(self, heads: list[_Cell]) -> bool:
        return heads[0].term in SINGLE and any(head.term in TRAITS for head in heads)


def _lines(words: Words, block: _Block, is_list: bool) -> Iterator[Line]:
    heads = {cell.column: cell for cell in block.heads}
    terms = [cell.term for cell in block.heads]
    is_across = not is_list and (
        sum(term in _ACROSS for term in terms) > 1 or (terms[:1] == ["name"] and TRAITS & {*terms})
    )
    naming = [cell for term in _NAMING for cell in block.heads if cell.term == term]
    subjects = [c for c in (naming if is_list else block.heads) if c.term in _SUBJECTS | {*_NAMING}]
    subjects = [cell for cell in subjects if is_list or cell.term in _SUBJECTS]
    if heads:
        raw = " | ".join(cell.line.raw for cell in block.heads)
        title = subjects[0].text if subjects and subjects[0].term != "name" else ""
        if not any(terms):
            title = block.heads[0].text if len(terms) == 1 else ""
        yield Line("" if is_across else title, raw, level=TABLE_HEAD)
    for row in block.rows:
        label = next((cell for cell in row if cell.term in NUMBERS | MEASURES), None)
        if label and not is_list and (is_across or MEASURES & {*terms}) and not LISTS & {*terms}:
            yield from _numbers(label, row, heads)
        elif is_across:
            yield from (_with_head(cell, heads) for cell in row)
        elif heads or len(row) > 1:
            yield from _entry(row, heads, naming[0].column if naming else -1, is_list)
        else:
            yield replace(listed(row[0].text), raw=row[0].line.raw, is_boxed=True, after_gap=True)
    if heads:
        yield Line("", "", level=TABLE_HEAD)


def _with_head(cell: _Cell, heads: dict[int, _Cell]) -> Line:
    head = heads.get(cell.column)
    is_prose = not head or head.term in ("description", "notes")
    text = cell.text if is_prose or not head else f"{head.text.rstrip(':')}: {cell.text}"
    return replace(cell.line, text=text, head=head.text if head else "")


def _numbers(label: _Cell, row: list[_Cell], heads: dict[int, _Cell]) -> Iterator[Line]:
    """As in "Blood: Free slots 2, Stress 1". Cells of other columns stand by themselves."""
    values, others = [], []
    for cell in (cell for cell in row if cell is not label):
        head = heads.get(cell.column)
        if head and head.term in NUMBERS | {"slots", "stress"}:
            values.append(f"{head.text} {cell.text}")
        elif len(row) == 2 and (not head or head.term in ("detail", "resistances")):
            values.append(cell.text)
        else:
            others.append(_with_head(cell, heads))
    text = f"{label.text.rstrip(':')}: {', '.join(values)}"
    yield Line(text, text, said={"measure": "resistances"}, to="resistances")
    for line in others:
        yield replace(line, head=f"{label.text}, {line.head}".strip(", "), to="notes")


def _entry(row: list[_Cell], heads: dict[int, _Cell], naming: int, is_list: bool) -> Iterator[Line]:
    """The cell with the name, and then each other cell as a line that goes on with it."""
    terms = {column: head.term for column, head in heads.items()}
    is_of_traits = bool(TRAITS & {*terms.values()}) and not is_list
    ticking = (None,) if is_list else (None, "detail", *_SUBJECTS - {"mastery"})
    marks = [
        cell
        for cell in row
        if (cell.is_mark or (is_of_traits and cell.text in ("0", "1")))
        and (terms.get(cell.column) in ticking or cell.column == naming or not mark(cell.text))
    ]
    rest = [cell for cell in row if cell not in marks] or row
    name = next((cell for cell in rest if cell.column == naming), rest[0])
    raw = " | ".join(cell.line.raw for cell in row if cell is name or cell in marks)
    ticks = [mark(cell.text) for cell in marks if terms.get(cell.column) in ticking]
    if "\n" in name.text:
        for number, text in enumerate(filter(str.strip, name.text.split("\n"))):
            yield replace(listed(text), after_gap=not number)
    else:
        ticked = any(ticks) if ticks else None
        yield replace(name.line, raw=raw, depth=1, mark=ticked, said={"in_table": True})
    for cell in rest:
        if cell is not name:
            yield replace(
                _with_head(cell, heads), to="dropped" if says_nothing(cell.text) else "above"
            )
