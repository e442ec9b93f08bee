"""Who may change a pin or a relation, and who is told when it changes."""

from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.actions.play import Play
from campaigns.errors import Forbidden
from campaigns.log.events import EventData, Ref, ref
from campaigns.models import Event
from sheets.boards.events import PinPlaced, RelationPlaced
from sheets.boards.models import Pin, Relation, columns_for
from sheets.journal.audience import may_write, readers_of, record_for, writer


def board_writer(viewer: Viewer, pin: Pin) -> None:
    writer(viewer, pin.board)


def may_change(viewer: Viewer, relation: Relation) -> bool:
    """A theory belongs to its author, and to all who keep its board with them."""
    if viewer.is_gm or viewer.is_member(relation.author_id):
        return True
    return relation.board is not None and may_write(viewer, relation.board)


def relation_writer(viewer: Viewer, relation: Relation) -> None:
    if not may_change(viewer, relation):
        raise Forbidden(_("That relation belongs to somebody else."))


def players_who_see(row: Pin | Relation) -> set[int] | None:
    """None stands for everybody."""
    if row.hidden or row.removed:
        return set()
    narrow = [circle for circle in map(readers_of, row.pages) if circle is not None]
    return set.intersection(*narrow) if narrow else None


def _placed(row: Pin | Relation) -> EventData:
    if isinstance(row, Pin):
        return PinPlaced(ref(row), ref(row.board))
    pins = Pin.objects.filter(hidden=False, removed=False).values_list("board", flat=True)
    first, second = (set(pins.filter(**columns_for(end))) for end in row.ends)
    return RelationPlaced(ref(row), [Ref("page", pk, "") for pk in sorted(first & second)])


def place(play: Play, row: Pin | Relation, **values: object) -> Event:
    """Saves the values, or a new row, and tells those who saw it before or see it now."""
    earlier = players_who_see(row) if row.pk else set()
    if row.pk:
        play.save_final(row, **values)
    else:
        row.save()
        play.touch(row.subject)
    return record_for(play, _placed(row), players_who_see(row), earlier)


def remove(play: Play, row: Pin | Relation) -> Event:
    return place(play, row, removed=True, removed_by=play.player)
