"""Clocks as people see them: in the API, on the screens of play, and in the GM's dialogs."""

import msgspec
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from rest_framework.request import Request

from campaigns.access import CAMPAIGN, Viewer, gm
from campaigns.api.endpoints import Page, handler, user_of
from campaigns.inputs import whole_number
from campaigns.models import Campaign
from campaigns.stored.secrecy import less_secrets
from campaigns.web.visits import page_of
from sheets.clocks.models import CLOCK, Clock, clocks_of, with_pages
from sheets.core.access import PROMPT
from sheets.core.queries import Table
from sheets.models import Prompt
from sheets.web.dialogs import render_dialog
from sheets.web.panels import Context, PanelContext

TEMPLATE = "clocks/clocks.html"
# The kinds of page that a clock's dialog offers.
_PLANNERS = ("faction", "person", "place")


class SeenClock(msgspec.Struct, omit_defaults=True):
    """`hidden` and `put_away` are for GMs only. One that is `elsewhere` is not in the scene.

    `page` is the page whose plan it is, if you may see that.
    """

    id: int
    name: str
    segments: int
    filled: int
    hidden: bool | None = None
    put_away: bool | None = None
    elsewhere: bool = False
    page: int | None = None


def see_clock(viewer: Viewer, clock: Clock) -> SeenClock:
    seen = SeenClock(
        clock.pk, clock.name, clock.segments, clock.filled, clock.hidden, clock.put_away
    )
    seen.elsewhere = clock.elsewhere
    if clock.page and clock.page.is_seen_by(viewer):
        seen.page = clock.page_id
    return less_secrets(viewer, clock, seen)


@handler()
def list_clocks(request: Request, **path: int) -> Page[SeenClock]:
    """The revealed clocks. A GM also gets those that are hidden or put away."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    return Page([see_clock(viewer, clock) for clock in with_pages(clocks_of(viewer))], None)


@handler()
def get_clock(request: Request, **path: int) -> SeenClock:
    """A clock."""
    viewer = CLOCK.viewer(user_of(request), path)
    return see_clock(viewer, CLOCK.get(viewer, path))


def _in_play(campaign: Campaign) -> list[Clock]:
    return list(with_pages(Clock.objects.filter(campaign=campaign, removed=False, put_away=False)))


def running_clocks(view: PanelContext) -> Context:
    """Their `page` differs between players, so a panel that they share must not draw it."""
    known = (clock for clock in view.table.once(_in_play) if view.viewer.is_gm or clock.is_shown)
    clocks = [see_clock(view.viewer, clock) for clock in known]
    here = [clock for clock in clocks if not clock.elsewhere]
    elsewhere = [clock for clock in clocks if clock.elsewhere]
    return {"clocks": here + elsewhere, "here": here, "elsewhere": elsewhere}


def _page_choices(viewer: Viewer, chosen: int | None) -> Context:
    """Those that can have plans, and the chosen one of whatever kind."""
    offered = Q(kind__in=_PLANNERS) | Q(pk=chosen)
    pages = viewer.campaign.pages.filter(offered, removed=False).only("campaign", "title", "kind")
    places = {kind: place for place, kind in enumerate(_PLANNERS)}
    ordered = sorted(pages, key=lambda page: (places.get(page.kind, -1), page.title.casefold()))
    return {"pages": ordered, "chosen": chosen}


def new_clock_context(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    """Opened on a page, it is about that page alone."""
    chosen = whole_number(request.GET.get("page"))
    put_away = with_pages(clocks_of(viewer).filter(put_away=True))
    clocks = [see_clock(viewer, clock) for clock in put_away if chosen in (None, clock.page_id)]
    return {"clocks": clocks} | _page_choices(viewer, chosen)


@page_of(CLOCK)
def clock_dialog(request: HttpRequest, viewer: Viewer, clock: Clock) -> HttpResponse:
    gm(viewer)
    seen = see_clock(viewer, clock)
    choices = _page_choices(viewer, seen.page)
    return render_dialog(request, viewer, f"{TEMPLATE}#edit", clock=seen, **choices)


@page_of(PROMPT)
def clock_cost_dialog(request: HttpRequest, viewer: Viewer, prompt: Prompt) -> HttpResponse:
    gm(viewer)
    clocks = running_clocks(PanelContext(Table(viewer.campaign), viewer))
    with_room = (clock for clock in clocks["clocks"] if clock.filled < clock.segments)
    context = clocks | {"prompt_id": prompt.pk, "first_with_room": next(with_room, None)}
    return render_dialog(request, viewer, f"{TEMPLATE}#cost", **context)
