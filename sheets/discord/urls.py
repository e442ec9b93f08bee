from django.urls import URLPattern

from campaigns.api.endpoints import endpoint
from sheets.discord import actions
from sheets.discord.api import connect_discord, get_discord, get_discord_id

api = [
    *endpoint(
        "campaigns/<int:id>/discord/",
        get=get_discord,
        post=connect_discord,
        patch=actions.edit_discord,
        delete=actions.disconnect_discord,
    ),
    *endpoint("campaigns/<int:id>/discord/resume/", post=actions.resume_discord),
    *endpoint("members/<int:id>/discord/", get=get_discord_id, patch=actions.set_discord_id),
    *endpoint("sessions/<int:id>/discord/", post=actions.send_summary),
]

pages: list[URLPattern] = []
