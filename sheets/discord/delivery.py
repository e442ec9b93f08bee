"""Brings one channel up to date, under a lease, and never holds a transaction during a call.

A message is stored after Discord has taken it, so a crash in between repeats it and loses nothing.
"""

import logging
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from typing import Any

from django.db import Error as DatabaseError
from django.db.models import F
from django.utils import timezone, translation

from campaigns.actions.editing import version_of
from campaigns.actions.play import playing
from campaigns.actions.transactions import writing
from campaigns.log.events import (
    data_of,
)
from campaigns.log.queries import chain_of, events_after
from campaigns.models import Campaign, Event
from sheets.discord import messages, webhooks
from sheets.discord.actions import record_change
from sheets.discord.events import SummarySent
from sheets.discord.messages import Message
from sheets.discord.models import (
    DiscordConnection,
    DiscordMessage,
    outdated_messages,
    working_connections,
)
from sheets.discord.webhooks import THREAD_ARCHIVED, Answer, Result, Webhook
from sheets.resolution.events.checks import RollRequested

_CALL_SECONDS = webhooks.CONNECT_SECONDS + webhooks.ANSWER_SECONDS + 2
LEASE_SECONDS = _CALL_SECONDS + 4
LONGEST_PAUSE_SECONDS = 60
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 5, 15 * 60

logger = logging.getLogger(__name__)


class _Pause(Exception):
    """Ends this turn. The next one starts at the same event."""

    def __init__(self, seconds: float = 0) -> None:
        self.seconds = seconds


def _after(seconds: float) -> datetime:
    return timezone.now() + timedelta(seconds=seconds)


def deliver(connection_id: int, worker: str, should_stop: Callable[[], bool] = bool) -> None:
    """Take one turn, unless another worker has the lease or the connection is pausing."""
    row = working_connections().filter(pk=connection_id)
    with writing():
        is_mine = row.filter(due_at__lte=timezone.now()).update(
            worker=worker, due_at=_after(LEASE_SECONDS)
        )
    if is_mine and (connection := row.select_related("campaign").first()):
        with translation.override(connection.language):
            _Turn(connection, worker, should_stop).take()


