from django.urls import path

from campaigns.api.endpoints import does, endpoint
from sheets.resolution.api import check
from sheets.undoing import corrections, dialogs, undo

_EVENT = "campaigns/<int:id>/events/<int:seq>/"

api = [
    *endpoint(_EVENT + "undo/", post=undo.undo),
    *endpoint(_EVENT + "correct-check/", post=does(corrections.correct_check, check)),
    *endpoint(_EVENT + "correct-harm/", post=corrections.correct_harm),
    *endpoint(_EVENT + "back-to-original/", post=corrections.back_to_original),
]

pages = [path(_EVENT + "dialog/", dialogs.event_dialog, name="event_dialog")]
