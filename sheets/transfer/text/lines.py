"""Takes the markup off a text, and leaves lines that know whether they are a heading or listed."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import accumulate

from campaigns.texts.markdown import Node, read
from sheets.transfer.text import words

_COMMENT = re.compile(r"<!--(.*?)(?:-->|\Z)|%%(.*?)%%|^[ ]*//([^\n]*)", re.DOTALL | re.MULTILINE)
_QUOTE = re.compile(r"^(?: {0,3}> ?)+", re.MULTILINE)
_BULLET = re.compile(r"(?:[-*+–—] |[•·‣▸►]|[0-9]{1,2}[.)] ) *")
_CHECKBOX = re.compile(r"(\[.?\]|\([ xX]\)|[✓✔✗✘☑☒☐✅⬜])\ufe0f? *(?!\()")
_TAG = re.compile(r"</?(?:b|i|u|em|strong|br|details|summary) ?/?>", re.IGNORECASE)
_DECORATED = re.compile(r"[=~═─-]{2,}+ ?([^=~═─|]{1,60}?) ?[=~═─-]{2,}+")
_FENCE = re.compile(r"(?:```|~~~)\w*")
_MARKUP = re.compile(r"[*_~`\\&\[<]")
_UNDERLINED = 7
LONGEST_LINE = 5_000


@dataclass
class SheetLine:
    """`level` is a heading's, `depth` a list line's. `raw` is what the notes would get."""

    text: str
    raw: str
    level: int = 0
    depth: int = 0
    indent: int = 0
    after_gap: bool = False
    is_boxed: bool = False
    mark: bool | None = None
    bold: list[str] = field(default_factory=list)
    italic: list[str] = field(default_factory=list)

    @property
    def lead(self) -> str:
        """The bold words with which it begins."""
        return self.bold[0] if self.bold and self.text.startswith(self.bold[0]) else ""


# Below every heading of the text, and above none.
TABLE_HEAD = 9


def without_comments(text: str) -> tuple[str, list[str]]:
    comments = ["".join(parts).strip() for parts in _COMMENT.findall(text)]
    return _COMMENT.sub("", text), comments


def inline(source: str, raw: str = "") -> SheetLine:
    if len(source) > LONGEST_LINE or not _MARKUP.search(source):
        return SheetLine(" ".join(source.split()), raw or source)
    line = SheetLine("", raw or source)
    # The letter keeps it from being read as a list, a heading or code.
    line.text = " ".join(_words(read("x " + _TAG.sub(" ", source).strip()), line)[2:].split())
    return line


def _words(node: Node, line: SheetLine) -> str:
    """It notes on the way what is bold or italic."""
    words = "".join(_words(child, line) for child in node.children)
    match node.kind:
        case "Text" | "Code" | "Plain":
            return str(node.value)
        case "WikiLink":
            return str(node.value[0])
        case "Link" | "Image" if node.value["link_type"] == "Inline":
            return f"{words} ({node.value['dest_url']})"
        case "Strikethrough":
            return f"~~{words}~~"
        case "Strong" | "Emphasis":
            (line.bold if node.kind == "Strong" else line.italic).append(words.strip())
    return words


def listed(source: str, raw: str, depth: int = 0) -> SheetLine:
    """A line that may begin with a bullet and a box to tick."""
    indent, source = len(source) - len(source.lstrip()), source.strip()
    if bullet := _BULLET.match(source + " "):
        source, depth = source[bullet.end() :], depth or 1 + indent // 2
    box = _CHECKBOX.match(source)
    if box and _CHECKBOX.search(source, box.end()):
        box = None
    line = inline(source[box.end() :] if box else source, raw)
    line.indent, line.depth = indent, depth or int(bool(box))
    line.mark = words.mark(box[1]) if box else None
    return line


def is_rule(source: str) -> bool:
    return bool(re.fullmatch(r"[-=_*+:|\s\u2500-\u257f]*", source)) and bool(
        re.search(r"[-=]{2}|[_*]{3}|[─━═]|\|:?-:?\|:?-", source)
    )


class Outline:
    """What the Markdown parser makes of each line of a text."""

    def __init__(self, text: str) -> None:
        text = _QUOTE.sub("", text)
        self.sources = ["" if _FENCE.fullmatch(s.strip()) else s for s in text.split("\n")]
        self._headings: dict[int, tuple[int, str]] = {}
        self._depths: dict[int, int] = {}
        self._starts = list(accumulate((len(s) + 1 for s in self.sources), initial=0))
        # A sheet's tables need not be Markdown's, and are read later.
        self._read(read("\n".join(self.sources).replace("|", "/")), depth=0)

    def _read(self, parent: Node, depth: int) -> None:
        for node in parent.children:
            first, last = (bisect_right(self._starts, at) - 1 for at in (node.start, node.end - 1))
            if node.kind == "Item":
                self._depths[first] = depth + 1
            elif node.kind == "Heading" and first == last and node.children:
                start = self._starts[first]
                title = self.sources[first][
                    node.children[0].start - start : node.children[-1].end - start
                ]
                self._headings[first] = int(node.value["level"][1]), title
            elif node.kind == "Heading" and first < last and ": " not in self.sources[last - 1]:
                # Of several lines above a row of dashes, only a known word is a heading.
                title = self.sources[last - 1]
                if last - first == 1 or words.meaning(title) in words.SECTIONS:
                    self._headings[last - 1] = int(node.value["level"][1]), title
            if node.kind in ("List", "Item"):
                self._read(node, depth + (node.kind == "Item"))

    def line(self, number: int) -> SheetLine:
        source = self.sources[number]
        if heading := self._headings.get(number):
            level, title = heading
        elif tight := re.match(r"(#{1,6})([A-ZÄÖÜ].*)", source):
            level, title = len(tight[1]), tight[2]
        elif decorated := _DECORATED.fullmatch(source.strip()):
            level, title = _UNDERLINED, decorated[1]
        else:
            return listed(source, source.rstrip(), self._depths.get(number, 0))
        line = inline(title, source.strip())
        line.level = level
        return line
