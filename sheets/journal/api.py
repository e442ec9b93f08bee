"""Reading the journal."""

from django.http import HttpResponse
from rest_framework.request import Request

from campaigns import limits, throttle
from campaigns.access import CAMPAIGN, Path, Viewer
from campaigns.actions.transactions import writing
from campaigns.api import endpoints
from campaigns.api.endpoints import AfterInput, after_of, handler, user_of
from campaigns.inputs import Flag, Input, Text, validated
from sheets.characters.api import BINARY
from sheets.journal.listing import Suggestion, suggestions
from sheets.journal.models import PAGE, Unread, deleted_pages_of, pages_of
from sheets.journal.pictures import SizeInput, picture_response
from sheets.journal.visibility import ListedPage, SeenPage, see_page, texts_in

LISTED_AT_ONCE = 500


class TitleInput(Input):
    q = Text(max_length=limits.SEARCH, default="", allow_blank=True)


class PagesInput(AfterInput):
    deleted = Flag(default=False, help_text="The deleted pages that you may restore, instead.")


@handler(parameters=[PagesInput])
def list_pages(request: Request, **path: int) -> endpoints.Page[ListedPage]:
    """The pages that you may see, oldest first."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    deleted = validated(PagesInput, request.query_params)["deleted"]
    pages = (deleted_pages_of if deleted else pages_of)(viewer).filter(pk__gt=after_of(request))
    rows = [
        ListedPage(*row) for row in pages.values_list("pk", "title", "kind")[: LISTED_AT_ONCE + 1]
    ]
    listed = rows[:LISTED_AT_ONCE]
    answer = endpoints.page(request, listed, next_after=listed[-1].id if rows != listed else None)
    if answer.next and deleted:
        answer.next += "&deleted=true"
    return answer


@handler()
def get_page(request: Request, **path: int) -> SeenPage:
    """A page, with what it links to and what links to it."""
    viewer = PAGE.viewer(user_of(request), path)
    page = PAGE.get(viewer, path)
    return see_page(viewer, page, texts_in(viewer, page))


def marking_viewer(request: Request, path: Path) -> Viewer:
    """Marking something as read is no action, and has the same limit."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    assert viewer.member
    throttle.count_action(viewer.member.pk)
    return viewer


@handler(status=204)
def mark_pages_read(request: Request, **path: int) -> None:
    """Take your marks off all pages that are new or have changed."""
    viewer = marking_viewer(request, path)
    with writing():
        Unread.objects.filter(member=viewer.member).delete()


@handler(parameters=[TitleInput])
def suggest_titles(request: Request, **path: int) -> endpoints.Page[Suggestion]:
    """A few titles of pages and names of characters that hold the words in `q`, for a link."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    typed = validated(TitleInput, request.query_params)["q"]
    return endpoints.Page(suggestions(viewer, typed), None)


@handler(parameters=[SizeInput], answers=BINARY, media_type="image/webp")
def get_page_picture(request: Request, **path: int) -> HttpResponse:
    """The picture above a page's text, or else the first within it."""
    viewer = PAGE.viewer(user_of(request), path)
    return picture_response(request, viewer, PAGE.get(viewer, path))


@handler(parameters=[SizeInput], answers=BINARY, media_type="image/webp")
def get_picture_in_text(request: Request, id: int, picture: str) -> HttpResponse:
    """The picture that a page's text embeds as `![[{picture}.webp]]`."""
    viewer = PAGE.viewer(user_of(request), {"id": id})
    return picture_response(request, viewer, PAGE.get(viewer, {"id": id}), picture)
