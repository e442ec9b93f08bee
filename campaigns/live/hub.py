"""One campaign's open sockets in one process."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Iterable

from campaigns.live.delivery import Order, RendererFactory, Subscription, in_thread, prepare
from campaigns.live.presence import Presence

# A socket with this much waiting gets no more. It reads the rest from the log later.
BACKLOG = 8
BACKLOG_CHARACTERS = 100_000
RETRY_SECONDS = 1

logger = logging.getLogger(__name__)


class Follower:
    """One socket's place in the log, and its bounded queue.

    One that `resumes` is a page's next request over HTTP, which needs nothing but the news.
    """

    def __init__(
        self, subscription: Subscription, after: int, *, away: bool = False, resumes: bool = False
    ) -> None:
        self.subscription = subscription
        self.after = after
        self.away = away
        self.resumes = resumes
        self.is_new = True
        self.is_behind = False
        self.dismissed = False
        self.queue: deque[str] = deque()
        self.has_news = asyncio.Event()

    @property
    def has_room(self) -> bool:
        is_full = len(self.queue) >= BACKLOG or sum(map(len, self.queue)) >= BACKLOG_CHARACTERS
        return not (is_full or self.dismissed)

    def offer(self, messages: Iterable[str]) -> None:
        self.queue.extend(messages)
        self.has_news.set()

    def dismiss(self) -> None:
        self.dismissed = True
        self.queue.clear()
        self.has_news.set()


class Hub:
    """Reads new events once for all its followers, and in order."""

    def __init__(self, campaign_id: int, make_renderer: RendererFactory) -> None:
        self.campaign_id = campaign_id
        self.followers: set[Follower] = set()
        self.last_seq = 0
        self.heard_of = 0
        self.presence = Presence()
        # What the other processes were last told.
        self.announced: Presence | None = None
        self._make_renderer = make_renderer
        self._elsewhere: dict[str, tuple[Presence, float]] = {}
        self._awake = asyncio.Event()
        self._task = asyncio.create_task(self._run())

    def wake(self) -> None:
        self._awake.set()

    def close(self) -> None:
        self._task.cancel()

    async def _run(self) -> None:
        while True:
            await self._awake.wait()
            self._awake.clear()
            try:
                await self._deliver()
            except Exception:
                logger.exception("Campaign %s could not be read.", self.campaign_id)
                await asyncio.sleep(RETRY_SECONDS)
                self.wake()

    async def _deliver(self) -> None:
        ready = []
        for follower in self.followers:
            follower.is_behind = not follower.has_room
            if follower.has_room:
                ready.append(follower)
        if not ready:
            return
        orders = [Order(f.subscription, f.after, f.is_new and not f.resumes) for f in ready]
        deliveries = await in_thread(prepare, self.campaign_id, orders, self._make_renderer)
        for follower, delivery in zip(ready, deliveries, strict=True):
            if delivery is None:
                follower.dismiss()
                continue
            follower.offer(delivery.messages)
            if follower.is_new and not follower.resumes:
                self._send_presence([follower])
            follower.after, follower.is_new = delivery.last_seq, False
            self.last_seq = max(self.last_seq, delivery.last_seq)
            if delivery.has_more:
                self.wake()

    @property
    def own_presence(self) -> Presence:
        """Of this process alone."""
        seated = [(f.subscription.member_id, f.away) for f in self.followers]
        return Presence(
            frozenset(member for member, _away in seated if member),
            frozenset(member for member, away in seated if member and not away),
        )

    def note_presence_elsewhere(self, process: str, presence: Presence, *, lasts: float) -> bool:
        """Whether that process is new to this hub."""
        is_new = process not in self._elsewhere
        self._elsewhere[process] = (presence, time.monotonic() + lasts)
        if not presence.connected:
            del self._elsewhere[process]
        self.show_presence()
        return is_new

    def show_presence(self, *, as_heartbeat: bool = False) -> None:
        """When it has changed, and as the heartbeat by which a page knows that its socket lives."""
        now = time.monotonic()
        self._elsewhere = {name: seen for name, seen in self._elsewhere.items() if seen[1] > now}
        before, self.presence = self.presence, self.own_presence
        for presence, _until in self._elsewhere.values():
            self.presence |= presence
        if as_heartbeat or self.presence != before:
            self._send_presence([f for f in self.followers if not f.is_new])

    def _send_presence(self, followers: Iterable[Follower]) -> None:
        message = self.presence.message
        for follower in followers:
            if follower.has_room and not follower.subscription.as_json:
                follower.offer([message])
