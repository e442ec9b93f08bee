"""Clocks as people see them: in the API, on the screens of play, and in the GM's dialogs."""

import msgspec
from django.http import HttpRequest, HttpResponse
from rest_framework.request import Request

from campaigns.access import CAMPAIGN, Viewer, gm
from campaigns.api.endpoints import Page, handler, user_of
from campaigns.models import Campaign
from campaigns.stored.secrecy import less_secrets
from campaigns.web.visits import page_of
from sheets.clocks.models import CLOCK, Clock, clocks_of
from sheets.core.access import PROMPT
from sheets.core.queries import Table
from sheets.models import Prompt
from sheets.web.dialogs import render_dialog
from sheets.web.panels import Context, PanelContext

TEMPLATE = "clocks/clocks.html"


class SeenClock(msgspec.Struct, omit_defaults=True):
    """`hidden` and `put_away` are for GMs only. One that is `elsewhere` is not in the scene."""

    id: int
    name: str
    segments: int
    filled: int
    hidden: bool | None = None
    put_away: bool | None = None
    elsewhere: bool = False


def see_clock(viewer: Viewer, clock: Clock) -> SeenClock:
    seen = SeenClock(
        clock.pk, clock.name, clock.segments, clock.filled, clock.hidden, clock.put_away
    )
    seen.elsewhere = clock.elsewhere
    return less_secrets(viewer, clock, seen)


@handler()
def list_clocks(request: Request, **path: int) -> Page[SeenClock]:
    """The revealed clocks. A GM also gets those that are hidden or put away."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    return Page([see_clock(viewer, clock) for clock in clocks_of(viewer)], None)


@handler()
def get_clock(request: Request, **path: int) -> SeenClock:
    """A clock."""
    viewer = CLOCK.viewer(user_of(request), path)
    return see_clock(viewer, CLOCK.get(viewer, path))


def _in_play(campaign: Campaign) -> list[Clock]:
    return list(Clock.objects.filter(campaign=campaign, removed=False, put_away=False))


def running_clocks(view: PanelContext) -> Context:
    known = (clock for clock in view.table.once(_in_play) if view.viewer.is_gm or clock.is_shown)
    clocks = [see_clock(view.viewer, clock) for clock in known]
    here = [clock for clock in clocks if not clock.elsewhere]
    elsewhere = [clock for clock in clocks if clock.elsewhere]
    return {"clocks": here + elsewhere, "here": here, "elsewhere": elsewhere}


def put_away_clocks(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    return {"clocks": [see_clock(viewer, each) for each in clocks_of(viewer).filter(put_away=True)]}


@page_of(CLOCK)
def clock_dialog(request: HttpRequest, viewer: Viewer, clock: Clock) -> HttpResponse:
    gm(viewer)
    return render_dialog(request, viewer, f"{TEMPLATE}#edit", clock=see_clock(viewer, clock))


@page_of(PROMPT)
def clock_cost_dialog(request: HttpRequest, viewer: Viewer, prompt: Prompt) -> HttpResponse:
    gm(viewer)
    clocks = running_clocks(PanelContext(Table(viewer.campaign), viewer))
    with_room = (clock for clock in clocks["clocks"] if clock.filled < clock.segments)
    context = clocks | {"prompt_id": prompt.pk, "first_with_room": next(with_room, None)}
    return render_dialog(request, viewer, f"{TEMPLATE}#cost", **context)
