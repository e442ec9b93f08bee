"""Makes a repeated request count once where no campaign's log can remember its key.

Its receipt is a row in Django's session table, which stores a value under a key until a date.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from django.contrib.sessions.models import Session
from django.db.models import Model, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns.actions.transactions import writing

M = TypeVar("M", bound=Model)

RECEIPT_LIFETIME = timedelta(hours=1)
_PREFIX = "receipt:"


def signature(*parts: object) -> str:
    """Only this server can work it out."""
    return salted_hmac(__name__, ascii(parts), algorithm="sha256").hexdigest()


def _receipt_id(among: QuerySet[M], key: str, scope: object) -> str:
    return _PREFIX + signature(among.model.__name__, scope, key)[:32]


def made_before(*, among: QuerySet[M], key: str | None, scope: object = None) -> M | None:
    """The row that this key has made in this scope, if it is still `among` these."""
    if not key:
        return None
    valid = Session.objects.filter(expire_date__gt=timezone.now())
    receipt = valid.filter(pk=_receipt_id(among, key, scope)).first()
    return among.filter(pk=receipt.session_data).first() if receipt else None


def make_once(
    make: Callable[[], M], *, among: QuerySet[M], key: str | None, scope: object = None
) -> M:
    """The row that this key has `made_before`, or a new one."""
    with writing():
        if not key:
            return make()
        now = timezone.now()
        # The lock lets the second of two requests at the same moment wait for the first.
        receipt, _is_new = Session.objects.select_for_update().get_or_create(
            pk=_receipt_id(among, key, scope),
            defaults={"expire_date": now},
        )
        if earlier := made_before(among=among, key=key, scope=scope):
            return earlier
        row = make()
        receipt.session_data, receipt.expire_date = str(row.pk), now + RECEIPT_LIFETIME
        receipt.save()
        Session.objects.filter(pk__startswith=_PREFIX, expire_date__lt=now).delete()
        return row
