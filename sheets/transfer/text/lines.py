"""A line of a source with its markup taken off, and what its shape says."""

import re
from dataclasses import dataclass, field
from typing import Any

from campaigns.texts.markdown import Node, read
from sheets.transfer.text.words import mark, term_of

Values = dict[str, Any]

# Below every heading of a text.
TABLE_HEAD = 9
LONGEST_LINE = 5_000

_BULLET = re.compile(r"(?:[-*+–—]\s|[•·‣▸►▪◦●\uf0b7](?![ ]?[▪◦●○])|[0-9]{1,3}[.)]\s)\s*")
_CHECKBOX = re.compile(r"(\[.?\]|\([ xX]\)|[✓✔✗✘☑☒☐✅⬜❌])\ufe0f? *(?!\()")
_LAST_CHECKBOX = re.compile(r"([^\[\]]+) (\[[ xX]\])")
_TAG = re.compile(r"</?(?:b|i|u|em|strong|br|details|summary) ?/?>", re.IGNORECASE)
_MARKUP = re.compile(r"[*_~`\\&\[<]")
_BRACKET = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]")
_AFTER_NAME = re.compile(r"[:：](?= |$)|(?<=\D)[:：](?!//)| [-–—] |—")
_LONGEST_NAME = 60


@dataclass(eq=False)
class Line:
    """`raw` is what the source has, and `head` the column or the field in which it stands.

    `level` is a heading's and `depth` a list line's. `to` and `said` are given where the source
    itself says where the line belongs. `dropped` has those of its words that are layout.
    """

    text: str
    raw: str
    head: str = ""
    to: str = ""
    said: Values = field(default_factory=dict)
    id: str = ""
    level: int = 0
    depth: int = 0
    indent: int = 0
    after_gap: bool = False
    is_boxed: bool = False
    mark: bool | None = None
    bold: list[str] = field(default_factory=list)
    italic: list[str] = field(default_factory=list)
    dropped: str = ""

    @property
    def lead(self) -> str:
        """The bold words with which it begins."""
        return self.bold[0] if self.bold and self.text.startswith(self.bold[0]) else ""

    @property
    def is_plain(self) -> bool:
        return not (self.level or self.depth or self.to)

    @property
    def style(self) -> str:
        """How it sets off the name with which it begins, if it does so as a book would."""
        if self.level or self.lead:
            return "heading" if self.level else "bold"
        return "capitals" if is_shouted(masked(name_and_rest(self.text)[0])) else ""

    @property
    def has_name(self) -> bool:
        name, rest = name_and_rest(self.text, self.lead)
        is_short = len(masked(name).strip("\0")) <= _LONGEST_NAME and not re.search(
            r"[.,] ", masked(name)
        )
        is_set_off = bool(rest) or self.text.endswith(":")
        return bool(self.style) or (is_set_off and is_short and not name[:1].islower())


def inline(source: str, raw: str = "") -> Line:
    if len(source) > LONGEST_LINE or not _MARKUP.search(source):
        return Line(" ".join(source.split()), raw or source.strip())
    line = Line("", raw or source.strip())
    # The letter keeps it from being read as a list, a heading or code.
    line.text = " ".join(_words(read("x " + _TAG.sub(" ", source).strip()), line)[2:].split())
    return line


def _words(node: Node, line: Line) -> str:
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


def listed(source: str, depth: int = 0) -> Line:
    """A line that may begin with a bullet and a box to tick."""
    raw, indent, source = source.rstrip(), len(source) - len(source.lstrip()), source.strip()
    if bullet := _BULLET.match(source + " "):
        source, depth = source[bullet.end() :], depth or 1 + indent // 2
    box = _CHECKBOX.match(source)
    if box and _CHECKBOX.search(source, box.end()):
        box = None
    line = inline(source[box.end() :] if box else source, raw)
    line.indent, line.depth = indent, depth or int(bool(box))
    line.mark = mark(box[1]) if box else None
    if line.depth and not box and (last := _LAST_CHECKBOX.fullmatch(line.text)):
        line.text, line.mark = last[1], mark(last[2])
    return line


def masked(text: str) -> str:
    """Of the same length, with everything in brackets blanked out."""
    return _BRACKET.sub(lambda found: "\0" * len(found[0]), text)


def brackets_in(text: str) -> list[tuple[int, int]]:
    return [found.span() for found in _BRACKET.finditer(text)]


def split(text: str, signs: str = r";|,(?![0-9])|(?<![0-9]),") -> list[str]:
    """It divides neither a bracket nor "1,5"."""
    cuts = [0, *(at for found in re.finditer(signs, masked(text)) for at in found.span()), None]
    parts = (text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return [part for part in parts if part]


def is_sentence(text: str) -> bool:
    return text.rstrip("\"”“»«'’").endswith((".", "!", "?", "…")) and " " in text


def is_shouted(text: str) -> bool:
    """Not so "GM" or "NPC", with which a wrapped line may begin."""
    is_word = sum(map(str.isalpha, text)) > 2 and term_of("short", text) != "acronym"
    return is_word and text.replace("ß", "SS").isupper()


def is_title(text: str) -> bool:
    """Whether it is capitalised like "Up the Flue"."""
    words = masked(text).replace("\0", "").split()
    is_short = 0 < len(words) <= 6 and not re.search(r"[.;]|[,:]$", text)
    return (
        is_short and text[0].isupper() and all(w[0].isupper() or term_of("small", w) for w in words)
    )


def natural_case(name: str) -> str:
    """Books set names in capitals."""
    if not is_shouted(name):
        return name
    first, *rest = re.split(r"([ -])", name)
    return "".join(
        [first.capitalize(), *(w.lower() if term_of("small", w) else w.capitalize() for w in rest)]
    )


def name_and_rest(text: str, lead: str = "") -> tuple[str, str]:
    """A name ends with its bold type, at a colon or a dash, or as "NAME." and "Name." do."""
    outside = masked(text[: 5 * _LONGEST_NAME])
    stops = re.finditer(r"(?<!\w)(\w*)[.!?](?= |\0|$)", outside)
    stop = next((each.end() - 1 for each in stops if term_of("short", each[1]) != "title"), 0)
    after = _AFTER_NAME.search(outside)
    end = after.start() if after else 0
    if stop and (not end or stop < end):
        name = outside[:stop]
        if is_shouted(name) or (is_title(name) and len(name) > 3 and text.count(" ", stop) > 1):
            end = stop + (text[stop] != ".")
    end = len(lead) if lead and lead != text else end
    return (text[:end].rstrip(" :."), text[end:].lstrip(" :：.,–—-")) if end else (text, "")
