"""`zwielicht serve`: prepare the data folder and the database, and run uvicorn."""

import os
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import call_command

from zwielicht.hosting import HostingError, locks, network, signup, static_files, upgrades

APPLICATION = "zwielicht.asgi:application"


def serve(*, host: str, port: int, workers: int, log_requests: bool) -> None:
    if workers > 1 and not settings.REDIS_URL:
        raise HostingError(
            "More than one worker needs Redis, or a roll sent to one worker would not reach "
            "the players on another at once. Set REDIS_URL, or leave out --workers."
        )
    with network.listen(host, port) as listener, locks.serving():
        _reach_redis()
        # This thread's database connection stays open, which tells a restore that we run.
        with locks.maintenance():
            upgrades.migrate()
            static_files.collect_if_changed()
        call_command("clearsessions")
        _announce(*listener.getsockname()[:2])
        with suppress(KeyboardInterrupt):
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


def _announce(host: str, port: int) -> None:
    everywhere = ip_address(host).is_unspecified
    own_url = network.http_url("127.0.0.1" if everywhere else host, port)
    print(f"Zwielicht is running at {own_url}/")
    if settings.PUBLIC_URL:
        print(f"Players reach it at {settings.PUBLIC_URL}/")
    elif ip_address(host).is_loopback:
        print("Only this computer can reach it. Start with --lan to let phones in.")
    else:
        _announce_on_lan(host, port)
    print(f"Data folder: {settings.DATA_DIR}")
    if not settings.SIGNUP_OPEN:
        print(signup.advice(settings.PUBLIC_URL or settings.LAN_URL or own_url))
    print("Stop it with Ctrl+C.", flush=True)


def _announce_on_lan(host: str, port: int) -> None:
    others: list[str] = []
    if "ZWIELICHT_LAN_URL" not in os.environ:
        found = [network.http_url(address, port) for address in network.lan_addresses(host)]
        if not found:
            print("This computer is on no network. Connect it, and start again.")
            return
        # The settings of this process are loaded already, and a worker reads the environment.
        settings.LAN_URL = os.environ["ZWIELICHT_LAN_URL"] = found[0]
        others = found[1:]
    if not settings.LAN_URL:
        return
    print(f"Phones on the same network reach it at {settings.LAN_URL}/")
    code = segno.make_qr(f"{settings.LAN_URL}/")
    code.terminal(compact=(sys.stdout.encoding or "").lower().startswith("utf"))
    if others:
        print(f"If they do not, set ZWIELICHT_LAN_URL to one of: {', '.join(others)}")


def _run(listener: socket.socket, *, workers: int, log_requests: bool) -> None:
    options: dict[str, Any] = {
        "workers": workers,
        "lifespan": "off",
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
    if workers == 1:
        uvicorn.Server(uvicorn.Config(APPLICATION, **options)).run(sockets=[listener])
        return
    host, port = listener.getsockname()[:2]
    listener.close()  # uvicorn opens a socket of its own to share among workers.
    uvicorn.run(APPLICATION, host=host, port=port, **options)
