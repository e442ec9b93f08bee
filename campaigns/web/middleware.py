import time
from collections.abc import Callable

from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import add_never_cache_headers
from rest_framework.exceptions import ValidationError

from campaigns.errors import as_refusal
from campaigns.web.errors import refusal_page

_DAY = 24 * 60 * 60


def _renew(session: SessionBase) -> None:
    """Saving a session restarts its year. Once a day spares every roll a second write."""
    today = int(time.time()) // _DAY
    if session.get("last_day") != today:
        was_modified, session["last_day"] = session.modified, today
        try:
            session.save()
        except UpdateError:
            # The database cannot be written. That must not spoil the answer.
            session.modified = was_modified


class VisitMiddleware:
    """Keeps a log-in alive, keeps answers out of caches, and shows refusals as pages."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._get_response(request)
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        if (
            response.status_code < 500
            and request.session.accessed
            and request.user.is_authenticated
        ):
            _renew(request.session)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, ValidationError):
            return JsonResponse(error.detail, status=400, safe=False)
        refusal = as_refusal(error)
        return refusal_page(request, refusal) if refusal else None
