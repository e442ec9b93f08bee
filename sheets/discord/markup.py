"""Lines of styled text, written in Discord's Markdown and fitted into its messages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

MESSAGE_LENGTH = 2_000
SMALL, QUOTE, HEADING, BULLET = "-# ", "> ", "### ", "- "
BOLD, ITALIC, STRUCK, CODE = "**", "*", "~~", "`"
_OUTERMOST_FIRST = (STRUCK, BOLD, ITALIC, CODE)
_CUT = "…"
# Also the colon of a link or an emoji's name, and the dot that would start a numbered list.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#-]|:(?=[/\w+])")
_NUMBERED = re.compile(r"^(\d+)\.(?= )")


@dataclass(frozen=True)
class Run:
    text: str
    styles: frozenset[str] = frozenset()


@dataclass
class MessageLine:
    prefix: str = ""
    runs: list[Run] = field(default_factory=list)
    struck: bool = False

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    def __str__(self) -> str:
        groups = groupby(self.runs, lambda run: run.styles - ({STRUCK} if self.struck else set()))
        parts = (_styled("".join(run.text for run in runs), styles) for styles, runs in groups)
        written = _NUMBERED.sub(r"\1\\.", "".join(parts).strip())
        return self.prefix + (_between(STRUCK, written) if self.struck else written)

    def part(self, start: int, end: int | None = None) -> "MessageLine":
        runs, at = [], 0
        for run in self.runs:
            last = None if end is None else max(0, end - at)
            runs.append(replace(run, text=run.text[max(0, start - at) : last]))
            at += len(run.text)
        return replace(self, runs=[run for run in runs if run.text])


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _between(mark: str, text: str) -> str:
    # Discord would read an escaped ~ or * at the end as the start of the closing mark.
    gap = "\u200b" if text.endswith(mark[0]) and text[:-1].endswith("\\") else ""
    return f"{mark}{text}{gap}{mark}"


def _styled(text: str, styles: frozenset[str]) -> str:
    core = text.strip()
    if not core:
        return text
    # Nothing can be escaped inside code.
    written = core.replace("`", "'") if CODE in styles else escaped(core)
    for mark in reversed(_OUTERMOST_FIRST):
        if mark in styles:
            written = _between(mark, written)
    return text.replace(core, written, 1)


def length(text: str) -> int:
    """Counts as JavaScript does, which is the stricter way."""
    return len(text.encode("utf-16-le")) // 2


def _fitting(line: MessageLine, room: int) -> int:
    """How many of its characters fit, if possible up to the end of a word."""
    text = line.text
    fits, too_many = 0, min(len(text), room) + 1
    while too_many - fits > 1:
        middle = (fits + too_many) // 2
        if length(str(line.part(0, middle))) <= room:
            fits = middle
        else:
            too_many = middle
    space = text.rfind(" ", fits // 2, fits)
    return space if space > 0 and fits < len(text) else fits


def one_message(lines: list[MessageLine], room: int = MESSAGE_LENGTH) -> str:
    """What is too long first loses its small print, oldest first, and then its end."""
    kept = [(line, str(line)) for line in lines]
    excess = sum(length(written) + 1 for _line, written in kept) - 1 - room
    for small in [each for each in kept[1:] if each[0].prefix == SMALL]:
        if excess > 0:
            kept.remove(small)
            excess -= length(small[1]) + 1
    if excess <= 0:
        return "\n".join(written for _line, written in kept)
    room -= len(_CUT)
    shown = []
    for line, written in kept:
        if length(written) > room:
            if count := _fitting(line, room):
                shown.append(str(line.part(0, count)))
            break
        shown.append(written)
        room -= length(written) + 1
    return "\n".join(shown) + _CUT


def _short_enough(lines: list[MessageLine]) -> Iterator[str]:
    for line in lines:
        while length(written := str(line)) > MESSAGE_LENGTH:
            count = _fitting(line, MESSAGE_LENGTH)
            yield str(line.part(0, count))
            line = line.part(count)
        yield written


def many_messages(lines: list[MessageLine]) -> list[str]:
    messages: list[str] = []
    for written in _short_enough(lines):
        if messages and length(messages[-1]) + 1 + length(written) <= MESSAGE_LENGTH:
            messages[-1] += f"\n{written}"
        else:
            messages.append(written)
    return [message.strip() for message in messages if message.strip()]
