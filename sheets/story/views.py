"""The whole story's page, on which GMs also write the epilogue."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.access import CAMPAIGN, Viewer
from campaigns.models import Campaign
from campaigns.web.visits import page_of
from sheets.story.book import book_of
from sheets.story.models import story_of
from sheets.web.screens import page_context


@page_of(CAMPAIGN)
def story(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> HttpResponse:
    book = book_of(campaign)
    portraits = {
        each.id: f"{reverse('api:get_portrait', args=[each.id])}?v={each.portrait_version}"
        for each in book.characters + book.fallen
        if each.portrait_version
    }
    context = {"book": book, "portraits": portraits, "story": story_of(viewer), "utc_offset": 0}
    return render(request, "story/page.html", page_context(request, viewer) | context)
