"""Stress, free slots, armour and the four abilities, as numbers or as rows of marks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from django.utils.translation import gettext as _

from campaigns import limits
from rules.stress import Track
from rules.toughness import ABILITIES
from sheets.core import labels
from sheets.transfer.character.draft import Draft
from sheets.transfer.text import words
from sheets.transfer.text.lines import SheetLine

_SIGNS = re.escape(words.FILLED + words.HOLLOW)
_MARK = rf"(?:[{_SIGNS}._·]|\[.?\]|\( \))\ufe0f?"
_TOKEN = re.compile(
    r"(?P<number>\+?[0-9]{1,4}(?:[.,]0)?)(?![0-9/–-]|[.,][0-9])"
    rf"|(?P<marks>{_MARK}(?: ?{_MARK}){{0,60}})(?![^\W\d_])"
    r"|(?P<word>[^\W\d_]+(?: [^\W\d_]+)?)"
    r"|(?P<stop>[,;])|[\s:=()|/–—?-]"
)
_BLANK_ROW = 4


@dataclass(frozen=True)
class Count:
    subject: str
    measure: str
    value: str


def counts_in(text: str, measure: str = "") -> tuple[list[Count], bool]:
    """What "Blood 2, +1 Mind" says, and whether that is all that the text holds."""
    found: list[Count] = []
    subject, is_whole = "", True
    for clause in _clauses(text):
        said = [value for kind, value in clause if kind != "value"]
        values = [value for kind, value in clause if kind == "value"]
        if "" in said or (not subject and not set(said) & words.NUMBERS):
            is_whole = is_whole and not clause
            continue
        # "Blood 2 Mind 1" and "2 Blood 1 Mind" both pair off in order.
        subjects = [term for term in said if term in words.NUMBERS]
        measures = [term for term in said if term in words.MEASURES]
        subject = subjects[-1] if subjects else subject
        if len(subjects) == len(values) and len(measures) <= 1:
            found += map(Count, subjects, (measures or [measure]) * len(values), values)
        elif len(subjects) <= 1 and len(measures) == len(values):
            found += map(Count, [subject] * len(values), measures, values)
        elif len(subjects) <= 1 and (ordered := _after_measures(subject, clause)):
            found += ordered
        elif values:
            is_whole = False
    return found, is_whole and bool(subject)


def _after_measures(subject: str, clause: list[tuple[str, str]]) -> list[Count]:
    """For "slots - stress 2", where one of the two has no value."""
    pairs = pairwise(clause)
    found = [
        Count(subject, a[1], b[1]) for a, b in pairs if a[1] in words.MEASURES and b[0] == "value"
    ]
    return found if len(found) == sum(kind == "value" for kind, _value in clause) else []


def _clauses(text: str) -> Iterator[list[tuple[str, str]]]:
    """Runs of values and terms. What is neither is a term without a meaning."""
    clause: list[tuple[str, str]] = []
    at = 0
    while at < len(text):
        if own := words.own_track_at(text, at):
            clause.append(("term", str(own.lastgroup)))
            at = own.end()
            continue
        token = _TOKEN.match(text, at)
        if token is None:
            clause.append(("term", ""))
            at = len(text) if (stop := text.find(",", at)) < 0 else stop
            continue
        at = token.end()
        word = token["word"] or ""
        if word and not words.meaning(word):
            word = word.partition(" ")[0]
            at = token.start() + len(word)
        if token["stop"] or word in ("and", "und"):
            yield clause
            clause = []
        elif word and not words.says_nothing(word):
            term = words.meaning(word)
            clause.append(("term", term if term in words.NUMBERS | words.MEASURES else ""))
        elif value := token["number"] or (token["marks"] or "").strip(". _·"):
            clause.append(("value", value))
    yield clause


def _marks(value: str) -> tuple[int, int]:
    """How many are filled, and how many hollow."""
    value = re.sub(r"\[ ?\]|\( \)", "○", re.sub(r"\[[^ \]]\]", "x", value))
    return sum(map(value.count, words.FILLED)), sum(map(value.count, words.HOLLOW))


@dataclass
class Numbers:
    """Collects first, because a row of marks only makes sense beside the others."""

    counts: list[tuple[Count, str]] = field(default_factory=list)
    glossed: dict[str, None] = field(default_factory=dict)

    def add(self, line: SheetLine, measure: str) -> bool:
        """Whether the line holds nothing else. `measure` is what the heading above it says."""
        text = line.text
        first = text.partition(" ")[0]
        is_named = words.own_track_at(text, 0) or words.meaning(first) in words.NUMBERS
        for gloss in line.italic[:5] if is_named else ():
            if not text.startswith(gloss) and not counts_in(f"blood {gloss}")[1]:
                text = text.replace(gloss, "", 1)
                self.glossed[line.raw] = None
        counts, is_whole = counts_in(text, measure)
        if is_whole or measure or is_named:
            self.counts += [(count, line.raw) for count in counts if count.subject != "total"]
        is_empty = words.says_nothing(text) or (bool(measure) and text == "0")
        return is_whole or is_empty

    def write(self, draft: Draft) -> None:
        # Words in italics beside most of the tracks are the template's.
        if len(self.glossed) <= len(Track) / 2:
            draft.note(_("Stress"), "\n".join(self.glossed))
        values: dict[tuple[str, str], str] = {}
        has_stress = any(count.measure == "stress" for count, _raw in self.counts)
        unclear: dict[str, None] = {}
        for count, raw in self.counts:
            measure = self._measure(count, has_stress=has_stress)
            if (
                not measure
                or values.setdefault((count.subject, measure), count.value) != count.value
            ):
                unclear[raw] = None
        if unclear:
            draft.note(_("Unclear numbers"), "\n".join(unclear))
            draft.warn(
                _(
                    "Some numbers stand twice, or do not say whether they are stress or free "
                    "slots. They are in the notes."
                )
            )
        # Under "Stress", armour is what is marked only if the sheet also says how much there is.
        if ("armour", "slots") not in values and ("armour", "stress") in values:
            values["armour", "slots"] = values.pop(("armour", "stress"))
        _write(draft, _counted(draft, values))

    @staticmethod
    def _measure(count: Count, *, has_stress: bool) -> str:
        if count.subject in ABILITIES:
            return "points"
        if count.measure in ("slots", "stress"):
            return count.measure
        is_bonus = not count.value[0].isdigit() and not _marks(count.value)[0]
        is_told_apart = count.measure == "resistances" and (has_stress or not count.value.isdigit())
        return "slots" if count.subject == "armour" or is_bonus or is_told_apart else ""


def _counted(draft: Draft, values: dict[tuple[str, str], str]) -> dict[tuple[str, str], str]:
    rows = {key: _marks(value) for key, value in values.items() if not value[-1].isdigit()}
    slots = [marks for (subject, measure), marks in rows.items() if measure == "slots"]
    is_blank = len(slots) >= len(Track) and len(set(slots)) == 1 and slots[0][1] >= _BLANK_ROW
    hollow_counts = not is_blank and not any(filled for filled, _hollow in slots)
    counted = {
        key: str(hollow if hollow_counts and key[1] == "slots" else filled)
        for key, (filled, hollow) in rows.items()
    }
    if any(filled and hollow for filled, hollow in slots):
        draft.warn(_("In rows of free slots, only the filled marks were counted."))
    return values | counted


def _write(draft: Draft, values: dict[tuple[str, str], str]) -> None:
    for track in Track:
        draft.set_free_slots(track, values.get((track, "slots"), ""))
        draft.set_stress(track, values.get((track, "stress"), ""))
    boxes = draft.number(_("Armour"), values.get(("armour", "slots"), ""), limits.BOXES)
    marked = values.get(("armour", "stress"), "")
    draft.set_armour(boxes, marked)
    for name, label in labels.ABILITY.items():
        points = draft.number(str(label), values.get((name, "points"), ""), limits.ABILITY)
        setattr(draft.sheet, name, points)
