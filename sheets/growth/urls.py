from django.urls import path

from campaigns.api.endpoints import does, endpoint
from sheets.characters.api import list_characters
from sheets.growth import actions, ending, views
from sheets.growth import api as reads

_CAMPAIGN = "campaigns/<int:id>/"
_CHARACTER = "characters/<int:id>/"

api = [
    *endpoint(
        _CAMPAIGN + "characters/",
        get=list_characters,
        post=does(actions.create_character, reads.new_sheet, status=201),
    ),
    *endpoint(_CAMPAIGN + "advances/", get=reads.list_advances, post=actions.award_advance),
    *endpoint("sessions/<int:id>/end/", post=ending.end_session),
    *endpoint("advances/<int:id>/", delete=actions.withdraw_advance),
    *endpoint(_CHARACTER + "advance/", post=actions.spend_advance),
    *endpoint(_CHARACTER + "changes/", get=reads.list_sheet_changes),
    *endpoint(_CHARACTER + "changes/seen/", post=actions.mark_changes_seen),
]

pages = [path(_CAMPAIGN + "new-character/", views.guided_path, name="guided_path")]
