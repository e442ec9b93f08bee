"""Finds hits. The index only proposes: each one is read anew through the secrecy filter, and must
hold the words there. Their order rests on nothing but names and ids, so it tells of no secret."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import msgspec
from django.urls import reverse
from django.utils.text import Truncator

from campaigns import limits
from campaigns.access import Viewer
from campaigns.log.events import KINDS, PostEdited, Topic
from campaigns.log.queries import load_chains
from campaigns.log.visibility import SeenEvent, see_entry
from sheets.core import labels
from sheets.search.excerpts import Span, excerpt_of, marks_in
from sheets.search.folding import fold, holds_all
from sheets.search.models import Part, ids_of, source_and_key
from sheets.search.sources import SOURCES, Place, Source
from sheets.search.texts import texts_of_event
from sheets.search.trigrams import matching

LARGEST_BATCH = 500
_EVERY_NAME = 1_000_000


class SearchHit(msgspec.Struct, omit_defaults=True):
    """`id` is the thing's, or for `chat` and `log` the entry's number. `label` says what or whose
    it is. `marks` are where the words start and end in the excerpt, counted in characters."""

    kind: str
    id: int
    title: str
    excerpt: str
    label: str
    url: str
    marks: list[Span]
    undone: bool = False


class Found(msgspec.Struct):
    hit: SearchHit
    place: Place | None = None


Key = tuple[int, int]


def _sizes(wanted: int) -> Iterator[int]:
    """Usually the first batch is enough."""
    size = min(wanted, LARGEST_BATCH)
    while True:
        yield size
        size = min(4 * size, LARGEST_BATCH)


def _proposals(viewer: Viewer, part: Part, words: list[str], wanted: int) -> Iterator[list[Key]]:
    lowest, highest = ids_of(viewer.campaign, part)
    for size in _sizes(wanted):
        found = matching(words, (lowest, highest), only_public=not viewer.is_gm, most=size)
        if found:
            yield [source_and_key(number) for number, _text in found]
        if len(found) < size:
            return
        highest = found[-1][0] - 1


def _named(viewer: Viewer, words: list[str], wanted: int) -> Iterator[list[Key]]:
    """The very name first, then names with a word that starts so, then the others."""
    ids, phrase = ids_of(viewer.campaign, Part.NAMES), " ".join(words)
    found = matching(words, ids, only_public=False, most=_EVERY_NAME, with_text=True)
    found.sort(key=lambda each: (each[1] != phrase, f" {words[0]}" not in f" {each[1]}"))
    keys, sizes = (source_and_key(number) for number, _name in found), _sizes(wanted)
    while batch := list(islice(keys, next(sizes))):
        yield batch


def in_things(viewer: Viewer, words: list[str], wanted: int) -> Iterator[Found]:
    """Those named so, then those that hold the words anywhere. `wanted` only sizes the reads."""
    proposed: set[Key] = set()
    for batches in (_named(viewer, words, wanted), _proposals(viewer, Part.TEXTS, words, wanted)):
        for batch in batches:
            keys = [key for key in batch if key not in proposed]
            proposed.update(keys)
            yield from _read_things(viewer, keys, words)


def _read_things(viewer: Viewer, keys: list[Key], words: list[str]) -> Iterator[Found]:
    ids, rows = defaultdict(list), {}
    for number, pk in keys:
        ids[number].append(pk)
    for number, pk in keys:
        source = SOURCES[number]
        if number not in rows:
            rows[number] = source.rows(viewer).in_bulk(ids[number])
        if row := rows[number].get(pk):
            texts = source.texts(viewer, row)
            if holds_all(" ".join(texts.values()), words):
                yield _thing(viewer, source, row, texts, words)


def _thing(
    viewer: Viewer, source: Source, row: object, texts: dict[str, str], words: list[str]
) -> Found:
    place, name = source.place(viewer, row), texts.pop(source.title, "")
    name = labels.session_name(name) if source.kind == "session" else name
    title = Truncator(name).chars(limits.NAME) if len(name) > limits.NAME else name
    # What the title already shows need not be in the excerpt, and one field makes the clearest.
    lacking = [word for word in words if word not in fold(title)] or words
    rest = [*texts.values(), *([] if title == name else [name])]
    holding = next(([text] for text in rest if lacking[0] in fold(text)), rest)
    excerpt = excerpt_of(holding, lacking)
    pk, marks = getattr(row, "pk", 0), marks_in(excerpt, words)
    label = place.label if title else ""
    hit = SearchHit(source.kind, pk, title or place.label, excerpt, label, place.url, marks)
    return Found(hit, place)


def in_log(viewer: Viewer, words: list[str], wanted: int) -> Iterator[Found]:
    """Newest first, and each entry once."""
    campaign, told = viewer.campaign, set()
    home = reverse("campaign", args=[campaign.pk])
    sessions = campaign.game_sessions.values_list("name", "first_seq", "last_seq")
    for batch in _proposals(viewer, Part.LOG, words, wanted):
        numbers = [seq for _source, seq in batch]
        chains = load_chains(campaign, campaign.events.filter(seq__in=numbers).values("entry"))
        seen = {event.seq: event for chain in chains.values() for event in see_entry(viewer, chain)}
        found = (seen[seq] for seq in numbers if seq in seen)
        for event in (seen[each.entry] if each.kind == PostEdited.kind else each for each in found):
            texts = texts_of_event(event.kind, event.data, campaign.track_names)
            if event.entry not in told and holds_all(" ".join(texts), words):
                told.add(event.entry)
                during = (n for n, first, last in sessions if first <= event.seq <= (last or 2**31))
                yield Found(_entry(event, texts, words, home, next(during, "")))


def _entry(
    event: SeenEvent, texts: list[str], words: list[str], home: str, session: str
) -> SearchHit:
    topic, excerpt = KINDS[event.kind].topic, excerpt_of(texts, words)
    is_chat = topic == Topic.CHAT
    return SearchHit(
        kind="chat" if is_chat else "log",
        id=event.entry,
        title=event.actor.name if is_chat and event.actor else str(labels.TOPIC[str(topic)]),
        excerpt=excerpt,
        label=" · ".join(filter(None, [labels.session_name(session), f"#{event.entry}"])),
        url=f"{home}#entry-{event.entry}",
        marks=marks_in(excerpt, words),
        undone=event.undone,
    )
