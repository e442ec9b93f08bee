"""Links to the journal, for any template. What they draw depends on who looks."""

from typing import Any

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from campaigns.log.events import (
    KINDS,
    refs_in,
)
from sheets.journal.destinations import anchor
from sheets.journal.drawing import linked_text
from sheets.journal.links import Source
from sheets.journal.models import Page, pages_of
from sheets.web.entries import Drawn

register = template.Library()


@register.simple_tag(takes_context=True)
def linked(
    context: template.Context, text: str, row: str, row_id: int, field: str, may_tick: bool = False
) -> SafeString:
    """Markdown with links. `row` is "page", "character", "npc", "session" or "campaign"."""
    source = Source("", 0, field) if row == "campaign" else Source(f"{row}_id", row_id, field)
    return linked_text(context["viewer"], text, source, may_tick=bool(may_tick))


@register.simple_tag(takes_context=True)
def page_link(context: template.Context, page_id: int | None, words: str = "") -> SafeString:
    """Only the words, for somebody who may not see the page."""
    viewer = context["viewer"]
    page = pages_of(viewer).only("title").filter(pk=page_id).first() if page_id else None
    return anchor(viewer, page, words) if page else escape(words)


def _pages_named(drawn: Drawn) -> dict[int, Page]:
    logged = [event.data for event in drawn.events if KINDS[event.kind].topic]
    ids = [found["id"] for found in refs_in(logged) if found["object"] == "page"]
    return Page.objects.without_texts().prefetch_related("readers").in_bulk(ids)


@register.simple_tag(takes_context=True)
def logged_pages(context: template.Context, refs: object) -> dict[str, Any]:
    """For the log: `links` to the pages that an event names, less those that its reader may not
    see, and their `count`."""
    viewer, named = context["viewer"], context["drawn"].once(_pages_named)
    pages = (named.get(found["id"]) for found in refs_in(refs))
    links = [anchor(viewer, page) for page in pages if page and page.is_seen_by(viewer)]
    return {"links": mark_safe(get_text_list([*links], _("and"))), "count": len(links)}
