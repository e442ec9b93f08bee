"""Obsidian's additions to Markdown: front matter, comments, secret callouts, links and embeds."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from urllib.parse import unquote

import yaml

from campaigns.texts.markdown import Node, read, rewritten
from sheets.journal.markup import linkable

_FRONT_MATTER = re.compile(r"\s{0,20}---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_KEY = re.compile(r"^([^\s:#-][^:\n]{0,60}):(?=\s)", re.MULTILINE)
_READ_KEYS = {"title", "kind", "type", "tags", "aliases", "alias", "version"}
_READ_KEYS |= {"zwielicht", "zwielicht-source"}
_LONGEST_VALUE = 1_000
_MOST_PATHS = 1_000
_COMMENT_SIGNS = {"%%": "%%", "<!--": "-->"}
_COMMENT_OPENS = re.compile("|".join(_COMMENT_SIGNS))
_MOST_READINGS = 20
# Also where the parser would see no callout, as in the middle of a quotation.
_SECRET = re.compile(
    r">[ \t*+\d.)-]{0,40}\[! *(?:secret|gm|dm|gm-only|geheim|sl) *[\]|]", re.IGNORECASE
)


@dataclass
class FrontMatter:
    """`blocks` has each key's lines as they were written, and `values` the few that are read."""

    blocks: dict[str, str] = field(default_factory=dict)
    values: dict[str, list[str]] = field(default_factory=dict)

    def first(self, key: str) -> str:
        return next(iter(self.values.get(key, ())), "")

    def without(self, *keys: str) -> str:
        return "".join(block for key, block in self.blocks.items() if key not in keys).strip()


def split_front_matter(text: str) -> tuple[FrontMatter, str]:
    """Key by key, so that a template's placeholder in one of them spoils no other."""
    found, matter = _FRONT_MATTER.match(text), FrontMatter()
    if found is None:
        return matter, text
    keys = list(_KEY.finditer(found[1]))
    before = found[1][: keys[0].start()] if keys else found[1]
    # A note may also begin with a rule, and have another further down.
    if not re.fullmatch(r"(?:\s|#.*\n)*+" if keys else r"\s*", before):
        return matter, text
    starts = [0, *(key.start() for key in keys[1:]), len(found[1])]
    for key, start, end in zip(keys, starts, starts[1:], strict=False):
        name, block = key[1].strip().lower(), found[1][start:end]
        if name in matter.blocks:
            name = f"{name} {start}"
        matter.blocks[name] = block
        if name in _READ_KEYS and len(block) <= _LONGEST_VALUE:
            matter.values[name] = _texts_in(block)
        elif name == "zwielicht-paths":
            matter.values[name] = _paths_in(block)
    return matter, text[found.end() :]


def _paths_in(block: str) -> list[str]:
    """Line by line, as the list may be long and YAML is slow on a long value that nests."""
    lines = [line for line in block.split("\n")[1 : _MOST_PATHS + 1] if len(line) <= _LONGEST_VALUE]
    return [path for line in lines for path in _texts_in(f"paths:\n{line}")]


def _texts_in(block: str) -> list[str]:
    try:
        (value,) = yaml.load(block, yaml.BaseLoader).values()  # It makes nothing but text.
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError, AttributeError):
        return []
    texts = (each for each in (value if isinstance(value, list) else [value]))
    return [re.sub(r"[\0\ud800-\udfff]", "", t) for t in texts if isinstance(t, str) and t]


def _in_code(root: Node) -> Callable[[int], bool]:
    """Whether a place is in a fence or between ticks. A line merely indented may be secret."""
    code = [node for node in root.find("Code", "CodeBlock") if node.value != "Indented"]
    starts = [node.start for node in code]
    return lambda at: (before := bisect_right(starts, at)) > 0 and at < code[before - 1].end


def split_comments(text: str) -> tuple[str, list[str]]:
    """What a reader of the note sees, and what is hidden from them or marked as secret."""
    text, comments = _split_comments(text) if _COMMENT_OPENS.search(text) else (text, [])
    text, secrets = _split_secrets(text) if _SECRET.search(text) else (text, [])
    return text, list(filter(None, comments + secrets))


