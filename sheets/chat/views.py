"""Whom the chat box can whisper to and speak as, and the dialog that mends a post."""

from django.http import HttpRequest, HttpResponse

from campaigns.access import Viewer
from campaigns.log.access import EVENT, ChainedEvent
from campaigns.log.visibility import wordings_of
from campaigns.models import Campaign, Member
from campaigns.web.visits import page_of
from sheets.chat.actions import writer
from sheets.chat.speakers import speakers_of
from sheets.chat.whispers import as_addressed
from sheets.web.dialogs import render_dialog
from sheets.web.panels import Context, PanelContext


def _addressees(members: list[Member]) -> Context:
    return {"addressees": [(member, as_addressed(member)) for member in members]}


def all_addressees(view: PanelContext) -> Context:
    return _addressees(view.table.members)


def other_players(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    others = [seat for seat in campaign.members.filter(removed=False) if seat != viewer.member]
    players = [seat for seat in others if not seat.is_gm]
    return _addressees(players) | {"has_other_gm": len(players) < len(others)}


def speakers_context(view: PanelContext) -> Context:
    return {"speakers": speakers_of(view.table, view.viewer)}


@page_of(EVENT)
def post_dialog(request: HttpRequest, viewer: Viewer, target: ChainedEvent) -> HttpResponse:
    writer(viewer, target)
    text = wordings_of(target.chain)[-1]
    return render_dialog(request, viewer, "chat/box.html#mending", post=target.event, text=text)
