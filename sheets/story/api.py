"""Reading the whole story, and its epilogue."""

import msgspec
from django.http import HttpResponse
from rest_framework.request import Request

from campaigns.access import CAMPAIGN
from campaigns.api.downloads import download
from campaigns.api.endpoints import handler, user_of
from campaigns.inputs import validated
from campaigns.masks import as_read
from sheets.sessions.api import DatedDownloadInput
from sheets.story.book import Book, book_of
from sheets.story.files import book_html, book_markdown
from sheets.story.models import story_of


class SeenEpilogue(msgspec.Struct):
    epilogue: str
    published: bool


@handler()
def get_epilogue(request: Request, **path: int) -> SeenEpilogue:
    """The epilogue. For a player it is empty until it is published."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    story = story_of(viewer)
    return SeenEpilogue(as_read(viewer, story, "epilogue"), story.published)


@handler()
def get_story(request: Request, **path: int) -> Book:
    """The whole story. It is the same for every member, and holds only what all may know."""
    return book_of(CAMPAIGN.viewer(user_of(request), path).campaign)


@handler(answers={"type": "string"}, media_type="text/html", parameters=[DatedDownloadInput])
def get_story_html(request: Request, **path: int) -> HttpResponse:
    """The whole story as one HTML file, with its portraits and fonts, and without scripts."""
    campaign = CAMPAIGN.viewer(user_of(request), path).campaign
    query = validated(DatedDownloadInput, request.query_params)
    content = book_html(book_of(campaign), **query).encode()
    return download(content, campaign.name, ".html", "text/html; charset=utf-8")


@handler(answers={"type": "string"}, media_type="text/markdown", parameters=[DatedDownloadInput])
def get_story_markdown(request: Request, **path: int) -> HttpResponse:
    """The whole story as a Markdown file, without portraits."""
    campaign = CAMPAIGN.viewer(user_of(request), path).campaign
    query = validated(DatedDownloadInput, request.query_params)
    content = book_markdown(book_of(campaign), **query).encode()
    return download(content, campaign.name, ".md", "text/markdown; charset=utf-8")
