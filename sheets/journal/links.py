"""Stores which links a text has, and binds them to pages and characters."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from django.db.models import Model, QuerySet

from campaigns.actions.play import Play
from campaigns.models import Campaign, Event, Member
from campaigns.stored import long_texts_of
from sheets.journal.markup import disguised_links, key_of, keys_in
from sheets.journal.models import Binding, Link, Page, TypedLink

# By the name of a model. Scenes are a feature above this one.
_COLUMNS = {
    "page": "page_id",
    "character": "character_id",
    "npc": "npc_id",
    "gamesession": "session_id",
    "scene": "scene_id",
    "event": "seq",
}
# Well below the number of values that a database takes in one query.
_AT_ONCE = 500

T = TypeVar("T")


def in_parts(values: Iterable[T]) -> list[list[T]]:
    listed = list(values)
    return [listed[start : start + _AT_ONCE] for start in range(0, len(listed), _AT_ONCE)]


@dataclass(frozen=True)
class Source:
    """One text that can hold links. `column` is the one by which a Link names its row."""

    column: str
    id: int
    field: str

    @classmethod
    def of(cls, row: Model, field: str) -> "Source":
        """A field of a row that has a column. Any other is the campaign's."""
        column = _COLUMNS.get(str(row._meta.model_name), "")
        return cls(column, row.seq if isinstance(row, Event) else row.pk if column else 0, field)

    @classmethod
    def holding(cls, link: Link) -> "Source":
        column = next((name for name in _COLUMNS.values() if getattr(link, name)), "")
        return cls(column, getattr(link, column) if column else 0, link.field)

    @property
    def columns(self) -> dict[str, int | None]:
        return {name: self.id if name == self.column else None for name in _COLUMNS.values()}


@dataclass(frozen=True)
class Written:
    """`meant` gives the page for a link's key, where the title alone would find another.

    `typed` has the disguised links that its writer has put in, if the others stood there before.
    """

    source: Source
    text: str
    meant: Mapping[str, int] = field(default_factory=dict)
    typed: Collection[str] | None = None


def links_in(campaign: Campaign, sources: Iterable[Source]) -> Iterable[QuerySet[Link]]:
    """Queries that together hold every link of these sources' rows."""
    ids = defaultdict(set)
    for source in sources:
        ids[source.column].add(source.id)
    links = Link.objects.filter(campaign=campaign)
    if ids.pop("", None):
        yield links.filter(**dict.fromkeys(_COLUMNS.values()))
    for column, numbers in ids.items():
        for some in in_parts(numbers):
            yield links.filter(**{f"{column}__in": some})


def write_links(campaign: Campaign, writer: Member | None, texts: Sequence[Written]) -> None:
    """Call it once texts are saved, be it one or thousands. Links that stay keep their bindings."""
    known: dict[Source, dict[str, Link]] = defaultdict(dict)
    for links in links_in(campaign, (written.source for written in texts)):
        for link in links.prefetch_related("bindings", "typed"):
            known[Source.holding(link)][link.key] = link
    earlier = {
        source: [typed for link in known[source].values() for typed in link.typed.all()]
        for source in (written.source for written in texts)
    }
    # A GM's links must not follow them out of office.
    writer = None if writer and writer.is_gm else writer
    titles, writer_id = _Titles(campaign), writer.pk if writer else None
    # A link that is cut and pasted within its row means no more than it did.
    by_chance = {
        (source.column, source.id, link.key, binding.page_id, binding.character_id)
        for source, links in known.items()
        for link in links.values()
        for place, binding in enumerate(_bindings_of(link))
        if binding.by_chance or place > 0
    }
    new: list[tuple[Link, int | None]] = []
    turned, gone = [], []
    for written in texts:
        source, had = written.source, dict(known[written.source])
        for key in keys_in(written.text):
            old, meant = had.pop(key, None), written.meant.get(key)
            if old and old.in_text and not meant:
                continue
            if old and not meant and old.writer_id == writer_id and not titles.find(key, writer):
                turned.append(old)
                continue
            gone += [old] if old else []
            link = Link(campaign=campaign, field=source.field, key=key, writer=writer)
            vars(link).update(source.columns)
            new.append((link, meant))
            known[source][key] = link
        for cut in (link for link in had.values() if link.in_text):
            (turned if _bindings_of(cut) else gone).append(cut)
    for link in turned:
        link.in_text = not link.in_text
    Link.objects.bulk_update(turned, ["in_text"], batch_size=_AT_ONCE)
    for some in in_parts(gone):
        Link.objects.filter(pk__in=[link.pk for link in some]).delete()
    Link.objects.bulk_create([link for link, _meant in new], batch_size=_AT_ONCE)
    for written in texts:
        source, seq = written.source, campaign.last_seq + 1
        _note_typed(written, writer, known[source], earlier[source], seq)
    bindings = []
    for link, meant in new:
        first = [Binding(link=link, page_id=meant)] if meant else []
        own = [*first, *titles.further_bindings(link, first)]
        source = Source.holding(link)
        for place, binding in enumerate(own):
            page_id = binding.page_id
            was_so = (
                source.column,
                source.id,
                link.key,
                page_id,
                binding.character_id,
            ) in by_chance
            # Only a GM who links to a GM's page can have come to mean it.
            binding.by_chance = place > 0 or (
                was_so and bool(writer or not page_id or page_id in titles.players_pages)
            )
        bindings += own
    Binding.objects.bulk_create(bindings, batch_size=_AT_ONCE)


