"""What an open editor fetches, the history's dialog, and the few bytes that tell of an edit."""

from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from campaigns.access import Viewer
from campaigns.errors import Invalid, NotFound
from campaigns.inputs import validated
from campaigns.log.events import Edited, of_kind
from campaigns.models import EVERYTHING, Event
from campaigns.stored import STORED, long_texts_of
from campaigns.texts.changes import changes
from campaigns.web.visits import View, page_of
from sheets.journal.drawing import linked_text
from sheets.journal.panels import TITLES
from sheets.scenes.events import ScenePrepared
from sheets.story.book import text_html
from sheets.story.models import Story
from sheets.texts.api import OlderInput
from sheets.texts.history import history_of
from sheets.texts.places import EDITS, OF_A_CAMPAIGN, LongText, long_text
from sheets.web.dialogs import render_dialog
from sheets.web.updates import Update

_VERSIONS_AT_ONCE, _COMPARED_AT_ONCE = 10, 100_000
_MOST_CHANGES, _CONTEXT, _LONGEST_CHANGE = 20, 60, 600
_MOST_EDITS_TOLD = 5
# What a link in a GM's prep names may come, go or be renamed.
_NAMED_IN_PREP = (
    f"event.{ScenePrepared.kind}",
    "scene.name",
    *(f"{row}.{field}" for row in ("npc", "clock") for field in ("name", "removed")),
)
_LONG_TEXTS = {stored.name: long_texts_of(stored.model) for stored in STORED}
# Where a URL has another word than the model.
_KINDS = {"gamesession": "session", "nextsession": "campaign"}


def text_view(kind: str, respond: Callable[[HttpRequest, LongText], HttpResponse]) -> View:
    @page_of(EDITS[kind].target)
    def view(request: HttpRequest, viewer: Viewer, row: Any, field: str) -> HttpResponse:
        try:
            text = long_text(viewer, kind, row, field)
        except Invalid as error:
            raise NotFound from error
        return respond(request, text)

    return view


def as_typed(request: HttpRequest, text: LongText) -> HttpResponse:
    return JsonResponse({"text": text.text}, json_dumps_params={"ensure_ascii": False})


def as_drawn(request: HttpRequest, text: LongText) -> HttpResponse:
    if isinstance(text.row, Story):
        # A GM prints it from the page, so it must not show them a hidden page that it embeds.
        return HttpResponse(text_html(text.text))
    return HttpResponse(linked_text(text.viewer, text.text, text.source, may_tick=text.may_write))


def history_dialog(request: HttpRequest, text: LongText) -> HttpResponse:
    before = validated(OlderInput, request.GET).get("before")
    versions = history_of(text, _VERSIONS_AT_ONCE + 1, before)
    before_each = accumulate((len(version.text) for version in versions), initial=0)
    listed = versions[
        : min(_VERSIONS_AT_ONCE, sum(size < _COMPARED_AT_ONCE for size in before_each))
    ]
    shown = [
        (version, list(_differences(earlier.text if earlier else "", version.text)))
        for version, earlier in zip(listed, [*versions[1:], None], strict=False)
    ]
    return render_dialog(
        request,
        text.viewer,
        "texts/history.html",
        versions=shown,
        present=text.text,
        may_write=text.may_write,
        older=listed[-1].id if versions != listed else None,
    )


def _differences(old: str, new: str) -> Iterator[tuple[str, str]]:
    """Stretches of the text, each with the tag for it: "del", "ins" or "span"."""
    position = 0
    for start, end, words in changes(old + "\n", new + "\n")[:_MOST_CHANGES]:
        yield "span", _shortened(old[position:start], _CONTEXT * bool(position), _CONTEXT)
        yield "del", _shortened(old[start:end], _LONGEST_CHANGE, _CONTEXT)
        yield "ins", _shortened(words, _LONGEST_CHANGE, _CONTEXT)
        position = end
    yield "span", _shortened(old[position:], _CONTEXT, 0)


def _shortened(words: str, head: int, tail: int) -> str:
    is_short = len(words) <= head + tail + _CONTEXT
    return words if is_short else f"{words[:head]} … {words[len(words) - tail :]}"


def text_news(update: Update) -> Iterator[str]:
    """Which texts have changed, and who writes them. An editor that is open fetches its own."""
    is_gm = update.view.viewer.is_gm
    edits = [
        (event, edited, field)
        for event, edited in of_kind(update.news, Edited)
        for field in (*edited.versions, *(edited.unversioned if is_gm else ()))
        if field in _LONG_TEXTS.get(edited.target.object, ())
    ]
    names = (*TITLES, *_NAMED_IN_PREP) if is_gm else TITLES
    everything = update.outdated & {EVERYTHING, *names} or len(edits) > _MOST_EDITS_TOLD
    if update.screen not in ("table", "settings") and (edits or everything):
        told = sorted(edits, key=lambda edit: edit[2] in edit[1].clashed)[-_MOST_EDITS_TOLD:]
        yield format_html(
            '<i id="text-news"{} hidden>{}</i>',
            " data-all" if everything else "",
            mark_safe("".join(_edit_told(*edit) for edit in told)),
        )


def _edit_told(event: Event, edited: Edited, field: str) -> str:
    target = edited.target
    kind = _KINDS.get(target.object, target.object)
    return format_html(
        '<i data-text="{} {}" data-seq="{}" data-seat="{}"{}>{}</i>',
        f"{kind}:{event.campaign_id if kind in OF_A_CAMPAIGN else target.id}",
        field,
        event.seq,
        event.actor_id,
        " data-clashed" * (field in edited.clashed),
        event.actor.name if event.actor else "",
    )
