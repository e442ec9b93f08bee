"""Writes the pins and relations of an import, all hidden, and takes them back."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.log.events import Ref, data_of
from campaigns.models import Campaign
from campaigns.names import name_key
from campaigns.stored import ensure_room_for
from sheets.boards.audience import remove
from sheets.boards.models import FULL_BOARD, Pin, Relation, boards_of, pins_of
from sheets.boards.things import written_as
from sheets.boards.visibility import see_bonds
from sheets.journal.links import in_parts
from sheets.journal.markup import key_of
from sheets.vault.canvas.drafts import BoardDraft, Wanted
from sheets.vault.canvas.relabelling import Said, remove_relabelled, said_in
from sheets.vault.canvas.things import things_for
from sheets.vault.events import NotesImported, NotesImportUndone
from sheets.vault.matching import Plan
from sheets.vault.models import EarlierPage


@dataclass
class Pinned:
    """Their names are the titles and labels that they came with, which may change later.

    `drawn_on` has each relation's board. Those that were `replaced` have given way to a new label.
    """

    pins: list[Ref] = field(default_factory=list)
    relations: list[Ref] = field(default_factory=list)
    drawn_on: list[Ref] = field(default_factory=list)
    replaced: list[Ref] = field(default_factory=list)


def store_boards(play: Play, drafts: list[BoardDraft], plan: Plan) -> Pinned:
    """After the pages. What is there stays as it is, and what was deleted stays deleted."""
    if not drafts:
        return Pinned()
    boards = set(boards_of(play.viewer).values_list("pk", flat=True))
    for draft in drafts:
        if draft.number in plan.pages and plan.pages[draft.number] not in boards:
            plan.warnings.add(draft.path, _("Its page is no longer a board, so nothing is pinned."))
    drafts = [draft for draft in drafts if plan.pages.get(draft.number) in boards]
    own = [plan.pages[draft.number] for draft in drafts]
    named = (card.thing for draft in drafts for card in draft.cards.values())
    things: dict[int | Wanted, str] = {n: f"page:{pk}" for n, pk in plan.pages.items()}
    earlier, wanted = _imported_so_far(play.campaign), (t for t in named if isinstance(t, Wanted))
    found = things_for(play, wanted, own, _former_titles(play.campaign, earlier), plan)
    things.update(found.items())
    titles = {thing: each.title[: limits.NAME] for each, thing in found.items()}
    labels, pins, relations = _labels(play, earlier, own), list[Pin](), list[Relation]()
    imported, drawn_on, in_use = {pin.id for pin in earlier.pins}, list[Ref](), set[Said]()
    for draft, board in zip(drafts, own, strict=True):
        ends = {key: things[c.thing] for key, c in draft.cards.items() if c.thing in things}
        pins += _with_room(play, draft, board, list(_new_pins(draft, board, ends, imported, plan)))
        relations += _new_relations(play.campaign, draft, ends, labels, plan)
        drawn_on += [Ref("page", board, "")] * (len(relations) - len(drawn_on))
        in_use.update(said_in(draft, ends))
    replaced = remove_relabelled(
        zip(earlier.relations, earlier.drawn_on, strict=True),
        zip(relations, drawn_on, strict=True),
        in_use,
    )
    if relations:
        ensure_room_for(Relation, play.campaign, adding=len(relations))
    if pins or relations:
        # An import can be undone while it has such a row. This one matches no state of its page.
        EarlierPage.objects.create(page_id=own[0], seq=play.next_seq, imported="")
    return Pinned(
        [
            Ref("pin", pin.pk, titles.get(written_as(pin.page_id, pin.character_id), ""))
            for pin in Pin.objects.bulk_create(pins, 500)
        ],
        [Ref("relation", r.pk, r.label) for r in Relation.objects.bulk_create(relations, 500)],
        drawn_on,
        replaced,
    )


def take_back_boards(play: Play, seq: int) -> bool:
    """Returns whether that import had made any pins or relations."""
    campaign = play.campaign
    event = campaign.events.filter(seq=seq, kind=NotesImported.kind).first()
    if event is None:
        return False
    made = data_of(event, NotesImported)
    for some in in_parts(pin.id for pin in made.pins):
        _remove_all(play, Pin.objects.filter(board__campaign=campaign, pk__in=some))
    for some in in_parts(relation.id for relation in made.relations):
        _remove_all(play, Relation.objects.filter(campaign=campaign, pk__in=some))
    for some in in_parts(relation.id for relation in made.replaced):
        Relation.objects.filter(campaign=campaign, pk__in=some).update(removed=False)
    return bool(made.pins or made.relations)


def _remove_all(play: Play, rows: QuerySet[Pin] | QuerySet[Relation]) -> None:
    """One that has been revealed stands on players' screens, so they are told."""
    for row in rows.filter(hidden=False, removed=False):
        remove(play, row)
    rows.update(removed=True, removed_by=None)


