"""Finds the labels in a line: plain, bold or listed, with or without a colon."""

import re
from dataclasses import dataclass

from sheets.transfer.text import words
from sheets.transfer.text.lines import SheetLine

_LABELS = words.SECTIONS | words.NUMBERS | {"foreign"}
_SEPARATOR = re.compile(r" ?(?:::?|：|=) ?| [-–—] | ?\.{3,} ?")
_NEXT_LABEL = re.compile(r"(?<![^ ,;|·/])(?=([^\W\d]{2,20}(?: [^\W\d]{2,20})?) ?:)")
_MARKS = re.compile(rf"[?\[{re.escape(words.FILLED[2:] + words.HOLLOW[2:])}]")
_ON_ONE_LINE = (words.SECTIONS | {"armour"}) - {"notes"}


@dataclass(frozen=True)
class Labelled:
    """`is_marked` says that a colon or bold type sets the label apart."""

    term: str
    label: str
    value: str
    is_marked: bool = True


def labelled(line: SheetLine) -> list[Labelled]:
    """Empty unless the line begins with a label. "Class: Knight | Durance: Pet" has two."""
    text = line.text
    for span in line.bold[:10]:
        if words.meaning(span) in _LABELS and not span.endswith(":"):
            text = re.sub(rf"\b{re.escape(span)}(?= [^-–—:=])", r"\g<0>:", text, count=1)
    found = [first] if (first := _first(text)) else []
    while found and found[-1].term not in words.NUMBERS | {"notes"} and len(found) < 10:
        last = found[-1]
        starts = (m.start() for m in _NEXT_LABEL.finditer(last.value) if _shares_lines(m[1]))
        start = next(starts, None)
        if start is None or not (following := _first(last.value[start:])):
            break
        value = last.value[:start].rstrip(" ,;|·/–—-")
        found[-1:] = [Labelled(last.term, last.label, value, last.is_marked), following]
    return found


def _shares_lines(label: str) -> bool:
    return words.meaning(label) in _ON_ONE_LINE


def _first(text: str) -> Labelled | None:
    if (term := words.meaning(text)) in _LABELS and not _MARKS.search(text):
        return Labelled(term, text.rstrip(":"), "")
    if separator := _SEPARATOR.search(text):
        label, value = text[: separator.start()], text[separator.end() :]
        term = words.meaning(label) or ("" if " - " in separator[0] else _longer(label, value))
        if term in _LABELS:
            return Labelled(term, label, value)
    elif text.isupper() and (term := words.heading_meaning(text)) in words.SECTIONS:
        return Labelled(term, text, "")
    parts = text.split(" ", 2)
    for length in (2, 1):
        label, value = " ".join(parts[:length]), " ".join(parts[length:])
        if value and not _MARKS.search(label) and (term := words.meaning(label)) in _LABELS:
            return Labelled(term, label, value, is_marked=False)
    return None


def _longer(label: str, value: str) -> str:
    """ "Skills & Domains: …" is a label, but "Blood Talent: …" may be an ability's name."""
    term = words.heading_meaning(label)
    return "" if term == "class_ability" and value else term
