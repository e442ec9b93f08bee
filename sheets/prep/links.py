"""In the prep and in a scene's notes, a link opens a preview of all that bears its name."""

import re
from functools import cached_property
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.templatetags.widgets import icon
from sheets.journal.destinations import Target
from sheets.journal.links import Source
from sheets.journal.markup import key_of
from sheets.models import Character
from sheets.prep.names import Thing, kind_of, things_by_key

_ICONS = {"scene": "scene", "npc": "sword", "clock": "clock", "page": "book"}


class PreviewLinks:
    """For one text."""

    def __init__(self, viewer: Viewer, source: Source) -> None:
        self._viewer = viewer
        self._is_prep = viewer.is_gm and (source.field == "prep" or source.column == "scene_id")

    @cached_property
    def _things(self) -> dict[str, list[Thing]]:
        return things_by_key(self._viewer)

    def __call__(self, link: re.Match[str], target: Target | None, words: str) -> str:
        if not self._is_prep or isinstance(target, Character):
            return ""
        things = self._things.get(key_of(link["title"]), [])
        if not (things or target):
            return format_html(
                '<span class="unlinked" title="{}">{}</span>',
                _("Nothing has this name yet."),
                words,
            )
        campaign_id = self._viewer.campaign.pk
        view, pk = ("page", target.pk) if target else ("campaign", campaign_id)
        query = {"name": link["title"].strip()} | ({"page": target.pk} if target else {})
        return format_html(
            '<a href="{}" data-preview="{}?{}" aria-haspopup="dialog">{}{}</a>',
            reverse(view, args=[pk]),
            reverse("prep_preview", args=[campaign_id]),
            urlencode(query),
            icon(_ICONS[kind_of(things[0]) if things else "page"]),
            words,
        )
