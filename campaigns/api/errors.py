"""Turns refusals into answers."""

from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.utils.translation import gettext as _
from rest_framework.response import Response
from rest_framework.views import exception_handler

from campaigns.errors import TooFast, as_refusal


def answer_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if refusal := as_refusal(error):
        headers = {"Retry-After": str(error.retry_after)} if isinstance(error, TooFast) else None
        return Response(refusal.details(), status=refusal.status, headers=headers)
    if isinstance(error, SuspiciousOperation):
        return Response({"detail": _("That request is too large to read.")}, status=400)
    return exception_handler(error, context)
