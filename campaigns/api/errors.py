"""Turns refusals into answers."""

import logging
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _
from rest_framework.response import Response
from rest_framework.views import exception_handler

from campaigns.errors import Refusal, TooFast

logger = logging.getLogger(__name__)


def answer_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        headers = {"Retry-After": str(error.retry_after)} if isinstance(error, TooFast) else None
        return Response(error.details(), status=error.status, headers=headers)
    if isinstance(error, SuspiciousOperation):
        return Response({"detail": _("That request is too large to read.")}, status=400)
    if isinstance(error, OperationalError | InterfaceError):
        logger.error("The database failed: %r", error)
        message = _("The server cannot use its database just now. Nothing was changed.")
        return Response({"detail": message}, status=503)
    return exception_handler(error, context)
