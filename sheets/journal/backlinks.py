"""What links to a page, as far as one reader may know."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import msgspec
from django.db.models import QuerySet

from campaigns.access import Viewer
from campaigns.log.events import (
    Words,
)
from campaigns.log.queries import load_chains
from campaigns.log.visibility import SeenEvent, addressed_to, see_entry, seen_data
from campaigns.masks import as_read
from campaigns.stored import long_texts_of
from campaigns.stored.secrecy import may_read
from campaigns.texts.drawing import as_words
from sheets.core.access import characters_of, may_edit, npcs_of
from sheets.journal.destinations import BoundLinks
from sheets.journal.links import Source
from sheets.journal.models import Binding, Link, Page, pages_of

_MOST_CHAT_LINES = 10
_LINE_LENGTH = 80


class Mention(msgspec.Struct):
    """`kind` is page, character, npc, session or chat. A chat line's `id` is its entry's."""

    kind: str
    id: int
    title: str


def mentions_of(viewer: Viewer, page: Page) -> list[Mention]:
    links = Link.objects.filter(pk__in=Binding.objects.filter(page=page).values("link"))
    bound = BoundLinks([links])
    # For each kind of row, the fields in which each row is bound to this page.
    fields: dict[str, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
    # Of those, the ones whose link may be masked, so that only their text can tell.
    doubtful = set()
    for source in bound.sources:
        keys = [key for key, target in bound.all_targets(viewer, source).items() if target == page]
        if keys:
            fields[source.column][source.id].add(source.field)
            if not viewer.is_gm and all(bound.meant(source, key) != page for key in keys):
                doubtful.add(source)

    def leads_here(source: Source, read: Callable[[], str]) -> bool:
        return source not in doubtful or page in bound.targets(viewer, source, read()).values()

    def linking(kind: str, rows: QuerySet[Any], title: str) -> Iterator[Mention]:
        by_id = {
            pk: readable
            for pk, bound_in in fields[f"{kind}_id"].items()
            if (readable := {field for field in bound_in if may_read(viewer, rows.model, field)})
        }
        for row in rows.filter(pk__in=by_id).defer(*long_texts_of(rows.model)):
            is_trusted = kind != "character" or may_edit(viewer, row)
            for field in by_id[row.pk] if is_trusted else by_id[row.pk] & {"notes"}:
                if leads_here(Source.of(row, field), partial(as_read, viewer, row, field)):
                    yield Mention(kind, row.pk, getattr(row, title))
                    break

    return [
        *linking("page", pages_of(viewer).exclude(pk=page.pk), "title"),
        *linking("character", characters_of(viewer), "name"),
        *linking("npc", npcs_of(viewer), "name"),
        *linking("session", viewer.campaign.game_sessions.all(), "name"),
        *(
            Mention("chat", line.entry, _shortened(as_words(text)))
            for line, text in _newest_lines(viewer, set(fields["seq"]))
            if leads_here(Source("seq", line.seq, "text"), partial(str, text))
        ),
    ]


def _newest_lines(viewer: Viewer, numbers: set[int]) -> Iterator[tuple[SeenEvent, str]]:
    events = viewer.campaign.events.filter(addressed_to(viewer), seq__in=numbers)
    entries = list(events.order_by("-seq").values_list("entry", flat=True)[:_MOST_CHAT_LINES])
    for chain in load_chains(viewer.campaign, entries).values():
        lines = (e for e in see_entry(viewer, chain) if e.seq in numbers and not e.undone)
        yield from ((line, seen_data(line, Words).text) for line in lines)


def _shortened(words: str) -> str:
    return words if len(words) <= _LINE_LENGTH else words[:_LINE_LENGTH] + "…"
