"""Turns a table into the headings and lines that would say the same."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from sheets.transfer.text import words
from sheets.transfer.text.grids import Row
from sheets.transfer.text.lines import TABLE_HEAD, SheetLine, inline, listed

_SUBJECTS = words.LISTS | {"resistances"}
_ACROSS = words.NUMBERS | words.SINGLE
_COLUMNS = words.SECTIONS | _ACROSS | {"damage", "tags", "detail"}


def lines_of_table(rows: list[Row]) -> Iterator[SheetLine]:
    """Each table begins with a heading, if only an empty one, which ends the table before it."""
    head: list[str] = []
    body: list[Row] = []
    is_grid = all(row.is_head for row in rows[:-1])
    for number, row in enumerate(rows):
        cells = [inline(source).text for source in row.sources]
        if (head and not body) or (is_grid and number):
            row.is_head = False
        if _is_head(row, cells, is_first=number == 0):
            yield from _table(head, body)
            head, body = cells, []
        else:
            body.append(row)
    yield from _table(head, body)
    yield SheetLine("", "", level=TABLE_HEAD)


def _is_head(row: Row, cells: list[str], *, is_first: bool) -> bool:
    filled = [cell for cell in cells if words.mark(cell) is None]
    terms = [words.heading_meaning(cell) for cell in filled]
    if terms and all(term in _COLUMNS for term in terms):
        # "Blood | 1" is a value, and "Blood | Mind" or "Skills" a head.
        return len(terms) > 1 or terms[0] in _SUBJECTS or (row.is_head and terms[0] not in _ACROSS)
    if not row.is_head or any(map(words.trait_kind, filled)):
        return False
    if any(term in _SUBJECTS | words.MEASURES for term in terms):
        return sum(term in _COLUMNS for term in terms) > 1 or terms[0] not in words.LISTS
    is_pair = bool(terms) and terms[0] in _ACROSS
    # A box at the top of a sheet holds the name, or a label with its value.
    signs = (": ", ", ", " - ", "(") if is_first else (": ",)
    is_value = len(cells) == 1 and any(sign in cells[0] for sign in signs)
    return not is_pair and not is_value and (is_first or len(filled) == 1)


def _table(head: list[str], body: list[Row]) -> Iterator[SheetLine]:
    terms = [words.heading_meaning(cell) for cell in head]
    if sum(term in _ACROSS for term in terms) > 1:
        yield from _across(head, body)
        return
    groups = _groups(terms, body)
    for columns in groups:
        named = [(head[column], terms[column]) for column in columns if head[column]]
        known = [cell for cell, term in named if term in _SUBJECTS]
        if not known and not any(term in _COLUMNS for _cell, term in named if term != "notes"):
            known = [cell for cell, _term in named if words.mark(cell) is None]
        elif not known and any(term in words.MEASURES for _cell, term in named):
            known = ["resistances"]
        title = known[0] if known else ""
        yield SheetLine(title, title, level=TABLE_HEAD)
        for row in body:
            if len(groups) > 1:
                row = Row([row.sources[c] for c in columns if c < len(row.sources)] or [""])
            yield _line(row, [head[column] for column in columns])


def _groups(terms: list[str], body: list[Row]) -> list[list[int]]:
    """The columns of each list that the table holds."""
    subjects = [column for column, term in enumerate(terms) if term in _SUBJECTS]
    for column in subjects[1:]:
        cells = (row.sources[column] for row in body if column < len(row.sources))
        only_marks = all(words.mark(cell) is not None for cell in cells)
        if (terms[column] == "mastery" and only_marks) or "fallout" in terms[:column]:
            subjects.remove(column)
    if len(subjects) < 2:
        return [list(range(len(terms)))]
    # As many columns lead up to each list as lead up to the first.
    starts = [0] + [max(before + 1, column - subjects[0]) for before, column in pairwise(subjects)]
    ends = [*starts[1:], len(terms)]
    return [list(range(start, end)) for start, end in zip(starts, ends, strict=True)]


def _across(head: list[str], body: list[Row]) -> Iterator[SheetLine]:
    """The labels stand in the head, and each value below its label."""
    for row in body:
        cells = [inline(source).text for source in row.sources]
        is_measure = words.meaning(cells[0]) in words.MEASURES
        yield SheetLine(cells[0] if is_measure else "", "", level=TABLE_HEAD)
        for label, cell in list(zip(head + [""] * len(cells), cells, strict=False))[is_measure:]:
            if cell:
                yield SheetLine(f"{label}: {cell}", f"{label}: {cell}")


def _line(row: Row, head: list[str]) -> SheetLine:
    if len(row.sources) == 1:
        # In a drawn box, the lines are those of a plain text.
        return replace(listed(row.sources[0].removeprefix(" "), row.raw), is_boxed=True)
    cells = [inline(source) for source in row.sources]
    labelled = list(zip(cells, head + [""] * len(cells), strict=False))
    for cell in cells:
        if words.meaning(cell.text) in words.NUMBERS and _is_about_numbers(head):
            return _numbers(cell, labelled, row.raw)
    texts = [cell.text for cell in cells]
    if words.meaning(texts[0]) in words.SECTIONS | words.NUMBERS:
        pairs = (f"{t.rstrip(':')}:" if words.meaning(t) in _COLUMNS else t for t in texts)
        return SheetLine(" ".join(pairs).strip(), row.raw)
    return _entry(labelled, row.raw)


def _is_about_numbers(head: list[str]) -> bool:
    terms = {words.heading_meaning(cell) for cell in head}
    return bool(terms & words.MEASURES) and not terms & words.LISTS


def _numbers(subject: SheetLine, labelled: list[tuple[SheetLine, str]], raw: str) -> SheetLine:
    """As in "Blood: slots 2, stress 1"."""
    values = []
    for cell, label in labelled:
        term = words.heading_meaning(label)
        if cell is subject or not cell.text:
            continue
        if term in ("slots", "stress"):
            values.append(f"{term} {cell.text}")
        else:
            values.append(f"; {cell.text};")
    italic = [span for cell, _label in labelled for span in cell.italic]
    return SheetLine(f"{subject.text.rstrip(':')}: {' '.join(values)}", raw, italic=italic)


def _entry(labelled: list[tuple[SheetLine, str]], raw: str) -> SheetLine:
    """As in "[x] Sabre (d6, Brutal) – Borrowed"."""
    line = SheetLine("", raw, depth=1)
    names, brackets, texts = list[str](), list[str](), list[str]()
    for column, (cell, label) in enumerate(labelled):
        term, mark = words.heading_meaning(label), words.mark(cell.text)
        if term in ("damage", "tags"):
            brackets += [] if mark is False else [cell.text]
        elif term == "stress":
            brackets += [] if mark is False else [f"{label} {cell.text}"]
        elif mark is not None and (term != "detail" or not cell.text.isdigit()):
            line.mark = line.mark or (mark if cell.text or column == 0 else line.mark)
        elif (term in _SUBJECTS - {"resistances"} or term == "name") and not names:
            names.append(cell.text)
        else:
            texts.append(cell.text)
        line.bold += cell.bold
        line.italic += cell.italic
    name, *rest = [*names, *texts] or [""]
    if brackets and name:
        name += f" ({', '.join(brackets)})"
    line.text = " – ".join([name, *rest])
    return line
