"""The one reading of Markdown. Drawing, links, the search, imports and Discord all use its tree."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import pyromark
from django.utils.translation import gettext as _

from campaigns import limits

# In a table, Obsidian writes the bar as `\|`.
LINK = re.compile(r"\[\[(?P<title>[^\[\]|\n]{1,300}?)(?:\\?\|(?P<words>[^\[\]\n]{0,300}))?\]\]")
PICTURE = re.compile(r"(?P<key>[0-9a-f]{12})\.webp")
# The parser gets a number in place of each. So a link's bar ends no cell, and `<` begins no HTML.
_SET_ASIDE = re.compile(
    rf"(?<!\\)(?:(?P<embed>!)?{LINK.pattern}"
    r"|(?<!\]\()<(?![\w+.-]{1,64}[:@][^\s<>]{0,2000}>))|\ue000"
)
_NUMBERED = re.compile(r"\ue000(\d{1,7})\ue001")
_RULE_OF_A_TABLE = re.compile(r"[ \t>|:-]*")
_PARSER = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
)
_CALLOUT = re.compile(r"\[!(?P<type>[^\]|]{1,40})(?:\|[^\]]{0,40})?\](?P<fold>[+-]?) *")
_BREAKS = ("SoftBreak", "HardBreak")
# More than any text of a page has. A note that is imported may be longer.
_MOST_EVENTS = 150_000


class TooHard(Exception):
    """Drawing it would stall the server. Its message says why."""


@dataclass(slots=True)
class Node:
    """`kind` and `value` are pulldown-cmark's, such as "Heading" with its level, or "Text".

    Ours are "WikiLink", whose value matches LINK and a `!` as `embed`, and "Callout", whose first
    child is its title. `start` and `end` are its place in the text.
    """

    kind: str
    value: Any
    start: int
    end: int
    children: list["Node"] = field(default_factory=list)

    def walk(self) -> Iterator["Node"]:
        """Itself and all within it, in the order of the text."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def find(self, *kinds: str) -> Iterator["Node"]:
        return (node for node in self.walk() if node.kind in kinds)


def parse(text: str) -> Node:
    """Raises TooHard."""
    _refuse_ragged_tables(text)
    prepared, places, aside = _prepared(text)
    root = Node("Document", None, 0, len(text))
    path, cells = [root], 0
    event: Any
    for count, (event, span) in enumerate(_PARSER.events_with_range(prepared)):
        kind, value = _named(event)
        start, end = places[span["start"]], places[span["end"]]
        if kind == "End":
            _finish(path.pop(), aside)
        elif kind == "Start":
            path[-1].children.append(node := Node(*_named(value), start, end))
            path.append(node)
            cells += node.kind == "TableCell"
            _refuse_past_limits(cells=cells, depth=len(path))
        elif kind in ("Text", "Html", "InlineHtml"):
            _add_text(path[-1], value, start, end, aside)
        else:
            value = _restored(value, aside) if isinstance(value, str) else value
            path[-1].children.append(Node(kind, value, start, end))
        if count > _MOST_EVENTS:
            raise TooHard(_("This text has too much markup. Divide it into several pages."))
    return root


def read(text: str) -> Node:
    """A text that is too hard, which an import may have stored, is one node of the kind "Plain"."""
    try:
        return parse(text)
    except TooHard:
        return Node("Plain", text, 0, len(text))


@lru_cache(maxsize=32)
def checked_links(text: str) -> tuple[re.Match[str], ...]:
    """Raises TooHard. An edit is read before the lock is taken, and finds this at hand under it."""
    return tuple(node.value for node in parse(text).find("WikiLink"))


def wiki_links(text: str) -> tuple[re.Match[str], ...]:
    """Code holds no links, and neither does a text that is too hard."""
    try:
        return checked_links(text) if "[[" in text else ()
    except TooHard:
        return ()


def rewritten(text: str, stretches: Iterable[tuple[int, int, str]]) -> str:
    """With other words from each start to its end. They are in order; one inside another yields."""
    parts, position = [], 0
    for start, end, words in stretches:
        if start >= position:
            parts += [text[position:start], words]
            position = end
    return "".join([*parts, text[position:]])


def picture_in(link: re.Match[str]) -> str | None:
    """The key of the picture that a WikiLink embeds."""
    found = link["embed"] and PICTURE.fullmatch(link["title"])
    return found["key"] if found else None


def words_of(link: re.Match[str]) -> str:
    return (link["words"] or "").strip() or link["title"].strip().partition("#^")[0]


