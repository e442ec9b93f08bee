"""What a link in the prep can name."""

from rest_framework.request import Request

from campaigns.access import CAMPAIGN, gm
from campaigns.api.endpoints import Page, handler, user_of
from campaigns.inputs import validated
from sheets.journal.api import TitleInput
from sheets.journal.listing import Suggestion, suggestions
from sheets.journal.markup import linkable
from sheets.prep.names import kind_of, things_of


@handler(parameters=[TitleInput])
def suggest_prep_titles(request: Request, **path: int) -> Page[Suggestion]:
    """Titles for a link in the prep, also of the kinds `scene`, `npc` and `clock`. For GMs."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    gm(viewer)
    things = (Suggestion(linkable(thing.name), kind_of(thing)) for thing in things_of(viewer))
    return Page(suggestions(viewer, validated(TitleInput, request.query_params)["q"], things), None)
