from django.urls import URLPattern

from campaigns.api.endpoints import endpoint
from sheets.pause import actions

api = [
    *endpoint("campaigns/<int:id>/pause/", post=actions.pause),
    *endpoint("campaigns/<int:id>/resume/", post=actions.resume),
]

pages: list[URLPattern] = []
