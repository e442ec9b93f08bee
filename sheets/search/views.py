"""The search in the API, and the results under its box."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import chain, islice
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from campaigns import limits
from campaigns.access import CAMPAIGN, Viewer
from campaigns.api.endpoints import Page, handler, user_of
from campaigns.inputs import Choice, Input, Number, Text, validated
from campaigns.models import Campaign
from campaigns.web.visits import page_of
from sheets.search.finding import Found, SearchHit, in_log, in_things
from sheets.search.folding import words_in
from sheets.search.indexing import catch_up
from sheets.search.models import SearchCursor

HITS_PER_PAGE = 20
HITS_IN_A_GROUP = 8
MOST_HITS = 5_000
# A box that waits for a long log to be indexed shows how far that has come.
PATIENCE_SECONDS = 0.7


class Within(StrEnum):
    THINGS = "things"
    LOG = "log"


_FINDERS = {Within.THINGS: in_things, Within.LOG: in_log}


class SearchInput(Input):
    q = Text(
        max_length=limits.SEARCH,
        default="",
        allow_blank=True,
        help_text="Words or parts of words, which must all match.",
    )
    within = Choice(Within, required=False)
    after = Number(0, MOST_HITS, default=0, help_text="How many hits to skip.")


def _asked(query: Any) -> tuple[list[str], list[Within], int]:
    values = validated(SearchInput, query)
    groups = [values["within"]] if "within" in values else list(Within)
    return words_in(values["q"]), groups, values["after"]


def _slice(
    viewer: Viewer, words: list[str], groups: list[Within], after: int, count: int
) -> tuple[list[Found], int | None]:
    """Some hits, and the `after` that asks for the next ones if there are any."""
    end = after + count
    finders: Iterator[Iterator[Found]] = (_FINDERS[g](viewer, words, end + 1) for g in groups)
    found = list(islice(chain.from_iterable(finders), after, end + 1))
    return found[:count], end if len(found) > count and end <= MOST_HITS else None


@handler(parameters=[SearchInput])
def search(request: Request, **path: int) -> Page[SearchHit]:
    """Find names and what people wrote: first in things, then in the log, newest first."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    words, groups, after = _asked(request.query_params)
    if not words:
        return Page([], None)
    catch_up(viewer.campaign)
    found, more = _slice(viewer, words, groups, after, HITS_PER_PAGE)
    following = more and replace_query_param(request.build_absolute_uri(), "after", more)
    return Page([each.hit for each in found], following or None)


@page_of(CAMPAIGN)
def results(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> HttpResponse:
    words, groups, after = _asked(request.GET)
    context: dict[str, Any] = {"words": words, "last_seq": campaign.last_seq}
    if words and not catch_up(campaign, PATIENCE_SECONDS):
        context["cursor"] = SearchCursor.objects.get(campaign=campaign)
    count = HITS_PER_PAGE if after else HITS_IN_A_GROUP
    found = [(group, *_slice(viewer, words, [group], after, count)) for group in groups if words]
    context["groups"] = [group for group in found if group[1]]
    return render(request, "search/search.html#results", context)
