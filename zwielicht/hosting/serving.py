"""`zwielicht serve`: prepare the data folder and the database, and run uvicorn."""

import signal
import socket
import sys
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from campaigns.actions.disk import make_the_file_shrinkable
from campaigns.actions.unfinished import clear_up_unfinished
from zwielicht.hosting import (
    HostingError,
    automatic,
    backups,
    damage,
    locks,
    network,
    restored,
    static_files,
    upgrades,
)
from zwielicht.hosting.announcement import announce, warn_of_other_server

APPLICATION = "zwielicht.asgi:application"


def serve(
    *,
    host: str,
    port: int,
    workers: int,
    log_requests: bool,
    despite_damage: bool,
    start_empty: bool,
) -> None:
    if workers > 1 and not settings.REDIS_URL:
        raise HostingError(
            "More than one worker needs Redis, or a roll sent to one worker would not reach "
            "the players on another at once. Set REDIS_URL, or leave out --workers."
        )
    with network.listen(host, port) as listener:
        is_second = locks.note_starting_server()
        _reach_redis()
        # This thread's database connection stays open, which tells a restore that we run.
        with locks.maintenance():
            damage.check_database(despite_damage=despite_damage)
            backups.clear_up_after_interruptions()
            damage.notice_empty_database(start_empty=start_empty)
            upgrades.migrate(despite_damage=despite_damage)
            if not (is_second or despite_damage):
                make_the_file_shrinkable()
            restored.settle_in()
            restored.store_key()
            static_files.collect_if_changed()
        call_command("clearsessions")
        clear_up_unfinished()
        announce(*listener.getsockname()[:2])
        if is_second and connection.vendor == "sqlite":
            warn_of_other_server()
        # uvicorn raises its signal again as it ends, which would cut a backup short.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt), automatic.in_the_background():
            _run(listener, workers=workers, log_requests=log_requests)


def _reach_redis() -> None:
    if not settings.REDIS_URL:
        return
    import redis  # Slow to import, and most hosts do without.

    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=5) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        raise HostingError(f"Redis does not answer at REDIS_URL: {error}") from error


def _run(listener: socket.socket, *, workers: int, log_requests: bool) -> None:
    options: dict[str, Any] = {
        "workers": workers,
        "lifespan": "on",
        "log_config": None,
        "log_level": "info" if log_requests else "warning",
        "access_log": log_requests,
        "server_header": False,
        "forwarded_allow_ips": settings.TRUSTED_PROXIES,
        # Browsers send nothing on the socket, and compression costs a third more memory.
        "ws_max_size": 4096,
        "ws_per_message_deflate": False,
        "ws_ping_interval": 20,
        "ws_ping_timeout": 20,
        "timeout_keep_alive": 75,
        "timeout_graceful_shutdown": 5,
        "timeout_worker_healthcheck": 30,
    }
    if sys.platform == "win32":
        # The default loop there stops listening for good after one failed accept. The selector
        # loop fails beyond 512 sockets, so requests are turned away before that.
        options |= {"loop": "asyncio:SelectorEventLoop", "limit_concurrency": 450}
    if workers == 1:
        uvicorn.Server(uvicorn.Config(APPLICATION, **options)).run(sockets=[listener])
        return
    host, port = listener.getsockname()[:2]
    listener.close()  # uvicorn opens a socket of its own to share among workers.
    uvicorn.run(APPLICATION, host=host, port=port, **options)
