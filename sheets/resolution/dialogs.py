"""The dialogs for checks, harm and recovery."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from campaigns.access import Viewer, gm
from campaigns.log.access import EVENT, ChainedEvent
from campaigns.models import Campaign
from campaigns.web.visits import page_of
from sheets.clocks.models import clocks_of
from sheets.core.access import (
    COMPANION,
    FALLOUT,
    ITEM,
    PROMPT,
    WOUND,
    journal_pages,
    npcs_of,
    owner,
)
from sheets.core.queries import Table, sheet_of
from sheets.core.visibility import see_npc
from sheets.models import Companion, Fallout, Fate, Item, ItemKind, Prompt, Wound
from sheets.resolution.actions.bonus import open_bonus
from sheets.resolution.odds import request_behind
from sheets.resolution.panels import builder_context
from sheets.resolution.planning import as_named_now
from sheets.web.dialogs import render_dialog
from sheets.web.panels import Context, PanelContext


def _row_dialog(
    request: HttpRequest, viewer: Viewer, row: Wound | Fallout | Companion, *lists: str
) -> HttpResponse:
    sheet = sheet_of(viewer, row.character_id)
    bond_id = getattr(row, "bond_id", None)
    holder = next((item for item in sheet.items if item.id == bond_id), sheet)
    seen = next(each for name in lists for each in getattr(holder, name) if each.id == row.pk)
    template = f"resolution/dialogs/rows.html#{row._meta.model_name}"
    return render_dialog(request, viewer, template, c=sheet, row=seen, holder=holder)


@page_of(WOUND)
def wound_dialog(request: HttpRequest, viewer: Viewer, wound: Wound) -> HttpResponse:
    owner(viewer, wound)
    return _row_dialog(request, viewer, wound, "wounds")


@page_of(FALLOUT)
def fallout_dialog(request: HttpRequest, viewer: Viewer, fallout: Fallout) -> HttpResponse:
    gm(viewer)
    return _row_dialog(request, viewer, fallout, "fallout", "resolved_fallout")


@page_of(COMPANION)
def companion_dialog(request: HttpRequest, viewer: Viewer, companion: Companion) -> HttpResponse:
    gm(viewer)
    return _row_dialog(request, viewer, companion, "companions")


def _item_dialog(request: HttpRequest, viewer: Viewer, item: Item, name: str) -> HttpResponse:
    owner(viewer, item)
    sheet = sheet_of(viewer, item.character_id)
    seen = next(each for each in sheet.items if each.id == item.pk)
    template = f"resolution/dialogs/items.html#{name}"
    pages = journal_pages().seen_by(viewer).order_by("title").values_list("pk", "title")
    return render_dialog(request, viewer, template, c=sheet, item=seen, pages=pages)


@page_of(ITEM)
def item_dialog(request: HttpRequest, viewer: Viewer, item: Item) -> HttpResponse:
    return _item_dialog(request, viewer, item, "bond" if item.kind == ItemKind.BOND else "thing")


@page_of(ITEM)
def favour_dialog(request: HttpRequest, viewer: Viewer, item: Item) -> HttpResponse:
    return _item_dialog(request, viewer, item, "favour")


@page_of(EVENT)
def bonus_dialog(request: HttpRequest, viewer: Viewer, target: ChainedEvent) -> HttpResponse:
    gm(viewer)
    return render_dialog(
        request,
        viewer,
        "resolution/dialogs/rolls.html#bonus",
        points=open_bonus(target),
        event=target.event,
        clocks=clocks_of(viewer).filter(put_away=False),
    )


@page_of(PROMPT)
def prompt_dialog(request: HttpRequest, viewer: Viewer, prompt: Prompt) -> HttpResponse:
    """A requested roll, for the player to add to."""
    asked = request_behind(viewer, prompt)
    context = builder_context(PanelContext(Table(viewer.campaign), viewer, prompt.character_id))
    return render_dialog(
        request,
        viewer,
        "resolution/dialogs/rolls.html#answer",
        asked=as_named_now(viewer, asked),
        prompt_id=prompt.pk,
        **context,
    )


def regeneration_context(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    worn = npcs_of(viewer).filter(Q(toughness_lost__gt=0) | Q(armour_marked__gt=0))
    return {
        "worn": [see_npc(viewer, npc) for npc in worn.exclude(fate=Fate.DEAD)],
        "has_companions": campaign.characters.filter(
            removed=False, companions__removed=False
        ).exists(),
    }
