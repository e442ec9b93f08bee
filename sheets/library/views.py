"""The library's page, its dialogs, and its places on the screens of play."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns.access import CAMPAIGN, Viewer, gm
from campaigns.actions.accounts import may_host
from campaigns.api.endpoints import user_of
from campaigns.inputs import Input, Number, Text, validated
from campaigns.limits import SEARCH
from campaigns.models import Campaign
from campaigns.names import name_key
from campaigns.web.visits import page_of, signed_in, viewer_of
from rules.npcs import WEAPON_DAMAGE
from sheets.core.access import FALLOUT
from sheets.library import preview
from sheets.library.api import filtered
from sheets.library.inputs import OneOrNone
from sheets.library.models import (
    BOND,
    ENTRY,
    ITEM_KINDS,
    Kind,
    LibraryEntry,
    Tier,
    entries_in,
    entries_of,
)
from sheets.library.starter import has_starter
from sheets.library.visibility import see_entries
from sheets.models import Fallout
from sheets.transfer.text.places import menu_of, parts_of, unasked
from sheets.transfer.views import form_of
from sheets.web.dialogs import render_dialog
from sheets.web.panels import Context
from sheets.web.screens import page_context

_PAGE, DIALOGS, _EDITOR, IN_PLAY, _PREVIEWS = (
    f"library/{name}.html" for name in ("library", "dialogs", "editor", "in_play", "previews")
)
_ON_A_SHELF = 100
_IN_A_PICKER = 12
_IN_A_PREVIEW = 200
_PLACES = (*Kind.values, "text", "skills", "domains", "mastery", "slots", "refresh", "bond")
_DELETED = "deleted"


class ShelfInput(Input):
    kind = OneOrNone([*Kind.values, _DELETED])
    q = Text(max_length=SEARCH, required=False, allow_blank=True)
    most = Number(1, 10**6, default=_ON_A_SHELF)


def _first(entries: QuerySet[LibraryEntry], words: str, most: int) -> tuple[list[Any], int]:
    """Those whose name has the words, and their number. The databases fold letters differently."""
    wanted = name_key(words).split()
    names = entries.values_list("pk", "name")
    ids = [pk for pk, name in names if all(word in name_key(name) for word in wanted)]
    return list(entries.in_bulk(ids[:most]).values()), len(ids)


def _shelf(request: HttpRequest, viewer: Viewer) -> Context:
    asked, entries = validated(ShelfInput, request.GET), entries_of(viewer)
    counts = dict(entries.order_by().values_list("kind").annotate(Count("pk")))
    deleted = LibraryEntry.objects.filter(campaign=viewer.campaign, removed=True)
    kinds = [kind for kind in Kind.values if kind in counts]
    if viewer.is_gm and (count := deleted.count()):
        counts[_DELETED] = count
        kinds.append(_DELETED)
    words = asked.get("q", "")
    kind = asked["kind"] if asked.get("kind") in kinds else next(iter(kinds), "")
    if kind == _DELETED and asked.get("kind") != _DELETED:
        kind = ""
    on_shelf = deleted if kind == _DELETED else entries if words else entries.filter(kind=kind)
    rows, found = _first(on_shelf, words, asked["most"])
    return {
        "kinds": [(each, counts[each]) for each in kinds],
        "kind": kind,
        "words": words,
        "entries": see_entries(viewer, sorted(rows, key=lambda row: row.pk)),
        "most": asked["most"],
        "further": asked["most"] + _ON_A_SHELF if found > len(rows) else 0,
    }


@page_of(CAMPAIGN)
def library(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> HttpResponse:
    return render(request, _PAGE, page_context(request, viewer) | _shelf(request, viewer))


@page_of(CAMPAIGN)
def shelf(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> HttpResponse:
    return render_dialog(request, viewer, f"{_PAGE}#shelf", **_shelf(request, viewer))


def _picker(viewer: Viewer, entries: QuerySet[LibraryEntry], words: str, most: int) -> Context:
    rows, found = _first(entries, words, most)
    seen = see_entries(viewer, sorted(rows, key=lambda row: row.pk))
    return {"entries": seen, "left_out": found - len(rows), "words": words}


def opponents_to_pick(viewer: Viewer, words: str = "") -> Context:
    return _picker(viewer, entries_of(viewer).filter(kind=Kind.OPPONENT), words, _IN_A_PICKER)


def fitting_fallout(viewer: Viewer, track: str | None, severity: str) -> QuerySet[LibraryEntry]:
    return filtered(entries_of(viewer), track=track or BOND, severity=severity)


@page_of(CAMPAIGN)
def opponents(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> HttpResponse:
    gm(viewer)
    picker = opponents_to_pick(viewer, validated(ShelfInput, request.GET).get("q", ""))
    return render_dialog(request, viewer, f"{IN_PLAY}#opponents", picker=picker)


@page_of(FALLOUT)
def fallout_dialog(request: HttpRequest, viewer: Viewer, fallout: Fallout) -> HttpResponse:
    gm(viewer)
    words = validated(ShelfInput, request.GET).get("q", "")
    fitting = fitting_fallout(viewer, fallout.track, fallout.severity)
    part = "fallout-list" if "q" in request.GET else "fallout-dialog"
    picker = _picker(viewer, fitting, words, _ON_A_SHELF)
    return render_dialog(request, viewer, f"{IN_PLAY}#{part}", fallout=fallout, picker=picker)


def _names(campaign: Campaign, kinds: Iterable[str]) -> QuerySet[Any]:
    entries = entries_in(campaign).filter(kind__in=list(kinds))
    return entries.order_by("kind", "name").values("id", "kind", "name")


@page_of(ENTRY)
def entry_dialog(request: HttpRequest, viewer: Viewer, entry: LibraryEntry) -> HttpResponse:
    """A GM edits it, and a player reads it. A class shows its abilities too."""
    abilities = entries_of(viewer).filter(class_key=entry.key)
    by_tier = sorted(abilities, key=lambda each: ["", *Tier.values].index(each.tier))
    seen, *of_class = see_entries(viewer, [entry, *by_tier])
    context: Context = {"entry": seen, "abilities": of_class}
    if not viewer.is_gm:
        return render_dialog(request, viewer, f"{DIALOGS}#read", **context)
    context["damages"] = WEAPON_DAMAGE
    context["classes"] = _names(viewer.campaign, [Kind.CLASS])
    context["givable"] = _names(viewer.campaign, ITEM_KINDS).exclude(pk=entry.pk)
    return render_dialog(request, viewer, f"{_EDITOR}#edit", **context)


def _gm_of(request: HttpRequest, campaign_id: int) -> Viewer:
    viewer = viewer_of(request, CAMPAIGN, {"id": campaign_id})
    gm(viewer)
    return viewer


@require_POST
@signed_in
def pack_preview(request: HttpRequest, id: int) -> HttpResponse:
    viewer = _gm_of(request, id)
    found = preview.pack_preview(viewer.campaign, form_of(request))
    added = [row.entry.name for row in found.rows if row.outcome == "added"]
    differing = [row for row in found.rows if row.stored]
    context = {"preview": found, "added": added, "differing": differing, "most": _IN_A_PREVIEW}
    return render_dialog(
        request, viewer, f"{_PREVIEWS}#pack", keep="keep" in request.POST, **context
    )


@require_POST
@signed_in
def list_preview(request: HttpRequest, id: int) -> HttpResponse:
    viewer = _gm_of(request, id)
    found = preview.list_preview(viewer.campaign, form_of(request))
    classes = {str(each["id"]): each["name"] for each in _names(viewer.campaign, [Kind.CLASS])}
    new = (row for row in found.rows if row.entry.kind == Kind.CLASS and row.outcome == "added")
    classes = {row.id.partition("-")[0]: row.entry.name for row in new} | classes
    context = {
        "preview": found,
        "warnings": unasked(found.seen.warnings, found.seen.questions),
        "parts": list(parts_of(found.ledger)),
        "rows": {id: row for row in found.rows for id in row.ids},
        "menu": menu_of(viewer.campaign, _PLACES, classes),
        "names": {name.removeprefix("names."): request.POST[name] for name in request.POST},
    }
    return render_dialog(request, viewer, f"{_PREVIEWS}#list", **context)


def adding_context(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    return {"classes": _names(campaign, [Kind.CLASS]), "kind": request.GET.get("kind", "")}


def packs_context(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    entries = LibraryEntry.objects.filter(campaign=campaign).exclude(pack="").order_by("pack")
    packs = entries.values("pack").annotate(present=Count("pk", filter=Q(removed=False)))
    return {"packs": packs, "has_starter": has_starter(campaign)}


def copying_context(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    return {"may_host": may_host(user_of(request))}
