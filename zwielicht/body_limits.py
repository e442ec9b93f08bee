"""How large a request's body may be, by route."""

import re
from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from campaigns import limits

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


_ANY = BodyLimit(
    limits.REQUEST_BODY, _("That request is too large: the limit is %(megabytes)s MB."), allowance=0
)
_CAMPAIGN = BodyLimit(
    limits.CAMPAIGN_FILE,
    _(
        "That campaign is too large to upload: the limit is %(megabytes)s MB. "
        "The host can import it with: zwielicht manage import_campaign"
    ),
)
_CHARACTER = BodyLimit(
    limits.CHARACTER_FILE, _("That character file is too large: the limit is %(megabytes)s MB.")
)
_PORTRAIT = BodyLimit(
    limits.PORTRAIT_FILE, _("That portrait is too large: the limit is %(megabytes)s MB.")
)
_UPLOADS = [
    (re.compile(r"/api/v1/campaigns/import/"), _CAMPAIGN),
    (re.compile(r"/api/v1/campaigns/\d+/characters/import/.*"), _CHARACTER),
    (re.compile(r"/campaigns/\d+/import-preview/"), _CHARACTER),
    (re.compile(r"/api/v1/characters/\d+/portrait/"), _PORTRAIT),
]


def limit_for(path: str) -> BodyLimit:
    return next((limit for route, limit in _UPLOADS if route.fullmatch(path)), _ANY)
