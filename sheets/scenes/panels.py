"""The present scene on the screens of play, in the GM's dialog, and on a page of the journal."""

from collections.abc import Iterator

from django.db.models import Q
from django.http import HttpRequest

from campaigns.access import Viewer
from campaigns.models import Campaign
from sheets.clocks.views import running_clocks
from sheets.core.queries import Table
from sheets.journal.models import PageKind, pages_of
from sheets.journal.panels import TITLES
from sheets.scenes.visibility import see_setting, stored_setting
from sheets.web.panels import PANELS, Context, PanelContext
from sheets.web.updates import Update, ids_in

# Besides its own rows: who may see its pages, who is an opponent, and whether it is empty.
FOLLOWS = (
    "presentscene",
    *TITLES,
    "npc.name",
    *(f"{row}.{field}" for row in ("npc", "clock") for field in ("hidden", "put_away", "removed")),
    "clock.elsewhere",
)
# A longer list of people gets a box to search it.
_EASY_TO_SCAN = 12


def scene_context(view: PanelContext) -> Context:
    setting = see_setting(view.table, view.viewer)
    is_bare = not (setting.name or setting.place or setting.people)
    is_empty = is_bare and not (
        view.viewer.is_gm or view.table.npcs_for(view.viewer) or running_clocks(view)["here"]
    )
    return {"scene": setting, "is_empty": is_empty}


def edited_pages(update: Update) -> Iterator[str]:
    """An edit may have changed the picture of the place or of a person."""
    if edited := ids_in(update.outdated, "page"):
        in_scene = update.view.table.once(stored_setting).picture_versions
        if not in_scene.keys().isdisjoint(edited):
            yield update.renderer.draw(PANELS["scene"], update.view)


def on_a_page(view: PanelContext) -> Context:
    if not view.viewer.is_gm:
        return {}
    setting = see_setting(view.table, view.viewer, with_opponents=True)
    return {"scene": setting, "in_scene": [person.id for person in setting.people]}


def dialog_context(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    setting = see_setting(Table(campaign), viewer, with_opponents=True)
    there = [person.id for person in setting.people]
    pages = pages_of(viewer).only("title", "everybody")
    places = pages.filter(Q(kind=PageKind.PLACE) | Q(pk=setting.place.id if setting.place else 0))
    people = pages.filter(Q(kind=PageKind.PERSON) | Q(pk__in=there))
    return {
        "scene": setting,
        "in_scene": there,
        "is_new": "new" in request.GET,
        "places": sorted(places, key=lambda page: page.title.casefold()),
        "people": sorted(people, key=lambda page: (page.pk not in there, page.title.casefold())),
        "has_many_people": len(people) > _EASY_TO_SCAN,
    }
