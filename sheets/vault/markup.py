"""The links, embeds and code in a note's Markdown."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from urllib.parse import unquote

from campaigns.texts.markdown import Node, read, rewritten
from sheets.journal.markup import linkable


def in_code(root: Node) -> Callable[[int], bool]:
    """Whether a place is in a fence or between ticks. A line merely indented may be secret."""
    code = [node for node in root.find("Code", "CodeBlock") if node.value != "Indented"]
    starts = [node.start for node in code]
    return lambda at: (before := bisect_right(starts, at)) > 0 and at < code[before - 1].end


def replaced(text: str, pattern: re.Pattern[str], by: Callable[[re.Match[str]], str]) -> str:
    """Code stays as it is."""
    if not pattern.search(text):
        return text
    is_code = in_code(read(text))
    return pattern.sub(lambda found: found[0] if is_code(found.start()) else by(found), text)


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
    if not any(sign in text for sign in ("[[", "](", "]:")):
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
        elif node.kind == "Image" or node.value["link_type"] == "Inline":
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
