from django.urls import path

from campaigns.api.endpoints import endpoint
from sheets.texts import history, views
from sheets.texts.api import history_handler
from sheets.texts.places import EDITS

_VERSION = "text-versions/<int:id>/"
_ROWS = {kind: f"{kind}s/<int:id>/" for kind in EDITS} | {
    "campaign": "campaigns/<int:id>/next-session/",
    "story": "campaigns/<int:id>/epilogue/",
}
_VIEWS = {"typed": views.as_typed, "drawn": views.as_drawn, "history": views.history_dialog}

api = [
    *(
        route
        for kind, row in _ROWS.items()
        for route in endpoint(row + "history/", get=history_handler(kind))
    ),
    *endpoint(_VERSION, delete=history.delete_version),
    *endpoint(_VERSION + "restore/", post=history.restore_version),
]

pages = [
    path(
        f"{row}texts/<slug:field>/{name}/", views.text_view(kind, view), name=f"{kind}_text_{name}"
    )
    for kind, row in _ROWS.items()
    for name, view in _VIEWS.items()
]
