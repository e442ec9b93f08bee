"""What is particular to a list when its lines are sorted: classes, and what belongs to them."""

from sheets.transfer.text.labels import Labelled, rank_of
from sheets.transfer.text.ledger import Ledger, Thing
from sheets.transfer.text.lines import TABLE_HEAD, Line, is_sentence, is_title, name_and_rest
from sheets.transfer.text.numbers import counts_in
from sheets.transfer.text.sorting import LABEL, Section, Sorter, section_for
from sheets.transfer.text.words import GEAR, KITS, MEASURES, TRACKS, TRAITS, Words, key_of

OWNERS = frozenset({"class", "background", "durance"})
COUNTED = TRACKS | MEASURES | {"armour"}
GRANTS = TRAITS | COUNTED | {"mastery", "bond", "refresh"}
_KINDS = OWNERS | GEAR | {"ability", "fallout", "opponent"}
# So far below a class's name may its first label stand.
_LONGEST_INTRODUCTION = 80


class ListSorter(Sorter):
    def __init__(self, words: Words, ledger: Ledger, kind: str) -> None:
        super().__init__(words, ledger, kind)
        # What a heading last named, and what a title begins.
        self.kind, self.owning = kind, kind if kind in OWNERS else ""
        # The labels of the present class, and whether any of them stands as high as its name.
        self.seen: set[str] = set()
        self.is_flat = False

    def begin(self, line: Line, to: str, text: str | None = None) -> Thing:
        thing = super().begin(line, to, text)
        if to in OWNERS:
            around = self.sections[0].term
            self.close(line.level or LABEL)
            term = "text" if self.owning or around != "ability" else around
            self.sections.append(Section(term, line.level or TABLE_HEAD))
            self.sections.sort(key=lambda section: section.level)
            self.open = self.owner = thing
            self.seen, self.is_flat, self.kind = set(), False, "ability"
            self.owning = self.owning or ("" if term == around else to)
            thing.owner, thing.said = None, {}
        return thing

    def send(self, line: Line, to: str) -> None:
        """The further cells of a class's row are its grants."""
        term, last = self.words.heading(line.head), self.last
        is_of_class = last and (last is self.owner or last.said.get("is_cell"))
        if line.to == to == "above" and is_of_class and term in GRANTS | GEAR | {"ability"}:
            thing = self.begin(line, term, line.raw)
            thing.is_inline, thing.said = (
                True,
                section_for(term, LABEL, "").said | {"is_cell": True},
            )
        elif line.to == to == "above" and is_of_class and last is not self.owner:
            self.begin(line, "text").said["is_cell"] = True
        else:
            super().send(line, to)

    def enter(self, line: Line, section: Section, value: str = "") -> None:
        owner, term = self.owner, section.term
        is_deeper = owner and owner.line.level and not 0 < line.level <= owner.line.level
        is_own_gear = term in GEAR and (
            is_deeper or self.is_flat or value or (self.seen and not line.level)
        )
        if term in _KINDS - {"ability"} and not is_own_gear:
            self.owner, self.owning = None, term if term in OWNERS else ""
        elif owner:
            self.seen.add(self._label_key(term, section.title))
            self.is_flat |= not is_deeper
        self.kind = term if term in _KINDS else self.kind
        super().enter(line, section, value)

    def enter_label(self, line: Line, found: Labelled) -> None:
        if found.term in OWNERS and found.value:
            self.begin(line, found.term, found.value)
        elif found.term in KITS:
            said = self.section.said
            term = self.section.term if self.section.term in GEAR else "equipment"
            choice = said["choice"] if found.term == "or" and "choice" in said else line.id
            self.close(LABEL)
            kit = {"choice": choice, "kit": "" if found.term == "one_of" else line.id}
            self.enter(line, Section(term, LABEL, said=kit), found.value)
        else:
            super().enter_label(line, found)

    def read_heading(self, line: Line, before: str) -> None:
        term, found, owner = self.words.heading(line.text), self.labels[self.at], self.owner
        if owner and line.level < owner.line.level and not self.is_flat:
            self.owner = None
        if self.enter_rank(line, self._ranked):
            return
        is_exact = self.words.meaning(line.text) or line.level == TABLE_HEAD or term != "ability"
        is_entry = not is_exact and self.section.term == "ability" and not self.heads_entries(line)
        if found and found.value and ":" in line.text and self.is_meant(line, found):
            self.enter_label(line, found)
        elif not is_entry and (term in _KINDS or (self.owner and term in GRANTS)):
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

    @property
    def _term(self) -> str:
        """That of the section, unless that was a class which has ended."""
        term = self.section.term
        return term if self.owner or term in _KINDS else self.owning or self.kind

    @property
    def _ranked(self) -> str:
        return "fallout" if self.kind == "fallout" else ""

    def opens_by_itself(self, line: Line) -> bool:
        is_running_head = self.owner and line.is_plain and line.text == self.owner.line.text
        if (line.is_plain and line.text.isdigit()) or is_running_head:
            line.dropped = line.text
            return bool(self.begin(line, "dropped"))
        if (
            self.kind in ("ability", "fallout") or self.owner or " " in line.text
        ) and self.enter_rank(line, self._ranked):
            return True
        if self.owner and line.is_plain and self.words.meaning(line.text) == "group":
            self.close(LABEL)
            self.enter(line, Section("text", LABEL, line.text))
            return True
        found = self.labels[self.at]
        is_label = found and found.is_marked and self.is_meant(line, found)
        return not is_label and self._begins_owner(line) and bool(self.begin(line, self.owning))

    def is_meant(self, line: Line, found: Labelled) -> bool:
        term, above = found.term, self.open.to if self.open else ""
        if not found.is_marked:
            is_number = term in COUNTED and counts_in(self.words, line.text)[1]
            is_trait = term in TRAITS and self.words.trait_kind(found.value.partition(",")[0])
            return bool(self.owner and above != "ability" and (is_number or is_trait))
        if not found.value:
            is_heading = not line.depth or line.text.endswith(":") or bool(line.lead)
            return is_heading and (term in _KINDS or bool(self.owner and term in GRANTS | KITS))
        if term in OWNERS:
            return not (above == "ability" and not line.after_gap and not self.owner)
        if above == "opponent" or (above == "ability" and (term in self.seen or term in TRACKS)):
            return False
        if line.depth and self.section.term in _KINDS:
            return False
        return term in _KINDS or bool(self.owner and term in GRANTS | KITS)

    def read_line(self, line: Line) -> None:
        term, above, found = self._term, self.open, self.labels[self.at]
        if (above and above.to == "opponent" and found and found.value and not line.after_gap) or (
            above
            and above.to == "ability"
            and found
            and found.value
            and found.is_marked
            and not line.depth
        ):
            self.send(line, "above")
        elif (
            term == "text"
            and line.has_name
            and name_and_rest(line.text, line.lead)[1]
            and not found
        ):
            name = name_and_rest(line.text, line.lead)[0]
            is_sure = line.style and line.text[len(name) :].startswith(".")
            is_ability = is_sure or self.ledger.ask("named", line) == "yes"
            self.begin(line, "ability" if is_ability else "text")
        elif term in _KINDS and line.is_plain and not line.has_name and self._is_remark(line):
            self.begin(line, "text" if self.owner else "notes")
        else:
            self.begin(line, term)

    def _is_remark(self, line: Line) -> bool:
        """Prose that introduces the entries."""
        is_prose = (
            is_sentence(line.text)
            or line.text.endswith(":")
            or self.wrapping.joins(line, self.following)
        )
        ahead = self.lines[self.at + 1 : self.at + 10]
        return is_prose and bool(self.owner or any(each.style for each in ahead))

    def _begins_owner(self, line: Line) -> bool:
        owner = self.owner
        if not self.owning or not owner:
            return bool(self.owning) and self._term in OWNERS
        if not self._is_like(line, owner.line):
            return False
        if 0 < line.level <= owner.line.level and not self.is_flat:
            return True
        if not self.seen and self.section.term == "text" and not owner.line.level:
            # A plain list of classes.
            return not (self.open and self.wrapping.joins(self.open.lines[-1], line))
        return self._next_label(owner.line) in self.seen | (
            TRAITS if line.after_gap and self.seen else set()
        )

    def _is_like(self, line: Line, title: Line) -> bool:
        """Whether a line is set as the title of the present class is."""
        name, rest = name_and_rest(line.text, line.lead)
        is_labelled = self.words.meaning(title.text.partition(":")[0]) in OWNERS
        if line.to or line.depth != title.depth or (line.style != title.style and not is_labelled):
            return False
        if rest:
            has_text = bool(name_and_rest(title.text, title.lead)[1]) and not is_labelled
            return line.has_name and (has_text or not (self.seen or line.style) or bool(line.level))
        is_short = name.count(" ") < 4 and name[0].isupper() and name[-1] not in '.,:!?"“”'
        return bool(line.level) or is_short or is_title(name)

    def _next_label(self, title: Line) -> str:
        """The first below this line, unless another title comes before it."""
        for at in range(self.at + 1, min(self.at + _LONGEST_INTRODUCTION, len(self.lines))):
            line, found = self.lines[at], self.labels[at]
            if rank_of(self.words, line.text, "") or self.words.meaning(line.text) == "group":
                return key_of(line.text)
            if found and found.is_marked:
                return self._label_key(found.term, found.label)
            if line.text and self._is_like(line, title):
                break
        return ""

    @staticmethod
    def _label_key(term: str, label: str) -> str:
        """A class has its skills once, but may have both "Abilities" and "Advances"."""
        return term if term in GRANTS else key_of(label)
