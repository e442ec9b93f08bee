"""Connecting a channel, choosing what it gets, and saying whom to mention."""

import re
from typing import Any, cast

from django.conf import settings
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from campaigns.access import CAMPAIGN, MEMBER, gm, gm_or_self
from campaigns.actions.editing import version_of
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.inputs import EditInput, Flag, Input, Text
from campaigns.log.events import (
    Edited,
    LinkChanged,
    Ref,
    Topic,
    data_of,
    ref,
)
from campaigns.models import EVERYTHING, Audience, Campaign, Event, Member
from sheets.core.access import GAME_SESSION
from sheets.discord.events import SummarySent
from sheets.discord.models import (
    ID_DIGITS,
    DiscordConnection,
    DiscordMention,
    connection_of,
    outdated_messages,
)
from sheets.discord.webhooks import Webhook
from sheets.models import GameSession

DiscordTopicsInput = cast(
    type[Input],
    type("DiscordTopicsInput", (Input,), {topic.value: Flag(required=False) for topic in Topic}),
)


class DiscordChoicesInput(Input):
    language = serializers.ChoiceField([code for code, _name in settings.LANGUAGES], required=False)
    topics = DiscordTopicsInput(required=False, help_text="Whether each of the log's is sent.")


class EditDiscordInput(DiscordChoicesInput, EditInput):
    pass


class ConnectDiscordInput(DiscordChoicesInput):
    url = Text(max_length=500, help_text="A webhook's address, as Discord copies it.")

    def validate_url(self, address: str) -> Webhook:
        if webhook := Webhook.at(address):
            return webhook
        raise ValidationError(
            _(
                "That is not the address of a Discord webhook. "
                "It starts with https://discord.com/api/webhooks/."
            )
        )


class DiscordIdInput(EditInput):
    discord_id = Text(max_length=100, allow_blank=True, help_text="Empty, to be mentioned no more.")

    def validate_discord_id(self, typed: str) -> str:
        digits = typed.removeprefix("<@").removeprefix("!").removesuffix(">")
        if typed and not (
            re.fullmatch(rf"[0-9]{{17,{ID_DIGITS}}}", digits) and int(digits) < 2**63
        ):
            raise ValidationError(_("A Discord id is a number of 17 to 19 digits, not a name."))
        return digits


def language_for(connection: DiscordConnection | None, chosen: str | None) -> str:
    return chosen or (connection.language if connection else get_language())


def record_change(play: Play) -> Event:
    play.touch(EVERYTHING)
    return play.record(LinkChanged("discord"), audience=Audience.GM)


def _working(campaign: Campaign) -> DiscordConnection:
    connection = connection_of(campaign)
    if connection is None or connection.is_stopped:
        raise Conflict(_("No Discord channel is connected."))
    return connection


def _choices(
    connection: DiscordConnection | None,
    language: str | None = None,
    topics: dict[str, bool] | None = None,
) -> dict[str, Any]:
    is_sent = dict.fromkeys(connection.left_out if connection else (), False) | (topics or {})
    left_out = sorted(topic for topic in is_sent if not is_sent[topic])
    return {"language": language_for(connection, language), "left_out": left_out}


@action(on=CAMPAIGN, by=gm, takes=ConnectDiscordInput)
def connect_discord(play: Play, campaign: Campaign, *, url: Webhook, **choices: Any) -> Event:
    """Send the public log to this webhook from now on. It replaces an earlier one."""
    rows = DiscordConnection.objects.filter(campaign=campaign)
    values = _choices(rows.first(), **choices)
    address = {"webhook_id": url.id, "token": url.token, "thread_id": url.thread_id}
    # The same address again keeps its place in the log, and the messages that it can edit.
    if not rows.filter(**address).update(unconfirmed=False, **values):
        rows.delete()
        start = play.next_seq
        rows.create(campaign=campaign, since=start, cursor=start, **address, **values)
    return record_change(play)


@action(on=CAMPAIGN, by=gm, takes=EditDiscordInput)
def edit_discord(
    play: Play, campaign: Campaign, *, versions: dict[str, str] | None = None, **choices: Any
) -> Event:
    """Choose the channel's language, and which topics of the log it gets."""
    connection = _working(campaign)
    DiscordConnection.objects.filter(pk=connection.pk).update(**_choices(connection, **choices))
    return record_change(play)


@action(on=CAMPAIGN, by=gm)
def resume_discord(play: Play, campaign: Campaign) -> Event:
    """Confirm a connection after a restore, and try at once what Discord has refused to change."""
    connection = _working(campaign)
    connection.unconfirmed = False
    connection.save(update_fields=["unconfirmed"])
    outdated_messages().filter(connection=connection).update(retry_at=timezone.now())
    return record_change(play)


@action(on=CAMPAIGN, by=gm)
def disconnect_discord(play: Play, campaign: Campaign) -> Event:
    """Stop sending, and forget the webhook. What was sent stays in the channel."""
    DiscordConnection.objects.filter(campaign=campaign).delete()
    return record_change(play)


def was_sent(session: GameSession, connection: DiscordConnection) -> bool:
    """Whether this channel has got the summary as it now stands."""
    sent = Event.objects.filter(
        campaign=session.campaign_id,
        seq__gt=connection.since,
        kind=SummarySent.kind,
        about__contains=f" gamesession:{session.pk} ",
    )
    last = sent.order_by("seq").last()
    return last is not None and data_of(last, SummarySent).version == version_of(session.summary)


@action(on=GAME_SESSION, by=gm)
def send_summary(play: Play, session: GameSession) -> Event:
    """Send a session's summary to Discord. It can be sent again once it has changed."""
    connection = _working(play.campaign)
    if connection.unconfirmed:
        raise Conflict(_("Confirm the connection to Discord in Settings first."))
    if not session.summary.strip():
        raise Conflict(_("Write the summary first."))
    if was_sent(session, connection):
        raise Conflict(_("This summary has been sent already."))
    return play.record(SummarySent(ref(session), version_of(session.summary)), audience=Audience.GM)


@action(on=MEMBER, by=gm_or_self, takes=DiscordIdInput)
def set_discord_id(
    play: Play, member: Member, *, discord_id: str, versions: dict[str, str] | None = None
) -> Event:
    """Say whom Discord mentions when the GM openly asks this member for a check."""
    assert play.member and play.member.user_id
    DiscordMention.objects.filter(member=member).delete()
    if discord_id:
        giver = member.user_id or play.member.user_id
        DiscordMention.objects.create(member=member, given_by_id=giver, discord_id=discord_id)
    edited = Edited(Ref("member", member.pk, ""), {"discord_id": version_of(discord_id)})
    return play.record(edited, audience=Audience.SECRET, insider_id=member.pk)
