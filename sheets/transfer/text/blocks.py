"""Finds the lists in a grid.

A head cell rules the cells below it. So one grid may hold many lists, beside and above each other,
and between them labels with their values.
"""

from dataclasses import dataclass, field
from itertools import takewhile

from sheets.transfer.text.grids import Row
from sheets.transfer.text.lines import Line, inline
from sheets.transfer.text.words import (
    LISTS,
    NUMBERS,
    SECTIONS,
    SINGLE,
    TRAITS,
    Words,
    mark,
)

SUBJECTS = LISTS | {"resistances"}
ACROSS = NUMBERS | SINGLE
_COLUMNS = SECTIONS | NUMBERS | {"tags", "kind", "source", "description", "detail", "difficulty"}
_MERGED_CELLS, _SIDE_BY_SIDE = 4, 20


@dataclass(eq=False)
class Cell:
    column: int
    line: Line
    term: str

    @property
    def text(self) -> str:
        return self.line.text

    @property
    def is_mark(self) -> bool:
        return mark(self.text) is not None and not self.text.isdigit()

    @property
    def box(self) -> str:
        return "☑" if mark(self.text) else "☐"


@dataclass
class Block:
    """A list within the grid. One without heads holds what stands outside of all lists."""

    heads: list[Cell] = field(default_factory=list)
    rows: list[list[Cell]] = field(default_factory=list)
    has_pairs: bool = False
    # After an empty row, a label or a new head may follow.
    is_paused: bool = False


