"""What is particular to a sheet when its lines are sorted: a title, single fields, and notes."""

import re

from campaigns import limits
from sheets.transfer.character import names
from sheets.transfer.text.labels import Labelled
from sheets.transfer.text.ledger import Ledger
from sheets.transfer.text.lines import TABLE_HEAD, Line, is_sentence
from sheets.transfer.text.numbers import counts_in
from sheets.transfer.text.sorting import LABEL, Section, Sorter, section_for
from sheets.transfer.text.words import (
    ENTRIES,
    GEAR,
    ITEMS,
    LISTS,
    MEASURES,
    NUMBERS,
    SECTIONS,
    SINGLE,
    TRAITS,
    Words,
    term_of,
)

# Among values (v), bare labels (L) and other lines, those that a form may label from below.
_LABELLED_FROM_BELOW = re.compile(r"(?<!L)v(?:Lv)*L(?!v)|(?<=:)v(?:Lv)+")
_ENDS_WITH_A_LABEL = re.compile(r"(?<!vL)v(?:Lv)*L(?!v)|(?<=:)v(?:Lv)+")
_ON_A_SHEET = (SECTIONS | NUMBERS) - {"opponent"}


class SheetSorter(Sorter):
    def __init__(self, words: Words, ledger: Ledger, around: str) -> None:
        super().__init__(words, ledger, around)
        self.is_at_top, self.has_title = True, False
        # The value with which each label first stood there.
        self.given: dict[str, str] = {}

    def sort(self) -> None:
        if self.section.term != "notes":
            self._doubt_labels()
        super().sort()

    def _doubt_labels(self) -> None:
        shapes = ""
        for line, found in zip(self.lines, self.labels, strict=True):
            is_bare = found and not found.value and not line.text.endswith(":") and line.is_plain
            shapes += "L" if is_bare else ":" if found else "v" if line.is_plain else "-"
        # One label that stands below its value casts doubt on all.
        pattern = (
            _ENDS_WITH_A_LABEL if _LABELLED_FROM_BELOW.search(shapes) else _LABELLED_FROM_BELOW
        )
        for run in pattern.finditer(shapes):
            places = range(run.start() + 1, run.end(), 2)
            terms = {at: found.term for at in places if (found := self.labels[at])}
            if not SINGLE & {*terms.values()}:
                continue
            answer = self.ledger.ask("labels", *self.lines[run.start() : max(places) + 1])
            for at, term in terms.items() if answer != "above" else ():
                value, label = self.lines[at - 1 : at + 1]
                value.said = section_for(term, LABEL, "").said
                value.to, label.to = (
                    (term, "heading") if answer and term != "aside" else ("notes",) * 2
                )

    def enter(self, line: Line, section: Section, value: str = "") -> None:
        self.is_at_top = self.is_at_top and section.term not in LISTS | MEASURES
        super().enter(line, section, value)

    def read_heading(self, line: Line, before: str) -> None:
        around, term, found = self.section.term, self.words.heading(line.text), self.labels[self.at]
        is_exact = bool(self.words.meaning(line.text)) or line.level == TABLE_HEAD
        is_first = not self.ledger.things
        if around == "notes":
            self.begin(line, "notes")
        elif self._enters_rank(line, around or before):
            return
        elif around in ("ability", "bond") and not is_exact and term != around:
            self._subheading(line)
        elif found and found.value and found.is_marked and (":" in line.text or not term):
            self.enter_label(line, found)
        elif term == "resolved" and "fallout" not in (around, before) and " " not in line.text:
            self.enter(line, Section("", line.level, line.text))
        elif term in _ON_A_SHEET and not (is_first and term == "name"):
            term = "equipment" if term == "armour" and around in GEAR else term
            self.enter(line, section_for(term, line.level, line.text))
        elif term == "group" or term_of("tier", line.text):
            self.enter(line, Section(around, line.level))
        elif around in LISTS and line.level != TABLE_HEAD:
            self._subheading(line)
        elif self.is_at_top and not self.has_title and (line.level != TABLE_HEAD or is_first):
            self._title(line)
        else:
            self.enter(line, Section(around if around in LISTS else "", line.level, line.text))

    def _subheading(self, line: Line) -> None:
        if self.section.term in TRAITS or self.heads_entries(line):
            self.enter(line, Section(self.section.term, line.level, line.text))
        else:
            self.begin(line, self.section.term)

    def _title(self, line: Line) -> None:
        self.has_title = not names.is_only_a_caption(line.text)
        self.begin(line, "name").said["is_title"] = True

    def _enters_rank(self, line: Line, around: str) -> bool:
        """On a sheet, "Minor Blood" is a fallout and "Blood" a track."""
        words = line.text.split()
        has_track = any(self.words.meaning(word) in NUMBERS | {"bond"} for word in words)
        is_named = any(self.words.meaning(word) in ("ability", "fallout") for word in words)
        fits = (
            around in ("ability", "fallout")
            or is_named
            or (term_of("tier", line.text) and len(line.text) > 8)
        )
        return bool(fits) and not has_track and self.enter_rank(line, around)

    def opens_by_itself(self, line: Line) -> bool:
        section, found = self.section, self.labels[self.at]
        if section.term == "notes" and not (section.opened_by and found and found.is_marked):
            return bool(self.begin(line, "notes"))
        if section.term in ENTRIES and line.is_plain and self.words.meaning(line.text) == "group":
            self.close(LABEL)
            is_gear = section.term == "weapon" and section.opened_by
            self.enter(
                line, Section("equipment" if is_gear else section.term, LABEL, opened_by=line)
            )
            return True
        return self._enters_rank(line, section.term)

    def is_meant(self, line: Line, found: Labelled) -> bool:
        around = self.section.term
        if found.term not in _ON_A_SHEET:
            return False
        if found.term in NUMBERS | MEASURES and found.value:
            is_whole = counts_in(self.words, line.text, self.section.said.get("subject", ""))[1]
            return is_whole or (found.is_marked and around not in LISTS)
        if found.is_marked:
            is_an_item = line.depth and around in ITEMS and found.term not in LISTS
            return not is_an_item or (bool(found.value) and self.section.level >= LABEL)
        if found.term in TRAITS:
            return bool(self.words.trait_kind(re.split("[,;]| and | und ", found.value)[0]))
        is_value = not found.value[:1].islower() and not is_sentence(found.value)
        return is_value and around not in LISTS

    def enter_label(self, line: Line, found: Labelled) -> None:
        """Below "Blood", the labels "Stress" and "Free slots" are that track's."""
        if found.term in MEASURES and found.value and self.section.term in NUMBERS:
            self.begin(line, found.term)
        elif section := self._of_somebody_else(found):
            self.close(LABEL)
            section.term = "notes"
            self.begin(line, "notes").said["is_another"] = True
        else:
            super().enter_label(line, found)

    def _of_somebody_else(self, found: Labelled) -> Section | None:
        """A second name, or a label again below a heading such as "My hound"."""
        section = next(each for each in reversed(self.sections) if each.level < LABEL)
        is_own_part = section.level and section.title and not section.term
        is_named = found.term == "name" and is_own_part and self.has_title and bool(self.given)
        is_again = found.value and self.given.setdefault(found.term, found.value) != found.value
        is_telling = found.term == "name" or (is_own_part and found.term in TRAITS | {"class"})
        return section if is_telling and (is_again or is_named) else None

    def read_line(self, line: Line) -> None:
        section = self.section
        is_ticked_trait = line.mark is not None and self.words.trait_kind(line.text)
        if (self.is_at_top or (line.is_boxed and not section.level)) and self._is_title(line):
            self._title(line)
        elif section.term in SINGLE:
            self.begin(
                line, "notes" if section.has_value or is_sentence(line.text) else section.term
            )
            section.has_value = True
        elif section.term in ENTRIES | {"refresh"} and line.is_plain and not self._is_entry(line):
            self.begin(line, "notes")
        elif is_ticked_trait and section.term not in ENTRIES | TRAITS:
            self.begin(line, "traits")
        elif not section.term:
            self.begin(line, "resistances" if counts_in(self.words, line.text)[0] else "notes")
        else:
            self.begin(line, section.term)

    def _is_title(self, line: Line) -> bool:
        """A line that is no heading may be the title, by its place or by its pronouns."""
        if self.has_title or line.depth or len(line.text) > limits.NAME:
            return False
        name, pronouns = names.name_and_pronouns(line.text)
        parts = names.halves(name) or [name]
        is_name = all(map(names.looks_like_a_name, parts)) and not self.words.trait_kind(parts[0])
        return (is_name or not name) and bool(pronouns or not self.ledger.things)

    def _is_entry(self, line: Line) -> bool:
        """For a line that is neither listed nor a heading, and so may be a remark."""
        term, is_first = self.section.term, not self.open or self.open.to != self.section.term
        if self.open and self.open.line.depth:
            return not line.after_gap and term in ("ability", "bond") and line.has_name
        if (
            term == "bond"
            and self.open
            and line.text.split()[:2] == self.open.line.text.split()[:2]
        ):
            return True
        if term in GEAR | {"mastery"} and line.text.endswith(":"):
            return False
        is_short = len(line.text) <= limits.NAME * (3 if term in GEAR else 1)
        if term in ("refresh", "fallout", "resolved") and (is_first or not line.after_gap):
            return True
        if line.has_name and term != "refresh":
            return True
        return is_short and (not is_sentence(line.text) or (is_first and term != "ability"))
