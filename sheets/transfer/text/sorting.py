"""Walks through the lines, and gives each to a field, to a list, or to the line above."""

from dataclasses import dataclass, field

from sheets.transfer.text.labels import Labelled, label_of, rank_of
from sheets.transfer.text.ledger import Ledger, Thing
from sheets.transfer.text.lines import (
    TABLE_HEAD,
    Line,
    Values,
    is_sentence,
    is_title,
    name_and_rest,
)
from sheets.transfer.text.words import ENTRIES, MEASURES, NUMBERS, SINGLE, Words
from sheets.transfer.text.wrapping import Wrapping, joined

# A label opens a section below every heading, and below the head of a table.
LABEL = TABLE_HEAD + 1
_DESCRIBED = ("ability", "bond", "opponent")
_LONG_LINE = 60


@dataclass
class Section:
    """`opened_by` is the line of its label, if it has no heading."""

    term: str
    level: int
    title: str = ""
    said: Values = field(default_factory=dict)
    opened_by: Line | None = None
    has_value: bool = False


class Sorter:
    """What sheets and lists have in common. Each says which labels count, and what a line is."""

    def __init__(self, words: Words, ledger: Ledger, around: str = "") -> None:
        self.words, self.ledger, self.lines = words, ledger, ledger.lines
        self.labels = [None if line.to else label_of(words, line) for line in self.lines]
        self.wrapping = Wrapping(words, self.lines)
        self.sections = [Section(around, 0)]
        self.at = 0
        self.owner: Thing | None = None
        # The thing that the next line may go on with, and the last that any line went to.
        self.open: Thing | None = None
        self.last: Thing | None = None

    @property
    def section(self) -> Section:
        return self.sections[-1]

    @property
    def following(self) -> Line:
        return self.lines[self.at + 1] if self.at + 1 < len(self.lines) else Line("", "")

    def sort(self) -> None:
        for at, line in enumerate(self.lines):
            self.at, move = at, dict(self.ledger.moves.get(line.id, {}))
            move.pop("written", None)
            if under := move.pop("under", ""):
                self.close(line.level or LABEL)
                self.enter(line, Section(under, line.level or LABEL, line.text, move))
                continue
            if to := move.pop("to", ""):
                self._move(line, to)
                move |= {} if to == "above" else {"by_hand": True}
            elif line.to:
                self.send(line, line.to)
            elif line.level and self.sections[0].term != "notes":
                self._heading(line)
            else:
                self._line(line)
            for thing in filter(None, [self.last, *self.ledger.things[-1:]]):
                thing.moved |= move if thing.lines[-1] is line else {}

    def read_heading(self, line: Line, before: str) -> None:
        """`before` is the term of the section that it ends."""
        raise NotImplementedError

    def read_line(self, line: Line) -> None:
        """One that is no label, and does not go on with the line above."""
        raise NotImplementedError

    def is_meant(self, line: Line, found: Labelled) -> bool:
        """Whether a word at the start of a line is a label, and not the start of an entry."""
        raise NotImplementedError

    def opens_by_itself(self, line: Line) -> bool:
        """Takes a line without a label that begins a part of the source."""
        raise NotImplementedError

    def begin(self, line: Line, to: str, text: str | None = None) -> Thing:
        around = (
            each for each in reversed(self.sections) if not each.has_value or each.opened_by is line
        )
        title = next((each.title for each in around if each.title), "")
        said = {key: value for each in self.sections for key, value in each.said.items()}
        title = line.head if line.said.get("is_field") else title
        thing = Thing(to, [line], [line.text if text is None else text], title, said | line.said)
        thing.owner, thing.is_noted = self.owner, to in ("notes", "secret")
        self.ledger.things.append(thing)
        if to not in ("dropped", "heading", "secret"):
            self.open = self.last = thing
        return thing

    def send(self, line: Line, to: str) -> None:
        if to == "above" and self.last:
            self.describe(self.last, line)
        else:
            self.begin(line, "notes" if to == "above" else to)

    def close(self, level: int) -> None:
        while self.section.level >= level:
            self.sections.pop()
        if self.open and not 0 < self.open.line.level < level:
            self.open = None

    def enter(self, line: Line, section: Section, value: str = "") -> None:
        self.sections.append(section)
        self.open, section.has_value = None, bool(value)
        if value:
            self.begin(line, section.term, value).is_inline = True
        else:
            self.begin(line, "heading").said["heads"] = section.term

    def enter_rank(self, line: Line, kind: str) -> bool:
        """For a tier, a severity or a track. Without headings, the one before it still counts."""
        rank = None if line.depth else rank_of(self.words, line.text, kind)
        if rank:
            said = rank[1]
            if not line.level:
                said = (self.section.said if self.section.term == rank[0] else {}) | said
                self.close(LABEL)
            self.enter(line, Section(rank[0], line.level or LABEL, line.text, said))
        return bool(rank)

    def enter_label(self, line: Line, found: Labelled) -> None:
        # "Blood" stands within "Free slots", and any other label ends the one before it.
        self.close(LABEL + 1)
        level = LABEL + (found.term in NUMBERS and self.section.term in MEASURES)
        self.close(level)
        self.enter(line, section_for(found.term, level, found.label, line), found.value)

    def heads_entries(self, line: Line) -> bool:
        """Above a list an unknown heading sorts the entries, and above a text it names one."""
        below = self.following
        if self.section.term in _DESCRIBED:
            return line.level < below.level != TABLE_HEAD
        if (
            self.section.term == "fallout"
            and below.style
            and name_and_rest(below.text, below.lead)[1]
        ):
            return True
        return "(" not in line.text and bool(below.depth or below.level > line.level)

    def _move(self, line: Line, to: str) -> None:
        before, found = self.open, self.labels[self.at]
        if to == "above" and self.last:
            above, self.open = self.last.lines[-1], self.last
            is_open = not (above.level or above.to or is_sentence(above.text))
            is_prose = line.text[:1].islower() or not is_title(above.text)
            self.describe(self.last, line, is_wrapped=line.is_plain and is_open and is_prose)
            return
        line.text = line.raw if line.level == TABLE_HEAD else line.text
        # "Strength: You lift carts." is an ability's name and its text.
        value = found.value if found and found.is_marked and found.term not in NUMBERS else ""
        if value and not (to in _DESCRIBED and is_sentence(value)):
            self.begin(line, to, value).is_inline = True
        else:
            self.send(line, to)
        if to in ("dropped", "notes", "secret"):
            # What follows goes with it, unless it only interrupts, as a running head does.
            interrupts = before and (
                not is_sentence(before.text) or not name_and_rest(line.text)[1]
            )
            self.open = before if interrupts and not line.level else self.ledger.things[-1]
            self.last = before or self.last

    def _heading(self, line: Line) -> None:
        before, is_labelled = self.section.term, self.section.level >= LABEL and not self.open
        self.close(line.level)
        if line.text:
            self.read_heading(line, before)
        elif line.raw:
            # The head of a table that does not say what it lists.
            self.enter(
                line, section_for(before if is_labelled else self.section.term, line.level, "")
            )

    def _line(self, line: Line) -> None:
        thing, found = self.open, self.labels[self.at]
        if not line.text:
            self.begin(line, "dropped")
        elif thing and self.wrapping.must_join(thing, line):
            self.describe(thing, line, is_wrapped=True)
        else:
            while (opener := self.section.opened_by) and not _is_below(line, opener, self.section):
                self.sections.pop()
            if not self.opens_by_itself(line):
                self._place(line, found if found and self.is_meant(line, found) else None)

    def _place(self, line: Line, found: Labelled | None) -> None:
        thing = self.open
        label = self.labels[self.at]
        if thing and thing.to in ENTRIES and label and label.term == "further" and not line.depth:
            self.describe(thing, line)
        elif thing and not (found and found.is_marked) and self._wraps(thing, line):
            self.describe(thing, line, is_wrapped=True)
        elif thing and _goes_on(thing, line, found):
            self.describe(thing, line)
        elif found:
            self.enter_label(line, found)
        else:
            self.read_line(line)

    def _wraps(self, thing: Thing, line: Line) -> bool:
        is_a_name = "is_title" in thing.said or (thing.to in SINGLE and not thing.line.has_name)
        # Two bonds in a row may both begin with "You have".
        is_next = line.text.split()[:2] == thing.line.text.split()[:2]
        return not is_a_name and not is_next and self.wrapping.joins(thing, line)

    def describe(self, thing: Thing, line: Line, *, is_wrapped: bool = False) -> None:
        thing.lines.append(line)
        self.last = thing
        if is_wrapped:
            thing.texts[-1] = joined(thing.texts[-1], line.text)
        else:
            thing.texts += [""] * line.after_gap + ["- " * bool(line.depth) + line.text]


