"""How pages begin, in plain words."""

import re
from collections.abc import Iterator, Mapping

from campaigns.access import Viewer
from campaigns.texts.markdown import Node, read, rewritten
from sheets.journal.destinations import BoundLinks, Targets, destination_of
from sheets.journal.links import Source
from sheets.journal.markup import disguised_links, keys_in_line
from sheets.journal.models import Link

# In characters: what is read of a text, what is parsed of that, and what is shown.
READ, _PARSED, _SHOWN = 4_000, 800, 150
_CUT_LINK = re.compile(r"!?\[\[[^\[\]\n]*\]?\Z")
_LEFT_OUT = ("Heading", "CodeBlock", "Image", "FootnoteDefinition", "TableHead")
_PARTS = ("Paragraph", "HtmlBlock", "List", "Item", "TableCell", "CalloutTitle")
# The signs of a highlight, and the name by which a block is embedded.
_SIGNS = re.compile(r"==(?=\S)|(?<=\S)==|(?:^|\s)\^[A-Za-z0-9-]{1,40}$")


def undisguised(text: str) -> str:
    """With only the words of each link that could be masked for somebody."""
    links = disguised_links(text) if "|" in text else ()
    return rewritten(text, ((*link.span(), link["words"].strip()) for link in links))


def first_lines(viewer: Viewer, beginnings: Mapping[int, str]) -> dict[int, str]:
    """Takes the first `READ` characters of each page's `text`, by the page's id."""
    # Titles go before the second cut, so that its place tells nothing of their length.
    texts = {pk: _cut(undisguised(_cut(text, READ)), _PARSED) for pk, text in beginnings.items()}
    keys = {key for text in texts.values() for key in keys_in_line(text)}
    bound = BoundLinks([Link.objects.filter(page__in=texts, field="text", key__in=keys)])
    return {
        pk: _line(text, bound.all_targets(viewer, Source("page_id", pk, "text")))
        for pk, text in texts.items()
    }


def _cut(text: str, length: int) -> str:
    """Half a link would show its title."""
    return text if len(text) < length else _CUT_LINK.sub("", text[:length])


def _line(text: str, targets: Targets) -> str:
    line = ""
    for part in "".join(_words(read(text), targets)).split("\n"):
        if words := " ".join(part.split()):
            line += (" · " if line[-1:].isalnum() else " ") + words
    line = line.strip()
    if len(line) <= _SHOWN:
        return line
    return line[: max(line.rfind(" ", 0, _SHOWN), _SHOWN // 2)].rstrip(" ·,;:.") + "…"


def _words(node: Node, targets: Targets) -> Iterator[str]:
    """A line break stands between two parts, such as the items of a list."""
    if node.kind == "Text":
        yield _SIGNS.sub("", node.value)
    elif node.kind == "Code":
        yield node.value
    elif node.kind == "WikiLink":
        yield "" if node.value["embed"] else destination_of(node.value, targets)[1]
    elif node.kind in ("SoftBreak", "HardBreak"):
        yield " "
    elif node.kind not in _LEFT_OUT:
        edge = "\n" if node.kind in _PARTS else ""
        yield edge
        for child in node.children:
            yield from _words(child, targets)
        yield edge
