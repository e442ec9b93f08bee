"""Stress, free slots, armour and the four abilities, as numbers or as rows of marks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from sheets.transfer.text.ledger import Thing
from sheets.transfer.text.words import FILLED, HOLLOW, MEASURES, NUMBERS, Words, says_nothing

_FILLED, _HOLLOW = FILLED + "xX*•#", HOLLOW + "oO"
_MARK = rf"(?:[{re.escape(_FILLED + _HOLLOW)}._·]|\[.?\]|\( \))\ufe0f?"
_TOKEN = re.compile(
    r"(?P<number>\+?[0-9]{1,4}(?:[.,]0)?)(?![0-9/–-]|[.,][0-9])"
    rf"|(?P<marks>{_MARK}(?: ?{_MARK}){{0,60}})(?![^\W\d_])"
    r"|(?P<word>[^\W\d_]+(?: [^\W\d_]+)?)"
    r"|(?P<stop>[,;\n]|\((?=[0-9]+ ))|[\s:=()|/?\ufe0f\U0001f300-\U0001faff]|[–—-](?![0-9])"
)


@dataclass(frozen=True)
class Count:
    """`is_stated` says that its own line names its measure, and not only a heading."""

    subject: str
    measure: str
    value: str
    is_stated: bool

    @property
    def number(self) -> int | None:
        digits = re.match(r"\+?([0-9]+)", self.value)
        return int(digits[1]) if digits else None

    @property
    def marks(self) -> tuple[int, int]:
        """How many are filled, and how many hollow."""
        row = re.sub(r"\[ ?\]|\( \)", "○", re.sub(r"\[[^ \]]\]", "x", self.value))
        return sum(map(row.count, _FILLED)), sum(map(row.count, _HOLLOW))


def counts_of(words: Words, thing: Thing) -> tuple[list[Count], bool]:
    """Without the words in italics with which a template explains a track."""
    text, said = thing.text, thing.said
    for gloss in thing.line.italic[:5]:
        if not thing.line.text.startswith(gloss) and not counts_in(words, gloss, "blood")[1]:
            text, thing.line.dropped = text.replace(gloss, "", 1), gloss
    return counts_in(words, text, said.get("subject", ""), said.get("measure", ""))


def counts_in(
    words: Words, text: str, subject: str = "", measure: str = ""
) -> tuple[list[Count], bool]:
    """What "Blood 2, +1 Mind" says, and whether that is all that the text holds."""
    found: list[Count] = []
    is_whole, leads = True, ""
    for clause in _clauses(words, text):
        subjects = [term for term, _value in clause if term in NUMBERS]
        measures = [term for term, _value in clause if term in MEASURES]
        values = [value for _term, value in clause if value]
        if ("", "") in clause or (values and not (subject or subjects)):
            is_whole = False
            continue
        # In "Stress: Blood 2, Mind 1", the first word counts for the whole line.
        if not found and subjects and clause[0][0] in MEASURES:
            leads = clause[0][0]
        subject = subjects[-1] if subjects else subject
        if len(measures) > len(values):
            measures = [a[0] for a, b in pairwise(clause) if a[0] in MEASURES and b[1]]
        # "Blood 2 Mind 1" and "2 Blood 1 Mind" both pair off in order.
        subjects = subjects if len(subjects) > 1 else [subject][: len(values)] * len(values)
        measures = measures if len(measures) > 1 else (measures or [leads]) * len(values)
        is_plain = len(values) < 2 or len({*subjects}) > 1 or len({*measures}) > 1
        if is_plain and len(subjects) == len(measures) == len(values):
            for each, stated, value in zip(subjects, measures, values, strict=True):
                found.append(Count(each, stated or measure, value, bool(stated)))
        elif values:
            is_whole = False
    return found, is_whole and (bool(subject) or says_nothing(text))


def _clauses(words: Words, text: str) -> Iterator[list[tuple[str, str]]]:
    """Runs of terms and values. What is neither has neither."""
    text, at = words.with_short_tracks(text), 0
    clause: list[tuple[str, str]] = []
    while at < len(text):
        token = _TOKEN.match(text, at)
        if token is None:
            clause.append(("", ""))
            at = len(text) if (stop := text.find(",", at)) < 0 else stop
            continue
        word = token["word"] or ""
        word = word if words.meaning(word) else word.partition(" ")[0]
        at = token.start() + len(word) if word else token.end()
        if token["stop"] or word in ("and", "und"):
            yield clause
            clause = []
        elif word and not says_nothing(word):
            term = words.meaning(word)
            clause.append((term if term in NUMBERS | MEASURES else "", ""))
        elif value := token["number"] or (token["marks"] or "").strip(". _·"):
            clause.append(("", value))
    yield clause
