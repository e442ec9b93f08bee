"""An open screen. It keeps its socket open and resumes as static/js/live/socket.js does."""

import asyncio
import re
import time
from contextlib import suppress

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from benchmarks.browser import PATIENCE_SECONDS, Browser

RECONNECT_SECONDS = 0.25
DISMISSED = 4403

_UPDATE = re.compile(r'<div data-seq="(\d+)"')
_STEP = re.compile(r'id="step-(\d+)"')


class Page:
    def __init__(self, browser: Browser, campaign: int, screen: str, *, after: int) -> None:
        self._browser, self._campaign, self._screen = browser, campaign, screen
        self.seq = after
        # The number of each event that came as news, in the order of arrival.
        self.news: list[int] = []
        self.connections = 0
        self.socket: ClientConnection | None = None
        self.update, self.updated_at = "", 0.0
        self._updated = asyncio.Event()
        self._task = asyncio.create_task(self._stay_connected())

    async def has(self, seq: int, patience: float = PATIENCE_SECONDS) -> None:
        """Wait until the page is live and has that event."""
        async with asyncio.timeout(patience):
            while not self.update or self.seq < seq:
                self._updated.clear()
                await self._updated.wait()

    async def close(self) -> None:
        self._task.cancel()
        if self.socket:
            self.socket.transport.abort()
        with suppress(asyncio.CancelledError):
            await self._task

    async def _stay_connected(self) -> None:
        while not (self.socket and self.socket.close_code == DISMISSED):
            with suppress(OSError, WebSocketException):
                await self._listen()
            await asyncio.sleep(RECONNECT_SECONDS)
        raise RuntimeError(f"The server dismissed the socket of {self._screen}.")

    @property
    def query(self) -> str:
        return f"after={self.seq}&screen={self._screen}&language=de"

    async def _listen(self) -> None:
        self.socket = await connect(
            f"ws://127.0.0.1:{self._browser.port}/ws/campaigns/{self._campaign}/?{self.query}",
            additional_headers=self._browser.headers,
            proxy=None,
            ping_interval=None,
            max_size=None,
        )
        self.connections += 1
        async for message in self.socket:
            self._receive(str(message))

    def _receive(self, html: str) -> None:
        if update := _UPDATE.match(html):
            self.update, self.updated_at = html, time.perf_counter()
            seq = int(update[1])
            # An entry comes whole each time it grows, and takes the place of its earlier self.
            steps = sorted(map(int, _STEP.findall(html)))
            self.news += [step for step in steps if self.seq < step <= seq]
            self.seq = seq
            self._updated.set()


async def last_arrival(pages: list[Page], seq: int) -> float:
    for page in pages:
        await page.has(seq)
    return max(page.updated_at for page in pages)
