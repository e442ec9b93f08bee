"""The plain forms of getting in. They validate through the same actions as the API."""

from collections.abc import Callable, Mapping
from typing import Any

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from rest_framework.exceptions import ValidationError

from campaigns.errors import Invalid, NotFound, Refusal, TooFast
from campaigns.models import User


def log_in_as(request: HttpRequest, user: User) -> None:
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def form_page(
    request: HttpRequest,
    template: str,
    submit: Callable[[], HttpResponse],
    context: Mapping[str, Any] | None = None,
) -> HttpResponse:
    """Show a form or submit it. After an error it comes back with what was typed."""
    errors: Mapping[str, Any] = {}
    status, refusal = 200, None
    if request.method == "POST":
        try:
            return submit()
        except ValidationError as error:
            errors, status = error.detail if isinstance(error.detail, dict) else {}, 400
        except NotFound:
            raise
        except Refusal as error:
            field = error.field if isinstance(error, Invalid) else "form"
            errors, status, refusal = {field: [error.message]}, error.status, error
    shown = {**(context or {}), "typed": request.POST, "errors": errors, "refusal": refusal}
    response = render(request, template, shown, status=status)
    if isinstance(refusal, TooFast):
        response["Retry-After"] = refusal.retry_after
    return response
