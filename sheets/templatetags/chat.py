"""A post in the log. What these draw depends on who looks."""

import msgspec
from django import template

from campaigns.log.events import KINDS, Ref, Topic, Words
from campaigns.log.visibility import SeenEvent, seen_data
from sheets.chat.drawing import Faces, Post, draw_post
from sheets.journal.destinations import BoundLinks
from sheets.journal.links import Source
from sheets.web.entries import Drawn

register = template.Library()


def _links(drawn: Drawn) -> BoundLinks:
    posts = (event for event in drawn.events if KINDS[event.kind].topic == Topic.CHAT)
    return BoundLinks.of(drawn.campaign, (Source("seq", event.seq, "text") for event in posts))


@register.simple_tag(takes_context=True)
def drawn_post(context: template.Context, event: SeenEvent) -> Post:
    viewer, text = context["viewer"], seen_data(event, Words).text
    source = Source("seq", event.seq, "text")
    targets = context["drawn"].once(_links).targets(viewer, source, text) if "[[" in text else {}
    return draw_post(viewer, text, targets, f"post-{event.seq}")


@register.simple_tag(takes_context=True)
def face_of(context: template.Context, speaker: dict[str, object]) -> str:
    """The address of a speaker's picture, if there is one."""
    faces: Faces = context["drawn"].once(Faces)
    return faces.address(context["viewer"], msgspec.convert(speaker, Ref))
