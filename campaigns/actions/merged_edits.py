"""An edit whose answer was lost comes again, perhaps with more words. Its first ones count once."""

from collections.abc import Iterable

from django.db.models import Model
from django.utils.crypto import salted_hmac

from campaigns.models import Campaign, Member, MergedEdit
from campaigns.texts.changes import Change
from campaigns.texts.merging import applied, continues, edit_of

_KEPT_FOR_A_MEMBER, _TRIED = 50, 5


def _digest(row: Model, field: str, text: str) -> str:
    return salted_hmac(f"base {row._meta.model_name} {row.pk} {field}", text).hexdigest()[:32]


def true_base(member: Member, row: Model, field: str, base: str, typed: str, draft: str) -> str:
    """What this member has sent before from the same base, if `typed` goes on from that."""
    earlier = MergedEdit.objects.filter(member=member, draft=draft, base=_digest(row, field, base))
    for listed in earlier.order_by("-pk").values_list("changes", flat=True)[:_TRIED]:
        edit = [Change(*each) for each in listed]
        if edit and continues(base + "\n", edit, edit_of(base, typed)):
            return applied(base, edit)
    return base


def remember(member: Member, row: Model, field: str, base: str, typed: str, draft: str) -> None:
    MergedEdit.objects.create(
        member=member, draft=draft, base=_digest(row, field, base), changes=edit_of(base, typed)
    )
    own = MergedEdit.objects.filter(member=member)
    own.filter(pk__lte=own.order_by("-pk").values("pk")[_KEPT_FOR_A_MEMBER:][:1]).delete()


def forget(row: Model, field: str, texts: Iterable[str]) -> None:
    """A text has come to read like this again, so the same edit of it would be a new one."""
    MergedEdit.objects.filter(base__in={_digest(row, field, text) for text in texts}).delete()


def forget_all(campaign: Campaign) -> None:
    """They hold words, which must go when something is deleted for good."""
    MergedEdit.objects.filter(member__campaign=campaign).delete()