class _Turn:
    def __init__(
        self, connection: DiscordConnection, worker: str, should_stop: Callable[[], bool]
    ) -> None:
        self._connection, self._campaign = connection, connection.campaign
        self._webhook = Webhook(connection.webhook_id, connection.token, connection.thread_id)
        self._leased = working_connections().filter(pk=connection.pk, worker=worker)
        self._should_stop = should_stop
        self._cursor = connection.cursor
        self._outdated = outdated_messages().filter(connection=connection)

    def take(self) -> None:
        pause = 0.0
        try:
            batch = events_after(self._campaign, self._cursor)
            for event in batch.events:
                for entry, part, message in self._messages_after(event, batch.chains[event.entry]):
                    self._bring_in_line(entry, part, message, event.kind == RollRequested.kind)
                self._cursor = event.seq
            self._try_outdated_again()
        except _Pause as asked:
            pause = asked.seconds
        with writing():
            self._leased.update(cursor=self._cursor, worker="", due_at=_after(pause))

    def _try_outdated_again(self) -> None:
        for sent in self._outdated.filter(retry_at__lte=timezone.now()).order_by("retry_at"):
            chain, since = chain_of(self._campaign, sent.entry), self._connection.since
            message = messages.entry_message(self._campaign, chain, since=since)
            self._bring_in_line(sent.entry, sent.part, message, may_ping=False)

    def _messages_after(self, event: Event, chain: list[Event]) -> list[tuple[int, int, Message]]:
        try:
            return list(self._draw(event, chain))
        except DatabaseError:
            raise
        except Exception:
            # One entry that cannot be drawn must not hold up all that follow.
            logger.exception("Event %s could not be drawn for Discord", event.seq)
            return []

    def _draw(self, event: Event, chain: list[Event]) -> Iterator[tuple[int, int, Message]]:
        campaign, since = self._campaign, self._connection.since
        if event.kind == SummarySent.kind:
            parts = messages.summary_messages(campaign, data_of(event, SummarySent).session.id)
            yield from ((event.entry, part, message) for part, message in enumerate(parts))
        elif messages.is_public_news(campaign, event, chain):
            yield event.entry, 0, messages.entry_message(campaign, chain, since=since)
        standing = DiscordMessage.objects.filter(connection=self._connection).exclude(message_id="")
        for earlier in messages.entries_outdated_by(campaign, event, since=since):
            if standing.filter(entry=earlier[0].entry).exists():
                yield earlier[0].entry, 0, messages.entry_message(campaign, earlier, since=since)

    def _bring_in_line(self, entry: int, part: int, message: Message, may_ping: bool) -> None:
        place = {"connection": self._connection, "entry": entry, "part": part}
        sent = DiscordMessage.objects.filter(**place).first() or DiscordMessage(**place)
        version = version_of(message.content)
        is_wanted = message.content and message.topic not in self._connection.left_out
        if sent.deleted_in_discord or not (sent.message_id or is_wanted):
            return
        if sent.version == version:
            if sent.retry_at:  # The change that Discord refused has been taken back.
                self._store(sent, version, Answer(Result.DONE))
            return
        self._ensure_lease()
        answer = self._send(sent, message.content, message.mentions if may_ping else ())
        self._pause_unless_settled(answer)
        self._store(sent, version, answer)
        if answer.wait:
            raise _Pause(answer.wait)

    def _send(self, sent: DiscordMessage, content: str, pings: tuple[str, ...]) -> Answer:
        if sent.message_id and content:
            return self._webhook.edit(sent.message_id, content, pings)
        if sent.message_id:
            answer = self._webhook.delete(sent.message_id)
            if answer.result is not Result.REJECTED:
                sent.message_id = ""
            return answer
        answer = self._webhook.post(content, pings)
        sent.message_id = answer.message_id
        return answer

    def _store(self, sent: DiscordMessage, version: str, answer: Answer) -> None:
        """A rejected message is skipped. One that stands there unchanged is tried again."""
        is_rejected, was_outdated = answer.result is Result.REJECTED, bool(sent.retry_at)
        if is_rejected and not was_outdated:
            logger.warning("Discord rejected entry %s with the code %s", sent.entry, answer.code)
        is_outdated = is_rejected and bool(sent.message_id)
        if is_outdated:
            pause = min(FIRST_RETRY_SECONDS * 2 ** min(sent.refusals, 10), LONGEST_RETRY_SECONDS)
            sent.retry_at, sent.refusals = _after(pause), sent.refusals + 1
            sent.refusal_code = answer.code
        else:
            sent.version, sent.deleted_in_discord = version, answer.result is Result.MESSAGE_GONE
            sent.retry_at, sent.refusals, sent.refusal_code = None, 0, 0
        with playing(Campaign.objects.filter(pk=self._campaign.pk)) as play:
            self._renew(failures=0, rejected=F("rejected") + int(is_rejected and not is_outdated))
            sent.save()
            if answer.message_id:  # Discord has taken a message, so the thread is open again.
                self._outdated.filter(refusal_code=THREAD_ARCHIVED).update(retry_at=timezone.now())
            if is_outdated != was_outdated:
                record_change(play)
        self._connection.failures = 0

    def _ensure_lease(self) -> None:
        """It is gone when the GM has disconnected, and must outlast the call."""
        if self._should_stop():
            raise _Pause
        if not self._leased.filter(due_at__gt=_after(_CALL_SECONDS)).exists():
            self._renew()

    def _renew(self, **values: Any) -> None:
        with writing():
            if not self._leased.update(cursor=self._cursor, due_at=_after(LEASE_SECONDS), **values):
                raise _Pause

    def _pause_unless_settled(self, answer: Answer) -> None:
        if answer.result is Result.TOO_FAST:
            if answer.is_global:
                until = _after(answer.wait)
                with writing():
                    working_connections().filter(worker="", due_at__lt=until).update(due_at=until)
            raise _Pause(answer.wait)
        if answer.result is Result.DOWN:
            failures = self._connection.failures
            if not failures:
                logger.warning("Discord does not answer. Messages wait until it does.")
            self._renew(failures=failures + 1)
            raise _Pause(min(2 ** min(failures, 10), LONGEST_PAUSE_SECONDS))
        if answer.result is Result.WEBHOOK_GONE:
            with playing(Campaign.objects.filter(pk=self._campaign.pk)) as play:
                if self._leased.update(token="", worker=""):
                    record_change(play)
            raise _Pause
