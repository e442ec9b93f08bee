"""What is particular to a list when its lines are sorted: classes, and what belongs to them."""

from rules.toughness import ABILITIES
from sheets.library.titles import (
    COUNTED,
    GRANTS,
    OWNERS,
    has_text,
    is_set_like,
    label_key,
    labels_below,
)
from sheets.transfer.text.labels import Labelled
from sheets.transfer.text.ledger import Ledger, Thing
from sheets.transfer.text.lines import TABLE_HEAD, Line, is_sentence, name_and_rest
from sheets.transfer.text.numbers import counts_in
from sheets.transfer.text.sorting import LABEL, Section, Sorter, section_for
from sheets.transfer.text.words import GEAR, KITS, TRACKS, TRAITS, Words

_KINDS = OWNERS | GEAR | {"ability", "fallout", "opponent"}
# So far below a class's name may its labels stand.
_LONGEST_INTRODUCTION = 80


class ListSorter(Sorter):
    def __init__(self, words: Words, ledger: Ledger, kind: str) -> None:
        super().__init__(words, ledger, kind)
        # What a heading last named, and what a title begins.
        self.kind, self.owning = kind, kind if kind in OWNERS else ""
        # The labels of the present class, and whether any of them stands as high as its name.
        self.seen: set[str] = set()
        self.is_flat = False

    @property
    def _term(self) -> str:
        """That of the section, unless that was a class which has ended."""
        term = self.section.term
        return term if self.owner or term in _KINDS else self.owning or self.kind

    def begin(self, line: Line, to: str, text: str | None = None) -> Thing:
        thing = super().begin(line, to, text)
        thing.said["is_one"] = not self.owner
        if to in OWNERS:
            # In a list of abilities, "Class: Cook" only says whose they are.
            heads_abilities = not self.owning and self.sections[0].term == "ability"
            self.close(line.level or TABLE_HEAD)
            self.sections.append(
                Section("ability" if heads_abilities else "text", line.level or TABLE_HEAD)
            )
            self.open = self.owner = thing
            self.seen, self.is_flat, self.kind = set(), False, "ability"
            self.owning = self.owning or ("" if heads_abilities else to)
            thing.owner, thing.said = None, {}
        return thing

    def send(self, line: Line, to: str) -> None:
        """The further cells of a class's row are its grants."""
        term, last = self.words.heading(line.head), self.last
        is_cell = (
            line.to == to == "above" and last and (last is self.owner or "is_cell" in last.said)
        )
        if is_cell and term in GRANTS | GEAR | {"ability"}:
            thing = self.begin(line, term, line.raw)
            thing.said |= section_for(term, LABEL, "").said | {"is_cell": True}
            thing.is_inline = True
        elif is_cell and last is not self.owner:
            self.begin(line, "text").said["is_cell"] = True
        else:
            super().send(line, to)

    def enter(self, line: Line, section: Section, value: str = "") -> None:
        owner, term = self.owner, section.term
        is_deeper = owner and owner.line.level and not 0 < line.level <= owner.line.level
        # After a plain list of classes, "Equipment" begins a list of its own.
        is_chapter = owner and (
            self.seen or "is_labelled" in owner.said or owner is self.ledger.things[0]
        )
        is_within = is_deeper or self.is_flat or value or (is_chapter and not line.level)
        if term in _KINDS - {"ability"} and not (term in GEAR and is_within):
            self.owner, self.owning = None, term if term in OWNERS else ""
        elif owner:
            self.seen.add(label_key(term, section.title))
            self.is_flat |= not is_deeper
        self.kind = term if term in _KINDS else self.kind
        super().enter(line, section, value)

    def enter_label(self, line: Line, found: Labelled) -> None:
        if found.term in OWNERS and found.value:
            self.begin(line, found.term, found.value).said["is_labelled"] = True
        elif found.term in KITS:
            self._enter_kit(line, found)
        elif found.term == "armour" and not found.value:
            super().enter_label(line, Labelled("equipment", found.label, ""))
        else:
            super().enter_label(line, found)

    def _enter_kit(self, line: Line, found: Labelled) -> None:
        choice = self.section.said.get("choice", line.id) if found.term == "or" else line.id
        for thing in (
            reversed(self.ledger.things) if (found.term, choice) == ("or", line.id) else ()
        ):
            # Without an "Either", the gear above is the first kit.
            if thing.to not in GEAR:
                break
            thing.said |= {"choice": choice, "kit": "first"}
        term = self.section.term if self.section.term in GEAR else "equipment"
        self.close(LABEL)
        kit = {"choice": choice, "kit": "" if found.term == "one_of" else line.id}
        self.enter(line, Section(term, LABEL, said=kit), found.value)

    def read_heading(self, line: Line, before: str) -> None:
        term, found, owner = self.words.heading(line.text), self.labels[self.at], self.owner
        if owner and line.level < owner.line.level and not self.is_flat:
            self.owner = None
        if self.enter_rank(line, self.kind):
            return
        term = "equipment" if term == "armour" and (not self.owner or self._term in GEAR) else term
        # Below "Advances", even "Blood" is an ability's name.
        is_name = self.section.term == "ability" and self.section.level and line.level != TABLE_HEAD
        is_name = (
            is_name and self.words.meaning(line.text) != "ability" and not self.heads_entries(line)
        )
        if is_name and self.section.title:
            self.begin(line, "ability")
        elif found and found.value and ":" in line.text and self.is_meant(line, found):
            self.enter_label(line, found)
        elif term in _KINDS or (self.owner and term in GRANTS):
            self.enter(line, section_for(term, line.level, line.text))
        elif self.owner and term == "group":
            self.enter(line, Section("text", line.level, line.text))
        elif line.level != TABLE_HEAD and self._begins_owner(line):
            self.begin(line, self.owning)
        elif line.level == TABLE_HEAD or (self.heads_entries(line) and self._term != "text"):
            self.enter(line, Section(self._term, line.level, line.text))
        else:
            is_ability = self._term == "text" and self.owning == "class"
            self.begin(line, "ability" if is_ability else self._term)

    def opens_by_itself(self, line: Line) -> bool:
        thing, found = self.open, self.labels[self.at]
        # Where names are in capitals, so are tiers, and a wrapped "Medium" is none.
        is_wrapped = thing and thing.line.style == "capitals" and not line.text.isupper()
        is_wrapped = is_wrapped and thing and not is_sentence(thing.text) and not line.after_gap
        may_rank = self.kind in ("ability", "fallout") or self.owner or " " in line.text
        if may_rank and not is_wrapped and self.enter_rank(line, self.kind):
            return True
        is_group = line.is_plain and self.words.meaning(line.text) == "group"
        if points := self._ability_points_in(line):
            self.begin(line, "slots", points)
        elif is_group and self.owner and self._term != "ability":
            term = self._term if self._term in GEAR else "text"
            self.close(LABEL)
            self.enter(line, Section(term, LABEL, line.text))
        elif found and found.is_marked and (self.is_meant(line, found) or found.term in GRANTS):
            return False
        elif thing and thing is self.owner and self._ends_title(thing, line):
            self.describe(thing, line, is_wrapped=True)
        elif self._begins_owner(line):
            self.begin(line, self.owning)
        else:
            return False
        return True

    def _ability_points_in(self, line: Line) -> str:
        """A class's "Abilities: Endurance 3, Strength 2", less the label, which it may lack."""
        label, _colon, rest = line.text.partition(":")
        text = rest.strip() if self.words.meaning(label) in ("ability", "group") else line.text
        if not self.owner or (self.open and self.open.to in ("ability", "opponent")):
            return ""
        counts, is_whole = counts_in(self.words, text)
        are_points = counts and all(count.subject in ABILITIES for count in counts)
        return text if is_whole and are_points else ""

    def is_meant(self, line: Line, found: Labelled) -> bool:
        term, above = found.term, self.open.to if self.open else ""
        is_own = bool(self.owner) and (term in GRANTS or (term in KITS and self._term != "ability"))
        if not found.is_marked:
            is_number = term in COUNTED and counts_in(self.words, line.text)[1]
            is_trait = term in TRAITS and self.words.trait_kind(found.value.partition(",")[0])
            return is_own and above != "ability" and bool(is_number or is_trait)
        if not found.value:
            is_heading = not line.depth or line.text.endswith(":") or bool(line.lead)
            is_gear = term == "armour" and self._term in GEAR
            return is_heading and (term in _KINDS or is_gear or (is_own and term not in TRACKS))
        if self._term == "ability" and is_sentence(found.value) and term not in ("refresh", "bond"):
            return False
        if term in OWNERS:
            return not (above == "ability" and not line.after_gap and not self.owner)
        if above == "opponent" or (above == "ability" and (term in self.seen or term in TRACKS)):
            return False
        return not (line.depth and self.section.term in _KINDS) and (term in _KINDS or is_own)

    def read_line(self, line: Line) -> None:
        term, above, found = self._term, self.open.to if self.open else "", self.labels[self.at]
        name, rest = name_and_rest(line.text, line.lead)
        is_label = found and found.is_marked and not line.depth
        is_detail = (
            is_label and found and (not is_sentence(found.value) or found.term in GRANTS - COUNTED)
        )
        if (is_label and above == "opponent") or (is_detail and rest and above == "ability"):
            self.send(line, "above")
        elif term == "text" and line.has_name and rest and not found:
            is_sure = self.owning == "class" and line.style and line.text[len(name) :][:1] == "."
            is_ability = is_sure or self.ledger.ask("named", line) == "yes"
            self.begin(line, "ability" if is_ability else "text")
        elif (is_label and term in OWNERS) or (term in _KINDS and self._is_remark(line)):
            self.begin(line, "text" if self.owner else "notes")
        else:
            if not (rest or self.owner) and self._has_requirement_below():
                # A group of advances that anybody may take. The tier above it has ended.
                self.close(LABEL)
            self.begin(line, term)

    def _has_requirement_below(self) -> bool:
        return any(
            each and each.term == "further" for each in self.labels[self.at + 1 : self.at + 2]
        )

    def _is_remark(self, line: Line) -> bool:
        """Prose that introduces the entries."""
        if not line.is_plain or line.has_name or "(" in line.text:
            return False
        goes_on = self.wrapping.joins(Thing("text", [line], []), self.following)
        is_prose = is_sentence(line.text) or line.text.endswith(":") or goes_on
        ahead = self.lines[self.at + 1 : self.at + 10]
        return is_prose and bool(self.owner or any(each.style for each in ahead))

    def _labels_below(self, title: Line) -> set[str]:
        below = slice(self.at + 1, self.at + _LONGEST_INTRODUCTION)
        return labels_below(self.words, self.lines[below], self.labels[below], title)

    def _ends_title(self, owner: Thing, line: Line) -> bool:
        """A book sets a long title in two lines."""
        if len(owner.lines) > 1 or not owner.line.is_plain or line.after_gap:
            return False
        is_alike = f"{owner.text} {line.text}".isupper() and is_set_like(
            self.words, line, owner.line
        )
        return is_alike and bool(self._labels_below(line))

    def _begins_owner(self, line: Line) -> bool:
        if not self.owning or not self.owner:
            return bool(self.owning) and self._term in OWNERS
        title = self.owner.line
        is_alike = is_set_like(self.words, line, title)
        is_named = line.has_name and not (line.style or title.style) and line.depth == title.depth
        is_bare = not self.seen and self.section.term == "text" and not title.level
        if is_bare and (is_alike or is_named) and not line.text.endswith(":"):
            # A plain list of them.
            return not (self.open and self.wrapping.joins(self.open, line))
        if not is_alike or (0 < line.level <= title.level and not self.is_flat):
            return is_alike
        if has_text(self.words, title) and title.style and self.section.term != "ability":
            return True
        # A class has each of its labels once.
        again = self.seen | (TRAITS if line.after_gap and self.seen else set())
        return bool(self._labels_below(title) & again)
