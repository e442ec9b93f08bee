"""What a link in the prep names, with what a GM can do with it."""

from django.http import HttpRequest, HttpResponse

from campaigns import limits
from campaigns.access import CAMPAIGN, Viewer, gm
from campaigns.inputs import Id, Input, Text, validated
from campaigns.models import Campaign
from campaigns.web.visits import page_of
from sheets.clocks.models import clocks_of
from sheets.clocks.views import see_clock
from sheets.core.access import npcs_of
from sheets.core.visibility import SeenNpc, see_npc
from sheets.journal.markup import key_of
from sheets.journal.models import pages_of
from sheets.journal.views import page_dialog_context
from sheets.npcs.gangs import gang_key
from sheets.prep.names import KINDS, kind_of, things_by_key
from sheets.scenes.models import scenes_of
from sheets.scenes.prepared import prepared_scenes
from sheets.web.dialogs import render_dialog

_MOST_OF_A_KIND = 6


class PreviewInput(Input):
    name = Text(max_length=limits.NOTES, default="")
    page = Id(required=False)


def _rows(npcs: list[SeenNpc], *, as_gangs: bool) -> list[list[SeenNpc]]:
    """Those who can enter together share a row, and come first. The fallen come last."""
    rows: dict[object, list[SeenNpc]] = {}
    for npc in sorted(npcs, key=lambda npc: (npc.out, npc.put_away, not npc.hidden)):
        waits = as_gangs and npc.hidden and not npc.put_away
        rows.setdefault((gang_key(npc), npc.ready) if waits else npc.id, []).append(npc)
    return list(rows.values())[:_MOST_OF_A_KIND]


@page_of(CAMPAIGN)
def preview(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> HttpResponse:
    gm(viewer)
    query = validated(PreviewInput, request.GET)
    things = things_by_key(viewer).get(key_of(query["name"]), [])
    ids = {kind: [thing.pk for thing in things if kind_of(thing) == kind] for kind in KINDS}
    page = pages_of(viewer).filter(pk=query.get("page", 0)).first()
    npcs = npcs_of(viewer).filter(pk__in=[*ids["npc"], page and page.npc_id])
    seen = [each for npc in npcs if (each := see_npc(viewer, npc))]
    scenes = scenes_of(viewer).filter(pk__in=ids["scene"][:_MOST_OF_A_KIND])
    clocks = clocks_of(viewer).filter(pk__in=ids["clock"])[:_MOST_OF_A_KIND]
    return render_dialog(
        request,
        viewer,
        "prep/preview.html",
        **(page_dialog_context(request, viewer, page) if page else {}),
        scenes=prepared_scenes(viewer, scenes),
        gangs=_rows(seen, as_gangs=len(ids["npc"]) > 1),
        clocks=[see_clock(viewer, clock) for clock in clocks],
    )