class Grid:
    def __init__(self, words: Words, rows: list[Row], is_list: bool) -> None:
        self.blocks: list[Block] = []
        self._words, self._is_list = words, is_list
        self._rows = [self._cells(row) for row in rows]
        self._used = {cell.column for row in self._rows for cell in row}
        self._owners: dict[int, Block] = {}
        is_bare = False
        for at, (row, cells) in enumerate(zip(rows, self._rows, strict=True)):
            self._at, count = at, len(self.blocks)
            for block in self.blocks[-_SIDE_BY_SIDE:] if not cells else ():
                block.is_paused = bool(block.rows)
            if (
                len(cells) > 1
                and at
                and not self._rows[at - 1]
                and all(cell.term for cell in cells)
            ):
                self._owners.clear()
            self._read(cells, is_ruled=row.is_ruled and not is_bare)
            is_bare = any(block.heads for block in self.blocks[count:])

    def _cells(self, row: Row) -> list[Cell]:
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
                cells.append(Cell(column, line, term if is_word else ""))
        return cells

    def _read(self, cells: list[Cell], *, is_ruled: bool) -> None:
        while cells:
            owner = self._owners.get(cells[0].column)
            own = [cell for cell in cells if self._owners.get(cell.column) is owner]
            if own[0].term in SUBJECTS and all(cell.term for cell in own):
                # A new row of heads may reach across the lists above it.
                beside = (cell for cell in cells if cell.column > own[-1].column)
                own += list(takewhile(lambda cell: cell.term and cell.term not in ACROSS, beside))
            is_free = (
                not owner or len(owner.heads) < 2 or (owner.is_paused and own[0].term in SINGLE)
            )
            starts = range(1, len(own) if is_free and not self._is_list else 0)
            taken = own[: next((at for at in starts if self._is_pair(own[at:], ACROSS)), None)]
            if is_free and self._is_pair(own, ACROSS if is_ruled else SECTIONS | NUMBERS):
                taken = self._pair(own)
            elif self._is_head(taken, is_ruled=is_ruled, is_free=is_free):
                self._open([cell for cell in taken if not cell.is_mark])
            else:
                (owner or self._loose()).rows.append(taken)
            cells = [cell for cell in cells if cell not in taken]

    def _is_pair(self, cells: list[Cell], terms: frozenset[str]) -> bool:
        """A label with its value to the right of it."""
        label, *values = cells[:3]
        if not values or label.term not in terms or (self._is_list and label.term == "name"):
            return False
        is_near = values[0].column - label.column <= _MERGED_CELLS
        is_value = not self._is_list and (
            label.term not in TRAITS or self._words.trait_kind(values[0].text)
        )
        # In "Skill | Taken | Knack", the unknown word heads a column too.
        return is_near and not any(cell.term for cell in values[: 1 if is_value else 2])

    def _pair(self, cells: list[Cell]) -> list[Cell]:
        label, taken = cells[0], cells[:2]
        for cell in cells[2:] if label.term not in SINGLE else ():
            if cell.term or cell.column > taken[-1].column + 1:
                break
            taken.append(cell)
        value = (" | " if label.term in NUMBERS else ", ").join(cell.text for cell in taken[1:])
        if label.term in NUMBERS and len(taken) > 2 and all(cell.is_mark for cell in taken[1:]):
            value = "".join(cell.box for cell in taken[1:])
        raw = " | ".join(cell.line.raw for cell in taken)
        self._loose().has_pairs = True
        self._loose().rows.append([Cell(0, Line(f"{label.text.rstrip(':')}: {value}", raw), "")])
        return taken

    def _is_head(self, cells: list[Cell], *, is_ruled: bool, is_free: bool) -> bool:
        named = [cell for cell in cells if not cell.is_mark]
        terms = [cell.term for cell in named if cell.term]
        if not named or any(self._words.trait_kind(cell.text) for cell in named):
            return False
        if len(terms) == len(named):
            return len(terms) > 1 or terms[0] in SUBJECTS or (is_ruled and terms[0] not in ACROSS)
        if is_ruled:
            return named[0].term not in ACROSS or len(terms) > 1 or self._is_list
        return is_free and (len(terms) > 1 or (self._is_list and named[0].term == "name"))

    def _loose(self) -> Block:
        if not self.blocks or self.blocks[-1].heads:
            self.blocks.append(Block())
        return self.blocks[-1]

    def _below(self, column: int) -> list[Cell]:
        rows = self._rows[self._at + 1 : self._at + 12]
        return [cell for row in rows for cell in row if cell.column == column]

    def _open(self, heads: list[Cell]) -> None:
        """A second subject begins a second list, unless its column only describes the first."""
        blocks, is_across = [Block()], self._is_across(heads)
        for head in heads:
            subjects = {cell.term for cell in blocks[-1].heads} & SUBJECTS
            below = self._below(head.column)
            only_marks = head.term == "mastery" and all(cell.is_mark for cell in below)
            describes = only_marks or "fallout" in subjects or self._is_list or is_across
            if head.term in SUBJECTS and subjects and not describes:
                blocks.append(Block())
            blocks[-1].heads.append(head)
        # The boxes to tick may stand to the left of a list's head, or the names beside them.
        left = self._below(heads[0].column - 1)
        is_ticked = heads[0].term in TRAITS and any(c.is_mark for c in self._below(heads[0].column))
        is_named = is_ticked and not self._owners.get(heads[0].column - 1)
        lead = any(c.is_mark or (is_named and self._words.trait_kind(c.text)) for c in left)
        for block in blocks:
            column = block.heads[0].column - lead
            # So may the labels of the rows, where no head says what those are.
            has_names = any(head.term in SUBJECTS | SINGLE for head in block.heads)
            column -= len(block.heads) > 1 and not has_names and not lead
            stays = self._owners.get(column)
            while column <= block.heads[-1].column or (
                column in self._used and self._owners.get(column) in (None, stays)
            ):
                self._owners[column] = block
                column += 1
        self.blocks += blocks

    def _is_across(self, heads: list[Cell]) -> bool:
        names = (self._below(head.column) for head in heads if head.term == "name")
        is_of_one = heads[0].term in SINGLE or any(len(cells) == 1 for cells in names)
        return is_of_one and any(head.term in TRAITS for head in heads)
