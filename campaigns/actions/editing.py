"""Saving single fields, without overwriting what somebody else has written meanwhile."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Model, QuerySet
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from rest_framework import serializers

from campaigns import limits
from campaigns.access import Viewer
from campaigns.actions import merged_edits
from campaigns.actions.play import Play
from campaigns.errors import Conflict, Invalid
from campaigns.hook import Hook
from campaigns.inputs import EditInput, Text
from campaigns.log.events import Edited, Ref, ref
from campaigns.masks import masked, may_have_masks
from campaigns.stored import long_texts_of
from campaigns.stored.secrecy import ensure_may_write, may_read
from campaigns.texts.markdown import wiki_links
from campaigns.texts.merging import Merged, edit_of, merge


@dataclass(frozen=True)
class TextEdit:
    """`before` and `after` are the text as it is stored, `seen` and `typed` as its writer has it.

    `clashes` has the other writer's words for each place that both have changed.
    """

    row: Model
    field: str
    before: str
    after: str
    seen: str
    typed: str
    clashes: Sequence[str]


@dataclass(frozen=True)
class Base:
    """What an edit started from, by field. `draft` tells it from its writer's other edits."""

    texts: Mapping[str, str]
    draft: str = ""


class TextEditInput(EditInput):
    """For a row that has long texts."""

    is_slow = True

    base = serializers.DictField(
        child=Text(max_length=2 * limits.NOTES, allow_blank=True, trim_whitespace=False),
        required=False,
        help_text="For each long text, the text that this edit started from. The edit is merged.",
    )

    draft = Text(
        max_length=64,
        required=False,
        help_text="Any name. An edit goes on from an unanswered one only if both have the same.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs["base"] = Base(attrs.get("base", {}), attrs.pop("draft", ""))
        return attrs

    @staticmethod
    def for_target(values: dict[str, Any], viewer: Viewer, target: Model) -> dict[str, Any]:
        """Compares and parses before the lock. Under it, the results are still at hand."""
        for field in values.keys() & long_texts_of(target):
            if may_read(viewer, target, field):
                edit = _edit(viewer, target, field, values[field], values["base"])
                wiki_links(edit.after)
                edit_of(edit.before, edit.after)
        return values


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
    play: Play,
    row: Model,
    values: Mapping[str, Any],
    versions: Mapping[str, str] | None,
    base: Base | None = None,
) -> Edited:
    ensure_may_write(play.viewer, row, values)
    base = base or Base({})
    merging = base.texts.keys() & long_texts_of(row)
    # A name is not merged, so its base serves as its version.
    starts = {name: version_of(text) for name, text in base.texts.items()} | dict(versions or {})
    edits = [
        _edit(play.viewer, row, field, value, base)
        for field, value in values.items()
        if isinstance(getattr(row, field), str) and isinstance(value, str)
    ]
    for edit in edits:
        _ensure_no_conflict(play, edit, None if edit.field in merging else starts.get(edit.field))
    play.save_final(row, **{**values, **{edit.field: edit.after for edit in edits}})
    for edit in edits:
        sent = values[edit.field]
        if edit.field in long_texts_of(row):
            merged_edits.forget(row, edit.field, [sent, edit.typed])
        # Whoever types a masked link letter for letter changes nothing that is stored.
        if edit.before == edit.after and edit.seen == edit.typed:
            continue
        if play.member and edit.field in merging:
            merged_edits.remember(
                play.member, row, edit.field, base.texts[edit.field], sent, base.draft
            )
        for watch in text_saved:
            watch(play, edit)
    read = {**values, **{edit.field: edit.typed for edit in edits}}
    return Edited(
        Ref(ref(row).object, row.pk, ""),
        {name: _logged_version(play, value) for name, value in read.items()},
        clashed=[edit.field for edit in edits if edit.clashes],
    )


def _edit(viewer: Viewer, row: Model, field: str, sent: str, base: Base) -> TextEdit:
    seen, merged = masked(viewer, row, field, getattr(row, field)), Merged(sent)
    start = base.texts.get(field, seen.text)
    if viewer.member and field in long_texts_of(row) and start != seen.text:
        start = merged_edits.true_base(viewer.member, row, field, start, sent, base.draft)
        merged = merge(start, sent, seen.text)
    after = seen.unmask(merged.text) if seen.masks else merged.text
    if len(after) > max(len(sent), limits.NOTES):
        message = _(
            "With its links and what others have written, "
            "this text has more than %(limit)s characters."
        )
        raise Invalid(field, message % {"limit": limits.NOTES})
    return TextEdit(row, field, seen.stored, after, seen.text, merged.text, merged.clashes)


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
