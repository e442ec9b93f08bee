from django.urls import path

from campaigns.api import campaigns
from campaigns.api.endpoints import endpoint
from sheets.setup import actions, front, views
from sheets.setup import api as reads

_CAMPAIGN = "campaigns/<int:id>/"

api = [
    *endpoint("campaigns/", get=campaigns.list_campaigns, post=reads.create_campaign),
    *endpoint(_CAMPAIGN, get=campaigns.get_campaign, patch=actions.edit_campaign),
    *endpoint(_CAMPAIGN + "backup/", get=reads.get_backup),
]

pages = [
    path("", front.front, name="front"),
    path("signup/<slug:code>/", front.front, name="signup"),
    path("campaigns/<int:id>/settings/", views.settings, name="settings"),
]
