from django.urls import path

from campaigns.api.endpoints import endpoint
from sheets.chat import actions, views

_EVENT = "campaigns/<int:id>/events/<int:seq>/"

api = [
    *endpoint("campaigns/<int:id>/chat/", post=actions.say),
    *endpoint(_EVENT + "edit/", post=actions.edit_post),
]

pages = [path(_EVENT + "edit/dialog/", views.post_dialog, name="post_dialog")]
