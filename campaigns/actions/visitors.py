"""Who has looked around with which sign-up link.

Looking does not use a link up, so a mark keeps it from admitting one visitor after another. Like a
receipt, that is a row in Django's session table, which stores a value under a key until a date.
"""

from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.errors import Forbidden
from campaigns.models import SignupLink, User

_PREFIX = "visitor:"


def note_visitor(link: SignupLink, guest: User) -> None:
    _mark, is_first = Session.objects.get_or_create(
        pk=_PREFIX + link.digest[:32],
        defaults={"session_data": f"{guest.pk} {link.digest}", "expire_date": link.expires_at},
    )
    if not is_first:
        raise Forbidden(
            _("Somebody has already looked around with this link. You can still sign up.")
        )


def use_up_link_of(guest: User) -> bool:
    """Whether the link that let this guest look around was still good."""
    marks = Session.objects.filter(pk__startswith=_PREFIX, session_data__startswith=f"{guest.pk} ")
    digests = [mark.session_data.split()[1] for mark in marks]
    links = SignupLink.objects.filter(digest__in=digests, expires_at__gt=timezone.now())
    return bool(links.delete()[0])
