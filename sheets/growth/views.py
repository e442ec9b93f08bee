"""The guided path, and advances and a player's changes on the screens of play."""

from collections import Counter, defaultdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from rest_framework.exceptions import ValidationError

from campaigns.access import CAMPAIGN, Viewer
from campaigns.inputs import Name
from campaigns.log.events import ref
from campaigns.models import Campaign
from campaigns.names import find_named
from campaigns.web.visits import page_of
from sheets.core.access import characters_of
from sheets.growth.advances import class_keys, lowest_for, rank
from sheets.growth.api import changes_to, see_advance
from sheets.growth.gains import Granter, Holdings
from sheets.growth.guide import GUIDED_KINDS, Guide, option_for
from sheets.growth.models import Advance, SheetChange, waiting_in
from sheets.library.models import Kind, Tier, open_entries_in
from sheets.models import Character
from sheets.web.panels import Context, PanelContext
from sheets.web.screens import page_context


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


def guide_context(view: PanelContext) -> Context:
    return {
        "has_guide": open_entries_in(view.viewer.campaign).filter(kind__in=GUIDED_KINDS).exists()
    }


def _waiting(campaign: Campaign) -> list[Advance]:
    return list(waiting_in(campaign))


def own_advances(view: PanelContext) -> Context:
    """They wait for their player. The GM finds them where advances are awarded."""
    own: dict[Character, list[Advance]] = defaultdict(list)
    for advance in () if view.viewer.is_gm else view.table.once(_waiting):
        if view.viewer.is_member(advance.character.owner_id) and not advance.character.is_out:
            own[advance.character].append(advance)
    return {"waiting": [[see_advance(each) for each in advances] for advances in own.values()]}


def advances_on_paper(view: PanelContext) -> Context:
    waiting = waiting_in(view.viewer.campaign).filter(character=view.character)
    return {"advances": [see_advance(advance) for advance in waiting]}


def _any_played(viewer: Viewer) -> bool:
    return characters_of(viewer).filter(owner__removed=False, absent=False).exists()


def _award(viewer: Viewer, only: int | None = None) -> Context:
    waiting = [see_advance(a) for a in _waiting(viewer.campaign) if only in (None, a.character_id)]
    return {"only": only, "waiting": waiting, "any_played": _any_played(viewer)}


def award_at_the_end(view: PanelContext) -> Context:
    return {
        "anybody": any(not character.is_out for character in view.table.characters.values()),
        "any_played": _any_played(view.viewer),
        "tiers": Tier.values,
    }


def award_to_party(view: PanelContext) -> Context:
    return _award(view.viewer)


def award_to_one(request: HttpRequest, viewer: Viewer, character: Character) -> Context:
    return _award(viewer, only=character.pk)


def advance_choice(request: HttpRequest, viewer: Viewer, character: Character) -> Context:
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


def unseen_changes(view: PanelContext) -> Context:
    return {"unseen": view.table.once(_unseen) if view.viewer.is_gm else {}}


def changes_context(request: HttpRequest, viewer: Viewer, character: Character) -> Context:
    changes = changes_to(character)
    return {
        "c": ref(character),
        "new": [change for change in changes if not change.seen],
        "earlier": [change for change in changes if change.seen],
    }
