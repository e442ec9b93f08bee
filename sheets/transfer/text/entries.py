"""An entry's name, its text, and the details that stand apart from them, such as a die."""

import re
from collections.abc import Container, Iterator, Mapping

from campaigns import limits
from rules.gear import split_tags
from sheets.transfer.text.details import detail, uses_in
from sheets.transfer.text.ledger import Thing
from sheets.transfer.text.lines import (
    Values,
    brackets_in,
    is_sentence,
    masked,
    name_and_rest,
    natural_case,
    split,
)
from sheets.transfer.text.words import GEAR, Words

_DIE = re.compile(r"(?:^|[(\[,;:\n] ?)1?[dw]([368])(?: \w+)?(?=$|[)\],;.\n])", re.IGNORECASE)
_BARE_DIE = re.compile(r"([^():]{1,100}?),? (1?[dDwW][368](?:,[^()]*)?)")
_BETWEEN_GEAR = "(?<=\0),? (?:and|und) "
_LONGEST_DETAILS = 300


def names_in(thing: Thing) -> list[str]:
    """One line may name several things. Semicolons divide before commas."""
    text, line = thing.texts[0], thing.line
    is_run = (line.is_plain and not thing.said.get("is_one")) or (
        thing.to == "mastery" and not line.depth
    )
    if not (thing.is_inline or (is_run and thing.to in GEAR | {"mastery"})) or (
        _BARE_DIE.fullmatch(text) and not thing.is_inline
    ):
        return split(text, _BETWEEN_GEAR) if thing.to in GEAR and text.endswith(")") else [text]
    if ";" in masked(text):
        parts = split(text.removesuffix("."), ";")
    elif thing.to == "mastery" or not name_and_rest(text)[1]:
        parts = split(text.removesuffix("."))
    else:
        parts = [text]
    is_prose = is_sentence(text) and any(masked(part).count(" ") > 4 for part in parts)
    return [text] if is_prose or len(parts) < 2 else parts


def entries_of(
    words: Words, thing: Thing, fields: Mapping[str, Container[str]]
) -> Iterator[Values]:
    """`fields` says which details each kind can hold. Any other stays in the text."""
    *others, last = names_in(thing)
    for text in others:
        yield Entry(words, thing.to, fields).read(text)
    yield Entry(words, thing.to, fields).read(
        last, "" if others else thing.line.lead, thing.texts[1:]
    )


class Entry:
    def __init__(self, words: Words, kind: str, fields: Mapping[str, Container[str]]) -> None:
        self._words, self._fields = words, fields
        self._values: Values = {"kind": kind}

    @property
    def _kind(self) -> str:
        return str(self._values["kind"])

    def read(self, text: str, lead: str = "", paragraphs: list[str] | None = None) -> Values:
        paragraphs = paragraphs or []
        if self._kind in GEAR and (bare := _BARE_DIE.fullmatch(text)):
            text = f"{bare[1]} ({bare[2]})"
        # A die in a paragraph's bracket is that of another thing, such as a knife in a bag.
        dice = _DIE.findall("\n".join([text, *(masked(each) for each in paragraphs)]))
        if self._kind == "equipment" and len(dice) == 1:
            self._values["kind"] = "weapon"
        # A column may say what kind of thing it is, and so what the other details mean.
        paragraphs = [each for each in paragraphs if not self._takes(each, only="kind")]
        name, rest = (text, "") if self._kind == "mastery" else self._parted(text, lead)
        texts = [each for each in [rest, *paragraphs] if not self._takes(each.removeprefix("- "))]
        if self._values["kind"] == "weapon" and "damage" not in self._values and _DIE.search(text):
            self._values["kind"] = "equipment"
        values = self._values | {"name": natural_case(name), "text": "\n".join(texts).strip()}
        if "uses" in self._fields[self._kind]:
            return uses_in(f"{name} {values['text']}") | values
        return values

    def _parted(self, text: str, lead: str) -> tuple[str, str]:
        name, rest = name_and_rest(text, lead if text.startswith(lead) else "")
        if self._kind in ("fallout", "bond") and rest and self._takes(name):
            name, rest = name_and_rest(rest)
        for start, end in reversed(brackets_in(rest)):
            if (not start or not rest[end:].strip(".")) and self._takes(rest[start + 1 : end - 1]):
                rest = f"{rest[:start]}{rest[end:]}".strip().lstrip(" :.,–—-")
        for start, end in reversed(brackets_in(name)):
            before, after = name[:start].strip(), name[end:].strip(" ,.")
            is_taken = bool(before or after) and self._takes(
                name[start + 1 : end - 1], as_tags=True
            )
            bracket = "" if is_taken else name[start:end]
            first, _comma, others = bracket[1:-1].partition(", ")
            if self._words.meaning(first.partition(" ")[0]) == "armour" and self._takes(first):
                is_taken, bracket = True, others
            if is_taken or (self._kind in ("ability", "fallout", "background") and before):
                left = (bracket, after if before else "", rest)
                name, rest = before or after, " ".join(filter(None, left))
        return name, rest

    def _takes(self, text: str, *, as_tags: bool = False, only: str = "") -> bool:
        """Only if it understands all of them, and none says otherwise than one before it."""
        if len(text) > _LONGEST_DETAILS or not text:
            return False
        values = dict(self._values)
        is_whole = self._words.meaning(text.partition(":")[0]) in ("tags", "class", "source")
        for part in [text] if is_whole else split(text.rstrip("."), "[,;]| – "):
            found = detail(self._words, part, self._kind) or {}
            if not found or not all(key in self._fields[self._kind] for key in found):
                may_be_tag = self._kind == "weapon" and (as_tags or _DIE.search(masked(text)))
                found = {"tags": split_tags(part)} if may_be_tag and part.count(" ") < 3 else {}
            if not found or (only and only not in found):
                return False
            for key, value in found.items():
                if isinstance(value, list):
                    values[key] = value = [*values.get(key, ()), *value]
                if key == "kind":
                    values[key] = value
                if values.setdefault(key, value) != value:
                    return False
        tags, effects = values.get("tags", []), values.get("effects", [])
        fits = len(tags) <= limits.TAGS and all(len(tag) <= limits.NAME for tag in tags)
        if not fits or len(effects) > limits.EFFECTS or values == self._values:
            return False
        self._values = values
        return True
