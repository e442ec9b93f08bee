"""The thread in each server process that notices channels which are out of date."""

import logging
import secrets
import threading
import time

from django import db
from django.db.models import Min
from django.utils import timezone

from campaigns.actions.transactions import writing
from campaigns.models import EVERYTHING, Event
from sheets.discord.delivery import deliver
from sheets.discord.models import DiscordConnection, outdated_messages, working_connections

# This process's own play wakes it at once. Looking only finds what other processes have left.
LOOK_SECONDS = 5
UNCONNECTED_LOOK_SECONDS = 30
# The table's own screens come first.
HEAD_START_SECONDS = 0.1
STOP_SECONDS = 3
MOST_AT_ONCE = 4

logger = logging.getLogger(__name__)


class Sender:
    def __init__(self) -> None:
        self._name = secrets.token_hex(8)
        self._woken, self._stopped = threading.Event(), threading.Event()
        self._connected: set[int] = set()
        self._turns: dict[int, threading.Thread] = {}

    def start(self) -> None:
        threading.Thread(target=self._watch, name="discord", daemon=True).start()

    def stop(self) -> None:
        """Lets calls finish, so that their messages are stored and not sent again."""
        self._stopped.set()
        self._woken.set()
        deadline = time.monotonic() + STOP_SECONDS
        for turn in filter(threading.Thread.is_alive, list(self._turns.values())):
            turn.join(max(0, deadline - time.monotonic()))
        if self._turns:
            with writing():
                leased = DiscordConnection.objects.filter(worker=self._name)
                leased.update(worker="", due_at=timezone.now())

    def wake_for(self, event: Event) -> None:
        """Connecting is among the changes that concern every screen."""
        if event.campaign_id in self._connected or EVERYTHING in event.touched.split():
            db.transaction.on_commit(self._woken.set)

    def _watch(self) -> None:
        while not self._stopped.is_set():
            self._woken.clear()
            try:
                seconds = self._start_turns()
            except db.Error as error:
                logger.warning("Sending to Discord will try again after %r", error)
                db.connection.close()
                seconds = LOOK_SECONDS
            if self._woken.wait(seconds):
                self._stopped.wait(HEAD_START_SECONDS)

    def _start_turns(self) -> float:
        """Returns the seconds until it should look again."""
        columns = ("pk", "campaign", "due_at", "cursor", "campaign__last_seq")
        connections = working_connections().filter(campaign__unfinished="")
        rows = list(connections.order_by("due_at").values_list(*columns))
        self._connected = {row[1] for row in rows}
        seconds: float = LOOK_SECONDS if rows else UNCONNECTED_LOOK_SECONDS
        retries = dict(outdated_messages().values_list("connection").annotate(Min("retry_at")))
        for pk, _campaign, due_at, cursor, last_seq in rows:
            if pk in self._turns or (cursor >= last_seq and pk not in retries):
                continue
            if cursor >= last_seq:
                due_at = max(due_at, retries[pk])
            if (early := (due_at - timezone.now()).total_seconds()) > 0:
                seconds = min(seconds, early)
            elif len(self._turns) < MOST_AT_ONCE:
                turn = threading.Thread(target=self._take_turn, args=[pk], daemon=True)
                self._turns[pk] = turn
                turn.start()
        return seconds

    def _take_turn(self, connection_id: int) -> None:
        try:
            deliver(connection_id, self._name, self._stopped.is_set)
        except Exception as error:
            logger.warning("Sending to Discord will try again after %r", error)
            self._stopped.wait(LOOK_SECONDS)
        finally:
            db.connection.close()
            del self._turns[connection_id]
            self._woken.set()


# `zwielicht/asgi.py` starts it.
sender = Sender()
