"""Skills and domains. A sheet may name those that the character has, or list all and mark them."""

import re
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from campaigns.models import TraitKind
from sheets.transfer.character.draft import Draft
from sheets.transfer.character.terms import key_of
from sheets.transfer.text import words
from sheets.transfer.text.lines import SheetLine

_SIGNS = re.escape(words.FILLED[2:] + words.HOLLOW[2:])
_BOX = rf"\[.?\]|\(.?\)|[{_SIGNS}]\ufe0f?"
_SEPARATOR = re.compile(r"[,;/&·•|](?![^()]{0,100}\))| and | und ")
_GLOSS = re.compile(r" [-–—] |: ?| (?=\()")
_BEFORE = re.compile(rf"({_BOX}|[^\W\d](?= )) ?")
_AFTER = re.compile(rf" ?({_BOX}|(?<= )\S|(?<= )(?:yes|no|ja|nein))$", re.IGNORECASE)
_KINDS = {"skills": TraitKind.SKILL, "domains": TraitKind.DOMAIN}
# Nobody has this many of the nine, so such a list is the printed one.
_NEARLY_ALL, _ALL = 8, 9
_LONGEST_NAME = 3


@dataclass
class _Listed:
    name: str
    mark: bool | None
    is_bold: bool


@dataclass
class Traits:
    listed: dict[TraitKind, list[_Listed]] = field(default_factory=dict)
    glossed: list[SheetLine] = field(default_factory=list)

    def add(self, section: str, line: SheetLine) -> bool:
        """Whether the line says nothing but which of them the character has."""
        text = line.text
        for gloss in line.italic[:_ALL]:
            if not text.startswith(gloss) and not words.trait_kind(_SEPARATOR.split(gloss)[0]):
                text = text.replace(gloss, "", 1)
        if text != line.text:
            self.glossed.append(line)
        if text.startswith("[") and text.endswith("]") and not _BEFORE.match(text):
            text = text[1:-1]
        text = text.replace("()", "").strip(" -–—:.")
        mark, is_whole = line.mark, True
        for piece in _pieces(text):
            name, own_mark, rest = _parted(piece)
            kind = words.trait_kind(name)
            if not kind and len(name.split()) <= _LONGEST_NAME and not rest:
                kind = _KINDS.get(section)
            if kind and not words.says_nothing(name):
                is_bold = any(name in span for span in line.bold)
                entry = _Listed(name, mark if own_mark is None else own_mark, is_bold)
                self.listed.setdefault(kind, []).append(entry)
            is_whole = is_whole and (words.says_nothing(piece) or bool(kind and not rest))
            mark = None
            if rest and not rest.startswith("("):
                break
        return is_whole

    def write(self, draft: Draft) -> None:
        # Where even a skill that one lacks has words in italics, they are the template's.
        if not any(line.mark is False for line in self.glossed):
            draft.note(_("Skills"), "\n".join(line.raw for line in self.glossed))
        for kind, entries in self.listed.items():
            owned = dict.fromkeys(_owned(draft, entries))
            for name in owned:
                draft.add_trait(kind, name)
            others = (entry.name for entry in entries if entry.name not in owned)
            unknown = ", ".join(name for name in others if not words.trait_kind(name))
            draft.note(_("Listed, but not marked"), unknown)


def _owned(draft: Draft, entries: list[_Listed]) -> list[str]:
    if any(entry.mark is not None for entry in entries):
        return [entry.name for entry in entries if entry.mark]
    known = {key_of(entry.name) for entry in entries if words.trait_kind(entry.name)}
    if len(known) < _NEARLY_ALL:
        return [entry.name for entry in entries]
    bold = [entry.name for entry in entries if entry.is_bold]
    if 0 < len(bold) < len(entries):
        return bold
    if len(known) < _ALL:
        draft.note(_("Listed, but not marked"), ", ".join(entry.name for entry in entries))
    draft.warn(_("A list of all skills or domains has no marks, so none of them was taken."))
    return []


def _pieces(text: str) -> list[str]:
    """Boxes divide too: "[x] Fight [ ] Fix" and "Fight [x] Fix [ ]"."""
    if len(re.findall(_BOX, text)) > 1 and not _SEPARATOR.search(text):
        leads = re.match(_BOX, text)
        text = re.sub(f"({_BOX})", r",\1" if leads else r"\1,", text)
    pieces = [piece.strip(" \"'") for piece in _SEPARATOR.split(text)]
    # Names may also stand in a row with nothing between them.
    spaced = re.findall(r"(?i)(?:(?:high|low) )?\S+", text)
    return spaced if len(pieces) == 1 and all(map(words.trait_kind, spaced)) else pieces


def _parted(piece: str) -> tuple[str, bool | None, str]:
    """The name, its mark, and whatever else follows."""
    mark = None
    if before := _BEFORE.match(piece):
        mark, piece = words.mark(before[1]), piece[before.end() :]
    gloss = _GLOSS.search(piece)
    name, rest = (piece[: gloss.start()], piece[gloss.end() :]) if gloss else (piece, "")
    if rest and words.mark(rest) is not None:
        return name, words.mark(rest), ""
    if (after := _AFTER.search(name)) and words.mark(after[1]) is not None:
        mark, name = words.mark(after[1]), name[: after.start()]
    return name.strip(), mark, rest
