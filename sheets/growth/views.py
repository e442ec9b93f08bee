"""The guided path, and advances and a player's changes on the screens of play."""

from collections import Counter, defaultdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from rest_framework.exceptions import ValidationError

from campaigns.access import CAMPAIGN, Viewer, gm
from campaigns.inputs import Name
from campaigns.log.events import ref
from campaigns.models import Campaign
from campaigns.names import find_named
from campaigns.web.visits import page_of
from sheets.characters.actions.characters import edit_character, set_trait
from sheets.characters.actions.items import add_item, edit_item, remove_item
from sheets.core.access import CHARACTER, characters_of, owner
from sheets.growth.advances import class_keys, lowest_for, rank
from sheets.growth.api import changes_to, see_advance
from sheets.growth.changes import note_changes
from sheets.growth.gains import Granter, Holdings
from sheets.growth.granting import forget_when_removed, subtract_when_undone
from sheets.growth.guide import GUIDED_KINDS, Guide, option_for
from sheets.growth.models import Advance, SheetChange, waiting_in
from sheets.growth.transferring import export_growth, import_advances, import_gained_entries
from sheets.library.models import Kind, open_entries_in
from sheets.models import Character
from sheets.transfer.actions import importers
from sheets.transfer.character.export import exporters
from sheets.undoing.undo import undo
from sheets.web.dialogs import add_dialogs
from sheets.web.panels import Context, PanelContext, add_panel, by_player
from sheets.web.screens import page_context
from sheets.web.slots import fill_slot

_ADVANCES, _CHANGES = "growth/advances.html", "growth/changes.html"


@page_of(CAMPAIGN)
def guided_path(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> HttpResponse:
    typed = request.GET.get("name")
    context: Context = {
        "guide": Guide(campaign, request.GET.dict()),
        "typed": {"name": typed or ""},
    }
    try:
        context["name"] = name = Name().run_validation(typed)
    except ValidationError as error:
        context["errors"] = {} if typed is None else {"name": error.detail}
    else:
        own = characters_of(viewer).filter(owner=None if viewer.is_gm else viewer.member)
        context["namesake"] = find_named(own, name, lambda character: character.name)
    return render(request, "growth/guide.html", page_context(request, viewer) | context)


def _has_guide(view: PanelContext) -> Context:
    return {
        "has_guide": open_entries_in(view.viewer.campaign).filter(kind__in=GUIDED_KINDS).exists()
    }


def _waiting(campaign: Campaign) -> list[Advance]:
    return list(waiting_in(campaign))


def _own_advances(view: PanelContext) -> Context:
    """They wait for their player. The GM finds them where advances are awarded."""
    own: dict[Character, list[Advance]] = defaultdict(list)
    for advance in () if view.viewer.is_gm else view.table.once(_waiting):
        if view.viewer.is_member(advance.character.owner_id) and not advance.character.is_out:
            own[advance.character].append(advance)
    return {"waiting": [[see_advance(each) for each in advances] for advances in own.values()]}


def _on_paper(view: PanelContext) -> Context:
    waiting = waiting_in(view.viewer.campaign).filter(character=view.character)
    return {"advances": [see_advance(advance) for advance in waiting]}


def _award(viewer: Viewer, only: int | None = None) -> Context:
    waiting = [see_advance(a) for a in _waiting(viewer.campaign) if only in (None, a.character_id)]
    any_played = characters_of(viewer).filter(owner__removed=False, absent=False).exists()
    return {"only": only, "waiting": waiting, "any_played": any_played}


def _award_to_one(request: HttpRequest, viewer: Viewer, character: Character) -> Context:
    return _award(viewer, only=character.pk)


def _choice(request: HttpRequest, viewer: Viewer, character: Character) -> Context:
    waiting = list(waiting_in(viewer.campaign).filter(character=character))
    granter, held = Granter(viewer.campaign), Holdings.of(character)
    classes = class_keys(viewer.campaign, character, held)
    abilities = [
        entry
        for entry in granter.things.values()
        if entry.kind == Kind.ABILITY and entry.tier and entry.class_key in classes
    ]
    abilities.sort(key=lambda entry: (-rank(entry.tier), not entry.class_key))
    options = [
        (option_for(granter, entry, held), advance.tier)
        for entry in abilities
        if not held.has_ability(entry) and (advance := lowest_for(entry.tier, waiting))
    ]
    tiers = sorted({advance.tier for advance in waiting}, key=rank)
    return {"c": ref(character), "options": options, "tiers": tiers}


def _unseen(campaign: Campaign) -> dict[int, int]:
    changes = SheetChange.objects.filter(character__campaign=campaign, seen=False)
    return dict(Counter(changes.values_list("character", flat=True)))


def _marks(view: PanelContext) -> Context:
    return {"unseen": view.table.once(_unseen) if view.viewer.is_gm else {}}


def _changes(request: HttpRequest, viewer: Viewer, character: Character) -> Context:
    changes = changes_to(character)
    return {
        "c": ref(character),
        "new": [change for change in changes if not change.seen],
        "earlier": [change for change in changes if change.seen],
    }


add_panel(
    f"{_ADVANCES}#advances",
    _own_advances,
    on=("sheet", "party"),
    follows=("advance", "character.out"),
    shared_by=by_player,
)
add_dialogs(_ADVANCES, "award", on=CHARACTER, by=gm, context=_award_to_one)
add_dialogs(_ADVANCES, "advance", on=CHARACTER, by=owner, context=_choice)
add_dialogs(_CHANGES, "changes", on=CHARACTER, by=gm, context=_changes)
fill_slot("new_character", "growth/parts.html#start", _has_guide)
fill_slot("icons", "growth/parts.html#icons")
fill_slot("waiting", f"{_ADVANCES}#in-waiting")
fill_slot("party_more_forms", f"{_ADVANCES}#in-party-more", lambda view: _award(view.viewer))
fill_slot("character_more", f"{_ADVANCES}#in-more")
fill_slot("character_more", f"{_CHANGES}#in-more")
fill_slot("printed_sheet", f"{_ADVANCES}#on-paper", _on_paper)
fill_slot("card.marks", f"{_CHANGES}#in-card", _marks)


# Here, because this module is imported at the start, also where no route is ever looked up.
undo.watchers.append(subtract_when_undone)
remove_item.watchers.append(forget_when_removed)
exporters.append(export_growth)
importers.extend([import_gained_entries, import_advances])
for edit in (edit_character, set_trait, add_item, edit_item, remove_item):
    edit.watchers.append(note_changes)
