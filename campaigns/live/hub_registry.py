"""One process's hubs, and its one listener on the channel layer."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from typing import Any

from campaigns.live import notify
from campaigns.live.delivery import RendererFactory, in_thread, lapsed, last_numbers
from campaigns.live.hub import Follower, Hub
from campaigns.live.presence import Presence

POLL_SECONDS = 2
HEARTBEAT_SECONDS = 10
RETRY_SECONDS = 1

logger = logging.getLogger(__name__)


class HubRegistry:
    """Works while it has followers."""

    def __init__(self, make_renderer: RendererFactory) -> None:
        self._make_renderer = make_renderer
        self._name = secrets.token_hex(8)
        self._hubs: dict[int, Hub] = {}
        self._tasks: list[asyncio.Task[None]] = []
        self._channel: str | None = None

    async def add(self, campaign_id: int, follower: Follower) -> Hub:
        if not self._tasks:
            notify.use_running_loop()
            notify.listeners_here.add(self._hear_of_event)
            self._tasks = [
                asyncio.create_task(_repeat(job, pause))
                for job, pause in (
                    (self._listen, RETRY_SECONDS),
                    (self._poll, POLL_SECONDS),
                    (self._dismiss_lapsed, POLL_SECONDS),
                    (self._beat, HEARTBEAT_SECONDS),
                )
            ]
        if campaign_id not in self._hubs:
            self._hubs[campaign_id] = Hub(campaign_id, self._make_renderer)
        hub = self._hubs[campaign_id]
        hub.followers.add(follower)
        hub.wake()
        await self.share_presence(campaign_id)
        return hub

    async def share_presence(self, campaign_id: int) -> None:
        """Tell pages and processes of a change among this campaign's followers."""
        hub = self._hubs[campaign_id]
        hub.show_presence()
        await self._announce_change(hub)

    async def remove(self, campaign_id: int, follower: Follower) -> None:
        hub = self._hubs[campaign_id]
        hub.followers.discard(follower)
        hub.show_presence()
        if not hub.followers:
            self._hubs.pop(campaign_id).close()
        if not self._hubs:
            for task in self._tasks:
                task.cancel()
            self._tasks = []
            notify.listeners_here.discard(self._hear_of_event)
        await self._announce_change(hub)

    async def _announce_change(self, hub: Hub) -> None:
        if hub.own_presence != hub.announced:
            await self._announce(hub)

    async def _announce(self, hub: Hub) -> None:
        presence = hub.announced = hub.own_presence
        await notify.publish(
            {
                "type": "presence",
                "campaign": hub.campaign_id,
                "process": self._name,
                "members": sorted(presence.connected),
                "away": sorted(presence.away),
            }
        )

    async def _listen(self) -> None:
        layer = notify.layer()
        # While Redis is down this fails first, for each failed `new_channel` would leak a queue.
        await layer.group_send("health", {"type": "probe"})
        channel = await layer.new_channel()
        try:
            await layer.group_add(notify.GROUP, channel)
            self._channel = channel
            while True:
                await self._hear(await layer.receive(channel))
        finally:
            self._channel = None
            await layer.group_discard(notify.GROUP, channel)

    def _hear_of_event(self, campaign_id: int, seq: int) -> None:
        """One of this process comes a second time through Redis."""
        hub = self._hubs.get(campaign_id)
        if hub and seq > max(hub.last_seq, hub.heard_of):
            hub.heard_of = seq
            hub.wake()

    async def _hear(self, message: dict[str, Any]) -> None:
        hub = self._hubs.get(message["campaign"])
        if hub is None:
            return
        if message["type"] == "event":
            self._hear_of_event(hub.campaign_id, message["seq"])
        elif message["process"] != self._name:
            lasts = 2.5 * HEARTBEAT_SECONDS
            members = frozenset(message["members"])
            presence = Presence(members, members.difference(message["away"]))
            if hub.note_presence_elsewhere(message["process"], presence, lasts=lasts) and members:
                await self._announce(hub)

    async def _poll(self) -> None:
        """A dropped last message leaves no gap to notice, so ask the database too."""
        numbers = await in_thread(last_numbers, list(self._hubs))
        for campaign_id, hub in self._hubs.items():
            if numbers.get(campaign_id) != hub.last_seq:
                hub.wake()

    async def _dismiss_lapsed(self) -> None:
        followers = [follower for hub in self._hubs.values() for follower in hub.followers]
        ended = await in_thread(lapsed, [follower.subscription for follower in followers])
        for follower in followers:
            if follower.subscription in ended:
                follower.dismiss()

    async def _beat(self) -> None:
        hubs = list(self._hubs.values())
        for hub in hubs:
            hub.show_presence(as_heartbeat=True)
        await asyncio.gather(*map(self._announce, hubs))
        if self._channel:
            # Membership of a group expires.
            await notify.layer().group_add(notify.GROUP, self._channel)


async def _repeat(job: Callable[[], Awaitable[None]], pause: float) -> None:
    while True:
        try:
            await job()
        except Exception as error:
            logger.warning("Live delivery will try again after %r", error)
        await asyncio.sleep(pause)
