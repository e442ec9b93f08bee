"""Relations and reveals, for any template. What they draw depends on who looks."""

from typing import Any

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from campaigns.log.events import refs_in
from sheets.boards.events import BoardRevealed
from sheets.boards.lines import boards_with, relation_lines
from sheets.boards.logged import Revealed, revealed_to
from sheets.boards.things import things_named
from sheets.journal.destinations import anchor
from sheets.web.entries import Drawn

register = template.Library()


@register.filter
def thing(model_name: str, row_id: int) -> str:
    return f"{model_name}:{row_id}"


@register.simple_tag(takes_context=True)
def around(context: template.Context, written: str) -> dict[str, Any]:
    """A thing's relations as `lines`, and the `boards` on which it is pinned."""
    viewer = context["viewer"]
    found = things_named(viewer, [written]).get(written)
    if found is None:
        return {}
    return {"lines": relation_lines(viewer, found), "boards": boards_with(viewer, found)}


def _by_reader(drawn: Drawn) -> dict[int | None, dict[str, Revealed]]:
    return {}


@register.simple_tag(takes_context=True)
def revealed(context: template.Context, target: dict[str, Any]) -> SafeString:
    """For the log. It is empty if its reader may not see that pin or relation now."""
    viewer, drawn = context["viewer"], context["drawn"]
    known = drawn.once(_by_reader)
    if viewer.member_id not in known:
        refs = refs_in([event.data for event in drawn.events if event.kind == BoardRevealed.kind])
        known[viewer.member_id] = revealed_to(viewer, (thing(r["object"], r["id"]) for r in refs))
    what = known[viewer.member_id].get(thing(target["object"], target["id"]))
    if what is None:
        return mark_safe("")
    ends = {"first": anchor(viewer, what.first), "second": anchor(viewer, what.second)}
    return mark_safe(escape(what.pattern) % (ends | {"label": escape(what.label)}))
