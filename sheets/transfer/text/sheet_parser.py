"""Walks through a sheet's lines, and gives each to the field or the list that it belongs to."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from sheets.transfer.character.draft import Draft
from sheets.transfer.character.terms import OwnTracks
from sheets.transfer.text import names, words
from sheets.transfer.text.entries import Entries, is_sentence
from sheets.transfer.text.fields import Fields
from sheets.transfer.text.grids import parts_of
from sheets.transfer.text.labelled import Labelled, labelled
from sheets.transfer.text.lines import LONGEST_LINE, TABLE_HEAD, SheetLine, without_comments
from sheets.transfer.text.numbers import Numbers, counts_in
from sheets.transfer.text.tables import lines_of_table
from sheets.transfer.text.traits import Traits

# Far beyond any real sheet. What follows goes into the notes unread.
_MOST_READ, _MOST_LINES = 100_000, 3_000
# A label opens a section below every heading, and below the head of a table.
_LABEL = TABLE_HEAD + 1
_SPACES = str.maketrans("\xa0\u202f\u3000\u2028\u2029\f\v\x85", "   \n\n\n\n\n", "\u200b\ufeff\xad")
_NAMED_BY_HEADINGS = {"class_ability", "bond"}


@dataclass
class _Section:
    """`opened_by` is the line of its label, if it has no heading."""

    term: str
    level: int
    title: str = ""
    opened_by: SheetLine | None = None
    has_value: bool = False


def read_sheet(text: str, track_names: Mapping[str, str] | None = None) -> Draft | None:
    """None for a text that is no sheet of this game."""
    draft = Draft(own_tracks=OwnTracks(track_names or {}))
    with words.knowing(draft.own_tracks):
        return _read_into(draft, text)


def _read_into(draft: Draft, text: str) -> Draft | None:
    end = text.rfind("\n", 0, _MOST_READ) if len(text) > _MOST_READ else len(text)
    head = "\n".join(text[: max(end, 0)].split("\n")[:_MOST_LINES])
    body, comments = without_comments(unicodedata.normalize("NFC", head).translate(_SPACES))
    lines: list[SheetLine] = []
    for part in parts_of(body):
        lines += [part] if isinstance(part, SheetLine) else lines_of_table(part)
    reader = _Reader(draft)
    for line, following in zip(lines, [*lines[1:], SheetLine("", "")], strict=False):
        reader.read(line, following)
    reader.finish()
    if len(reader.foreign) > 1 or _values_in(draft) < 2:
        return None
    draft.note(_("Commented out"), "\n".join(filter(None, comments)))
    draft.note(_("Imported sheet"), text[len(head) :].strip())
    return draft


def title_of(text: str) -> str:
    """The name in the heading with which a text begins."""
    heading = re.match(r"# ([^\n]{1,100})\n", text)
    return names.name_and_pronouns(heading[1])[0] if heading else ""


def _values_in(draft: Draft) -> int:
    sheet = draft.sheet
    values = [sheet.name, sheet.character_class, sheet.background, sheet.refresh_action]
    numbers = [sheet.armour, sheet.endurance, sheet.strength, sheet.resilience, sheet.willpower]
    numbers += [*sheet.stress.values(), *sheet.free_slots.values()]
    lists = [*sheet.skills, *sheet.domains, *sheet.items, *sheet.fallout]
    return sum(map(bool, [*values, *numbers])) + len(lists)


class _Reader:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.fields, self.entries = Fields(self.draft), Entries(self.draft)
        self.traits, self.numbers = Traits(), Numbers()
        self.sections = [_Section("", 0)]
        self.kept: dict[str, list[str]] = {}
        self.headings: list[str] = []
        self.foreign: set[str] = set()
        self.is_at_top = self.is_first = True

    @property
    def section(self) -> _Section:
        return self.sections[-1]

    def finish(self) -> None:
        for part in (self.fields, self.entries):
            part.write()
        self.traits.write(self.draft)
        self.numbers.write(self.draft)
        if self.entries.names_armour() and not self.draft.sheet.armour:
            self.draft.warn(_("Some equipment names armour, but the sheet has none. Check it."))
        for title, lines in self.kept.items():
            self.draft.note(title, "\n".join(lines).strip("\n"))
        own_class = self.draft.sheet.character_class.casefold() or "\0"
        unused = (each for each in self.headings if own_class not in each.casefold())
        unused = (each for each in unused if each not in self.kept)
        self.draft.note(_("Other headings"), ", ".join(dict.fromkeys(unused)))

    def read(self, line: SheetLine, following: SheetLine) -> None:
        if line.level:
            self._heading(line, following)
        elif line.text.startswith("~~") or len(line.text) > LONGEST_LINE:
            self._keep(line)
        elif line.text:
            self._line(line)
        self.is_first = self.is_first and not line.text

    def _keep(self, line: SheetLine) -> None:
        title = next((each.title for each in reversed(self.sections) if each.title), "")
        lines = self.kept.setdefault(title, [])
        lines += ["", line.raw] if line.after_gap else [line.raw]

    def _close(self, level: int) -> None:
        while self.section.level >= level:
            self.sections.pop()
        self.entries.close(level)

    def _open(self, section: _Section) -> None:
        self.sections.append(section)
        self.entries.close()
        self.is_at_top = self.is_at_top and section.term not in words.LISTS | words.MEASURES

    def _heading(self, line: SheetLine, following: SheetLine) -> None:
        self._close(line.level)
        around, term = self.section.term, words.heading_meaning(line.text)
        is_exact = bool(words.meaning(line.text)) or line.level == TABLE_HEAD
        if not line.text:
            return
        if around == "notes":
            self._keep(line)
        elif around in _NAMED_BY_HEADINGS and not is_exact and term != around:
            if following.level > line.level and following.level != TABLE_HEAD:
                self._keep(line)
            else:
                self.entries.add(around, line)
        elif (
            (found := labelled(line))
            and found[0].value
            and found[0].is_marked
            and (":" in line.text or not term)
        ):
            self._labels(line, found)
        elif term == "resolved" and around != "fallout" and " " not in line.text:
            self._open(_Section("", line.level, line.text))
        elif term in words.SECTIONS | words.NUMBERS and not (self.is_first and term == "name"):
            is_gear = term == "armour" and around in ("equipment", "weapon")
            self._open(_Section("equipment" if is_gear else term, line.level, line.text))
            if term == "class_ability" and not words.meaning(line.text):
                self.headings.append(line.text)
        elif term == "group":
            self._open(_Section(around, line.level))
        elif around in words.LISTS and line.level != TABLE_HEAD:
            self._subheading(line, following)
        elif (
            self.is_at_top
            and not self.fields.has_title
            and (line.level != TABLE_HEAD or self.is_first)
        ):
            self.fields.set_title(line.text)
        else:
            self._open(_Section(around if around in words.LISTS else "", line.level, line.text))
            self.headings.append(line.text)

    def _subheading(self, line: SheetLine, following: SheetLine) -> None:
        """Above a list it sorts the entries, and above a text it names one."""
        term = self.section.term
        if term not in words.TRAITS and (
            "(" in line.text or not (following.depth or following.level)
        ):
            self.entries.add(term, line)
        else:
            self._open(_Section(term, line.level, line.text))
            self.headings.append(line.text)

    def _line(self, line: SheetLine) -> None:
        while (opener := self.section.opened_by) and not _is_below(line, opener, self.section):
            self._close(self.section.level)
        found = labelled(line)
        may_be_title = self.is_at_top or (line.is_boxed and not self.section.level)
        if opener and self.section.term == "weapon" and words.meaning(line.text) == "group":
            self.section.term = "equipment"
        if self.section.term == "notes" and not (opener and found and found[0].is_marked):
            self._keep(line)
        elif self.entries.describes(line, found[0].term if found and found[0].is_marked else ""):
            return
        elif found and self._is_meant(line, found[0]):
            self._labels(line, found)
        elif may_be_title and self.fields.takes_as_title(line, is_first=self.is_first):
            return
        else:
            self._value(line)

    def _is_meant(self, line: SheetLine, found: Labelled) -> bool:
        """Whether a word at the start of a line is a label, and not the start of an entry."""
        around = self.section.term
        if found.term in words.MEASURES and found.value and around in words.NUMBERS:
            return counts_in(line.text)[1]
        if found.term in words.NUMBERS | words.MEASURES and found.value:
            is_whole = counts_in(line.text)[1]
            return is_whole or (found.is_marked and around not in words.LISTS)
        if found.term == "foreign":
            self.foreign.add(found.label.casefold())
            return False
        if found.is_marked:
            is_an_item = line.depth and around in words.ITEMS and found.term not in words.LISTS
            return not is_an_item or (bool(found.value) and not self.section.level < _LABEL)
        if found.term in words.TRAITS:
            return bool(words.trait_kind(re.split("[,;]| and | und ", found.value)[0]))
        is_value = not found.value[:1].islower() and not is_sentence(found.value)
        return is_value and around not in words.LISTS

    def _labels(self, line: SheetLine, found: list[Labelled]) -> None:
        for each in found:
            # "Blood" stands within "Free slots", and any other label ends the one before it.
            self._close(_LABEL + 1)
            is_within = each.term in words.NUMBERS and self.section.term in words.MEASURES
            self._close(_LABEL + is_within)
            section = _Section(each.term, _LABEL + is_within, each.label, line)
            raw = line.raw if len(found) == 1 else f"{each.label}: {each.value}"
            if each.term in words.NUMBERS and each.value:
                text = f"{words.word_for(each.term)} {each.value}"
                self._numbers(replace(line, text=text, raw=raw))
            elif each.term == "aside" and each.value:
                self._keep(replace(line, raw=raw))
            else:
                self._open(section)
                if each.value:
                    value = SheetLine(each.value, each.value, bold=line.bold, italic=line.italic)
                    self._value(value, is_inline=True)
                    section.has_value = True

    def _value(self, line: SheetLine, *, is_inline: bool = False) -> None:
        section = self.section
        if words.says_nothing(line.text) and section.term in words.SECTIONS - words.MEASURES:
            return None
        if section.term in words.TRAITS:
            is_taken = self.traits.add(section.term, line)
        elif section.term in words.LISTS:
            is_taken = self.entries.add(section.term, line, is_inline=is_inline)
        elif section.term in words.SINGLE:
            is_taken = not section.has_value and self.fields.add(section.term, line, is_inline)
            section.has_value = True
        elif section.term in words.NUMBERS:
            return self._numbers(replace(line, text=f"{words.word_for(section.term)} {line.text}"))
        elif section.term == "notes" or not line.depth or line.mark is None:
            return self._numbers(line) if section.term != "notes" else self._keep(line)
        else:
            is_taken = bool(words.trait_kind(line.text)) and self.traits.add("traits", line)
        return None if is_taken else self._keep(line)

    def _numbers(self, line: SheetLine) -> None:
        terms = (each.term for each in reversed(self.sections))
        measure = next((term for term in terms if term in words.MEASURES), "")
        if not self.numbers.add(line, measure):
            self._keep(line)


def _is_below(line: SheetLine, opener: SheetLine, section: _Section) -> bool:
    """Whether a line still belongs to the label above it."""
    if opener.depth:
        return line.depth > opener.depth or (not line.depth and line.indent > opener.indent)
    if section.term == "notes" or not section.has_value:
        return True
    is_set_in = line.indent > opener.indent or (line.depth > 0 and not line.after_gap)
    return is_set_in and section.term not in words.SINGLE
