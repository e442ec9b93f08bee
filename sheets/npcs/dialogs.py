"""The dialogs in which a GM prepares and edits NPCs."""

from django.http import HttpRequest

from campaigns.access import CAMPAIGN, Viewer, gm
from campaigns.models import Campaign
from rules.npcs import PRESETS
from rules.toughness import CHARACTER_DIE_SIZES
from sheets.core.access import NPC, npcs_of
from sheets.core.visibility import see_npc
from sheets.models import Npc
from sheets.web.dialogs import add_dialogs
from sheets.web.panels import Context


def npc_context(request: HttpRequest, viewer: Viewer, npc: Npc) -> Context:
    return {"npc": see_npc(viewer, npc), "die_sizes": CHARACTER_DIE_SIZES}


def _new(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    return {"presets": PRESETS}


def _put_away(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    return {"put_away": [see_npc(viewer, npc) for npc in npcs_of(viewer).filter(put_away=True)]}


add_dialogs("npcs/dialogs.html", "new-npc", on=CAMPAIGN, by=gm, context=_new)
add_dialogs("npcs/dialogs.html", "put-away", on=CAMPAIGN, by=gm, context=_put_away)
add_dialogs("npcs/dialogs.html", "edit", on=NPC, by=gm, context=npc_context)