def _named(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _refuse_past_limits(*, cells: int = 0, depth: int = 0) -> None:
    if cells > limits.TABLE_CELLS:
        message = _("The tables of one text can have at most %(limit)s cells.")
        raise TooHard(message % {"limit": limits.TABLE_CELLS})
    if depth > limits.MARKDOWN_DEPTH:
        message = _("Lists, quotations and emphasis can be nested at most %(limit)s deep.")
        raise TooHard(message % {"limit": limits.MARKDOWN_DEPTH})


def _refuse_ragged_tables(text: str) -> None:
    """The parser fills up every short row before it tells of the first. This count is generous."""
    cells = width = 0
    for line in re.split(r"\r\n?|\n", text) if "|" in text else ():
        if not line.strip(" \t"):
            width = 0
        elif _RULE_OF_A_TABLE.fullmatch(line):
            width = max(width, line.count("|") + 1)
        cells += width
    _refuse_past_limits(cells=cells // 5)


def _prepared(text: str) -> tuple[str, list[int], list[re.Match[str]]]:
    """What the parser gets, the place in `text` of each of its bytes, and what was set aside."""
    aside = list(_SET_ASIDE.finditer(text))
    parts, places, position = [], list[int](), 0
    for number, found in enumerate([*aside, None]):
        plain = text[position : found.start() if found else None]
        parts.append(plain)
        if plain.isascii():
            places += range(position, position + len(plain))
        else:
            places += (at for at, letter in enumerate(plain, position) for _ in letter.encode())
        if found:
            parts.append(f"\ue000{number}\ue001")
            places += [found.start()] * len(parts[-1].encode())
            position = found.end()
    # The parser can drop the words after a carriage return that stands alone.
    return re.sub(r"\r(?!\n)", "\n", "".join(parts)), [*places, len(text)], aside


def _restored(value: str, aside: list[re.Match[str]]) -> str:
    def original(found: re.Match[str]) -> str:
        # An address can spell such a number with entities.
        return aside[int(found[1])][0] if int(found[1]) < len(aside) else ""

    return _NUMBERED.sub(original, value) if "\ue000" in value else value


def _add_text(parent: Node, value: str, start: int, end: int, aside: list[re.Match[str]]) -> None:
    def add(words: str, start: int, end: int) -> None:
        if parent.children and (last := parent.children[-1]).kind == "Text":
            last.value, last.end = last.value + words, end
        elif words:
            parent.children.append(Node("Text", words, start, end))

    if "\ue000" not in value or parent.kind == "CodeBlock":
        return add(_restored(value, aside), start, end)
    *pairs, rest = _NUMBERED.split(value)
    for words, number in zip(pairs[::2], pairs[1::2], strict=True):
        found = aside[int(number)]
        add(words, start, found.start())
        if (found["title"] or "").strip():
            parent.children.append(Node("WikiLink", found, *found.span()))
        else:
            add(found[0], *found.span())
        start = found.end()
    return add(rest, start, end)


def _finish(node: Node, aside: list[re.Match[str]]) -> None:
    if node.kind in ("Link", "Image"):
        node.value = node.value | {
            n: _restored(node.value[n], aside) for n in ("dest_url", "title")
        }
        # The parser did not see the `<` with which a definition's address began.
        if re.fullmatch("<.*>", address := node.value["dest_url"]):
            node.value["dest_url"] = address[1:-1]
    elif node.kind == "FootnoteDefinition":
        node.value = _restored(node.value, aside)
    elif node.kind == "BlockQuote" and node.children and node.children[0].kind == "Paragraph":
        _find_callout(node, node.children[0])


def _find_callout(quote: Node, paragraph: Node) -> None:
    """A quotation that begins with `[!type]`. The rest of that line is its title."""
    parts = paragraph.children
    if parts and parts[0].kind == "Text" and (found := _CALLOUT.match(parts[0].value)):
        parts[0].value = parts[0].value[found.end() :]
        cut = next((at for at, part in enumerate(parts) if part.kind in _BREAKS), len(parts))
        title = Node("CalloutTitle", None, parts[0].start, parts[cut - 1].end, parts[:cut])
        paragraph.children = parts[cut + 1 :]
        paragraph.start = paragraph.children[0].start if paragraph.children else paragraph.end
        quote.kind, quote.value = "Callout", found
        quote.children[:1] = [title, paragraph] if paragraph.children else [title]
