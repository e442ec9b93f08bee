"""The addresses of a long text, for the templates that show or edit it."""

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from sheets.texts.places import EDITS

register = template.Library()


@register.simple_tag
def text_place(kind: str, row_id: int, field: str) -> dict[str, str]:
    """`kind` is a key of `EDITS`, such as "page", or "campaign" for the next session."""
    views = ("typed", "drawn", "history")
    addresses = {view: reverse(f"{kind}_text_{view}", args=[row_id, field]) for view in views}
    return {**addresses, "name": f"{kind}:{row_id} {field}", "action": EDITS[kind].name}


@register.simple_tag
def drawn_text(kind: str, row_id: int, field: str) -> SafeString:
    """The attributes by which scripts find a text as it is read, and draw it anew."""
    address = reverse(f"{kind}_text_drawn", args=[row_id, field])
    return format_html('data-text="{}:{} {}" data-drawn="{}"', kind, row_id, field, address)
