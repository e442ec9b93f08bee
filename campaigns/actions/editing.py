"""Saving single fields, without overwriting what somebody else has written meanwhile."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Model, QuerySet
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.actions.play import Play
from campaigns.errors import Conflict, Invalid
from campaigns.hook import Hook
from campaigns.log.events import Edited, Ref, ref
from campaigns.masks import masked, may_have_masks
from campaigns.stored.secrecy import ensure_may_write


@dataclass(frozen=True)
class TextEdit:
    """`seen` and `typed` are the text as its writer had it before and after."""

    row: Model
    field: str
    seen: str
    typed: str


# Each is told of every text that has just been saved, in the same write.
text_saved: Hook[Callable[[Play, TextEdit], None]] = Hook()


def version_of(value: object) -> str:
    """A field's version is a digest of its value, so it needs no storing."""
    return hashlib.blake2s(str(value).encode(), digest_size=6).hexdigest()


def _logged_version(play: Play, value: object) -> str:
    """Other readers get it too, and must not be able to check a guess at what is masked."""
    if isinstance(value, str) and may_have_masks(value):
        return salted_hmac(f"version {play.viewer.member_id}", value).hexdigest()[:12]
    return version_of(value)


def save_fields(
    play: Play, row: Model, values: Mapping[str, Any], versions: Mapping[str, str] | None
) -> Edited:
    ensure_may_write(play.viewer, row, values)
    stored, edits = dict(values), []
    for field, value in values.items():
        if isinstance(current := getattr(row, field), str) and isinstance(value, str):
            seen = masked(play.viewer, row, field, current)
            edits.append(TextEdit(row, field, seen.text, value))
            _ensure_no_conflict(play, edits[-1], (versions or {}).get(field))
            stored[field] = seen.unmask(value) if seen.masks else value
            if len(stored[field]) > max(len(value), limits.NOTES):
                message = _("With its links, this text has more than %(limit)s characters.")
                raise Invalid(field, message % {"limit": limits.NOTES})
    play.save_final(row, **stored)
    for edit in edits:
        for watch in text_saved:
            watch(play, edit)
    nameless = Ref(ref(row).object, row.pk, "")
    return Edited(nameless, {name: _logged_version(play, value) for name, value in values.items()})


def _ensure_no_conflict(play: Play, edit: TextEdit, started_from: str | None) -> None:
    present = (None, version_of(edit.seen), _logged_version(play, edit.seen))
    if edit.seen != edit.typed and started_from not in present:
        raise Conflict(
            _("Somebody else has changed this text meanwhile."),
            field=edit.field,
            current=edit.seen,
            version=version_of(edit.seen),
        )


def ensure_room(rows: QuerySet[Any], limit: int, message: str) -> None:
    """`message` names the limit as %(limit)s."""
    if rows.count() >= limit:
        raise Conflict(message % {"limit": limit})
