"""The journal on the screens of play. An open page is not pushed, but told to read itself anew."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.html import format_html

from campaigns.log.events import (
    of_kind,
)
from campaigns.log.queries import Batch, load_chains
from campaigns.masks import as_read
from campaigns.models import EVERYTHING, Campaign
from campaigns.stored import long_texts_of
from sheets.core.visibility import see_character
from sheets.journal.drawing import linked_text
from sheets.journal.events import PagePlaced, PageShown
from sheets.journal.links import Source
from sheets.journal.models import Binding
from sheets.journal.shown import pages_at_hand, shown_to
from sheets.journal.unread import BOARD_CHANGES
from sheets.models import Character
from sheets.resolution.events.recovery import NewScene
from sheets.web.panels import PANELS, PLAY_SCREENS, Context, PanelContext
from sheets.web.updates import Update, ids_in

# What changes a list of pages, and how links to them read.
TITLES = (f"event.{PagePlaced.kind}", "page.title")
# What else changes which pages are shown.
SHOWINGS = (f"event.{PageShown.kind}", f"event.{NewScene.kind}")
# What changes a first line, a picture or a mark in the index.
_IN_THE_INDEX = {"page", *(f"event.{kind}" for kind in BOARD_CHANGES)}
# A phone that wakes later than this does not turn to a shown page by itself.
_SHOWN_FOR = timedelta(minutes=10)
_RECENT_EVENTS, _MOST_ENTRIES_REDRAWN = 500, 10


def pinned_context(view: PanelContext) -> Context:
    """For the dashboard."""
    shown, pinned = view.table.once(pages_at_hand)
    return {"shown": shown, "pinned": [page for page in pinned if page not in shown]}


def shown_context(view: PanelContext) -> Context:
    page = shown_to(view.table, view.viewer)
    if page is None:
        return {}
    text = as_read(view.viewer, page, "text")
    return {"page": page, "html": linked_text(view.viewer, text, Source.of(page, "text"))}


def edited_while_shown(update: Update) -> Iterator[str]:
    edited = ids_in(update.outdated, "page")
    if edited and (page := shown_to(update.view.table, update.view.viewer)):
        # What it links to, it may embed.
        linked = Binding.objects.filter(link__page=page, link__field="text", page__in=edited)
        if page.pk in edited or update.renderer.once(("embeds", page.pk, *edited), linked.exists):
            yield update.renderer.draw(PANELS["shown"], update.view)


def journal_news(update: Update) -> Iterator[str]:
    """A few bytes, from which an open journal learns what to fetch."""
    viewer, outdated = update.view.viewer, update.outdated
    # A GM's page says whether it is in the scene, and whether it is shown.
    for_gms = ("npc", "presentscene", *SHOWINGS) if viewer.is_gm else ()
    everything = outdated & {EVERYTHING, *TITLES, "page.kind", "clock", *for_gms}
    if update.screen in (*PLAY_SCREENS, "journal") and (everything or outdated & _IN_THE_INDEX):
        news = [
            showing.page.id
            for event, showing in of_kind(update.news, PageShown)
            if not viewer.is_member(event.actor_id)
            and timezone.now() - event.created_at < _SHOWN_FOR
        ]
        # It may have been taken back while the phone slept.
        shown = shown_to(update.view.table, viewer) if news else None
        yield format_html(
            '<i id="journal-news" data-pages="{}" data-shown="{}" hidden></i>',
            "all" if everything else " ".join(map(str, ids_in(outdated, "page"))),
            shown.pk if shown and shown.pk in news else "",
        )


def links_elsewhere(update: Update) -> Iterator[str]:
    """Redraws the sheet and the recent entries whose links may now read differently."""
    if update.outdated.isdisjoint(TITLES) or update.screen in ("journal", "settings"):
        return
    view, renderer, ids = update.view, update.renderer, ids_in(update.outdated, "page")
    if view.character_id and view.character_id in view.table.characters:
        sheet = see_character(view.viewer, view.character)
        has_bond = any(item.page_id in ids for item in view.character.items.all())
        readable = (field for field in long_texts_of(Character) if getattr(sheet, field))
        if has_bond or any("[[" in getattr(view.character, field) for field in readable):
            yield renderer.draw(PANELS["details"], view)
    batch = renderer.once(("naming", *ids), lambda: _entries_naming(view.viewer.campaign, ids))
    visible = [entry for entry, chain in batch.chains.items() if renderer.see(view.viewer, chain)]
    for entry in visible[-_MOST_ENTRIES_REDRAWN:]:
        if entry not in update.batch.chains:
            yield renderer.entry(view.viewer, batch, entry)


def _entries_naming(campaign: Campaign, page_ids: list[int]) -> Batch:
    named = Q(seq__in=Binding.objects.filter(page__in=page_ids).values("link__seq"))
    for page_id in page_ids:
        named |= Q(about__contains=f" page:{page_id} ") & ~Q(topic="")
    recent = campaign.events.filter(named, seq__gt=campaign.last_seq - _RECENT_EVENTS)
    return Batch([], load_chains(campaign, recent.values("entry")), campaign.last_seq, False)
