"""How large a request's body may be. A route that takes a file names its own limit."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from django.urls import Resolver404, resolve
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from campaigns import limits

View = TypeVar("View", bound=Callable[..., Any])

# Room for the form around a file of exactly the limit. The view measures the file itself.
FORM_ALLOWANCE = 64 * 1024


@dataclass(frozen=True)
class BodyLimit:
    size: int
    message: str | Promise
    allowance: int = FORM_ALLOWANCE

    def admits(self, size: int) -> bool:
        return size <= self.size + self.allowance

    def refusal(self) -> str:
        return str(self.message) % {"megabytes": self.size // limits.MEGABYTE}


USUAL_LIMIT = BodyLimit(
    limits.REQUEST_BODY, _("That request is too large: the limit is %(megabytes)s MB."), allowance=0
)


def limited_to(limit: BodyLimit, view: View) -> View:
    vars(view)["body_limit"] = limit
    return view


def limit_for(path: str) -> BodyLimit:
    try:
        return getattr(resolve(path).func, "body_limit", USUAL_LIMIT)
    except Resolver404:
        return USUAL_LIMIT
