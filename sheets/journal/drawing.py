"""A text for one reader: with the links, pictures and embedded pages that they may see."""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import takewhile

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.access import Viewer
from campaigns.hook import Hook
from campaigns.masks import as_read
from campaigns.texts.drawing import Drawing, block_id
from campaigns.texts.markdown import Node, picture_in, words_of
from sheets.journal.destinations import (
    BoundLinks,
    Target,
    Targets,
    anchor,
    destination_of,
    target_of,
    title_of,
)
from sheets.journal.links import Source
from sheets.journal.markup import key_of, meanings
from sheets.journal.models import Page, Picture

# Further ones are links, so that one text cannot take as long as a thousand.
_MOST_EMBEDS, _MOST_EMBEDDED = 30, 2 * limits.NOTES
_OF_A_LINE = 200
# The last line of a text that goes on in another page.
_ONWARDS = re.compile(r"→ \[\[(?P<title>[^\[\]|]+)]]")
_FOR_GMS = ("gm_text", "gm_notes", "prep")
_BREAK = re.compile(r"[\r\n]")

# Takes a link, where it leads and its words. With "", the link is drawn as usual.
DrawLink = Callable[[re.Match[str], Target | None, str], str]
link_drawers: Hook[Callable[[Viewer, Source], DrawLink]] = Hook()


def linked_text(
    viewer: Viewer,
    text: str,
    source: Source,
    targets: Targets | None = None,
    *,
    may_tick: bool = False,
) -> SafeString:
    """`text` is the source as this viewer gets it."""
    return (
        LinkedText(viewer, text, source, targets, may_tick=may_tick).html() if text else escape("")
    )


