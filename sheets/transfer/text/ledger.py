"""The account of a source: where each line went, what was asked, and what the user has decided."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec

from sheets.transfer.text.lines import Line, Values
from sheets.transfer.text.words import Words, keys_in


@dataclass(eq=False)
class Thing:
    """A line and those that go on with it. `texts` are its paragraphs, without its label.

    `said` is what the headings above it say, and `moved` what the user does. `title` heads it in
    the notes. `owner` is its class. Whoever builds from it says in `result` what that gave, and
    lists the entries in `made`.
    """

    to: str
    lines: list[Line]
    texts: list[str]
    title: str = ""
    said: Values = field(default_factory=dict)
    moved: Values = field(default_factory=dict)
    owner: "Thing | None" = None
    is_inline: bool = False
    # Where it has landed, if that is more exact than `to`.
    place: str = ""
    is_noted: bool = False
    result: list[str] = field(default_factory=list)
    made: list[Any] = field(default_factory=list)

    @property
    def line(self) -> Line:
        return self.lines[0]

    @property
    def text(self) -> str:
        return "\n".join(self.texts).strip()

    def note(self) -> None:
        """All of it goes into the notes, also if a part has found a field."""
        self.is_noted = True

    @property
    def went(self) -> str:
        if self.result or self.to in ("heading", "secret"):
            return self.place or self.to
        return "notes" if self.is_noted else "dropped"


@dataclass
class Ledger:
    """`moves` are by a line's id, and `answers` by a question's key. places.py lists both."""

    moves: Mapping[str, Values] = field(default_factory=dict)
    answers: Mapping[str, str] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)
    things: list[Thing] = field(default_factory=list)
    asked: dict[str, list[Line]] = field(default_factory=dict)

    def ask(self, key: str, *lines: Line) -> str:
        """The answer, or nothing while the question is open."""
        self.asked.setdefault(key, []).extend(lines)
        return self.answers.get(key, "")

    def settle(self, words: Words, result: object) -> list[Thing]:
        """What goes into the notes. That includes whatever has a word that is in no field."""
        kept = words.known | set(keys_in("\n".join(_texts_in(msgspec.to_builtins(result)))))
        for thing in self.things:
            if thing.is_noted or (thing.to == "dropped" and thing.moved):
                continue
            # Without a result, nothing has joined its lines or taken a label off them.
            lines = (line.raw if line.level else line.text for line in thing.lines)
            keys = set(keys_in(thing.text if thing.result else " ".join(lines))) - kept
            keys -= set(keys_in(" ".join([*thing.result, *(line.dropped for line in thing.lines)])))
            if any(_is_word(key) or (key.isdigit() and thing.place != "numbers") for key in keys):
                thing.note()
        return [thing for thing in self.things if thing.is_noted]


def as_written(things: Iterable[Thing]) -> str:
    written = []
    for line in (line for thing in things for line in thing.lines):
        head = f"{line.head}: " if line.head and not line.said.get("is_field") else ""
        written += [""] * line.after_gap + [head + line.raw]
    return "\n".join(written).strip("\n")


def _is_word(key: str) -> bool:
    """Not a die, or the letter that stands for a tick."""
    return key.isalpha() and (len(key) > 1 or not key.isascii())


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str | int):
        yield str(value)
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(each)
