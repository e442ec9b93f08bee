"""HTTP goes to Django in a pool of threads, and sockets to Channels on the event loop."""

import asyncio
import gc
import os
from typing import Any

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver, path, re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zwielicht.settings")
django_application: Any = get_wsgi_application()

# These import models, which need Django set up.
from campaigns.live import notify  # noqa: E402
from campaigns.live.hub_registry import HubRegistry  # noqa: E402
from campaigns.live.polling import Polling  # noqa: E402
from campaigns.live.socket import CampaignSocket, NoSuchSocket  # noqa: E402
from sheets.discord.sender import sender  # noqa: E402
from sheets.web.updates import UpdateRenderer  # noqa: E402
from zwielicht.hosting import locks  # noqa: E402
from zwielicht.http import late_answers  # noqa: E402
from zwielicht.http.body_buffer import BodyBuffer  # noqa: E402
from zwielicht.http.health import healthz  # noqa: E402

HTTP_THREADS = 8

# Each worker says so itself, because it may outlive the command that started it.
locks.note_running_server()
# Imports every view now, so that a healthy server is one that is ready.
get_resolver().url_patterns  # noqa: B018

# An answer's queue has no bound, so a phone that reads slowly holds no thread.
_threads = WSGIMiddleware(django_application, workers=HTTP_THREADS, send_queue_size=0)
_hubs = HubRegistry(UpdateRenderer)
_socket: Any = CampaignSocket.as_asgi(hubs=_hubs)
_no_socket: Any = NoSuchSocket.as_asgi()


async def _lifespan(scope: Any, receive: Any, send: Any) -> None:
    """Runs what works with no page open, for as long as this process serves."""
    await receive()
    sender.start()
    # What the last server has left waits its time too.
    late_answers.remove_old()
    asyncio.get_running_loop().call_later(late_answers.KEPT_SECONDS, late_answers.remove_old)
    # What is loaded by now stays for good, so the collector need not pause every table to check.
    gc.freeze()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await asyncio.to_thread(sender.stop)
    await send({"type": "lifespan.shutdown.complete"})


_router = ProtocolTypeRouter(
    {
        "lifespan": _lifespan,
        "http": Polling(BodyBuffer(late_answers.LateAnswers(_threads)), _hubs),
        "websocket": URLRouter([path("ws/campaigns/<int:id>/", _socket), re_path("", _no_socket)]),
    }
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    notify.use_running_loop()
    is_probe = scope["type"] == "http" and scope["path"] in ("/healthz", "/healthz/")
    await (healthz if is_probe else _router)(scope, receive, send)
