"""Brings a campaign's index up to date before a search, so that play never pays for it.

The log says what has changed. Each step is a short transaction, so a roll waits for one at most.
"""

import time
from collections.abc import Iterable, Iterator
from itertools import chain

from django.db.models import Q, QuerySet

from campaigns.access import Viewer
from campaigns.actions.editing import version_of
from campaigns.actions.transactions import writing
from campaigns.log.events import KINDS, PostEdited
from campaigns.models import EVERYTHING, Audience, Campaign, Member, Role
from sheets.search.folding import fold
from sheets.search.models import Part, SearchCursor, SearchText, ids_of, source_and_key, text_id
from sheets.search.sources import SOURCES, Source
from sheets.search.texts import texts_of_event
from sheets.search.trigrams import Text, store
from sheets.web.updates import ids_in

EVENTS_PER_STEP = 1_000
ROWS_PER_STEP = 200
CHARACTERS_PER_STEP = 200_000


def catch_up(campaign: Campaign, seconds: float | None = None) -> bool:
    """Whether it has got there. Given `seconds`, it stops after the step in which they run out."""
    started = time.monotonic()
    cursor = SearchCursor.objects.filter(campaign=campaign).first()
    fields = [(source.kind, source.fields) for source in SOURCES]
    sources = version_of((fields, sorted(campaign.track_names.items())))
    if cursor is None or cursor.sources != sources:
        cursor = _start(campaign, sources)
    for _step in chain(_index_things(campaign, cursor), _index_log(campaign, cursor.log_seq)):
        if seconds is not None and time.monotonic() - started > seconds:
            return False
    return True


def _cursor_of(campaign: Campaign) -> QuerySet[SearchCursor]:
    """Whoever writes to the index holds this row, so two searches at once do not cross."""
    return SearchCursor.objects.filter(campaign=campaign).select_for_update()


def _start(campaign: Campaign, sources: str) -> SearchCursor:
    with writing():
        cursor, _is_new = _cursor_of(campaign).get_or_create(campaign=campaign)
        if cursor.sources != sources:
            for part in (Part.NAMES, Part.TEXTS):
                SearchText.objects.filter(id__range=ids_of(campaign, part)).delete()
            cursor.sources, cursor.things_seq, cursor.log_seq = sources, None, 0
            cursor.save()
    return cursor


def _text(number: int, public: Iterable[str], rest: Iterable[str], digest: str = "") -> Text:
    start = fold(" ".join(public))
    return Text(number, digest, len(start), f"{start} {fold(' '.join(rest))}".rstrip())


def _index_log(campaign: Campaign, indexed: int) -> Iterator[None]:
    while indexed < campaign.last_seq:
        last = min(indexed + EVENTS_PER_STEP, campaign.last_seq)
        texts = list(_log_texts(campaign, indexed, last))
        with writing():
            cursor = _cursor_of(campaign).get()
            if cursor.log_seq == indexed:
                step = [text_id(campaign, Part.LOG, key=seq) for seq in (indexed + 1, last)]
                SearchText.objects.filter(id__range=step).delete()
                store(campaign, texts)
                cursor.log_seq = last
                cursor.save(update_fields=["log_seq"])
        indexed = cursor.log_seq
        if indexed < campaign.last_seq:
            yield


def _log_texts(campaign: Campaign, after: int, last: int) -> Iterator[Text]:
    worded = ~Q(topic="") | Q(kind=PostEdited.kind)
    events = campaign.events.filter(worded, seq__gt=after, seq__lte=last).order_by("seq")
    for seq, kind, audience, data in events.values_list("seq", "kind", "audience", "data"):
        hidden = data if audience == Audience.GM else KINDS[kind].withheld(from_outsider=False)
        withheld = {name: data.pop(name, None) for name in list(hidden)}
        public, rest = (texts_of_event(kind, p, campaign.track_names) for p in (data, withheld))
        if public or rest:
            yield _text(text_id(campaign, Part.LOG, key=seq), public, rest)


