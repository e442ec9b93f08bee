from django.urls import path

from campaigns.api.endpoints import does, endpoint
from campaigns.api.responses import created
from sheets.sessions import actions, ending, stars, views
from sheets.sessions import api as reads

_CAMPAIGN = "campaigns/<int:id>/"

api = [
    *endpoint(
        _CAMPAIGN + "sessions/",
        get=reads.list_sessions,
        post=does(actions.start_session, created, status=201),
    ),
    *endpoint(
        _CAMPAIGN + "next-session/", get=reads.get_next_session, patch=actions.prepare_next_session
    ),
    *endpoint(_CAMPAIGN + "events/<int:seq>/star/", post=stars.star_entry),
    *endpoint(
        "sessions/<int:id>/",
        get=reads.get_recap,
        patch=actions.rename_session,
        delete=ending.delete_session,
    ),
    *endpoint("sessions/<int:id>/markdown/", get=reads.get_recap_markdown),
    *endpoint("sessions/<int:id>/reopen/", post=ending.reopen_session),
]

pages = [
    path("campaigns/<int:id>/sessions/", views.sessions, name="sessions"),
    path("sessions/<int:id>/", views.recap, name="recap"),
]
