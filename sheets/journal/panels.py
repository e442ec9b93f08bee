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
from campaigns.names import name_key
from campaigns.stored import long_texts_of
from sheets.core.visibility import see_character
from sheets.journal.drawing import linked_text
from sheets.journal.events import PagePlaced, PageShown
from sheets.journal.links import Source
from sheets.journal.models import Binding, Page, pages_of
from sheets.models import Character
from sheets.web.panels import PANELS, PLAY_SCREENS, Context, PanelContext
from sheets.web.updates import Update, ids_in

# What changes a list of pages, and how links to them read.
TITLES = (f"event.{PagePlaced.kind}", "page.title")
# A phone that wakes later than this finds a shown page in the log.
_SHOWN_FOR = timedelta(minutes=10)
_RECENT_EVENTS, _MOST_ENTRIES_REDRAWN = 500, 10


def _at_hand(campaign: Campaign) -> list[Page]:
    pages = Page.objects.filter(Q(pinned=True) | Q(on_table=True), campaign=campaign, removed=False)
    return list(pages.without_texts())


def pinned_context(view: PanelContext) -> Context:
    """For the dashboard, and for the table screen the page that is being shown."""
    pages = view.table.once(_at_hand)
    shown = next((page for page in pages if page.on_table and page.everybody), None)
    if view.viewer.is_gm:
        on_table = shown if view.viewer.campaign.table_code else None
        return {"pages": [page for page in pages if page.pinned or page is on_table]}
    if shown is None:
        return {}
    text = as_read(view.viewer, shown, "text")
    return {"shown": shown, "html": linked_text(view.viewer, text, Source.of(shown, "text"))}


def edited_on_table(update: Update) -> Iterator[str]:
    if update.screen == "table" and "page" in update.outdated:
        pages = update.view.table.once(_at_hand)
        shown = [page.pk for page in pages if page.on_table]
        # What it links to, it may embed.
        linked = Binding.objects.filter(link__page__in=shown, link__field="text")
        edited = ids_in(update.outdated, "page")
        if set(shown) & set(edited) or (shown and linked.filter(page__in=edited).exists()):
            yield update.renderer.draw(PANELS["pinned"], update.view)


def _about_npcs(campaign: Campaign) -> list[tuple[int | None, int, bool]]:
    """Each NPC, its page, and whether players get the link. Under another name it is disguised."""
    listed = Q(npc__hidden=False) | Q(npc__ready=True)
    pages = Page.objects.filter(listed, campaign=campaign, removed=False)
    rows = pages.values_list("npc", "pk", "everybody", "title", "npc__name")
    return [
        (npc, page, everybody and name_key(title) == name_key(name))
        for npc, page, everybody, title, name in rows
    ]


def pages_of_npcs(view: PanelContext) -> Context:
    """Players share this panel, so it links only to what everybody may see."""
    pages = view.table.once(_about_npcs) if view.viewer.member else []
    return {
        "pages": {npc: page for npc, page, is_public in pages if view.viewer.is_gm or is_public}
    }


def journal_news(update: Update) -> Iterator[str]:
    """A few bytes, from which an open journal learns what to fetch."""
    viewer, outdated = update.view.viewer, update.outdated
    everything = outdated & {EVERYTHING, *TITLES, "page.kind", *(["npc"] if viewer.is_gm else [])}
    if update.screen in (*PLAY_SCREENS, "journal") and (everything or "page" in outdated):
        shown = [
            showing.page.id
            for event, showing in of_kind(update.news, PageShown)
            if not viewer.is_member(event.actor_id)
            and timezone.now() - event.created_at < _SHOWN_FOR
        ]
        if shown:
            # It may have been taken back while the phone slept.
            present = set(pages_of(viewer).filter(pk__in=shown).values_list("pk", flat=True))
            shown = [page_id for page_id in shown if page_id in present]
        yield format_html(
            '<i id="journal-news" data-pages="{}" data-shown="{}" hidden></i>',
            "all" if everything else " ".join(map(str, ids_in(outdated, "page"))),
            shown[-1] if shown else "",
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
        if has_bond:
            yield renderer.draw(PANELS["gear"], view)
    batch = renderer.once(("naming", *ids), lambda: _entries_naming(view.viewer.campaign, ids))
    visible = [entry for entry, chain in batch.chains.items() if renderer.see(view.viewer, chain)]
    for entry in visible[-_MOST_ENTRIES_REDRAWN:]:
        if entry not in update.batch.chains:
            yield renderer.entry(view.viewer, batch, entry)


def _entries_naming(campaign: Campaign, page_ids: list[int]) -> Batch:
    named = Q(seq__in=Binding.objects.filter(page__in=page_ids).values("link__seq"))
    for page_id in page_ids:
        named |= Q(kind=PageShown.kind, about__contains=f" page:{page_id} ")
    recent = campaign.events.filter(named, seq__gt=campaign.last_seq - _RECENT_EVENTS)
    return Batch([], load_chains(campaign, recent.values("entry")), campaign.last_seq, False)
