"""Markdown as HTML and as plain words. It loads nothing, and what people type stays text."""

import re
from collections.abc import Iterable
from html import escape, unescape
from itertools import pairwise

from django.utils.html import strip_tags
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaigns.texts.markdown import LINK, Node, picture_in, read, words_of

_TAGS = {
    "Paragraph": "p",
    "HtmlBlock": "p",
    "BlockQuote": "blockquote",
    "Item": "li",
    "Emphasis": "em",
    "Strong": "strong",
    "Strikethrough": "s",
    "TableRow": "tr",
}
_EMPTY = {"SoftBreak": "<br>\n", "HardBreak": "<br>\n", "Rule": "<hr>"}
_ADDRESS = re.compile(r"(?<![\w.@/])(?:https?://|www\.)(?=\w)(?:[^\s<>\"()]|\([^\s<>\"()]*\))+")
_MAY_BE_FOLLOWED = re.compile(r"https?:|mailto:|tel:|/|#", re.IGNORECASE)
_BLOCK_ID = re.compile(r"(?:^|\s)\^([A-Za-z0-9-]{1,40})$")
_HIGHLIGHT = re.compile(r"(?<!=)==(?!=)")
# A heading of the text ranks below those of the screen around it.
_FIRST_HEADING = 3


def block_id(block: Node) -> str | None:
    """The `^name` at its end, by which Obsidian embeds a block."""
    last = next((child for child in reversed(block.children) if child.kind != "List"), None)
    found = last and last.kind == "Text" and _BLOCK_ID.search(last.value[-42:])
    return found[1] if found else None


def web_link(address: str, html: str, title: str = "") -> str:
    """It opens in a new tab, so that the screen of play stays."""
    titled = f' title="{escape(title)}"' if title else ""
    return (
        f'<a href="{escape(address)}"{titled} target="_blank" rel="noopener noreferrer">{html}</a>'
    )


def with_addresses(words: str) -> str:
    """Escaped, and with its web addresses as links."""
    parts, position = [], 0
    for found in _ADDRESS.finditer(words):
        shown = found[0].rstrip(".,;:!?'’”“»«*_]")
        address = f"http://{shown}" if shown.startswith("www.") else shown
        parts += [escape(words[position : found.start()]), web_link(address, escape(shown))]
        position = found.start() + len(shown)
    return "".join([*parts, escape(words[position:])])


