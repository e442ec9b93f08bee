"""The lines of a sheet's lists: where one begins, and what is its name and what its text."""

import re
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from campaigns import limits
from sheets.models import ItemKind
from sheets.transfer.character.draft import Draft
from sheets.transfer.character.terms import key_of
from sheets.transfer.text import words
from sheets.transfer.text.items import add_item
from sheets.transfer.text.lines import SheetLine

_OUTSIDE_BRACKETS = r"(?![^()\[\]]{0,100}[)\]])"
_AFTER_NAME = re.compile(rf"(?: [-–—] |: |—|(?<=[A-ZÄÖÜ]{{3}})\. ){_OUTSIDE_BRACKETS}")
_BRACKETS = re.compile(r"(?: ?(?:\([^()]*\)|\[[^\[\]]*\]))*")
_TIER_LETTER = re.compile(r"^([LMH]) (?=[A-Z]{2})")
_UNTICKED = re.compile(r"\[ ?\]|☐|⬜")
_ARMOUR = re.compile(r"\b(?:armou?r|rüstung) \+?[0-9]", re.IGNORECASE)
_SHORT = ("mastery", "weapon", "equipment")
_DESCRIBED = ("class_ability", "bond")


def is_sentence(text: str) -> bool:
    return text.endswith((".", "!", "?", "…")) and " " in text


@dataclass
class _Entry:
    term: str
    name: str
    line: SheetLine
    texts: list[str] = field(default_factory=list)

    def describe(self, line: SheetLine) -> None:
        is_wrapped = self.texts and not line.after_gap and not line.depth and line.text[0].islower()
        if is_wrapped:
            self.texts[-1] += f" {line.text}"
        else:
            self.texts += [""] * line.after_gap + ["- " * bool(line.depth) + line.text]

    @property
    def text(self) -> str:
        return "\n".join(self.texts).strip()


class Entries:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._all: list[_Entry] = []
        self._open: _Entry | None = None

    def close(self, level: int = 0) -> None:
        """An entry under a heading goes on until a heading as high as its own."""
        if self._open and not 0 < self._open.line.level < level:
            self._open = None

    def describes(self, line: SheetLine, label: str) -> bool:
        """Takes a line that goes on with the entry above it. `label` is what it begins with."""
        entry = self._open
        if entry is None:
            return False
        above, is_section = entry.line, label in words.LISTS | {"notes"}
        if above.level:
            goes_on = not (is_section and line.after_gap and not line.depth)
        elif line.depth:
            goes_on = line.depth > above.depth and (above.depth > 0 or _stands_alone(above))
        elif line.indent > above.indent:
            goes_on = True
        elif label or _has_name(line):
            goes_on = False
        elif entry.term in _DESCRIBED and is_sentence(line.text) and not above.depth:
            goes_on = not line.after_gap or not entry.texts
        else:
            is_prose = line.text[0].islower() or is_sentence(line.text) or len(line.text) > 60
            is_prose = is_prose or (not above.depth and _breaks_off(entry.text))
            goes_on = not line.after_gap and entry.term in _DESCRIBED and is_prose
        if goes_on:
            entry.describe(line)
        return goes_on

    def add(self, term: str, line: SheetLine, *, is_inline: bool = False) -> bool:
        """Whether the line was taken."""
        follows_list = bool(self._open and self._open.line.depth)
        is_plain = not (line.level or line.depth or is_inline)
        if is_plain and words.meaning(line.text) == "group":
            self._open = None
            return True
        if is_plain and not _is_entry(term, line, follows_list=follows_list, first=not self._open):
            return False
        if term in ("class_ability", "mastery") and _UNTICKED.search(line.raw) and not line.mark:
            self._open = None
            return False
        may_be_many = term in words.ITEMS and (is_inline or (is_plain and term in _SHORT))
        for text in _many(line.text) if may_be_many else [line.text]:
            name, rest = _parted(term, text, line.lead if text == line.text else "")
            self._open = _Entry(term, name, line, [rest] if rest else [])
            self._all.append(self._open)
        return True

    def write(self) -> None:
        draft, refresh = self._draft, []
        for entry in _merged(self._all):
            whole = "\n".join(filter(None, [entry.name, entry.text]))
            if words.says_nothing(entry.name) or words.is_prompt(entry.name):
                draft.note(_("Not filled in"), "" if words.says_nothing(whole) else whole)
            elif entry.term == "refresh":
                refresh.append(whole)
            elif entry.term in ("fallout", "resolved"):
                draft.add_fallout(whole, resolved=entry.term == "resolved")
            else:
                add_item(draft, ItemKind(entry.term), entry.name, entry.text)
        draft.add_refresh("\n".join(refresh))

    def names_armour(self) -> bool:
        return any(entry.term == "equipment" and _ARMOUR.search(entry.name) for entry in self._all)


