"""The history of a text as one reader may know it, and the ways back."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime

import msgspec
from django.db.models import Model, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access import Path, Target, Viewer, gm
from campaigns.actions.merged_edits import forget_all
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict, Forbidden, Invalid
from campaigns.log.events import Edited, Ref, of_kind, ref
from campaigns.models import Audience, Campaign, Event
from campaigns.stored import long_texts_of
from campaigns.stored.secrecy import for_gms
from sheets.journal.links import Source
from sheets.journal.masking import as_it_stood
from sheets.texts.events import VersionDeleted, WordsClashed
from sheets.texts.keeping import BURST
from sheets.texts.models import TextVersion, versions_of
from sheets.texts.places import EDITS, OF_A_CAMPAIGN, LongText, long_text


class SeenVersion(msgspec.Struct):
    """`by` and `at` are null for an imported text, and `id` while that has not been edited.

    `clashed_with` is who had changed the same words.
    """

    id: int | None
    text: str
    by: Ref | None = None
    at: datetime | None = None
    clashed_with: Ref | None = None


def _readable(text: LongText) -> QuerySet[TextVersion]:
    """Those that have stood at some time while the viewer could read the text."""
    versions = versions_of(text.viewer.campaign, text.source)
    if text.viewer.is_gm:
        return versions
    stands = Q(text=getattr(text.row, text.field))
    newest = Q(pk__in=versions.values("pk")[:1])
    return versions.filter(Q(until__gt=text.readable_since()) | newest & stands)


def _as_read(text: LongText, version: TextVersion) -> str:
    stands = version.text == getattr(text.row, text.field)
    if (
        stands
        and not versions_of(text.viewer.campaign, text.source).filter(pk__gt=version.pk).exists()
    ):
        return text.text
    return as_it_stood(text.viewer, text.row, text.field, version.text, version.until)


def history_of(text: LongText, most: int, before: int | None = None) -> list[SeenVersion]:
    """The newest first."""
    versions = _readable(text).select_related("member", "clashed_with")
    rows = list((versions.filter(pk__lt=before) if before else versions)[:most])
    seen = [
        SeenVersion(
            row.pk,
            _as_read(text, row),
            ref(row.member) if row.member else None,
            row.at,
            ref(row.clashed_with) if row.clashed_with else None,
        )
        for row in rows
    ]
    is_listed = (rows[0].text if rows else "") == getattr(text.row, text.field)
    return seen if before or is_listed else [SeenVersion(None, text.text), *seen]


@dataclass(frozen=True)
class Version:
    text: LongText
    row: TextVersion


def _holder_of(row: TextVersion) -> tuple[str, int]:
    """The kind and the id by which a URL names the text of this version."""
    for kind in EDITS.keys() - OF_A_CAMPAIGN.keys():
        if row_id := getattr(row, f"{kind}_id"):
            return kind, row_id
    kinds = (kind for kind, model in OF_A_CAMPAIGN.items() if row.field in long_texts_of(model))
    return next(kinds, "campaign"), row.campaign_id


def _find(viewer: Viewer, path: Path) -> Version | None:
    row = TextVersion.objects.filter(pk=path["id"], campaign=viewer.campaign).first()
    if row:
        kind, row_id = _holder_of(row)
        with suppress(Forbidden, Invalid):
            target = EDITS[kind].target.get(viewer, {"id": row_id})
            text = long_text(viewer, kind, target, row.field)
            return Version(text, row) if _readable(text).filter(pk=row.pk).exists() else None
    return None


VERSION = Target(TextVersion, "campaign", _find)


def writer(viewer: Viewer, version: Version) -> None:
    version.text.edit.right(viewer, version.text.target)


@action(on=VERSION, by=writer)
def restore_version(play: Play, version: Version) -> Event:
    """Make a text read as it did. What it reads now stays in its history."""
    text = version.text
    versions = versions_of(play.campaign, text.source)
    versions.filter(pk__in=[version.row.pk, *versions.values_list("pk", flat=True)[:1]]).update(
        is_kept=True
    )
    restored = _as_read(text, version.row)
    return text.edit.perform(play, text.target, **{text.field: restored})


@action(on=VERSION, by=gm)
def delete_version(play: Play, version: Version) -> Event:
    """Delete an earlier version for good, such as one that held a secret by mistake."""
    if version.row.text == getattr(version.text.row, version.text.field):
        raise Conflict(_("The text still reads like this."))
    version.row.delete()
    forget_all(play.campaign)
    return play.record(VersionDeleted(), audience=Audience.GM)


@contextmanager
def telling_of_clashes(play: Play, target: Model) -> Iterator[None]:
    """Around an edit. One entry serves for all of a writer's clashes in a few minutes."""
    yield
    for _event, edited in list(of_kind(play.events, Edited)):
        for field in edited.clashed[:1]:
            newest = versions_of(play.campaign, Source.of(target, field)).first()
            if newest and newest.clashed_with and not _has_just_told(play, edited.target):
                is_for_gms = isinstance(target, Campaign) or field in for_gms(target)
                play.record(
                    WordsClashed(edited.target, ref(newest.clashed_with)),
                    audience=Audience.GM if is_for_gms else Audience.SECRET,
                    insider_id=play.viewer.member_id,
                )


def _has_just_told(play: Play, target: Ref) -> bool:
    told = play.campaign.events.filter(kind=WordsClashed.kind, actor=play.member)
    about = f" {target.subject} "
    return told.filter(about__contains=about, created_at__gt=timezone.now() - BURST).exists()