class Drawing:
    """Of one text. The journal's own draws its links, pictures and boxes to tick.

    `name` sets the ids of its footnotes apart from those of other texts on the screen.
    """

    def __init__(self, text: str, name: str = "text") -> None:
        self.text, self.name = text, name
        self.root = read(text)
        self.is_in_a_link = False
        self._ranks: list[int] = []
        self._footnotes: dict[str, int] = {}

    def html(self, blocks: Iterable[Node] | None = None) -> SafeString:
        body = "".join(map(self.draw, [self.root] if blocks is None else blocks))
        notes: dict[str, list[Node]] = {}
        for note in self.root.find("FootnoteDefinition"):
            notes.setdefault(note.value.casefold(), []).append(note)
        if blocks is None:
            # One that nothing refers to is shown all the same.
            for label in notes:
                self._footnotes.setdefault(label, len(self._footnotes) + 1)
        listed = "".join(
            f'<li id="{self.name}-note-{number}">{"".join(map(self.inside, notes[label]))}</li>'
            for label, number in list(self._footnotes.items())
            if label in notes
        )
        return mark_safe(body + (f'<ol class="footnotes">{listed}</ol>' if listed else ""))

    def wiki_link(self, link: re.Match[str]) -> str:
        return "" if picture_in(link) else escape(words_of(link))

    def task(self, marker: Node) -> str:
        return "☑ " if marker.value else "☐ "

    def paragraph(self, node: Node) -> str:
        return f"<p>{html}</p>\n" if (html := self.inside(node)) else ""

    def draw(self, node: Node) -> str:
        match node.kind:
            case "Text":
                return self._words(node.value)
            case "Paragraph":
                return self.paragraph(node)
            case "WikiLink":
                return self.wiki_link(node.value)
            case "TaskListMarker":
                return self.task(node)
            case "Plain":
                return f'<p class="written">{escape(node.value)}</p>'
            case "Code":
                return f"<code>{escape(node.value)}</code>"
            case "CodeBlock":
                return f"<pre><code>{escape(''.join(n.value for n in node.children))}</code></pre>"
            case "List":
                start = "" if node.value in (None, 1) else f' start="{node.value}"'
                tag = "ul" if node.value is None else "ol"
                return f"<{tag}{start}>{self.inside(node)}</{tag}>"
            case "Heading":
                return self._heading(node)
            case "Link" | "Image":
                return self._link(node)
            case "Table":
                return self._table(node)
            case "Callout":
                return self._callout(node)
            case "FootnoteReference":
                number = self._footnotes.setdefault(node.value.casefold(), len(self._footnotes) + 1)
                return f'<a href="#{self.name}-note-{number}"><sup>[{number}]</sup></a>'
            case "FootnoteDefinition":
                return ""
            case kind if tag := _TAGS.get(kind, ""):
                return f"<{tag}>{self.inside(node)}</{tag}>" + "\n" * (kind == "Item")
        return _EMPTY.get(node.kind) or self.inside(node)

    def inside(self, parent: Node) -> str:
        """`==Highlights==` may reach across its children."""
        parts: list[str] = []
        opened = None
        for at, node in enumerate(parent.children, 1):
            if node.kind != "Text":
                parts.append(self.draw(node))
                continue
            follows = parent.children[at].kind if at < len(parent.children) else ""
            ends_block = parent.kind in ("Paragraph", "Item") and follows in ("", "List")
            pieces = _HIGHLIGHT.split(_BLOCK_ID.sub("", node.value) if ends_block else node.value)
            parts.append(self._words(pieces[0]))
            for before, after in pairwise(pieces):
                if opened is not None and not before[-1:].isspace():
                    parts[opened], opened = "<mark>", None
                    parts.append("</mark>")
                else:
                    opened = opened if after[:1].isspace() else len(parts)
                    parts.append("==")
                parts.append(self._words(after))
        return "".join(parts)

    def _words(self, words: str) -> str:
        return escape(words) if self.is_in_a_link else with_addresses(words)

    def _heading(self, node: Node) -> str:
        """It looks as it was written, and for a screen reader no level is skipped."""
        rank = int(node.value["level"][1])
        self._ranks = [*(above for above in self._ranks if above < rank), rank]
        tag = f"h{min(6, _FIRST_HEADING + len(self._ranks) - 1)}"
        return f'<{tag} class="rank-{rank}">{self.inside(node)}</{tag}>\n'

    def _link(self, node: Node) -> str:
        """A picture on the web is only linked, so that no text makes its readers fetch."""
        address = "mailto:" * (node.value["link_type"] == "Email") + node.value["dest_url"]
        was_in_a_link, self.is_in_a_link = self.is_in_a_link, True
        html = self.inside(node) or escape(_("Picture") if node.kind == "Image" else address[:100])
        self.is_in_a_link = was_in_a_link
        if was_in_a_link or not _MAY_BE_FOLLOWED.match(address):
            return html
        return web_link(address, html, node.value["title"])

    def _table(self, table: Node) -> str:
        sides = ["" if side == "None" else f' class="to-{side.lower()}"' for side in table.value]

        def row(node: Node, tag: str) -> str:
            cells = list(map(self.inside, node.children))
            # The parser drops cells for which the head has no column.
            if surplus := self.text[node.children[-1].end : node.end].strip("| \t\r\n"):
                cells[-1] += escape(f" | {LINK.sub(words_of, surplus)}")
            pairs = zip(cells, sides, strict=False)
            drawn = "".join(f"<{tag}{side}>{cell}</{tag}>\n" for cell, side in pairs)
            return f"<tr>{drawn}</tr>"

        head, *rows = table.children
        body = "".join(row(each, "td") for each in rows)
        return f'<table tabindex="0"><thead>{row(head, "th")}</thead><tbody>{body}</tbody></table>'

    def _callout(self, node: Node) -> str:
        kind, fold = node.value["type"].strip(), node.value["fold"]
        title = self.inside(node.children[0]) or escape(kind.capitalize())
        body = "".join(map(self.draw, node.children[1:]))
        attributes = f'class="callout" data-callout="{escape(kind.lower())}"'
        if fold:
            opened = " open" * (fold == "+")
            return f"<details {attributes}{opened}><summary>{title}</summary>\n{body}</details>"
        return f"<blockquote {attributes}><p><strong>{title}</strong></p>\n{body}</blockquote>"


def as_html(text: str) -> SafeString:
    """For where there is no journal: each link is its words."""
    return Drawing(text).html()


def html_as_words(html: str) -> str:
    return " ".join(unescape(strip_tags(html)).split())


def as_words(text: str) -> str:
    """On one line, without markup."""
    return html_as_words(as_html(text))
