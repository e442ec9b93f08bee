"""The skills and domains that a line names, and how it marks them."""

import re
from dataclasses import dataclass

from campaigns.models import TraitKind
from sheets.transfer.text.ledger import Thing
from sheets.transfer.text.lines import split
from sheets.transfer.text.words import FILLED, HOLLOW, Words, mark, says_nothing, term_of

_BOX = rf"\[.?\]|\([ xXoO{FILLED}]?\)|[{FILLED}{HOLLOW}]\ufe0f?"
_SEPARATOR = r"[,;/&·•|]| and | und "
_GLOSS = re.compile(r" [-–—] |: ?| (?=\()")
_BEFORE = re.compile(rf"({_BOX}|[^\W\d](?= )) ?")
_AFTER = re.compile(rf" ?({_BOX}|(?<= )\w+|(?<= )\S)$")
_FOOTNOTE = "*†‡^+★°¹²³! "
_KINDS = {"skills": TraitKind.SKILL, "domains": TraitKind.DOMAIN}
_LONGEST_NAME = 3


@dataclass(eq=False)
class NamedTrait:
    """Bold type or a star may mean that one has it, or something more."""

    thing: Thing
    kind: TraitKind
    name: str
    mark: bool | None
    is_bold: bool
    is_starred: bool
    is_mastered: bool


def traits_in(words: Words, thing: Thing, *, crosses_deny: bool = False) -> list[NamedTrait]:
    """It notes a thing that says more than that."""
    line, text, found = thing.line, thing.texts[0], []
    for gloss in line.italic[:9]:
        if not text.startswith(gloss) and not words.trait_kind(split(gloss + ",-", _SEPARATOR)[0]):
            text, line.dropped = text.replace(gloss, "", 1), f"{line.dropped} {gloss}".strip()
    if text.startswith("[") and text.endswith("]") and not _BEFORE.match(text):
        text = text[1:-1]
    ticked = line.mark
    if crosses_deny:
        text, ticked = (
            re.sub("[✗✘]", "☐", text),
            ticked and not re.search("[✗✘]", line.raw.replace(text, "")),
        )
    for piece in _pieces(words, text.replace("()", "").strip(" -–—:.")):
        name, own_mark, rest = _parted(piece)
        bare = name.strip(_FOOTNOTE)
        is_name = bare.count(" ") < _LONGEST_NAME and "or" not in (
            term_of("small", w) for w in bare.split()
        )
        kind = words.trait_kind(bare) or (_KINDS.get(thing.to) if is_name and not rest else None)
        is_mastered = words.meaning(rest) == "mastery"
        if kind and not says_nothing(bare):
            is_bold = any(bare in span for span in line.bold)
            ticked = ticked if own_mark is None else own_mark
            found.append(NamedTrait(thing, kind, bare, ticked, is_bold, bare != name, is_mastered))
        if not says_nothing(piece) and (not kind or (rest and not is_mastered)):
            thing.note()
        ticked = None
        if rest and not rest.startswith("("):
            break
    if any(thing.texts[1:]):
        thing.note()
    return found


def _pieces(words: Words, text: str) -> list[str]:
    """Boxes divide too: "[x] Fight [ ] Fix" and "Fight [x] Fix [ ]"."""
    if words.trait_kind(text) and len(re.findall(_BOX, text)) < 2:
        return [text]
    if len(re.findall(_BOX, text)) > 1 and not re.search(_SEPARATOR, text):
        text = re.sub(f"({_BOX})", r",\1" if re.match(_BOX, text) else r"\1,", text)
    pieces = [piece.strip(" \"'") for piece in split(text, _SEPARATOR)]
    # Names may also stand in a row with nothing between them.
    spaced: list[str] = []
    for word in text.split():
        is_begun = bool(spaced) and not words.trait_kind(spaced[-1])
        spaced[len(spaced) - is_begun :] = [f"{spaced[-1]} {word}" if is_begun else word]
    return spaced if len(pieces) == 1 and all(map(words.trait_kind, spaced)) else pieces


def _parted(piece: str) -> tuple[str, bool | None, str]:
    """The name, its mark, and whatever else follows."""
    ticked, piece = None, piece.replace(" (*)", "*")
    if before := _BEFORE.match(piece):
        ticked, piece = mark(before[1]), piece[before.end() :]
    gloss = _GLOSS.search(piece)
    name, rest = (piece[: gloss.start()], piece[gloss.end() :]) if gloss else (piece, "")
    if rest and mark(rest) is not None and not re.fullmatch(r"\([^\WxX]\)", rest):
        return name, mark(rest), ""
    after = _AFTER.search(name)
    if after and mark(after[1]) is not None and after[1].strip("()") not in _FOOTNOTE:
        ticked, name = mark(after[1]), name[: after.start()]
    return name.strip(), ticked, rest
