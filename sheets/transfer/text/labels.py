"""Finds the labels in a line: plain, bold or listed, with or without a colon."""

import re
from dataclasses import dataclass

from sheets.transfer.text.lines import Line, Values
from sheets.transfer.text.words import (
    FILLED,
    HOLLOW,
    KITS,
    NUMBERS,
    SECTIONS,
    TRACKS,
    Words,
    keys_in,
    term_of,
)

_LABELS = SECTIONS | NUMBERS | KITS | {"foreign", "further", "difficulty"}
_SEPARATOR = re.compile(r" ?(?:::?|：|=) ?| [-–—] | ?\.{3,} ?")
_NEXT_LABEL = re.compile(r"(?<![^ ,;|·/])(?=([^\W\d]{2,20}(?: [^\W\d]{2,20})?) ?:)")
_MARKS = re.compile(rf"[?\[(={FILLED}{HOLLOW}0-9]|[.,]$")
_MOST_IN_A_LINE = 10


@dataclass(frozen=True)
class Labelled:
    """`is_marked` says that a colon or bold type sets the label apart."""

    term: str
    label: str
    value: str
    is_marked: bool = True


def label_of(words: Words, line: Line) -> Labelled | None:
    return _first(words, _with_colons(words, line))


def labelled_parts(words: Words, line: Line) -> list[str]:
    """ "Class: Knight | Durance: Pet" has two."""
    rest, parts = _with_colons(words, line), list[str]()
    sharing = (SECTIONS | {"armour"}) - {"notes"}
    while len(parts) < _MOST_IN_A_LINE and (found := _first(words, rest)):
        starts = _NEXT_LABEL.finditer(rest, len(rest) - len(found.value))
        start = next((at.start() for at in starts if words.meaning(at[1]) in sharing), 0)
        if not start or found.term in NUMBERS | {"notes"}:
            break
        parts.append(rest[:start].rstrip(" ,;|·/–—-"))
        rest = rest[start:]
    return [*parts, rest]


def _with_colons(words: Words, line: Line) -> str:
    text = line.text
    for span in line.bold[:_MOST_IN_A_LINE]:
        if words.meaning(span) in _LABELS and not span.endswith((":", ".")):
            text = re.sub(rf"\b{re.escape(span)}(?= [^-–—:=])", r"\g<0>:", text, count=1)
    return text


def _first(words: Words, text: str) -> Labelled | None:
    if (term := words.meaning(text)) in _LABELS and not _MARKS.search(text):
        return Labelled(term, text.rstrip(":"), "")
    if separator := _SEPARATOR.search(text):
        label, value = text[: separator.start()], text[separator.end() :]
        # "Skills & Domains: …" is a label, but "Blood Talent: …" may be an ability's name.
        longer = "" if " - " in separator[0] else words.heading(label)
        term = words.meaning(label) or (
            "" if longer in ("ability", "fallout") and value else longer
        )
        if term in _LABELS and not label.startswith("("):
            return Labelled(term, label, value)
    elif text.isupper() and text[-1] != "." and (term := words.heading(text)) in SECTIONS:
        return Labelled(term, text, "")
    parts = text.split(" ", 2)
    for length in (2, 1):
        label, value = " ".join(parts[:length]), " ".join(parts[length:])
        if value and not _MARKS.search(label) and (term := words.meaning(label)) in _LABELS:
            return Labelled(term, label, value, is_marked=False)
    return None


def rank_of(words: Words, text: str, kind: str) -> tuple[str, Values] | None:
    """For "Low advances", "Minor blood fallout" or a bare "MITTEL", which `kind` makes clear."""
    if len(text) > 60 or re.search(r"[.,]$|[(\[]", text):
        return None
    keys = keys_in(words.with_short_tracks(text))
    named = [key for key in keys if words.meaning(key) in ("ability", "fallout")]
    kind = words.meaning(named[0]) if named else kind
    said: Values = {}
    for key in (key for key in keys if key not in named):
        term = words.meaning(key)
        if kind == "fallout" and (severity := term_of("severity", key)):
            field, value = "severity", severity
        elif kind == "fallout" and (term in TRACKS or term == "bond"):
            field, value = "track", term
        elif kind != "fallout" and len(keys) <= 2 and (tier := term_of("tier", key)):
            kind, field, value = "ability", "tier", tier
        else:
            return None
        if said.setdefault(field, value) != value:
            return None
    return (kind, said) if said else None
