"""Pins and relations as lines that one reads: on a page, on a sheet, and in a board's list."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.urls import reverse

from campaigns.access import Viewer
from campaigns.models import Member
from sheets.boards.models import Thing, columns_for, pins_of
from sheets.boards.things import things_named
from sheets.boards.visibility import SeenBoard, SeenPin, SeenRelation, relations_at
from sheets.journal.destinations import title_of
from sheets.journal.models import Page


@dataclass(frozen=True)
class End:
    """`address` opens it in the journal."""

    thing: str
    title: str

    @property
    def address(self) -> str:
        name, _colon, number = self.thing.partition(":")
        return reverse("page" if name == "page" else "character_relations", args=[number])


@dataclass
class RelationLine:
    """`is_veiled` tells a GM that there is something to reveal, and `lacks_an_end` that only
    a page's sharing still keeps it from some players."""

    relation: SeenRelation
    start: End
    end: End
    author: str
    is_veiled: bool
    lacks_an_end: bool = False


@dataclass(frozen=True)
class PinLine:
    pin: SeenPin
    end: End
    threads: list[RelationLine]


def end_for(thing: Thing) -> End:
    return End(thing.subject, title_of(thing))


def _lines(
    relations: list[SeenRelation], ends: dict[str, End], veiled: Iterable[str] = ()
) -> list[RelationLine]:
    authors = Member.objects.filter(pk__in={each.author for each in relations} - {None})
    names, unseen = dict(authors.values_list("pk", "name")), set(veiled)
    return [
        RelationLine(
            each,
            ends[each.from_],
            ends[each.to],
            names.get(each.author or 0, ""),
            bool(each.hidden or (each.id and unseen & {each.from_, each.to})),
        )
        for each in relations
        # A page may have been taken back between the two queries.
        if each.from_ in ends and each.to in ends
    ]


def relation_lines(viewer: Viewer, thing: Thing, *, with_bonds: bool = True) -> list[RelationLine]:
    relations = relations_at(viewer, thing, with_bonds=with_bonds)
    named = things_named(viewer, (end for each in relations for end in (each.from_, each.to)))
    lines = _lines(relations, {written: end_for(each) for written, each in named.items()})
    unshared = {key for key, each in named.items() if isinstance(each, Page) and not each.everybody}
    for line in lines:
        is_revealed = line.relation.hidden is False
        line.lacks_an_end = is_revealed and bool(unshared & {line.start.thing, line.end.thing})
    return lines


def boards_with(viewer: Viewer, thing: Thing) -> list[End]:
    pins = pins_of(viewer).filter(**columns_for(thing))
    boards = dict(pins.values_list("board", "board__title"))
    return [End(f"page:{pk}", title) for pk, title in boards.items()]


def pin_lines(board: SeenBoard) -> list[PinLine]:
    """By title, each with the threads that start at it."""
    ends = {pin.thing: End(pin.thing, pin.title) for pin in board.pins}
    veiled = {pin.thing for pin in board.pins if pin.veiled}
    threads = defaultdict(list)
    for line in _lines(board.relations, ends, veiled):
        threads[line.relation.from_].append(line)
    return [
        PinLine(pin, ends[pin.thing], threads.pop(pin.thing, []))
        for pin in sorted(board.pins, key=lambda pin: pin.title.casefold())
    ]
