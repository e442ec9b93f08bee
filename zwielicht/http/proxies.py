"""What stands between a browser and this server: a proxy, a tunnel, or nothing."""

import logging
from collections.abc import Callable
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from campaigns.internet import from_this_computer
from campaigns.web.visits import is_loopback

_TUNNEL_HEADERS = ("HTTP_TAILSCALE_FUNNEL_REQUEST", "HTTP_CF_CONNECTING_IP")
_PROXY_HEADERS = (
    *_TUNNEL_HEADERS,
    "HTTP_X_FORWARDED_",
    "HTTP_X_REAL_IP",
    "HTTP_FORWARDED",
    "HTTP_VIA",
)

logger = logging.getLogger(__name__)


class UntrustedProxyWarning:
    """Tells the host, once, why browsers are redirected to https without end."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.PUBLIC_URL.startswith("https:"):
            raise MiddlewareNotUsed
        self._get_response = get_response
        self._has_warned = False

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not (self._has_warned or request.is_secure() or _is_at_home(request)):
            self._has_warned = True
            logger.warning(
                "A request from %s came as plain http, and was redirected to %s. If browsers "
                "are redirected without end, the proxy must send X-Forwarded-Proto, and its "
                "address must be in ZWIELICHT_TRUSTED_PROXIES.",
                request.META.get("REMOTE_ADDR"),
                settings.PUBLIC_URL,
            )
        return self._get_response(request)


class WhereFrom:
    """Tells this computer from others, on a server that has not been told a public address."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if settings.PUBLIC_URL:
            raise MiddlewareNotUsed
        self._get_response = get_response
        self._has_warned = False

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_tunnelled = any(header in request.META for header in _TUNNEL_HEADERS)
        if is_tunnelled and not self._has_warned:
            self._has_warned = True
            logger.warning(
                "A tunnel brings requests from the internet. Start Zwielicht with --public-url "
                "and the tunnel's address, so that invite links name it."
            )
        before = from_this_computer.set(_is_from_this_computer(request))
        try:
            return self._get_response(request)
        finally:
            from_this_computer.reset(before)


def _is_from_this_computer(request: HttpRequest) -> bool:
    """A proxy or a tunnel connects from this computer too, so any trace of one rules it out."""
    meta = request.META
    # No browser speaks HTTP/1.0. An nginx that is told nothing does, and leaves no other trace.
    if meta["SERVER_PROTOCOL"] == "HTTP/1.0" or any(key.startswith(_PROXY_HEADERS) for key in meta):
        return False
    own = f"http://{meta.get('HTTP_HOST', 'localhost')}"
    try:
        peer = ip_address(meta.get("REMOTE_ADDR", "").removeprefix("::ffff:"))
        return peer.is_loopback and is_loopback(own) and is_loopback(meta.get("HTTP_ORIGIN", own))
    except ValueError:
        return False


class HttpAtHome:
    """Takes over the redirect to HTTPS, and spares those who come from this computer or the LAN."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not (settings.HTTP_AT_HOME and settings.PUBLIC_URL.startswith("https:")):
            raise MiddlewareNotUsed
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.is_secure():
            return self._get_response(request)
        if not _is_at_home(request):
            # Not a permanent one, which a browser would remember beyond a tunnel's life.
            return HttpResponseRedirect(settings.PUBLIC_URL + request.get_full_path())
        response = self._get_response(request)
        for cookie in response.cookies.values():
            cookie["secure"] = ""
        return response


def _is_at_home(request: HttpRequest) -> bool:
    """Whether it has come straight to this computer's own address, past no proxy."""
    if not settings.HTTP_AT_HOME or "HTTP_X_FORWARDED_FOR" in request.META:
        return False
    address = f"http://{request.META.get('HTTP_HOST', '')}"
    try:
        is_lan = urlsplit(address).hostname == urlsplit(settings.LAN_URL).hostname
        is_near = not ip_address(request.META["REMOTE_ADDR"]).is_global
        return is_near and (is_lan or is_loopback(address))
    except ValueError:
        return False
