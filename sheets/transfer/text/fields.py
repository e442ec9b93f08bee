"""The values of which a sheet has one: the name, the class, the background, the dice."""

import re

from django.utils.translation import gettext as _

from campaigns import limits
from rules.toughness import CHARACTER_DIE_SIZES
from sheets.transfer.character.draft import Draft
from sheets.transfer.text import names, words
from sheets.transfer.text.entries import is_sentence
from sheets.transfer.text.lines import SheetLine

_TOUGHNESS = re.compile(r"([0-9]{1,3}) ?(?:/|of|von) ?([0-9]{1,3})")
_DICE = re.compile(r"[dw]([0-9]{1,2})[ ,/]+[dw]([0-9]{1,2})[ ,/]+[dw]([0-9]{1,2})", re.IGNORECASE)


class Fields:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._values: dict[str, str] = {}
        self._title = ""
        self.has_title = False

    def set_title(self, text: str) -> None:
        self._title = self._name_in(text)
        self.has_title = not names.is_only_a_caption(text)

    def takes_as_title(self, line: SheetLine, *, is_first: bool) -> bool:
        """A line that is no heading may be the title, by its place or by its pronouns."""
        if self.has_title or line.depth or len(line.text) > limits.NAME:
            return False
        name, pronouns = names.name_and_pronouns(line.text)
        is_name = names.looks_like_a_name(name) and not words.trait_kind(name)
        if (is_name and (pronouns or is_first)) or (not name and (pronouns or is_first)):
            self.set_title(line.text)
            return True
        return False

    def add(self, term: str, line: SheetLine, is_inline: bool) -> bool:
        """Whether the line was taken. Of two values for one field, the first counts."""
        text = re.sub(r'^"([^"]*)"$', r"\1", line.text)
        if term in self._values or term == "aside" or words.is_prompt(text):
            return False
        if term == "toughness":
            return self._toughness(text)
        if term == "dice":
            return self._dice(text)
        if len(text) > limits.NAME or (is_sentence(text) and not is_inline):
            return False
        self._values[term] = self._name_in(text) if term == "name" else text
        return True

    def write(self) -> None:
        draft, values = self._draft, self._values
        draft.set_class(values.get("class", ""))
        title = names.without_class(self._title, draft.sheet.character_class)
        draft.set_name(values.get("name", ""), title)
        # Where a sheet has both, its "background" is the story of a life.
        draft.set_background(values.get("durance", ""))
        draft.set_background(values.get("background", ""))

    def _name_in(self, text: str) -> str:
        if len(text) > 2 * limits.NAME:
            self._draft.note("", text)
            return ""
        name, pronouns = names.name_and_pronouns(text)
        self._draft.note(_("Pronouns"), pronouns)
        return name

    def _toughness(self, text: str) -> bool:
        """The maximum follows from the abilities, so only what is missing from it counts."""
        found = _TOUGHNESS.fullmatch(text)
        if found is None or int(found[1]) > int(found[2]):
            return False
        self._draft.sheet.toughness_lost = int(found[2]) - int(found[1])
        self._values["toughness"] = text
        return True

    def _dice(self, text: str) -> bool:
        found = _DICE.fullmatch(text)
        sides = sorted(map(int, found.groups())) if found else []
        if not sides or not set(sides) <= set(CHARACTER_DIE_SIZES):
            return False
        sheet = self._draft.sheet
        sheet.smallest_die, sheet.middle_die, sheet.largest_die = sides
        self._values["dice"] = text
        return True
