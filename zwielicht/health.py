"""GET /healthz. It is answered ahead of Django, because a probe knows no host name or scheme."""

import asyncio
import logging
from collections.abc import Awaitable
from typing import Any

from campaigns.live import bell
from campaigns.live.reading import in_thread
from campaigns.models import Campaign
from zwielicht.answers import send_json

PATIENCE_SECONDS = 3

logger = logging.getLogger(__name__)


async def _state(part: str, probe: Awaitable[object]) -> str:
    # Not asyncio.timeout: that would wait for a thread that is stuck on the database.
    task = asyncio.ensure_future(probe)
    await asyncio.wait([task], timeout=PATIENCE_SECONDS)
    problem = "no answer" if task.cancel() else task.exception()
    if problem:
        logger.warning("The %s is down: %s", part, problem)
    return "down" if problem else "ok"


async def healthz(scope: Any, receive: Any, send: Any) -> None:
    database, layer = await asyncio.gather(
        _state("database", in_thread(Campaign.objects.exists)),
        _state("channel layer", bell.layer().group_send("health", {"type": "probe"})),
    )
    status = 200 if database == layer == "ok" else 503
    await send_json(send, status, {"database": database, "channel_layer": layer})