def _imported_so_far(campaign: Campaign) -> Pinned:
    undoings = campaign.events.filter(kind=NotesImportUndone.kind)
    undone = {data_of(event, NotesImportUndone).unpinned for event in undoings}
    pinned, drawn = Pinned(), dict[int, tuple[Ref, Ref]]()
    for event in campaign.events.filter(kind=NotesImported.kind).order_by("seq").iterator(10):
        if event.seq not in undone:
            made = data_of(event, NotesImported)
            pinned.pins += made.pins
            drawn |= {each[0].id: each for each in zip(made.relations, made.drawn_on, strict=False)}
            # It was not the GM who deleted these, so their labels can come again.
            for relation in made.replaced:
                drawn.pop(relation.id, None)
    pinned.relations = [relation for relation, _board in drawn.values()]
    pinned.drawn_on = [board for _relation, board in drawn.values()]
    return pinned


def _former_titles(campaign: Campaign, earlier: Pinned) -> dict[str, str]:
    keys = {pin.id: key_of(pin.name) for pin in earlier.pins if pin.name}
    rows = Pin.objects.filter(board__campaign=campaign).values_list("pk", "page", "character")
    return {keys[pk]: written_as(*ids) for pk, *ids in rows if pk in keys}


def _column(thing: str, prefix: str = "") -> dict[str, int]:
    model, _colon, pk = thing.partition(":")
    return {f"{prefix}{model}_id": int(pk)}


def _new_pins(
    draft: BoardDraft, board: int, ends: dict[str, str], imported: set[int], plan: Plan
) -> Iterator[Pin]:
    rows = Pin.objects.filter(board=board).values_list("pk", "removed", "page", "character")
    known = {written_as(*ids) for pk, removed, *ids in rows if not removed or pk in imported}
    seen = {f"page:{board}"}
    for key, thing in ends.items():
        if thing in seen:
            message = _("A board pins each page once, and never itself, so it has fewer pins.")
            plan.warnings.add(draft.path, message)
        elif thing not in known:
            card = draft.cards[key]
            yield Pin(board_id=board, x=card.x, y=card.y, hidden=True, **_column(thing))
        seen.add(thing)


def _with_room(play: Play, draft: BoardDraft, board: int, pins: list[Pin]) -> list[Pin]:
    if pins:
        if pins_of(play.viewer).filter(board=board).count() + len(pins) > limits.PINS:
            raise Conflict(f"{draft.path}: {str(FULL_BOARD) % {'limit': limits.PINS}}")
        ensure_room_for(Pin, board, adding=len(pins))
    return pins


def _labels(play: Play, earlier: Pinned, boards: list[int]) -> dict[tuple[str, str], set[str]]:
    """The keys of those that each thing has towards another, bonds included.

    A player's guess stands for no fact, unless it was drawn on one of these very boards.
    """
    imported = {relation.id: relation.name for relation in earlier.relations}
    rows = Relation.objects.filter(
        Q(author=None) | Q(board__in=boards), campaign=play.campaign
    ).values_list(
        "pk", "removed", "label", "from_page", "from_character", "to_page", "to_character"
    )
    labels: dict[tuple[str, str], set[str]] = {}
    for pk, removed, label, *ids in rows:
        if not removed or pk in imported:
            between = labels.setdefault((written_as(*ids[:2]), written_as(*ids[2:])), set())
            between |= {name_key(label), name_key(imported.get(pk, label))}
    for bond in see_bonds(play.viewer, Q()):
        labels.setdefault((bond.from_, bond.to), set()).add(name_key(bond.label))
    return labels


def _new_relations(
    campaign: Campaign,
    draft: BoardDraft,
    ends: dict[str, str],
    labels: dict[tuple[str, str], set[str]],
    plan: Plan,
) -> Iterator[Relation]:
    """One without a label says nothing new about two things that are related already."""
    threads = (each for each in draft.threads if each.start in ends and each.end in ends)
    for thread in sorted(threads, key=lambda thread: not thread.label):
        start, end, label = ends[thread.start], ends[thread.end], thread.wording
        known = labels.setdefault((start, end), set())
        if start == end:
            message = _("The connection “%(name)s” was left out: it joins a page to itself.")
            plan.warnings.add(draft.path, message % {"name": label})
        elif name_key(label) not in known and (thread.label or not known):
            known.add(name_key(label))
            columns = _column(start, "from_") | _column(end, "to_")
            yield Relation(campaign=campaign, label=label, hidden=True, **columns)
