"""A session's texts in short, and the star of an entry."""

from django import template
from django.utils.text import Truncator

from campaigns.log.visibility import SeenEvent
from campaigns.texts.drawing import as_words
from sheets.sessions.stars import starred_entries
from sheets.web.entries import Drawn

register = template.Library()

GIST = 240


@register.filter
def has_star(events: list[SeenEvent]) -> bool:
    return bool(starred_entries(events))


@register.filter
def gist(text: str) -> str:
    """The first words of a Markdown text, without its markup. It is as its reader may see it."""
    return Truncator(as_words(text[: 4 * GIST])).chars(GIST)


def _session_ids(drawn: Drawn) -> set[int]:
    return set(drawn.campaign.game_sessions.values_list("pk", flat=True))


@register.simple_tag(takes_context=True)
def session_exists(context: template.Context, session_id: int) -> bool:
    """For the log, which also tells of empty sessions that were deleted."""
    return session_id in context["drawn"].once(_session_ids)
