"""The sections of a text: what can go to the text for GMs as a whole."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from campaigns.texts.markdown import Node

CONTAINERS = ("BlockQuote", "Callout", "List", "Item", "FootnoteDefinition")
_BLOCKS = (*CONTAINERS, "Paragraph", "Heading", "CodeBlock", "Table", "Rule", "CalloutTitle")
_LINE = re.compile(r"\S[^\n]*")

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


def link_definitions(text: str, root: Node) -> list[Node]:
    """The parser tells nothing of them, and they are not drawn. But a reader gets their words."""
    starts = [0, *(block.end for block in root.children)]
    ends = [*(block.start for block in root.children), len(text)]
    gaps = zip(starts, ends, strict=True) if root.kind != "Plain" else ()
    lines = (line for start, end in gaps for line in lines_in(text, start, end))
    return [Node("Definition", line[0][1:].partition("]")[0], *line.span()) for line in lines]


def sections_of(text: str, root: Node) -> list[Section]:
    """In the order of the text."""
    blocks = [root] if root.kind == "Plain" else root.children + link_definitions(text, root)
    return sorted(_sections(blocks, len(text)), key=lambda section: section.block.start)


def _sections(blocks: list[Node], end: int) -> Iterator[Section]:
    ends = ends_of_headings(blocks, end)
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
