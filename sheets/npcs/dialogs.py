"""The dialogs in which a GM prepares and edits NPCs."""

from django.http import HttpRequest

from campaigns.access import Viewer
from campaigns.models import Campaign
from rules.npcs import PRESETS
from rules.toughness import CHARACTER_DIE_SIZES
from sheets.core.access import npcs_of
from sheets.core.visibility import see_npc
from sheets.models import Npc
from sheets.web.panels import Context


def npc_context(request: HttpRequest, viewer: Viewer, npc: Npc) -> Context:
    return {"npc": see_npc(viewer, npc), "die_sizes": CHARACTER_DIE_SIZES}


def presets_context(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    return {"presets": PRESETS}


def put_away_context(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    return {"put_away": [see_npc(viewer, npc) for npc in npcs_of(viewer).filter(put_away=True)]}
