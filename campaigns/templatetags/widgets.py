"""Small pieces of markup that every page uses."""

from functools import lru_cache
from typing import Any

import segno
from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns.actions.editing import version_of

register = template.Library()


@register.simple_tag
@lru_cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>', name)


@register.simple_tag
def saves(action: str, row_id: int, field: str, value: object = "", name: str = "") -> SafeString:
    """The attributes of a field that saves itself through that action. A twin needs a `name`."""
    return format_html(
        'id="{}-{}-{}" data-save="{}" data-field="{}" data-version="{}"',
        name or action,
        row_id,
        field.replace(".", "-"),
        reverse(f"api:{action}", args=[row_id]),
        field,
        version_of(value),
    )


@register.simple_tag
def opens(dialogs: str, *path: object) -> SafeString:
    """The attributes of a button that opens a dialog."""
    return format_html(
        'type="button" hx-get="{}" hx-target="#dialog" hx-swap="innerHTML" aria-haspopup="dialog"',
        reverse(f"{dialogs}_dialog", args=path),
    )


@register.simple_tag
def qr_code(text: str, title: str) -> SafeString:
    code = segno.make_qr(text, error="m")
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title=title, border=3)
    return mark_safe(svg.replace("<svg", '<svg role="img"', 1))


@register.filter
def version(value: object) -> str:
    return version_of(value)


@register.filter
def at(mapping: Any, key: object) -> Any:
    return mapping.get(key, "") if mapping else ""
