"""Reading game sessions and their recaps."""

from datetime import datetime

import msgspec
from django.http import HttpResponse
from rest_framework.request import Request

from campaigns.access import CAMPAIGN
from campaigns.api.downloads import download
from campaigns.api.endpoints import (
    Page,
    handler,
    user_of,
)
from campaigns.inputs import Flag, Input, Number, validated
from campaigns.masks import as_read
from campaigns.stored.secrecy import may_read
from sheets.core import labels
from sheets.core.access import GAME_SESSION
from sheets.sessions.models import next_session_of
from sheets.sessions.recap import Recap, SeenSession, recap_of, see_session
from sheets.sessions.recap_markdown import as_markdown


@handler()
def list_sessions(request: Request, **path: int) -> Page[SeenSession]:
    """The game sessions."""
    sessions = CAMPAIGN.viewer(user_of(request), path).campaign.game_sessions.all()
    return Page([see_session(session) for session in sessions], None)


class SeenNextSession(msgspec.Struct):
    """`prep` is for GMs only."""

    starts_at: datetime | None
    prep: str | msgspec.UnsetType = msgspec.UNSET


@handler()
def get_next_session(request: Request, **path: int) -> SeenNextSession:
    """The date of the next session, and the prep that waits for it."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    waiting = next_session_of(viewer.campaign)
    prep = waiting.prep if may_read(viewer, waiting, "prep") else msgspec.UNSET
    return SeenNextSession(waiting.starts_at, prep)


class RecapInput(Input):
    secrets = Flag(default=False, help_text="Also tell the secrets that you know.")


@handler(parameters=[RecapInput])
def get_recap(request: Request, **path: int) -> Recap:
    """A session's recap, of public information unless you ask for more. A GM also gets `prep`."""
    viewer = GAME_SESSION.viewer(user_of(request), path)
    session = GAME_SESSION.get(viewer, path)
    with_secrets = validated(RecapInput, request.query_params)["secrets"]
    recap = recap_of(session, viewer if with_secrets else None)
    recap.summary = as_read(viewer, session, "summary")
    if may_read(viewer, session, "prep"):
        recap.prep = session.prep
    return recap


class DatedDownloadInput(Input):
    utc_offset = Number(
        -12 * 60, 14 * 60, default=0, help_text="Minutes ahead of UTC, for the dates in it."
    )


@handler(answers={"type": "string"}, media_type="text/markdown", parameters=[DatedDownloadInput])
def get_recap_markdown(request: Request, **path: int) -> HttpResponse:
    """A session's recap as a Markdown file that is safe to give to players."""
    viewer = GAME_SESSION.viewer(user_of(request), path)
    recap = recap_of(GAME_SESSION.get(viewer, path))
    utc_offset = validated(DatedDownloadInput, request.query_params)["utc_offset"]
    content = as_markdown(viewer.campaign.name, recap, utc_offset).encode()
    name = labels.session_name(recap.session.name)
    return download(content, name, ".md", "text/markdown; charset=utf-8")
