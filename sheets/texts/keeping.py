"""Which versions of a text are kept. It runs inside the write that changes the text."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db.models import F, Model, QuerySet
from django.utils import timezone

from campaigns.actions.editing import TextEdit
from campaigns.actions.play import Play
from campaigns.models import Campaign
from campaigns.stored import long_texts_of
from campaigns.texts.changes import lost_between
from sheets.journal.audience import readers_of
from sheets.journal.first_lines import undisguised
from sheets.journal.links import Source
from sheets.journal.models import Page
from sheets.models import GameSession
from sheets.texts.models import WITHDRAWN, Admission, TextVersion, columns_of, versions_of

BURST = timedelta(minutes=5)
# In characters. Losing the first ends a burst, and what stood before the second is kept for good.
_A_PHRASE, _A_PARAGRAPH = 40, 200
_NEWEST_KEPT = 20
# Up to each age, one version stays for each span of time.
_SPANS = (
    (timedelta(hours=1), timedelta(minutes=2)),
    (timedelta(days=1), timedelta(minutes=30)),
    (timedelta(days=30), timedelta(days=1)),
    (timedelta.max, timedelta(days=30)),
)
_LOOKED_THROUGH = 20


def keep_version(play: Play, edit: TextEdit) -> None:
    if edit.field not in long_texts_of(edit.row):
        return
    source, now = Source.of(edit.row, edit.field), timezone.now()
    versions = versions_of(play.campaign, source)
    named = {"campaign": play.campaign, "until": play.next_seq, **columns_of(source)}
    latest = list(versions[:3])
    if latest and latest[0].text == edit.before:
        versions.filter(pk=latest[0].pk).update(until=play.next_seq)
    else:
        latest = [TextVersion.objects.create(text=edit.before, **named)] if edit.before else []
    new = TextVersion(text=edit.after, member=play.member, began_at=now, at=now, **named)
    new.clashed_with_id = _writer_of(edit.clashes[0], versions, new) if edit.clashes else None
    for earlier, before_it in zip(latest[:2], [*latest[1:], None], strict=False):
        if not _goes_into(earlier, new, before_it):
            break
        new.began_at = earlier.began_at
        new.clashed_with_id = new.clashed_with_id or earlier.clashed_with_id
        earlier.delete()
    new.save()
    if new.began_at == now:
        _thin_out(versions, now)


def _goes_into(earlier: TextVersion, new: TextVersion, before_it: TextVersion | None) -> bool:
    """Whether both are one burst. Its longest state stays, as a held key deletes bit by bit."""
    # Or the number of versions would tell a player about a masked title.
    read = str if new.member and new.member.is_gm else undisguised
    old, present = read(earlier.text), read(new.text)
    lost = lost_between(old, present)
    if lost >= min(_A_PARAGRAPH, max(4, len(old) / 2)):
        TextVersion.objects.filter(pk=earlier.pk).update(is_kept=True)
        return False
    is_recent = earlier.began_at and new.at and new.at - earlier.began_at < BURST
    if earlier.is_kept or earlier.member_id != new.member_id or not is_recent or lost >= _A_PHRASE:
        return False
    was_shrinking = before_it is not None and len(old) < len(read(before_it.text))
    return len(present) >= len(old) or was_shrinking


def _writer_of(words: str, versions: QuerySet[TextVersion], new: TextVersion) -> int | None:
    """Whoever brought these words in, or else the last other writer."""
    recent = list(versions.values_list("member", "text")[:_LOOKED_THROUGH])
    earlier_texts = [*(text for _member, text in recent[1:]), ""]
    others = [
        (member, words.strip() in text and words.strip() not in earlier)
        for (member, text), earlier in zip(recent, earlier_texts, strict=False)
        if member and member != new.member_id
    ]
    return max(others, key=lambda other: other[1])[0] if others else None


def _thin_out(versions: QuerySet[TextVersion], now: datetime) -> None:
    spans, spare = set(), []
    for pk, at, is_kept in versions.values_list("pk", "at", "is_kept")[_NEWEST_KEPT:]:
        if at and not is_kept:
            length = next(length for age, length in _SPANS if now - at < age)
            span = length, at.timestamp() // length.total_seconds()
            spare += [pk] if span in spans else []
            spans.add(span)
    TextVersion.objects.filter(pk__in=spare).delete()


def keep_as_they_stand(play: Play, pages: Collection[int], *, withdrawn: bool = False) -> None:
    """For some pages whose texts are about to be overwritten in bulk."""
    until = WITHDRAWN if withdrawn else play.next_seq
    for field in long_texts_of(Page):
        standing = TextVersion.objects.filter(page__in=pages, field=field, text=F(f"page__{field}"))
        standing.update(until=until, is_kept=True)
        unknown = Page.objects.filter(pk__in=pages).exclude(pk__in=standing.values("page"))
        named = {"campaign": play.campaign, "field": field, "until": until}
        TextVersion.objects.bulk_create(
            TextVersion(page_id=pk, text=text, is_kept=True, **named)
            for pk, text in unknown.exclude(**{field: ""}).values_list("pk", field)
        )


@contextmanager
def admitting(play: Play, page: Page) -> Iterator[None]:
    """Around sharing. What a page read before is none of a new reader's business."""
    earlier, seq = readers_of(page), play.next_seq
    yield
    if earlier is not None:
        _admit(play, page, seq, but=earlier)


def admit_anew(play: Play, page: Page) -> None:
    """Before an edit that takes a secret out. Its readers lose the versions that had it."""
    _admit(play, page, play.next_seq, but=set())


def _admit(play: Play, page: Page, seq: int, *, but: set[int]) -> None:
    readers = readers_of(page)
    everybody = play.campaign.members.values_list("pk", flat=True)
    new = set(everybody if readers is None else readers) - but
    Admission.objects.filter(page=page, member__in=new).delete()
    Admission.objects.bulk_create(Admission(page=page, member_id=pk, seq=seq) for pk in new)


def _move_prep(campaign: Campaign, old: Model, new: Model) -> None:
    versions_of(campaign, Source.of(old, "prep")).update(**columns_of(Source.of(new, "prep")))


@contextmanager
def taking_the_prep_along(play: Play, campaign: Campaign) -> Iterator[None]:
    """Around the start of a session."""
    yield
    _move_prep(campaign, campaign, campaign.game_sessions.get(last_seq=None))


@contextmanager
def giving_the_prep_back(play: Play, session: GameSession) -> Iterator[None]:
    """Around the deletion of one."""
    _move_prep(play.campaign, session, play.campaign)
    yield