def section_for(term: str, level: int, title: str, opened_by: Line | None = None) -> Section:
    said = {"measure": term} if term in MEASURES else {"subject": term} if term in NUMBERS else {}
    return Section(term, level, title, said, opened_by)


def _is_below(line: Line, opener: Line, section: Section) -> bool:
    """Whether a line still belongs to the label above it."""
    if opener.depth:
        return line.depth > opener.depth or (not line.depth and line.indent > opener.indent)
    if section.term == "notes" or not section.has_value:
        return True
    is_set_in = line.indent > opener.indent or (line.depth > 0 and not line.after_gap)
    return is_set_in and section.term not in SINGLE


def _goes_on(thing: Thing, line: Line, found: Labelled | None) -> bool:
    """Whether a line is a further paragraph of an entry."""
    first, term = thing.line, found.term if found and found.is_marked else ""
    if thing.to not in ENTRIES and not (thing.moved and thing.to in ("dropped", "notes", "secret")):
        return False
    if first.level:
        is_list = term and term not in NUMBERS | MEASURES | SINGLE and not line.depth
        return not (is_list and (line.after_gap or thing.owner or not (found and found.value)))
    # In a book, each entry begins as the first one does.
    is_book = bool(first.style) and not first.depth and not thing.is_inline
    if line.depth:
        is_alike = bool(line.style) and line.style == first.style
        return line.depth > first.depth and (first.depth > 0 or (is_book and not is_alike))
    if line.indent > first.indent:
        return True
    if term or line.style or (line.has_name and not is_book):
        return False
    is_prose = is_sentence(line.text) or len(line.text) > _LONG_LINE
    if is_book:
        return is_prose or (thing.to != "equipment" and not line.after_gap)
    is_named = not thing.is_inline and (first.has_name or not is_sentence(thing.texts[0]))
    is_first_text = len(thing.texts) == 1 and not first.depth and not first.has_name
    is_described = thing.to in _DESCRIBED or line.text.count(" ") > 4
    return is_prose and is_named and is_described and (is_first_text or not line.after_gap)
