from django.urls import path

from campaigns.api.endpoints import endpoint
from sheets.prep.api import suggest_prep_titles
from sheets.prep.preview import preview

_CAMPAIGN = "campaigns/<int:id>/"

api = [*endpoint(_CAMPAIGN + "prep/titles/", get=suggest_prep_titles)]

pages = [path(_CAMPAIGN + "prep/preview/", preview, name="prep_preview")]