def _note_typed(
    written: Written,
    player: Member | None,
    links: Mapping[str, Link],
    earlier: list[TypedLink],
    seq: int,
) -> None:
    present = {link[0]: key_of(link["title"]) for link in disguised_links(written.text)}
    for some in in_parts(each.pk for each in earlier if each.written not in present):
        TypedLink.objects.filter(pk__in=some).delete()
    # A chat line has one writer, whom its event names.
    if player and written.source.column != "seq":
        known = {each.written for each in earlier if each.member_id == player.pk}
        new = (
            TypedLink(link=links[key], member=player, written=link, typed_in=seq)
            for link, key in present.items()
            if link not in known and (written.typed is None or link in written.typed)
        )
        TypedLink.objects.bulk_create(new, batch_size=_AT_ONCE)


def texts_of(page: Page) -> list[Written]:
    fields = long_texts_of(Page)
    return [Written(Source.of(page, name), getattr(page, name)) for name in fields]


def move_links(campaign: Campaign, old: Source, new: Source) -> None:
    """For a text that moves to a field that was empty."""
    links = Link.objects.filter(campaign=campaign)
    links.filter(field=new.field, **new.columns).delete()
    links.filter(field=old.field, **old.columns).update(field=new.field, **new.columns)


def bind_waiting(campaign: Campaign, names: Iterable[str], *, by: Member | None = None) -> None:
    """Call it once something has come to bear these titles, or more people may see it."""
    titles, bindings = _Titles(campaign), []
    for keys in in_parts({key_of(name) for name in names}):
        links = Link.objects.filter(campaign=campaign, key__in=keys, in_text=True)
        for link in links.select_related("writer").prefetch_related("bindings"):
            bindings += titles.further_bindings(link, _bindings_of(link))
    for binding in bindings:
        binding.by_chance = bool(by and not by.is_gm) or binding.page_id in titles.players_pages
    Binding.objects.bulk_create(bindings, batch_size=_AT_ONCE)


def bind_around(play: Play, page: Page) -> None:
    """For a page that has come or gone for somebody. Links that lose it may find another."""
    former = Binding.objects.filter(page=page).order_by().values_list("link__key", flat=True)
    bind_waiting(play.campaign, [page.title, *former.distinct()], by=play.member)


def _bindings_of(link: Link) -> list[Binding]:
    return list(link.bindings.all())


# Who sees something: GMs, everybody, and players by their ids.
_GMS, _EVERYBODY = "gms", "everybody"
_Audience = frozenset[int | str]
# The id of a page, or else that of a character.
_Target = tuple[int | None, int | None]


class _Titles:
    """All that a link can lead to, read once and only when needed."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    @cached_property
    def _all(self) -> dict[_Target, tuple[str, _Audience]]:
        """Pages come before characters, and the oldest first."""
        chosen = defaultdict(list)
        readers = Page.readers.through.objects.filter(page__campaign=self._campaign)
        for page_id, member_id in readers.values_list("page", "member"):
            chosen[page_id].append(member_id)
        found: dict[_Target, tuple[str, _Audience]] = {}
        pages = Page.objects.filter(campaign=self._campaign, removed=False)
        for pk, title, everybody, author in pages.values_list("pk", "title", "everybody", "author"):
            players: list[int | str] = [_EVERYBODY] if everybody else [*chosen[pk], author or _GMS]
            found[pk, None] = title, frozenset([_GMS, *players])
        characters = self._campaign.characters.filter(removed=False).order_by("pk")
        for pk, name in characters.values_list("pk", "name"):
            found[None, pk] = name, frozenset([_GMS, _EVERYBODY])
        return found

    @cached_property
    def _by_key(self) -> dict[str, dict[_Audience, _Target]]:
        """Of those with one title and one audience, only the first can ever be bound."""
        by_key: dict[str, dict[_Audience, _Target]] = defaultdict(dict)
        for target, (title, audience) in self._all.items():
            by_key[key_of(title)].setdefault(audience, target)
        return by_key

    @cached_property
    def players_pages(self) -> set[int]:
        return set(self._campaign.pages.exclude(author=None).values_list("pk", flat=True))

    def find(self, key: str, writer: Member | None) -> list[tuple[_Audience, _Target]]:
        player = None if writer is None or writer.is_gm else writer
        circles = (_EVERYBODY, player.pk) if player else (_GMS,)
        return [each for each in self._by_key.get(key, {}).items() if each[0].intersection(circles)]

    def further_bindings(self, link: Link, bound: list[Binding]) -> list[Binding]:
        """One for each bearer of its title that somebody sees for whom it leads nowhere yet."""
        served: set[int | str] = set()
        for binding in bound:
            if known := self._all.get((binding.page_id, binding.character_id)):
                served |= known[1]
        further = []
        for audience, (page_id, character_id) in self.find(link.key, link.writer):
            if _EVERYBODY not in served and not audience <= served:
                served |= audience
                further.append(Binding(link=link, page_id=page_id, character_id=character_id))
        return further