def _breaks_off(text: str) -> bool:
    """As in a paragraph that was wrapped by hand."""
    return len(text) > 40 and text[-1] not in ".!?)"


def _stands_alone(line: SheetLine) -> bool:
    return line.lead.rstrip(":") == line.text.rstrip(":") or line.text.isupper()


def _has_name(line: SheetLine) -> bool:
    found = _AFTER_NAME.search(line.text)
    name = line.text[: found.start()] if found else ""
    is_named = 0 < len(name) <= 50 and not name[0].islower() and not re.search(r"[.,!?] ", name)
    return is_named or bool(line.lead)


def _is_entry(term: str, line: SheetLine, *, follows_list: bool, first: bool) -> bool:
    """For a line that is neither listed nor a heading, and so may be a remark."""
    if follows_list:
        return not line.after_gap and term in _DESCRIBED and _has_name(line)
    if term in _SHORT and (line.text.endswith(":") or len(line.text) > 3 * limits.NAME):
        return False
    if term in ("refresh", "fallout", "resolved"):
        is_short = len(line.text) <= limits.NAME and not is_sentence(line.text)
        return first or not line.after_gap or is_short or (term != "refresh" and _has_name(line))
    if _has_name(line):
        return True
    is_short = len(line.text) <= limits.NAME or term in _SHORT
    return is_short and (not is_sentence(line.text) or (first and term != "class_ability"))


def _many(text: str) -> list[str]:
    """Semicolons divide before commas, and a comma within an entry's own text does not."""
    if ";" not in text and _AFTER_NAME.search(text):
        return [text]
    sign = ";" if re.search(f";{_OUTSIDE_BRACKETS}", text) else ","
    pieces = re.split(sign + _OUTSIDE_BRACKETS, text.removesuffix("."))
    return [piece.strip() for piece in pieces if piece.strip()]


def _parted(term: str, text: str, lead: str) -> tuple[str, str]:
    """The name, with any brackets after it, and the rest."""
    if term not in words.ITEMS or term == "mastery":
        return text, ""
    if lead and lead != text and (brackets := _BRACKETS.match(text, len(lead))):
        name, rest = text[: brackets.end()], text[brackets.end() :]
    elif found := _AFTER_NAME.search(text):
        name, rest = text[: found.start()], text[found.end() :]
    else:
        name, rest = text, ""
    if tier := _TIER_LETTER.match(name):
        name = f"{name[tier.end() :]} ({tier[1]})"
    return name.rstrip(" :."), rest.lstrip(" :.,–—-")


def _merged(entries: list[_Entry]) -> list[_Entry]:
    """A bond may stand in a table of stress, and again under a heading with its story."""
    merged: list[_Entry] = []
    known: dict[tuple[str, str], _Entry] = {}
    for entry in entries:
        key = entry.term, key_of(re.split(r"[,(]", entry.name)[0])
        earlier = known.get(key) if entry.term in _DESCRIBED and key[1] else None
        if earlier and bool(earlier.line.level) != bool(entry.line.level):
            shorter, earlier.name = sorted([earlier.name, entry.name], key=len)
            earlier.texts += [shorter] * (not earlier.name.startswith(shorter)) + entry.texts
        else:
            known[key] = entry
            merged.append(entry)
    return merged
