"""Turns a table into the headings and lines that would say the same."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, zip_longest
from operator import itemgetter

from sheets.core.gm_marks import is_only_a_mark
from sheets.transfer.text.asides import cut_secrets
from sheets.transfer.text.blocks import ACROSS, SUBJECTS, Block, Cell, Grid
from sheets.transfer.text.grids import Row
from sheets.transfer.text.labels import rank_of
from sheets.transfer.text.lines import TABLE_HEAD, Line, is_sentence, listed
from sheets.transfer.text.words import (
    LISTS,
    MEASURES,
    NUMBERS,
    SECTIONS,
    TRAITS,
    Words,
    mark,
    says_nothing,
)

# In a list, the first of these that heads a column says what the rows are.
_NAMING = (
    "name",
    "ability",
    "opponent",
    "fallout",
    "class",
    "durance",
    "background",
    *sorted(LISTS),
)


def lines_of_table(words: Words, rows: list[Row], *, is_list: bool) -> Iterator[Line]:
    boxed: list[bool] = []
    rows, secrets = cut_secrets(_upright(words, rows))
    for at, row in enumerate(rows):
        begins_box = not at or boxed[-1] or (row.is_ruled and not rows[at - 1].is_ruled)
        boxed.append(len(row.cells) == 1 and begins_box)
    for is_boxed, run in groupby(zip(boxed, rows, strict=True), itemgetter(0)):
        part = [row for _is_boxed, row in run]
        if is_boxed:
            yield from _boxed(words, part)
            continue
        blocks = Grid(words, part, is_list).blocks
        for block in blocks:
            # In a list, what stands above the columns is a title.
            is_title = is_list and block is blocks[0] and not block.heads and len(blocks) > 1
            for line in _lines(words, block, is_list):
                yield replace(line, to="notes") if is_title and not block.has_pairs else line
    yield Line("", "", level=TABLE_HEAD)
    yield from secrets


def _upright(words: Words, rows: list[Row]) -> list[Row]:
    """A table with a column for each class or character gets a row for each."""
    filled = [
        [cell.strip() for cell in row.cells] for row in rows if any(map(str.strip, row.cells))
    ]
    corner, *names = filled[0] if len(filled) > 1 else [""]
    has_names = len(names) > 1 and all(name and not words.meaning(name) for name in names[:2])
    is_labelled = all(words.meaning(cells[0]) in SECTIONS | NUMBERS for cells in filled[1:])
    if not (
        has_names
        and is_labelled
        and words.meaning(corner) in ("name", "class") + ("",) * (not corner)
    ):
        return rows
    filled[0][0] = corner or "Name"
    return [
        Row(list(cells), is_ruled=not at)
        for at, cells in enumerate(zip_longest(*filled, fillvalue=""))
    ]


def _boxed(words: Words, rows: list[Row]) -> Iterator[Line]:
    """In a drawn box, the lines are those of a plain text."""
    is_head = False
    for row in rows:
        line = listed(row.cells[0].removeprefix(" "))
        is_value = not words.heading(line.text) and any(s in line.text for s in (": ", ", ", " - "))
        is_head = row.is_ruled and not is_head and not is_value
        yield replace(line, is_boxed=True, level=TABLE_HEAD * is_head)


def _lines(words: Words, block: Block, is_list: bool) -> Iterator[Line]:
    heads = {cell.column: cell for cell in block.heads}
    terms = [cell.term for cell in block.heads]
    is_named = "name" in (terms if len(block.rows) == 1 else terms[:1]) and TRAITS & {*terms}
    is_across = not is_list and (sum(term in ACROSS for term in terms) > 1 or is_named)
    naming = [cell for term in _NAMING for cell in block.heads if cell.term == term]
    if is_list and TRAITS & {*terms}:
        naming.sort(key=lambda cell: cell.term == "ability")
    subjects = naming if is_list else [cell for cell in block.heads if cell.term in SUBJECTS]
    if heads:
        raw = " | ".join(cell.line.raw for cell in block.heads)
        title = subjects[0].text if subjects and subjects[0].term != "name" else ""
        if not any(terms) or not subjects:
            title = block.heads[0].text if len(terms) == 1 else ""
        yield Line("" if is_across else title, raw, level=TABLE_HEAD)
    for above, row in zip([[], *block.rows], block.rows, strict=False):
        if is_list and terms[:1] == ["class"] != [naming[0].term] and len(row) > 1:
            # A class's cell that spans several rows has its name in the first only.
            first = block.heads[0].column
            row[:0] = [cell for cell in above[:1] if cell.column == first < row[0].column]
        traits = [cell for cell in row if words.trait_kind(cell.text)]
        label = next((cell for cell in row if cell.term in NUMBERS | MEASURES), None)
        if (
            label
            and not is_list
            and (is_across or MEASURES & {*terms})
            and not (LISTS | {"name"}) & {*terms}
        ):
            yield from _numbers(label, row, heads)
        elif is_across:
            yield from (_with_head(cell, heads) for cell in row)
        elif above and len(row) == 1 and terms == ["ability"] and _is_prose(row[0].line):
            yield replace(row[0].line, to="above")
        elif len(traits) > 1 and len(row) == 2 * len(traits) == 2 * sum(c.is_mark for c in row):
            text = " ".join(cell.box if cell.is_mark else cell.text for cell in row)
            yield Line(text, " | ".join(cell.line.raw for cell in row), to="traits")
        elif len(row) > 1 or (heads and not (is_list and rank_of(words, row[0].text, ""))):
            yield from _entry(row, heads, naming[0].column if naming else -1, is_list)
        else:
            yield replace(listed(row[0].text), raw=row[0].line.raw, is_boxed=True, after_gap=True)
    if heads:
        yield Line("", "", level=TABLE_HEAD)


def _is_prose(line: Line) -> bool:
    return is_sentence(line.text) and not line.has_name and "\n" not in line.text


def _with_head(cell: Cell, heads: dict[int, Cell]) -> Line:
    head = heads.get(cell.column)
    is_prose = not head or head.term in ("description", "notes")
    text = cell.text if is_prose or not head else f"{head.text.rstrip(':')}: {cell.text}"
    return replace(cell.line, text=text, head=head.text if head else "")


def _numbers(label: Cell, row: list[Cell], heads: dict[int, Cell]) -> Iterator[Line]:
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


def _entry(row: list[Cell], heads: dict[int, Cell], naming: int, is_list: bool) -> Iterator[Line]:
    """The cell with the name, and then each other cell as a line that goes on with it."""
    terms = {column: head.term for column, head in heads.items()}
    is_of_traits = bool(TRAITS & {*terms.values()}) and not is_list
    # The heads of the columns whose marks say whether one has the thing.
    ticking: set[str | None] = (
        {None}
        if is_list
        else {None, "detail", *SUBJECTS - {"mastery"}, "" if is_of_traits else None}
    )
    marks = [
        cell
        for cell in row
        if (cell.is_mark or (is_of_traits and cell.text in ("0", "1")))
        and (terms.get(cell.column) in ticking or cell.column == naming or says_nothing(cell.text))
    ]
    rest = [cell for cell in row if cell not in marks] or row
    name = next((cell for cell in rest if cell.column == naming), rest[0])
    raw = " | ".join(cell.line.raw for cell in row if cell is name or cell in marks)
    ticks = [mark(cell.text) for cell in marks if terms.get(cell.column) in ticking]
    if "\n" in name.text:
        for number, text in enumerate(filter(str.strip, name.text.split("\n"))):
            yield replace(listed(text), after_gap=not number)
    else:
        # Marks that disagree say nothing.
        ticked = ticks[0] if len(set(ticks)) == 1 else None
        yield replace(name.line, raw=raw, depth=1, mark=ticked, said={"in_table": True})
    for cell in rest:
        if cell is not name:
            line = _with_head(cell, heads)
            if is_only_a_mark(line.head):
                # It leaves its entry, and must still say whose secret it is.
                yield replace(line, head=f"{name.text}, {line.head}", to="secret")
            else:
                yield replace(line, to="dropped" if says_nothing(cell.text) else "above")
