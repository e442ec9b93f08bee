"""A session's texts in short, and the star of an entry."""

from html import unescape

from django import template
from django.utils.html import strip_tags
from django.utils.text import Truncator

from campaigns.log.visibility import SeenEvent
from campaigns.templatetags.widgets import markdown
from sheets.journal.markup import without_brackets
from sheets.sessions.stars import starred_entries

register = template.Library()

GIST = 240


@register.filter
def has_star(events: list[SeenEvent]) -> bool:
    return bool(starred_entries(events))


@register.filter
def gist(text: str) -> str:
    """The first words of a Markdown text, without its markup."""
    plain = unescape(strip_tags(markdown(without_brackets(text)[: 4 * GIST])))
    return Truncator(" ".join(plain.split())).chars(GIST)