class LinkedText(Drawing):
    def __init__(
        self, viewer: Viewer, text: str, source: Source, targets: Targets | None, *, may_tick: bool
    ) -> None:
        super().__init__(text, f"{source.column}-{source.id}-{source.field}")
        self._viewer, self._source, self._may_tick = viewer, source, may_tick
        if targets is None and "[[" in text:
            targets = BoundLinks.of(viewer.campaign, [source]).targets(viewer, source, text)
        self._targets = targets or {}
        self._links: dict[str, str] = {}
        self._other_drawers = [make(viewer, source) for make in link_drawers]
        self._embedded: dict[int, LinkedText] = {}
        self.embeds_left, self._room = _MOST_EMBEDS, _MOST_EMBEDDED

    def paragraph(self, node: Node) -> str:
        """A `<p>` cannot hold an embedded page."""
        left, html = self.embeds_left, super().paragraph(node)
        return (
            html if left == self.embeds_left else f"<div>{html[len('<p>') : -len('</p> ')]}</div>"
        )

    def task(self, marker: Node) -> str:
        """The script finds the box again by its line, as others may have written meanwhile."""
        before = _BREAK.split(self.text[max(0, marker.start - _OF_A_LINE) : marker.start])[-1]
        line_start = marker.start - len(before)
        line = _BREAK.split(self.text[line_start : marker.end + _OF_A_LINE])[0]
        mark = marker.end - 2
        return format_html(
            '<label class="task"><input type="checkbox" aria-label="{}"{}{}></label> ',
            line[marker.end - line_start :].strip() or _("Task"),
            " checked" * marker.value,
            format_html(
                ' data-line="{}" data-column="{}" data-at="{}"', line, mark - line_start, mark
            )
            if self._may_tick
            else " disabled",
        )

    def wiki_link(self, link: re.Match[str]) -> str:
        if key := picture_in(link):
            return self._picture(key, (link["words"] or "").strip())
        if self.is_in_a_link:
            return escape(words_of(link))
        if link["embed"] and (embedded := self._embed(*target_of(link["title"], self._targets))):
            return embedded + self._as_players_read(link)
        if link[0] not in self._links:
            self._links[link[0]] = self._page_link(link) + self._as_players_read(link)
        return self._links[link[0]]

    def _page_link(self, link: re.Match[str]) -> str:
        target, words = destination_of(link, self._targets)
        for draw in self._other_drawers:
            if html := draw(link, target, words):
                return html
        return anchor(self._viewer, target, words) if target else escape(words)

    def _as_players_read(self, link: re.Match[str]) -> str:
        """A GM sees a hidden page's new title, and must not think that the old one is gone."""
        page, _part = target_of(link["title"], self._targets)
        is_watched = self._viewer.is_gm and self._source.field not in _FOR_GMS
        if not (is_watched and isinstance(page, Page)) or page.everybody:
            return ""
        if (link["words"] or "").strip() or key_of(title_of(page)) in meanings(link["title"]):
            return ""
        hint = (
            _("(for other players: “%(title)s”)")
            if page.insiders
            else _("(for players: “%(title)s”)")
        )
        return format_html(
            ' <span class="hint">{}</span>', hint % {"title": destination_of(link, {})[1]}
        )

    @cached_property
    def _pictures(self) -> set[str]:
        page = self._source.columns["page_id"]
        pictures = Picture.objects.filter(page=page, field=self._source.field, in_text=True)
        return set(pictures.values_list("key", flat=True)) if page else set()

    def _picture(self, key: str, words: str) -> str:
        if key not in self._pictures:
            return format_html('<span class="hint">{}</span>', _("(This picture is not here.)"))
        if self._viewer.member:
            address = reverse("api:get_picture_in_text", args=[self._source.id, key])
        else:
            code = self._viewer.campaign.table_code
            address = reverse("table_picture_in_text", args=[code, self._source.id, key])
        # Obsidian writes a width in the place of the words.
        width = words if re.fullmatch(r"[0-9]{1,4}", words) else ""
        return format_html(
            '<a class="figure" href="{0}" target="_blank" data-own-view>'
            '<img src="{0}" alt="{1}"{2} loading="lazy"></a>',
            address,
            _("Picture") if width or not words else words,
            format_html(' width="{}"', width) if width else "",
        )

    def _embed(self, page: Target | None, part: str) -> str:
        if not (isinstance(page, Page) and self.embeds_left and self._room > 0):
            return ""
        if page.pk not in self._embedded:
            text, source = as_read(self._viewer, page, "text"), Source.of(page, "text")
            self._embedded[page.pk] = LinkedText(self._viewer, text, source, None, may_tick=False)
            self._room -= len(text) // 2
        inner = self._embedded[page.pk]
        inner.embeds_left, inner.name = 0, f"{self.name}-{self.embeds_left}"
        blocks = _part_of(inner.root, part) if part else [inner.root]
        self.embeds_left -= 1
        html = inner.html(blocks if part else None)
        # Looking for a part takes time too.
        self._room -= len(html) + len(inner.text) // 4
        if not blocks and (onwards := _ONWARDS.fullmatch(inner.text.rpartition("\n")[2])):
            following, _part = target_of(onwards["title"], inner._targets)
            if following:
                return self._embed(following, part)
        return format_html(
            '<div class="embed" data-embeds="page:{} text"><p class="eyebrow">{}</p>{}</div>',
            page.pk,
            anchor(self._viewer, page),
            html,
        )


def _part_of(root: Node, part: str) -> list[Node]:
    """A heading with all that stands under it, or the block that ends with a `^name`."""
    wanted = part.rpartition("#")[2]
    for parent in root.walk():
        for at, block in enumerate(parent.children):
            if (
                block.kind in ("Paragraph", "Item")
                and wanted[:1] == "^"
                and block_id(block) == wanted[1:]
            ):
                # On a line of its own, it names the list or the table above it.
                if at and block.children[0].value == wanted:
                    return [parent.children[at - 1]]
                is_an_item = block.kind == "Item"
                return [
                    Node("List", None, block.start, block.end, [block]) if is_an_item else block
                ]
            if block.kind == "Heading" and key_of(_words(block)) == key_of(wanted):
                return [block, *_below(block, parent.children[at + 1 :])]
    return []


def _below(heading: Node, blocks: list[Node]) -> list[Node]:
    level = heading.value["level"]
    return list(takewhile(lambda b: b.kind != "Heading" or b.value["level"] > level, blocks))


def _words(heading: Node) -> str:
    parts = heading.find("Text", "Code", "WikiLink")
    return "".join(
        words_of(each.value) if each.kind == "WikiLink" else each.value for each in parts
    )