def _changed_since(campaign: Campaign, seq: int | None) -> set[str]:
    if seq is None or campaign.last_seq - seq > EVENTS_PER_STEP:
        return {EVERYTHING}
    events = campaign.events.filter(seq__gt=seq, seq__lte=campaign.last_seq)
    subjects = set(" ".join(events.values_list("about", flat=True)).split())
    return subjects if len(subjects) <= EVENTS_PER_STEP else {EVERYTHING}


def _index_things(campaign: Campaign, cursor: SearchCursor) -> Iterator[None]:
    if cursor.things_seq is not None and cursor.things_seq >= campaign.last_seq:
        return
    changed = _changed_since(campaign, cursor.things_seq)
    for number, source in enumerate(SOURCES):
        shelf = _Shelf(campaign, number, source)
        keys = shelf.keys_for(changed)
        for start in range(0, len(keys), ROWS_PER_STEP):
            for outdated in shelf.outdated(keys[start : start + ROWS_PER_STEP]):
                shelf.write(outdated)
                yield
    with writing():
        _cursor_of(campaign).exclude(things_seq__gt=campaign.last_seq).update(
            things_seq=campaign.last_seq
        )


class _Shelf:
    """One source's part of the index. It holds what a GM sees."""

    def __init__(self, campaign: Campaign, number: int, source: Source) -> None:
        self.campaign, self.number, self.source = campaign, number, source
        self.gm = Viewer(campaign, Member(campaign=campaign, role=Role.GM))

    def _id(self, part: Part, key: int) -> int:
        return text_id(self.campaign, part, self.number, key)

    def keys_for(self, changed: set[str]) -> list[int]:
        rows = self.source.stored.rows_of(self.campaign).values_list("pk", flat=True)
        if EVERYTHING in changed:
            ids = ids_of(self.campaign, Part.TEXTS, self.number)
            indexed = SearchText.objects.filter(id__range=ids).values_list("pk", flat=True)
            return sorted({*rows, *(source_and_key(number)[1] for number in indexed)})
        keys = set(ids_in(changed, self.source.stored.name))
        if self.source.sheet and (characters := ids_in(changed, "character")):
            keys.update(rows.filter(**{f"{self.source.sheet}__in": characters}))
        for link in self.source.linked:
            if others := ids_in(changed, self.source.stored.links[link]):
                keys.update(rows.filter(**{f"{link}__in": others}))
        return sorted(keys)

    def _read(self, keys: list[int]) -> dict[int, dict[str, str]]:
        rows = self.source.rows(self.gm).filter(pk__in=keys)
        return {row.pk: self.source.texts(self.gm, row) for row in rows}

    def outdated(self, keys: list[int]) -> Iterator[list[int]]:
        """In portions that are quick to write."""
        indexed = SearchText.objects.filter(pk__in=[self._id(Part.TEXTS, key) for key in keys])
        digests, texts = dict(indexed.values_list("pk", "digest")), self._read(keys)
        portion, size = [], 0
        for key in keys:
            digest = version_of(texts[key]) if key in texts else None
            if digest != digests.get(self._id(Part.TEXTS, key)):
                portion.append(key)
                size += sum(map(len, texts.get(key, {}).values()))
            if portion and (size > CHARACTERS_PER_STEP or key == keys[-1]):
                yield portion
                portion, size = [], 0

    def write(self, keys: list[int]) -> None:
        old = [self._id(part, key) for part in (Part.TEXTS, Part.NAMES) for key in keys]
        with writing():
            _cursor_of(self.campaign).get()
            # Read again under the lock, so that a slower search never writes an older text.
            new = [text for row in self._read(keys).items() for text in self._texts(*row)]
            SearchText.objects.filter(pk__in=old).delete()
            store(self.campaign, new)

    def _texts(self, key: int, texts: dict[str, str]) -> Iterator[Text]:
        public = [text for field, text in texts.items() if field not in self.source.stored.for_gms]
        rest = [text for field, text in texts.items() if field in self.source.stored.for_gms]
        yield _text(self._id(Part.TEXTS, key), public, rest, version_of(texts))
        if name := texts.get(self.source.title):
            yield _text(self._id(Part.NAMES, key), [name], [])
