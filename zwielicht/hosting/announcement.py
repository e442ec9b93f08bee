"""Tells the host, and the site, where the server can be reached."""

import os
import sys
from ipaddress import ip_address

from django.conf import settings

from zwielicht import environment
from zwielicht.hosting import network, qr_code, signup


def announce(host: str, port: int) -> None:
    everywhere = ip_address(host).is_unspecified
    own_url = network.http_url("127.0.0.1" if everywhere else host, port)
    print(f"Zwielicht is running at {own_url}/")
    if settings.PUBLIC_URL:
        print(f"Players reach it at {settings.PUBLIC_URL}/")
        if settings.HTTP_AT_HOME and not ip_address(host).is_loopback:
            _announce_on_lan(host, port)
    elif ip_address(host).is_loopback:
        print("Only this computer can reach it. Start with --lan to let phones in.")
    else:
        _announce_on_lan(host, port)
    print(f"Data folder: {settings.DATA_DIR}")
    print(f"Automatic backups: {settings.BACKUP_DIR}")
    origin = settings.PUBLIC_URL or settings.LAN_URL or own_url
    if not settings.SIGNUP_OPEN:
        print("Sign-up is closed.", signup.advice(origin))
    elif not (settings.SIGNUP_CHOSEN or ip_address(host).is_loopback):
        print(f"Sign-up is open at {own_url}/ only." if everywhere else "Sign-up needs a link.")
        print(signup.advice(origin))
    print("Stop it with Ctrl+C.", flush=True)


def warn_of_other_server() -> None:
    print(
        "Warning: another Zwielicht server is already running on this data folder, and shows the "
        "same campaigns. Unless you want both, stop one, or give this one a folder of its own "
        "with ZWIELICHT_DATA_DIR.",
        file=sys.stderr,
    )


def _announce_on_lan(host: str, port: int) -> None:
    others: list[str] = []
    if "ZWIELICHT_LAN_URL" not in os.environ:
        found = [network.http_url(address, port) for address in network.lan_addresses(host)]
        if not found:
            print("This computer is on no network. Connect it, and start again.")
            return
        # The settings of this process are loaded already, and a worker reads the environment.
        settings.LAN_URL = os.environ["ZWIELICHT_LAN_URL"] = found[0]
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, environment.host_of(found[0])]
        others = found[1:]
    if not settings.LAN_URL:
        return
    print(f"Phones on the same network reach it at {settings.LAN_URL}/")
    print(qr_code.draw(f"{settings.LAN_URL}/", encoding=sys.stdout.encoding or ""))
    if others:
        print(f"If they do not, set ZWIELICHT_LAN_URL to one of: {', '.join(others)}")
