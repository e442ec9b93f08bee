"""An imported page as the players will get it, for a program and for the screen."""

import re

import msgspec
from django.http import HttpRequest
from django.template.loader import get_template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from rest_framework.request import Request

from campaigns.access import Viewer, gm
from campaigns.api.endpoints import handler, user_of
from campaigns.inputs import Text, validated
from campaigns.models import Member, Role
from campaigns.texts.markdown import Node, read
from sheets.journal.drawing import LinkedText, linked_text
from sheets.journal.links import Source
from sheets.journal.models import PAGE, Page
from sheets.vault.hiding.marked import marked_for_gms
from sheets.vault.review.actions import ApprovalInput
from sheets.vault.review.parts import hidden_by_key, origin_of, sections_by_key, version_for_players
from sheets.vault.warnings import label_of
from sheets.web.panels import Context


class OpenSection(msgspec.Struct):
    """`text` lacks the sections within it, which move with it. `marked` looks like a secret."""

    key: str
    text: str
    marked: bool


class HiddenSection(msgspec.Struct):
    key: str
    text: str


class PageReview(msgspec.Struct):
    """`picture` is the key of the one above the text. `hidden` lists what can be given back."""

    reviewed: bool
    version: str
    title: str
    picture: str
    sections: list[OpenSection]
    hidden: list[HiddenSection]


class IntentInput(ApprovalInput):
    version = Text(required=False)


def review_of(page: Page) -> PageReview:
    origin, text, root = origin_of(page), page.text, read(page.text)
    is_marked = bytearray(len(text))
    for start, end in marked_for_gms(text, root, page.title):
        is_marked[start:end] = b"\1" * (end - start)
    sections = [
        OpenSection(
            key, text[s.block.start : s.own_end].strip(), any(is_marked[s.block.start : s.own_end])
        )
        for key, s in sections_by_key(text, root).items()
    ]
    hidden = [
        HiddenSection(key, page.gm_text[start : start + part.length])
        for key, (start, part) in hidden_by_key(page, origin.parts).items()
    ]
    version = version_for_players(page)
    return PageReview(
        bool(origin.reviewed), version, page.title, page.picture_version, sections, hidden
    )


@handler()
def get_page_review(request: Request, **path: int) -> PageReview:
    """What the players get of an imported page, section by section. For GMs."""
    viewer = PAGE.viewer(user_of(request), path)
    page = PAGE.get(viewer, path)
    gm(viewer)
    return review_of(page)


class _Reviewed(LinkedText):
    """The text as a new player would get it, with a button at each section."""

    def __init__(self, viewer: Viewer, page: Page, review: PageReview) -> None:
        player = Viewer(viewer.campaign, Member(pk=0, campaign=viewer.campaign, role=Role.PLAYER))
        super().__init__(player, page.text, Source.of(page, "text"), None, may_tick=False)
        self._page, self._button = page, get_template("vault/review.html#hide")
        self._sections = sections_by_key(self.text, self.root)
        self._listed = {id(self._sections[each.key].block): each for each in review.sections}

    def draw(self, node: Node) -> str:
        if (section := self._listed.get(id(node))) is None:
            return super().draw(node)
        tag = "li" if node.kind == "Item" else "div"
        is_bare = node.kind in ("Item", "FootnoteDefinition")
        html = self.inside(node) if is_bare else super().draw(node)
        # What a text does not draw, a player can read all the same.
        html = html or format_html('<p class="hint">{}</p>', section.text)
        said = {"page": self._page, "key": section.key, "label": label_of(section.text)}
        button = self._button.render(said)
        return f'<{tag} class="movable{" marked" * section.marked}">{button}{html}</{tag}>'

    def whole(self) -> SafeString:
        """Each heading with what stands under it, so that one sees how much a button moves."""
        ends = {section.block.start: section.end for section in self._sections.values()}
        definitions = [s.block for s in self._sections.values() if s.block.kind == "Definition"]
        parts, opened = [], list[int]()
        blocks = [self.root] if self.root.kind == "Plain" else self.root.children + definitions
        for block in sorted(blocks, key=lambda node: node.start):
            while opened and opened[-1] <= block.start:
                parts.append("</section>")
                opened.pop()
            if block.kind == "Heading":
                parts.append("<section>")
                opened.append(ends[block.start])
            parts.append(self.draw(block))
        html = "".join([*parts, "</section>" * len(opened)])
        # A folded callout would keep its words from the GM alone.
        return mark_safe(re.sub("<details ([^<>]*?)(?: open)?>", r"<details \1 open>", html))


def review_context(request: HttpRequest, viewer: Viewer, page: Page) -> Context:
    """The query says what the GM was about to do."""
    intent, review = validated(IntentInput, request.GET), review_of(page)
    source = Source.of(page, "gm_text")
    hidden = [(each, linked_text(viewer, each.text, source, {})) for each in review.hidden]
    return {
        "page": page,
        "review": review,
        "html": _Reviewed(viewer, page, review).whole(),
        "has_marks": any(section.marked for section in review.sections),
        "hidden": [(each.key, label_of(each.text), html) for each, html in hidden],
        "intent": intent,
        "chosen": viewer.campaign.members.filter(pk__in=intent.get("members", ()), removed=False),
    }
