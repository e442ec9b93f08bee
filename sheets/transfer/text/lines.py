"""Takes the markup off a text, and leaves lines that know whether they are a heading or listed."""

import re
from dataclasses import dataclass, field

from markdown_it import MarkdownIt

from sheets.transfer.text import words

_BLOCKS = MarkdownIt("zero").enable(["heading", "lheading", "list", "hr"]).disable("inline")
_INLINE = MarkdownIt("zero").enable(
    ["emphasis", "strikethrough", "backticks", "escape", "entity", "link"]
)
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
    line, parts = SheetLine("", raw or source), list[str]()
    starts: dict[str, list[int]] = {"strong": [], "em": []}
    address = ""
    for token in _INLINE.parseInline(_TAG.sub(" ", source))[0].children or []:
        if token.tag in starts and token.nesting > 0:
            starts[token.tag].append(len(parts))
        elif token.tag in starts:
            span = "".join(parts[starts[token.tag].pop() :]).strip()
            (line.bold if token.tag == "strong" else line.italic).append(span)
        elif token.type == "link_open":
            address = str(token.attrs["href"])
        elif token.type == "link_close":
            parts.append(f" ({address})")
        else:
            parts.append("~~" if token.tag == "s" else token.content)
    line.text = " ".join("".join(parts).split())
    return line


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
        tokens = _BLOCKS.parse("\n".join(self.sources))
        for index, token in enumerate(tokens):
            first, end = token.map or (0, 0)
            if token.type == "list_item_open":
                self._depths[first] = (token.level + 1) // 2
            elif token.type == "heading_open" and token.markup.startswith("#"):
                self._headings[first] = int(token.tag[1]), tokens[index + 1].content
            elif token.type == "heading_open" and ": " not in self.sources[end - 2]:
                # Of several lines above a row of dashes, only a known word is a heading.
                title = self.sources[end - 2]
                if end - first == 2 or words.meaning(title) in words.SECTIONS:
                    self._headings[end - 2] = int(token.tag[1]), title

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
