"""The sections of a text: what can go to the text for GMs as a whole."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from campaigns.texts.markdown import Node

CONTAINERS = ("BlockQuote", "Callout", "List", "Item", "FootnoteDefinition")
_BLOCKS = (*CONTAINERS, "Paragraph", "Heading", "CodeBlock", "Table", "Rule", "CalloutTitle")
_LINE = re.compile(r"\S[^\n]*")
# Its address and its title may each have a line of their own.
_DEFINITION = re.compile(r"\[(?!\^)([^\[\]]+)]:.*(?:\n[ \t>]*(?![\s>\[]|[-*+]\s|\d+[.)]\s).+)*")

Stretch = tuple[int, int]


@dataclass(frozen=True)
class Section:
    """A block. A heading reaches to the next of its rank, and an item over those within it.

    `own_end` is the end without these others.
    """

    block: Node
    end: int
    own_end: int

    @property
    def stretch(self) -> Stretch:
        return self.block.start, self.end


def lines_in(text: str, start: int = 0, end: int | None = None) -> list[re.Match[str]]:
    """Those that are not empty, without their indentation."""
    return list(_LINE.finditer(text, start, len(text) if end is None else end))


def blocks_in(parent: Node) -> list[Node]:
    """The words of an item in a tight list are a paragraph too."""
    blocks: list[Node] = []
    for are_blocks, group in groupby(parent.children, lambda child: child.kind in _BLOCKS):
        nodes = list(group)
        blocks += nodes if are_blocks else [_paragraph_of(nodes)]
    return blocks


def _paragraph_of(words: list[Node]) -> Node:
    return Node("Paragraph", None, words[0].start, words[-1].end, words)


def ends_of_headings(blocks: list[Node], end: int) -> dict[int, int]:
    """By each heading's start."""
    ends: dict[int, int] = {}
    above: list[Node] = []
    for heading in (block for block in blocks if block.kind == "Heading"):
        while above and above[-1].value["level"] >= heading.value["level"]:
            ends[above.pop().start] = heading.start
        above.append(heading)
    return ends | {heading.start: end for heading in above}


def end_of_prose(blocks: list[Node]) -> int:
    """The footnotes at the end belong to what refers to them, and not to the last heading."""
    return next((b.end for b in reversed(blocks) if not b.kind.endswith("Definition")), 0)


def link_definitions(text: str, root: Node) -> list[Node]:
    """The parser tells nothing of them, and they are not drawn. But a reader gets their words."""
    if root.kind == "Plain" or "]:" not in text:
        return []
    leaves = list(_leaves(root))
    starts, ends = [0, *(n.end for n in leaves)], [*(n.start for n in leaves), len(text)]
    gaps = zip(starts, ends, strict=True)
    found = (each for start, end in gaps for each in _DEFINITION.finditer(text, start, end))
    return [Node("Definition", each[1], *each.span()) for each in found]


def _leaves(parent: Node) -> Iterator[Node]:
    for block in blocks_in(parent):
        yield from _leaves(block) if block.kind in CONTAINERS else [block]


def sections_of(text: str, root: Node) -> list[Section]:
    """In the order of the text."""
    blocks = [root] if root.kind == "Plain" else root.children + link_definitions(text, root)
    sections = (each for each in _sections(blocks) if text[each.block.start : each.end].strip())
    return sorted(sections, key=lambda section: section.block.start)


def _sections(blocks: list[Node]) -> Iterator[Section]:
    ends = ends_of_headings(blocks, end_of_prose(blocks))
    for block in blocks:
        if block.kind == "List":
            yield from _items(block)
        elif block.kind != "Rule":
            yield Section(block, ends.get(block.start, block.end), block.end)


def _items(listed: Node) -> Iterator[Section]:
    for item in listed.children:
        lists = [child for child in item.children if child.kind == "List"]
        yield Section(item, item.end, item.end if not lists else lists[0].start)
        for inner in lists:
            yield from _items(inner)
