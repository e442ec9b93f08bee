"""The connection as its GMs see it, which is never with its token, and the test message."""

import math
import threading
from datetime import datetime
from typing import Literal

import msgspec
from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework.request import Request

from campaigns import throttle
from campaigns.access import CAMPAIGN, MEMBER, gm, gm_or_self
from campaigns.api.endpoints import IDEMPOTENCY_KEY, handler, user_of
from campaigns.errors import Invalid, TooFast
from campaigns.inputs import validated
from campaigns.log.events import (
    Topic,
    of_kind,
)
from campaigns.models import Campaign, Member
from sheets.discord import actions
from sheets.discord.markup import escaped
from sheets.discord.models import (
    DiscordConnection,
    DiscordMention,
    connection_of,
    outdated_messages,
)
from sheets.discord.webhooks import NEEDS_THREAD, THREAD_ARCHIVED, Answer, Result, Webhook
from sheets.journal.events import PageShown
from sheets.journal.models import Page

# While Discord hangs, test messages must not take the threads that rolls need.
_testing = threading.BoundedSemaphore(2)

State = Literal["off", "sending", "waiting", "stopped", "unconfirmed"]


class OutdatedMessage(msgspec.Struct):
    """Discord refuses to edit or delete it. `page` is the title, if it shows a page."""

    entry: int
    at: datetime
    page: str | None
    code: int

    @property
    def is_archived(self) -> bool:
        return self.code == THREAD_ARCHIVED


class SeenDiscord(msgspec.Struct):
    """`waiting` means that Discord does not answer, and `stopped` that the webhook is deleted.

    After a restore it is `unconfirmed`, and sends nothing.
    """

    connected: bool
    state: State
    id: int | None = None
    language: str | None = None
    topics: dict[str, bool] = {}
    rejected: int = 0
    outdated: list[OutdatedMessage] = []


class SeenDiscordId(msgspec.Struct):
    discord_id: str


def see_discord(campaign: Campaign) -> SeenDiscord:
    row = connection_of(campaign)
    if row is None:
        return SeenDiscord(connected=False, state="off")
    return SeenDiscord(
        connected=not (row.is_stopped or row.unconfirmed),
        state=_state(row),
        id=row.pk,
        language=row.language,
        topics={topic.value: topic not in row.left_out for topic in Topic},
        rejected=row.rejected,
        outdated=_outdated(campaign, row),
    )


def _state(row: DiscordConnection) -> State:
    if row.is_stopped:
        return "stopped"
    return "unconfirmed" if row.unconfirmed else "waiting" if row.failures else "sending"


def _outdated(campaign: Campaign, row: DiscordConnection) -> list[OutdatedMessage]:
    codes = dict(outdated_messages().filter(connection=row).values_list("entry", "refusal_code"))
    events = campaign.events.filter(seq__in=codes).order_by("seq")
    shown = {event.seq: showing.page.id for event, showing in of_kind(events, PageShown)}
    titles = dict(Page.objects.filter(pk__in=shown.values()).values_list("pk", "title"))
    return [
        OutdatedMessage(
            each.seq, each.created_at, titles.get(shown.get(each.seq, 0)), codes[each.seq]
        )
        for each in events
    ]


def discord_id_of(member: Member) -> str:
    given = DiscordMention.objects.filter(member=member).first()
    return given.discord_id if given else ""


@handler()
def get_discord(request: Request, **path: int) -> SeenDiscord:
    """Whether the log goes to Discord, and how that is going."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    gm(viewer)
    return see_discord(viewer.campaign)


@handler()
def get_discord_id(request: Request, **path: int) -> SeenDiscordId:
    """A member's Discord id, or an empty text."""
    viewer = MEMBER.viewer(user_of(request), path)
    member = MEMBER.get(viewer, path)
    gm_or_self(viewer, member)
    return SeenDiscordId(discord_id_of(member))


@handler(takes=actions.ConnectDiscordInput, status=201, parameters=[IDEMPOTENCY_KEY])
def connect_discord(request: Request, **path: int) -> SeenDiscord:
    """Send a test message to a webhook and, if that arrives, the public log from now on."""
    user, key = user_of(request), request.headers.get("Idempotency-Key")
    viewer = CAMPAIGN.viewer(user, path)
    gm(viewer)
    if not actions.connect_discord.earlier_result(user, path, key):
        # Before the action, which locks the campaign.
        throttle.count_action(viewer.member_id or 0)
        values = validated(actions.ConnectDiscordInput, request.data)
        language = actions.language_for(connection_of(viewer.campaign), values.get("language"))
        _refuse_unless_done(_send_test(values["url"], viewer.campaign, language))
        actions.connect_discord(user, request.data, key=key, dice=None, **path)
    return see_discord(viewer.campaign)


def _send_test(webhook: Webhook, campaign: Campaign, language: str) -> Answer:
    with translation.override(language):
        text = _("Zwielicht is connected. The public log of “%(name)s” appears here from now on.")
    if not _testing.acquire(blocking=False):
        return Answer(Result.DOWN)
    try:
        return webhook.post("🎲 " + escaped(text % {"name": campaign.name}))
    finally:
        _testing.release()


def _refuse_unless_done(answer: Answer) -> None:
    if answer.result is Result.DONE:
        return
    if answer.result is Result.TOO_FAST:
        raise TooFast(_("Discord is busy. Try again in a moment."), math.ceil(answer.wait))
    if answer.result is Result.DOWN:
        message = _("Discord does not answer. Is this server online? Try again in a moment.")
    elif answer.result is Result.WEBHOOK_GONE:
        message = _("Discord does not know that webhook. Copy its address again.")
    elif answer.code == NEEDS_THREAD:
        message = _("That channel is a forum. Add ?thread_id= and a post’s id to the address.")
    else:
        message = _("Discord has rejected the test message, with the code %(code)s.") % vars(answer)
    raise Invalid("url", message)
