"""Decides who may follow the log, over a socket or over HTTP, and as whom."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest
from django.http.cookie import parse_cookie
from django.templatetags.static import static

from campaigns.api.authentication import offers_token, token_in
from campaigns.inputs import whole_number
from campaigns.live.delivery import Subscription
from campaigns.models import Campaign, Member, Role, User


def headers_and_query(scope: Any) -> tuple[dict[str, str], dict[str, str]]:
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    return headers, dict(parse_qsl(scope["query_string"].decode("latin-1")))


def origin_is_own(headers: Mapping[str, str]) -> bool:
    """Channels' own validator lets every origin in when ALLOWED_HOSTS is "*"."""
    origin = headers.get("origin")
    if origin is None:
        return True  # Browsers always send it, and only they send cookies unasked.
    return origin == settings.PUBLIC_URL or urlsplit(origin).netloc == headers.get("host")


def _is_outdated_page(headers: Mapping[str, str], query: Mapping[str, str]) -> bool:
    """A page names its script, whose address changes with its content. Programs name none."""
    is_page = headers.get("user-agent", "").startswith("Mozilla/") and "screen" in query
    return is_page and query.get("script") != static("js/main.js")


def admit(
    campaign_id: int, headers: Mapping[str, str], query: Mapping[str, str]
) -> Subscription | None:
    if not origin_is_own(headers):
        return None
    cookies = parse_cookie(headers.get("cookie", ""))
    language = query.get("language", "")
    as_json = query.get("format") == "json"
    shows: dict[str, Any] = {
        "is_outdated": not as_json and _is_outdated_page(headers, query),
        "screen": query.get("screen", ""),
        "language": language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE,
    }
    if code := query.get("table"):
        campaigns = Campaign.objects.filter(pk=campaign_id, table_code=code, unfinished="")
        known = code.isascii() and code.isprintable() and campaigns.exists()
        return Subscription(table_code=code, as_json=as_json, **shows) if known else None

    token = session_key = session_auth_hash = None
    if offers_token(headers.get("authorization", "")):
        token = token_in(headers["authorization"])
        user_id = token.user_id if token else None
    else:
        session_key = cookies.get(settings.SESSION_COOKIE_NAME)
        user = _session_user(session_key)
        user_id = user.pk if user else None
        session_auth_hash = user.get_session_auth_hash() if user else None
    seats = Member.objects.filter(campaign=campaign_id, removed=False)
    member = seats.filter(user=user_id).first() if user_id else None
    if member is None:
        return None
    shown = None
    if "as" in query:
        shown = seats.filter(pk=whole_number(query["as"]) or 0, role=Role.PLAYER).first()
        if shown is None or not member.is_gm:
            return None
    return Subscription(
        user_id=user_id,
        member_id=member.pk,
        # The role that the page was laid out for grants nothing. It is only compared.
        role=query.get("role", member.role),
        shown_member_id=shown.pk if shown else None,
        token_id=token.pk if token else None,
        session_key=session_key,
        session_auth_hash=session_auth_hash,
        as_json=as_json and shown is None,
        **shows,
    )


def _session_user(session_key: str | None) -> User | None:
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user = get_user(request)
    return user if isinstance(user, User) else None