def _split_comments(text: str) -> tuple[str, list[str]]:
    shown: list[str] = []
    comments: list[str] = []
    is_code, readings = _in_code(read(text)), 1
    position = looked_to = 0
    written, first = text, len(text)
    while opening := _COMMENT_OPENS.search(text, looked_to):
        looked_to = opening.end()
        if is_code(opening.start()):
            continue
        end = text.find(closing := _COMMENT_SIGNS[opening[0]], looked_to)
        first = min(first, opening.start())
        if end < 0 and closing == "%%":
            # One sign is astray, and nobody can tell which. So all after the first may be secret.
            return written[:first], [written[first:].removeprefix("%%").strip()]
        comment = text[looked_to : end if end >= 0 else None]
        shown.append(text[position : opening.start()])
        comments.append(comment.strip())
        position = looked_to = looked_to + len(comment) + len(closing)
        # An empty line in its place would end a secret callout.
        if text[opening.start() - 1 : opening.start()] in "\n" and text.startswith("\n", position):
            position += 1
        # A comment's ticks and lists are no markup. Past many such comments, nothing is code.
        if readings <= _MOST_READINGS and re.search("[`~\n]", comment):
            readings += 1
            before = "".join(shown)
            text, shown, position, looked_to = before + text[position:], [], 0, len(before)
            is_code = _in_code(read(text if readings <= _MOST_READINGS else ""))
    return "".join([*shown, text[position:]]), comments


def _split_secrets(text: str) -> tuple[str, list[str]]:
    """From its mark to the end of its quotation, which may stand in a list or in another."""
    root = read(text)
    is_code, stretches = _in_code(root), list[tuple[int, int, str]]()
    for mark in _SECRET.finditer(text):
        start = mark.start()
        if not is_code(start) and not (stretches and start < stretches[-1][1]):
            stretches.append((start, _end_of_quote(root, text, start), "\n"))
    secrets = (text[start:end].strip().split("\n") for start, end, _gap in stretches)
    return rewritten(text, stretches), ["\n".join(map(str.lstrip, lines)) for lines in secrets]


def _end_of_quote(node: Node, text: str, place: int) -> int:
    """Where the parser sees none, as in indented lines, it is the next empty line."""
    end = gap if (gap := text.find("\n\n", place)) >= 0 else len(text)
    while at := bisect_right(node.children, place, key=lambda child: child.start):
        node = node.children[at - 1]
        if node.kind in ("BlockQuote", "Callout") and place < node.end:
            end = node.end
    return end


@dataclass(frozen=True)
class Reference:
    """A link or an embed. `bar` is what sets words apart at its place: `\\|` in a table.

    `part` is a `#heading` or a `#^block` that it keeps, whatever title it gets.
    """

    written: str
    target: str
    words: str
    is_embed: bool
    is_wiki: bool
    bar: str
    part: str = ""

    def link(self, title: str, words: str) -> str:
        inside = f"{title}{self.part}{self.bar}{words}" if words else title + self.part
        return f"{'!' * self.is_embed}[[{inside}]]"

    def parted(self) -> "Reference":
        page, sign, part = self.target.partition("#")
        return replace(self, target=page.strip(), part=sign + linkable(part))


def with_references(text: str, rewrite: Callable[[Reference], str]) -> str:
    if "[[" not in text and "](" not in text:
        return text
    return rewritten(text, _rewritten(text, rewrite))


def _rewritten(text: str, rewrite: Callable[[Reference], str]) -> Iterator[tuple[int, int, str]]:
    table_ends = 0
    for node in read(text).find("Table", "WikiLink", "Link", "Image"):
        written, bar = text[node.start : node.end], "\\|" if node.start < table_ends else "|"
        if node.kind == "Table":
            table_ends = node.end
            continue
        if node.kind == "WikiLink":
            target, words = node.value["title"], node.value["words"] or ""
        elif node.value["link_type"] == "Inline":
            inside = node.children
            target = unquote(node.value["dest_url"])
            words = text[inside[0].start : inside[-1].end] if inside else ""
        else:
            continue
        link = Reference(
            written,
            target.replace("\0", "").strip(),
            linkable(words) if node.kind != "WikiLink" else words.strip(),
            is_embed=written.startswith("!"),
            is_wiki=node.kind == "WikiLink",
            bar=bar,
        )
        if (new := rewrite(link)) != written:
            yield node.start, node.end, new
