"""Discord on the screens: the GM's settings and warning, and a player's id."""

from django.http import HttpRequest

from campaigns.access import Viewer
from campaigns.models import Campaign
from sheets.discord.api import discord_id_of, see_discord
from sheets.web.panels import Context, PanelContext


def connection_context(view: PanelContext) -> Context:
    return {"discord": view.table.once(see_discord)}


def own_id_context(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    assert viewer.member
    return {"seat": viewer.member, "discord_id": discord_id_of(viewer.member)}
