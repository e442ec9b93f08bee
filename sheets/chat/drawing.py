"""A post for one reader: its Markdown, its links, and its speaker's face."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from campaigns.access import Viewer
from campaigns.log.events import KINDS, Ref, Topic
from campaigns.names import name_key
from campaigns.texts.drawing import Drawing, html_as_words
from campaigns.texts.markdown import Node, words_of
from sheets.journal.destinations import Targets, anchor, target_of
from sheets.journal.faces import picture_version_of, pictures_in_text
from sheets.journal.models import pages_of
from sheets.web.entries import Drawn

# "[OOC]: brb" would define a link, and show nothing. So the parser gets a joiner before the colon.
_LIKE_A_DEFINITION, _JOINER = re.compile(r"\[(?!\^)[^\[\]]*\](?=:)"), "\u2060"
# "- 3 silver" is a sum, and no list.
_LIKE_A_LIST = re.compile(r"\A(?=[-+] \d.*\Z)")


@dataclass(frozen=True)
class Post:
    """`lead` is a first paragraph without its `<p>`, to follow the speaker's name."""

    lead: SafeString
    rest: SafeString


class _PostDrawing(Drawing):
    """What was said keeps its words, so no link follows a rename, and nothing is embedded."""

    def __init__(self, viewer: Viewer, text: str, targets: Targets, name: str) -> None:
        text = _LIKE_A_LIST.sub(r"\\", text)
        super().__init__(_LIKE_A_DEFINITION.sub(rf"\g<0>{_JOINER}", text), name)
        self._viewer, self._targets = viewer, targets

    def html(self, blocks: Iterable[Node] | None = None) -> SafeString:
        return mark_safe(super().html(blocks).replace(f"{_JOINER}:", ":"))

    def draw(self, node: Node) -> str:
        """The stars of "2*3*4" multiply."""
        if node.kind == "Emphasis" and self.text[node.start - 1 : node.start].isdigit():
            return f"*{self.inside(node)}*"
        return super().draw(node)

    def wiki_link(self, link: re.Match[str]) -> str:
        target, _part = target_of(link["title"], self._targets)
        if target is None or self.is_in_a_link:
            return escape(words_of(link))
        return anchor(self._viewer, target, words_of(link))


def draw_post(viewer: Viewer, text: str, targets: Targets, name: str = "post") -> Post:
    html = _PostDrawing(viewer, text, targets, name).html()
    # A line such as "***" or "-" is all markup, and still says something.
    if not html_as_words(html):
        return Post(escape(text), mark_safe(""))
    if not html.startswith("<p>"):
        return Post(mark_safe(""), html)
    lead, _end, rest = html.removeprefix("<p>").partition("</p>")
    return Post(mark_safe(lead), mark_safe(rest))


class _PostWords(_PostDrawing):
    def draw(self, node: Node) -> str:
        """A browser would number a list, and "3. Oktober" is one."""
        if node.kind != "List" or node.value is None:
            return super().draw(node)
        return "".join(
            f"{n}. {self.draw(item)}" for n, item in enumerate(node.children, node.value)
        )


def post_as_words(viewer: Viewer, text: str) -> str:
    """Without markup, and with a line for each of its own."""
    html = _PostWords(viewer, text, {}, "post").html()
    return "\n".join(filter(None, map(html_as_words, html.splitlines()))) or text


class Faces:
    """The pictures of those who speak in some entries. It holds only what everybody may see."""

    def __init__(self, drawn: Drawn) -> None:
        posts = (event for event in drawn.events if KINDS[event.kind].topic == Topic.CHAT)
        speakers = [Ref(**post.data["speaker"]) for post in posts if post.data.get("speaker")]
        characters, npcs, pages = (
            [each.id for each in speakers if each.object == model]
            for model in ("character", "npc", "page")
        )
        portraits = drawn.campaign.characters.filter(pk__in=characters, removed=False)
        self._portraits = dict(portraits.values_list("pk", "portrait_version"))
        public = pages_of(Viewer(drawn.campaign)).filter(Q(pk__in=pages) | Q(npc__in=npcs))
        self._pages = list(public.annotate(embeds=Exists(pictures_in_text(OuterRef("pk")))))

    def address(self, viewer: Viewer, speaker: Ref) -> str:
        if speaker.object == "character":
            pk, version = speaker.id, self._portraits.get(speaker.id, "")
            for_members, for_the_table = "api:get_portrait", "table_portrait"
        else:
            pk, version = self._picture_of(speaker)
            for_members, for_the_table = "api:get_page_picture", "table_picture"
        if version and viewer.member:
            return f"{reverse(for_members, args=[pk])}?v={version}&small=true"
        if version and (code := viewer.campaign.table_code):
            return f"{reverse(for_the_table, args=[code, pk])}?v={version}&small=true"
        return ""

    def _picture_of(self, speaker: Ref) -> tuple[int, str]:
        for page in self._pages:
            # Under another name than its page's, an NPC was disguised.
            is_undisguised = page.npc_id == speaker.id and name_key(page.title) == name_key(
                speaker.name
            )
            if is_undisguised if speaker.object == "npc" else page.pk == speaker.id:
                return page.pk, picture_version_of(page, embeds=vars(page)["embeds"])
        return 0, ""
