"""Finds what a text marks for GMs. Where it is unclear how far a mark reaches, it reaches far."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from campaigns.texts.markdown import Node, rewritten
from sheets.core.gm_marks import (
    has_a_mark,
    has_a_phrase,
    is_only_a_mark,
    marks_the_rest,
    words_in,
)
from sheets.vault.dividing import EMBEDDED
from sheets.vault.hiding.html import TAG, marked_by_tags
from sheets.vault.hiding.labels import Reach, is_a_title, marked_within, reach_of
from sheets.vault.hiding.sections import (
    CONTAINERS,
    Stretch,
    blocks_in,
    end_of_prose,
    ends_of_headings,
    lines_in,
)

# Also where the parser would see no callout, as in the middle of a quotation.
_CALLOUT = re.compile(r">[ \t*+\d.)-]{0,40}\[!(?P<type>[^\]\n]{1,80})](?P<title>.*)")
_UNINDENTED = re.compile(r"(?<=\n)(?![\s>|]|[-*+]\s|\d+[.)]\s|\[\^).+")
_UNDERLINED = re.compile(r"(?:[^#\n].*\n){1,20}? {0,3}-+ *$", re.MULTILINE)
# They are no secret, but only their program can answer them.
_QUERIES = ("dataview", "dataviewjs", "query", "tasks", "base")
_ANNOUNCED = ("List", "Paragraph", "BlockQuote", "Callout", "Table", "CodeBlock")


def marked_for_gms(text: str, root: Node, title: str) -> list[Stretch]:
    """`title` is that of its note."""
    prose = _blanked(text, _not_prose(root))
    by_tags = list(marked_by_tags(prose))
    prose = _blanked(prose, (tag.span() for tag in TAG.finditer(prose)))
    if root.kind == "Plain":
        lines = (line for line in lines_in(prose) if has_a_mark(line[0]) or reach_of(line[0]))
        return [*by_tags, *((line.start(), len(text)) for line in list(lines)[:1])]
    pictures = (embed.span() for embed in EMBEDDED.finditer(prose) if has_a_mark(embed[0]))
    in_blocks = _Marks(text, prose, root, title).within(root, root)
    return [*by_tags, *pictures, *_callouts(prose, root), *in_blocks]


def _not_prose(root: Node) -> Iterator[Stretch]:
    """Code and addresses. A line that is merely indented may be secret."""
    for node in root.find("Code", "CodeBlock", "Link"):
        if node.kind == "Link":
            yield node.children[-1].end + 1 if node.children else node.start, node.end
        elif node.value != "Indented":
            yield node.start, node.end


def _blanked(text: str, stretches: Iterator[Stretch]) -> str:
    return rewritten(text, ((start, end, " " * (end - start)) for start, end in sorted(stretches)))


def _callouts(prose: str, root: Node) -> Iterator[Stretch]:
    for mark in _CALLOUT.finditer(prose):
        if any(map(has_a_mark, [*mark["type"].split("|"), mark["title"]])):
            yield mark.start(), _end_of_quote(root, prose, mark.start())


def _end_of_quote(node: Node, text: str, place: int) -> int:
    """Where the parser sees none, as in indented lines, it is the next empty line."""
    end = None
    while at := bisect_right(node.children, place, key=lambda child: child.start):
        node = node.children[at - 1]
        if node.kind in ("BlockQuote", "Callout") and place < node.end:
            end = node.end
    return end or (gap if (gap := text.find("\n\n", place)) >= 0 else len(text))


class _Marks:
    """`prose` is the text with spaces in the place of code, addresses and tags."""

    def __init__(self, text: str, prose: str, root: Node, title: str) -> None:
        self._text, self._prose, self._root, self._title = text, prose, root, title
        self._headings = list(root.find("Heading"))
        self._lists = {block.start for block in root.children if block.kind == "List"}

    def within(self, parent: Node, outer: Node) -> Iterator[Stretch]:
        """`outer` holds `parent`."""
        blocks = [block for block in blocks_in(parent) if not self._is_empty_title(block)]
        ends, hidden_to = ends_of_headings(blocks, end_of_prose(blocks)), 0
        for at, block in enumerate(blocks):
            if block.end < hidden_to:
                continue
            if parent is self._root and block.kind in (*CONTAINERS, "Table"):
                for start, end in self._astray(blocks, at, ends):
                    hidden_to = max(hidden_to, end)
                    yield start, end
            if parent is self._root and self._is_a_banner(block):
                yield block.start, _end_of_title(blocks, at, ends, is_bare=True)
            if block.kind in CONTAINERS:
                for start, end in self.within(block, parent):
                    hidden_to = max(hidden_to, end)
                    yield start, end
                continue
            for start, end in self._in_block(blocks, at, parent, ends):
                is_the_opening = not (at or words_in(self._prose[block.start : start]))
                if parent is not self._root and is_the_opening and self._fills(block, end):
                    start, end = parent.start, max(end, self._end_of(parent, outer, blocks))
                hidden_to = max(hidden_to, end)
                yield start, end

    def _astray(self, blocks: list[Node], at: int, ends: dict[int, int]) -> Iterator[Stretch]:
        """A label right below a list, a quotation or a table is part of it only to the parser."""
        for line in _UNINDENTED.finditer(self._prose, blocks[at].start, blocks[at].end):
            if is_a_title(line[0]):
                yield line.start(), _end_of_title(blocks, at, ends, is_bare=False)
                return
            if "|" not in line[0] and (line.start(), line.end()) in marked_within([line]):
                yield line.start(), blocks[at].end

    def _is_a_banner(self, block: Node) -> bool:
        """A marked callout with nothing in it is about what follows it."""
        mark = _CALLOUT.fullmatch(self._prose[block.start : block.end].strip())
        if mark is None:
            return False
        title = mark["title"].rstrip(": ")
        return is_a_title(f"{title}:") if words_in(title) else has_a_mark(mark["type"])

    def _fills(self, block: Node, end: int) -> bool:
        return end >= block.end or not self._prose[end : block.end].strip()

    def _is_empty_title(self, block: Node) -> bool:
        title = self._prose[block.start : block.end].partition("]")[2]
        return block.kind == "CalloutTitle" and not words_in(title)

    def _end_of(self, parent: Node, outer: Node, blocks: list[Node]) -> int:
        """An item that is only a title stands for those after it, up to the next with a heading."""
        words = self._prose[blocks[0].start : blocks[-1].end].strip()
        is_alone = parent.kind == "Item" and len(blocks) == 1 and "\n" not in words
        if not (is_alone and (blocks[0].kind == "Heading" or is_a_title(words))):
            return parent.end
        level = blocks[0].value["level"] if blocks[0].kind == "Heading" else "H6"
        for item in outer.children[bisect_right(outer.children, parent.start, key=_start) :]:
            if any(b.kind == "Heading" and b.value["level"] <= level for b in item.children[:1]):
                return item.start
        if blocks[0].kind != "Heading" or outer.start not in self._lists:
            return outer.end
        # Google Docs writes a numbered heading as an item, and its section after the list.
        first = bisect_right(self._headings, outer.end - 1, key=_start)
        later = (self._headings[n] for n in range(first, len(self._headings)))
        end = next((each.start for each in later if each.value["level"] <= level), None)
        return len(self._text) if end is None else self._text.rfind("\n", 0, end)

    def _in_block(
        self, blocks: list[Node], at: int, parent: Node, ends: dict[int, int]
    ) -> Iterator[Stretch]:
        block = blocks[at]
        if block.kind == "Heading":
            words = self._text[block.start : block.end]
            if self._is_marked_heading(words):
                end = ends[block.start]
                # A paragraph with a rule right below it is a heading only to the parser.
                while words[0] == "#" and end in ends and _UNDERLINED.match(self._text, end):
                    end = ends[end]
                yield block.start, len(self._text) if _is_onwards(words) else end
        elif block.kind == "Table":
            yield from self._in_table(block)
        elif block.kind == "CodeBlock" and block.value != "Indented":
            kind = block.value["Fenced"]
            if has_a_mark(kind) or kind.strip() in _QUERIES:
                yield block.start, block.end
        elif block.kind != "CalloutTitle":
            yield from self._in_paragraph(blocks, at, parent, ends)

    def _is_marked_heading(self, words: str) -> bool:
        """A note may well be called "The Secret of the Mill"."""
        if words_in(words) == words_in(self._title):
            return is_only_a_mark(words) or has_a_phrase(words) or reach_of(words[1:]) is not None
        return has_a_mark(words)

    def _in_table(self, table: Node) -> Iterator[Stretch]:
        """A marked column takes its table along."""
        for row in table.children:
            cells = [self._prose[cell.start : cell.end] for cell in row.children]
            if row.kind == "TableHead":
                if any(map(has_a_mark, cells)):
                    yield table.start, table.end
            elif is_a_title(cells[0]) or any(map(_has_a_label, cells)):
                yield row.start, row.end

    def _in_paragraph(
        self, blocks: list[Node], at: int, parent: Node, ends: dict[int, int]
    ) -> Iterator[Stretch]:
        block = blocks[at]
        lines = lines_in(self._prose, block.start, block.end)
        words = self._prose[block.start : block.end].rstrip()
        # A list right after a secret says more of it, and so does whatever its colon announces.
        kinds = _ANNOUNCED if words.endswith(":") else ("List",)
        end = next((each for each in blocks[at + 1 : at + 2] if each.kind in kinds), block).end
        # Logseq's way to label the blocks within an item.
        if parent.kind == "Item" and end > block.end and is_only_a_mark(words):
            yield block.start, end
        for line in lines:
            reach, start = reach_of(line[0]), self._start_of(line, block)
            if reach is Reach.OWNER and (parent is not self._root or _is_at_the_rim(blocks, at)):
                yield parent.start, parent.end
            elif reach is Reach.PARAGRAPH:
                yield block.start, end
            elif reach and _is_onwards(line[0]):
                yield start, len(self._text)
            elif reach:
                start = block.start if reach is Reach.OWNER else start
                is_bare = line is lines[-1] and is_only_a_mark(line[0])
                yield start, _end_of_title(blocks, at, ends, is_bare=is_bare)
            if reach not in (None, Reach.PARAGRAPH):
                break
        for start, last in marked_within(lines) if lines else ():
            if last == lines[-1].end() and self._prose[start] not in "([{|":
                last = end
            yield start, last

    def _start_of(self, line: re.Match[str], block: Node) -> int:
        """With the tags before it."""
        return max(block.start, self._text.rfind("\n", 0, line.start()) + 1)


def _start(node: Node) -> int:
    return node.start


def _is_onwards(label: str) -> bool:
    return marks_the_rest(label) and (is_only_a_mark(label) or has_a_phrase(label))


def _has_a_label(cell: str) -> bool:
    lines = lines_in(cell)
    is_tagged = reach_of(cell.strip()) in (Reach.OWNER, Reach.PARAGRAPH)
    return is_tagged or bool(lines and any(marked_within(lines)))


def _is_at_the_rim(blocks: list[Node], at: int) -> bool:
    """Where a note has its tags: first, below its title, or last."""
    return at in (0, len(blocks) - 1) or (at == 1 and blocks[0].kind == "Heading")


def _end_of_title(blocks: list[Node], at: int, ends: dict[int, int], *, is_bare: bool) -> int:
    """With the section in which it stands. Right under the note's title, it is the next heading.

    There, a heading right below a bare mark belongs to it.
    """
    above = next((blocks[n] for n in range(at, -1, -1) if blocks[n].kind == "Heading"), None)
    later = next((n for n in range(at, len(blocks)) if blocks[n].kind == "Heading"), None)
    if above and above.value["level"] > "H1":
        return ends[above.start]
    if later is None:
        return end_of_prose(blocks)
    return ends[blocks[later].start] if is_bare and later == at + 1 else blocks[later].start
