"""Reads the log's own HTML as lines of text, so that a new kind of event needs no code here."""

import re
from dataclasses import dataclass, replace
from html.parser import HTMLParser

from sheets.discord import markup
from sheets.discord.markup import MessageLine, Run

_VOID = {"br", "hr", "img", "input"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = {"p", "div", "li", "tr", "pre", "blockquote", "summary", "dt", "dd", *_HEADINGS}
_CONTROLS = {"button", "form", "svg", "time", "template"}
# The entry's number and time, and what the table screen hides or only reads aloud.
_NOT_SHOWN = {"unfold", "step-tools", "for-members", "unseen"}
# By tag or class.
_STYLES = {
    **dict.fromkeys(("b", "strong", "mark", "speaker"), markup.BOLD),
    **dict.fromkeys(("em", "i"), markup.ITALIC),
    **dict.fromkeys(("s", "dropped"), markup.STRUCK),
    "highest": markup.BOLD,
    "die": markup.CODE,
}
_PREFIXES = {
    **dict.fromkeys(("why", "tags"), markup.SMALL),
    **dict.fromkeys(("quote", "blockquote"), markup.QUOTE),
    **dict.fromkeys(("chapter", *_HEADINGS), markup.HEADING),
}
# By class, or by an icon's name.
_SIGNS = {
    "critical_success": "🌟",
    "success": "✅",
    "success_at_cost": "☑️",
    "failure": "❌",
    "critical_failure": "💀",
    "wheel": "🕓",
    "#i-die": "🎲",
    "#i-fallout": "⚠️",
    "#i-wound": "🩸",
    "#i-sword": "⚔️",
    "#i-armour": "🛡️",
    "#i-moon": "🌙",
    "#i-undo": "↩️",
}


@dataclass(frozen=True)
class _Within:
    """What an element passes on to its content."""

    tag: str = ""
    is_shown: bool = True
    styles: frozenset[str] = frozenset()
    prefix: str = ""
    struck: bool = False
    keeps_breaks: bool = False
    # A die that stands alone says what kind it is.
    names_dice: bool = False


class _Reader(HTMLParser):
    def __init__(self, *, is_prose: bool) -> None:
        super().__init__()
        self.lines = [MessageLine()]
        self._open = [_Within()]
        self._is_prose = is_prose
        # For each open list, its last number, or None if it has bullets.
        self._lists: list[int | None] = []
        self._marker = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        outer, attributes = self._open[-1], dict(attrs)
        names = {tag, *(attributes.get("class") or "").split()}
        if tag in _BLOCKS or tag in ("br", "hr"):
            self._break()
        if tag in _VOID:
            return
        is_die_name = "unseen" in names and outer.names_dice and markup.CODE in outer.styles
        is_left_out = tag in _CONTROLS or names & _NOT_SHOWN or "hidden" in attributes
        within = replace(
            outer,
            tag=tag,
            is_shown=outer.is_shown and (is_die_name or not is_left_out),
            styles=outer.styles | {_STYLES[name] for name in names & _STYLES.keys()},
            prefix=min((_PREFIXES[n] for n in names & _PREFIXES.keys()), default=outer.prefix),
            struck=outer.struck or "undone" in names,
            keeps_breaks=outer.keeps_breaks or bool(names & {"written", "pre"}),
            names_dice=outer.names_dice or "small" in names,
        )
        if "tag" in names and self.lines[-1].text.strip():
            self._write(" · ", outer)
        if tag in ("td", "th"):
            self._write(" ", outer)
        if names >= {"p", "roll"}:
            self._write("🎲 ", within)
        for name in (names | {attributes.get("href") or ""}) & _SIGNS.keys():
            self._write(f" {_SIGNS[name]} ", self._open[-2] if tag == "use" else outer)
        self._count(tag, attributes.get("start") or "1")
        self._open.append(within)

    def _count(self, tag: str, start: str) -> None:
        if tag in ("ul", "ol"):
            self._lists.append(int(start) - 1 if tag == "ol" else None)
        elif tag == "li" and self._lists:
            number = self._lists[-1]
            self._lists[-1] = None if number is None else number + 1
            self._marker = markup.BULLET if number is None else f"{number + 1}. "

    def handle_endtag(self, tag: str) -> None:
        if tag not in [within.tag for within in self._open]:
            return
        while self._open.pop().tag != tag:
            pass
        if tag in ("ul", "ol"):
            self._lists.pop()
        if tag in _BLOCKS:
            self._break()
        if self._is_prose and len(self._open) == 1 and tag not in _HEADINGS:
            self.lines.append(MessageLine())

    def handle_data(self, data: str) -> None:
        within = self._open[-1]
        for number, text in enumerate(data.splitlines() if within.keeps_breaks else [data]):
            if number:
                self._break()
            self._write(text, within)

    def _break(self) -> None:
        if self.lines[-1].runs:
            self.lines.append(MessageLine())

    def _write(self, text: str, within: _Within) -> None:
        line = self.lines[-1]
        text = re.sub(r"\s+", " ", text)
        if not line.runs or line.runs[-1].text.endswith(" "):
            text = text.lstrip()
        if not text or not within.is_shown:
            return
        if not line.runs:
            line.prefix, line.struck = within.prefix + self._marker, within.struck
            self._marker = ""
        line.runs.append(Run(text, within.styles))


def lines_of(html: str, *, is_prose: bool = False) -> list[MessageLine]:
    """Prose has an empty line between its paragraphs."""
    reader = _Reader(is_prose=is_prose)
    reader.feed(html)
    reader.close()
    while reader.lines and not reader.lines[-1].runs:
        reader.lines.pop()
    return reader.lines
